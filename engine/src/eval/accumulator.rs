//! Runs the network along a search's line, updating the board layer move by move and only when asked for a score.

use std::sync::Arc;

use xiangqi::repetition::NO_CAPTURE_LIMIT;
use xiangqi::{BySide, Move, Piece, Position, Side};

use super::features::PlayFeatures;
use super::network::Row;
use super::{ACTIVATION_ONE, BOARD_WIDTH, CENTIPAWNS_PER_UNIT, Network, OUTPUT_WEIGHT_ONE, PLAY_WIDTH};
use super::{features, is_book_draw};
use crate::Score;
use crate::cpu::natively;
use crate::score::MAX_PLY;

/// What is left of an advantage in a book draw: enough to keep pressing, too little to look like a win.
const BOOK_DRAW_DIVISOR: i32 = 12;
const LARGEST_SCORE: i32 = 4000;

/// Which instructions run the network. Both give the same integers.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Instructions {
    /// The widest vectors that this processor has: AVX-512, AVX2 or NEON.
    #[default]
    Vector,
    /// One value at a time, worked out from the whole board: the plain statement of the network.
    Scalar,
}

/// The board layer for one position of the line, and the move that led there.
#[derive(Clone)]
struct Entry {
    views: BySide<Row<BOARD_WIDTH>>,
    is_current: bool,
    /// `None` after a pass.
    change: Option<Change>,
}

#[derive(Clone, Copy)]
struct Change {
    mv: Move,
    mover: Piece,
    captured: Option<Piece>,
}

pub(crate) struct Evaluator {
    network: Arc<Network>,
    instructions: Instructions,
    line: Vec<Entry>,
}

impl Evaluator {
    pub fn new(network: Arc<Network>, instructions: Instructions) -> Self {
        let entry = Entry { views: BySide([Row([0; BOARD_WIDTH]); 2]), is_current: false, change: None };
        Self { network, instructions, line: vec![entry; MAX_PLY + 1] }
    }

    pub fn set_root(&mut self, position: &Position) {
        let views = BySide::from_fn(|viewer| view(&self.network, position, viewer));
        self.line[0] = Entry { views, is_current: true, change: None };
    }

    /// Notes that `mv`, or a pass, is played in `position`, which stands at `ply`.
    #[inline]
    pub fn play(&mut self, ply: usize, position: &Position, mv: Option<Move>) {
        let entry = &mut self.line[ply + 1];
        entry.is_current = false;
        entry.change = mv
            .and_then(|mv| Some(Change { mv, mover: position.piece_at(mv.from)?, captured: position.piece_at(mv.to) }));
    }

    /// The value to its mover of `position`, which stands at `ply` of the line.
    #[inline]
    pub fn evaluate(&mut self, ply: usize, position: &Position) -> Score {
        match self.instructions {
            Instructions::Vector => natively(
                #[inline(always)]
                || with_endings(run_vector(&self.network, &mut self.line[..=ply], position), position),
            ),
            Instructions::Scalar => with_endings(run_scalar(&self.network, position), position),
        }
    }

    /// An advantage fades as the no-capture limit nears. This is kept apart because the hash ignores that count.
    #[inline]
    pub fn faded(score: Score, position: &Position) -> Score {
        let limit = i32::from(NO_CAPTURE_LIMIT);
        let quiet = i32::from(position.quiet_plies()).min(limit);
        Score(score.0 - score.0 * quiet * quiet / (limit * limit * 4 / 3))
    }
}

#[inline(always)]
fn with_endings(raw: i32, position: &Position) -> Score {
    let leader = if raw > 0 { position.turn() } else { !position.turn() };
    let known = if is_book_draw(position, leader) { raw / BOOK_DRAW_DIVISOR } else { raw };
    Score(known.clamp(-LARGEST_SCORE, LARGEST_SCORE))
}

