//! The positions from the game's last capture down to the node being searched.

use xiangqi::repetition::{self, NO_CAPTURE_LIMIT};
use xiangqi::{Game, Move, Position};

use super::history::{Place, Preceding};
use crate::Score;
use crate::score::MAX_PLY;

/// The state of one ply of the search.
#[derive(Clone)]
pub struct Frame {
    pub position: Position,
    pub in_check: bool,
    /// `None` in check.
    pub evaluation: Option<Score>,
    pub killer: Option<Move>,
    /// The move that led here; `None` at the root and after a pass.
    pub arrival: Option<Place>,
    /// How many plies back a repetition could lie: to the last capture or pass.
    reversible: usize,
}

pub struct Line {
    pub frames: Vec<Frame>,
    /// The hash of each position before the current one, and the move played there.
    hashes: Vec<u64>,
    moves: Vec<Move>,
    /// The index of the root in `hashes`.
    root: usize,
}

impl Line {
    pub fn new() -> Self {
        let position = Position::default();
        let frame = Frame { position, in_check: false, evaluation: None, killer: None, arrival: None, reversible: 0 };
        Self { frames: vec![frame; MAX_PLY + 2], hashes: Vec::new(), moves: Vec::new(), root: 0 }
    }

    pub fn set_root(&mut self, game: &Game) {
        let plies = game.moves().len();
        self.root = plies.min(game.end().quiet_plies().min(NO_CAPTURE_LIMIT).into());
        self.hashes.clear();
        self.hashes.extend(game.positions().take(plies).skip(plies - self.root).map(|position| position.hash()));
        self.moves.clear();
        self.moves.extend(&game.moves()[plies - self.root..]);
        self.frames.iter_mut().for_each(|frame| frame.killer = None);
        let root = &mut self.frames[0];
        (root.position, root.in_check, root.reversible) = (game.end().clone(), game.end().is_check(), self.root);
    }

    /// Fills the next frame with the position after a legal move.
    #[inline(always)]
    pub fn play(&mut self, ply: usize, mv: Move, gives_check: bool) {
        let (parent, child) = self.descend(ply);
        let (hash, side) = (parent.position.hash(), parent.position.turn());
        child.position.play_unchecked(mv);
        child.in_check = gives_check;
        child.arrival = parent.position.role_at(mv.from).map(|role| Place::new(side, role, mv.to));
        child.reversible = if child.position.quiet_plies() == 0 { 0 } else { parent.reversible + 1 };
        let depth = self.root + ply;
        // A pass leaves no entry, but nothing looks back across one.
        self.hashes.resize(depth, 0);
        self.moves.resize(depth, mv);
        self.hashes.push(hash);
        self.moves.push(mv);
    }

    #[inline(always)]
    pub fn pass(&mut self, ply: usize) {
        let (_, child) = self.descend(ply);
        child.position.pass();
        (child.in_check, child.arrival, child.reversible) = (false, None, 0);
    }

    #[inline(always)]
    fn descend(&mut self, ply: usize) -> (&Frame, &mut Frame) {
        let [parent, child] = self.frames.get_disjoint_mut([ply, ply + 1]).expect("the search stops at its last ply");
        child.position.clone_from(&parent.position);
        (parent, child)
    }

    #[inline(always)]
    pub fn preceding(&self, ply: usize) -> Preceding {
        [self.frames[ply].arrival, self.frames[ply.saturating_sub(1)].arrival]
    }

    /// The score, if repetition or the no-capture limit ends the game at this ply.
    ///
    /// A position that the search itself repeats is judged at once, since it could do so again. One from the game must
    /// come a third time, because a player may repeat once and then vary.
    #[inline(always)]
    pub fn ruling(&self, ply: usize) -> Option<Score> {
        let Frame { position, reversible, .. } = &self.frames[ply];
        if position.quiet_plies() >= NO_CAPTURE_LIMIT {
            return Some(if position.legal_moves().is_empty() { Score::mated_at(ply) } else { Score::DRAW });
        }
        let here = self.root + ply;
        let mut earlier = (4..=*reversible).step_by(2).filter(|back| self.hashes[here - back] == position.hash());
        let back = earlier.next().filter(|&back| back < ply || earlier.next().is_some())?;
        Some(match repetition::offender(position, &self.moves[here - back..here]) {
            None => Score::DRAW,
            Some(side) if side == position.turn() => Score::mated_at(ply),
            Some(_) => -Score::mated_at(ply),
        })
    }
}
