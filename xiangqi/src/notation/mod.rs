//! Move notations: Chinese, WXF, coordinates and SAN.
//!
//! Text parses without a board into a [`WrittenMove`]. A second step against a position gives the [`Move`].
//!
//! ```
//! use xqrank_xiangqi::Position;
//! use xqrank_xiangqi::notation::{Notation, Ranks, WrittenMove};
//!
//! let start = Position::default();
//! let mv = "炮二平五".parse::<WrittenMove>()?.to_move(&start, Ranks::FromZero)?;
//! assert_eq!(Notation::Iccs.write(&start, mv), "h2e2");
//! assert_eq!(Notation::Wxf.write(&start, mv), "C2=5");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod algebraic;
mod chinese;
mod relative;
mod replay;
#[cfg(test)]
mod tests;
mod wxf;

use std::str::FromStr;

use arrayvec::ArrayVec;

use self::algebraic::Algebraic;
pub use self::algebraic::Ranks;
use self::chinese::Script;
use self::relative::{Description, Relative};
pub use self::replay::{ReplayError, replay};
use crate::{Game, IllegalMove, Move, ParseMoveError, Position, Side};

/// A way to write moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    /// `h2e2`
    Iccs,
    /// `C2=5`
    Wxf,
    /// `马二进三`
    Simplified,
    /// `馬二進三`
    Traditional,
}

impl Notation {
    /// Every notation.
    pub const ALL: [Self; 4] = [Self::Iccs, Self::Wxf, Self::Simplified, Self::Traditional];

    /// The text of a legal move.
    ///
    /// # Panics
    /// May panic if the move starts on an empty point.
    pub fn write(self, position: &Position, mv: Move) -> String {
        let chinese = |script| chinese::write(Relative::describe(position, mv), position.turn(), script);
        match self {
            Self::Iccs => mv.to_string(),
            Self::Wxf => wxf::write(Relative::describe(position, mv)),
            Self::Simplified => chinese(Script::Simplified),
            Self::Traditional => chinese(Script::Traditional),
        }
    }

    /// The text of each move of a game.
    pub fn write_game(self, game: &Game) -> Vec<String> {
        game.moves().iter().zip(game.positions()).map(|(&mv, position)| self.write(&position, mv)).collect()
    }
}

/// All that a move's text depends on, in every notation. It is a cheap key for a cache of texts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Wording(Move, Side, Description);

impl Wording {
    /// The wording of a legal move.
    pub fn of(position: &Position, mv: Move) -> Self {
        Self(mv, position.turn(), Relative::describe(position, mv))
    }
}

/// A well-formed move in any notation, not yet tried on a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct WrittenMove(Form);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Form {
    Relative(Relative),
    Algebraic(Algebraic),
}

/// Why a written move is not one legal move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum MoveError {
    #[error("{0} has no piece that can make this move")]
    NoSuchPiece(Side),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("it could be {0} or {1}")]
    Ambiguous(Move, Move),
}

/// At most one move for each of five pawns.
type Candidates = ArrayVec<Move, 5>;

impl WrittenMove {
    /// The move with which `text` starts, and its length in bytes.
    pub fn scan(text: &str) -> Option<(Self, usize)> {
        let symbols = Symbols(text);
        let relative = |(mv, rest)| (Form::Relative(mv), rest);
        let (form, rest) = (chinese::scan(symbols).or_else(|| wxf::scan(symbols)).map(relative))
            .or_else(|| algebraic::scan(symbols).map(|(mv, rest)| (Form::Algebraic(mv), rest)))?;
        Some((Self(form), text.len() - rest.0.len()))
    }

    /// The one legal move that this describes. `ranks` matters only to coordinates and SAN.
    pub fn to_move(self, position: &Position, ranks: Ranks) -> Result<Move, MoveError> {
        let moves = self.legal_readings(position, ranks)?;
        moves.get(1).map_or(Ok(moves[0]), |&other| Err(MoveError::Ambiguous(moves[0], other)))
    }

    /// One or more legal moves.
    fn legal_readings(self, position: &Position, ranks: Ranks) -> Result<Candidates, MoveError> {
        let mut moves = match self.0 {
            Form::Relative(mv) => mv.candidates(position),
            Form::Algebraic(mv) => mv.candidates(position, ranks),
        };
        let mut fault = MoveError::NoSuchPiece(position.turn());
        let names_one_piece = moves.len() == 1;
        moves.retain(|&mut mv| {
            let verdict = position.check_move(mv);
            if let Err(illegal) = verdict
                && (names_one_piece || illegal == IllegalMove::ExposesKing)
            {
                fault = illegal.into();
            }
            verdict.is_ok()
        });
        if moves.is_empty() { Err(fault) } else { Ok(moves) }
    }
}

impl From<Move> for WrittenMove {
    /// The move as coordinates with [`Ranks::FromZero`].
    fn from(mv: Move) -> Self {
        Self(Form::Algebraic(mv.into()))
    }
}

impl FromStr for WrittenMove {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, ParseMoveError> {
        let whole = Self::scan(text).filter(|&(_, length)| length == text.len());
        whole.map(|(mv, _)| mv).ok_or_else(|| ParseMoveError(text.to_owned()))
    }
}

/// The ASCII character that a full-width form or a typographic dash stands for; any other character unchanged.
#[inline]
pub fn fold(symbol: char) -> char {
    match symbol {
        '\u{ff01}'..='\u{ff5e}' => char::from((symbol as u32 - 0xfee0) as u8),
        '\u{3000}' => ' ',
        '\u{2010}'..='\u{2014}' | '\u{2212}' => '-',
        _ => symbol,
    }
}

/// The text that is still to be read. Trying a reading on a copy leaves the original in place.
#[derive(Clone, Copy)]
struct Symbols<'a>(&'a str);

impl Symbols<'_> {
    /// Takes the next symbol if it has a `meaning`.
    #[inline]
    fn take<T>(&mut self, meaning: impl FnOnce(char) -> Option<T>) -> Option<T> {
        let mut rest = self.0.chars();
        let value = meaning(fold(rest.next()?))?;
        self.0 = rest.as_str();
        Some(value)
    }

    fn starts_with(mut self, test: impl FnOnce(&char) -> bool) -> bool {
        self.take(|symbol| test(&symbol).then_some(())).is_some()
    }
}

/// The value of `1` to `9`.
fn digit(symbol: char) -> Option<u8> {
    matches!(symbol, '1'..='9').then(|| symbol as u8 - b'0')
}
