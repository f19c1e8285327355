//! The scan of every move, and the deeper looks at the suspects.
//!
//! Each pass goes backwards through the game, so that the engine's hash already knows how the game went on.

use engine_adapters::{Engine, EngineError, Query};
use xiangqi::{Game, Position};

use super::{Budget, Calibration, Verdict};

/// One pass over the game.
struct Stage {
    /// The nodes of each look, in per cent of the budget.
    nodes: u64,
    /// The per cent of the moves that are looked at, the most suspect first.
    moves: usize,
}

/// With the second search that some looks need, these add up to the budget.
const STAGES: [Stage; 3] =
    [Stage { nodes: 30, moves: 100 }, Stage { nodes: 100, moves: 35 }, Stage { nodes: 320, moves: 10 }];

/// How much suspicion an open game lends to a move, beside its apparent loss.
const OPEN_GAME: f64 = 0.02;
/// How much of a drop that only the next position's search saw counts as suspicion.
const UNSEEN_DROP: f64 = 0.5;
/// How much of the mover's decline over the next plies counts.
const DECLINE: f64 = 0.3;
const DECLINE_PLIES: usize = 4;

/// Compares the played move with the engine's choice, from one root and at one depth. The difference of two separate
/// searches would mostly measure their noise.
pub fn look(engine: &mut dyn Engine, game: &Game, ply: usize, nodes: u64) -> Result<Verdict, EngineError> {
    let played = game.moves()[ply];
    let query = Query::new(game, ply, nodes.max(1));
    let choice = engine.search(&query)?;
    let best = (choice.best.unwrap_or(played), Verdict::centipawns(choice.score));
    let played_cp = if best.0 == played {
        best.1
    } else {
        Verdict::centipawns(engine.search(&Query { only: &[played], depth: Some(choice.depth), ..query })?.score)
    };
    Ok(Verdict { is_forced: is_forced(&game.position_after(ply)), ..Verdict::compare((played, played_cp), best) })
}

fn is_forced(position: &Position) -> bool {
    position.legal_moves().len() == 1
}

/// The verdicts from ply `first` on. The deepest look at a move decides.
pub fn judge(
    engine: &mut dyn Engine,
    game: &Game,
    first: usize,
    budget: Budget,
    calibration: Calibration,
) -> Result<Vec<Verdict>, EngineError> {
    let unjudged =
        |(position, &best): (Position, _)| Verdict { best, best_cp: 0, played_cp: 0, is_forced: is_forced(&position) };
    let mut verdicts: Vec<Verdict> = game.positions().zip(game.moves()).skip(first).map(unjudged).collect();
    for stage in STAGES {
        let suspects = most_suspect(&verdicts, (verdicts.len() * stage.moves).div_ceil(100), calibration);
        for index in (0..verdicts.len()).rev() {
            match verdicts.get(index + 1) {
                // An only move needs no search: it is worth what the reply leaves.
                Some(&reply) if verdicts[index].is_forced => verdicts[index].precede(reply),
                _ if suspects[index] => {
                    verdicts[index] = look(engine, game, first + index, budget.nodes() * stage.nodes / 100)?;
                }
                _ => {}
            }
        }
    }
    Ok(verdicts)
}

/// Marks the `count` moves whose verdicts a deeper look is likeliest to change.
fn most_suspect(verdicts: &[Verdict], count: usize, calibration: Calibration) -> Vec<bool> {
    let suspicion: Vec<f64> = (0..verdicts.len()).map(|index| suspicion(&verdicts[index..], calibration)).collect();
    let mut order: Vec<usize> = (0..verdicts.len()).collect();
    order.sort_by(|&a, &b| suspicion[b].total_cmp(&suspicion[a]));
    let mut marks = vec![false; verdicts.len()];
    order.into_iter().take(count).for_each(|index| marks[index] = true);
    marks
}

/// The suspicion of the first of these verdicts. It is in expected score, so a decided position earns almost none.
fn suspicion(verdicts: &[Verdict], calibration: Calibration) -> f64 {
    let verdict = verdicts[0];
    if verdict.is_forced {
        return f64::NEG_INFINITY;
    }
    let [best, played] = [verdict.best_cp, verdict.played_cp].map(|cp| calibration.expected_score(cp));
    let later = |plies: usize| verdicts.get(plies).map(|later| calibration.expected_score(later.best_cp));
    let unseen_drop = later(1).map_or(0.0, |reply| played - (1.0 - reply));
    let decline = later(DECLINE_PLIES).map_or(0.0, |own| best - own);
    best - played
        + OPEN_GAME * 4.0 * best * (1.0 - best)
        + UNSEEN_DROP * unseen_drop.max(0.0)
        + DECLINE * decline.max(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Which one of these verdicts, given as best and played scores, gets the deeper look.
    fn prime_suspect(scores: &[(i16, i16)]) -> usize {
        let best = "h2e2".parse().unwrap();
        let verdict = |&(best_cp, played_cp)| Verdict { best, best_cp, played_cp, is_forced: false };
        let verdicts: Vec<_> = scores.iter().map(verdict).collect();
        most_suspect(&verdicts, 1, Calibration { centipawns_per_logit: 200 }).iter().position(|&mark| mark).unwrap()
    }

    #[test]
    fn a_loss_in_an_open_game_comes_before_a_larger_one_in_a_decided_game() {
        assert_eq!(prime_suspect(&[(0, 0), (0, -60), (60, 60)]), 1);
        assert_eq!(prime_suspect(&[(1500, 900), (-900, -900), (0, -60)]), 2);
    }

    #[test]
    fn a_drop_that_only_the_reply_saw_is_suspect() {
        assert_eq!(prime_suspect(&[(0, -20), (20, 20), (-20, -20), (200, 200)]), 2);
    }
}
