//! Dates that may lack the day, or the day and the month.

mod spelling;

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use jiff::civil;
use regex::Regex;
use serde::{Deserialize, Serialize};

/// A year, a month or a day. It prints as ISO (`1993`, `1993-12`, `1993-12-30`), and sorts before its own parts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Date {
    year: i16,
    month: Option<i8>,
    day: Option<i8>,
}

/// Text that is not exactly one date.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum DateError {
    #[error("{0:?} is not a date; write it as 2024, 2024-03 or 2024-03-31")]
    Unreadable(String),
    #[error("{0:?} has an ambiguous or impossible day or month; write it as year-month-day, like 2024-03-31")]
    Uncertain(String),
}

impl Date {
    /// The date, if the calendar has it. A day needs a month, and a year four digits.
    pub fn new(year: i16, month: Option<i8>, day: Option<i8>) -> Option<Self> {
        civil::Date::new(year, month.unwrap_or(1), day.unwrap_or(1)).ok()?;
        (year >= 1000 && (month.is_some() || day.is_none())).then_some(Self { year, month, day })
    }

    /// What is certain about a date in any usual spelling: `10/12/2001` is only `2001`, and `7.7` is nothing.
    pub fn read(text: &str) -> Option<Self> {
        spelling::read(text).map(|reading| reading.date)
    }

    /// The first date in a longer text that is written from the year down to the day.
    pub(super) fn find_in(text: &str) -> Option<Self> {
        static DATE: LazyLock<Regex> = LazyLock::new(|| {
            let (compact, marked) =
                ("[01][0-9][0-3][0-9]", "[-./年][0-9]{1,2}[-./月][0-9]{1,2}日?(?:[-~至－][0-9./月]+)?");
            Regex::new(&format!("(?:^|[^0-9])((?:19|20)[0-9]{{2}}(?:{compact}|{marked}))(?:[^0-9]|$)")).expect("valid")
        });
        Self::read(&DATE.captures(text)?[1])
    }

    /// The year.
    pub fn year(self) -> i16 {
        self.year
    }

    /// The month, from 1.
    pub fn month(self) -> Option<i8> {
        self.month
    }

    /// The day of the month, from 1.
    pub fn day(self) -> Option<i8> {
        self.day
    }

    /// The earliest day that this can mean.
    pub fn first_day(self) -> civil::Date {
        civil::date(self.year, self.month.unwrap_or(1), self.day.unwrap_or(1))
    }

    /// The latest day that this can mean.
    pub fn last_day(self) -> civil::Date {
        match (self.month, self.day) {
            (None, _) => self.first_day().last_of_year(),
            (_, None) => self.first_day().last_of_month(),
            _ => self.first_day(),
        }
    }

    /// Whether `other` is this date or a part of it.
    pub fn contains(self, other: Self) -> bool {
        self.common(other) == Some(self)
    }

    /// Whether the two can mean the same day.
    pub fn overlaps(self, other: Self) -> bool {
        self.contains(other) || other.contains(self)
    }

    /// The smallest date that contains both.
    pub fn common(self, other: Self) -> Option<Self> {
        let month = self.month.filter(|_| self.month == other.month);
        let day = self.day.filter(|_| month.is_some() && self.day == other.day);
        (self.year == other.year).then_some(Self { year: self.year, month, day })
    }
}

impl FromStr for Date {
    type Err = DateError;

    /// Reads the spellings of [`Date::read`], but refuses where that would drop a part.
    fn from_str(text: &str) -> Result<Self, DateError> {
        let reading = spelling::read(text).ok_or_else(|| DateError::Unreadable(text.to_owned()))?;
        if reading.is_whole { Ok(reading.date) } else { Err(DateError::Uncertain(text.to_owned())) }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.year)?;
        [self.month, self.day].into_iter().flatten().try_for_each(|part| write!(f, "-{part:02}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_read(expected: &str, spellings: &str) {
        for text in spellings.split('|') {
            assert_eq!(Date::read(text).map(|date| date.to_string()).unwrap_or_default(), expected, "{text}");
        }
    }

    #[test]
    fn whole_dates_are_read_in_every_spelling() {
        assert_read(
            "1993-12-30",
            "1993.12.30|1993-12-30|19931230|1993年12月30日|１９９３年１２月３０日|1993。12。30|1993:12:30",
        );
        assert_read(
            "1993-12-30",
            "93-12-30|30/12/1993|12/30/1993|12-30-93|931230|30121993|93年12月30日|l993年12月3O日",
        );
        assert_read(
            "1993-12-30",
            "30 Dec 1993|December 30th, 1993|Thu, 30-Dec-93|一九九三年十二月三十日|民國82年12月30日",
        );
        assert_read("2001-05-05", "5/5/2001|2001/5/5 |01年5月5日|2001 May 5|二〇〇一年五月五日 星期六");
        assert_read("1995-01-21", "1995年元月21日|1995 元月 21|1995年1月二十一日");
    }

    #[test]
    fn the_time_of_day_is_ignored() {
        assert_read(
            "2009-04-25",
            "20090425-21：00|2009-04-25 08:3|2009-04-25T10:00:00-05:00|20090425上午|20090425103000",
        );
        assert_read(
            "2009-04-25",
            "2009-04-25 15:00-18:00|2009年4月25日8.30|4/25/2009 9:00 AM|Sat Apr 25 10:00:00 2009",
        );
    }

    #[test]
    fn only_what_is_certain_is_kept() {
        assert_read(
            "1979-01",
            "19790100|1979.01.??|1979年1月|1979年1月 日|197901XX|1979.1|1/1979|Jan 1979|1979年1月218日",
        );
        assert_read("1979-01", "1979年1月20日-25日|1979.1.18－20|1979.01.1?|197901|1979-01-32");
        assert_read("2001", "10/12/2001|2001|2001.??.??|2001.??.15|2001021|2001年s月10|2001/10/31-11/06|2001.13.01");
        assert_read("", "|7.7|12月21日|02-08-04|????.??.??|199?.01.01|0000-00-00|003年12月3日|&nbsp;|1997-1998|200304");
    }

    #[test]
    fn an_option_must_be_certain_in_every_part() {
        for text in ["2024", "2024-02", "2024-02-29"] {
            assert_eq!(text.parse::<Date>().unwrap().to_string(), text);
        }
        for text in ["2023-02-29", "01/02/2024", "2024-13", "20241301"] {
            assert_eq!(text.parse::<Date>(), Err(DateError::Uncertain(text.into())));
        }
        assert_eq!("soon".parse::<Date>(), Err(DateError::Unreadable("soon".into())));
    }

    #[test]
    fn a_partial_date_spans_its_days() {
        let date = |text: &str| text.parse::<Date>().unwrap();
        assert_eq!(date("2024-02").last_day(), civil::date(2024, 2, 29));
        assert_eq!(date("2024").last_day(), civil::date(2024, 12, 31));
        assert!(date("2024-02-03").overlaps(date("2024")));
        assert!(!date("2024-02-03").overlaps(date("2024-03")));
    }
}
