//! Static evaluation: a small quantised network, corrected by knowledge of drawn endings.

mod accumulator;
mod endings;
pub mod features;
mod network;

pub(crate) use accumulator::Evaluator;
pub use accumulator::Instructions;
pub use endings::is_book_draw;
pub use network::{
    ACTIVATION_ONE, BOARD_WIDTH, CENTIPAWNS_PER_UNIT, Network, OUTPUT_WEIGHT_ONE, PLAY_WIDTH, STAGES, WrongNetworkSize,
};
