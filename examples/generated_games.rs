//! Makes a library of any size for `benches/large_store.sh`: random legal games, and analyses that no engine made.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Parser;
use itertools::Itertools;
use rayon::prelude::*;
use xiangqi::notation::Notation;
use xiangqi::{BySide, Game};
use xqrank::analysis::method::{Analysis, Verdict};
use xqrank::records::{GameResult, PgnWriter, Record};
use xqrank::store::{Line, LineKey, Store};

const PLAYERS: f64 = 20_000.0;
const GAMES_PER_FILE: u64 = 10_000;
/// 80 on average, like master games.
const PLIES: Range<usize> = 30..131;
/// The share of moves that are not the engine's choice.
const DEPARTURES: f64 = 0.45;

#[derive(Parser)]
enum Command {
    /// Write the games numbered from FIRST up to END as PGN files in FOLDER
    Write { folder: PathBuf, first: u64, end: u64 },
    /// Give every game of STORE that lacks one an invented analysis, under the profile in service
    Invent { store: PathBuf },
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Write { folder, first, end } => {
            std::fs::create_dir_all(&folder)?;
            let starts = (first..end).step_by(GAMES_PER_FILE as usize).collect_vec();
            starts.into_par_iter().try_for_each(|start| write_file(&folder, start..end.min(start + GAMES_PER_FILE)))
        }
        Command::Invent { store } => invent_analyses(&Store::open_for_writing(&store)?),
    }
}

fn write_file(folder: &Path, numbers: Range<u64>) -> anyhow::Result<()> {
    let mut file = BufWriter::new(File::create(folder.join(format!("{:08}.pgn", numbers.start)))?);
    let mut pgn = PgnWriter::new(&mut file, Notation::Iccs);
    numbers.into_iter().try_for_each(|number| pgn.write(&record(number)))?;
    Ok(file.flush()?)
}

fn record(number: u64) -> Record {
    let mut random = fastrand::Rng::with_seed(number);
    let (mut game, plies) = (Game::default(), random.usize(PLIES));
    while game.moves().len() < plies
        && let Some(&mv) = random.choice(game.end().legal_moves().iter())
    {
        game.push(mv).expect("a generated move is legal");
    }
    // A few players have very many games, and most have few.
    let mut player = || (3.0 * (PLAYERS / 3.0).powf(random.f64())) as u32;
    let (red, black) = (player(), player());
    Record {
        players: BySide([red, if black == red { red + 1 } else { black }].map(|number| format!("Bot{number:05}"))),
        event: format!("League {}", number / 1000),
        date: format!("{}.{:02}.{:02}", random.u32(2000..2025), random.u32(1..=12), random.u32(1..=28)),
        result: [GameResult::RedWin, GameResult::Draw, GameResult::BlackWin][random.usize(..3)],
        game,
        ..Record::default()
    }
}

fn invent_analyses(store: &Store) -> anyhow::Result<()> {
    let profile = store.board_profile(None)?.key;
    let mut lines = store.game_rows()?.into_iter().map(|game| game.line).sorted_unstable().dedup().collect_vec();
    // Analyses arrive over many nights, so they are not stored in the order of their keys.
    fastrand::Rng::with_seed(0).shuffle(&mut lines);
    for keys in lines.chunks(GAMES_PER_FILE as usize * 10) {
        let lines: Vec<_> = keys.iter().map(|&key| store.line(key)?.context("a game has no line")).try_collect()?;
        let invent = |(line, key): (&Line, &LineKey)| Ok((*key, analysis(&line.game()?, key.0 as u64)));
        let analyses: Vec<_> = lines.par_iter().zip(keys).map(invent).collect::<anyhow::Result<_>>()?;
        store.atomically(|| {
            analyses.iter().try_for_each(|(key, analysis)| store.save_analysis(profile, *key, analysis))
        })?;
    }
    Ok(())
}

fn analysis(game: &Game, seed: u64) -> Analysis {
    let (mut random, mut standing) = (fastrand::Rng::with_seed(seed), 0_i16);
    let verdicts = game.positions().zip(game.moves()).map(|(position, &played)| {
        let other = (random.f64() < DEPARTURES).then(|| random.choice(position.legal_moves().iter()).copied());
        let best = other.flatten().unwrap_or(played);
        let loss = if best == played { 0 } else { (120.0 * random.f64().powi(4)) as i16 };
        let verdict = Verdict { best, best_cp: standing, played_cp: standing - loss, is_forced: false };
        standing = -verdict.played_cp;
        verdict
    });
    Analysis::new(verdicts.collect())
}
