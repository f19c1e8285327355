//! The published formulas, from a library's tallies to one row for each listed player.

use polars::prelude::{DataFrame, Expr, IntoLazy, LazyFrame, NULL, PolarsResult, col, df, len, lit, when};

use super::columns::{exact_sum, mean, real};
use super::library::Library;
use super::rules::Rules;
use super::tally::{self, SUMS};
use crate::metrics::UNITS;

/// Fine enough not to show in any figure, and coarse enough for a player's strata to add up within 64 bits.
const STRATUM_STEP: f64 = 1e-15;

/// Every figure of the quality and style boards, in no particular order. `ratings` has an entry for each player.
pub(super) fn listed_players(library: &Library, ratings: &[Option<f64>], rules: &Rules) -> PolarsResult<DataFrame> {
    let (mu, mu_x) = (|| lit(library.mean_score), || lit(library.mean_excitement));
    let trust = || real("games") / (real("games") + lit(f64::from(rules.prior_games)));
    let towards = |target: Expr, own: &str| target.clone() + trust() * (col(own) - target);
    let excitement_term = lit(rules.excitement_weight) * trust() * (col("mean_excitement") - mu_x());

    let players = standardised(library, rules)?
        .with_columns([
            (mu() + col("lead") / col("weight")).alias("adjusted"),
            mean("score").alias("raw_mean"),
            mean("excitement").alias("mean_excitement"),
            (lit(100.0) * real("draws") / real("games")).alias("draw_rate"),
            (real("errors") / real("games")).alias("errors_per_game"),
            (real("plies") / real("games")).alias("mean_plies"),
        ])
        .with_columns([
            towards(mu(), "adjusted").alias("shrunk"),
            towards(mu_x(), "mean_excitement").alias("shrunk_excitement"),
            excitement_term.alias("excitement_term"),
            volatility().alias("volatility"),
        ])
        .with_column((col("shrunk") + col("excitement_term")).alias("quality"))
        .left_join(bands(ratings, rules)?, col("player"), col("player"));

    let levels = players.clone().filter(col("band").is_not_null()).group_by([col("band")]).agg([
        exact_sum(real("games") * col("adjusted"), 1.0 / UNITS).alias("band_total"),
        col("games").sum().alias("band_games"),
        len().alias("band_players"),
    ]);
    let level = when(col("band_players").gt(lit(1))).then(col("band_total") / real("band_games")).otherwise(lit(NULL));
    players
        .left_join(levels, col("band"), col("band"))
        .with_column(level.alias("band_level"))
        .with_column((trust() * (col("adjusted") - col("band_level"))).alias("residual"))
        .collect()
}

/// Each listed player's sums, with `lead` = Σ w (m − μ) and `weight` = Σ w over the strata in which they have rows.
fn standardised(library: &Library, rules: &Rules) -> PolarsResult<LazyFrame> {
    let listed = library.players().filter(|(_, games)| *games >= rules.min_games);
    let tallies = tally::frame(&listed.flat_map(|(player, _)| library.tallies_of(player)).collect::<Vec<_>>())?;
    let strata = df!(
        "stratum" => (0..library.strata.len() as i64).collect::<Vec<_>>(),
        "weight" => library.strata.iter().map(|stratum| stratum.weight).collect::<Vec<_>>(),
        "stratum_mean" => library.strata.iter().map(|stratum| stratum.library.mean()).collect::<Vec<_>>(),
        "drawn" => library.strata.iter().map(|stratum| i64::from(stratum.drawn)).collect::<Vec<_>>(),
    )?;
    let mut totals = vec![
        exact_sum(col("lead"), STRATUM_STEP).alias("lead"),
        exact_sum(col("weight"), STRATUM_STEP).alias("weight"),
        col("draws").sum(),
    ];
    totals.extend(SUMS.map(|sum| col(sum).sum()));
    let players = tallies
        .lazy()
        .left_join(strata.lazy(), col("stratum"), col("stratum"))
        .with_columns([
            (col("weight") * (mean("score") - col("stratum_mean"))).alias("lead"),
            (col("drawn") * col("games")).alias("draws"),
        ])
        .group_by([col("player")])
        .agg(totals);
    Ok(players.collect()?.lazy())
}

/// The sample standard deviation of excitement, which one game does not have.
fn volatility() -> Expr {
    let spread = mean("excitement_squares") - col("mean_excitement") * col("mean_excitement");
    // Below the last unit is only the rounding of the squares.
    let spread = when(spread.clone().gt(lit(1.0 / UNITS))).then(spread).otherwise(lit(0.0));
    (spread * real("games") / (real("games") - lit(1.0))).sqrt()
}

fn bands(ratings: &[Option<f64>], rules: &Rules) -> PolarsResult<LazyFrame> {
    let players: Vec<i64> = (0..ratings.len() as i64).collect();
    let bands: Vec<_> = ratings.iter().map(|rating| rating.map(|rating| rules.band(rating).start)).collect();
    Ok(df!("player" => players, "rating" => ratings, "band" => bands)?.lazy())
}
