//! The scan of every move, and the rounds of deeper looks at the suspects.
//!
//! Each pass goes backwards through the game, so that the engine's hash already knows how the game went on.

use std::cmp::Reverse;

use engine_adapters::{Capabilities, Engine, EngineError};
use xiangqi::{Game, Position};

use super::evidence::{self, Estimate, Evidence};
use super::look::Look;
use super::{Budget, Calibration};

/// No look takes more than this many times the budget.
const DEEPEST_LOOK: u64 = 16;
/// How much suspicion an open game lends to a move, beside its apparent loss.
const OPEN_GAME: f64 = 0.02;

/// How the nodes are cut up.
#[derive(Debug, Clone, Copy)]
struct Plan {
    /// The nodes of the first look at a move, in per cent of the budget.
    scan: u64,
    /// Each further look takes this many times the nodes of the one before.
    growth: u64,
    /// A round spends one in so many of the game's nodes before the suspects are chosen again.
    rounds: u64,
    /// Suspicion is divided by this power of the nodes that a look would take.
    thrift: f64,
}

impl Plan {
    /// Few looks, deep where it matters. An engine that starts afresh or goes by depth gains nothing from small steps.
    const FOCUSED: Self = Self { scan: 28, growth: 3, rounds: 3, thrift: 0.4 };
    /// Many small looks, for an engine whose scores jump about: they average out, and each goes on from the last.
    const PATIENT: Self = Self { scan: 15, growth: 2, rounds: 8, thrift: 1.0 };

    fn of(engine: Capabilities) -> Self {
        let is_patient = engine.keeps_hash && engine.counts_nodes && !engine.is_steady_when_cleared;
        if is_patient { Self::PATIENT } else { Self::FOCUSED }
    }
}

/// Spends the budget of the moves that `opening` has no look at.
pub fn investigate(
    engine: &mut dyn Engine,
    game: &Game,
    opening: &[Look],
    budget: Budget,
    calibration: Calibration,
) -> Result<Vec<Evidence>, EngineError> {
    let unseen = |(position, &mv): (Position, _)| Evidence::new(mv, position.legal_moves().len() == 1);
    let mut evidence: Vec<Evidence> = game.positions().zip(game.moves()).map(unseen).collect();
    evidence.iter_mut().zip(opening).for_each(|(evidence, &look)| evidence.add(look, calibration));
    let (plan, plies) = (Plan::of(engine.capabilities()), opening.len()..evidence.len());
    let whole = budget.nodes() * plies.len() as u64;

    // An only move needs no search, as it is worth what the reply leaves.
    let scanned = plies.clone().filter(|&ply| !evidence[ply].is_forced() || ply + 1 == plies.end);
    let mut round: Vec<_> = scanned.map(|ply| (ply, (budget.nodes() * plan.scan / 100).max(1))).collect();
    let mut left = whole;
    while !round.is_empty() {
        for &(ply, nodes) in round.iter().rev() {
            evidence[ply].add(Look::take(engine, game, ply, nodes)?, calibration);
            left = left.saturating_sub(Look::cost(nodes));
        }
        let estimates = evidence::estimate(&evidence);
        let candidates = plies.clone().filter(|&ply| !evidence[ply].is_forced()).filter_map(|ply| {
            let nodes = evidence[ply].nodes()? * plan.growth;
            (nodes <= DEEPEST_LOOK * budget.nodes()).then_some((ply, nodes))
        });
        round = most_suspect(candidates.collect(), &estimates, plan, whole / plan.rounds, left);
    }
    Ok(evidence)
}

