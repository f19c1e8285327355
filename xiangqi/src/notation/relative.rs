//! What Chinese and WXF notation share: a move as piece, file, direction and number, seen from the mover's seat.

use std::cmp::Ordering;

use super::Candidates;
use crate::{Move, Position, Role, Square};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Relative {
    pub role: Role,
    /// 1 to 9 from the mover's right.
    pub file: Option<u8>,
    pub place: Option<Place>,
    pub direction: Direction,
    /// The target file, or the ranks moved by a piece that goes straight.
    pub number: u8,
}

/// Which of several like pieces on a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Front,
    Middle,
    Rear,
    /// Counted from the front, from 1. With no file named, the count runs on through every file with stacked pieces.
    Nth(u8),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Direction {
    Forward,
    Backward,
    Sideways,
}

/// A legal move with all that either notation may need to single out its piece.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Description {
    pub role: Role,
    pub file: u8,
    /// `None` where the file alone is enough.
    pub stack: Option<Stack>,
    pub direction: Direction,
    pub number: u8,
}

/// Where a piece stands among like pieces on its file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stack {
    pub ahead: u8,
    pub behind: u8,
    /// Like pieces that are stacked on other files.
    pub to_the_right: u8,
    pub to_the_left: u8,
}

impl Stack {
    fn of(position: &Position, role: Role, square: Square) -> Option<Self> {
        let side = position.turn();
        let like = || position.pieces(side, role).into_iter().map(|other| other.seen_by(side));
        let is_stacked = |one: &Square| like().any(|other| other != *one && other.file() == one.file());
        let own = Some(square.seen_by(side)).filter(is_stacked)?;
        let mut stack = Self { ahead: 0, behind: 0, to_the_right: 0, to_the_left: 0 };
        for other in like().filter(is_stacked) {
            match (other.file().cmp(&own.file()), other.rank().cmp(&own.rank())) {
                (Ordering::Greater, _) => stack.to_the_right += 1,
                (Ordering::Less, _) => stack.to_the_left += 1,
                (_, Ordering::Greater) => stack.ahead += 1,
                (_, Ordering::Less) => stack.behind += 1,
                (_, Ordering::Equal) => {}
            }
        }
        Some(stack)
    }

    /// Front, middle or rear, if no other piece could be called the same.
    pub fn plain_place(self) -> Option<Place> {
        match (self.to_the_right + self.to_the_left, self.ahead, self.behind) {
            (0, 0, 1 | 2) => Some(Place::Front),
            (0, 1, 1) => Some(Place::Middle),
            (0, 1 | 2, 0) => Some(Place::Rear),
            _ => None,
        }
    }

    /// The place when counting through all stacked files, from the right and from the front.
    pub fn ordinal(self) -> u8 {
        self.to_the_right + self.ahead + 1
    }
}

impl Relative {
    pub fn describe(position: &Position, mv: Move) -> Description {
        let role = position.role_at(mv.from).expect("a legal move starts on a piece");
        let (from, to) = (mv.from.seen_by(position.turn()), mv.to.seen_by(position.turn()));
        let direction = match to.rank().cmp(&from.rank()) {
            Ordering::Greater => Direction::Forward,
            Ordering::Less => Direction::Backward,
            Ordering::Equal => Direction::Sideways,
        };
        let number = if from.file() == to.file() { from.rank().abs_diff(to.rank()) } else { 9 - to.file() };
        // Of two advisors or elephants on a file, only one can go forward and only the other backward.
        let stack =
            if matches!(role, Role::Advisor | Role::Elephant) { None } else { Stack::of(position, role, mv.from) };
        Description { role, file: 9 - from.file(), stack, direction, number }
    }

    /// The moves that fit, legal or not.
    pub fn candidates(self, position: &Position) -> Candidates {
        let side = position.turn();
        let pieces = position.pieces(side, self.role).into_iter();
        pieces
            .filter(|&from| self.file.is_none_or(|file| from.seen_by(side).file() == 9 - file))
            .filter(|&from| self.place.is_none_or(|place| self.stands_at(place, position, from)))
            .filter_map(|from| Some(Move { from, to: self.target(from.seen_by(side))?.seen_by(side) }))
            .collect()
    }

    fn stands_at(self, place: Place, position: &Position, square: Square) -> bool {
        Stack::of(position, self.role, square).is_some_and(|stack| match place {
            Place::Front => stack.ahead == 0,
            Place::Middle => stack.ahead > 0 && stack.behind > 0,
            Place::Rear => stack.behind == 0,
            Place::Nth(n) if self.file.is_some() => n == stack.ahead + 1,
            Place::Nth(n) => n == stack.ordinal(),
        })
    }

    /// Both points are as the mover sees them.
    fn target(self, from: Square) -> Option<Square> {
        let to_file = 9 - self.number as i8 - from.file() as i8;
        let (files, ranks) = match (self.role, self.direction) {
            (_, Direction::Sideways) => (to_file, 0),
            (Role::Horse, _) if matches!(to_file.abs(), 1 | 2) => (to_file, 3 - to_file.abs()),
            (Role::Horse, _) => return None,
            (Role::Elephant, _) => (to_file, 2),
            (Role::Advisor, _) => (to_file, 1),
            _ => (0, self.number as i8),
        };
        from.offset(files, if self.direction == Direction::Backward { -ranks } else { ranks })
    }
}
