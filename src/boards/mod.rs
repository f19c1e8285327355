//! The six boards: the published rules applied to [`metrics`](crate::metrics), and how far to trust the outcome.
//!
//! ```
//! use xqrank::boards::{Boards, Rules};
//! use xqrank::metrics::{Batch, Metrics, Outcome, PlayerIndex, Row};
//! use xqrank::scoring::Phase;
//!
//! let row = |player, score| Row {
//!     player: Some(PlayerIndex(player)),
//!     has_opponent: true,
//!     phase: Phase::Overall,
//!     outcome: Outcome::Draw,
//!     plies: 80,
//!     phase_plies: 80,
//!     score,
//!     errors: 0,
//!     excitement: 30.0,
//! };
//! let rows: Batch = (0..100).flat_map(|_| [row(0, 7.0), row(1, 9.0)]).collect();
//! let metrics = Metrics::new(vec!["Bot A".into(), "Bot B".into()], [rows])?;
//! let boards = Boards::compute(&metrics, &[], &Rules::default())?;
//! let first = boards.quality(Phase::Overall).rows[0];
//! assert_eq!((boards.name(first.player), first.quality), ("Bot B", 8.5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod changes;
mod columns;
mod formulas;
pub mod labels;
mod library;
mod ranking;
mod rating_list;
mod rules;
mod tally;
#[cfg(test)]
mod tests;
mod uncertainty;
mod validity;

pub use board::{Board, Boards, QualityBoard, QualityRow, Style, StyleRow};
pub use changes::{Change, RankChanges};
pub use library::{Library, Stratum};
pub use ranking::{Error, GameCounts, Ranking, Request};
pub use rating_list::{RatingList, RatingSource};
pub use rules::{Dropped, Exclusion, Rules};
pub use tally::Sample;
pub use uncertainty::Plausible;
pub use validity::{Agreement, BoardValidity, Validity};
