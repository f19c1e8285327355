//! How far a quality, and a rank, may be from the player's true level.
//!
//! The true level is the quality that a player would reach after very many games. Their unshrunk figure measures it
//! with a noise that the reweighting increases. The rules' shrinkage then trades some of that noise for a pull towards
//! the mean, which is too strong in a field of very unequal players and too weak in a level one. So the spread of true
//! levels is estimated from the board itself (a normal hierarchical model, with flat priors on the field's mean and
//! standard deviation), and the interval holds 95% of the resulting belief.

use itertools::Itertools;
use statrs::distribution::{ContinuousCDF, Normal};

use super::library::Library;
use super::{QualityRow, Rules};

const CONFIDENCE: f64 = 0.95;
/// The usual scatter counts as this many of a player's or a stratum's games, so a short even run earns no certainty.
const BORROWED_GAMES: f64 = 20.0;
/// The standard deviations of true levels that are considered, spaced evenly on a logarithmic scale.
const SPREADS: (f64, f64, u32) = (0.004, 4.0, 96);
/// The number of players above a level is worked out at no more levels than this, and interpolated between them.
const RANK_KNOTS: usize = 128;
/// Further than this many standard deviations, a player is certainly above or below a level.
const CERTAIN: f64 = 5.0;

/// What is plausible for one player, at 95%.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Plausible {
    /// The lowest true level.
    pub low: f64,
    /// The highest true level.
    pub high: f64,
    /// The best rank by true level.
    pub best_rank: u32,
    /// The worst rank by true level.
    pub worst_rank: u32,
}

impl Plausible {
    /// With the levels rounded outwards, so that a quality at one end stays inside.
    #[must_use]
    pub fn rounded(self, decimals: u8) -> Self {
        let scale = 10_f64.powi(decimals.into());
        Self { low: (self.low * scale).floor() / scale, high: (self.high * scale).ceil() / scale, ..self }
    }
}

#[derive(Debug, Default, Clone, Copy)]
struct Estimate {
    mean: f64,
    variance: f64,
}

impl Estimate {
    fn chance_above(&self, level: f64) -> f64 {
        match (level - self.mean) / self.variance.sqrt() {
            distance if distance > CERTAIN => 0.0,
            distance if distance < -CERTAIN => 1.0,
            distance => Normal::standard().sf(distance),
        }
    }

    /// The levels between which the middle 95% lie.
    fn central(&self) -> [f64; 2] {
        let reach = z_score() * self.variance.sqrt();
        [self.mean - reach, self.mean + reach]
    }

    /// The shortest interval that holds 95% and includes the published `quality`.
    fn interval(&self, quality: f64) -> [f64; 2] {
        let [low, high] = self.central();
        if (low..=high).contains(&quality) {
            return [low, high];
        }
        let (normal, deviation) = (Normal::standard(), self.variance.sqrt());
        let beyond_quality = normal.sf((quality - self.mean).abs() / deviation);
        let reach = normal.inverse_cdf(CONFIDENCE + beyond_quality) * deviation;
        if quality < low { [quality, self.mean + reach] } else { [self.mean - reach, quality] }
    }
}

fn z_score() -> f64 {
    Normal::standard().inverse_cdf(0.5 + CONFIDENCE / 2.0)
}

/// Fills in [`QualityRow::plausible`] on a board that is ranked.
pub(super) fn assess(rows: &mut [QualityRow], library: &Library, rules: &Rules) {
    let variances = game_variances(library);
    let measured = rows.iter().map(|row| measurement(row, library, &variances, rules)).collect_vec();
    let beliefs = pool(&measured);
    let (field, last) = (Field::new(&beliefs), rows.len() as u32);
    for (row, belief) in rows.iter_mut().zip(&beliefs) {
        let ([low, high], [best, worst]) = (belief.interval(row.quality), field.ranks(belief));
        let (best_rank, worst_rank) = (best.clamp(1, row.rank), worst.clamp(row.rank, last));
        row.plausible = Plausible { low, high, best_rank, worst_rank };
    }
}

/// How much one player's scores vary from game to game, in each stratum.
fn game_variances(library: &Library) -> Vec<f64> {
    let mut sums = vec![(0.0, 0.0); library.strata.len()];
    for tally in library.tallies() {
        sums[tally.stratum].0 += tally.sample.scatter();
        sums[tally.stratum].1 += f64::from(tally.sample.games - 1);
    }
    // Starting from ones gives a library of a handful of games the usual variance of scores.
    let (scatter, freedom) = sums.iter().fold((1.0, 1.0), |all, sum| (all.0 + sum.0, all.1 + sum.1));
    let overall = scatter / freedom;
    sums.iter().map(|(scatter, freedom)| (scatter + BORROWED_GAMES * overall) / (freedom + BORROWED_GAMES)).collect()
}

