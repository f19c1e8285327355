//! A run of months with all that their lists depend on: people, rules, events and games.
//!
//! Publishing stores a stage as it is, so nothing that is loaded or configured later can change its lists.

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::calendar::{Day, Month};
use super::eligibility::{Admission, Edition};
use super::interning::{index_or_push, push};
use super::notes::Notes;
use super::people::{Account, Accounts, Changes};
use super::results::{Minutes, Results, Row};
use super::{Rules, System};

/// A game that was really played.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Game {
    /// The period in which it counts.
    pub month: Month,
    /// An index into the stage's events.
    pub event: u32,
    pub day: Day,
    pub round: u32,
    /// Red and black.
    pub players: [Account; 2],
    pub half_points: [u8; 2],
    pub minutes: Option<Minutes>,
    pub line: u32,
}

/// One edition of an event.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Event {
    /// An index into the results' event names.
    pub name: u32,
    pub end: Day,
    pub admission: Admission,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Stage {
    pub first: Month,
    /// Set on publication.
    pub last: Option<Month>,
    pub rules: Rules,
    /// The December in which a first list is derived from the whole year.
    pub bootstrap: Option<Month>,
    /// They take effect before the first month.
    pub changes: Changes,
    pub events: Vec<Event>,
    /// In the order of play.
    pub games: Vec<Game>,
}

impl Stage {
    /// All of `results`, whose rows must be sorted by event and date, as one stage.
    pub fn new(
        system: System,
        rules: &Rules,
        results: &Results,
        (accounts, changes): (&Accounts, Changes),
        notes: &mut Notes,
    ) -> Self {
        let round_numbers = results.round_numbers();
        let (mut events, mut games, mut suspects) = (Vec::new(), Vec::with_capacity(results.rows.len()), Vec::new());
        let mut long_events = Vec::new();
        let gap = i32::from(rules.events.edition_gap_months);
        let runs = results.rows.chunk_by(|a, b| a.event == b.event && b.day.month() - a.day.month() <= gap);
        for (end, rows) in runs.flat_map(|run| editions(run, results)) {
            let edition = Edition { rows: &rows, results, accounts, round_numbers: &round_numbers };
            suspects.extend(redated_rows(&edition));
            if system != System::Weiqi && is_long_without_end(&edition) {
                long_events.push(format!("{}, all in {}", results.events[rows[0].event as usize], end.month()));
            }
            let event = push(&mut events, Event { name: rows[0].event, end, admission: rules.events.admit(&edition) });
            games.extend(rows.iter().filter_map(|row| {
                let [red, black] = accounts.of(row);
                let Row { day, round, minutes, line, .. } = **row;
                // The go list rolls on from game to game, and does not wait for an event to end.
                let month = if system == System::Weiqi { day.month() } else { end.month() };
                let half_points = row.outcome.half_points()?;
                Some(Game { month, event, day, round, players: [red?, black?], half_points, minutes, line })
            }));
        }
        notes.list(
            "pairings that two files give for the same round on different dates; both count, and --replace starts afresh",
            suspects.iter().map(|row| results.place(row)),
        );
        notes.list(
            "events that span more than three months count when they end; an end_date divides one",
            long_events.into_iter(),
        );
        games.par_sort_unstable_by(|a, b| {
            let within_day = |game: &Game| {
                (round_numbers[game.round as usize].unwrap_or(u32::MAX), game.line, game.event, game.players)
            };
            (a.month, a.day).cmp(&(b.month, b.day)).then_with(|| within_day(a).cmp(&within_day(b)))
        });
        let first = games.first().map(|game| game.month).or(events.iter().map(|event| event.end.month()).min());
        Self {
            first: first.unwrap_or_default(),
            last: None,
            rules: rules.clone(),
            bootstrap: None,
            changes,
            events,
            games,
        }
    }

    /// Gathers the games of the year that ends with `december` into that month.
    pub fn bootstrap(&mut self, december: Month) {
        let year = self.games.iter_mut().filter(|game| game.month.year() == december.year());
        year.for_each(|game| game.month = december);
        self.first = self.first.max(december);
        self.bootstrap = Some(december);
    }

    pub fn games_in(&self, month: Month) -> &[Game] {
        let before = |month| self.games.partition_point(|game| game.month < month);
        &self.games[before(month)..before(month + 1)]
    }

    pub fn event(&self, game: &Game) -> &Event {
        &self.events[game.event as usize]
    }

    /// Cuts the stage off after `last`, with the admissions that replaying it decided.
    pub fn publish(mut self, last: Month, admissions: Vec<Admission>) -> Self {
        self.games.truncate(self.games.partition_point(|game| game.month <= last));
        let (mut events, mut indices) = (Vec::new(), FxHashMap::default());
        for game in &mut self.games {
            let old = game.event as usize;
            let decided = || Event { admission: admissions[old].clone(), ..self.events[old].clone() };
            game.event = index_or_push(&mut indices, &mut events, old, decided);
        }
        Self { last: Some(last), events, ..self }
    }
}

/// Splits rows of one name, with no long pause between them, by the month in which they say that their event ends. A
/// row that does not say takes the next end that another gives, or else the last date.
fn editions<'a>(run: &'a [Row], results: &Results) -> Vec<(Day, Vec<&'a Row>)> {
    let stated: Vec<Day> = run.iter().filter_map(|row| results.listing(row).end).dedup().sorted_unstable().collect();
    let last_day = run[run.len() - 1].day;
    let end = |row: &Row| {
        let next_stated = || stated.get(stated.partition_point(|end| end.month() < row.day.month())).copied();
        results.listing(row).end.or_else(next_stated).unwrap_or(last_day)
    };
    let rows: Vec<_> = run.iter().map(|row| (end(row), row)).sorted_by_key(|(end, _)| *end).collect();
    let edition = |rows: &[(Day, &'a Row)]| (rows[rows.len() - 1].0, rows.iter().map(|(_, row)| *row).collect());
    rows.chunk_by(|a, b| a.0.month() == b.0.month()).map(edition).collect()
}

/// Probably a club night that keeps its name, whose organiser expects each month to count by itself.
fn is_long_without_end(edition: &Edition) -> bool {
    let months = edition.rows[edition.rows.len() - 1].day.month() - edition.rows[0].day.month() + 1;
    months > 3 && edition.rows.iter().all(|row| edition.results.listing(row).end.is_none())
}

/// Rows whose pairing and round another load has too: probably one game, with its date corrected in a renamed file.
fn redated_rows(edition: &Edition) -> Vec<Row> {
    let load = |row: &Row| edition.results.listing(row).load;
    if edition.rows.iter().map(|row| load(row)).all_equal() {
        return Vec::new();
    }
    let mut loads = FxHashMap::default();
    let has_round = |row: &Row| !edition.results.rounds[row.round as usize].is_empty();
    let mut is_repeated =
        |row: &Row| *loads.entry((row.round, edition.accounts.of(row))).or_insert(load(row)) != load(row);
    edition.rows.iter().filter(|row| has_round(row) && is_repeated(row)).map(|row| **row).collect()
}
