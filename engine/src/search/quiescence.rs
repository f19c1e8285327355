//! Quiescence search: captures and answers to check, until the position is calm enough to evaluate.

use super::exchange::worth;
use super::node::Window;
use super::picker::Picker;
use super::table::{Bound, Finding};
use super::{Searcher, Stopped};
use crate::Score;
use crate::cpu::natively;
use crate::score::MAX_PLY;

impl Searcher {
    #[inline(never)]
    pub(super) fn quiesce(&mut self, ply: usize, window: Window) -> Result<Score, Stopped> {
        natively(
            #[inline(always)]
            || self.search_captures(ply, window),
        )
    }

    #[inline(always)]
    fn search_captures(&mut self, ply: usize, mut window: Window) -> Result<Score, Stopped> {
        if let Some(score) = self.line.ruling(ply) {
            return Ok(score);
        }
        if ply + 1 >= MAX_PLY {
            return Ok(Score::DRAW);
        }
        let frame = &self.line.frames[ply];
        let (hash, in_check) = (frame.position.hash(), frame.in_check);
        let stored = self.table.probe(hash, ply);
        if let Some(stored) = stored.filter(|stored| window.alpha + 1 == window.beta && stored.settles(window.beta)) {
            return Ok(stored.score);
        }

        let (raw, evaluation) = if in_check { (Score::DRAW, Score::mated_at(ply)) } else { self.evaluate(ply, stored) };
        let better_guess =
            stored.filter(|stored| !in_check && stored.settles(evaluation) && !stored.score.is_decisive());
        let (mut best_score, mut best) = (better_guess.map_or(evaluation, |stored| stored.score), None);
        if best_score < window.beta {
            window.alpha = window.alpha.max(best_score);
            let hash_move = stored.and_then(|stored| stored.best);
            let mut picker = if in_check {
                Picker::all(hash_move, None, self.line.preceding(ply), 0)
            } else {
                Picker::good_captures(hash_move.filter(|mv| self.line.frames[ply].position.role_at(mv.to).is_some()))
            };
            while let Some(mv) = picker.next(&self.line.frames[ply].position, &self.history) {
                let position = &self.line.frames[ply].position;
                if !position.keeps_king_safe(mv, in_check) {
                    continue;
                }
                let gives_check = position.gives_check(mv);
                // Delta pruning.
                let hope = evaluation + position.role_at(mv.to).map_or(0, worth) + self.tuning.delta;
                if !in_check && !gives_check && hope <= window.alpha {
                    best_score = best_score.max(hope);
                    continue;
                }
                self.play(ply, mv, gives_check)?;
                let score = -self.quiesce(ply + 1, window.for_opponent())?;
                best_score = best_score.max(score);
                if score > window.alpha {
                    (window.alpha, best) = (score, Some(mv));
                    if score >= window.beta {
                        break;
                    }
                }
                // One way out of check is enough to show that it is no mate.
                if !best_score.is_loss() {
                    picker.skip_quiets();
                }
            }
        }
        let bound = if best_score >= window.beta { Bound::Lower } else { Bound::Upper };
        if stored.is_none_or(|stored| stored.depth <= 0) {
            self.table.store(hash, ply, Finding { best, score: best_score, evaluation: raw, depth: 0, bound });
        }
        Ok(best_score)
    }
}
