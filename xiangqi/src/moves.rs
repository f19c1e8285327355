//! A move as two points, and its ICCS text.

use std::fmt;
use std::str::FromStr;

use crate::{Piece, Side, Square};

/// A move, not necessarily legal. It prints and parses as ICCS with ranks 0-9: `h2e2`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub struct Move {
    pub from: Square,
    pub to: Square,
}

impl Move {
    /// The same move with left and right exchanged.
    pub const fn mirrored(self) -> Self {
        Self { from: self.from.mirrored(), to: self.to.mirrored() }
    }

    /// The two point indices, for storage.
    #[inline]
    pub const fn to_bytes(self) -> [u8; 2] {
        [self.from.index() as u8, self.to.index() as u8]
    }

    /// The inverse of [`Self::to_bytes`].
    #[inline]
    pub fn from_bytes([from, to]: [u8; 2]) -> Option<Self> {
        Some(Self { from: Square::from_index(from.into())?, to: Square::from_index(to.into())? })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.from, f).and_then(|()| fmt::Display::fmt(&self.to, f))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that is not an ICCS move.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a move such as h2e2")]
pub struct ParseMoveError(pub String);

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, ParseMoveError> {
        let square = |file: u8, rank: u8| Square::new(file.wrapping_sub(b'a'), rank.wrapping_sub(b'0'));
        if let &[a, b, c, d] = text.as_bytes()
            && let (Some(from), Some(to)) = (square(a, b), square(c, d))
        {
            return Ok(Self { from, to });
        }
        Err(ParseMoveError(text.to_owned()))
    }
}

/// Why a move cannot be played.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum IllegalMove {
    #[error("there is no piece on {0}")]
    EmptyPoint(Square),
    #[error("it is {0}'s turn")]
    OutOfTurn(Side),
    #[error("the {0} on {from} cannot go to {to}", from = .1.from, to = .1.to)]
    Unreachable(Piece, Move),
    #[error("it leaves the king in check or facing the other king")]
    ExposesKing,
}
