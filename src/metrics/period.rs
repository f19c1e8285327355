//! A range of dates, and whether a game with a partial date is in it.

use serde::Serialize;

use crate::records::Date;

/// The dates of the games to rank. Both ends are included whole: `2010` to `2010` is that year.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Period {
    /// The first year, month or day.
    pub since: Option<Date>,
    /// The last year, month or day.
    pub until: Option<Date>,
}

/// Where a game stands to a [`Period`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Placement {
    /// Certainly in it.
    Inside,
    /// Certainly not in it.
    Outside,
    /// It has no date, or one too vague to tell.
    Undated,
}

impl Period {
    /// Whether it takes every game, dated or not.
    pub fn is_all_time(&self) -> bool {
        *self == Self::default()
    }

    /// Whether a game with this date is certainly in it.
    pub fn holds(&self, date: Option<Date>) -> bool {
        self.place(date) == Placement::Inside
    }

    /// Where a game with this date stands.
    pub fn place(&self, date: Option<Date>) -> Placement {
        if self.is_all_time() {
            return Placement::Inside;
        }
        let Some(date) = date else { return Placement::Undated };
        let before = |day| self.since.is_some_and(|since| day < since.first_day());
        let after = |day| self.until.is_some_and(|until| day > until.last_day());
        if before(date.last_day()) || after(date.first_day()) {
            Placement::Outside
        } else if before(date.first_day()) || after(date.last_day()) {
            Placement::Undated
        } else {
            Placement::Inside
        }
    }

    /// Such as `since-2010-until-2012-06`; empty for all time.
    pub fn label(&self) -> String {
        let ends = [("since", self.since), ("until", self.until)];
        let stated: Vec<_> = ends.into_iter().filter_map(|(word, date)| Some(format!("{word}-{}", date?))).collect();
        stated.join("-")
    }
}

impl Serialize for Period {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ends = [("since", self.since), ("until", self.until)];
        serializer.collect_map(ends.map(|(word, date)| (word, date.map(|date| date.to_string()))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_partial_date_is_inside_only_when_all_of_it_is() {
        let period = Period { since: "2010-06".parse().ok(), until: "2011".parse().ok() };
        let place = |date: &str| period.place(date.parse().ok());
        assert_eq!(["2010-06-01", "2010-06", "2011", "2011-12-31"].map(place), [Placement::Inside; 4]);
        assert_eq!(["2010-05-31", "2009", "2012-01-01"].map(place), [Placement::Outside; 3]);
        assert_eq!(["2010", ""].map(place), [Placement::Undated; 2]);
        assert_eq!(period.label(), "since-2010-06-until-2011");
        assert_eq!(Period::default().place(None), Placement::Inside);
    }
}