/// The looks, as ply and nodes, that promise most for a round's `share` of the nodes `left`, in the order of the game.
fn most_suspect(
    mut looks: Vec<(usize, u64)>,
    estimates: &[Estimate],
    plan: Plan,
    share: u64,
    left: u64,
) -> Vec<(usize, u64)> {
    let promise = |&(ply, nodes): &(usize, u64)| {
        // This is in expected score, so a decided position earns almost none.
        let estimate = estimates[ply];
        let suspicion = estimate.gap() + OPEN_GAME * 4.0 * estimate.played * (1.0 - estimate.played);
        suspicion / libm::pow(nodes as f64, plan.thrift)
    };
    // Positive floats are in the order of their bits.
    looks.sort_by_cached_key(|look| Reverse(promise(look).to_bits()));
    // In a short game one look can be larger than a round.
    let mut allowance = looks.first().map_or(0, |&(_, nodes)| share.max(nodes).min(left));
    looks.retain(|&(_, nodes)| {
        // Starting a look of which half can be paid for keeps to the budget on average.
        let is_affordable = allowance > nodes / 2;
        allowance = allowance.saturating_sub(Look::cost(nodes));
        is_affordable
    });
    looks.sort_unstable();
    looks
}

#[cfg(test)]
mod tests {
    use engine_adapters::{Query, Reply, Score};

    use super::*;

    /// Likes the first legal move, thinks little of any other, and adds up the nodes of its searches of all moves.
    struct Counter {
        nodes: u64,
        keeps_hash: bool,
    }

    impl Engine for Counter {
        fn capabilities(&self) -> Capabilities {
            let keeps_hash = self.keeps_hash;
            Capabilities { restricts_root: true, counts_nodes: true, keeps_hash, is_steady_when_cleared: false }
        }

        fn clear(&mut self) -> Result<(), EngineError> {
            Ok(())
        }

        fn search(&mut self, query: &Query) -> Result<Reply, EngineError> {
            self.nodes += if query.only.is_empty() { Look::cost(query.nodes) } else { 0 };
            let best = query.only.first().copied().unwrap_or(query.game.position_after(query.ply).legal_moves()[0]);
            let score = Score::Centipawns(if query.only.is_empty() || query.ply > 0 { 0 } else { -300 });
            Ok(Reply { best: Some(best), score, depth: 1, nodes: query.nodes, pv: vec![best] })
        }
    }

    #[test]
    fn a_game_of_any_length_gets_about_its_budget() {
        for (plies, keeps_hash) in itertools::iproduct!([1, 6, 25, 90, 1000], [true, false]) {
            let moves = ["h0g2", "h9g7", "g2h0", "g7h9"].iter().cycle().take(plies).map(|mv| mv.parse().unwrap());
            let game = Game::from_moves(Position::default(), moves).unwrap();
            let (mut engine, ruler) =
                (Counter { nodes: 0, keeps_hash }, Calibration { centipawns_per_logit: 200, misfit: 0 });
            investigate(&mut engine, &game, &[], Budget::new(1000), ruler).unwrap();
            let mean = engine.nodes / plies as u64;
            assert!((600..1500).contains(&mean), "{mean} nodes for each of {plies} plies");
        }
    }

    /// The ply that gets the one affordable look, of moves given as the nodes of that look, best and played score.
    fn prime_suspect(moves: &[(u64, f64, f64)]) -> usize {
        let estimates: Vec<_> = moves.iter().map(|&(_, best, played)| Estimate { best, played }).collect();
        let looks =
            most_suspect(moves.iter().map(|mv| mv.0).enumerate().collect(), &estimates, Plan::PATIENT, 100, 10_000);
        assert_eq!(looks.len(), 1);
        looks[0].0
    }

    #[test]
    fn an_apparent_loss_comes_first_and_a_decided_position_last() {
        assert_eq!(prime_suspect(&[(100, 0.5, 0.5), (100, 0.5, 0.45), (100, 0.6, 0.6)]), 1);
        assert_eq!(prime_suspect(&[(100, 0.999, 0.99), (100, 0.01, 0.01), (100, 0.5, 0.5)]), 2);
    }

    #[test]
    fn a_loss_that_was_examined_gives_way_to_a_smaller_one_that_was_not() {
        assert_eq!(prime_suspect(&[(4000, 0.5, 0.3), (100, 0.5, 0.45)]), 1);
    }
}
