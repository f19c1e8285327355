//! A whole list of written moves as a game. What one move leaves open, the rest of the game decides.

use super::{Form, MoveError, Ranks, WrittenMove};
use crate::{Game, Move, Position};

/// How many readings of ambiguous moves are tried before the game is given up as ambiguous.
const MAX_READINGS: usize = 256;

/// The first move that keeps a list from being one game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("ply {ply}: {cause}")]
pub struct ReplayError {
    /// Counts from 1.
    pub ply: usize,
    /// What is wrong with the move.
    pub cause: MoveError,
}

impl ReplayError {
    fn ambiguous(one: &[Move], other: &[Move]) -> Option<Self> {
        let index = one.iter().zip(other).position(|(one, other)| one != other)?;
        Some(Self { ply: index + 1, cause: MoveError::Ambiguous(one[index], other[index]) })
    }
}

/// The only game that `moves` can describe.
///
/// The rank numbering is the one that a rank 0 or 10 proves, or else the one in which the moves are legal. If they are
/// legal in both, `stated` decides.
pub fn replay(start: &Position, moves: &[WrittenMove], stated: Option<Ranks>) -> Result<Game, ReplayError> {
    let mut numberings = moves.iter().filter_map(|mv| match mv.0 {
        Form::Algebraic(mv) => Some(mv.numbering()),
        Form::Relative(_) => None,
    });
    if numberings.clone().next().is_none() {
        return only_reading(start, moves, Ranks::FromZero);
    }
    if let Some(ranks) = numberings.find_map(|proven| proven) {
        return only_reading(start, moves, ranks);
    }
    match ([Ranks::FromZero, Ranks::FromOne].map(|ranks| only_reading(start, moves, ranks)), stated) {
        ([Ok(game), Ok(_)], Some(Ranks::FromZero)) | ([Ok(_), Ok(game)], Some(Ranks::FromOne)) => Ok(game),
        ([Ok(zero), Ok(one)], None) => ReplayError::ambiguous(zero.moves(), one.moves()).map_or(Ok(zero), Err),
        ([Ok(game), Err(_)] | [Err(_), Ok(game)], _) => Ok(game),
        ([Err(zero), Err(one)], _) => Err(if one.ply > zero.ply { one } else { zero }),
    }
}

fn only_reading(start: &Position, moves: &[WrittenMove], ranks: Ranks) -> Result<Game, ReplayError> {
    let mut untried = vec![Game::new(start.clone())];
    let mut complete: Option<Game> = None;
    let mut furthest: Option<ReplayError> = None;
    for _ in 0..MAX_READINGS {
        let Some(game) = untried.pop() else {
            return complete.ok_or_else(|| furthest.expect("a reading either completes or fails"));
        };
        match play_on(game, moves, ranks, &mut untried) {
            Ok(game) => {
                if let Some(error) = complete.and_then(|first| ReplayError::ambiguous(first.moves(), game.moves())) {
                    return Err(error);
                }
                complete = Some(game);
            }
            Err(error) => furthest = furthest.filter(|known| known.ply >= error.ply).or(Some(error)),
        }
    }
    let mut position = start.clone();
    for (ply, written) in (1..).zip(moves) {
        position.play_unchecked(written.to_move(&position, ranks).map_err(|cause| ReplayError { ply, cause })?);
    }
    unreachable!("several readings come only from an ambiguous move")
}

/// Plays the rest of `moves`, taking the first reading of each and leaving the others in `untried`.
fn play_on(mut game: Game, moves: &[WrittenMove], ranks: Ranks, untried: &mut Vec<Game>) -> Result<Game, ReplayError> {
    for (ply, written) in (1..).zip(moves).skip(game.moves().len()) {
        let readings = written.legal_readings(game.end(), ranks).map_err(|cause| ReplayError { ply, cause })?;
        for &other in &readings[1..] {
            // Readings past the limit would never be tried.
            if untried.len() < MAX_READINGS {
                let mut branch = game.clone();
                branch.push(other).expect("the reading is legal");
                untried.push(branch);
            }
        }
        game.push(readings[0]).expect("the reading is legal");
    }
    Ok(game)
}
