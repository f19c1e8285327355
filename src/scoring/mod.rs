//! From an engine's verdicts to losses, scores and excitement.
//!
//! Every constant here is frozen in [`VERSION`]; none is fitted to a user's games. Nothing here sees a result, a name
//! or a rating.

mod excitement;
mod phase;
mod play;

use xiangqi::{BySide, Game};

pub use phase::Phase;
pub use play::{Judgement, MoveScore, SideScore};

use self::excitement::Fight;
use crate::analysis::method::{Analysis, Calibration};

/// Changes whenever the same analysis would give other figures.
pub const VERSION: u32 = 1;

/// Everything that scoring says of one game.
#[derive(Debug, Clone, PartialEq)]
pub struct GameScore {
    /// One for each move.
    pub moves: Vec<MoveScore>,
    /// [`Phase::Overall`], then each phase that the game reached. A game with no moves has none.
    pub phases: Vec<PhaseScore>,
}

/// The figures of a phase, or of the whole game.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PhaseScore {
    /// Which part of the game.
    pub phase: Phase,
    /// Its length, both sides together.
    pub plies: usize,
    /// The fight on the board, from 0 to 100, to two decimals.
    pub excitement: f64,
    /// Each side's play.
    pub sides: BySide<SideScore>,
}

/// Scores a game from its analysis.
pub fn score_game(game: &Game, analysis: &Analysis, calibration: Calibration) -> GameScore {
    let mut moves = Vec::with_capacity(game.moves().len());
    let mut fight = Fight::default();
    let (mut position, mut phase) = (game.start().clone(), Phase::Opening);
    for (&mv, verdict) in game.moves().iter().zip(analysis.verdicts()) {
        phase = phase.max(Phase::of(moves.len(), &position));
        moves.push(MoveScore::new(position.turn(), phase, verdict, calibration));
        position.play_unchecked(mv);
        fight.observe(&position);
    }

    let whole = (!moves.is_empty()).then_some((Phase::Overall, 0..moves.len()));
    let parts = moves.chunk_by(|a, b| a.phase == b.phase).scan(0, |start, part| {
        *start += part.len();
        Some((part[0].phase, *start - part.len()..*start))
    });
    let phases = whole.into_iter().chain(parts).map(|(phase, plies)| PhaseScore {
        phase,
        plies: plies.len(),
        excitement: hundredths(fight.excitement(plies.clone())),
        sides: BySide::from_fn(|side| SideScore::new(side, &moves[plies.clone()], &moves)),
    });
    GameScore { phases: phases.collect(), moves }
}

/// Figures are rounded once, here, so that an exported table gives the same boards as the store.
fn hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}
