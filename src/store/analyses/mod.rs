//! What engines said, by profile and line, and the games on which they failed.

mod backlog;
mod profiles;

use rayon::prelude::*;
use rusqlite::OptionalExtension;
use xiangqi::Game;

pub use self::backlog::{Coverage, Missing};
pub use self::profiles::{ProfileKey, StoredProfile};
use super::{GameId, LineKey, Result, Store, StoreError};
use crate::verdicts::Analysis;

pub(super) const SCHEMA: &str = include_str!("schema.sql");
/// Each thread opens the store anew for this many lines.
const LINES_PER_TASK: usize = 2048;
/// Hardly any page is read twice, and filling a large page cache for each task took a third of a full rescoring.
const TASK_CACHE_KIB: i32 = 2048;

/// A game on which the engine kept failing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FailedGame {
    /// The game.
    pub game: GameId,
    /// In how many runs it failed.
    pub runs: u32,
    /// What went wrong the last time.
    pub reason: String,
}

impl Store {
    /// The bytes of an [`Analysis`].
    pub fn analysis_bytes(&self, profile: ProfileKey, line: LineKey) -> Result<Option<Vec<u8>>> {
        let mut select =
            self.connection.prepare_cached("SELECT bytes FROM analyses WHERE profile = ?1 AND line = ?2")?;
        Ok(select.query_row((profile.0, line), |row| row.get(0)).optional()?)
    }

    /// The analysis of `game`, whose key is `line`.
    pub fn analysis(&self, profile: ProfileKey, line: LineKey, game: &Game) -> Result<Option<Analysis>> {
        let decode = |bytes: Vec<u8>| Analysis::from_bytes(&bytes, game);
        let damaged = |error| StoreError::Damaged(format!("the analysis of line {line}: {error}"));
        self.analysis_bytes(profile, line)?.map(decode).transpose().map_err(damaged)
    }

    /// Applies `map`, on all cores, to each of `lines` that the profile has analysed. The order is kept.
    pub fn map_analyses<T: Send>(
        &self,
        profile: &StoredProfile,
        lines: &[LineKey],
        map: impl Fn(&Game, &Analysis) -> T + Sync,
    ) -> Result<Vec<(LineKey, T)>> {
        let dir = self.dir();
        let task = |lines: &[LineKey]| {
            let store = Store::open(dir)?;
            store.connection.pragma_update(None, "cache_size", -TASK_CACHE_KIB)?;
            let _snapshot = store.snapshot()?;
            let mut mapped = Vec::with_capacity(lines.len());
            for &key in lines {
                let Some(line) = store.line(key)? else { continue };
                let game = line.game()?;
                mapped.extend(store.analysis(profile.key, key, &game)?.map(|analysis| (key, map(&game, &analysis))));
            }
            Ok(mapped)
        };
        let done: Vec<_> = lines.par_chunks(LINES_PER_TASK).with_max_len(1).map(task).collect::<Result<_>>()?;
        Ok(done.into_iter().flatten().collect())
    }

    /// The lines that have an analysis, in ascending order.
    pub fn analysed_lines(&self, profile: ProfileKey) -> Result<Vec<LineKey>> {
        self.all_rows("SELECT line FROM analyses WHERE profile = ?1 ORDER BY line", [profile.0], |row| row.get(0))
    }

    /// Saves an analysis, unless the line already has one.
    pub fn save_analysis(&self, profile: ProfileKey, line: LineKey, analysis: &Analysis) -> Result<()> {
        let insert = "INSERT OR IGNORE INTO analyses (profile, line, bytes) VALUES (?1, ?2, ?3)";
        let forget = "DELETE FROM failures WHERE profile = ?1 AND line = ?2";
        self.atomically(|| {
            self.connection.prepare_cached(insert)?.execute((profile.0, line, analysis.to_bytes()))?;
            self.connection.prepare_cached(forget)?.execute((profile.0, line))?;
            Ok(())
        })
    }

    /// Notes that a line failed in one more run.
    pub fn save_failure(&self, profile: ProfileKey, line: LineKey, reason: &str) -> Result<()> {
        let upsert =
            "INSERT INTO failures VALUES (?1, ?2, 1, ?3) ON CONFLICT DO UPDATE SET runs = runs + 1, reason = ?3";
        self.connection.prepare_cached(upsert)?.execute((profile.0, line, reason))?;
        Ok(())
    }

    /// The stored games that failed, in id order.
    pub fn failed_games(&self, profile: ProfileKey) -> Result<Vec<FailedGame>> {
        let sql = "SELECT id, runs, reason FROM games CROSS JOIN failures USING (line) WHERE profile = ?1 ORDER BY id";
        self.all_rows(sql, [profile.0], |row| {
            Ok(FailedGame { game: row.get(0)?, runs: row.get(1)?, reason: row.get(2)? })
        })
    }
}