/// A player's quality without shrinkage, and its sampling variance.
fn measurement(row: &QualityRow, library: &Library, game_variances: &[f64], rules: &Rules) -> Estimate {
    // Their ratio says how much more than most the player's scores vary.
    let (mut scatter, mut freedom) = (BORROWED_GAMES, BORROWED_GAMES);
    let (mut weights, mut leverage) = (0.0, 0.0);
    for tally in library.tallies_of(row.player) {
        let (weight, games) = (library.strata[tally.stratum].weight, f64::from(tally.sample.games));
        scatter += tally.sample.scatter() / game_variances[tally.stratum];
        freedom += games - 1.0;
        weights += weight;
        leverage += weight * weight * game_variances[tally.stratum] / games;
    }
    let term_deviation = rules.excitement_weight * row.volatility.unwrap_or(0.0);
    Estimate {
        mean: row.adjusted + rules.excitement_weight * (row.mean_excitement - library.mean_excitement),
        variance: scatter / freedom * leverage / (weights * weights)
            + term_deviation * term_deviation / f64::from(row.games),
    }
}

/// What to believe of each true level, given everyone's measurements.
fn pool(measured: &[Estimate]) -> Vec<Estimate> {
    let (least, most, steps) = SPREADS;
    let spreads = (0..steps).map(|step| least * (most / least).powf(f64::from(step) / f64::from(steps - 1)));
    let fits = spreads.map(|spread| Fit::new(measured, spread)).collect_vec();
    let likeliest = fits.iter().map(|fit| fit.log_weight).fold(f64::MIN, f64::max);
    let weighted =
        fits.iter().map(|fit| ((fit.log_weight - likeliest).exp(), fit)).filter(|(weight, _)| *weight > 1e-9);
    let weighted = weighted.collect_vec();
    let total: f64 = weighted.iter().map(|(weight, _)| weight).sum();

    let belief = |own: &Estimate| {
        let (mut shift, mut square) = (0.0, 0.0);
        for (weight, fit) in &weighted {
            let pull = own.variance / (own.variance + fit.variance);
            let towards_centre = pull * (fit.centre.mean - own.mean);
            let variance = (1.0 - pull) * own.variance + pull * pull * fit.centre.variance;
            shift += weight / total * towards_centre;
            square += weight / total * (variance + towards_centre * towards_centre);
        }
        Estimate { mean: own.mean + shift, variance: square - shift * shift }
    };
    measured.iter().map(belief).collect()
}

/// How well one spread of true levels explains the measurements.
struct Fit {
    variance: f64,
    centre: Estimate,
    log_weight: f64,
}

impl Fit {
    fn new(measured: &[Estimate], spread: f64) -> Self {
        let variance = spread * spread;
        let weighted = || measured.iter().map(|own| (1.0 / (own.variance + variance), own.mean));
        let precision: f64 = weighted().map(|(weight, _)| weight).sum();
        let mean = weighted().map(|(weight, value)| weight * value).sum::<f64>() / precision;
        let fit: f64 = weighted().map(|(weight, value)| weight.ln() - weight * (value - mean) * (value - mean)).sum();
        // The last term is the width of this step of the logarithmic scale.
        let log_weight = (fit - precision.ln()) / 2.0 + spread.ln();
        Self { variance, centre: Estimate { mean, variance: 1.0 / precision }, log_weight }
    }
}

/// How many players are truly above each of some rising levels.
struct Field(Vec<(f64, Estimate)>);

impl Field {
    fn new(beliefs: &[Estimate]) -> Self {
        let wanted = beliefs.iter().flat_map(|belief| belief.central().into_iter().chain([belief.mean]));
        let wanted = wanted.sorted_by(f64::total_cmp).collect_vec();
        let knots = RANK_KNOTS.min(wanted.len());
        // The knots crowd at both ends, where a few places matter most.
        let place = |knot: usize| {
            let share = knot as f64 / (knots - 1) as f64;
            let eased = share * share * (3.0 - 2.0 * share);
            knot + (eased * (wanted.len() - knots) as f64).round() as usize
        };
        let count = |level: f64| {
            let add = |count: Estimate, chance: f64| Estimate {
                mean: count.mean + chance,
                variance: count.variance + chance * (1.0 - chance),
            };
            (level, beliefs.iter().map(|belief| belief.chance_above(level)).fold(Estimate::default(), add))
        };
        Self((0..knots).map(|knot| wanted[place(knot)]).dedup().map(count).collect())
    }

    /// The best and worst plausible rank: the player's own uncertainty and the others' add as variances do.
    fn ranks(&self, belief: &Estimate) -> [u32; 2] {
        let [low, high] = belief.central();
        let [at_low, middle, at_high] = [low, belief.mean, high].map(|level| self.others_above(level, belief));
        let others = z_score() * middle.variance.sqrt();
        let best = middle.mean - (middle.mean - at_high.mean).hypot(others);
        let worst = middle.mean + (at_low.mean - middle.mean).hypot(others);
        [best, worst].map(|above| (above + 1.0).round() as u32)
    }

    fn others_above(&self, level: f64, own: &Estimate) -> Estimate {
        let next = self.0.partition_point(|(knot, _)| *knot < level).min(self.0.len() - 1);
        let ((from, before), (to, after)) = (self.0[next.saturating_sub(1)], self.0[next]);
        let share = if to > from { (level - from) / (to - from) } else { 0.0 };
        let chance = own.chance_above(level);
        Estimate {
            mean: before.mean + share * (after.mean - before.mean) - chance,
            variance: (before.variance + share * (after.variance - before.variance) - chance * (1.0 - chance)).max(0.0),
        }
    }
}
