//! The ninety points of the board.

use std::fmt::{self, Write};

use crate::{Bitboard, Side};

/// A point of the board. Files run 0-8 from Red's left and ranks 0-9 from Red's back rank.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The number of points.
    pub const COUNT: usize = 90;

    /// The point at this file and rank, if that is on the board.
    #[inline]
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if file < 9 && rank < 10 { Some(Self(rank * 9 + file)) } else { None }
    }

    /// The inverse of [`Self::index`].
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < Self::COUNT { Some(Self(index as u8)) } else { None }
    }

    /// Every point, rank by rank from `a0`.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    /// `9 × rank + file`.
    #[inline]
    pub const fn index(self) -> usize {
        // SAFETY: every constructor keeps the number below `COUNT`. Saying so removes bounds checks from table lookups.
        unsafe { std::hint::assert_unchecked((self.0 as usize) < Self::COUNT) };
        self.0 as usize
    }

    /// 0 to 8.
    #[inline]
    pub const fn file(self) -> u8 {
        self.index() as u8 % 9
    }

    /// 0 to 9.
    #[inline]
    pub const fn rank(self) -> u8 {
        self.index() as u8 / 9
    }

    /// The point this many files and ranks away, if that is on the board.
    pub const fn offset(self, files: i8, ranks: i8) -> Option<Self> {
        Self::new(self.file().wrapping_add_signed(files), self.rank().wrapping_add_signed(ranks))
    }

    /// The same point with left and right exchanged.
    #[inline]
    pub const fn mirrored(self) -> Self {
        Self(self.rank() * 9 + 8 - self.file())
    }

    /// The point as `side` sees it: the board turned round for Black, so that its own back rank is 0.
    #[inline]
    pub const fn seen_by(self, side: Side) -> Self {
        match side {
            Side::Red => self,
            Side::Black => Self(Self::COUNT as u8 - 1 - self.0),
        }
    }

    /// Whether the point is on the far side of the river for `side`.
    #[inline]
    pub const fn is_across_river(self, side: Side) -> bool {
        self.seen_by(side).rank() > 4
    }

    /// Whether the point is in the palace of `side`.
    pub const fn is_in_palace(self, side: Side) -> bool {
        Bitboard::palace(side).contains(self)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        [b'a' + self.file(), b'0' + self.rank()].into_iter().try_for_each(|letter| f.write_char(letter.into()))
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
