//! The fight on the board. It is read from the positions alone: swings of the evaluation are the players' errors
//! again, and stratifying on them would cancel what the boards measure.

use std::ops::Range;

use xiangqi::{Bitboard, Position, Role, Side};

/// What each sign of a fight adds to a position's heat.
const INVADER: u32 = 5;
const CHECK: u32 = 30;
const THREAT: u32 = 1;
const SACRIFICE: u32 = 5;
/// A typical master game.
const TYPICAL_HEAT: f64 = 97.0;
const TYPICAL_EXCITEMENT: f64 = 30.0;
/// Below 1, so that a few wild games do not decide a player's style.
const GROWTH: f64 = 0.75;

fn heat(position: &Position) -> u32 {
    let attackers = position.majors() | position.by_role(Role::Pawn);
    let invaders = Side::ALL.map(|side| (attackers & position.by_side(side) & Bitboard::across_river(side)).len());
    let majors = Side::ALL.map(|side| (position.majors() & position.by_side(side)).len());
    // A side has fewer major pieces, and more invaders to show for it.
    let is_sacrifice = majors[0] != majors[1] && majors[0].cmp(&majors[1]) == invaders[1].cmp(&invaders[0]);
    let (mover, attacker) = (position.turn(), !position.turn());
    let attacked = position.reach(attacker, Role::Chariot)
        | position.reach(attacker, Role::Horse)
        | position.reach(attacker, Role::Cannon)
        | position.reach(attacker, Role::Pawn);
    let signs = INVADER * (invaders[0] + invaders[1])
        + CHECK * u32::from(attacked.contains(position.king(mover)))
        + THREAT * (attacked & position.majors() & position.by_side(mover)).len()
        + SACRIFICE * u32::from(is_sacrifice);
    // The same signs mean little in a bare ending.
    signs * (majors[0] + majors[1])
}

/// The heat of each position of a game.
#[derive(Debug, Default)]
pub struct Fight(Vec<u32>);

impl Fight {
    /// Adds the position after the next move.
    pub fn observe(&mut self, position: &Position) {
        self.0.push(heat(position));
    }

    /// The excitement of these plies, from 0 to 100.
    pub fn excitement(&self, plies: Range<usize>) -> f64 {
        let heat = f64::from(self.0[plies.clone()].iter().sum::<u32>()) / plies.len() as f64;
        (TYPICAL_EXCITEMENT * libm::pow(heat / TYPICAL_HEAT, GROWTH)).min(100.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sign_is_weighted_by_the_major_pieces_left() {
        let heat = |fen: &str| heat(&fen.parse().unwrap());
        assert_eq!(heat("r3k4/9/9/9/9/9/9/9/9/3K4R b"), 0);
        assert_eq!(heat("r3k4/9/9/8R/9/9/9/9/9/3K5 b"), 2 * INVADER);
        assert_eq!(heat("r3k3R/9/9/9/9/9/9/9/9/3K5 b"), 2 * (INVADER + CHECK));
        assert_eq!(heat("r3k4/9/9/9/9/9/9/9/9/R2K5 b"), 2 * THREAT);
        assert_eq!(heat("rn2k4/9/9/8R/9/9/9/9/9/3K5 b"), 3 * (INVADER + SACRIFICE));
    }
}
