//! The scan and the deeper looks.

use engine_adapters::{Engine, EngineError, Query};
use xiangqi::Game;

use super::verdict::centipawns;
use super::{Budget, Calibration, Verdict};

/// One comparison of the played move with the best.
pub struct Look {
    pub verdict: Verdict,
}

/// Compares the played move with the engine's choice, from one root and at one depth.
pub fn look(engine: &mut dyn Engine, game: &Game, ply: usize, nodes: u64) -> Result<Look, EngineError> {
    let played = game.moves()[ply];
    let query = Query::new(game, ply, nodes.max(1));
    let choice = engine.search(&query)?;
    let best = (choice.best.unwrap_or(played), centipawns(choice.score));
    let played_cp = if best.0 == played {
        best.1
    } else {
        centipawns(engine.search(&Query { only: &[played], depth: Some(choice.depth), ..query })?.score)
    };
    let is_forced = game.position_after(ply).legal_moves().len() == 1;
    Ok(Look { verdict: Verdict { is_forced, ..Verdict::compare((played, played_cp), best) } })
}

/// The verdicts from ply `first` on.
pub fn judge(
    engine: &mut dyn Engine,
    game: &Game,
    first: usize,
    budget: Budget,
    _calibration: Calibration,
) -> Result<Vec<Verdict>, EngineError> {
    let looks =
        (first..game.moves().len()).rev().map(|ply| Ok(look(engine, game, ply, budget.nodes() * 3 / 4)?.verdict));
    let mut verdicts = looks.collect::<Result<Vec<_>, _>>()?;
    verdicts.reverse();
    Ok(verdicts)
}
