//! Opening, middlegame and endgame.

use std::fmt;

use serde::{Deserialize, Serialize};
use xiangqi::Position;

const LONGEST_OPENING: usize = 24;
const SHORTEST_OPENING: usize = 16;
/// With three of the twelve chariots, horses and cannons gone, the opening may end early.
const MAJORS_AFTER_OPENING: u32 = 9;
const ENDGAME_WEIGHT: u32 = 6;

/// A part of a game, or the whole of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Phase {
    Overall,
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    /// The whole game, then its parts in order.
    pub const ALL: [Self; 4] = [Self::Overall, Self::Opening, Self::Middlegame, Self::Endgame];

    /// The name in tables.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Overall => "overall",
            Self::Opening => "opening",
            Self::Middlegame => "middlegame",
            Self::Endgame => "endgame",
        }
    }

    /// The phase of the move made in `position`, after this many plies.
    pub(super) fn of(plies: usize, position: &Position) -> Self {
        if position.major_weight() <= ENDGAME_WEIGHT {
            Self::Endgame
        } else if plies >= LONGEST_OPENING
            || (plies >= SHORTEST_OPENING && position.majors().len() <= MAJORS_AFTER_OPENING)
        {
            Self::Middlegame
        } else {
            Self::Opening
        }
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn phase(plies: usize, black: &str, red: &str) -> Phase {
        Phase::of(plies, &format!("4k4/9/{black}/9/9/9/9/{red}/9/3K5 w").parse().unwrap())
    }

    #[test]
    fn the_opening_lasts_24_plies_or_16_once_three_majors_are_gone() {
        assert_eq!([23, 24].map(|plies| phase(plies, "rnc3cn1", "RNC3CN1")), [Phase::Opening, Phase::Middlegame]);
        assert_eq!([15, 16].map(|plies| phase(plies, "rnc3cn1", "RNC3C2")), [Phase::Opening, Phase::Middlegame]);
    }

    #[test]
    fn the_endgame_starts_at_a_weight_of_six() {
        assert_eq!([phase(50, "rnc6", "RN7"), phase(50, "rn7", "RN7")], [Phase::Middlegame, Phase::Endgame]);
    }
}
