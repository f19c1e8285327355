//! A review as PGN with comments.

use std::io::{self, Write};

use itertools::Itertools;
use xiangqi::Side;
use xiangqi::notation::Notation;

use super::{Comment, Review, loss_thousandths, reds_expectation};
use crate::records::PgnWriter;

impl Review {
    /// Writes the game with each side's scores as tags, and a comment on each move that had a clearly better one.
    pub fn write_pgn(&self, out: impl Write, notation: Notation) -> io::Result<()> {
        let scores = |side: Side| {
            self.score.phases.iter().map(|part| format!("{} {:.2}", part.phase, part.sides[side].score)).join(", ")
        };
        let (annotator, red, black) = (self.profile.to_string(), scores(Side::Red), scores(Side::Black));
        let tags = [("Annotator", &*annotator), ("RedScores", &red), ("BlackScores", &black)];
        let comments = self.comments(notation);
        PgnWriter::new(out, notation).write_annotated(&self.record, &tags, |index| sentence(&comments[index]))
    }
}

fn sentence(comment: &Comment) -> Option<String> {
    let (better, scored) = (comment.better.as_ref()?, comment.scored);
    let verdict = comment.mark().map_or_else(String::new, |mark| format!("{mark} {}, ", scored.judgement));
    let (loss, expected) = (f64::from(loss_thousandths(scored)) / 10.0, 100.0 * reds_expectation(scored));
    Some(format!("{verdict}loses {loss:.1}%; better was {better}; Red's expected score is {expected:.0}%"))
}
