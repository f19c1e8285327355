//! The fight on the board. It is read from the positions alone: swings of the evaluation are the players' errors
//! again, and stratifying on them would cancel what the boards measure.

use std::ops::Range;

use xiangqi::{Bitboard, Position, Role, Side};

/// The heat of each position of a game.
#[derive(Debug, Default)]
pub struct Fight(Vec<f64>);

impl Fight {
    /// Adds the position after the next move.
    pub fn observe(&mut self, position: &Position) {
        let attackers = position.majors() | position.by_role(Role::Pawn);
        let across = Side::ALL.map(|side| (attackers & position.by_side(side) & Bitboard::across_river(side)).len());
        self.0.push(f64::from((across[0] + across[1]) * position.majors().len()) / 12.0);
    }

    /// The excitement of these plies, from 0 to 100.
    pub fn excitement(&self, plies: Range<usize>) -> f64 {
        (20.0 * self.0[plies.clone()].iter().sum::<f64>() / plies.len() as f64).min(100.0)
    }
}
