//! Each player's sums in each stratum.
//!
//! This one step is a loop: polars groups rows by gathering each column anew, which took 40% of a large ranking.

use itertools::izip;
use polars::prelude::{DataFrame, Int64Chunked, IntoColumn, PolarsResult};

use super::rules::{Dropped, Exclusion};
use crate::metrics::{PlayerIndex, UNITS};

/// The columns of [`frame`] that are sums over rows.
pub(super) const SUMS: [&str; 6] = ["games", "score", "excitement", "excitement_squares", "errors", "plies"];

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

    pub(super) fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.total += other.total;
        self.squares += other.squares;
    }
}

/// One player's rows in one stratum. Scores and excitement are in [`UNITS`].
#[derive(Debug, Clone, Copy)]
pub(super) struct Tally {
    pub player: PlayerIndex,
    pub stratum: usize,
    pub sample: Sample,
    pub excitement: i64,
    excitement_squares: i64,
    errors: i64,
    plies: i64,
}

impl Tally {
    fn empty(player: PlayerIndex, stratum: usize) -> Self {
        Self { player, stratum, sample: Sample::default(), excitement: 0, excitement_squares: 0, errors: 0, plies: 0 }
    }

    /// In the order of [`SUMS`].
    fn sums(&self) -> [i64; SUMS.len()] {
        [self.sample.games.into(), self.sample.total, self.excitement, self.excitement_squares, self.errors, self.plies]
    }

    /// All that it says but whose it is, for a digest.
    pub fn to_bytes(self) -> impl Iterator<Item = [u8; 8]> {
        self.sums().into_iter().chain([self.sample.squares, self.stratum as i64]).map(i64::to_le_bytes)
    }
}

/// All of a phase's rows, added up.
pub(super) struct Tallies {
    /// In order of player, then stratum.
    pub counted: Vec<Tally>,
    pub dropped: Dropped,
    /// By [`PlayerIndex`].
    pub dropped_by_player: Vec<Dropped>,
}

impl Tallies {
    /// Adds up metrics rows that have their `exclusion` and `stratum`.
    pub fn new(mut rows: DataFrame, players: usize, strata: usize) -> PolarsResult<Self> {
        const UNSEEN: u32 = u32::MAX;
        let square = |units: i64| (units as f64 * units as f64 / UNITS + 0.5) as i64;
        let (mut places, mut tallies) = (vec![UNSEEN; players * strata], Vec::new());
        let (mut dropped, mut dropped_by_player) = (Dropped::default(), vec![Dropped::default(); players]);
        for chunk in rows.align_chunks().split_chunks() {
            let counts = |name| chunk.column(name)?.u32()?.cont_slice();
            let units = |name| chunk.column(name)?.i64()?.cont_slice();
            let classes = izip!(counts("player")?, counts("exclusion")?, counts("stratum")?);
            let figures = izip!(units("score")?, units("excitement")?, counts("errors")?, counts("plies")?);
            for ((&player, &exclusion, &stratum), (&score, &excitement, &errors, &plies)) in classes.zip(figures) {
                let (player, stratum) = (PlayerIndex(player), stratum as usize);
                if exclusion != Exclusion::NONE {
                    for counts in dropped_by_player.get_mut(player.get()).into_iter().chain([&mut dropped]) {
                        counts.0[exclusion as usize] += 1;
                    }
                    continue;
                }
                let place = &mut places[player.get() * strata + stratum];
                if *place == UNSEEN {
                    *place = tallies.len() as u32;
                    tallies.push(Tally::empty(player, stratum));
                }
                let tally = &mut tallies[*place as usize];
                tally.sample.merge(&Sample { games: 1, total: score, squares: square(score) });
                tally.excitement += excitement;
                tally.excitement_squares += square(excitement);
                tally.errors += i64::from(errors);
                tally.plies += i64::from(plies);
            }
        }
        let counted = places.into_iter().filter_map(|place| tallies.get(place as usize).copied()).collect();
        Ok(Self { counted, dropped, dropped_by_player })
    }
}

/// The columns `player`, `stratum` and [`SUMS`].
pub(super) fn frame(tallies: &[&Tally]) -> PolarsResult<DataFrame> {
    let column = |name: &str, value: &dyn Fn(&Tally) -> i64| {
        Int64Chunked::from_vec(name.into(), tallies.iter().map(|tally| value(tally)).collect()).into_column()
    };
    let keys = [column("player", &|tally| tally.player.0.into()), column("stratum", &|tally| tally.stratum as i64)];
    let sums = SUMS.iter().enumerate().map(|(index, name)| column(name, &|tally| tally.sums()[index]));
    DataFrame::new_infer_height(keys.into_iter().chain(sums).collect())
}
