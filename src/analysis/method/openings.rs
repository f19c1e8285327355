//! The first plies, which many games share, are judged once for all of them.

use std::sync::Mutex;

use engine_adapters::{Engine, EngineError};
use rustc_hash::FxHashMap;
use xiangqi::{Game, Move};

use super::{Budget, Verdict, inquiry};

/// The plies that are judged apart from the rest of their game.
pub const PLIES: usize = 10;
/// About 50 MB. The commonest openings come early, so a full cache just stops growing.
const CAPACITY: usize = 500_000;

/// Verdicts on opening moves, shared by the workers of one profile.
///
/// A hit cannot be told from a miss: each verdict comes from a cleared engine that was told nothing but the key.
#[derive(Debug, Default)]
pub struct OpeningCache(Mutex<FxHashMap<Vec<Move>, Verdict>>);

impl OpeningCache {
    pub(super) fn verdict(
        &self,
        engine: &mut dyn Engine,
        game: &Game,
        ply: usize,
        budget: Budget,
    ) -> Result<Verdict, EngineError> {
        let verdicts = || self.0.lock().expect("the cache is never left half-written");
        let key = (*game.start() == Default::default()).then(|| &game.moves()[..=ply]);
        if let Some(known) = key.and_then(|key| verdicts().get(key).copied()) {
            return Ok(known);
        }
        engine.clear()?;
        let verdict = inquiry::look(engine, game, ply, budget.nodes() / 3)?;
        let mut verdicts = verdicts();
        if let Some(key) = key.filter(|_| verdicts.len() < CAPACITY) {
            verdicts.insert(key.to_vec(), verdict);
        }
        Ok(verdict)
    }
}
