//! The fixed random numbers behind a position's hash. They are the same on every machine.

use crate::{Piece, Square};

pub const BLACK_TO_MOVE: u64 = split_mix((Piece::COUNT * Square::COUNT) as u64);

static KEYS: [[u64; Square::COUNT]; Piece::COUNT] = {
    let mut keys = [[0; Square::COUNT]; Piece::COUNT];
    let mut n = 0;
    while n < Piece::COUNT * Square::COUNT {
        keys[n / Square::COUNT][n % Square::COUNT] = split_mix(n as u64);
        n += 1;
    }
    keys
};

#[inline]
pub fn key(piece: Piece, square: Square) -> u64 {
    KEYS[piece.index()][square.index()]
}

/// The `n`th output of the SplitMix64 generator.
const fn split_mix(n: u64) -> u64 {
    let z = (n + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}
