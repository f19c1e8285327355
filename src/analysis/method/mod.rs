//! How a game's nodes are spent: a cheap scan of every move, deeper looks where they could change the verdict, and
//! then all the looks pooled.
//!
//! An analysis is a pure function of the game, the engine, the budget and the calibration.

mod calibration;
mod evidence;
mod inquiry;
mod look;
mod openings;

use engine_adapters::{Engine, EngineError};
use xiangqi::Game;

pub use calibration::calibrate;
pub use openings::OpeningCache;

pub use crate::verdicts::{Analysis, Budget, Calibration, Effort, Verdict};

/// Part of every profile. It changes whenever the same engine and budget would give another analysis.
pub const VERSION: u32 = 2;

/// Judges every move of a game. The engine is cleared first, so nothing that it searched before matters.
pub fn analyse(
    engine: &mut dyn Engine,
    game: &Game,
    budget: Budget,
    calibration: Calibration,
    cache: &OpeningCache,
) -> Result<Analysis, EngineError> {
    let shares_openings = engine.capabilities().is_steady_when_cleared;
    let shared = if shares_openings { game.moves().len().min(openings::PLIES) } else { 0 };
    let opening = (0..shared).map(|ply| cache.look(engine, game, ply, budget)).collect::<Result<Vec<_>, _>>()?;
    engine.clear()?;
    let evidence = inquiry::investigate(engine, game, &opening, budget, calibration)?;
    Ok(Analysis::new(evidence::conclude(&evidence, calibration, calibration::credence(calibration, budget))))
}