fn view(network: &Network, position: &Position, viewer: Side) -> Row<BOARD_WIDTH> {
    let mut sum = Row([0; BOARD_WIDTH]);
    for (square, piece) in position.placement() {
        sum = add(sum, &network.board[features::board(viewer, piece, square)]);
    }
    sum
}

#[inline(always)]
fn run_vector(network: &Network, line: &mut [Entry], position: &Position) -> i32 {
    let current = line.iter().rposition(|entry| entry.is_current).expect("the root is current");
    for ply in current..line.len() - 1 {
        let [before, after] = line.get_disjoint_mut([ply, ply + 1]).expect("both plies are on the line");
        update(network, before, after);
    }
    let views = &line[line.len() - 1].views;
    let output = &network.outputs[features::stage(position)];
    let sum = weighted_squares(&views[position.turn()], &output.mover)
        + weighted_squares(&views[!position.turn()], &output.opponent)
        + weighted_squares(&play_layer(network, position), &output.play);
    centipawns(sum, output.bias)
}

fn run_scalar(network: &Network, position: &Position) -> i32 {
    let output = &network.outputs[features::stage(position)];
    let [mover, opponent] = [position.turn(), !position.turn()].map(|viewer| view(network, position, viewer));
    let play = play_layer(network, position);
    let hidden = mover.0.iter().chain(&opponent.0).chain(&play.0);
    let weights = output.mover.0.iter().chain(&output.opponent.0).chain(&output.play.0);
    let terms = hidden
        .zip(weights)
        .map(|(&value, &weight)| i64::from(value.clamp(0, ACTIVATION_ONE)).pow(2) * i64::from(weight));
    centipawns(terms.sum(), output.bias)
}

#[inline(always)]
fn update(network: &Network, before: &Entry, after: &mut Entry) {
    after.is_current = true;
    let Some(Change { mv, mover, captured }) = after.change else {
        after.views = before.views;
        return;
    };
    for viewer in Side::ALL {
        let row = |piece, square| &network.board[features::board(viewer, piece, square)].0;
        let (old, left, entered) = (&before.views[viewer].0, row(mover, mv.from), row(mover, mv.to));
        let new = &mut after.views[viewer].0;
        for unit in 0..BOARD_WIDTH {
            new[unit] = old[unit].wrapping_sub(left[unit]).wrapping_add(entered[unit]);
        }
        if let Some(captured) = captured {
            new.iter_mut().zip(row(captured, mv.to)).for_each(|(value, weight)| *value = value.wrapping_sub(*weight));
        }
    }
}

#[inline(always)]
fn play_layer(network: &Network, position: &Position) -> Row<PLAY_WIDTH> {
    let mut features = PlayFeatures::default();
    let mut sum = Row([0; PLAY_WIDTH]);
    for &feature in features.of(position) {
        sum = add(sum, &network.play[usize::from(feature)]);
    }
    sum
}

#[inline(always)]
fn add<const WIDTH: usize>(sum: Row<WIDTH>, row: &Row<WIDTH>) -> Row<WIDTH> {
    Row(std::array::from_fn(|unit| sum.0[unit].wrapping_add(row.0[unit])))
}

/// The first product stays in 16 bits, so that the second becomes a multiply-and-add instruction.
#[inline(always)]
fn weighted_squares<const WIDTH: usize>(hidden: &Row<WIDTH>, weights: &Row<WIDTH>) -> i64 {
    let mut sum = 0_i32;
    for unit in 0..WIDTH {
        let clipped = hidden.0[unit].clamp(0, ACTIVATION_ONE);
        sum = sum.wrapping_add(i32::from(clipped.wrapping_mul(weights.0[unit])) * i32::from(clipped));
    }
    sum.into()
}

#[inline(always)]
fn centipawns(sum: i64, bias: i16) -> i32 {
    const ONE: i64 = ACTIVATION_ONE as i64 * ACTIVATION_ONE as i64 * OUTPUT_WEIGHT_ONE as i64;
    (sum * i64::from(CENTIPAWNS_PER_UNIT) / ONE) as i32 + i32::from(bias)
}
