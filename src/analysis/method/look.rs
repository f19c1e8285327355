//! One look at a move: the engine's choice beside the move that was played.

use engine_adapters::{Engine, EngineError, Query};
use xiangqi::Game;

use super::Verdict;

/// The played move is searched alone, which is cheap, so it can go this many plies further than the choice.
const EXTRA_DEPTH: u8 = 3;

/// What one look found.
#[derive(Debug, Clone, Copy)]
pub struct Look {
    /// The engine's own scores. The played move may have turned out better than its choice.
    pub seen: Verdict,
    pub nodes: u64,
    /// The engine chose the move that was played.
    pub agrees: bool,
}

impl Look {
    /// Searches the position, and then the played move from the same root.
    pub fn take(engine: &mut dyn Engine, game: &Game, ply: usize, nodes: u64) -> Result<Self, EngineError> {
        let (played, nodes) = (game.moves()[ply], nodes.max(1));
        let choice = engine.search(&Query::new(game, ply, nodes))?;
        let best = choice.best.unwrap_or(played);
        let score = if best == played {
            choice.score
        } else {
            let depth = Some(choice.depth.saturating_add(EXTRA_DEPTH));
            engine.search(&Query { only: &[played], depth, ..Query::new(game, ply, nodes * 2 / 5) })?.score
        };
        let [best_cp, played_cp] = [choice.score, score].map(Verdict::centipawns);
        Ok(Self { seen: Verdict { best, best_cp, played_cp, is_forced: false }, nodes, agrees: best == played })
    }

    /// What a look costs on average. The nodes that engines report are not used, as some depend on the clock.
    pub fn cost(nodes: u64) -> u64 {
        nodes + nodes / 5
    }
}
