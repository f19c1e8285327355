//! What a search thinks of a position.

use std::ops::{Add, Neg, Sub};

/// The deepest ply that a search reaches.
pub(crate) const MAX_PLY: usize = 100;

/// The value of a position to the side to move: centipawns, or a forced end. Perpetual check and chase end as mates.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub(crate) i32);

impl Score {
    pub(crate) const DRAW: Self = Self(0);
    pub(crate) const INFINITE: Self = Self(Self::MATE + 1);
    const MATE: i32 = 30_000;
    const LONGEST_MATE: i32 = Self::MATE - 10 * MAX_PLY as i32;

    /// The score as centipawns; a mate is near ±30,000.
    pub fn centipawns(self) -> i32 {
        self.0
    }

    /// The plies to a forced end: positive when the side to move wins.
    pub fn mate_plies(self) -> Option<i32> {
        self.is_decisive().then(|| self.0.signum() * (Self::MATE - self.0.abs()))
    }

    pub(crate) fn mated_at(ply: usize) -> Self {
        Self(ply as i32 - Self::MATE)
    }

    pub(crate) fn is_decisive(self) -> bool {
        self.0.abs() >= Self::LONGEST_MATE
    }

    pub(crate) fn is_loss(self) -> bool {
        self.0 <= -Self::LONGEST_MATE
    }

    /// The same score with a mate's distance shorter by `plies`; the hash table counts it from the node, not the root.
    pub(crate) fn nearer(self, plies: i32) -> Self {
        if self.is_decisive() { Self(self.0 + self.0.signum() * plies) } else { self }
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    fn add(self, centipawns: i32) -> Self {
        Self(self.0 + centipawns)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    fn sub(self, centipawns: i32) -> Self {
        Self(self.0 - centipawns)
    }
}
