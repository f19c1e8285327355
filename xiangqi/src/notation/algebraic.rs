//! Moves that name points: coordinates (`h2e2`, `H2-E2`, `h10g8`) and chess-style SAN (`Che2`, `Cxe6`, `g5`).

use super::{Candidates, Symbols};
use crate::{Move, Position, Role, Square};

/// What a record calls Red's back rank.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ranks {
    /// Ranks 0-9, as in ICCS.
    FromZero,
    /// Ranks 1-10, as in Fairy-Stockfish.
    FromOne,
}

/// Ranks are kept as written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Algebraic {
    role: Option<Role>,
    from_file: Option<u8>,
    from_rank: Option<u8>,
    to_file: u8,
    to_rank: u8,
}

pub fn scan(text: Symbols) -> Option<(Algebraic, Symbols)> {
    coordinates(text, b'a').or_else(|| coordinates(text, b'A')).or_else(|| san(text))
}

/// Both files are in one case, which tells `C2E2` from the SAN `C2e2`.
fn coordinates(mut text: Symbols, first_file: u8) -> Option<(Algebraic, Symbols)> {
    let (from_file, from_rank) = (Some(file(&mut text, first_file)?), Some(rank(&mut text)?));
    text.take(separator);
    let (to_file, to_rank) = (file(&mut text, first_file)?, rank(&mut text)?);
    let mv = Algebraic { role: None, from_file, from_rank, to_file, to_rank };
    (!text.starts_with(char::is_ascii_digit)).then_some((mv, text))
}

fn san(mut text: Symbols) -> Option<(Algebraic, Symbols)> {
    let role = text.take(|symbol| Role::from_letter(symbol).filter(|_| symbol.is_ascii_uppercase()));
    let first = (file(&mut text, b'a'), rank(&mut text));
    let separated = text.take(separator).is_some();
    let ((from_file, from_rank), to_file, to_rank) = match file(&mut text, b'a') {
        Some(to_file) if role.is_some() || first.0.is_some() => (first, to_file, rank(&mut text)?),
        None if !separated => ((None, None), first.0?, first.1?),
        _ => return None,
    };
    let mv = Algebraic { role: role.or(Some(Role::Pawn)), from_file, from_rank, to_file, to_rank };
    (!text.starts_with(|&symbol| symbol.is_ascii_alphanumeric() || symbol == '=')).then_some((mv, text))
}

fn file(text: &mut Symbols, first_file: u8) -> Option<u8> {
    text.take(|symbol| u8::try_from(symbol).ok()?.checked_sub(first_file).filter(|&file| file < 9))
}

fn rank(text: &mut Symbols) -> Option<u8> {
    let rank = text.take(|symbol| symbol.to_digit(10))? as u8;
    Some(text.take(|symbol| (rank == 1 && symbol == '0').then_some(10)).unwrap_or(rank))
}

fn separator(symbol: char) -> Option<()> {
    matches!(symbol, '-' | 'x' | 'X' | '×' | ':').then_some(())
}

impl Algebraic {
    /// The only numbering in which this move can be read, if there is only one.
    pub fn numbering(self) -> Option<Ranks> {
        [self.from_rank, Some(self.to_rank)].into_iter().find_map(|rank| match rank? {
            0 => Some(Ranks::FromZero),
            10 => Some(Ranks::FromOne),
            _ => None,
        })
    }

    /// The moves that fit, legal or not.
    pub fn candidates(self, position: &Position, ranks: Ranks) -> Candidates {
        let rank = |written: u8| written.wrapping_sub(ranks as u8);
        let Some(to) = Square::new(self.to_file, rank(self.to_rank)) else { return Candidates::new() };
        let Some(role) = self.role else {
            let from = self.from_file.zip(self.from_rank).and_then(|(file, written)| Square::new(file, rank(written)));
            return from.map(|from| Move { from, to }).into_iter().collect();
        };
        let pieces = position.pieces(position.turn(), role).into_iter();
        let mut moves: Candidates = pieces
            .filter(|from| self.from_file.is_none_or(|file| file == from.file()))
            .filter(|from| self.from_rank.is_none_or(|written| rank(written) == from.rank()))
            .map(|from| Move { from, to })
            .collect();
        // As in chess, `g5` is the pawn that goes straight ahead, if one can.
        let is_straight = |mv: &Move| mv.from.file() == to.file();
        if role == Role::Pawn && moves.iter().any(|mv| is_straight(mv) && position.is_legal(*mv)) {
            moves.retain(|mv| is_straight(mv));
        }
        moves
    }
}

impl From<Move> for Algebraic {
    fn from(Move { from, to }: Move) -> Self {
        let (from_file, from_rank) = (Some(from.file()), Some(from.rank()));
        Self { role: None, from_file, from_rank, to_file: to.file(), to_rank: to.rank() }
    }
}
