//! All the looks at a game, pooled into an estimate for each move.
//!
//! One search is noisy. But a position is measured by every look at the move into it and at the move out of it, and
//! what followed says more about it still.

use xiangqi::Move;

use super::look::Look;
use super::{Calibration, Verdict};

/// What the looks at the move before count for in the value of a position.
const FORESIGHT: f64 = 0.5;
/// What is left of the weight of hindsight after each further ply.
const HINDSIGHT_FADE: f64 = 0.5;
/// How much of a small apparent loss explains the course of the game. The rest is laid on earlier moves. The share grows
/// with the loss, so that a blunder casts no shadow on the moves before it.
const OWN_SHARE: f64 = 0.75;
/// Each point of an apparent loss adds this much to the share of it that is believed: no noise fakes a large one.
const CONVICTION: f64 = 2.0;

/// A mean of expected scores, weighted by nodes.
#[derive(Debug, Default, Clone, Copy)]
struct Mean {
    value: f64,
    weight: f64,
}

impl Mean {
    fn with(self, other: Self) -> Self {
        let weight = self.weight + other.weight;
        let share = if weight > 0.0 { other.weight / weight } else { 0.0 };
        Self { value: self.value + share * (other.value - self.value), weight }
    }

    fn for_opponent(self, credit: f64) -> Self {
        Self { value: 1.0 - self.value, weight: self.weight * credit }
    }
}

/// What is known of one move.
#[derive(Debug, Clone, Copy)]
pub struct Evidence {
    mv: Move,
    is_forced: bool,
    best: Mean,
    played: Mean,
    deepest: Option<Look>,
}

/// The mover's expected score after the best move and after the one played.
#[derive(Debug, Default, Clone, Copy)]
pub struct Estimate {
    pub best: f64,
    pub played: f64,
}

impl Estimate {
    /// How far the played move seems to fall short.
    pub fn gap(self) -> f64 {
        (self.best - self.played).max(0.0)
    }
}

impl Evidence {
    pub fn new(mv: Move, is_forced: bool) -> Self {
        Self { mv, is_forced, best: Mean::default(), played: Mean::default(), deepest: None }
    }

    pub fn is_forced(&self) -> bool {
        self.is_forced
    }

    /// The nodes of the deepest look, if there was one.
    pub fn nodes(&self) -> Option<u64> {
        self.deepest.map(|look| look.nodes)
    }

    /// Adds a look that is deeper than those before.
    pub fn add(&mut self, look: Look, calibration: Calibration) {
        let measured = |cp| Mean { value: calibration.expected_score(cp), weight: look.nodes as f64 };
        self.best = self.best.with(measured(look.seen.best_cp));
        self.played = self.played.with(measured(look.seen.played_cp));
        self.deepest = Some(look);
    }

    /// The engine's own move loses nothing.
    fn apparent_loss(&self, estimate: Estimate) -> f64 {
        if self.deepest.is_some_and(|look| !look.agrees) { estimate.gap() } else { 0.0 }
    }
}

/// An estimate for each move. The last one must have had a look.
pub fn estimate(evidence: &[Evidence]) -> Vec<Estimate> {
    let (mut estimates, mut hindsight) = (vec![Estimate::default(); evidence.len()], Mean::default());
    for (ply, own) in evidence.iter().enumerate().rev() {
        let before = ply.checked_sub(1).map_or_else(Mean::default, |previous| evidence[previous].played);
        let played = own.played.with(hindsight.for_opponent(1.0)).value;
        let best = if own.deepest.is_some() { own.best.with(before.for_opponent(FORESIGHT)).value } else { played };
        estimates[ply] = Estimate { best, played };
        let gap = own.apparent_loss(estimates[ply]);
        let loss = gap * (OWN_SHARE + gap).min(1.0);
        let fade = if own.deepest.is_some() { HINDSIGHT_FADE } else { 1.0 };
        hindsight = Mean { value: played + loss, weight: own.played.weight + fade * hindsight.weight };
    }
    estimates
}

