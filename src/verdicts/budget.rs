//! How much search a game gets.

use serde::{Deserialize, Serialize};

/// The mean number of nodes for each position. The analysis spreads them unevenly.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Budget(u64);

impl Budget {
    /// A budget of this many nodes a position.
    pub const fn new(nodes: u64) -> Self {
        Self(nodes)
    }

    /// The nodes a position.
    pub const fn nodes(self) -> u64 {
        self.0
    }
}

/// A named budget.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, clap::ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Effort {
    /// About 0.1 CPU-seconds a game with the built-in engine
    Quick,
    /// About 1 CPU-second a game
    #[default]
    Standard,
    /// About 10 CPU-seconds a game
    Deep,
}

impl From<Effort> for Budget {
    fn from(effort: Effort) -> Self {
        Self(match effort {
            Effort::Quick => 1_800,
            Effort::Standard => 18_000,
            Effort::Deep => 180_000,
        })
    }
}
