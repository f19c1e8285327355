//! An engine's scale.

use serde::{Deserialize, Serialize};

/// What an engine's centipawns are worth.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Calibration {
    /// The score at which the odds are e to 1, an expected score of 0.73.
    pub centipawns_per_logit: u32,
}

impl Calibration {
    /// The natural logarithm of the mover's odds.
    pub fn log_odds(self, centipawns: i16) -> f64 {
        f64::from(centipawns) / f64::from(self.centipawns_per_logit.max(1))
    }

    /// The mover's expected score, from 0 to 1.
    pub fn expected_score(self, centipawns: i16) -> f64 {
        // `libm` gives the same bits on every machine, which the standard library does not promise.
        1.0 / (1.0 + libm::exp(-self.log_odds(centipawns)))
    }
}
