//! Whether a record with related moves is a copy of a game: the more moves they share, the less else is needed.

use super::kinship::{Kinship, Relation};
use super::names::{NameId, Names, Occupant};
use super::resemblance::Resemblance;
use crate::records::Date;

/// This many plies in common are beyond opening theory.
pub const LONG: usize = 40;
/// Copies of a long game may be dated this many days apart, as when one has the first day of the event.
pub const LONG_GAME_DAYS: u32 = 14;
/// Fewer plies in common than this happen every day.
const SHORT: usize = 20;

/// How the occupants of one side compare, the worst first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Different,
    OtherScript,
    Alike,
    SoundsSame,
    Same,
}

/// `None` when either says nothing.
pub fn fit(names: &Names, a: Occupant, b: Occupant) -> Option<Fit> {
    use Occupant::{Cut, Group, Named, Nobody};
    let key = |name: NameId| names[name].key.as_str();
    Some(match (a.min(b), a.max(b)) {
        (Nobody, _) | (_, Nobody) => return None,
        (a, b) if a == b => Fit::Same,
        (Group(_), Group(_)) => Fit::Alike,
        (Group(group), Cut(name) | Named(name)) if key(group).contains(key(name)) => Fit::Alike,
        (Group(_), _) | (_, Group(_)) => Fit::Different,
        (Cut(a), Cut(b) | Named(b)) | (Named(b), Cut(a)) => {
            if key(b).starts_with(key(a)) || key(a).starts_with(key(b)) {
                Fit::Same
            } else if key(a).chars().next() == key(b).chars().next() {
                Fit::Alike
            } else {
                Fit::Different
            }
        }
        (Named(a), Named(b)) => match (names.roster_joins(a, b), names.resemblance(a, b)) {
            (Some(true), _) => Fit::Same,
            (None, _) if key(a) == key(b) => Fit::Same,
            (Some(false), _) | (None, None) => Fit::Different,
            (None, Some(Resemblance::OtherScript)) => Fit::OtherScript,
            (None, Some(Resemblance::Slip)) => Fit::Alike,
            (None, Some(Resemblance::Sound)) => Fit::SoundsSame,
        },
    })
}

/// The days between two dates, taking the nearest ends of partial ones.
pub fn days_apart(a: Date, b: Date) -> u32 {
    let after = |early: Date, late: Date| late.first_day().duration_since(early.last_day()).as_hours() / 24;
    after(a, b).max(after(b, a)).max(0) as u32
}

/// All that is known of how a record compares with a game.
#[derive(Debug, Clone, Copy)]
pub struct Likeness {
    pub kinship: Kinship,
    pub fits: [Option<Fit>; 2],
    /// `None` when either is undated.
    pub days_apart: Option<u32>,
    /// Both have a full date, and the same.
    pub is_same_day: bool,
    /// Both have a result, and not the same.
    pub results_conflict: bool,
    /// They are from different rounds of one event.
    pub rounds_conflict: bool,
    /// The record names nobody and adds no moves, so that a wrong merge would change nothing.
    pub adds_nothing: bool,
}

impl Likeness {
    /// How many sides have the same name.
    pub fn agreeing(&self) -> usize {
        self.fits.iter().filter(|&&fit| fit == Some(Fit::Same)).count()
    }

    pub fn is_copy(&self) -> bool {
        !self.is_other_occasion() && self.is_alike_enough()
    }

    fn is_other_occasion(&self) -> bool {
        let Kinship { relation, plies } = self.kinship;
        let tolerance = match plies {
            LONG.. => LONG_GAME_DAYS,
            SHORT.. => 1,
            _ => 0,
        };
        self.days_apart.is_some_and(|days| days > tolerance)
            || self.rounds_conflict && (plies < LONG || relation == Relation::Variant)
    }

    fn is_alike_enough(&self) -> bool {
        let Kinship { relation, plies } = self.kinship;
        let (agreeing, is_long, is_short) = (self.agreeing(), plies >= LONG, plies < SHORT);
        let is_identical = relation == Relation::Identical;
        if self.results_conflict && !(is_long && relation != Relation::Variant || is_identical && agreeing == 2) {
            return false;
        }
        match self.fits.into_iter().flatten().min() {
            Some(Fit::Different) => false,
            Some(Fit::OtherScript) => is_long && agreeing == 1 && self.days_apart.is_some(),
            Some(Fit::Alike) => !is_short && agreeing == 1 || is_long && self.is_same_day,
            Some(Fit::SoundsSame) => !is_short && agreeing == 1 || is_long,
            _ if agreeing == 2 => is_identical || !is_short || self.is_same_day,
            _ if relation == Relation::Variant => agreeing == 1 || self.adds_nothing,
            _ if is_short => is_identical && (agreeing == 1 || self.adds_nothing),
            _ => is_long || is_identical || agreeing == 1 || self.is_same_day || self.adds_nothing,
        }
    }
}
