//! The games that a profile lacks, most urgent first.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::store::analyses::{Missing, ProfileKey};
use crate::store::{GameRow, LineKey, Store, StoreError};

/// A game that failed in this many runs waits for `--retry-failed`. Until then the cause may have been passing.
const AUTOMATIC_RUNS: u32 = 3;

/// What one missing line stands for.
#[derive(Debug, Clone, Copy)]
pub(super) struct Wanted {
    pub plies: u32,
    /// Games with the same moves share an analysis.
    pub games: u32,
    pub has_failed_before: bool,
}

/// The lines to analyse.
#[derive(Debug, Default)]
pub struct Backlog {
    /// The least urgent first. A line may be here twice, or be done already.
    order: Vec<LineKey>,
    /// The lines without an outcome yet, and whether each was handed out.
    wanted: FxHashMap<LineKey, (Wanted, bool)>,
}

impl Backlog {
    /// New games go first, then those of no use to the boards, and last those that failed before.
    pub fn of(
        store: &Store,
        profile: ProfileKey,
        is_of_use: impl Fn(&GameRow) -> bool,
        retry_failed: bool,
    ) -> Result<Self, StoreError> {
        let mut missing = store.missing_games(profile)?;
        missing.retain(|game| retry_failed || game.failed_runs < AUTOMATIC_RUNS);
        let arrivals = store.note_arrivals(missing.iter().map(|game| game.row.line))?;
        missing.sort_by_cached_key(|Missing { row, source, failed_runs }| {
            (Reverse(*failed_runs), is_of_use(row), arrivals[&row.line], row.date, *source, row.id)
        });
        let mut backlog = Self { order: missing.iter().map(|game| game.row.line).collect(), ..Self::default() };
        for Missing { row, failed_runs, .. } in missing {
            let first = Wanted { plies: row.plies, games: 0, has_failed_before: failed_runs > 0 };
            backlog.wanted.entry(row.line).or_insert((first, false)).0.games += 1;
        }
        Ok(backlog)
    }

    /// The games and the plies still without an outcome.
    pub(super) fn size(&self) -> (u64, u64) {
        let add =
            |(games, plies), (line, _): &(Wanted, bool)| (games + u64::from(line.games), plies + u64::from(line.plies));
        self.wanted.values().fold((0, 0), add)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.wanted.is_empty()
    }

    pub(super) fn get(&self, line: LineKey) -> Option<Wanted> {
        self.wanted.get(&line).map(|&(wanted, _)| wanted)
    }

    /// The most urgent line that was not handed out yet.
    pub(super) fn hand_out(&mut self) -> Option<LineKey> {
        std::iter::from_fn(|| self.order.pop())
            .find(|line| self.wanted.get_mut(line).is_some_and(|(_, is_out)| !std::mem::replace(is_out, true)))
    }

    /// Takes a line off the backlog.
    pub(super) fn settle(&mut self, line: LineKey) {
        self.wanted.remove(&line);
    }
}
