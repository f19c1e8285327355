//! The built-in engine, searching on the caller's thread.

use std::collections::BTreeMap;

use engine::{Limits, Report, Searcher};
use xiangqi::Game;

use crate::identity::{ENDGAMES, MIDDLEGAME, describe, probe_position};
use crate::{Capabilities, Engine, EngineError, EngineSpec, Identity, Query, Reply, Score};

const PROBE_NODES: u64 = 5_000;

pub fn launch(spec: &EngineSpec) -> Result<(Box<dyn Engine>, Identity), EngineError> {
    if let Some(name) = spec.options.keys().next() {
        return Err(EngineError::Option { name: name.clone(), problem: "the built-in engine has no options".into() });
    }
    let mut builtin = Builtin { searcher: Searcher::new(), isolate_searches: spec.isolate_searches };
    builtin.searcher.resize_table(spec.hash_mib as usize);
    let mut replies = Vec::new();
    for fen in [MIDDLEGAME].into_iter().chain(ENDGAMES) {
        replies.push(builtin.search(&Query::new(&Game::new(probe_position(fen)), 0, PROBE_NODES))?);
    }
    builtin.clear()?;
    let (name, answers) = (engine::identity(), describe(builtin.capabilities(), &replies));
    let identity = Identity { name, protocol: None, options: BTreeMap::new(), files: BTreeMap::new(), answers };
    Ok((Box::new(builtin), identity))
}

struct Builtin {
    searcher: Searcher,
    isolate_searches: bool,
}

impl Engine for Builtin {
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            restricts_root: true,
            counts_nodes: true,
            keeps_hash: !self.isolate_searches,
            is_steady_when_cleared: true,
        }
    }

    fn clear(&mut self) -> Result<(), EngineError> {
        self.searcher.clear();
        Ok(())
    }

    fn search(&mut self, query: &Query) -> Result<Reply, EngineError> {
        if self.isolate_searches {
            self.searcher.clear();
        }
        // Whole iterations that come to the budget on average tell more than a last one that is cut short.
        let (enough_nodes, most) = (Some(query.nodes * 2 / 3), query.nodes.saturating_mul(2));
        let limits = Limits { enough_nodes, depth: query.depth, only: query.only.to_vec(), ..Limits::nodes(most) };
        let Some(Report { best, score, depth, nodes, pv }) =
            self.searcher.search(&query.game.prefix(query.ply), &limits, |_| ())
        else {
            return Ok(Reply::LOST);
        };
        let score = match score.mate_plies() {
            Some(plies @ 1..) => Score::MateIn(plies as u16),
            Some(plies) => Score::MatedIn(plies.unsigned_abs() as u16),
            None => Score::Centipawns(score.centipawns()),
        };
        Ok(Reply { best: Some(best), score, depth, nodes, pv })
    }
}
