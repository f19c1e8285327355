//! The ratings that the residual compares players by.

use std::path::Path;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::metrics::PlayerIndex;
use crate::tabular::{self, Column, Table, headings};

const COLUMNS: &[Column] =
    &[Column::required("player", headings::PLAYER), Column::required("rating", headings::RATING)];
const HIGHEST_RATING: f64 = 100_000.0;

/// Where the boards' ratings came from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "source", rename_all = "kebab-case")]
pub enum RatingSource {
    /// A file that the user named.
    File,
    /// The store's latest hero list.
    HeroList {
        /// Its month.
        month: String,
        /// Whether it was estimated from the imported games.
        estimate: bool,
    },
}

/// Ratings by names that are not yet matched to players.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RatingList {
    /// Where it came from.
    pub source: RatingSource,
    /// Each name and its rating.
    pub entries: Vec<(String, f64)>,
}

/// A [`RatingList`] matched to players.
#[derive(Debug, Default)]
pub(super) struct Matched {
    /// By [`PlayerIndex`].
    pub ratings: Vec<Option<f64>>,
    /// The names that are nobody's, or could be several players'.
    pub unmatched: Vec<String>,
    /// Each player who is given different ratings, and so has none, with the entries that disagree.
    pub conflicts: Vec<(PlayerIndex, String)>,
}

impl RatingList {
    /// Reads the columns `player` and `rating` of a CSV file or a workbook. An empty rating leaves a player unrated.
    pub fn read(path: &Path) -> Result<Self, tabular::Error> {
        let (mut table, mut entries) = (Table::open(path, COLUMNS)?, Vec::new());
        while let Some(row) = table.next_row()? {
            let Some(rating) = row.number(1)? else { continue };
            if rating.abs() > HIGHEST_RATING {
                return Err(row.error(1, "is out of range"));
            }
            entries.push((row.required(0)?.to_owned(), rating));
        }
        Ok(Self { source: RatingSource::File, entries })
    }

    /// Matches each entry to the one of `players` with exactly that name, or else to the one that `resolve` finds.
    pub(super) fn assign(&self, players: &[String], resolve: impl Fn(&str) -> Option<PlayerIndex>) -> Matched {
        let mut matched = Matched { ratings: vec![None; players.len()], ..Matched::default() };
        let mut claims = Vec::with_capacity(self.entries.len());
        for (name, rating) in &self.entries {
            match PlayerIndex::find(players, name).or_else(|| resolve(name)) {
                Some(player) => claims.push((player, name, *rating)),
                None => matched.unmatched.push(name.clone()),
            }
        }
        claims.sort_by_key(|(player, ..)| *player);
        for claims in claims.chunk_by(|a, b| a.0 == b.0) {
            let (player, _, rating) = claims[0];
            if claims.iter().all(|claim| claim.2 == rating) {
                matched.ratings[player.get()] = Some(rating);
            } else {
                let entries = claims.iter().map(|(_, name, rating)| format!("{rating} as {name}")).join(" and ");
                matched.conflicts.push((player, entries));
            }
        }
        matched
    }
}
