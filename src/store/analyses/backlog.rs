//! Which games a profile still lacks, and how far it has got.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::ProfileKey;
use crate::store::games::read_row;
use crate::store::{GameRow, LineKey, Result, Store, StoreError};

/// A game without an analysis.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Missing {
    /// The game.
    pub row: GameRow,
    /// Its file's number, which is higher for a file that was first imported later.
    pub source: i64,
    /// In how many runs it has failed.
    pub failed_runs: u32,
}

/// How far a profile has got with the stored games.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coverage {
    /// Games with an analysis.
    pub analysed: u64,
    /// Games on which the engine failed.
    pub failed: u64,
    /// The other games.
    pub waiting: u64,
    /// The plies of the waiting games.
    pub waiting_plies: u64,
    /// The plies of all games.
    pub plies: u64,
}

/// The revision, the last analysis and the number of failures: a coverage holds while these do.
type Stamp = (u64, i64, i64);

impl Store {
    /// The games without an analysis, failed ones included.
    pub fn missing_games(&self, profile: ProfileKey) -> Result<Vec<Missing>> {
        let mut missing = Vec::new();
        if self.remembered_coverage(profile)?.is_none_or(|coverage| coverage.waiting + coverage.failed > 0) {
            self.survey(profile, |game| missing.push(game))?;
        }
        Ok(missing)
    }

    /// How far a profile has got. It is counted afresh only if something changed since [`Self::remember_coverage`].
    pub fn coverage(&self, profile: ProfileKey) -> Result<Coverage> {
        self.remembered_coverage(profile)?.map_or_else(|| self.survey(profile, |_| ()), Ok)
    }

    /// Like [`Self::coverage`], and saves the count for the next time. Only the writer may call it.
    pub fn remember_coverage(&self, profile: ProfileKey) -> Result<Coverage> {
        let coverage = self.coverage(profile)?;
        self.set_setting(&coverage_setting(profile), &(self.stamp()?, coverage))?;
        Ok(coverage)
    }

    /// The revision at which each of these lines was first seen waiting. Other lines are forgotten.
    pub fn note_arrivals(&self, waiting: impl Iterator<Item = LineKey>) -> Result<FxHashMap<LineKey, i64>> {
        let known = self.all_rows("SELECT line, revision FROM arrivals", [], |row| row.try_into())?;
        let mut gone: FxHashMap<LineKey, i64> = known.into_iter().collect();
        let (revision, mut arrivals) = (self.revision()?.cast_signed(), FxHashMap::default());
        self.atomically(|| {
            let mut insert = self.connection.prepare_cached("INSERT INTO arrivals VALUES (?1, ?2)")?;
            for line in waiting {
                if let Some(earlier) = gone.remove(&line) {
                    arrivals.insert(line, earlier);
                } else if let std::collections::hash_map::Entry::Vacant(entry) = arrivals.entry(line) {
                    insert.execute((line, *entry.insert(revision)))?;
                }
            }
            let mut delete = self.connection.prepare_cached("DELETE FROM arrivals WHERE line = ?1")?;
            gone.keys().try_for_each(|line| delete.execute([line]).map(drop))?;
            Ok(arrivals)
        })
    }

    /// Forgets all arrivals, when nothing waits any more.
    pub fn clear_arrivals(&self) -> Result<()> {
        Ok(self.connection.execute_batch("DELETE FROM arrivals")?)
    }

    fn stamp(&self) -> Result<Stamp> {
        let sql = "SELECT (SELECT coalesce(max(id), 0) FROM analyses), (SELECT count(*) FROM failures)";
        let (last_analysis, failures) = self.connection.query_row(sql, [], |row| row.try_into())?;
        Ok((self.revision()?, last_analysis, failures))
    }

    fn remembered_coverage(&self, profile: ProfileKey) -> Result<Option<Coverage>> {
        let (remembered, now) = (self.setting::<(Stamp, Coverage)>(&coverage_setting(profile))?, self.stamp()?);
        Ok(remembered.filter(|(then, _)| *then == now).map(|(_, coverage)| coverage))
    }

    fn survey(&self, profile: ProfileKey, mut on_missing: impl FnMut(Missing)) -> Result<Coverage> {
        let _snapshot = self.snapshot()?;
        let analysed = self.analysed_lines(profile)?;
        let failures =
            self.all_rows("SELECT line, runs FROM failures WHERE profile = ?1", [profile.0], |row| row.try_into())?;
        let failures: FxHashMap<LineKey, u32> = failures.into_iter().collect();
        let mut coverage = Coverage::default();
        let games = "SELECT id, line, plies, red, black, result, played_on, status, source FROM games";
        self.each_row(games, [], |row| {
            let (line, plies): (LineKey, u32) = (row.get(1)?, row.get(2)?);
            coverage.plies += u64::from(plies);
            if analysed.binary_search(&line).is_ok() {
                coverage.analysed += 1;
                return Ok::<_, StoreError>(());
            }
            let failed_runs = failures.get(&line).copied().unwrap_or(0);
            if failed_runs > 0 {
                coverage.failed += 1;
            } else {
                coverage.waiting += 1;
                coverage.waiting_plies += u64::from(plies);
            }
            on_missing(Missing { row: read_row(row)?, source: row.get(8)?, failed_runs });
            Ok(())
        })?;
        Ok(coverage)
    }
}

fn coverage_setting(profile: ProfileKey) -> String {
    format!("coverage.{}", profile.0)
}
