//! Which events count: section 2 of the hero list's rules.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::people::{Account, Accounts};
use super::results::{Outcome, Results, Row};

/// The numbers of `[ratings.events]`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Rules {
    first_prize: u32,
    total_prize: u32,
    large_field: u16,
    rated_percent: u8,
    /// A name that comes back after this many months or more without a game is another edition.
    pub edition_gap_months: u16,
}

impl Default for Rules {
    fn default() -> Self {
        Self { first_prize: 2500, total_prize: 6000, large_field: 10, rated_percent: 30, edition_gap_months: 6 }
    }
}

/// An event's row in the events file.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Facts {
    pub is_official: bool,
    pub first_prize: f64,
    pub total_prize: f64,
    pub rounds: Option<u16>,
    pub has_standings: bool,
}

/// What an event is judged by.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Terms {
    /// It was loaded without an events file, and counts.
    Unchecked,
    /// The events file does not have it.
    Unlisted,
    Listed(Facts),
}

/// Whether an event counts.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Admission {
    Counted,
    Refused(String),
    /// That depends on how many of these players are rated when its period starts.
    ByField(Vec<Account>),
}

/// The rows of one event.
pub(super) struct Edition<'a> {
    pub rows: &'a [&'a Row],
    pub results: &'a Results,
    pub accounts: &'a Accounts,
    pub round_numbers: &'a [Option<u32>],
}

impl Rules {
    /// As much as can be decided without any rating.
    pub fn admit(&self, edition: &Edition) -> Admission {
        let listings = edition.rows.iter().map(|row| edition.results.listing(row));
        let facts = match listings.max_by_key(|listing| listing.load).map(|newest| newest.terms) {
            None | Some(Terms::Unchecked) => return Admission::Counted,
            Some(Terms::Unlisted) => return Admission::Refused("it is not in the events file".into()),
            Some(Terms::Listed(facts)) => facts,
        };
        if let Some(gap) = edition.gap(&facts) {
            Admission::Refused(format!("it is incomplete: {gap}"))
        } else if facts.is_official
            || facts.first_prize >= self.first_prize.into()
            || facts.total_prize >= self.total_prize.into()
        {
            Admission::Counted
        } else {
            Admission::ByField(edition.players().sorted_unstable().dedup().collect())
        }
    }

    /// Why an event that has only its players to recommend it is refused, if it is.
    pub fn refuse_field(&self, players: usize, rated: usize) -> Option<String> {
        let Self { first_prize, total_prize, large_field, rated_percent, .. } = self;
        let need = if players >= usize::from(*large_field) {
            (rated * 100 < players * usize::from(*rated_percent)).then(|| format!("{rated_percent}% must be"))?
        } else {
            (rated < players).then(|| format!("with fewer than {large_field}, all must be"))?
        };
        Some(format!(
            "it is not official, its prizes are under {first_prize} (first) and {total_prize} (total), \
             and {rated} of its {players} players are rated ({need})"
        ))
    }
}

impl Edition<'_> {
    fn players(&self) -> impl Iterator<Item = Account> {
        self.rows.iter().flat_map(|row| self.accounts.of(row)).flatten()
    }

    /// What is missing, if anything is.
    fn gap(&self, facts: &Facts) -> Option<String> {
        if let Some(row) = self.rows.iter().find(|row| row.outcome == Outcome::Missing) {
            return Some(format!("{} has no result", self.results.place(row)));
        }
        if !facts.has_standings {
            return Some("it has no final standings".into());
        }
        let mut numbered: BTreeMap<u32, FxHashSet<Account>> = BTreeMap::new();
        let mut named = FxHashSet::default();
        for row in self.rows {
            match self.round_numbers[row.round as usize] {
                Some(number) => numbered.entry(number).or_default().extend(self.accounts.of(row).into_iter().flatten()),
                None => named.extend(Some(row.round).filter(|&round| !self.results.rounds[round as usize].is_empty())),
            }
        }
        if let Some((before, _)) = numbered.keys().tuple_windows().find(|&(before, after)| before + 1 < *after) {
            return Some(format!("round {} is missing", before + 1));
        }
        let held = match numbered.len() + named.len() {
            0 => self.players().counts().into_values().max().unwrap_or(0),
            held => held,
        };
        if let Some(rounds) = facts.rounds.filter(|&rounds| held < rounds.into()) {
            return Some(format!("the results have {held} of its {rounds} rounds"));
        }
        self.missing_pairing(&numbered)
    }

    /// Only where everyone is paired in most rounds does an absence show a lost row; in a knockout or a team event
    /// it does not. Players who never come back have withdrawn.
    fn missing_pairing(&self, rounds: &BTreeMap<u32, FxHashSet<Account>>) -> Option<String> {
        let field = self.players().unique().count();
        let full_rounds = rounds.values().filter(|present| present.len() + field % 2 >= field).count();
        if 2 * full_rounds <= rounds.len() {
            return None;
        }
        let mut later = FxHashSet::default();
        rounds.iter().rev().find_map(|(number, present)| {
            let absent = later.difference(present).count();
            later.extend(present);
            (absent >= 2).then(|| format!("round {number} has no result or bye for {absent} players who play on later"))
        })
    }
}
