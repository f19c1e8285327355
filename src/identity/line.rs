//! A start position and moves, in the form that the store keeps.

use xiangqi::{Game, Move, Position};

use super::ids::{LineKey, digest};

/// A start position and moves that have not been replayed.
#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub struct Line {
    /// The FEN of the start; empty for the standard one.
    pub(crate) start: String,
    /// [`Move::to_bytes`] of each move.
    pub(crate) moves: Vec<u8>,
}

/// A stored line that does not replay.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("the stored moves of line {0} do not replay; restore the store from a backup")]
pub struct DamagedLine(pub LineKey);

impl Line {
    /// The line of a game. The counters of a standard start are dropped, as files disagree on them.
    pub fn of(game: &Game) -> Self {
        let start = if game.start().is_standard_start() { String::new() } else { game.start().to_string() };
        Self { start, moves: game.moves().iter().flat_map(|mv| mv.to_bytes()).collect() }
    }

    /// The key of its analyses.
    pub fn key(&self) -> LineKey {
        LineKey(digest([self.start.as_bytes(), &self.moves]))
    }

    /// Whether it begins at the standard start.
    pub fn is_standard_start(&self) -> bool {
        self.start.is_empty()
    }

    /// The FEN of the start position.
    pub fn start_fen(&self) -> &str {
        if self.is_standard_start() { Position::START_FEN } else { &self.start }
    }

    /// The number of moves by both sides.
    pub fn plies(&self) -> usize {
        self.moves.len() / 2
    }

    /// The moves.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.moves.as_chunks().0.iter().map_while(|&bytes| Move::from_bytes(bytes))
    }

    /// Replays the moves.
    pub fn game(&self) -> Result<Game, DamagedLine> {
        let start = if self.is_standard_start() { Some(Position::default()) } else { self.start.parse().ok() };
        let game = start.and_then(|start| Game::from_moves(start, self.moves()).ok());
        game.filter(|game| game.moves().len() == self.plies()).ok_or_else(|| DamagedLine(self.key()))
    }
}
