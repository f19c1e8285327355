//! Principal-variation search: one node, with the techniques that prune, reduce and extend its moves.

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use xiangqi::Move;

use super::exchange::gains;
use super::picker::Picker;
use super::table::{Bound, Finding};
use super::{Searcher, Stopped};
use crate::Score;
use crate::cpu::natively;
use crate::eval::Evaluator;
use crate::score::MAX_PLY;

/// Reductions are worked out in fractions of a ply.
const PLY: i32 = 1024;
/// The deepest nodes that are pruned on their evaluation alone.
const SHALLOW: i32 = 8;

/// The scores between which a search must be exact.
#[derive(Debug, Clone, Copy)]
pub struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    /// The window that asks only whether a score reaches `beta`.
    fn below(beta: Score) -> Self {
        Self { alpha: beta - 1, beta }
    }

    pub fn for_opponent(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// A position to search.
#[derive(Clone, Copy)]
struct Node {
    ply: usize,
    depth: i32,
    window: Window,
    expects_cutoff: bool,
    /// A move to leave out, to see whether it is the only good one.
    excluded: Option<Move>,
}

impl Node {
    fn child(self, depth: i32, window: Window, expects_cutoff: bool) -> Self {
        Self { ply: self.ply + 1, depth, window: window.for_opponent(), expects_cutoff, excluded: None }
    }
}

/// What is known of a node before its moves are tried.
#[derive(Clone, Copy)]
struct Outlook {
    stored: Option<Finding>,
    /// As the network gave it.
    raw: Score,
    /// Whether the evaluation is above that of two plies ago.
    improving: bool,
}

/// A legal move about to be searched.
#[derive(Clone, Copy)]
struct Candidate {
    mv: Move,
    /// 1 for the first.
    number: i32,
    is_quiet: bool,
    gives_check: bool,
    history: i32,
}

impl Searcher {
    pub(super) fn search_root(&mut self, window: Window) -> Result<Score, Stopped> {
        self.node::<true>(Node { ply: 0, depth: self.root_depth, window, expects_cutoff: false, excluded: None })
    }

    #[inline(never)]
    fn node<const PV: bool>(&mut self, node: Node) -> Result<Score, Stopped> {
        natively(
            #[inline(always)]
            || self.search_node::<PV>(node),
        )
    }

    #[inline(always)]
    fn search_node<const PV: bool>(&mut self, mut node: Node) -> Result<Score, Stopped> {
        let ply = node.ply;
        if PV {
            self.variations[ply].clear();
        }
        if node.depth <= 0 || ply + 1 >= MAX_PLY {
            return self.quiesce(ply, node.window);
        }
        if ply > 0 {
            if let Some(score) = self.line.ruling(ply) {
                return Ok(score);
            }
            // Mate distance: nothing here can beat a mate that is already in hand.
            if -Score::mated_at(ply + 1) <= node.window.alpha {
                return Ok(node.window.alpha);
            }
        }
        let stored = self.table.probe(self.line.frames[ply].position.hash(), ply);
        if let Some(stored) = stored
            && !PV
            && node.excluded.is_none()
            && stored.depth >= node.depth
            && stored.settles(node.window.beta)
        {
            return Ok(stored.score);
        }

        let outlook = self.look_ahead(ply, stored);
        if !PV
            && node.excluded.is_none()
            && let Some(score) = self.cut_early(node, outlook)?
        {
            return Ok(score);
        }
        // Internal iterative reduction: a node that no earlier iteration valued is unlikely to matter.
        let has_hash_move = stored.is_some_and(|stored| stored.best.is_some());
        if ply > 0 && node.depth >= self.tuning.unhashed_depth && !has_hash_move && (PV || node.expects_cutoff) {
            node.depth -= 1;
        }
        self.try_moves::<PV>(node, outlook)
    }

    /// The network's score for the position at `ply`, and the same with every correction. Not for use in check.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, ply: usize, stored: Option<Finding>) -> (Score, Score) {
        let position = &self.line.frames[ply].position;
        let raw = stored.map_or_else(|| self.evaluator.evaluate(ply, position), |stored| stored.evaluation);
        (raw, Evaluator::faded(raw, position) + self.history.correction(position) * self.tuning.correction / 64)
    }

    #[inline(always)]
    fn look_ahead(&mut self, ply: usize, stored: Option<Finding>) -> Outlook {
        let evaluated = (!self.line.frames[ply].in_check).then(|| self.evaluate(ply, stored));
        let evaluation = evaluated.map(|(_, corrected)| corrected);
        let raw = evaluated.map_or(Score::DRAW, |(raw, _)| raw);
        let frames = &mut self.line.frames;
        frames[ply].evaluation = evaluation;
        frames[ply + 1].killer = None;
        if stored.is_none() && evaluated.is_some() {
            let finding = Finding { best: None, score: raw, evaluation: raw, depth: -1, bound: Bound::Unknown };
            self.table.store(frames[ply].position.hash(), ply, finding);
        }
        Outlook { stored, raw, improving: ply >= 2 && evaluation > frames[ply - 2].evaluation }
    }

    /// A score for a node so far outside the window that its moves need no search.
    #[inline(always)]
    fn cut_early(&mut self, node: Node, outlook: Outlook) -> Result<Option<Score>, Stopped> {
        let Node { ply, depth, window: Window { beta, .. }, .. } = node;
        let frame = &self.line.frames[ply];
        let Some(evaluation) = frame.evaluation.filter(|_| !beta.is_decisive()) else { return Ok(None) };
        let better_guess = outlook.stored.filter(|stored| stored.settles(evaluation) && !stored.score.is_decisive());
        let estimate = better_guess.map_or(evaluation, |stored| stored.score);

        // Reverse futility.
        let margin = self.tuning.reverse_futility * (2 * depth - i32::from(outlook.improving)) / 2;
        if depth <= SHALLOW && estimate - margin >= beta {
            return Ok(Some(Score((estimate.0 + beta.0) / 2)));
        }
        // Null move. With no chariot, horse or cannon, having to move is often what loses.
        let position = &frame.position;
        let can_wait = !(position.majors() & position.by_side(position.turn())).is_empty();
        if depth >= self.tuning.null_move_depth && estimate >= beta && frame.arrival.is_some() && can_wait {
            let reduction = self.tuning.null_move_reduction + depth / 3 + ((estimate.0 - beta.0) / 120).min(3);
            self.evaluator.play(ply, position, None);
            self.line.pass(ply);
            let score = -self.node::<false>(node.child(depth - reduction, node.window, !node.expects_cutoff))?;
            if score >= beta {
                return Ok(Some(if score.is_decisive() { beta } else { score }));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn try_moves<const PV: bool>(&mut self, mut node: Node, outlook: Outlook) -> Result<Score, Stopped> {
        let ply = node.ply;
        let preceding = self.line.preceding(ply);
        let root_move = self.root_best.filter(|_| ply == 0).map(|(mv, _)| mv);
        let hash_move = root_move.or(outlook.stored.and_then(|stored| stored.best));
        let mut picker = Picker::all(hash_move, self.line.frames[ply].killer, preceding, self.tuning.flight);
        let (mut best_score, mut best, mut number) = (-Score::INFINITE, None, 0);
        let mut failures = ArrayVec::<Move, 32>::new();

        while let Some(mv) = picker.next(&self.line.frames[ply].position, &self.history) {
            let Some(candidate) = self.candidate(node, mv, number + 1) else { continue };
            number += 1;
            // Pruning along the principal variation would make its score jump from one iteration to the next.
            if !PV && !best_score.is_loss() && self.is_hopeless(node, outlook, candidate, &mut picker) {
                continue;
            }
            let mut depth = node.depth - 1;
            if let Some(stored) = outlook.stored.filter(|_| Some(mv) == hash_move) {
                match self.test_singularity::<PV>(node, stored)? {
                    Singularity::Extend(plies) => depth += plies,
                    Singularity::Cutoff(score) => return Ok(score),
                }
            }
            self.play(ply, mv, candidate.gives_check)?;
            let score = self.search_move::<PV>(node, outlook, candidate, depth)?;

            best_score = best_score.max(score);
            if score > node.window.alpha {
                best = Some(mv);
                if PV {
                    self.extend_variation(ply, mv, score);
                }
                if score >= node.window.beta {
                    self.learn_cutoff(node, candidate, &failures);
                    break;
                }
                node.window.alpha = score;
            } else if !failures.is_full() {
                failures.push(mv);
            }
        }
        if number == 0 {
            return Ok(if node.excluded.is_some() { node.window.alpha } else { Score::mated_at(ply) });
        }
        self.remember(node, outlook, best, best_score);
        Ok(best_score)
    }

    #[inline(always)]
    fn candidate(&self, node: Node, mv: Move, number: i32) -> Option<Candidate> {
        let frame = &self.line.frames[node.ply];
        let position = &frame.position;
        let is_wanted = if node.ply == 0 { self.root_moves.contains(&mv) } else { Some(mv) != node.excluded };
        if !is_wanted || !position.keeps_king_safe(mv, frame.in_check) {
            return None;
        }
        let (role, is_quiet) = (position.role_at(mv.from)?, position.role_at(mv.to).is_none());
        let history =
            if is_quiet { self.history.quiet(position.turn(), role, mv, self.line.preceding(node.ply)) } else { 0 };
        Some(Candidate { mv, number, is_quiet, gives_check: position.gives_check(mv), history })
    }

    /// Whether a move can be passed over because it comes late, cannot reach alpha or loses material.
    #[inline(always)]
    fn is_hopeless(&self, node: Node, outlook: Outlook, candidate: Candidate, picker: &mut Picker) -> bool {
        let (tuning, frame, depth) = (&self.tuning, &self.line.frames[node.ply], node.depth);
        // Late-move pruning.
        if candidate.number >= (tuning.late_moves + depth * depth) / (2 - i32::from(outlook.improving)) {
            picker.skip_quiets();
        }
        if !candidate.is_quiet || candidate.gives_check {
            return !gains(&frame.position, candidate.mv, -tuning.losing_capture * depth);
        }
        let reduced = (depth - self.late_reduction(depth, candidate) / PLY).max(0);
        // Futility.
        let hope = tuning.futility_base + tuning.futility_per_ply * reduced;
        if reduced <= SHALLOW && frame.evaluation.is_some_and(|evaluation| evaluation + hope <= node.window.alpha) {
            return true;
        }
        !gains(&frame.position, candidate.mv, -tuning.losing_quiet * reduced * reduced)
    }

    /// Singular extension: the hash move is searched deeper when no other comes close, and when another also beats
    /// beta the node is cut at once.
    fn test_singularity<const PV: bool>(&mut self, node: Node, stored: Finding) -> Result<Singularity, Stopped> {
        let is_trusted = stored.depth >= node.depth - 3
            && matches!(stored.bound, Bound::Lower | Bound::Exact)
            && !stored.score.is_decisive();
        let has_room = node.ply > 0 && (node.ply as i32) < 2 * self.root_depth;
        if node.depth < self.tuning.singular_depth || !is_trusted || !has_room {
            return Ok(Singularity::Extend(0));
        }
        let bar = stored.score - node.depth;
        let others = Node { depth: (node.depth - 1) / 2, window: Window::below(bar), excluded: stored.best, ..node };
        let score = self.node::<false>(others)?;
        Ok(if score < bar {
            Singularity::Extend(if !PV && score < bar - 20 { 2 } else { 1 })
        } else if bar >= node.window.beta {
            Singularity::Cutoff(bar)
        } else {
            Singularity::Extend(-i32::from(stored.score >= node.window.beta || node.expects_cutoff))
        })
    }

    /// The score of the move just played: first reduced and with a null window, then in full if it surprises.
    #[inline(always)]
    fn search_move<const PV: bool>(
        &mut self,
        node: Node,
        outlook: Outlook,
        candidate: Candidate,
        depth: i32,
    ) -> Result<Score, Stopped> {
        let alpha = node.window.alpha;
        if !PV || candidate.number > 1 {
            let probe = Window::below(alpha + 1);
            let mut reduced = depth;
            if node.depth >= 2 && candidate.number > 1 + i32::from(node.ply == 0) {
                let plies = i32::from(node.expects_cutoff) - i32::from(PV);
                let relief = if candidate.gives_check { self.tuning.check_relief } else { 0 };
                let stagnation = if outlook.improving { 0 } else { PLY / 2 };
                let reduction = (self.late_reduction(node.depth, candidate) + stagnation - relief) / PLY + plies;
                reduced = (depth - reduction).clamp(1, depth.max(1));
            }
            let mut score = -self.node::<false>(node.child(reduced, probe, reduced < depth || !node.expects_cutoff))?;
            if score > alpha && reduced < depth {
                score = -self.node::<false>(node.child(depth, probe, !node.expects_cutoff))?;
            }
            if !PV || score <= alpha {
                return Ok(score);
            }
        }
        Ok(-self.node::<true>(node.child(depth, node.window, false))?)
    }

    /// Late-move reduction, in fractions of a ply.
    #[inline(always)]
    fn late_reduction(&self, depth: i32, candidate: Candidate) -> i32 {
        /// Natural logarithms in 32nds.
        static LOG: LazyLock<[i32; 128]> =
            LazyLock::new(|| std::array::from_fn(|n| (32.0 * libm::log(n.max(1) as f64)) as i32));
        let (log, tuning) = (&*LOG, &self.tuning);
        let growth = log[depth as usize % 128] * log[candidate.number as usize % 128] * tuning.reduction_growth / PLY;
        let base = if candidate.is_quiet { tuning.reduction_base } else { 0 };
        base + growth - candidate.history * PLY / tuning.history_per_ply
    }

    fn extend_variation(&mut self, ply: usize, mv: Move, score: Score) {
        let [here, next] = self.variations.get_disjoint_mut([ply, ply + 1]).expect("there is a line for each ply");
        here.clone_from(next);
        here.push(mv);
        if ply == 0 {
            self.root_best = Some((mv, score));
        }
    }

    fn learn_cutoff(&mut self, node: Node, cutter: Candidate, failures: &[Move]) {
        let preceding = self.line.preceding(node.ply);
        let frame = &mut self.line.frames[node.ply];
        let bonus = (300 * node.depth - 150).min(2400);
        if cutter.is_quiet {
            frame.killer = Some(cutter.mv);
        }
        self.history.reward(&frame.position, cutter.mv, preceding, bonus);
        for &mv in failures.iter().filter(|mv| cutter.is_quiet || frame.position.role_at(mv.to).is_some()) {
            self.history.reward(&frame.position, mv, preceding, -bonus);
        }
    }

    #[inline(always)]
    fn remember(&mut self, node: Node, outlook: Outlook, best: Option<Move>, score: Score) {
        let frame = &self.line.frames[node.ply];
        // The best of some moves says nothing about the position.
        if node.excluded.is_some() || (node.ply == 0 && !self.limits.only.is_empty()) {
            return;
        }
        let bound = match best {
            None => Bound::Upper,
            Some(_) if score >= node.window.beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        let finding = Finding { best, score, evaluation: outlook.raw, depth: node.depth, bound };
        self.table.store(frame.position.hash(), node.ply, finding);
        if let Some(evaluation) = frame.evaluation
            && best.is_none_or(|mv| frame.position.role_at(mv.to).is_none())
            && finding.settles(evaluation)
            && !score.is_decisive()
        {
            self.history.learn_error(&frame.position, evaluation, score, node.depth);
        }
    }
}

enum Singularity {
    Extend(i32),
    Cutoff(Score),
}
