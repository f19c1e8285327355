//! Months and days as plain numbers, since millions of results each carry one.

use std::fmt;
use std::ops::{Add, Sub};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::records::Date;

/// A calendar month, which is one rating period.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Month(i32);

/// Text that is not a [`Month`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a month; write it as YYYY-MM")]
pub struct ParseMonthError(String);

impl Month {
    /// Month `number`, from 1 to 12, of `year`.
    pub const fn new(year: i16, number: i8) -> Self {
        Self(year as i32 * 12 + number as i32 - 1)
    }

    /// The month that is running, in the local time zone.
    pub fn current() -> Self {
        let now = jiff::ZonedDateTime::now();
        Self::new(now.year(), now.month())
    }

    /// The year.
    pub fn year(self) -> i16 {
        self.0.div_euclid(12) as i16
    }

    /// From 1 to 12.
    pub fn number(self) -> i8 {
        self.0.rem_euclid(12) as i8 + 1
    }
}

impl Add<i32> for Month {
    type Output = Self;

    fn add(self, months: i32) -> Self {
        Self(self.0 + months)
    }
}

impl Sub for Month {
    type Output = i32;

    fn sub(self, earlier: Self) -> i32 {
        self.0 - earlier.0
    }
}

impl fmt::Display for Month {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}-{:02}", self.year(), self.number())
    }
}

impl FromStr for Month {
    type Err = ParseMonthError;

    fn from_str(text: &str) -> Result<Self, ParseMonthError> {
        let date = text.parse::<Date>().ok().filter(|date| date.day().is_none());
        date.and_then(Day::of).map(Day::month).ok_or_else(|| ParseMonthError(text.to_owned()))
    }
}

impl Serialize for Month {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() { serializer.collect_str(self) } else { self.0.serialize(serializer) }
    }
}

impl<'de> Deserialize<'de> for Month {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
        } else {
            i32::deserialize(deserializer).map(Self)
        }
    }
}

/// A date of which at least the month is known.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct Day(i32);

impl Day {
    /// A `number` of 0 stands for an unknown day.
    pub fn new(month: Month, number: i8) -> Self {
        Self(month.0 * 32 + i32::from(number))
    }

    pub fn of(date: Date) -> Option<Self> {
        Some(Self::new(Month::new(date.year(), date.month()?), date.day().unwrap_or(0)))
    }

    pub fn month(self) -> Month {
        Month(self.0.div_euclid(32))
    }

    pub fn number(self) -> i8 {
        self.0.rem_euclid(32) as i8
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number() {
            0 => self.month().fmt(f),
            number => write!(f, "{}-{number:02}", self.month()),
        }
    }
}
