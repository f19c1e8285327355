//! How one engine spells positions, moves and mates.

use xiangqi::{Move, Position, Square};

use crate::{Protocol, Score};

/// Scores this close to an engine's mate value are mates, or wins by the repetition rules.
const MATE_RANGE: i32 = 200;

/// The spellings that the protocol's name does not settle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Dialect {
    pub protocol: Protocol,
    /// The number of Red's back rank: 0 or 1.
    pub first_rank: u8,
    /// FEN has H and E for horse and elephant, instead of N and B.
    pub english_letters: bool,
    /// The plain score of a mate on the board, for an engine that has no `mate N`.
    pub mate_value: Option<i32>,
}

impl Dialect {
    /// The dialect that the protocol's specification describes.
    pub fn standard(protocol: Protocol) -> Self {
        Self { protocol, first_rank: 0, english_letters: false, mate_value: None }
    }

    /// Appends a `position` command. The counters are reset: some engines exit on a high no-capture clock.
    pub fn write_position(&self, out: &mut String, base: &Position, moves: &[Move]) {
        let fen = base.clone().with_counters(0, 1).to_string();
        let (board, rest) = fen.split_once(' ').expect("a FEN has several fields");
        out.push_str("position fen ");
        out.extend(board.chars().map(|letter| match letter {
            _ if !self.english_letters => letter,
            'N' => 'H',
            'n' => 'h',
            'B' => 'E',
            'b' => 'e',
            _ => letter,
        }));
        out.push(' ');
        out.push_str(rest);
        if !moves.is_empty() {
            self.write_moves(out, " moves", moves.iter().copied());
        }
        out.push('\n');
    }

    /// Appends a keyword and moves, separated by single spaces.
    pub fn write_moves(&self, out: &mut String, keyword: &str, moves: impl Iterator<Item = Move>) {
        out.push_str(keyword);
        for mv in moves {
            out.push(' ');
            for square in [mv.from, mv.to] {
                out.push(char::from(b'a' + square.file()));
                match square.rank() + self.first_rank {
                    10 => out.push_str("10"),
                    rank => out.push(char::from(b'0' + rank)),
                }
            }
        }
    }

    /// Reads a move, legal or not.
    pub fn read_move(&self, text: &str) -> Option<Move> {
        let square = |text: &str| {
            let rank = text.get(1..)?.parse::<u8>().ok()?.checked_sub(self.first_rank)?;
            Square::new(text.as_bytes()[0].to_ascii_lowercase().wrapping_sub(b'a'), rank)
        };
        let (from, to) = text.split_at(text.rfind(|c: char| c.is_ascii_alphabetic())?);
        Some(Move { from: square(from)?, to: square(to)? })
    }

    /// The score with this engine's plain-number mates recognised.
    pub fn read_score(&self, score: Score) -> Score {
        match (score, self.mate_value) {
            (Score::Centipawns(value), Some(mate)) if value.abs() > mate - MATE_RANGE => {
                let plies = (mate - value.abs()).max(1) as u16;
                if value > 0 { Score::MateIn(plies) } else { Score::MatedIn(plies) }
            }
            _ => score,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STANDARD: Dialect =
        Dialect { protocol: Protocol::Uci, first_rank: 0, english_letters: false, mate_value: None };
    const SJAAK: Dialect = Dialect { first_rank: 1, english_letters: true, mate_value: Some(16_000), ..STANDARD };

    #[test]
    fn positions_follow_the_dialect_and_drop_the_clock() {
        let base: Position = "1nbk5/9/9/9/9/9/9/9/9/1NB1K4 b - - 130 90".parse().unwrap();
        let written = |dialect: Dialect| {
            let mut out = String::new();
            dialect.write_position(&mut out, &base, &["b9c7".parse().unwrap()]);
            out
        };
        assert_eq!(written(STANDARD), "position fen 1nbk5/9/9/9/9/9/9/9/9/1NB1K4 b - - 0 1 moves b9c7\n");
        assert_eq!(written(SJAAK), "position fen 1hek5/9/9/9/9/9/9/9/9/1HE1K4 b - - 0 1 moves b10c8\n");
    }

    #[test]
    fn moves_are_read_in_either_numbering() {
        assert_eq!(SJAAK.read_move("a10b10"), "a9b9".parse().ok());
        assert_eq!(STANDARD.read_move("H2E2"), "h2e2".parse().ok());
        for junk in ["a10b10", "", "a", "(none)", "0000", "j0j1", "車1a2", "e7e8q"] {
            assert_eq!(STANDARD.read_move(junk), None, "{junk}");
        }
        assert_eq!(SJAAK.read_move("a0a1"), None);
    }

    #[test]
    fn plain_numbers_near_the_mate_value_are_mates() {
        assert_eq!(SJAAK.read_score(Score::Centipawns(15_999)), Score::MateIn(1));
        assert_eq!(SJAAK.read_score(Score::Centipawns(-15_996)), Score::MatedIn(4));
        assert_eq!(SJAAK.read_score(Score::Centipawns(9_999)), Score::Centipawns(9_999));
        assert_eq!(STANDARD.read_score(Score::Centipawns(15_999)), Score::Centipawns(15_999));
    }
}
