//! The first plies, which many games share, are searched once for all of them.

use std::sync::Mutex;

use engine_adapters::{Engine, EngineError};
use rustc_hash::FxHashMap;
use xiangqi::{Game, Move};

use super::Budget;
use super::look::Look;

/// The plies that are searched apart from the rest of their game.
pub const PLIES: usize = 10;
/// About 60 MB. The commonest openings come early, so a full cache just stops growing.
const CAPACITY: usize = 500_000;

/// Looks at opening moves, shared by the workers of one profile.
///
/// A hit cannot be told from a miss: each look comes from a cleared engine that was told nothing but the key.
#[derive(Debug, Default)]
pub struct OpeningCache(Mutex<FxHashMap<Vec<Move>, Look>>);

impl OpeningCache {
    pub(super) fn look(
        &self,
        engine: &mut dyn Engine,
        game: &Game,
        ply: usize,
        budget: Budget,
    ) -> Result<Look, EngineError> {
        let looks = || self.0.lock().expect("the cache is never left half-written");
        let key = (*game.start() == Default::default()).then(|| &game.moves()[..=ply]);
        if let Some(known) = key.and_then(|key| looks().get(key).copied()) {
            return Ok(known);
        }
        engine.clear()?;
        let look = Look::take(engine, game, ply, budget.nodes() / 3)?;
        let mut looks = looks();
        if let Some(key) = key.filter(|_| looks.len() < CAPACITY) {
            looks.insert(key.to_vec(), look);
        }
        Ok(look)
    }
}
