//! The family of openings to which a game belongs, from its first moves.

use serde::Serialize;
use xiangqi::Move;

use crate::identity::Line;

/// How many of Black's moves may decide the reply to a central cannon.
const REPLY_MOVES: usize = 5;

/// The usual broad families. The scripts have their names in both languages.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Opening {
    ScreenHorses,
    SandwichedHorses,
    SameDirectionCannons,
    OppositeDirectionCannons,
    CentralCannon,
    Elephant,
    PawnAgainstPawn,
    PawnAgainstCannon,
    Pawn,
    Horse,
    CrossPalaceCannon,
    PalaceCornerCannon,
    Other,
}

/// The files and ranks of a move's two points, as in its ICCS text.
fn spelt(mv: Move) -> [u8; 4] {
    [b'a' + mv.from.file(), b'0' + mv.from.rank(), b'a' + mv.to.file(), b'0' + mv.to.rank()]
}

impl Opening {
    /// `None` for a game without moves or from a set position.
    pub fn of(line: &Line) -> Option<Self> {
        let first = line.moves().next().filter(|_| line.is_standard_start())?;
        // A mirror image is the same opening, so Red always starts on the right here.
        let oriented = |mv: Move| spelt(if first.from.file() < 4 { mv.mirrored() } else { mv });
        let mut replies = line.moves().skip(1).step_by(2).map(oriented);
        Some(match &oriented(first) {
            b"h2e2" => Self::against_central_cannon(replies.take(REPLY_MOVES)),
            b"g0e2" => Self::Elephant,
            b"g3g4" => match replies.next().as_ref() {
                Some(b"c6c5") => Self::PawnAgainstPawn,
                Some(b"h7g7") => Self::PawnAgainstCannon,
                _ => Self::Pawn,
            },
            b"h0g2" => Self::Horse,
            b"h2d2" => Self::CrossPalaceCannon,
            b"h2f2" => Self::PalaceCornerCannon,
            _ => Self::Other,
        })
    }

    fn against_central_cannon(replies: impl Iterator<Item = [u8; 4]>) -> Self {
        let (mut horses, mut cornered_cannon) = (0, false);
        for reply in replies {
            match &reply {
                b"h7e7" => return Self::SameDirectionCannons,
                b"b7e7" => return Self::OppositeDirectionCannons,
                b"h9g7" | b"b9c7" => horses += 1,
                b"h7f7" | b"b7d7" => cornered_cannon = true,
                _ => {}
            }
            if horses == 2 {
                return if cornered_cannon { Self::SandwichedHorses } else { Self::ScreenHorses };
            }
        }
        Self::CentralCannon
    }
}

#[cfg(test)]
mod tests {
    use xiangqi::{Game, Position};

    use super::*;

    #[test]
    fn each_family_is_recognised_from_either_wing() {
        for (moves, opening) in [
            ("h2e2 h9g7 h0g2 i9h9 i0h0 b9c7", Opening::ScreenHorses),
            ("h2e2 b9c7 h0g2 h7f7 i0h0 h9g7", Opening::SandwichedHorses),
            ("h2e2 h7e7", Opening::SameDirectionCannons),
            ("h2e2 h9g7 h0g2 i9h9 i0h0 b7e7", Opening::OppositeDirectionCannons),
            ("h2e2 b9c7 h0g2 h9i7", Opening::CentralCannon),
            ("g0e2", Opening::Elephant),
            ("c3c4 g6g5", Opening::PawnAgainstPawn),
            ("c3c4 b7c7", Opening::PawnAgainstCannon),
            ("c3c4 g9e7", Opening::Pawn),
            ("b0c2", Opening::Horse),
            ("h2d2", Opening::CrossPalaceCannon),
            ("h2f2", Opening::PalaceCornerCannon),
            ("e3e4", Opening::Other),
        ] {
            let game = Game::from_moves(Position::default(), moves.split(' ').map(|mv| mv.parse().unwrap())).unwrap();
            for game in [game.mirrored(), game] {
                assert_eq!(Opening::of(&Line::of(&game)), Some(opening), "{moves}");
            }
        }
        assert_eq!(Opening::of(&Line::default()), None);
    }
}
