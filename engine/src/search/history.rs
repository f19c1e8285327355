//! What the search has learnt so far about moves and about its evaluation.

use xiangqi::{Move, Piece, Position, Role, Side, Square};

use crate::Score;

const LIMIT: i32 = 16_384;
const PLACES: usize = Piece::COUNT * Square::COUNT;
const CORRECTIONS: usize = 1 << 12;
/// Corrections are kept in fractions of a centipawn.
const CORRECTION_GRAIN: i32 = 128;

/// A piece on the point that it moved to.
#[derive(Debug, Clone, Copy)]
pub struct Place(u16);

impl Place {
    #[inline(always)]
    pub fn new(side: Side, role: Role, to: Square) -> Self {
        Self((Piece { side, role }.index() * Square::COUNT + to.index()) as u16)
    }
}

/// The last two moves, the latest first.
pub type Preceding = [Option<Place>; 2];

pub struct History {
    /// By side, origin and destination.
    quiets: Vec<i16>,
    /// By place and victim.
    captures: Vec<i16>,
    /// By an earlier move's place, then this move's.
    continuations: Vec<[i16; PLACES]>,
    /// The rows of `continuations` that were written: a short search touches few, and clearing all would outlast it.
    touched: Vec<bool>,
    /// For each way of grouping positions, how far searches ended from the evaluation.
    corrections: Vec<[i16; CORRECTIONS]>,
}

impl History {
    pub fn new() -> Self {
        Self {
            quiets: vec![0; 2 * Square::COUNT * Square::COUNT],
            captures: vec![0; PLACES * Role::ALL.len()],
            continuations: vec![[0; PLACES]; PLACES],
            touched: vec![false; PLACES],
            corrections: vec![[0; CORRECTIONS]; GROUPINGS],
        }
    }

    pub fn clear(&mut self) {
        self.quiets.fill(0);
        self.captures.fill(0);
        self.corrections.as_flattened_mut().fill(0);
        for (row, touched) in self.continuations.iter_mut().zip(&mut self.touched) {
            if std::mem::take(touched) {
                row.fill(0);
            }
        }
    }

    #[inline(always)]
    pub fn quiet(&self, side: Side, role: Role, mv: Move, preceding: Preceding) -> i32 {
        let place = usize::from(Place::new(side, role, mv.to).0);
        let after = |earlier: Option<Place>| earlier.map_or(0, |row| self.continuations[usize::from(row.0)][place]);
        i32::from(self.quiets[quiet_index(side, mv)]) + i32::from(after(preceding[0])) + i32::from(after(preceding[1]))
    }

    #[inline(always)]
    pub fn capture(&self, place: Place, victim: Role) -> i32 {
        self.captures[capture_index(place, victim)].into()
    }

    /// Makes a move of `position` more likely to be tried early, or less for a negative `bonus`.
    pub fn reward(&mut self, position: &Position, mv: Move, preceding: Preceding, bonus: i32) {
        let Some(role) = position.role_at(mv.from) else { return };
        let place = Place::new(position.turn(), role, mv.to);
        if let Some(victim) = position.role_at(mv.to) {
            return nudge(&mut self.captures[capture_index(place, victim)], bonus);
        }
        nudge(&mut self.quiets[quiet_index(position.turn(), mv)], bonus);
        for Place(row) in preceding.into_iter().flatten() {
            self.touched[usize::from(row)] = true;
            nudge(&mut self.continuations[usize::from(row)][usize::from(place.0)], bonus);
        }
    }

    /// How far, in centipawns, searches of similar positions ended above their evaluation.
    #[inline(always)]
    pub fn correction(&self, position: &Position) -> i32 {
        let errors = self.corrections.iter().zip(groups(position)).map(|(table, group)| i32::from(table[group]));
        errors.sum::<i32>() / (2 * CORRECTION_GRAIN)
    }

    pub fn learn_error(&mut self, position: &Position, evaluation: Score, found: Score, depth: i32) {
        let bonus = ((found.0 - evaluation.0) * depth * 2).clamp(-LIMIT / 4, LIMIT / 4);
        for (table, group) in self.corrections.iter_mut().zip(groups(position)) {
            nudge(&mut table[group], bonus);
        }
    }
}

const GROUPINGS: usize = 3;

/// A position's group by its pawns and guards, and by each side's other pieces.
#[inline(always)]
fn groups(position: &Position) -> [usize; GROUPINGS] {
    let majors = position.majors();
    [position.occupied() & !majors, position.by_side(Side::Red) & majors, position.by_side(Side::Black) & majors]
        .map(|squares| (squares.hash() >> 52) as usize ^ position.turn() as usize)
}

#[inline(always)]
fn quiet_index(side: Side, mv: Move) -> usize {
    (side as usize * Square::COUNT + mv.from.index()) * Square::COUNT + mv.to.index()
}

#[inline(always)]
fn capture_index(place: Place, victim: Role) -> usize {
    usize::from(place.0) * Role::ALL.len() + victim as usize
}

/// Steps shrink near the limit, so that old lessons fade.
#[inline(always)]
fn nudge(value: &mut i16, bonus: i32) {
    *value += (bonus - i32::from(*value) * bonus.abs() / LIMIT) as i16;
}
