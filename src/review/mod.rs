//! One game, move by move: for the terminal or as annotated PGN. [`crate::site::review_page`] makes it a page.

mod pgn;
mod text;

use xiangqi::notation::Notation;
use xiangqi::{Game, Side};

use crate::records::{GameResult, Record};
use crate::scoring::{GameScore, Judgement, MoveScore, score_game};
use crate::verdicts::{Analysis, Calibration, Profile};

/// Below this loss the engine's preference is not worth showing.
const LEAST_SHOWN_LOSS: f64 = 0.02;

/// A game with the engine's view of it.
#[derive(Debug)]
pub struct Review {
    /// The game and its tags.
    pub record: Record,
    /// What the engine said.
    pub analysis: Analysis,
    /// The losses and scores that follow from it.
    pub score: GameScore,
    /// The engine and its budget.
    pub profile: Profile,
}

/// One move and what there is to say about it.
struct Comment<'a> {
    played: String,
    better: Option<String>,
    scored: &'a MoveScore,
}

impl Review {
    /// Scores an analysis of `record`. Names and a result that only the record's title gives are filled in.
    pub fn new(mut record: Record, analysis: Analysis, calibration: Calibration, profile: Profile) -> Self {
        if record.players.0.iter().all(String::is_empty)
            && let Some(headline) = record.headline()
        {
            record.players = headline.players;
            if record.result == GameResult::Unknown {
                record.result = headline.result;
            }
        }
        Self { score: score_game(&record.game, &analysis, calibration), record, analysis, profile }
    }

    /// The event, or the title of a record without one.
    pub fn occasion(&self) -> &str {
        if self.record.event.is_empty() { &self.record.title } else { &self.record.event }
    }

    fn comments(&self, notation: Notation) -> Vec<Comment<'_>> {
        let game = &self.record.game;
        let plies = itertools::izip!(game.positions(), game.moves(), self.analysis.verdicts(), &self.score.moves);
        plies
            .map(|(position, &played, verdict, scored)| Comment {
                played: notation.write(&position, played),
                better: shows_better(scored).then(|| notation.write(&position, verdict.best)),
                scored,
            })
            .collect()
    }
}

impl Comment<'_> {
    /// The usual mark of a faulty move.
    fn mark(&self) -> Option<&'static str> {
        match self.scored.judgement {
            Judgement::Inaccuracy => Some("?!"),
            Judgement::Mistake => Some("?"),
            Judgement::Blunder => Some("??"),
            Judgement::Forced | Judgement::Best | Judgement::Good => None,
        }
    }
}

/// The turns before a game's first move, counted from Red's move 1.
pub(crate) fn turns_before(game: &Game) -> usize {
    2 * usize::from(game.start().move_number().saturating_sub(1)) + usize::from(game.start().turn() == Side::Black)
}

/// Whether a reader should be shown the engine's move beside this one.
pub(crate) fn shows_better(scored: &MoveScore) -> bool {
    scored.loss >= LEAST_SHOWN_LOSS
}

/// Red's expected score once the move is played.
pub(crate) fn reds_expectation(scored: &MoveScore) -> f64 {
    if scored.side == Side::Red { scored.played } else { 1.0 - scored.played }
}

/// The loss in thousandths. It is cut off, since rounding could pass a threshold that the loss missed.
pub(crate) fn loss_thousandths(scored: &MoveScore) -> u32 {
    (scored.loss * 1e4).round() as u32 / 10
}
