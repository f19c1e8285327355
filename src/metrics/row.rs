//! One row of the `metrics` table.

use xiangqi::Side;

use crate::records::GameResult;
use crate::scoring::Phase;

/// How a game ended for one player.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Outcome {
    Win,
    Draw,
    Loss,
    Unknown,
}

impl Outcome {
    /// Every outcome.
    pub const ALL: [Self; 4] = [Self::Win, Self::Draw, Self::Loss, Self::Unknown];

    /// What `result` means for `side`.
    pub fn of(result: GameResult, side: Side) -> Self {
        match result {
            GameResult::Draw => Self::Draw,
            GameResult::Unknown => Self::Unknown,
            _ if result.winner() == Some(side) => Self::Win,
            _ => Self::Loss,
        }
    }

    /// The name in tables.
    pub const fn name(self) -> &'static str {
        ["win", "draw", "loss", "unknown"][self as usize]
    }
}

/// A player's place in a list of names that is in code-point order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerIndex(pub u32);

impl PlayerIndex {
    /// The place of `name` among `players`.
    pub fn find(players: &[String], name: &str) -> Option<Self> {
        players.binary_search_by(|player| player.as_str().cmp(name)).ok().map(|index| Self(index as u32))
    }

    /// The place, for indexing.
    pub const fn get(self) -> usize {
        self.0 as usize
    }
}

/// How one side played one phase of one game.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Row {
    /// Who played; `None` when unidentified.
    pub player: Option<PlayerIndex>,
    /// Whether the opponent is identified.
    pub has_opponent: bool,
    /// The part of the game.
    pub phase: Phase,
    /// The game's result for this side.
    pub outcome: Outcome,
    /// The length of the whole game.
    pub plies: u32,
    /// The length of the phase, both sides together.
    pub phase_plies: u32,
    /// The score, from 1 to 10.
    pub score: f64,
    /// Mistakes and blunders.
    pub errors: u32,
    /// The excitement, from 0 to 100.
    pub excitement: f64,
}
