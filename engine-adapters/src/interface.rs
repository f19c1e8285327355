//! What can be asked of an engine, and what it answers.

use xiangqi::{Game, Move};

use crate::EngineError;

/// A xiangqi engine with one thread.
pub trait Engine: Send {
    /// What the engine does natively. Every query is answered either way, but perhaps at a higher cost.
    fn capabilities(&self) -> Capabilities;

    /// Forgets every earlier search.
    fn clear(&mut self) -> Result<(), EngineError>;

    /// Searches one position. It sees no move of the game after [`Query::ply`].
    fn search(&mut self, query: &Query) -> Result<Reply, EngineError>;
}

/// What an engine does natively.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Capabilities {
    /// It can keep to [`Query::only`]. Otherwise each of those moves costs a search of the position after it.
    pub restricts_root: bool,
    /// It stops at a node limit. Otherwise the limit becomes a depth.
    pub counts_nodes: bool,
    /// A search profits from the earlier ones.
    pub keeps_hash: bool,
    /// A short search straight after [`Engine::clear`] can be trusted. No probe shows this, so it is assumed only of
    /// the built-in engine: Pikafish-HCE then sees three times the losses that it sees with a warm hash.
    pub is_steady_when_cleared: bool,
}

/// A position to search, with its history and limits.
#[derive(Debug, Clone, Copy)]
pub struct Query<'a> {
    /// The game that leads to the position.
    pub game: &'a Game,
    /// The position is the one after this many moves.
    pub ply: usize,
    /// The nodes to spend. The built-in engine keeps to this on average, and never takes more than twice as many.
    pub nodes: u64,
    /// Also stop at this depth, where the engine takes both limits.
    pub depth: Option<u8>,
    /// The legal root moves to keep; empty keeps all.
    pub only: &'a [Move],
}

impl<'a> Query<'a> {
    /// A search of all moves under a node limit alone.
    pub fn new(game: &'a Game, ply: usize, nodes: u64) -> Self {
        Self { game, ply, nodes, depth: None, only: &[] }
    }
}

/// The result of a search.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reply {
    /// The best move, or `None` when there is no legal one.
    pub best: Option<Move>,
    /// The latest score, from the mover's side: the last exact one, or the bound by which a deeper iteration refuted it.
    pub score: Score,
    /// The depth of the last exact score.
    pub depth: u8,
    /// The nodes searched, or 0 when the engine does not say.
    pub nodes: u64,
    /// The expected line: legal, and starting with `best`.
    pub pv: Vec<Move>,
}

impl Reply {
    /// The reply for a mover who is mated or stalemated.
    pub(crate) const LOST: Self = Self { best: None, score: Score::MatedIn(0), depth: 0, nodes: 0, pv: Vec::new() };
}

/// An evaluation from the mover's side, on the engine's own scale.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Score {
    /// No mate was found.
    Centipawns(i32),
    /// The mover wins in this many plies.
    MateIn(u16),
    /// The mover loses in this many plies.
    MatedIn(u16),
}

impl Score {
    /// The opponent's score one move earlier.
    pub(crate) fn for_previous_mover(self) -> Self {
        match self {
            Self::Centipawns(value) => Self::Centipawns(-value),
            Self::MateIn(plies) => Self::MatedIn(plies.saturating_add(1)),
            Self::MatedIn(plies) => Self::MateIn(plies.saturating_add(1)),
        }
    }

    /// A key that is larger for a better score.
    pub(crate) fn merit(self) -> (i8, i32) {
        match self {
            Self::MatedIn(plies) => (-1, plies.into()),
            Self::Centipawns(value) => (0, value),
            Self::MateIn(plies) => (1, -i32::from(plies)),
        }
    }
}
