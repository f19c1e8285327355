//! A board's library: the rows that count, cut into strata and added up for each player.

use itertools::izip;
use polars::prelude::{
    DataFrame, DataType, Expr, IntoLazy, LazyFrame, PolarsResult, SortMultipleOptions, col, len, lit,
};
use rustc_hash::FxHashMap;

use super::columns::{integers, real};
use super::rules::{Dropped, Exclusion, Rules, ended_in};
use crate::metrics::{NOBODY, Outcome, PlayerIndex, UNITS};

/// The columns of a tally that are sums over rows.
pub(super) const SUMS: [&str; 6] = ["score", "score_squares", "excitement", "excitement_squares", "errors", "plies"];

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
    dropped_by_player: FxHashMap<PlayerIndex, Dropped>,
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

/// Some rows' scores.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Sample {
    /// How many rows.
    pub games: u32,
    total: i64,
    squares: i64,
}

impl Sample {
    /// The mean score, if there are rows.
    pub fn mean(&self) -> Option<f64> {
        (self.games > 0).then(|| self.total as f64 / UNITS / f64::from(self.games))
    }

    /// The sum of squared distances from the mean.
    pub(super) fn scatter(&self) -> f64 {
        ((self.squares as f64 - self.total as f64 * self.mean().unwrap_or(0.0)) / UNITS).max(0.0)
    }

    fn add(&mut self, other: &Self) {
        self.games += other.games;
        self.total += other.total;
        self.squares += other.squares;
    }
}

/// One player's rows in one stratum.
#[derive(Debug, Clone, Copy)]
pub(super) struct Tally {
    pub player: PlayerIndex,
    pub stratum: usize,
    pub sample: Sample,
}

impl Library {
    /// The library of one phase's rows, and its tallies as a frame: `player`, `stratum`, `games` and the [`SUMS`].
    pub(super) fn new(rows: &DataFrame, rules: &Rules) -> PolarsResult<(Self, DataFrame)> {
        let judged = rows.clone().lazy().with_column(rules.exclusions().alias("exclusion")).collect()?.lazy();
        let counts = col("exclusion").eq(lit(Exclusion::NONE));
        let (dropped, dropped_by_player) = count_dropped(judged.clone().filter(counts.clone().not()))?;
        let needed = ["player", "outcome", "score", "excitement", "errors", "plies"].map(col);
        let counted = judged.filter(counts).select(needed).collect()?;

        let edges = bucket_edges(integers(&counted, "excitement")?, rules.excitement_buckets.get().into());
        let frame = tally(counted.lazy(), &edges, rules)?;
        let column = |name| integers(&frame, name);
        let tallies: Vec<_> =
            izip!(column("player")?, column("stratum")?, column("games")?, column("score")?, column("score_squares")?)
                .map(|(player, stratum, games, total, squares)| Tally {
                    player: PlayerIndex(player as u32),
                    stratum: stratum as usize,
                    sample: Sample { games: games as u32, total, squares },
                })
                .collect();

        let (mut all, mut by_stratum) = (Sample::default(), vec![Sample::default(); rules.strata()]);
        for tally in &tallies {
            all.add(&tally.sample);
            by_stratum[tally.stratum].add(&tally.sample);
        }
        let rows = f64::from(all.games.max(1));
        let library = Self {
            rows: all.games,
            mean_score: all.mean().unwrap_or(0.0),
            mean_excitement: column("excitement")?.iter().sum::<i64>() as f64 / UNITS / rows,
            strata: describe_strata(&by_stratum, &edges, rows),
            dropped,
            tallies,
            dropped_by_player,
        };
        Ok((library, frame))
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
        self.dropped_by_player.get(&player).copied().unwrap_or_default()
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

fn count_dropped(rows: LazyFrame) -> PolarsResult<(Dropped, FxHashMap<PlayerIndex, Dropped>)> {
    let counts = group_by_pair(rows, col("exclusion"), Exclusion::ALL.len(), "exclusion", &[])?;
    let (mut all, mut by_player) = (Dropped::default(), FxHashMap::<_, Dropped>::default());
    let column = |name| integers(&counts, name);
    for (player, reason, games) in izip!(column("player")?, column("exclusion")?, column("games")?) {
        all.0[reason as usize] += games as u32;
        if player as u32 != NOBODY {
            by_player.entry(PlayerIndex(player as u32)).or_default().0[reason as usize] = games as u32;
        }
    }
    Ok((all, by_player))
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

fn tally(counted: LazyFrame, edges: &[i64], rules: &Rules) -> PolarsResult<DataFrame> {
    let one_if = |condition: Expr| condition.cast(DataType::UInt32);
    let first_of_kind = one_if(ended_in(Outcome::Draw)) * lit(u32::from(rules.excitement_buckets.get()));
    let stratum = edges.iter().fold(first_of_kind, |stratum, &edge| stratum + one_if(col("excitement").gt(lit(edge))));
    let square = |name| (real(name) * real(name) / lit(UNITS) + lit(0.5)).cast(DataType::Int64);
    let rows = counted.with_columns([
        square("score").alias("score_squares"),
        square("excitement").alias("excitement_squares"),
        col("errors").cast(DataType::Int64),
        col("plies").cast(DataType::Int64),
    ]);
    group_by_pair(rows, stratum, rules.strata(), "stratum", &SUMS)
}

/// Counts `games` and adds up `sums` for each player and each of the `classes` values of `class`, in that order.
fn group_by_pair(rows: LazyFrame, class: Expr, classes: usize, name: &str, sums: &[&str]) -> PolarsResult<DataFrame> {
    // polars groups by one whole number several times faster than by two.
    let classes = || lit(classes as i64);
    let key = col("player").cast(DataType::Int64) * classes() + class.cast(DataType::Int64);
    let totals: Vec<_> = sums.iter().map(|&sum| col(sum).sum()).chain([len().alias("games")]).collect();
    rows.with_column(key.alias("key"))
        .group_by([col("key")])
        .agg(totals)
        .sort(["key"], SortMultipleOptions::default())
        .with_columns([(col("key") / classes()).alias("player"), (col("key") % classes()).alias(name)])
        .collect()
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
