//! An engine's scale and noise.

use serde::{Deserialize, Serialize};

use super::Verdict;

/// What an engine's centipawns are worth.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Calibration {
    /// The score at which the odds are e to 1, an expected score of 0.73.
    pub centipawns_per_logit: u32,
    /// By how much its quick scores miss known odds on average, in thousandths of log-odds. Analysis version 1 did
    /// not measure it.
    #[serde(default)]
    pub misfit: u32,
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

    /// The score that gives this expected score. It is never a mate.
    pub(crate) fn centipawns(self, expected_score: f64) -> i16 {
        const NEAR_CERTAIN: f64 = 1e-9;
        let (score, limit) = (expected_score.clamp(NEAR_CERTAIN, 1.0 - NEAR_CERTAIN), f64::from(Verdict::LONGEST_MATE));
        (libm::log(score / (1.0 - score)) * f64::from(self.centipawns_per_logit)).round().clamp(-limit, limit) as i16
    }
}
