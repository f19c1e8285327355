//! The `metrics` table: one row for each game, side and phase, from the store or from a file.

mod cache;
mod file;
mod frames;
mod games;
mod period;
mod row;
mod scores;

pub use cache::Cache;
pub use frames::{Batch, Metrics};
pub(crate) use frames::{NOBODY, UNITS};
pub use games::{Games, ScoredGame};
pub use period::{Period, Placement};
pub use row::{Outcome, PlayerIndex, Row};
pub use scores::Scores;
