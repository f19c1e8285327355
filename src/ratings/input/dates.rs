//! The dates of one file. Whether 01/02/2026 is in January or February is settled by the file's other dates.

use std::ops::RangeInclusive;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::ratings::calendar::{Day, Month};
use crate::ratings::interning::Memo;
use crate::records::Date;
use crate::tabular::{Error, Row};

/// A spreadsheet's day numbers for 1927 to 2173.
const SERIAL_NUMBERS: RangeInclusive<f64> = 10_000.0..=99_999.0;
const SERIAL_EPOCH: jiff::civil::Date = jiff::civil::date(1899, 12, 30);
/// An undecided date is parked this many years ahead, beyond any real one, until the order is known.
const PARKING_YEARS: i16 = 10_000;

/// How to read a date such as 01/02/2026.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum DateOrder {
    /// The day first
    Dmy,
    /// The month first
    Mdy,
}

#[derive(Clone, Copy)]
enum Written {
    Certain(Day),
    /// With the year last: the date if the day is first, and if the month is.
    YearLast([Option<Day>; 2]),
}

pub(super) struct Dates {
    order: Option<DateOrder>,
    written: Memo<Option<Written>>,
    /// Whether a date was met that can only be read with the day first, and with the month first.
    evidence: [bool; 2],
    first_undecided: Option<Error>,
}

impl Dates {
    pub fn new(order: Option<DateOrder>) -> Self {
        Self { order, written: Memo::new(), evidence: [false; 2], first_undecided: None }
    }

    pub fn read(&mut self, row: &Row, column: usize) -> Result<Day, Error> {
        let text = row.required(column)?;
        let day = match (self.written.get(text, || parse(text)), self.order) {
            (None, _) => None,
            (Some(Written::Certain(day)), _) => Some(day),
            (Some(Written::YearLast(readings)), Some(order)) => readings[order as usize],
            (Some(Written::YearLast([Some(day_first), Some(month_first)])), None) if day_first != month_first => {
                let why = "could have the day or the month first; pass --date-order dmy or mdy, or write YYYY-MM-DD";
                self.first_undecided.get_or_insert_with(|| row.error(column, why));
                Some(Day::new(day_first.month() + 12 * i32::from(PARKING_YEARS), day_first.number()))
            }
            (Some(Written::YearLast([day_first, month_first])), None) => {
                self.evidence[0] |= month_first.is_none();
                self.evidence[1] |= day_first.is_none();
                day_first.or(month_first)
            }
        };
        day.ok_or_else(|| row.error(column, "is not a date with a year and a month; write YYYY-MM-DD"))
    }

    /// The function that turns what [`Self::read`] gave into the real date.
    pub fn finish(self) -> Result<impl Fn(Day) -> Day, Error> {
        let [is_day_first, is_month_first] = self.evidence;
        if let Some(error) = self.first_undecided.filter(|_| is_day_first == is_month_first) {
            return Err(error);
        }
        Ok(move |day: Day| match (day.month().year() - PARKING_YEARS, day.month().number()) {
            (..0, _) => day,
            (year, second) if is_day_first => Day::new(Month::new(year, second), day.number()),
            (year, second) => Day::new(Month::new(year, day.number()), second),
        })
    }
}

fn parse(text: &str) -> Option<Written> {
    let text: String = text.nfkc().collect();
    let day = |year, month, day| Date::new(year, Some(month), Some(day)).and_then(Day::of);
    let without_time = match text.rsplit_once([' ', 'T']) {
        Some((date, time)) if time.contains(':') => date,
        _ => &text,
    };
    if let Some((first, second, year)) = without_time.split(['/', '.', '-']).map(str::trim).collect_tuple()
        && let (Ok(first), Ok(second), Ok(year @ 1000..)) = (first.parse(), second.parse(), year.parse())
    {
        return Some(Written::YearLast([day(year, second, first), day(year, first, second)]));
    }
    if let Some(serial) = text.parse::<f64>().ok().filter(|number| SERIAL_NUMBERS.contains(number)) {
        let date = SERIAL_EPOCH.checked_add(jiff::Span::new().days(serial as i32)).ok()?;
        return day(date.year(), date.month(), date.day()).map(Written::Certain);
    }
    without_time.parse().ok().and_then(Day::of).map(Written::Certain)
}
