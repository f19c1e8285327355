//! From an engine's verdicts to losses, scores and excitement.
//!
//! Every constant here is frozen in [`VERSION`]; none is fitted to a user's games. Nothing here sees a result, a name
//! or a rating.

mod excitement;
mod phase;
mod play;

use xiangqi::{BySide, Game, Position};

pub use phase::Phase;
pub use play::{Judgement, MoveScore, SideScore};

use self::excitement::Fight;
use crate::verdicts::{Analysis, Calibration};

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
    let mut fight = Fight::default();
    let moves = score_moves(game, analysis, calibration, |position| fight.observe(position));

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

/// Scores each move, and shows `observe` the position after it.
pub fn score_moves(
    game: &Game,
    analysis: &Analysis,
    calibration: Calibration,
    mut observe: impl FnMut(&Position),
) -> Vec<MoveScore> {
    let mut moves = Vec::with_capacity(game.moves().len());
    let (mut position, mut phase) = (game.start().clone(), Phase::Opening);
    for (&mv, verdict) in game.moves().iter().zip(analysis.verdicts()) {
        phase = phase.max(Phase::of(moves.len(), &position));
        moves.push(MoveScore::new(moves.len(), position.turn(), phase, verdict, calibration));
        position.play_unchecked(mv);
        observe(&position);
    }
    moves
}

/// Figures are rounded once, here, so that an exported table gives the same boards as the store.
fn hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

#[cfg(test)]
mod tests {
    use xiangqi::Side;

    use super::*;
    use crate::verdicts::Verdict;

    const RULER: Calibration = Calibration { centipawns_per_logit: 200, misfit: 0 };
    const PERFECT: (i16, i16) = (0, 0);

    /// A game of idle moves in which Red's have these best and played scores, and Black's are perfect.
    fn scored(reds: &[(i16, i16)]) -> GameScore {
        let moves = ["h0g2", "h9g7", "g2h0", "g7h9"].iter().cycle().take(2 * reds.len()).map(|mv| mv.parse().unwrap());
        let game = Game::from_moves(Default::default(), moves).unwrap();
        let scores = reds.iter().flat_map(|&red| [red, PERFECT]);
        let verdict = |(&best, (best_cp, played_cp))| Verdict { best, best_cp, played_cp, is_forced: false };
        score_game(&game, &Analysis::new(game.moves().iter().zip(scores).map(verdict).collect()), RULER)
    }

    fn reds(game: &GameScore) -> Vec<f64> {
        game.phases.iter().map(|phase| phase.sides[Side::Red].score).collect()
    }

    #[test]
    fn losses_are_named_on_each_side_of_the_thresholds() {
        use Judgement::*;
        let game = scored(&[0, -40, -41, -81, -82, -169, -170].map(|played| (0, played)));
        let judged: Vec<_> = game.moves.iter().step_by(2).map(|mv| mv.judgement).collect();
        assert_eq!(judged, [Best, Good, Inaccuracy, Inaccuracy, Mistake, Mistake, Blunder]);
        assert_eq!(game.phases[0].sides.0.map(|side| side.errors), [3, 0]);
    }

    #[test]
    fn no_loss_is_ten_and_a_phase_that_was_not_reached_has_no_score() {
        let game = scored(&[PERFECT; 15]);
        let parts: Vec<_> = game.phases.iter().map(|part| (part.phase, part.plies)).collect();
        assert_eq!(parts, [(Phase::Overall, 30), (Phase::Opening, 24), (Phase::Middlegame, 6)]);
        assert_eq!(reds(&game), [10.0; 3]);
        assert!(scored(&[]).phases.is_empty());
    }

    #[test]
    fn dragging_out_a_lost_game_raises_no_score() {
        let mut moves = vec![PERFECT; 11];
        moves.push((0, -900));
        let resigned = reds(&scored(&moves))[0];
        moves.extend([(-900, -900); 30]);
        assert!(resigned < 10.0);
        assert_eq!(reds(&scored(&moves)), [resigned; 3]);
    }

    #[test]
    fn among_the_first_moves_only_errors_count() {
        let opening = |first| reds(&scored(&[first, PERFECT, PERFECT, PERFECT, PERFECT, PERFECT]))[0];
        assert_eq!(opening((0, -81)), 10.0);
        assert!(opening((0, -82)) < 10.0);
    }

    #[test]
    fn a_score_can_be_worked_by_hand() {
        // Of the four counted moves, one gives up 0.2 and one is capped at 0.4: 1 + 9 exp(−(0.15 / 0.17)^1.3).
        let moves = [[PERFECT; 7].as_slice(), &[(0, -40), (0, -300)]].concat();
        assert_eq!(reds(&scored(&moves))[0], 4.85);
    }

    #[test]
    fn throwing_away_a_won_game_counts() {
        assert!(reds(&scored(&[(900, 0); 5]))[0] < 5.0);
    }
}
