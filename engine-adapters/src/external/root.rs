//! A position to search, with as much history as the repetition rules need.

use xiangqi::{Game, Move, Position};

/// Twice the no-capture limit. It also keeps a `position` command within every engine's line buffer.
const LONGEST_HISTORY: usize = 240;

/// The position after the last capture, and the moves since.
#[derive(Debug, Clone)]
pub struct Root {
    pub base: Position,
    pub history: Vec<Move>,
    pub position: Position,
}

impl Root {
    /// The position after `ply` moves.
    pub fn of(game: &Game, ply: usize) -> Self {
        let position = game.position_after(ply);
        let first = ply.saturating_sub(usize::from(position.quiet_plies()).min(LONGEST_HISTORY));
        Self { base: game.position_after(first), history: game.moves()[first..ply].to_vec(), position }
    }

    /// A position with no history.
    pub fn bare(position: Position) -> Self {
        Self { base: position.clone(), history: Vec::new(), position }
    }

    /// The position after one more legal move.
    pub fn after(&self, mv: Move) -> Self {
        let mut position = self.position.clone();
        position.play_unchecked(mv);
        if position.quiet_plies() == 0 {
            return Self::bare(position);
        }
        Self { base: self.base.clone(), history: [&self.history[..], &[mv]].concat(), position }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn history_starts_after_the_last_capture() {
        let moves = ["h2h9", "i9h9", "b0c2", "b9c7", "a0b0"].map(|mv| mv.parse().unwrap());
        let game = Game::from_moves(Position::default(), moves).unwrap();
        let root = Root::of(&game, 4);
        assert_eq!((&root.base, &root.history[..]), (&game.position_after(2), &moves[2..4]));
        assert_eq!(root.after(moves[4]).history, Root::of(&game, 5).history);
        assert!(Root::of(&game, 1).after(moves[1]).history.is_empty());
    }
}
