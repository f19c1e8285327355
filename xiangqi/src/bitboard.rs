//! Sets of points.

use std::ops::{BitAnd, BitOr, BitXorAssign, Not};

use crate::{Side, Square};

/// A set of points. Iterating yields them from `a0` upwards.
#[derive(Debug, Default, Clone, PartialEq, Eq, Hash, Copy)]
pub struct Bitboard(pub(crate) u128);

/// A lookup is faster than shifting 128 bits.
static SINGLE: [u128; Square::COUNT] = {
    let mut table = [0; Square::COUNT];
    let mut index = 0;
    while index < Square::COUNT {
        table[index] = 1 << index;
        index += 1;
    }
    table
};

impl Bitboard {
    /// No point.
    pub const EMPTY: Self = Self(0);
    /// Every point.
    pub const FULL: Self = Self((1 << Square::COUNT) - 1);

    /// The set of this one point.
    #[inline]
    pub const fn of(square: Square) -> Self {
        Self(SINGLE[square.index()])
    }

    /// The half of the board beyond the river for `side`.
    #[inline]
    pub const fn across_river(side: Side) -> Self {
        const RED_HALF: u128 = (1 << 45) - 1;
        match side {
            Side::Red => Self(RED_HALF << 45),
            Side::Black => Self(RED_HALF),
        }
    }

    /// The nine points of the palace of `side`.
    #[inline]
    pub const fn palace(side: Side) -> Self {
        const RED_PALACE: u128 = 0b111 << 3 | 0b111 << 12 | 0b111 << 21;
        match side {
            Side::Red => Self(RED_PALACE),
            Side::Black => Self(RED_PALACE << 63),
        }
    }

    /// Whether the point is in the set.
    #[inline]
    pub const fn contains(self, square: Square) -> bool {
        self.0 & SINGLE[square.index()] != 0
    }

    /// Whether the set has no point.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number of points.
    #[inline]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// A hash whose high bits are well mixed, the same on every machine.
    #[inline]
    pub const fn hash(self) -> u64 {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let low = (self.0 as u64).wrapping_mul(ODD);
        (low ^ low >> 32 ^ (self.0 >> 64) as u64).wrapping_mul(ODD)
    }

    /// The lowest point.
    #[inline]
    pub const fn first(self) -> Option<Square> {
        Square::from_index(self.0.trailing_zeros() as usize)
    }
}

/// The points of a [`Bitboard`].
#[derive(Debug, Clone)]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        if self.0.is_empty() {
            return None;
        }
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | Self::of(square))
    }
}

impl BitAnd for Bitboard {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Bitboard {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitXorAssign for Bitboard {
    #[inline]
    fn bitxor_assign(&mut self, other: Self) {
        self.0 ^= other.0;
    }
}

impl Not for Bitboard {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ Self::FULL.0)
    }
}
