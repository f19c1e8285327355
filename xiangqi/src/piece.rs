//! Sides and pieces.

use std::fmt;
use std::ops::{Index, IndexMut, Not};

/// One of the two players. Red moves first, from the bottom of the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Side {
    Red,
    Black,
}

impl Side {
    /// Both sides, Red first.
    pub const ALL: [Self; 2] = [Self::Red, Self::Black];

    /// `red` or `black`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Red => "red",
            Self::Black => "black",
        }
    }
}

impl Not for Side {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::Red => Self::Black,
            Self::Black => Self::Red,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One value for each side, Red's first.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BySide<T>(pub [T; 2]);

impl<T> BySide<T> {
    /// The values that `value` gives for the two sides.
    #[inline]
    pub fn from_fn(mut value: impl FnMut(Side) -> T) -> Self {
        Self([value(Side::Red), value(Side::Black)])
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}

/// A kind of piece.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Role {
    King,
    Advisor,
    Elephant,
    Horse,
    Chariot,
    Cannon,
    Pawn,
}

impl Role {
    /// Every role, in the order of their discriminants.
    pub const ALL: [Self; 7] =
        [Self::King, Self::Advisor, Self::Elephant, Self::Horse, Self::Chariot, Self::Cannon, Self::Pawn];

    /// The upper-case FEN letter.
    pub const fn letter(self) -> char {
        b"KABNRCP"[self as usize] as char
    }

    /// The role of a FEN or WXF letter in either case. `E` and `H` are accepted for elephant and horse.
    pub fn from_letter(letter: char) -> Option<Self> {
        match letter.to_ascii_uppercase() {
            'E' => Some(Self::Elephant),
            'H' => Some(Self::Horse),
            upper => Self::ALL.into_iter().find(|role| role.letter() == upper),
        }
    }

    /// How many a side starts with.
    pub const fn count_in_set(self) -> u32 {
        match self {
            Self::King => 1,
            Self::Pawn => 5,
            _ => 2,
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["king", "advisor", "elephant", "horse", "chariot", "cannon", "pawn"][*self as usize])
    }
}

/// A role of one side.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Piece {
    pub side: Side,
    pub role: Role,
}

impl Piece {
    /// The number of distinct pieces.
    pub const COUNT: usize = 14;

    /// A number below [`Self::COUNT`], for tables.
    #[inline]
    pub const fn index(self) -> usize {
        self.side as usize * Role::ALL.len() + self.role as usize
    }

    /// The FEN letter: upper case for Red.
    pub const fn letter(self) -> char {
        match self.side {
            Side::Red => self.role.letter(),
            Side::Black => self.role.letter().to_ascii_lowercase(),
        }
    }

    /// The piece of a FEN letter.
    pub fn from_letter(letter: char) -> Option<Self> {
        let side = if letter.is_ascii_uppercase() { Side::Red } else { Side::Black };
        Some(Self { side, role: Role::from_letter(letter)? })
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.side, self.role)
    }
}
