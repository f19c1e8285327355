//! A board's library: the rows that count, cut into strata and added up for each player.

use polars::prelude::{DataFrame, DataType, Expr, IntoLazy, PolarsResult, col, lit};

use super::columns::integers;
use super::rules::{Dropped, Exclusion, Rules, ended_in};
use super::tally::{Sample, Tallies, Tally};
use crate::metrics::{Outcome, PlayerIndex, UNITS};

/// The rows that count for one board, listed players' and others' alike.
#[derive(Debug, Clone)]
pub struct Library {
    /// How many rows count: N.
    pub rows: u32,
    /// Their mean score, μ; 0 without rows.
    pub mean_score: f64,
    /// Their mean excitement, μx; 0 without rows.
    pub mean_excitement: f64,
    /// The decisive strata from the calmest up, then the drawn ones.
    pub strata: Vec<Stratum>,
    /// The rows that do not count.
    pub dropped: Dropped,
    /// In order of player, then stratum.
    tallies: Vec<Tally>,
    dropped_by_player: Vec<Dropped>,
}

/// The games of one kind of result and one level of excitement.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stratum {
    /// Whether its games are draws.
    pub drawn: bool,
    /// Its level of excitement, from 0.
    pub bucket: u8,
    /// Its excitement is above this; `None` for the lowest level.
    pub above: Option<f64>,
    /// Its excitement is at most this; `None` for the highest level.
    pub up_to: Option<f64>,
    /// Its share of the library.
    pub weight: f64,
    /// The library's rows in it.
    pub library: Sample,
}

impl Stratum {
    /// What a player's rows here add to their standardised score: w (m − μ). `None` without rows.
    pub fn lead(&self, own: &Sample) -> Option<f64> {
        Some(self.weight * (own.mean()? - self.library.mean()?))
    }
}

impl Library {
    /// The library of one phase's rows, whose players number `players`.
    pub(super) fn new(rows: &DataFrame, players: usize, rules: &Rules) -> PolarsResult<Self> {
        let judged = rows.clone().lazy().with_column(rules.exclusions().alias("exclusion")).collect()?.lazy();
        let counted = judged.clone().filter(col("exclusion").eq(lit(Exclusion::NONE))).select([col("excitement")]);
        let edges = bucket_edges(integers(&counted.collect()?, "excitement")?, rules.excitement_buckets.get().into());
        let placed = judged.with_column(stratum(&edges, rules).alias("stratum")).collect()?;
        let Tallies { counted: tallies, dropped, dropped_by_player } = Tallies::new(placed, players, rules.strata())?;

        let (mut all, mut by_stratum) = (Sample::default(), vec![Sample::default(); rules.strata()]);
        for tally in &tallies {
            all.merge(&tally.sample);
            by_stratum[tally.stratum].merge(&tally.sample);
        }
        let rows = f64::from(all.games.max(1));
        Ok(Self {
            rows: all.games,
            mean_score: all.mean().unwrap_or(0.0),
            mean_excitement: tallies.iter().map(|tally| tally.excitement).sum::<i64>() as f64 / UNITS / rows,
            strata: describe_strata(&by_stratum, &edges, rows),
            dropped,
            tallies,
            dropped_by_player,
        })
    }

    /// How many of a player's rows count.
    pub fn games_of(&self, player: PlayerIndex) -> u32 {
        self.tallies_of(player).iter().map(|tally| tally.sample.games).sum()
    }

    /// A player's rows in each of the [`strata`](Self::strata).
    pub fn strata_of(&self, player: PlayerIndex) -> Vec<Sample> {
        let mut samples = vec![Sample::default(); self.strata.len()];
        self.tallies_of(player).iter().for_each(|tally| samples[tally.stratum] = tally.sample);
        samples
    }

    /// A player's rows that do not count.
    pub fn dropped_of(&self, player: PlayerIndex) -> Dropped {
        self.dropped_by_player.get(player.get()).copied().unwrap_or_default()
    }

    /// Everyone who has rows that count, and how many.
    pub fn players(&self) -> impl Iterator<Item = (PlayerIndex, u32)> {
        let by_player = self.tallies.chunk_by(|a, b| a.player == b.player);
        by_player.map(|tallies| (tallies[0].player, tallies.iter().map(|tally| tally.sample.games).sum()))
    }

    pub(super) fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    pub(super) fn tallies_of(&self, player: PlayerIndex) -> &[Tally] {
        let from = &self.tallies[self.tallies.partition_point(|tally| tally.player < player)..];
        &from[..from.iter().take_while(|tally| tally.player == player).count()]
    }
}

/// The excitement that a row must exceed to be in bucket 1, 2 and so on.
///
/// A row's bucket is `floor(buckets × lower / N)`, where `lower` rows have less excitement. That reaches `k` when
/// `lower ≥ ceil(k × N / buckets)`, which is when the row exceeds the value at that place in sorted order. Selecting
/// those few values is far cheaper than ranking every row.
fn bucket_edges(mut excitement: Vec<i64>, buckets: usize) -> Vec<i64> {
    let (rows, mut settled) = (excitement.len(), 0);
    let edge = |bucket: usize| {
        let place = (bucket * rows).div_ceil(buckets).checked_sub(1)?;
        let edge = *excitement[settled..].select_nth_unstable(place - settled).1;
        settled = place;
        Some(edge)
    };
    (1..buckets).filter_map(edge).collect()
}

/// A row's place in [`Library::strata`].
fn stratum(edges: &[i64], rules: &Rules) -> Expr {
    let one_if = |condition: Expr| condition.cast(DataType::UInt32);
    let first_of_kind = one_if(ended_in(Outcome::Draw)) * lit(u32::from(rules.excitement_buckets.get()));
    edges.iter().fold(first_of_kind, |stratum, &edge| stratum + one_if(col("excitement").gt(lit(edge))))
}

fn describe_strata(samples: &[Sample], edges: &[i64], rows: f64) -> Vec<Stratum> {
    let buckets = samples.len() / 2;
    let edge = |index: usize| edges.get(index).map(|&edge| edge as f64 / UNITS);
    let stratum = |(index, &library): (usize, &Sample)| {
        let bucket = index % buckets;
        Stratum {
            drawn: index >= buckets,
            bucket: bucket as u8,
            above: bucket.checked_sub(1).and_then(edge),
            up_to: edge(bucket),
            weight: f64::from(library.games) / rows,
            library,
        }
    };
    samples.iter().enumerate().map(stratum).collect()
}
