//! The loss of each move, and the score of a side's moves.

use std::fmt;

use serde::{Deserialize, Serialize};
use xiangqi::Side;

use super::Phase;
use crate::verdicts::{Calibration, Verdict};

/// A position is decided beyond this expected score, either way.
const DECIDED: f64 = 0.9;
/// The first plies are repertoire. Small losses there tell players apart, but by taste and not by strength.
const REPERTOIRE_PLIES: usize = 10;
/// The largest penalty, in log-odds: that of a mistake in a level game. One slip must not drown the rest of a game.
const PENALTY_CAP: f64 = 0.4;
/// The mean penalty at which a score has fallen to 1 + 9 / e, and the steepness of the fall.
const PENALTY_SCALE: f64 = 0.17;
const STEEPNESS: f64 = 1.3;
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
    /// What the move adds to the side's mean: the log-odds that it gave up, capped. `None` if it does not count.
    pub penalty: Option<f64>,
}

impl MoveScore {
    /// The figures of the move that was made after `plies` others.
    pub(super) fn new(plies: usize, side: Side, phase: Phase, verdict: &Verdict, calibration: Calibration) -> Self {
        let best = calibration.expected_score(verdict.best_cp);
        let played =
            if verdict.played_cp == verdict.best_cp { best } else { calibration.expected_score(verdict.played_cp) };
        let loss = ((best - played) * 1e4).round() / 1e4;
        let judgement = Judgement::of(verdict, loss);
        let is_decided = played > DECIDED || best < 1.0 - DECIDED;
        let is_repertoire = plies < REPERTOIRE_PLIES && !judgement.is_error();
        let given_up = calibration.log_odds(verdict.best_cp) - calibration.log_odds(verdict.played_cp);
        let penalty = (!verdict.is_forced && !is_decided && !is_repertoire).then(|| given_up.min(PENALTY_CAP));
        Self { side, phase, best, played, loss, judgement, penalty }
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
        Self {
            score: super::hundredths(1.0 + 9.0 * libm::exp(-libm::pow(total / count / PENALTY_SCALE, STEEPNESS))),
            errors,
        }
    }
}

/// The sum of the penalties of a side's counted moves, and their number.
fn penalties(side: Side, moves: &[MoveScore]) -> (f64, f64) {
    let counted = moves.iter().filter(|mv| mv.side == side).filter_map(|mv| mv.penalty);
    counted.fold((0.0, 0.0), |(total, count), penalty| (total + penalty, count + 1.0))
}
