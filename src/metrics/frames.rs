//! The `metrics` table in columns, as the boards take it.

use polars::prelude::{
    BooleanChunked, DataFrame, Int64Chunked, IntoColumn, NewChunkedArray, PolarsResult, UInt32Chunked,
};

use super::{PlayerIndex, Row};
use crate::scoring::Phase;

/// Scores and excitement are held as whole numbers of 1/`UNITS`. Sums of whole numbers are exact, so no figure depends
/// on the order of the rows or on how many threads add them up.
pub(crate) const UNITS: f64 = 1e8;
/// The `player` of a row whose player is unidentified.
pub(crate) const NOBODY: u32 = u32::MAX;

/// The rows that the boards are computed from.
#[derive(Debug, Clone)]
pub struct Metrics {
    players: Vec<String>,
    frames: Vec<DataFrame>,
}

impl Metrics {
    /// Joins batches of rows, whose players index `players`: distinct names in code-point order.
    pub fn new(players: Vec<String>, batches: impl IntoIterator<Item = Batch>) -> PolarsResult<Self> {
        debug_assert!(players.is_sorted());
        let mut frames = Batch::default().into_frames()?;
        for batch in batches {
            for (frame, more) in frames.iter_mut().zip(batch.into_frames()?) {
                frame.vstack_mut_owned(more)?;
            }
        }
        Ok(Self { players, frames })
    }

    /// Everyone's name, by [`PlayerIndex`].
    pub fn players(&self) -> &[String] {
        &self.players
    }

    /// The columns `player`, `has_opponent`, `outcome`, `plies`, `phase_plies`, `errors`, and in [`UNITS`] `score` and
    /// `excitement`.
    pub(crate) fn frame(&self, phase: Phase) -> &DataFrame {
        &self.frames[phase as usize]
    }
}

/// Some rows of [`Metrics`], gathered by one thread.
#[derive(Debug, Default)]
pub struct Batch([Columns; 4]);

#[derive(Debug, Default)]
struct Columns {
    player: Vec<u32>,
    has_opponent: Vec<bool>,
    outcome: Vec<u32>,
    plies: Vec<u32>,
    phase_plies: Vec<u32>,
    errors: Vec<u32>,
    score: Vec<i64>,
    excitement: Vec<i64>,
}

impl Batch {
    /// Adds a row.
    #[inline]
    pub fn push(&mut self, row: &Row) {
        let in_units = |value: f64| (value * UNITS + 0.5) as i64;
        let columns = &mut self.0[row.phase as usize];
        columns.player.push(row.player.map_or(NOBODY, |player| player.0));
        columns.has_opponent.push(row.has_opponent);
        columns.outcome.push(row.outcome as u32);
        columns.plies.push(row.plies);
        columns.phase_plies.push(row.phase_plies);
        columns.errors.push(row.errors);
        columns.score.push(in_units(row.score));
        columns.excitement.push(in_units(row.excitement));
    }

    /// Replaces each player's index by its entry in `indices`.
    pub(super) fn renumber(&mut self, indices: &[PlayerIndex]) {
        let players = self.0.iter_mut().flat_map(|columns| &mut columns.player);
        players.filter(|player| **player != NOBODY).for_each(|player| *player = indices[*player as usize].0);
    }

    fn into_frames(self) -> PolarsResult<Vec<DataFrame>> {
        let counts = |name: &str, values| UInt32Chunked::from_vec(name.into(), values).into_column();
        let units = |name: &str, values| Int64Chunked::from_vec(name.into(), values).into_column();
        let frame = |columns: Columns| {
            DataFrame::new_infer_height(vec![
                counts("player", columns.player),
                BooleanChunked::from_slice("has_opponent".into(), &columns.has_opponent).into_column(),
                counts("outcome", columns.outcome),
                counts("plies", columns.plies),
                counts("phase_plies", columns.phase_plies),
                counts("errors", columns.errors),
                units("score", columns.score),
                units("excitement", columns.excitement),
            ])
        };
        self.0.into_iter().map(frame).collect()
    }
}

impl FromIterator<Row> for Batch {
    fn from_iter<Rows: IntoIterator<Item = Row>>(rows: Rows) -> Self {
        let mut batch = Self::default();
        rows.into_iter().for_each(|row| batch.push(&row));
        batch
    }
}
