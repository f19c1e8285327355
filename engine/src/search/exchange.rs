//! Static exchange evaluation: what a run of captures on one point wins.

use xiangqi::{Bitboard, Move, Position, Role};

use crate::cpu::natively;

const CHEAPEST_FIRST: [Role; 7] =
    [Role::Pawn, Role::Advisor, Role::Elephant, Role::Horse, Role::Cannon, Role::Chariot, Role::King];

/// A rough value in centipawns, for ordering and pruning only.
#[inline]
pub fn worth(role: Role) -> i32 {
    match role {
        Role::Pawn => 70,
        Role::Advisor | Role::Elephant => 110,
        Role::Horse | Role::Cannon => 300,
        Role::Chariot => 640,
        Role::King => 5000,
    }
}

/// Whether the move wins at least `threshold` when both sides go on capturing for as long as it pays.
#[inline(always)]
pub fn gains(position: &Position, mv: Move, threshold: i32) -> bool {
    natively(
        #[inline(always)]
        || trade(position, mv, threshold),
    )
}

#[inline(always)]
fn trade(position: &Position, Move { from, to }: Move, threshold: i32) -> bool {
    let worth_at = |square| position.role_at(square).map_or(0, worth);
    // What the side that captured last has in hand if the run stops here.
    let mut surplus = worth_at(to) - threshold;
    if surplus < 0 {
        return false;
    }
    let (mut occupancy, mut gone) = (*position.occupancy(), Bitboard::EMPTY);
    let (mut side, mut capturer) = (position.turn(), from);
    loop {
        let at_risk = worth_at(capturer);
        if surplus >= at_risk {
            break;
        }
        // Attackers are found afresh, because a piece that leaves may take a cannon's screen with it.
        occupancy.remove(capturer);
        gone = gone | Bitboard::of(capturer);
        let attackers = position.attackers(!side, to, &occupancy) & !gone;
        if attackers.is_empty() {
            break;
        }
        let cheapest = CHEAPEST_FIRST.into_iter().find_map(|role| (attackers & position.by_role(role)).first());
        (side, capturer, surplus) = (!side, cheapest.expect("an attacker has a role"), at_risk - surplus - 1);
    }
    side == position.turn()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wins_exactly(fen: &str, mv: &str, centipawns: i32) {
        let (position, mv) = (fen.parse().unwrap(), mv.parse().unwrap());
        assert!(gains(&position, mv, centipawns) && !gains(&position, mv, centipawns + 1));
    }

    #[test]
    fn a_cannon_for_a_horse_is_even() {
        wins_exactly(Position::START_FEN, "h2h9", 0);
    }

    #[test]
    fn a_loose_piece_is_won_and_a_protected_one_costs_the_capturer() {
        wins_exactly("4k4/9/c8/9/9/9/9/R8/9/3K5 w", "a2a7", 300);
        wins_exactly("4k4/9/c7r/9/9/9/9/R8/9/3K5 w", "a2a7", 300 - 640);
    }

    #[test]
    fn a_cannon_that_loses_its_screen_cannot_recapture() {
        wins_exactly("4k4/9/c7r/9/9/9/9/R8/C8/3K5 w", "a2a7", 300 - 640);
    }
}
