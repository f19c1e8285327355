//! A start position and the legal moves played from it.

use crate::{IllegalMove, Move, Position, Side};

/// A start position and legal moves from it. The default has the standard start and no moves.
#[derive(Debug, Default, Clone, PartialEq, Eq, Hash)]
pub struct Game {
    start: Position,
    moves: Vec<Move>,
    end: Position,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Self {
        Self { end: start.clone(), start, moves: Vec::new() }
    }

    /// The game of these moves, or the first illegal one's ply (from 1) and fault.
    pub fn from_moves(start: Position, moves: impl IntoIterator<Item = Move>) -> Result<Self, (usize, IllegalMove)> {
        let (mut game, moves) = (Self::new(start), moves.into_iter());
        game.moves.reserve(moves.size_hint().0);
        for mv in moves {
            game.push(mv).map_err(|fault| (game.moves.len() + 1, fault))?;
        }
        Ok(game)
    }

    /// Adds a move if it is legal.
    pub fn push(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.end.try_play(mv)?;
        self.moves.push(mv);
        Ok(())
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position after the last move.
    pub fn end(&self) -> &Position {
        &self.end
    }

    /// The moves.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Who plays the move at this index of [`Self::moves`].
    pub fn mover(&self, index: usize) -> Side {
        if index.is_multiple_of(2) { self.start.turn() } else { !self.start.turn() }
    }

    /// Every position from the start to the end: one more than there are moves.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let mut position = self.start.clone();
        std::iter::once(position.clone()).chain(self.moves.iter().map(move |&mv| {
            position.play_unchecked(mv);
            position.clone()
        }))
    }

    /// The position after the first `plies` moves.
    ///
    /// # Panics
    /// If the game is shorter.
    pub fn position_after(&self, plies: usize) -> Position {
        let mut position = self.start.clone();
        self.moves[..plies].iter().for_each(|&mv| position.play_unchecked(mv));
        position
    }

    /// The game of the first `plies` moves.
    ///
    /// # Panics
    /// If the game is shorter.
    #[must_use]
    pub fn prefix(&self, plies: usize) -> Self {
        Self { start: self.start.clone(), moves: self.moves[..plies].to_vec(), end: self.position_after(plies) }
    }

    /// The same game with left and right exchanged.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        let moves = self.moves.iter().map(|mv| mv.mirrored()).collect();
        Self { start: self.start.mirrored(), moves, end: self.end.mirrored() }
    }
}
