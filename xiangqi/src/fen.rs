//! Positions as FEN text.

use std::fmt::{self, Write};
use std::str::FromStr;
use std::sync::LazyLock;

use crate::{Piece, Position, SetupError, Side, Square};

/// Why text is not the FEN of a valid position.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum FenError {
    #[error("the board has {0} ranks instead of 10")]
    Ranks(usize),
    #[error("rank {0} does not have 9 points")]
    Files(u8),
    #[error("{0:?} is not a piece")]
    Piece(char),
    #[error("the side to move is {0:?} instead of w, r or b")]
    Turn(String),
    #[error(transparent)]
    Setup(#[from] SetupError),
}

impl Position {
    /// The FEN of the standard start.
    pub const START_FEN: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";

    pub(crate) fn standard() -> &'static Self {
        static START: LazyLock<Position> = LazyLock::new(|| Position::START_FEN.parse().expect("the start is valid"));
        &START
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::standard().clone()
    }
}

impl FromStr for Position {
    type Err = FenError;

    /// Reads a FEN as real files have it: `r` is Red too, and the fields after the board may be missing.
    fn from_str(fen: &str) -> Result<Self, FenError> {
        let mut fields = fen.split_whitespace();
        let pieces = read_board(fields.next().unwrap_or_default())?;
        let turn = match fields.next() {
            None | Some("w" | "W" | "r" | "R") => Side::Red,
            Some("b" | "B") => Side::Black,
            Some(other) => return Err(FenError::Turn(other.to_owned())),
        };
        let mut counters = fields.skip(2).map(|field| field.parse().unwrap_or(0));
        let (quiet_plies, move_number) = (counters.next().unwrap_or(0), counters.next().unwrap_or(1));
        Ok(Self::from_pieces(pieces, turn)?.with_counters(quiet_plies, move_number))
    }
}

fn read_board(board: &str) -> Result<Vec<(Square, Piece)>, FenError> {
    let ranks = board.split('/').count();
    if ranks != 10 {
        return Err(FenError::Ranks(ranks));
    }
    let mut pieces = Vec::with_capacity(32);
    for (rank, text) in (0..10).rev().zip(board.split('/')) {
        let mut file = 0_u8;
        for symbol in text.chars() {
            if let Some(gap) = symbol.to_digit(10) {
                file = file.saturating_add(gap as u8);
            } else {
                let piece = Piece::from_letter(symbol).ok_or(FenError::Piece(symbol))?;
                pieces.push((Square::new(file, rank).ok_or(FenError::Files(rank))?, piece));
                file += 1;
            }
        }
        if file != 9 {
            return Err(FenError::Files(rank));
        }
    }
    Ok(pieces)
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in (0..10).rev() {
            let points: [_; 9] = std::array::from_fn(|file| self.piece_at(Square::new(file as u8, rank)?));
            for run in points.chunk_by(|left, right| left.is_none() && right.is_none()) {
                f.write_char(run[0].map_or(char::from(b'0' + run.len() as u8), Piece::letter))?;
            }
            f.write_char(if rank > 0 { '/' } else { ' ' })?;
        }
        let turn = if self.turn() == Side::Red { 'w' } else { 'b' };
        write!(f, "{turn} - - {} {}", self.quiet_plies(), self.move_number())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
