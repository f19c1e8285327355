//! Dates that say when games were typed in, not when they were played.
//!
//! Such a date gives itself away: many long games that carry it also exist, move for move and with the same players,
//! under various earlier dates.

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::{Fact, Facts};
use super::likeness::{LONG, LONG_GAME_DAYS, days_apart};
use super::seats::Seat;
use crate::records::Date;

const LEAST_GAMES: usize = 10;
const LEAST_EARLIER_DATES: usize = 3;
/// A line that two players have under more dates than this is one that they do repeat.
const MOST_DATES_OF_A_GAME: usize = 3;

#[derive(Debug, Default)]
pub struct EntryDates(FxHashSet<Date>);

impl EntryDates {
    pub fn find(facts: &Facts, seats: &[[Seat; 2]]) -> Self {
        let long = facts.records.par_iter().zip(seats).filter(|(fact, _)| facts.line(fact.line).plies() >= LONG);
        let dated =
            long.filter_map(|(fact, [red, black])| Some(((fact.line, red.who.name()?, black.who.name()?), fact.date?)));
        let mut dated: Vec<_> = dated.collect();
        dated.par_sort_unstable();
        dated.dedup();
        let mut earlier: FxHashMap<Date, Vec<Date>> = FxHashMap::default();
        for dates in dated.chunk_by(|a, b| a.0 == b.0).filter(|dates| dates.len() <= MOST_DATES_OF_A_GAME) {
            if let [.., (_, before), (_, last)] = *dates
                && days_apart(before, last) > LONG_GAME_DAYS
            {
                earlier.entry(last).or_default().push(before);
            }
        }
        let is_entry =
            |earlier: &[Date]| earlier.len() >= LEAST_GAMES && earlier.iter().unique().count() >= LEAST_EARLIER_DATES;
        Self(earlier.into_iter().filter(|(_, earlier)| is_entry(earlier)).map(|(date, _)| date).collect())
    }

    /// The record's date, unless it is one of these.
    pub fn trusted(&self, fact: &Fact) -> Option<Date> {
        fact.date.filter(|date| !self.0.contains(date))
    }
}
