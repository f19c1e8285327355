//! Reads results and events files.

mod dates;
mod events;
mod spellings;

use std::hash::Hash;
use std::path::Path;

use rustc_hash::FxHashMap;

pub use self::dates::DateOrder;
use self::dates::Dates;
pub(super) use self::events::read_events;
use super::eligibility::Terms;
use super::results::{Listing, Minutes, Outcome, Results, Row};
use crate::identity::fold;
use crate::tabular::{self, Column, Table, headings};

const COLUMNS: &[Column] = &[
    Column::required("event", headings::EVENT),
    Column::required("date", headings::DATE),
    Column::optional("round", headings::ROUND),
    Column::required("red", headings::RED),
    Column::required("black", headings::BLACK),
    Column::required("result", headings::RESULT),
    Column::optional("end_date", &["end", "event end", "结束日期", "比赛结束日期", "截止日期", "结束时间"]),
    Column::optional("minutes", &["time control", "用时", "时限", "分钟", "每方用时"]),
];
const EVENT: usize = 0;
const DATE: usize = 1;
const ROUND: usize = 2;
const SIDES: [usize; 2] = [3, 4];
const RESULT: usize = 5;
const END_DATE: usize = 6;
const MINUTES: usize = 7;

/// A CSV or xlsx file.
#[derive(Debug, Clone, Copy)]
pub enum Input<'a> {
    /// On disk.
    Path(&'a Path),
    /// In memory, with a name.
    Bytes(&'a str, &'a [u8]),
}

impl<'a> Input<'a> {
    fn open(self, columns: &'a [Column]) -> Result<Table<'a>, tabular::Error> {
        match self {
            Self::Path(path) => Table::open(path, columns),
            Self::Bytes(name, bytes) => Table::from_bytes(name, bytes, columns),
        }
    }

    /// The same for one file from whichever folder it is named.
    pub(super) fn source(self) -> String {
        match self {
            Self::Path(path) => std::path::absolute(path).as_deref().unwrap_or(path).display().to_string(),
            Self::Bytes(name, _) => name.to_owned(),
        }
    }
}

/// Remembers what each distinct text of a column means, since few of them fill millions of rows.
struct Memo<T>(FxHashMap<Box<str>, T>);

impl<T: Copy> Memo<T> {
    fn new() -> Self {
        Self(FxHashMap::default())
    }

    fn get(&mut self, text: &str, read: impl FnOnce() -> T) -> T {
        if let Some(&meaning) = self.0.get(text) {
            return meaning;
        }
        *self.0.entry(text.into()).or_insert_with(read)
    }
}

/// Adds texts to one of the tables of [`Results`], giving one index to all texts with the same key.
pub(super) struct Interner<'a> {
    texts: &'a mut Vec<String>,
    by_key: Memo<u32>,
}

impl<'a> Interner<'a> {
    pub fn new(texts: &'a mut Vec<String>, key: fn(&str) -> String) -> Self {
        let by_key = Memo(texts.iter().zip(0..).map(|(text, index)| (key(text).into(), index)).collect());
        Self { texts, by_key }
    }

    pub fn index(&mut self, key: &str, text: &str) -> u32 {
        self.by_key.get(key, || push(self.texts, text.to_owned()))
    }
}

/// Appends `item` and gives its index.
pub(super) fn push<T>(table: &mut Vec<T>, item: T) -> u32 {
    table.push(item);
    table.len() as u32 - 1
}

/// The index of the item with this key, which `make` makes if there is none yet.
pub(super) fn index_or_push<K: Eq + Hash, T>(
    indices: &mut FxHashMap<K, u32>,
    table: &mut Vec<T>,
    key: K,
    make: impl FnOnce() -> T,
) -> u32 {
    *indices.entry(key).or_insert_with(|| push(table, make()))
}

/// How to read a results file.
#[derive(Debug, Clone, Copy)]
pub(super) struct Reading {
    pub date_order: Option<DateOrder>,
    /// With an events file, a missing result refuses its event instead of stopping the run.
    pub allows_missing_results: bool,
}

