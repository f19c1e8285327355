//! Puts every engine on one ruler, by what it says of fixed positions with known odds.

use engine_adapters::{Engine, EngineError, Query};
use xiangqi::Game;

use super::{Budget, Calibration, Verdict};

/// From `xqrank-trainer probes`: the mover's log-odds in hundredths, and a calm position.
const PROBES: &str = include_str!("probes.txt");
const PROBE_NODES: u64 = 1_000;
/// One mate that an engine finds or imagines must not decide the fit.
const LARGEST_SCORE: i64 = 3_000;

/// The budget from which an engine that fits the probes exactly is believed in full.
const TRUSTED_NODES: f64 = 20_000.0;
/// Below that, credence falls with this power of the budget.
const GAIN_FROM_NODES: f64 = 0.13;
/// The misfit that divides credence by e.
const TELLING_MISFIT: f64 = 900.0;

/// Fits the probes' odds to the engine's scores by least squares.
pub fn calibrate(engine: &mut dyn Engine) -> Result<Calibration, EngineError> {
    let mut pairs = Vec::new();
    for (odds, game) in probes() {
        // Each probe stands alone, so that one can be asked again after a crash and get the same answer.
        let mut ask = || engine.clear().and_then(|()| engine.search(&Query::new(&game, 0, PROBE_NODES)));
        let score = Verdict::centipawns(ask().or_else(|_| ask())?.score);
        pairs.push((i64::from(score).clamp(-LARGEST_SCORE, LARGEST_SCORE), odds));
    }
    Ok(fit(&pairs))
}

/// Each pair is a score, and log-odds in hundredths. Whole numbers keep the fit the same on every machine.
fn fit(pairs: &[(i64, i64)]) -> Calibration {
    let sum = |term: &dyn Fn(i64, i64) -> i64| pairs.iter().map(|&(score, odds)| term(score, odds)).sum::<i64>();
    let scale = 100 * sum(&|score, _| score * score) / sum(&|score, odds| score * odds).max(1);
    let scale = scale.clamp(1, LARGEST_SCORE);
    let misfit = sum(&|score, odds| (1000 * score / scale - 10 * odds).abs()) / pairs.len() as i64;
    Calibration { centipawns_per_logit: scale as u32, misfit: misfit as u32 }
}

/// The share of a small apparent loss that is taken for real. The weaker the judge, the more false losses it sees.
pub fn credence(calibration: Calibration, budget: Budget) -> f64 {
    let for_budget = libm::pow(budget.nodes() as f64 / TRUSTED_NODES, GAIN_FROM_NODES);
    (for_budget * libm::exp(-f64::from(calibration.misfit) / TELLING_MISFIT)).min(1.0)
}

fn probes() -> impl Iterator<Item = (i64, Game)> {
    PROBES.lines().map(|line| {
        let (odds, fen) = line.split_once(' ').expect("a probe has odds and a position");
        (odds.parse().expect("the odds are a number"), Game::new(fen.parse().expect("the position is valid")))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_unit_of_an_engines_scores_changes_only_its_scale() {
        let with_unit = |unit: i64| fit(&[(3 * unit, 100), (-unit, -100), (0, 50)]);
        assert_eq!(with_unit(100), Calibration { centipawns_per_logit: 250, misfit: 433 });
        assert_eq!(with_unit(20), Calibration { centipawns_per_logit: 50, misfit: 433 });
    }

    #[test]
    fn a_better_fit_and_a_larger_budget_earn_more_credence_but_never_more_than_all() {
        let of = |misfit, nodes| credence(Calibration { centipawns_per_logit: 200, misfit }, Budget::new(nodes));
        assert!(of(500, 2_000) < of(200, 2_000) && of(200, 2_000) < of(200, 20_000));
        assert!(of(500, 1) > 0.0 && of(500, 1_000_000_000) == 1.0);
    }
}
