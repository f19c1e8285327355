//! One game as a file states it.

use std::fmt;

use xiangqi::{BySide, Game};

use super::{Date, GameResult, Headline};

/// A game with legal moves, and what its file says about it. Text is trimmed but otherwise as written; a field that
/// the file lacks is empty.
#[derive(Debug, Default, Clone, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Record {
    pub title: String,
    pub event: String,
    pub round: String,
    pub site: String,
    pub date: String,
    pub players: BySide<String>,
    pub teams: BySide<String>,
    pub result: GameResult,
    pub game: Game,
}

impl Record {
    /// What is certain about the date. A date in the title or event stands in for a missing one, or completes it.
    pub fn played_on(&self) -> Option<Date> {
        let stated = Date::read(&self.date);
        if stated.is_some_and(|date| date.day().is_some()) {
            return stated;
        }
        let in_title = Date::find_in(&self.title).or_else(|| Date::find_in(&self.event));
        in_title.filter(|&found| stated.is_none_or(|date| date.contains(found))).or(stated)
    }

    /// The players and result that the title or event plainly states. The record's own result only chooses between
    /// readings: a headline may still contradict it.
    pub fn headline(&self) -> Option<Headline> {
        [&self.title, &self.event].into_iter().find_map(|text| Headline::parse_knowing(text, self.result))
    }
}

/// Why a record, or a whole file, cannot be used.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reject {
    /// The move at fault, from 1.
    pub ply: Option<usize>,
    /// The cause. It may quote the file.
    pub reason: String,
}

impl Reject {
    pub(super) fn new(reason: impl fmt::Display) -> Self {
        Self { ply: None, reason: reason.to_string() }
    }

    pub(super) fn at(ply: usize, reason: impl fmt::Display) -> Self {
        Self { ply: Some(ply), reason: reason.to_string() }
    }
}

impl fmt::Display for Reject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(ply) = self.ply {
            write!(f, "ply {ply}: ")?;
        }
        f.write_str(&self.reason)
    }
}

impl std::error::Error for Reject {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_in_the_title_completes_but_never_overrules() {
        let played_on = |date: &str, event: &str| {
            Record { date: date.into(), event: event.into(), ..Record::default() }.played_on().map(|on| on.to_string())
        };
        assert_eq!(played_on("", "第9届 20050803甲甲胜乙乙").unwrap(), "2005-08-03");
        assert_eq!(played_on("2008", "甲甲先胜乙乙2008年11月8日第6轮").unwrap(), "2008-11-08");
        assert_eq!(played_on("2004", "20050803甲甲胜乙乙").unwrap(), "2004");
        assert_eq!(played_on("", "2003-2004年排位赛 第12345678局"), None);
    }
}
