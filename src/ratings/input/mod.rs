//! Reads results and events files.

mod dates;
mod events;
mod spellings;

use std::fs::File;
use std::path::Path;

use rustc_hash::FxHashMap;

pub use self::dates::DateOrder;
use self::dates::Dates;
pub(super) use self::events::read_events;
use super::eligibility::Terms;
use super::interning::{Interner, Memo, index_or_push};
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
const SHORT_ROW_BYTES: u64 = 30;
const MOST_RESERVED_ROWS: u64 = 1 << 24;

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

    fn size(self) -> u64 {
        match self {
            Self::Path(path) => path.metadata().map_or(0, |metadata| metadata.len()),
            Self::Bytes(_, bytes) => bytes.len() as u64,
        }
    }

    /// A hash of the contents and of how they are read; `None` for a pipe, which can be read only once.
    pub(super) fn fingerprint(self, date_order: Option<DateOrder>) -> Option<[u8; 32]> {
        let mut hasher = blake3::Hasher::new();
        hasher.update(&[date_order.map_or(u8::MAX, |order| order as u8)]);
        match self {
            Self::Path(path) if path.is_file() => hasher.update_reader(File::open(path).ok()?).ok()?,
            Self::Path(_) => return None,
            Self::Bytes(_, bytes) => hasher.update(bytes),
        };
        Some(hasher.finalize().into())
    }

    /// The same for one file from whichever folder it is named.
    pub(super) fn source(self) -> String {
        match self {
            Self::Path(path) => std::path::absolute(path).as_deref().unwrap_or(path).display().to_string(),
            Self::Bytes(name, _) => name.to_owned(),
        }
    }
}

/// The file's rows, as the next load of `results`, whose tables are extended for them.
pub(super) fn read_results(
    input: Input,
    date_order: Option<DateOrder>,
    results: &mut Results,
) -> Result<Vec<Row>, tabular::Error> {
    let mut table = input.open(COLUMNS)?;
    let load = results.loads.len() as u32;
    let first_listing = results.listings.len();
    // Room that is never touched costs nothing, while growing would copy millions of rows.
    let mut rows = Vec::with_capacity((input.size() / SHORT_ROW_BYTES).min(MOST_RESERVED_ROWS) as usize);
    let mut names = Interner::new(&mut results.names, str::to_owned);
    let mut events = (Memo::new(), Interner::new(&mut results.events, fold));
    let mut rounds = (Memo::new(), Interner::new(&mut results.rounds, str::to_owned));
    let mut outcomes = Memo::new();
    let mut listings = FxHashMap::default();
    let mut dates = Dates::new(date_order);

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
        let why = "is not a result; write 1-0, 0-1, 1/2-1/2, bye or forfeit";
        let outcome = outcome.ok_or_else(|| row.error(RESULT, why))?;
        if let Some(side) = players.iter().position(|name| name.is_empty()).filter(|_| outcome != Outcome::Unplayed) {
            return Err(row.error(SIDES[side], "is empty; for a bye, write bye as the result"));
        }
        let new_listing = || Listing { load, event, end, terms: Terms::Unchecked };
        rows.push(Row {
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
    if rows.is_empty() {
        return fault(table.name().to_owned(), "there are no results below the headings".into());
    }
    let settle = dates.finish()?;
    results.listings[first_listing..].iter_mut().for_each(|listing| listing.end = listing.end.map(&settle));
    for row in &mut rows {
        row.day = settle(row.day);
        let end = results.listings[row.listing as usize].end;
        if let Some(end) = end.filter(|end| end.month() < row.day.month()) {
            return fault(
                format!("{}, row {}", table.name(), row.line),
                format!("end_date {end} is before date {}", row.day),
            );
        }
    }
    Ok(rows)
}

fn read_minutes(row: &tabular::Row) -> Result<Option<Minutes>, tabular::Error> {
    if row.text(MINUTES).is_empty() {
        return Ok(None);
    }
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
