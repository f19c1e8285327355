//! Who is at fault when a position repeats, under the Asian rules.
//!
//! A side that checks with every move of the cycle loses. Failing that, so does a side that chases one and the same
//! piece with every move. If both commit the same offence, or neither commits one, the game is drawn; alternating
//! checks and chases is allowed.

use crate::{Bitboard, BySide, Move, Position, Role, Side, Square};

/// The plies without a capture after which a game is drawn.
pub const NO_CAPTURE_LIMIT: u16 = 120;

/// What one side did with every move of a cycle, from harmless to worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Conduct {
    Allowed,
    PerpetualChase,
    PerpetualCheck,
}

/// The side that loses by repeating `cycle`, or `None` for a draw. The legal moves of `cycle` lead from `start` back
/// to `start`.
pub fn offender(start: &Position, cycle: &[Move]) -> Option<Side> {
    let conduct = BySide::from_fn(|side| conduct(start, cycle, side));
    Side::ALL.into_iter().find(|&side| conduct[side] > conduct[!side])
}

fn conduct(start: &Position, cycle: &[Move], side: Side) -> Conduct {
    let mut position = start.clone();
    let mut always_checked = true;
    let mut always_chased = start.by_side(!side);
    for &mv in cycle {
        let before = position.clone();
        position.play_unchecked(mv);
        if before.turn() != side {
            if always_chased.contains(mv.from) {
                always_chased ^= Bitboard::of(mv.from) | Bitboard::of(mv.to);
            }
        } else if position.is_check() {
            always_chased = Bitboard::EMPTY;
        } else {
            always_checked = false;
            always_chased = always_chased & newly_chased(&before, mv, &position, always_chased);
        }
        if !always_checked && always_chased.is_empty() {
            return Conduct::Allowed;
        }
    }
    if always_checked { Conduct::PerpetualCheck } else { Conduct::PerpetualChase }
}

/// Those of `victims` that the move, which gives no check, begins to chase.
fn newly_chased(before: &Position, mv: Move, after: &Position, victims: Bitboard) -> Bitboard {
    let mut again = after.clone();
    again.pass();
    // A king or a pawn may chase for ever.
    let chasers = again.by_side(again.turn()) & !(again.by_role(Role::King) | again.by_role(Role::Pawn));
    let captures = chasers
        .into_iter()
        .flat_map(|from| (again.attacks_from(from) & victims).into_iter().map(move |to| Move { from, to }));
    let earlier = |capture: Move| Move { from: if capture.from == mv.to { mv.from } else { capture.from }, ..capture };
    captures
        .filter(|&capture| is_chase(&again, capture) && !is_chase(before, earlier(capture)))
        .map(|capture| capture.to)
        .collect()
}

/// Whether the side to move threatens to win a piece by `capture`.
fn is_chase(position: &Position, capture: Move) -> bool {
    let (Some(chaser), Some(victim)) = (position.role_at(capture.from), position.piece_at(capture.to)) else {
        return false;
    };
    let is_home_pawn = victim.role == Role::Pawn && !capture.to.is_across_river(victim.side);
    if is_home_pawn || !position.is_legal(capture) {
        return false;
    }
    if victim.role == Role::Chariot && chaser != Role::Chariot {
        return true;
    }
    let mut next = position.clone();
    if victim.role == chaser {
        next.pass();
        // The victim could take first, so this only offers an exchange.
        if next.is_legal(Move { from: capture.to, to: capture.from }) {
            return false;
        }
        next.pass();
    }
    next.play_unchecked(capture);
    !can_capture_on(&next, capture.to)
}

fn can_capture_on(position: &Position, to: Square) -> bool {
    let attackers = position.attackers(position.turn(), to, position.occupancy());
    attackers.into_iter().any(|from| position.is_legal(Move { from, to }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Game;

    fn loser(fen: &str, cycle: &str) -> Option<Side> {
        let game = Game::from_moves(fen.parse().unwrap(), cycle.split(' ').map(|mv| mv.parse().unwrap())).unwrap();
        assert_eq!(game.start().hash(), game.end().hash());
        offender(game.start(), game.moves())
    }

    #[test]
    fn idle_moves_draw() {
        assert_eq!(loser(Position::START_FEN, "h0g2 h9g7 g2h0 g7h9"), None);
    }

    #[test]
    fn perpetual_check_loses() {
        assert_eq!(loser("4k4/R8/9/9/9/9/9/9/9/3K5 w", "a8a9 e9e8 a9a8 e8e9"), Some(Side::Red));
        assert_eq!(loser("R3k4/9/9/9/9/9/9/9/9/3K5 b", "e9e8 a9a8 e8e9 a8a9"), Some(Side::Red));
    }

    #[test]
    fn chasing_a_loose_piece_loses_but_a_protected_one_draws() {
        let cycle = "a2b2 b7a7 b2a2 a7b7";
        assert_eq!(loser("4k4/9/1c7/9/9/9/9/R8/9/3K5 w", cycle), Some(Side::Red));
        assert_eq!(loser("4k4/9/1c6r/9/9/9/9/R8/9/3K5 w", cycle), None);
    }

    #[test]
    fn a_cannon_may_not_chase_even_a_protected_chariot() {
        assert_eq!(loser("4k4/9/1r6r/9/PP7/9/9/C8/9/3K5 w", "a2b2 b7a7 b2a2 a7b7"), Some(Side::Red));
    }

    #[test]
    fn offering_an_exchange_is_no_chase() {
        assert_eq!(loser("4k4/9/1r7/9/9/9/9/R8/9/3K5 w", "a2b2 b7a7 b2a2 a7b7"), None);
    }

    #[test]
    fn a_pawn_may_chase() {
        assert_eq!(loser("4k4/9/1c7/P8/9/9/9/9/9/3K5 w", "a6b6 b7a7 b6a6 a7b7"), None);
    }

    #[test]
    fn one_check_and_one_chase_draw() {
        assert_eq!(loser("4k4/9/1c7/9/9/9/9/4R4/9/3K5 b", "e9f9 e2b2 f9e9 b2e2"), None);
    }
}
