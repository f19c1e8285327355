//! The loss of each move, and the score of a side's moves.

use std::fmt;

use serde::{Deserialize, Serialize};
use xiangqi::Side;

use super::Phase;
use crate::analysis::method::{Calibration, Verdict};

/// A position is decided beyond this expected score, either way.
const DECIDED: f64 = 0.9;
/// No move weighs more than this loss, so that one slip does not drown the rest of a game.
const LOSS_CAP: f64 = 0.1;
/// The mean penalty at which a score has fallen to 1 + 9 / e.
const PENALTY_SCALE: f64 = 0.06;
/// A phase with fewer counted moves is made up to this many from the side's mean over the game.
const FEWEST_MOVES: f64 = 4.0;

/// What a loss is called.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Judgement {
    /// The only legal move.
    Forced,
    /// The engine's choice, or one as good.
    Best,
    /// A loss under 0.05.
    Good,
    /// A loss from 0.05.
    Inaccuracy,
    /// A loss from 0.10.
    Mistake,
    /// A loss from 0.20.
    Blunder,
}

impl Judgement {
    fn of(verdict: &Verdict, loss: f64) -> Self {
        match loss {
            _ if verdict.is_forced => Self::Forced,
            _ if verdict.best_cp == verdict.played_cp => Self::Best,
            0.20.. => Self::Blunder,
            0.10.. => Self::Mistake,
            0.05.. => Self::Inaccuracy,
            _ => Self::Good,
        }
    }

    /// The name in tables.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Forced => "forced",
            Self::Best => "best",
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }

    /// Whether the move counts among a side's errors.
    pub fn is_error(self) -> bool {
        self >= Self::Mistake
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The figures of one move.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MoveScore {
    /// Who moved.
    pub side: Side,
    /// Never [`Phase::Overall`].
    pub phase: Phase,
    /// The mover's expected score after the best move, from 0 to 1.
    pub best: f64,
    /// The mover's expected score after the move played.
    pub played: f64,
    /// `best` less `played`, to four decimals.
    pub loss: f64,
    /// What the loss is called.
    pub judgement: Judgement,
}

impl MoveScore {
    pub(super) fn new(side: Side, phase: Phase, verdict: &Verdict, calibration: Calibration) -> Self {
        let best = calibration.expected_score(verdict.best_cp);
        let played =
            if verdict.played_cp == verdict.best_cp { best } else { calibration.expected_score(verdict.played_cp) };
        let loss = ((best - played) * 1e4).round() / 1e4;
        Self { side, phase, best, played, loss, judgement: Judgement::of(verdict, loss) }
    }

    /// Whether the move enters the score: there was a choice, and the game was not decided before and after it.
    pub fn counts(&self) -> bool {
        self.judgement != Judgement::Forced && self.played <= DECIDED && self.best >= 1.0 - DECIDED
    }

    fn penalty(&self) -> f64 {
        self.loss.min(LOSS_CAP)
    }
}

/// One side's play in a phase.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SideScore {
    /// From 1 to 10, to two decimals; 10 is no loss.
    pub score: f64,
    /// Mistakes and blunders.
    pub errors: u32,
}

impl SideScore {
    pub(super) fn new(side: Side, phase: &[MoveScore], game: &[MoveScore]) -> Self {
        let (mut total, mut count) = penalties(side, phase);
        if count < FEWEST_MOVES {
            // A perfect mark for a phase that was lost when it began would reward playing on.
            let (game_total, game_count) = penalties(side, game);
            total += (FEWEST_MOVES - count) * game_total / game_count.max(1.0);
            count = FEWEST_MOVES;
        }
        let errors = phase.iter().filter(|mv| mv.side == side && mv.judgement.is_error()).count() as u32;
        Self { score: super::hundredths(1.0 + 9.0 * libm::exp(-total / count / PENALTY_SCALE)), errors }
    }
}

/// The sum of the penalties of a side's counted moves, and their number.
fn penalties(side: Side, moves: &[MoveScore]) -> (f64, f64) {
    let counted = moves.iter().filter(|mv| mv.side == side && mv.counts());
    counted.fold((0.0, 0.0), |(total, count), mv| (total + mv.penalty(), count + 1.0))
}
