//! The stored games with their scores.

use itertools::Itertools;
use polars::prelude::PolarsResult;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use xiangqi::{BySide, Side};

use super::{Batch, Cache, Metrics, Outcome, PlayerIndex, Row, Scores};
use crate::scoring::Phase;
use crate::store::analyses::StoredProfile;
use crate::store::{self, GameRow, PlayerId, Players, Status, Store};

const GAMES_PER_BATCH: usize = 1 << 16;

/// Every stored game, scored as far as one profile has analysed them.
#[derive(Debug, Default)]
pub struct Games {
    /// The players' names in code-point order, by [`PlayerIndex`].
    pub names: Vec<String>,
    /// All that the store knows of the players.
    pub players: Players,
    /// The games, in id order.
    pub games: Vec<ScoredGame>,
    indices: FxHashMap<PlayerId, PlayerIndex>,
}

/// A game and how it was played.
#[derive(Debug, Clone, Copy)]
pub struct ScoredGame {
    /// Its id, line, result, date and status.
    pub game: GameRow,
    /// Its players; `None` when unidentified.
    pub players: BySide<Option<PlayerIndex>>,
    /// `None` for a game that is not analysed, starts from a set position or is excluded by the corrections.
    pub scores: Option<Scores>,
}

impl Games {
    /// Reads the games, and scores those that the cache lacks. It needs no writer lock.
    pub fn load(store: &Store, profile: &StoredProfile, cache: Cache) -> store::Result<Self> {
        let (rows, players) = {
            let _snapshot = store.snapshot()?;
            (store.game_rows()?, store.players()?)
        };
        let by_name = players.all().iter().sorted_unstable_by_key(|player| &player.name).collect_vec();
        let names = by_name.iter().map(|player| player.name.clone()).collect();
        let indices: FxHashMap<_, _> = by_name.iter().map(|player| player.id).zip((0..).map(PlayerIndex)).collect();

        let mut lines = rows.iter().filter(|game| gives_rows(game)).map(|game| game.line).collect_vec();
        lines.par_sort_unstable();
        lines.dedup();
        let scored = cache.scores(store, profile, &lines)?;
        let game = |game: GameRow| {
            let found = scored.binary_search_by_key(&game.line, |(line, _)| *line).ok().filter(|_| gives_rows(&game));
            let players = BySide::from_fn(|side| game.players[side].and_then(|id| indices.get(&id).copied()));
            ScoredGame { game, players, scores: found.map(|index| scored[index].1) }
        };
        let games = rows.into_par_iter().map(game).collect();
        Ok(Self { names, players, games, indices })
    }

    /// A player's place in [`Self::names`].
    pub fn index_of(&self, player: PlayerId) -> Option<PlayerIndex> {
        self.indices.get(&player).copied()
    }

    /// The rows of the games that `keep` accepts.
    pub fn metrics(&self, keep: impl Fn(&ScoredGame) -> bool + Sync) -> PolarsResult<Metrics> {
        let batch = |games: &[ScoredGame]| games.iter().filter(|game| keep(game)).flat_map(ScoredGame::rows).collect();
        Metrics::new(self.names.clone(), self.games.par_chunks(GAMES_PER_BATCH).map(batch).collect::<Vec<Batch>>())
    }
}

fn gives_rows(game: &GameRow) -> bool {
    matches!(game.status, Status::Ok | Status::Unidentified)
}

impl ScoredGame {
    /// One side's row for one phase, if the game is scored and reached it.
    #[inline]
    pub fn row(&self, phase: Phase, side: Side) -> Option<Row> {
        let scores = self.scores.as_ref().filter(|scores| scores.plies(phase) > 0)?;
        Some(Row {
            player: self.players[side],
            has_opponent: self.players[!side].is_some(),
            phase,
            outcome: Outcome::of(self.game.result, side),
            plies: self.game.plies,
            phase_plies: scores.plies(phase),
            score: scores.score(phase, side),
            errors: scores.errors(phase, side),
            excitement: scores.excitement(phase),
        })
    }

    /// Whether analysis has yet to give it rows.
    pub fn awaits_analysis(&self) -> bool {
        self.scores.is_none() && gives_rows(&self.game)
    }

    fn rows(&self) -> impl Iterator<Item = Row> {
        Phase::ALL.into_iter().flat_map(|phase| Side::ALL.map(|side| self.row(phase, side))).flatten()
    }
}