/// Appends the file's rows to `results` as its next load, which the caller then records.
pub(super) fn read_results(input: Input, reading: Reading, results: &mut Results) -> Result<(), tabular::Error> {
    let mut table = input.open(COLUMNS)?;
    let load = results.loads.len() as u32;
    let (first_row, first_listing) = (results.rows.len(), results.listings.len());
    let mut names = Interner::new(&mut results.names, str::to_owned);
    let mut events = (Memo::new(), Interner::new(&mut results.events, fold));
    let mut rounds = (Memo::new(), Interner::new(&mut results.rounds, str::to_owned));
    let mut outcomes = Memo::new();
    let mut listings = FxHashMap::default();
    let mut dates = Dates::new(reading.date_order);

    while let Some(row) = table.next_row()? {
        let event_name = row.required(EVENT)?;
        let event = events.0.get(event_name, || events.1.index(&fold(event_name), event_name));
        let day = dates.read(&row, DATE)?;
        let end = if row.text(END_DATE).is_empty() { None } else { Some(dates.read(&row, END_DATE)?) };
        let round = rounds.0.get(row.text(ROUND), || {
            let round = spellings::round(row.text(ROUND));
            rounds.1.index(&round, &round)
        });
        let mut players = SIDES.map(|side| row.text(side));
        let mut outcome = outcomes.get(row.text(RESULT), || spellings::outcome(row.text(RESULT)));
        if let Some(absent) = players.iter_mut().find(|name| spellings::is_bye(name)) {
            (*absent, outcome) = ("", Some(Outcome::Unplayed));
        }
        let outcome = match outcome {
            None => return Err(row.error(RESULT, "is not a result; write 1-0, 0-1, 1/2-1/2, bye or forfeit")),
            Some(Outcome::Missing) if !reading.allows_missing_results => {
                return Err(row.error(RESULT, "is missing; give it, or pass --events, which refuses incomplete events"));
            }
            Some(outcome) => outcome,
        };
        if let Some(side) = players.iter().position(|name| name.is_empty()).filter(|_| outcome != Outcome::Unplayed) {
            return Err(row.error(SIDES[side], "is empty; for a bye, write bye as the result"));
        }
        let new_listing = || Listing { load, event, end, terms: Terms::Unchecked };
        results.rows.push(Row {
            listing: index_or_push(&mut listings, &mut results.listings, (event, end), new_listing),
            event,
            day,
            round,
            names: players.map(|name| names.index(name, name)),
            outcome,
            minutes: read_minutes(&row)?,
            line: row.line() as u32,
        });
    }

    let fault = |place: String, cause: String| Err(tabular::Error { place, cause });
    if results.rows.len() == first_row {
        return fault(table.name().to_owned(), "there are no results below the headings".into());
    }
    let settle = dates.finish()?;
    results.listings[first_listing..].iter_mut().for_each(|listing| listing.end = listing.end.map(&settle));
    for row in &mut results.rows[first_row..] {
        row.day = settle(row.day);
        let end = results.listings[row.listing as usize].end;
        if let Some(end) = end.filter(|end| end.month() < row.day.month()) {
            return fault(format!("{}, row {}", table.name(), row.line), format!("end_date {end} is before date {}", row.day));
        }
    }
    Ok(())
}

fn read_minutes(row: &tabular::Row) -> Result<Option<Minutes>, tabular::Error> {
    // In 90+30, the seconds added for each of 60 moves come to as many minutes.
    let with_increment = |(base, increment): (&str, &str)| {
        Some(base.trim().parse::<u16>().ok()?.checked_add(increment.trim().parse().ok()?)?.into())
    };
    let minutes = match row.text(MINUTES).split_once('+').and_then(with_increment) {
        Some(minutes) => Some(minutes),
        None => row.number(MINUTES)?,
    };
    minutes.map(|minutes| Minutes::new(minutes).ok_or_else(|| row.error(MINUTES, "is not above zero"))).transpose()
}
