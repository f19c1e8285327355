//! Endings that the books give as drawn, however large the lead in material.

use xiangqi::{Position, Role, Side};

/// What one side has besides its king.
struct Army {
    chariots: u32,
    horses: u32,
    cannons: u32,
    pawns: u32,
    advisors: u32,
    elephants: u32,
}

impl Army {
    #[inline(always)]
    fn of(position: &Position, side: Side) -> Self {
        let count = |role| position.pieces(side, role).len();
        Self {
            chariots: count(Role::Chariot),
            horses: count(Role::Horse),
            cannons: count(Role::Cannon),
            pawns: count(Role::Pawn),
            advisors: count(Role::Advisor),
            elephants: count(Role::Elephant),
        }
    }
}

/// Whether `leader` has too little left to win against correct defence. A search still finds the exceptions in which
/// a defender falls by force, since that changes the material.
#[inline(always)]
pub fn is_book_draw(position: &Position, leader: Side) -> bool {
    let guards = position.by_role(Role::King) | position.by_role(Role::Advisor) | position.by_role(Role::Elephant);
    (position.by_side(leader) & !guards).len() <= 2 && holds(position, leader)
}

fn holds(position: &Position, leader: Side) -> bool {
    let (attack, defence) = (Army::of(position, leader), Army::of(position, !leader));
    let guards = defence.advisors + defence.elephants;
    let full_guard = guards == 4;
    let minors = defence.horses + defence.cannons;
    let has_major = minors + defence.chariots > 0;
    // A pawn on the last rank can never check a king that steps forward.
    let live_pawns = position.pieces(leader, Role::Pawn).into_iter().filter(|pawn| pawn.seen_by(leader).rank() < 9);
    match (attack.chariots, attack.horses, attack.cannons, attack.pawns) {
        (0, 0, 0, _) if live_pawns.count() == 0 => true,
        (0, 0, 0, 1) => guards > 0 || has_major,
        (0, 0, 0, 2) => guards >= 3 || (has_major && guards > 0),
        (0, 1, 0, 0) => defence.elephants > 0 || guards >= 2 || has_major,
        // Without an advisor of its own a cannon has no screen.
        (0, 0, 1, 0) => attack.advisors == 0 || (defence.elephants > 0 && guards >= 2) || has_major,
        (0, 1, 0, 1) => full_guard || (has_major && guards >= 2),
        (0, 0, 1, 1) => (full_guard && attack.advisors == 0) || (has_major && guards >= 3),
        (0, _, _, 0) => defence.chariots > 0 || (has_major && full_guard && attack.cannons != 1),
        (1, 0, 0, 0) => {
            full_guard
                || defence.chariots > 0
                || minors >= 2
                || (minors > 0 && (defence.elephants == 2 || guards >= 3))
                || (defence.cannons > 0 && defence.advisors == 2)
        }
        (1, ..) => defence.chariots > 0 && full_guard,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn red_cannot_win(fen: &str) -> bool {
        is_book_draw(&fen.parse().unwrap(), Side::Red)
    }

    #[test]
    fn a_chariot_beats_a_broken_guard_only() {
        assert!(red_cannot_win("2bakab2/9/9/9/9/9/9/9/9/R2K5 w"));
        assert!(!red_cannot_win("2baka3/9/9/9/9/9/9/9/9/R2K5 w"));
        assert!(!red_cannot_win("2bakab2/9/9/9/4P4/9/9/9/9/R2K5 w"));
    }

    #[test]
    fn a_cannon_needs_a_screen() {
        assert!(red_cannot_win("4k4/9/9/9/9/9/9/9/9/C2K5 w"));
        assert!(!red_cannot_win("3aka3/9/9/9/9/9/9/9/4A4/C2K5 w"));
    }

    #[test]
    fn a_horse_beats_an_advisor_but_not_an_elephant() {
        assert!(!red_cannot_win("3ak4/9/9/9/9/9/9/9/9/N2K5 w"));
        assert!(red_cannot_win("2b1k4/9/9/9/9/9/9/9/9/N2K5 w"));
    }

    #[test]
    fn a_pawn_beats_a_bare_king_unless_it_is_on_the_last_rank() {
        assert!(!red_cannot_win("4k4/9/9/P8/9/9/9/9/9/3K5 w"));
        assert!(red_cannot_win("P3k4/9/9/9/9/9/9/9/9/3K5 w"));
    }
}