/// The verdicts, with `credence` of a small apparent loss believed.
pub fn conclude(evidence: &[Evidence], calibration: Calibration, credence: f64) -> Vec<Verdict> {
    let mut verdicts: Vec<Verdict> = Vec::with_capacity(evidence.len());
    for (own, estimate) in evidence.iter().zip(estimate(evidence)).rev() {
        let (best, [best_cp, played_cp]) = match (own.deepest, verdicts.last()) {
            // A mate is proved, so it is neither pooled nor doubted.
            (Some(Look { seen, .. }), _) if seen.has_mate() => (seen.best, [seen.best_cp, seen.played_cp]),
            (None, Some(reply)) if Verdict::is_mate(reply.best_cp) => {
                (own.mv, [reply.best_cp.signum() - reply.best_cp; 2])
            }
            (deepest, _) => {
                let gap = own.apparent_loss(estimate);
                let loss = gap * (credence + CONVICTION * gap).min(1.0);
                let scores = [estimate.played + loss, estimate.played].map(|score| calibration.centipawns(score));
                (deepest.map_or(own.mv, |look| look.seen.best), scores)
            }
        };
        verdicts.push(Verdict { is_forced: own.is_forced, ..Verdict::compare((own.mv, played_cp), (best, best_cp)) });
    }
    verdicts.reverse();
    verdicts
}

#[cfg(test)]
mod tests {
    use super::*;

    const RULER: Calibration = Calibration { centipawns_per_logit: 200, misfit: 0 };
    const ONLY_MOVE: &[(u64, i16, i16)] = &[];

    /// The best and played scores of moves that had these looks, each given as nodes, best and played score.
    fn concluded(moves: &[&[(u64, i16, i16)]], credence: f64) -> Vec<(i16, i16)> {
        let [played, other] = ["h2e2", "b2e2"].map(|mv| mv.parse().unwrap());
        let evidence = moves.iter().map(|looks| {
            let mut evidence = Evidence::new(played, looks.is_empty());
            for &(nodes, best_cp, played_cp) in *looks {
                let agrees = best_cp == played_cp;
                let seen = Verdict { best: if agrees { played } else { other }, best_cp, played_cp, is_forced: false };
                evidence.add(Look { seen, nodes, agrees }, RULER);
            }
            evidence
        });
        let verdicts = conclude(&evidence.collect::<Vec<_>>(), RULER, credence);
        verdicts.iter().map(|verdict| (verdict.best_cp, verdict.played_cp)).collect()
    }

    #[test]
    fn looks_count_by_their_nodes() {
        assert_eq!(concluded(&[&[(100, 40, 0), (300, 20, 0)]], 1.0), [(25, 0)]);
    }

    #[test]
    fn the_engines_own_move_loses_nothing_whatever_follows() {
        let [(best, played), _] = concluded(&[&[(100, 90, 0), (300, 0, 0)], &[(300, 400, 400)]], 1.0)[..] else {
            panic!()
        };
        assert!(best == played && played < -100, "{best} {played}");
    }

    #[test]
    fn hindsight_clears_a_sacrifice_and_convicts_a_slip() {
        let loss = |reply| {
            let (best, played) = concluded(&[&[(100, 0, -50)], &[(900, reply, reply)]], 1.0)[0];
            best - played
        };
        assert_eq!([loss(-80), loss(50)], [0, 50]);
        assert!(loss(200) > 150);
    }

    #[test]
    fn a_blunder_is_all_its_own() {
        let game = concluded(&[&[(100, 10, 0)], &[(100, 0, 0)], &[(900, 0, -600)]], 1.0);
        assert_eq!(game, [(10, 0), (0, 0), (0, -600)]);
    }

    #[test]
    fn doubt_shrinks_a_small_loss_but_not_a_blunder() {
        assert_eq!(concluded(&[&[(100, 20, 0)]], 0.5), [(11, 0)]);
        assert_eq!(concluded(&[&[(100, 0, -400)]], 0.5), [(0, -400)]);
    }

    #[test]
    fn only_moves_pass_scores_and_mates_back() {
        assert_eq!(concluded(&[ONLY_MOVE, &[(100, 70, 70)]], 0.5), [(-70, -70), (70, 70)]);
        let missed_mate = concluded(&[ONLY_MOVE, &[(100, 29_997, 300)]], 0.5);
        assert_eq!(missed_mate, [(-29_996, -29_996), (29_997, 300)]);
    }
}
