//! Labelled lines of play, and their text: one walk a line, with tabs between the lead-in and each step.

use std::fmt;
use std::str::FromStr;

use anyhow::Context;
use xiangqi::{Game, Move, Position};

use crate::games::replay;

/// Consecutive labelled positions.
#[derive(Debug, PartialEq)]
pub struct Walk {
    /// The moves to the first labelled position.
    pub lead_in: Game,
    pub steps: Vec<Step>,
}

/// What the teacher said of one position, and how the walk went on.
#[derive(Debug, PartialEq)]
pub struct Step {
    pub played: Move,
    /// For the mover, on the common [`Self::SCALE`].
    pub centipawns: i32,
    /// The mover's score, while the walk follows a real game.
    pub result: Option<f32>,
    pub pv: Vec<Move>,
}

impl Step {
    /// Centipawns for odds of e to 1, whoever the teacher was.
    pub const SCALE: i32 = 200;
}

impl fmt::Display for Walk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let write_moves =
            |f: &mut fmt::Formatter<'_>, moves: &[Move]| moves.iter().try_for_each(|mv| write!(f, " {mv}"));
        write_moves(f, self.lead_in.moves())?;
        for Step { played, centipawns, result, pv } in &self.steps {
            write!(f, "\t{played} {centipawns} {}", result.map_or("*".to_owned(), |score| score.to_string()))?;
            write_moves(f, pv)?;
        }
        Ok(())
    }
}

impl FromStr for Walk {
    type Err = anyhow::Error;

    fn from_str(line: &str) -> anyhow::Result<Self> {
        let mut fields = line.split('\t');
        let lead_in = replay(Position::default(), fields.next().unwrap_or_default())?;
        Ok(Self { lead_in, steps: fields.map(parse_step).collect::<anyhow::Result<_>>()? })
    }
}

fn parse_step(field: &str) -> anyhow::Result<Step> {
    let mut words = field.split(' ');
    let mut word = || words.next().context("a step is cut short");
    let (played, centipawns, result) = (word()?.parse()?, word()?.parse()?, word()?.parse().ok());
    Ok(Step { played, centipawns, result, pv: words.map(str::parse).collect::<Result<_, _>>()? })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_reads_back() {
        let text = " h2e2\th9g7 -12 0.5 b9c7 h0g2\th0g2 30 * h0g2";
        let walk: Walk = text.parse().unwrap();
        assert_eq!((walk.steps[0].centipawns, walk.steps[0].result, walk.steps[1].result), (-12, Some(0.5), None));
        assert_eq!(walk.to_string(), text);
    }
}
