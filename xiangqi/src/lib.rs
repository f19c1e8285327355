//! The rules of xiangqi: positions, legal moves, repetition, FEN and move notations. No I/O.
//!
//! ```
//! use xqrank_xiangqi::Game;
//!
//! let mut game = Game::default();
//! game.push("h2e2".parse()?)?;
//! assert_eq!(game.end().legal_moves().len(), 45);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attacks;
mod bitboard;
mod fen;
mod game;
mod movegen;
mod moves;
pub mod notation;
mod piece;
mod position;
pub mod repetition;
mod square;
mod zobrist;

pub use attacks::Occupancy;
pub use bitboard::Bitboard;
pub use fen::FenError;
pub use game::Game;
pub use movegen::MoveList;
pub use moves::{IllegalMove, Move, ParseMoveError};
pub use piece::{BySide, Piece, Role, Side};
pub use position::{Position, SetupError};
pub use square::Square;
