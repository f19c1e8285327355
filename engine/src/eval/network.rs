//! The network's weights and their file.
//!
//! Each side's view of the board features feeds one hidden layer, and the play features a second. The squares of the
//! clipped hidden values, weighted for the stage of the game, add up to the score.

use std::sync::{Arc, LazyLock};

use super::features;

/// Hidden values for each side's view of the board.
pub const BOARD_WIDTH: usize = 128;
/// Hidden values for the play features.
pub const PLAY_WIDTH: usize = 32;
/// Sets of output weights.
pub const STAGES: usize = 4;
/// The integer that stands for a hidden value of 1.
pub const ACTIVATION_ONE: i16 = 255;
/// The integer that stands for an output weight of 1. Weights stay within ±127, so that products fit 16 bits.
pub const OUTPUT_WEIGHT_ONE: i16 = 64;
/// Centipawns for an output of 1.
pub const CENTIPAWNS_PER_UNIT: i32 = 300;

/// One value for each unit of a hidden layer, aligned for vector loads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Row<const WIDTH: usize>(pub [i16; WIDTH]);

#[derive(Debug)]
pub(super) struct Output {
    pub mover: Row<BOARD_WIDTH>,
    pub opponent: Row<BOARD_WIDTH>,
    pub play: Row<PLAY_WIDTH>,
    /// In centipawns.
    pub bias: i16,
}

/// Quantised weights. There are no hidden biases: the kings and the piece counts are always there to act as such.
#[derive(Debug)]
pub struct Network {
    pub(super) board: Vec<Row<BOARD_WIDTH>>,
    pub(super) play: Vec<Row<PLAY_WIDTH>>,
    pub(super) outputs: [Output; STAGES],
}

/// A file that is not a network of this shape.
#[derive(Debug, thiserror::Error)]
#[error("a network has {expected} bytes, not {0}", expected = 2 * Network::WEIGHTS)]
pub struct WrongNetworkSize(usize);

impl Network {
    /// The number of weights.
    pub const WEIGHTS: usize =
        features::BOARD * BOARD_WIDTH + features::PLAY * PLAY_WIDTH + STAGES * (2 * BOARD_WIDTH + PLAY_WIDTH + 1);

    /// The network that is part of the program.
    pub fn embedded() -> Arc<Self> {
        static EMBEDDED: LazyLock<Arc<Network>> = LazyLock::new(|| {
            Arc::new(Network::from_bytes(include_bytes!("../../network.bin")).expect("the embedded network fits"))
        });
        EMBEDDED.clone()
    }

    /// Reads little-endian 16-bit weights: a row for each board feature, a row for each play feature, and then for
    /// each stage the output weights of the mover's view, the opponent's view and the play layer, and a bias.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WrongNetworkSize> {
        if bytes.len() != 2 * Self::WEIGHTS {
            return Err(WrongNetworkSize(bytes.len()));
        }
        let weights = &mut bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes);
        Ok(Self {
            board: (0..features::BOARD).map(|_| row(weights)).collect(),
            play: (0..features::PLAY).map(|_| row(weights)).collect(),
            outputs: std::array::from_fn(|_| Output {
                mover: row(weights),
                opponent: row(weights),
                play: row(weights),
                bias: row::<1>(weights).0[0],
            }),
        })
    }
}

fn row<const WIDTH: usize>(weights: &mut impl Iterator<Item = i16>) -> Row<WIDTH> {
    Row(std::array::from_fn(|_| weights.next().expect("the size was checked")))
}
