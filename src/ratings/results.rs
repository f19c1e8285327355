//! The results of one list as they were loaded, before any name is resolved.

use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};

use super::calendar::Day;
use super::eligibility::Terms;
use crate::tabular;

/// How a pairing ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) enum Outcome {
    RedWin,
    Draw,
    BlackWin,
    /// A bye or a forfeit.
    Unplayed,
    /// The organiser gave no result.
    Missing,
}

impl Outcome {
    /// Red's and black's score in half points, if the game was played.
    pub fn half_points(self) -> Option<[u8; 2]> {
        match self {
            Self::RedWin => Some([2, 0]),
            Self::Draw => Some([1, 1]),
            Self::BlackWin => Some([0, 2]),
            Self::Unplayed | Self::Missing => None,
        }
    }
}

impl From<crate::records::GameResult> for Outcome {
    fn from(result: crate::records::GameResult) -> Self {
        use crate::records::GameResult;
        match result {
            GameResult::RedWin => Self::RedWin,
            GameResult::Draw => Self::Draw,
            GameResult::BlackWin => Self::BlackWin,
            GameResult::Unknown => Self::Missing,
        }
    }
}

/// Each side's time for 60 moves, in tenths of a minute.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct Minutes(NonZeroU16);

impl Minutes {
    /// Rounds up, so that a time just over a limit stays over it.
    pub fn new(minutes: f64) -> Option<Self> {
        NonZeroU16::new((minutes * 10.0 - 1e-9).ceil() as u16).map(Self)
    }

    pub fn to_f64(self) -> f64 {
        f64::from(self.0.get()) / 10.0
    }
}

/// One row of a results file. Its numbers are indices into the tables of [`Results`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Row {
    pub listing: u32,
    pub event: u32,
    pub day: Day,
    pub round: u32,
    /// Red and black.
    pub names: [u32; 2],
    pub outcome: Outcome,
    pub minutes: Option<Minutes>,
    pub line: u32,
}

/// What the rows of one event in one load have in common.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Listing {
    pub load: u32,
    pub event: u32,
    pub end: Option<Day>,
    pub terms: Terms,
}

/// One reading of one file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Load {
    /// The file's full path.
    pub source: String,
    /// By this an unchanged file is known.
    pub fingerprint: Option<[u8; 32]>,
}

/// Rows, and the tables that they point into. The tables only grow, so published periods can point into them too.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Results {
    pub names: Vec<String>,
    pub events: Vec<String>,
    pub rounds: Vec<String>,
    /// The oldest first.
    pub loads: Vec<Load>,
    pub listings: Vec<Listing>,
    pub rows: Vec<Row>,
}

impl Results {
    pub fn listing(&self, row: &Row) -> &Listing {
        &self.listings[row.listing as usize]
    }

    pub fn place(&self, row: &Row) -> String {
        format!("{}, row {}", self.loads[self.listing(row).load as usize].source, row.line)
    }

    pub fn error(&self, row: &Row, cause: String) -> tabular::Error {
        tabular::Error { place: self.place(row), cause }
    }

    /// The number of each round that has one: 3 for `3`, and for `3.1`, which names a board or a game in it.
    pub fn round_numbers(&self) -> Vec<Option<u32>> {
        let number = |round: &String| round.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
        self.rounds.iter().map(number).collect()
    }
}
