//! Adds a file to the results already held, so that a repeat or a correction never counts twice.

use std::cmp::Reverse;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::calendar::Month;
use super::eligibility::Terms;
use super::input::{DateOrder, Input, read_results};
use super::notes::Notes;
use super::people::Accounts;
use super::results::{Load, Outcome, Results, Row};
use crate::tabular;
use crate::terminal::count;

impl Results {
    /// Reads a file, and gives the number of the load that holds its rows.
    pub fn load(
        &mut self,
        input: Input,
        date_order: Option<DateOrder>,
        published: Option<Month>,
        notes: &mut Notes,
    ) -> Result<u32, tabular::Error> {
        let load = Load { source: input.source(), fingerprint: input.fingerprint(date_order) };
        let previous = self.loads.iter().rposition(|earlier| earlier.source == load.source);
        if let Some(same) = previous.filter(|&previous| load.fingerprint.is_some() && self.loads[previous] == load) {
            return Ok(same as u32);
        }
        let mut rows = read_results(input, date_order, self)?;
        if let Some(previous) = previous {
            let kept = self.drop_earlier_version(previous as u32, &rows, published);
            if kept > 0 {
                let results = count(kept, "earlier result");
                notes.push(format!(
                    "{}: kept {results} from before its first date; --replace forgets them",
                    load.source
                ));
            }
        }
        if rows.len() > self.rows.len() {
            std::mem::swap(&mut rows, &mut self.rows);
        }
        self.rows.extend(rows);
        self.loads.push(load);
        Ok(self.loads.len() as u32 - 1)
    }

    /// Only an events file can excuse a missing result, by refusing its event.
    pub fn check_complete(&self) -> Result<(), tabular::Error> {
        let is_missing = |row: &&Row| row.outcome == Outcome::Missing && self.listing(row).terms == Terms::Unchecked;
        let cause = "the result is missing; give it, or pass --events, which refuses incomplete events";
        self.rows.iter().find(is_missing).map_or(Ok(()), |row| Err(self.error(row, cause.into())))
    }

    /// A changed file replaces its earlier rows. But some organisers overwrite one file with each month's results, so
    /// rows from before its new first date stay if they are published, or if the file has wholly moved on. Gives how
    /// many stayed.
    fn drop_earlier_version(&mut self, version: u32, new: &[Row], published: Option<Month>) -> usize {
        let listings = &self.listings;
        let is_earlier = |row: &Row| listings[row.listing as usize].load == version;
        let Some(start) = new.iter().map(|row| row.day).min() else { return 0 };
        let earlier = || self.rows.iter().filter(|row| is_earlier(row));
        let has_moved_on = earlier().all(|row| row.day < start);
        let may_stay = |row: &Row| row.day < start && (has_moved_on || Some(row.day.month()) <= published);

        // An event all of whose pairings come again has only had its dates corrected.
        let undated = |row: &Row| (row.event, row.round, row.names, row.outcome);
        let mut left_behind: FxHashSet<_> = earlier().filter(|row| may_stay(row)).map(undated).collect();
        new.iter().for_each(|row| _ = left_behind.remove(&undated(row)));
        let staying_events: FxHashSet<u32> = left_behind.into_iter().map(|(event, ..)| event).collect();
        let stays = |row: &Row| may_stay(row) && staying_events.contains(&row.event);
        let kept = earlier().filter(|row| stays(row)).count();
        self.rows.retain(|row| !is_earlier(row) || stays(row));
        kept
    }

    /// Drops the rows that a later load repeats or corrects, and those that a file has twice. Leaves the rest sorted
    /// by event and date.
    pub fn reconcile(&mut self, accounts: &Accounts, notes: &mut Notes) {
        let mut rows = std::mem::take(&mut self.rows);
        let load = |row: &Row| self.listing(row).load;
        let session = |row: &Row| (row.event, row.day, row.round);
        rows.par_sort_unstable_by(|a, b| {
            let within = |row: &Row| (Reverse(load(row)), row.line, row.names);
            session(a).cmp(&session(b)).then_with(|| within(a).cmp(&within(b)))
        });

        let mut keeps = Vec::with_capacity(rows.len());
        let (mut replaced, mut doubled) = (0, Vec::new());
        for group in rows.chunk_by(|a, b| session(a) == session(b)) {
            let has_round = !self.rounds[group[0].round as usize].is_empty();
            let has_several_loads = group.first().map(load) != group.last().map(load);
            let mut newest_load = FxHashMap::default();
            let mut seen = FxHashSet::with_capacity_and_hasher(group.len(), Default::default());
            for row in group {
                let [red, black] = accounts.of(row);
                // A player has one pairing in a round. Without rounds, only the same two on the same day are a match.
                let seats =
                    if has_round { [(red, None), (black, None)] } else { [(red.max(black), red.min(black)); 2] };
                let seats = seats.into_iter().filter(|seat| has_several_loads && seat.0.is_some());
                let is_replaced = seats.clone().any(|seat| newest_load.get(&seat) > Some(&load(row)));
                let is_doubled =
                    !is_replaced && has_round && !seen.insert((red, black, row.outcome, row.minutes, row.listing));
                if !is_replaced {
                    newest_load.extend(seats.map(|seat| (seat, load(row))));
                }
                replaced += usize::from(is_replaced);
                doubled.extend((is_doubled && row.outcome.half_points().is_some()).then_some(*row));
                keeps.push(!is_replaced && !is_doubled);
            }
        }
        if replaced > 0 {
            notes.push(format!("a later file repeats or corrects {}", count(replaced, "stored result")));
        }
        notes.list(
            "rows that repeat an earlier one count once; give a second game in a round its own round, such as 3b",
            doubled.iter().sorted_by_key(|row| row.line).map(|row| self.place(row)),
        );
        let mut keeps = keeps.into_iter();
        rows.retain(|_| keeps.next() == Some(true));
        self.rows = rows;
    }
}
