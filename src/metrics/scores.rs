//! A game's figures for every phase, packed so that millions fit in memory.

use xiangqi::Side;

use crate::scoring::{GameScore, Phase};

const PLIES: usize = 0;
const EXCITEMENT: usize = 1;
/// Red's, then Black's.
const SCORES: usize = 2;
/// Red's, then Black's.
const ERRORS: usize = 4;
const FIELDS: usize = 6;
/// Scoring rounds to hundredths, so nothing is lost.
const SCALE: f64 = 100.0;

/// The score, errors and excitement of each phase of a game.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Scores([[u16; FIELDS]; Phase::ALL.len()]);

impl Scores {
    pub(crate) const BYTES: usize = size_of::<Self>();

    /// The length of a phase, both sides together; 0 when the game never reached it.
    pub fn plies(&self, phase: Phase) -> u32 {
        self.0[phase as usize][PLIES].into()
    }

    /// The excitement of a phase that was reached.
    pub fn excitement(&self, phase: Phase) -> f64 {
        f64::from(self.0[phase as usize][EXCITEMENT]) / SCALE
    }

    /// One side's score in a phase that was reached.
    pub fn score(&self, phase: Phase, side: Side) -> f64 {
        f64::from(self.0[phase as usize][SCORES + side as usize]) / SCALE
    }

    /// One side's mistakes and blunders in a phase.
    pub fn errors(&self, phase: Phase, side: Side) -> u32 {
        self.0[phase as usize][ERRORS + side as usize].into()
    }

    pub(crate) fn to_bytes(self) -> [u8; Self::BYTES] {
        let fields = self.0.as_flattened();
        std::array::from_fn(|index| fields[index / 2].to_le_bytes()[index % 2])
    }

    pub(crate) fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        let pairs = bytes.as_chunks().0;
        Self(std::array::from_fn(|phase| {
            std::array::from_fn(|field| u16::from_le_bytes(pairs[phase * FIELDS + field]))
        }))
    }
}

impl From<&GameScore> for Scores {
    fn from(game: &GameScore) -> Self {
        let scaled = |value: f64| (value * SCALE).round() as u16;
        let mut scores = Self::default();
        for phase in &game.phases {
            let [red, black] = phase.sides.0;
            // Import's limit on the length of a game keeps the counts in range.
            let (plies, errors) = (phase.plies as u16, [red.errors as u16, black.errors as u16]);
            scores.0[phase.phase as usize] =
                [plies, scaled(phase.excitement), scaled(red.score), scaled(black.score), errors[0], errors[1]];
        }
        scores
    }
}
