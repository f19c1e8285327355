//! How ranks moved since the last published boards.
//!
//! This is history, so it stays out of the boards themselves: they are the same bytes on whichever night they are made.

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Board, Boards, Rules};

/// Each board's names, first to last.
type Orders = BTreeMap<String, Vec<String>>;

/// How a listed player's rank changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Change {
    /// No boards were published before.
    Unknown,
    /// The player was not listed.
    New,
    /// Places gained; negative for places lost.
    Moved(i32),
}

/// The ranks before some boards.
#[derive(Debug, Clone)]
pub struct RankChanges {
    memory: Memory,
    changes: BTreeMap<Board, FxHashMap<String, Change>>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Memory {
    input_digest: String,
    rules: Rules,
    current: Orders,
    previous: Option<Orders>,
}

impl RankChanges {
    /// The file, beside the boards, that remembers their ranks.
    pub const FILE: &str = ".ranks.json";

    /// Compares `boards` with the last different ones that were published in `folder`, so that publishing the same
    /// boards again keeps their changes.
    pub fn read(folder: &Path, boards: &Boards) -> Self {
        // Losing the arrows for a night is better than refusing to publish.
        let bytes = std::fs::read(folder.join(Self::FILE)).unwrap_or_default();
        let previous = serde_json::from_slice::<Memory>(&bytes).ok().and_then(|last| {
            let is_repeat = last.input_digest == boards.input_digest && last.rules == boards.rules;
            if is_repeat { last.previous } else { Some(last.current) }
        });
        let names = |board| boards.order(board).into_iter().map(|player| boards.name(player).to_owned()).collect();
        let current: Orders = Board::ALL.into_iter().map(|board| (board.name().to_owned(), names(board))).collect();
        let compare = |board: Board| {
            let before = previous.as_ref()?.get(board.name())?;
            let before: FxHashMap<&String, i32> = before.iter().zip(0..).collect();
            let change = |(name, place): (&String, i32)| {
                (name.clone(), before.get(name).map_or(Change::New, |was| Change::Moved(was - place)))
            };
            Some((board, current[board.name()].iter().zip(0..).map(change).collect()))
        };
        let changes = Board::ALL.into_iter().filter_map(compare).collect();
        let memory = Memory { input_digest: boards.input_digest.clone(), rules: boards.rules, current, previous };
        Self { memory, changes }
    }

    /// The change of one listed player.
    pub fn of(&self, board: Board, name: &str) -> Change {
        self.changes.get(&board).and_then(|changes| changes.get(name)).copied().unwrap_or(Change::Unknown)
    }

    /// What [`Self::FILE`] holds once these boards are published.
    pub fn to_json(&self) -> serde_json::Result<Vec<u8>> {
        serde_json::to_vec(&self.memory)
    }
}
