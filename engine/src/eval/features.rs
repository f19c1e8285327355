//! What the network sees of a position. The trainer uses the same functions.
//!
//! *Board* features say which piece stands where, and change by two or three with each move. *Play* features say what
//! the pieces do. They are worked out afresh for each position, and spare the network from having to learn the ways of
//! moving from the few million positions that a CPU can label.

use xiangqi::{Bitboard, Piece, Position, Role, Side, Square};

use super::STAGES;

/// The number of board features.
pub const BOARD: usize = Piece::COUNT * Square::COUNT;
/// The number of play features: the mover's, then the opponent's.
pub const PLAY: usize = 2 * PLAY_OF_SIDE;

const MAJORS: usize = 3;
const MOST_MOVES: usize = 18;
const MOST_PALACE_POINTS: usize = 4;
const MOST_SCREENS: usize = 4;

const COUNTS: usize = 0;
const MOBILITY: usize = COUNTS + Role::ALL.len() * 6;
const PALACE: usize = MOBILITY + MAJORS * MOST_MOVES;
const AIM: usize = PALACE + MAJORS * MOST_PALACE_POINTS;
const THREATS: usize = AIM + MAJORS * 2 * MOST_SCREENS;
const KING_FLIGHTS: usize = THREATS + (MAJORS + 1) * Role::ALL.len() * 2;
const PLAY_OF_SIDE: usize = KING_FLIGHTS + 5;

/// The board feature of a piece on a point, as `viewer` sees it.
#[inline(always)]
pub fn board(viewer: Side, piece: Piece, square: Square) -> usize {
    let side = if piece.side == viewer { Side::Red } else { Side::Black };
    Piece { side, ..piece }.index() * Square::COUNT + square.seen_by(viewer).index()
}

/// Which of the [`STAGES`] sets of output weights serves the position, by the attacking material left.
#[inline(always)]
pub fn stage(position: &Position) -> usize {
    position.major_weight().saturating_sub(1) as usize * STAGES / 16
}

/// Room for the play features of one position.
pub struct PlayFeatures {
    /// A side has at most 6 counts, 16 features of its major pieces, 1 of its king and 41 threats.
    list: [u16; Self::CAPACITY],
    count: usize,
    /// Where the features of the side being described begin.
    base: usize,
}

impl Default for PlayFeatures {
    #[inline(always)]
    fn default() -> Self {
        Self { list: [0; Self::CAPACITY], count: 0, base: 0 }
    }
}

impl PlayFeatures {
    const CAPACITY: usize = 128;

    /// The features of a position, each below [`PLAY`]. One may come several times, and mirroring changes none.
    #[inline(always)]
    pub fn of(&mut self, position: &Position) -> &[u16] {
        let (us, them) = (position.turn(), !position.turn());
        (self.count, self.base) = (0, 0);
        let ours = reach(position, us, self);
        self.base = PLAY_OF_SIDE;
        let theirs = reach(position, them, self);
        contest(position, them, &theirs, &ours, self);
        self.base = 0;
        contest(position, us, &ours, &theirs, self);
        &self.list[..self.count]
    }

    /// Adds without a branch, which would be hard to predict.
    #[inline(always)]
    fn add_if(&mut self, wanted: bool, feature: usize) {
        self.list[self.count % Self::CAPACITY] = (self.base + feature) as u16;
        self.count += usize::from(wanted);
    }

    #[inline(always)]
    fn add(&mut self, feature: usize) {
        self.add_if(true, feature);
    }
}

/// The points that a side attacks.
struct Reach {
    /// With horses, chariots, cannons and pawns.
    by_attacker: [Bitboard; MAJORS + 1],
    all: Bitboard,
}

/// Adds the features of one side's pieces alone: their number, freedom and aim at the other king.
#[inline(always)]
fn reach(position: &Position, side: Side, features: &mut PlayFeatures) -> Reach {
    let by_attacker = [
        major_reach(position, Piece { side, role: Role::Horse }, features),
        major_reach(position, Piece { side, role: Role::Chariot }, features),
        major_reach(position, Piece { side, role: Role::Cannon }, features),
        plain_reach(position, Piece { side, role: Role::Pawn }, features),
    ];
    let guarded = plain_reach(position, Piece { side, role: Role::Advisor }, features)
        | plain_reach(position, Piece { side, role: Role::Elephant }, features)
        | position.occupancy().attacks(Piece { side, role: Role::King }, position.king(side));
    Reach { by_attacker, all: by_attacker.into_iter().fold(guarded, |all, some| all | some) }
}

#[inline(always)]
fn plain_reach(position: &Position, piece: Piece, features: &mut PlayFeatures) -> Bitboard {
    features.add(COUNTS + piece.role as usize * 6 + position.pieces(piece.side, piece.role).len() as usize);
    position.reach(piece.side, piece.role)
}

#[inline(always)]
fn major_reach(position: &Position, piece: Piece, features: &mut PlayFeatures) -> Bitboard {
    let squares = position.pieces(piece.side, piece.role);
    features.add(COUNTS + piece.role as usize * 6 + squares.len() as usize);
    let kind = piece.role as usize - Role::Horse as usize;
    let king = position.king(!piece.side);
    let mut all = Bitboard::EMPTY;
    for from in squares {
        all = all | position.occupancy().attacks(piece, from);
        let moves = position.destinations(piece, from, !position.by_side(piece.side));
        features.add(MOBILITY + kind * MOST_MOVES + moves.len() as usize);
        let in_palace = (moves & Bitboard::palace(!piece.side)).len() as usize;
        features.add_if(in_palace > 0, PALACE + kind * MOST_PALACE_POINTS + in_palace.min(MOST_PALACE_POINTS) - 1);
        if piece.role != Role::Horse
            && let Some(screens) = position.occupancy().between(from, king)
        {
            let line = 2 * kind + usize::from(from.file() == king.file());
            features.add(AIM + line * MOST_SCREENS + (screens as usize).min(MOST_SCREENS - 1));
        }
    }
    all
}

/// Adds what a side attacks, protected or not, and the room that its king has.
#[inline(always)]
fn contest(position: &Position, side: Side, own: &Reach, other: &Reach, features: &mut PlayFeatures) {
    for (kind, &attacked) in own.by_attacker.iter().enumerate() {
        for square in attacked & position.by_side(!side) {
            let victim = position.role_at(square).map_or(0, |role| role as usize);
            features.add(THREATS + (kind * Role::ALL.len() + victim) * 2 + usize::from(other.all.contains(square)));
        }
    }
    let steps = position.occupancy().attacks(Piece { side, role: Role::King }, position.king(side));
    features.add(KING_FLIGHTS + (steps & !(position.by_side(side) | other.all)).len() as usize);
}
