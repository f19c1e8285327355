//! Games in the compact form that the viewer reads.
//!
//! A pack has a list of *words*, each a start position (a letter or dot for each point) or a move (`FROM TO CHINESE
//! WXF`). A game is a string of numbers: its start's word, then for each ply the move's word and, if the game is
//! analysed, Red's expected score in thousandths, `8 × loss in thousandths + judgement`, and one more than the better
//! move's word or 0. A number is written five bits to a digit, lowest first, with 32 added to all digits but the last.

use rustc_hash::FxHashMap;
use serde::Serialize;
use xiangqi::notation::{Notation, Wording};
use xiangqi::{Game, Move, Position, Square};

use super::opening::Opening;
use crate::review::{loss_thousandths, reds_expectation, shows_better, turns_before};
use crate::scoring::{GameScore, Judgement, Phase, PhaseScore};
use crate::verdicts::Analysis;

/// Raise it whenever the same game would be packed differently, or packs from earlier nights will be kept.
pub const FORMAT: u32 = 2;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// One side's player.
#[derive(Debug, Serialize)]
pub struct Seat<'a> {
    pub name: &'a str,
    /// Whether the site has a page for the name.
    pub known: bool,
}

/// What is shown of a game besides its moves and scores.
#[derive(Debug, Serialize)]
pub struct Heading<'a> {
    pub id: &'a str,
    pub red: Seat<'a>,
    pub black: Seat<'a>,
    pub result: &'static str,
    pub date: &'a str,
    pub event: &'a str,
    pub opening: Option<Opening>,
    pub excluded: Option<&'static str>,
}

#[derive(Debug, Serialize)]
struct PackedPhase {
    phase: Phase,
    plies: usize,
    excitement: f64,
    red: PackedSide,
    black: PackedSide,
}

#[derive(Debug, Serialize)]
struct PackedSide {
    score: f64,
    errors: u32,
}

impl From<&PhaseScore> for PackedPhase {
    fn from(&PhaseScore { phase, plies, excitement, sides }: &PhaseScore) -> Self {
        let [red, black] = sides.0.map(|side| PackedSide { score: side.score, errors: side.errors });
        Self { phase, plies, excitement, red, black }
    }
}

#[derive(Debug, Serialize)]
struct PackedGame<'a> {
    #[serde(flatten)]
    heading: Heading<'a>,
    before: usize,
    phases: Vec<PackedPhase>,
    numbers: String,
}

/// Some games and the words that they share.
#[derive(Debug, Default, Serialize)]
pub struct GamePack<'a> {
    words: Vec<String>,
    games: Vec<PackedGame<'a>>,
    #[serde(skip)]
    starts: FxHashMap<u64, usize>,
    #[serde(skip)]
    moves: FxHashMap<Wording, usize>,
}

impl<'a> GamePack<'a> {
    pub fn push(&mut self, heading: Heading<'a>, game: &Game, judged: Option<(&Analysis, &GameScore)>) {
        let mut numbers = String::with_capacity(8 * game.moves().len());
        push_number(&mut numbers, self.start_word(game.start()));
        let mut position = game.start().clone();
        for (index, &mv) in game.moves().iter().enumerate() {
            push_number(&mut numbers, self.move_word(&position, mv));
            if let Some((analysis, score)) = judged {
                let scored = &score.moves[index];
                let better = shows_better(scored).then(|| analysis.verdicts()[index].best);
                push_number(&mut numbers, (reds_expectation(scored) * 1e3).round() as usize);
                push_number(&mut numbers, loss_thousandths(scored) as usize * 8 + code(scored.judgement));
                push_number(&mut numbers, better.map_or(0, |better| self.move_word(&position, better) + 1));
            }
            position.play_unchecked(mv);
        }
        let phases = judged.iter().flat_map(|(_, score)| &score.phases).map(PackedPhase::from).collect();
        self.games.push(PackedGame { heading, before: turns_before(game), phases, numbers });
    }

    fn start_word(&mut self, start: &Position) -> usize {
        *self.starts.entry(start.hash()).or_insert_with(|| {
            let letter = |square| start.piece_at(square).map_or('.', |piece| piece.letter());
            self.words.push(Square::all().map(letter).collect());
            self.words.len() - 1
        })
    }

    fn move_word(&mut self, position: &Position, mv: Move) -> usize {
        *self.moves.entry(Wording::of(position, mv)).or_insert_with(|| {
            let [chinese, wxf] = [Notation::Simplified, Notation::Wxf].map(|notation| notation.write(position, mv));
            self.words.push(format!("{} {} {chinese} {wxf}", mv.from.index(), mv.to.index()));
            self.words.len() - 1
        })
    }
}

fn code(judgement: Judgement) -> usize {
    match judgement {
        Judgement::Good => 0,
        Judgement::Best => 1,
        Judgement::Forced => 2,
        Judgement::Inaccuracy => 3,
        Judgement::Mistake => 4,
        Judgement::Blunder => 5,
    }
}

fn push_number(text: &mut String, mut number: usize) {
    while number >= 32 {
        text.push(DIGITS[32 + number % 32].into());
        number /= 32;
    }
    text.push(DIGITS[number].into());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_take_five_bits_a_digit() {
        let mut text = String::new();
        [0, 31, 32, 1000, 1024].into_iter().for_each(|number| push_number(&mut text, number));
        assert_eq!(text, ["A", "f", "gB", "of", "ggB"].concat());
    }
}
