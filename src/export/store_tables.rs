//! The store's tables: `games`, `moves`, `metrics` and `rejects`. Each streams, in order of game id.

use std::io;

use itertools::{Itertools, izip};
use rustc_hash::FxHashMap;
use xiangqi::notation::Notation;
use xiangqi::{Game, Move, Side, Square};

use crate::metrics::{Cache, Games, Period};
use crate::output::{Column, Format, Output, RowWriter};
use crate::records::PgnWriter;
use crate::scoring::{self, Phase};
use crate::store::analyses::StoredProfile;
use crate::store::{Store, StoreError};
use crate::verdicts::Analysis;

/// The moves of this many games are held at once.
const GAMES_AT_ONCE: usize = 1 << 13;

const GAMES: &[Column] = &[
    Column::text("game_id"),
    Column::text("red"),
    Column::text("black"),
    Column::text("result"),
    Column::text("date"),
    Column::text("event"),
    Column::integer("plies"),
    Column::text("start_fen"),
    Column::text("moves"),
    Column::integer("copies"),
    Column::text("source"),
    Column::text("status"),
    Column::text("red_raw"),
    Column::text("black_raw"),
];
const MOVES: &[Column] = &[
    Column::text("game_id"),
    Column::integer("ply"),
    Column::text("side"),
    Column::text("move"),
    Column::text("phase"),
    Column::text("best_move"),
    Column::integer("best_cp"),
    Column::integer("played_cp"),
    Column::real("loss", 4),
    Column::text("judgement"),
];
const METRICS: &[Column] = &[
    Column::text("game_id"),
    Column::text("player"),
    Column::text("opponent"),
    Column::text("side"),
    Column::text("phase"),
    Column::text("result"),
    Column::integer("plies"),
    Column::integer("phase_plies"),
    Column::real("score", 2),
    Column::integer("errors"),
    Column::real("excitement", 2),
];
const REJECTS: &[Column] =
    &[Column::text("source"), Column::integer("game"), Column::integer("ply"), Column::text("reason")];

/// Why a table could not be exported.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Every stored game of the period.
pub fn games(store: &Store, period: &Period, format: Format, out: &mut Output) -> Result<(), Error> {
    let _snapshot = store.snapshot()?;
    let (players, mut table) = (store.players()?, RowWriter::new("games", GAMES, format, out)?);
    store.each_game(|game| -> Result<(), Error> {
        let row = game.row;
        if period.holds(row.date) {
            table.row(&[
                row.id.to_string().into(),
                players.name(row.players[Side::Red]).into(),
                players.name(row.players[Side::Black]).into(),
                row.result.as_str().into(),
                row.date.map(|date| date.to_string()).into(),
                game.event.as_str().into(),
                row.plies.into(),
                game.line.start_fen().into(),
                game.line.moves().join(" ").into(),
                game.copies.into(),
                game.source.as_str().into(),
                row.status.as_str().into(),
                game.raw_names[Side::Red].as_str().into(),
                game.raw_names[Side::Black].as_str().into(),
            ])?;
        }
        Ok(())
    })?;
    Ok(table.finish()?)
}

/// Every stored game of the period as PGN, with coordinate moves.
pub fn games_as_pgn(store: &Store, period: &Period, out: &mut Output) -> Result<(), Error> {
    let _snapshot = store.snapshot()?;
    let (players, mut pgn) = (store.players()?, PgnWriter::new(out, Notation::Iccs));
    store.each_game(|game| {
        if period.holds(game.row.date) {
            pgn.write(&game.to_record(&players)?)?;
        }
        Ok(())
    })
}

/// Every move of the period's games that the profile has analysed.
pub fn moves(
    store: &Store,
    profile: &StoredProfile,
    period: &Period,
    format: Format,
    out: &mut Output,
) -> Result<(), Error> {
    let mut games = store.game_rows()?;
    games.retain(|game| period.holds(game.date));
    let judge = |game: &Game, analysis: &Analysis| {
        let scores = scoring::score_moves(game, analysis, profile.calibration, |_| ());
        izip!(game.moves().iter().copied(), analysis.verdicts().iter().copied(), scores).collect_vec()
    };
    let names = Square::all().flat_map(|from| Square::all().map(move |to| Move { from, to }.to_string())).collect_vec();
    let count = Square::all().count();
    let name = |mv: Move| names[mv.from.index() * count + mv.to.index()].as_str();
    let mut table = RowWriter::new("moves", MOVES, format, out)?;
    for games in games.chunks(GAMES_AT_ONCE) {
        let lines = games.iter().map(|game| game.line).sorted_unstable().dedup().collect_vec();
        let judged: FxHashMap<_, _> = store.map_analyses(profile, &lines, judge)?.into_iter().collect();
        table.in_parts(games, |game, table| {
            let id = game.id.to_string();
            for (ply, (played, verdict, score)) in (1_u32..).zip(judged.get(&game.line).into_iter().flatten()) {
                table.row(&[
                    id.as_str().into(),
                    ply.into(),
                    score.side.name().into(),
                    name(*played).into(),
                    score.phase.name().into(),
                    name(verdict.best).into(),
                    verdict.best_cp.into(),
                    verdict.played_cp.into(),
                    score.loss.into(),
                    score.judgement.name().into(),
                ])?;
            }
            Ok(())
        })?;
    }
    Ok(table.finish()?)
}

/// The rows of the period's games, before any filter of the boards.
pub fn metrics(
    store: &Store,
    profile: &StoredProfile,
    period: &Period,
    format: Format,
    out: &mut Output,
) -> Result<(), Error> {
    let games = Games::load(store, profile, Cache::Use)?;
    let mut table = RowWriter::new("metrics", METRICS, format, out)?;
    for game in games.games.iter().filter(|game| period.holds(game.game.date)) {
        let id = game.game.id.to_string();
        let name = |side| game.players[side].map(|player| games.names[player.get()].as_str());
        for (side, phase) in Side::ALL.into_iter().cartesian_product(Phase::ALL) {
            let Some(row) = game.row(phase, side) else { continue };
            table.row(&[
                id.as_str().into(),
                name(side).into(),
                name(!side).into(),
                side.name().into(),
                phase.name().into(),
                row.outcome.name().into(),
                row.plies.into(),
                row.phase_plies.into(),
                row.score.into(),
                row.errors.into(),
                row.excitement.into(),
            ])?;
        }
    }
    Ok(table.finish()?)
}

/// Every record and file that could not be read.
pub fn rejects(store: &Store, format: Format, out: &mut Output) -> Result<(), Error> {
    let rejects = store.rejects()?;
    let mut table = RowWriter::new("rejects", REJECTS, format, out)?;
    for reject in rejects {
        table.row(&[reject.source.into(), reject.game.into(), reject.ply.into(), reject.reason.into()])?;
    }
    Ok(table.finish()?)
}
