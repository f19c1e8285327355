//! Iterative deepening, and what a caller can ask of it.

mod exchange;
mod history;
mod line;
mod node;
mod picker;
mod quiescence;
mod table;
mod tuning;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use arrayvec::ArrayVec;
use xiangqi::{Game, Move, MoveList};

pub use tuning::Tuning;

use self::history::History;
use self::line::Line;
use self::node::Window;
use self::table::Table;
use crate::Score;
use crate::eval::{Evaluator, Instructions, Network};
use crate::score::MAX_PLY;

const MAX_DEPTH: u8 = 64;
/// Nodes between looks at the clock.
const POLL_INTERVAL: u64 = 256;

/// When a search ends, and among which moves it chooses. The first iteration is always completed.
#[derive(Debug, Default, Clone)]
pub struct Limits {
    /// The most nodes.
    pub nodes: Option<u64>,
    /// No iteration begins after this many nodes. One that is cut short does not improve the score.
    pub enough_nodes: Option<u64>,
    /// The last iteration.
    pub depth: Option<u8>,
    /// The most time. This makes the result depend on the machine.
    pub time: Option<Duration>,
    /// Ends the search when set.
    pub stop: Option<Arc<AtomicBool>>,
    /// The root moves to consider; all of them when none of these is legal.
    pub only: Vec<Move>,
}

impl Limits {
    /// A node limit alone.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }
}

/// The outcome of a search so far.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Report {
    /// The move chosen.
    pub best: Move,
    /// Its exact score at `depth`.
    pub score: Score,
    /// The iteration that gave the score.
    pub depth: u8,
    /// The nodes searched.
    pub nodes: u64,
    /// The expected line, starting with `best`.
    pub pv: Vec<Move>,
}

/// The search, with what it remembers from one position to the next.
pub struct Searcher {
    tuning: Tuning,
    evaluator: Evaluator,
    table: Table,
    history: History,
    line: Line,
    /// The best line from each ply, last move first.
    variations: Vec<ArrayVec<Move, MAX_PLY>>,
    root_moves: MoveList,
    /// The best move and score of the root's latest search, which may be unfinished.
    root_best: Option<(Move, Score)>,
    root_depth: i32,
    limits: Limits,
    started: Instant,
    nodes: u64,
    next_poll: u64,
}

/// A limit was reached; the scores on the way up mean nothing.
struct Stopped;

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
    }
}

impl Searcher {
    /// The size of the hash table unless [`Self::resize_table`] is called.
    pub const DEFAULT_MEGABYTES: usize = 4;

    /// The engine as it is shipped.
    pub fn new() -> Self {
        Self::custom(Network::embedded(), Instructions::Vector, Tuning::default())
    }

    /// An engine with other parts, for training and testing.
    pub fn custom(network: Arc<Network>, instructions: Instructions, tuning: Tuning) -> Self {
        Self {
            tuning,
            evaluator: Evaluator::new(network, instructions),
            table: Table::new(Self::DEFAULT_MEGABYTES),
            history: History::new(),
            line: Line::new(),
            variations: vec![ArrayVec::new(); MAX_PLY + 2],
            root_moves: MoveList::new(),
            root_best: None,
            root_depth: 0,
            limits: Limits::default(),
            started: Instant::now(),
            nodes: 0,
            next_poll: 0,
        }
    }

    /// Replaces the hash table with an empty one of this size.
    pub fn resize_table(&mut self, megabytes: usize) {
        self.table = Table::new(megabytes);
    }

    /// Forgets everything, so that the next search is that of a new searcher.
    pub fn clear(&mut self) {
        self.table.clear();
        self.history.clear();
    }

    /// Searches the game's last position. `None` means that there is no legal move.
    pub fn search(&mut self, game: &Game, limits: &Limits, mut on_iteration: impl FnMut(&Report)) -> Option<Report> {
        self.root_moves = game.end().legal_moves();
        if self.root_moves.iter().any(|mv| limits.only.contains(mv)) {
            self.root_moves.retain(|mv| limits.only.contains(mv));
        }
        if self.root_moves.is_empty() {
            return None;
        }
        (self.limits, self.started, self.nodes, self.next_poll) = (limits.clone(), Instant::now(), 0, 0);
        self.line.set_root(game);
        self.evaluator.set_root(game.end());
        self.table.begin_search();
        self.root_best = None;

        let mut report: Option<Report> = None;
        for depth in 1..=limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) {
            self.root_depth = depth.into();
            let Ok(score) = self.aspirate(report.as_ref().map(|last| last.score)) else { break };
            let pv: Vec<Move> = self.variations[0].iter().rev().copied().collect();
            on_iteration(report.insert(Report { best: pv[0], score, depth, nodes: self.nodes, pv }));
            let is_mate_certain = score.mate_plies().is_some_and(|plies| 2 * plies.abs() + 4 <= self.root_depth);
            if is_mate_certain || limits.enough_nodes.is_some_and(|enough| self.nodes >= enough) {
                break;
            }
        }
        let mut report = report.expect("the first iteration is always completed");
        report.nodes = self.nodes;
        // A move that overtook the best one in the unfinished iteration is known to be better.
        if let Some((best, score)) = self.root_best.filter(|&(best, _)| best != report.best) {
            report = Report { best, score, pv: vec![best], ..report };
        }
        Some(report)
    }

    /// Searches the root in a window around the last score, widening it until the score falls inside.
    fn aspirate(&mut self, last: Option<Score>) -> Result<Score, Stopped> {
        let mut margin = self.tuning.aspiration;
        let mut window = match last {
            Some(score) if self.root_depth >= 4 && !score.is_decisive() => {
                Window { alpha: score - margin, beta: score + margin }
            }
            _ => Window { alpha: -Score::INFINITE, beta: Score::INFINITE },
        };
        loop {
            let score = self.search_root(window)?;
            if score <= window.alpha {
                window.alpha = (score - margin).max(-Score::INFINITE);
            } else if score >= window.beta {
                window.beta = (score + margin).min(Score::INFINITE);
            } else {
                return Ok(score);
            }
            margin *= 2;
        }
    }

    /// Plays a legal move at `ply`, or stops the search if a limit is reached.
    #[inline(always)]
    fn play(&mut self, ply: usize, mv: Move, gives_check: bool) -> Result<(), Stopped> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        let position = &self.line.frames[ply].position;
        self.table.prefetch(position.hash_after(mv));
        self.evaluator.play(ply, position, Some(mv));
        self.line.play(ply, mv, gives_check);
        Ok(())
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        let Limits { nodes, time, stop, .. } = &self.limits;
        let most = nodes.unwrap_or(u64::MAX);
        self.next_poll = most.min(self.nodes + POLL_INTERVAL);
        let is_over = self.nodes >= most
            || time.is_some_and(|time| self.started.elapsed() >= time)
            || stop.as_ref().is_some_and(|stop| stop.load(Ordering::Relaxed));
        if is_over && self.root_depth > 1 { Err(Stopped) } else { Ok(()) }
    }
}
