//! Move ordering: yields pseudo-legal moves, the likeliest first, generating no more than is asked for.

use arrayvec::ArrayVec;
use xiangqi::{Bitboard, Move, MoveList, Position, Role};

use super::exchange::{gains, worth};
use super::history::{History, Place, Preceding};
use crate::cpu::natively;

const KILLER_BONUS: i32 = 1 << 20;
/// The score of a move that was already given out.
const TAKEN: i32 = i32::MIN | 255;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    ListCaptures,
    GoodCaptures,
    Quiets,
    BadCaptures,
}

pub struct Picker {
    stage: Stage,
    hash_move: Option<Move>,
    killer: Option<Move>,
    preceding: Preceding,
    wants_quiets: bool,
    wants_bad_captures: bool,
    flight: i32,
    /// Each listed move's score above its place in the list, so that the largest number is the best move.
    scored: ArrayVec<i32, 120>,
    listed: MoveList,
    bad_captures: MoveList,
}

impl Picker {
    /// Every move.
    #[inline(always)]
    pub fn all(hash_move: Option<Move>, killer: Option<Move>, preceding: Preceding, flight: i32) -> Self {
        Self {
            killer,
            preceding,
            flight,
            wants_quiets: true,
            wants_bad_captures: true,
            ..Self::good_captures(hash_move)
        }
    }

    /// The hash move, and the captures that lose nothing.
    #[inline(always)]
    pub fn good_captures(hash_move: Option<Move>) -> Self {
        Self {
            stage: Stage::HashMove,
            hash_move,
            killer: None,
            preceding: [None; 2],
            wants_quiets: false,
            wants_bad_captures: false,
            flight: 0,
            scored: ArrayVec::new(),
            listed: MoveList::new(),
            bad_captures: MoveList::new(),
        }
    }

    #[inline(always)]
    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    #[inline(always)]
    pub fn next(&mut self, position: &Position, history: &History) -> Option<Move> {
        if self.stage == Stage::HashMove {
            self.stage = Stage::ListCaptures;
            if self.hash_move.is_some_and(|mv| position.check_pseudo_legal(mv).is_ok()) {
                return self.hash_move;
            }
        }
        if self.stage == Stage::ListCaptures {
            self.stage = Stage::GoodCaptures;
            natively(
                #[inline(always)]
                || self.list_captures(position, history),
            );
        }
        if self.stage == Stage::GoodCaptures {
            while let Some(mv) = self.take_best() {
                if gains(position, mv, 0) {
                    return Some(mv);
                }
                self.bad_captures.push(mv);
            }
            self.stage = Stage::Quiets;
            self.bad_captures.reverse();
            if self.wants_quiets {
                natively(
                    #[inline(always)]
                    || self.list_quiets(position, history),
                );
            }
        }
        if self.stage == Stage::Quiets {
            if self.wants_quiets
                && let Some(mv) = self.take_best()
            {
                return Some(mv);
            }
            self.stage = Stage::BadCaptures;
        }
        self.bad_captures.pop().filter(|_| self.wants_bad_captures)
    }

    #[inline(always)]
    fn list_captures(&mut self, position: &Position, history: &History) {
        position.pseudo_legal_moves(
            position.by_side(!position.turn()),
            #[inline(always)]
            |role, mv| {
                let victim = position.role_at(mv.to).unwrap_or(Role::Pawn);
                let learnt = history.capture(Place::new(position.turn(), role, mv.to), victim);
                self.list(mv, 32 * worth(victim) - worth(role) + learnt);
            },
        );
    }

    #[inline(always)]
    fn list_quiets(&mut self, position: &Position, history: &History) {
        self.listed.clear();
        self.scored.clear();
        let danger = Danger::to_mover(position);
        position.pseudo_legal_moves(
            !position.occupied(),
            #[inline(always)]
            |role, mv| {
                let unsafe_points = danger.points_for(role);
                let safety = i32::from(unsafe_points.contains(mv.from)) - i32::from(unsafe_points.contains(mv.to));
                let killer = if Some(mv) == self.killer { KILLER_BONUS } else { 0 };
                let learnt = history.quiet(position.turn(), role, mv, self.preceding);
                self.list(mv, killer + learnt + safety * worth(role) * self.flight);
            },
        );
    }

    #[inline(always)]
    fn list(&mut self, mv: Move, score: i32) {
        if Some(mv) != self.hash_move {
            self.scored.push(score << 8 | (255 - self.listed.len() as i32));
            self.listed.push(mv);
        }
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<Move> {
        let mut best = *self.scored.first()?;
        for &scored in &self.scored {
            best = best.max(scored);
        }
        let index = 255 - (best & 255) as usize;
        self.scored[index] = TAKEN;
        (best != TAKEN).then(|| self.listed[index])
    }
}

/// Where the mover's pieces could be taken by cheaper ones.
struct Danger {
    for_minor: Bitboard,
    for_chariot: Bitboard,
}

impl Danger {
    #[inline(always)]
    fn to_mover(position: &Position) -> Self {
        let them = !position.turn();
        let for_minor = position.reach(them, Role::Pawn)
            | position.reach(them, Role::Advisor)
            | position.reach(them, Role::Elephant);
        let by_minors = position.reach(them, Role::Horse) | position.reach(them, Role::Cannon);
        Self { for_minor, for_chariot: for_minor | by_minors }
    }

    #[inline(always)]
    fn points_for(&self, role: Role) -> Bitboard {
        match role {
            Role::Chariot => self.for_chariot,
            Role::Horse | Role::Cannon => self.for_minor,
            _ => Bitboard::EMPTY,
        }
    }
}
