//! Puts every engine's scores on one ruler.

use engine_adapters::{Engine, EngineError, Query};
use xiangqi::Game;

use crate::verdicts::{Calibration, Verdict};

/// Calm positions from generated games, each after the mover's log-odds in hundredths. Those are the built-in engine's
/// scores at 40,000 nodes over 230, the scale that fits deep analysis of master games.
const PROBES: &str = include_str!("probes.txt");
const PROBE_NODES: u64 = 1_000;

/// Finds an engine's scale: the median ratio of its scores to the known odds of fixed positions.
pub fn calibrate(engine: &mut dyn Engine) -> Result<Calibration, EngineError> {
    let mut ratios = Vec::new();
    for (odds, game) in probes() {
        // Each probe stands alone, so that one can be asked again after a crash and get the same answer.
        let mut ask = || engine.clear().and_then(|()| engine.search(&Query::new(&game, 0, PROBE_NODES)));
        let score = ask().or_else(|_| ask())?.score;
        ratios.push(100 * i32::from(Verdict::centipawns(score)) / odds);
    }
    ratios.sort_unstable();
    Ok(Calibration { centipawns_per_logit: ratios[ratios.len() / 2].max(1).cast_unsigned() })
}

fn probes() -> impl Iterator<Item = (i32, Game)> {
    PROBES.lines().map(|line| {
        let (odds, fen) = line.split_once(' ').expect("a probe has odds and a position");
        (odds.parse().expect("the odds are a number"), Game::new(fen.parse().expect("the position is valid")))
    })
}
