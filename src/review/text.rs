//! A review for the terminal.

use std::io::{self, Write};

use itertools::Itertools;
use xiangqi::Side;
use xiangqi::notation::Notation;

use super::{Review, loss_thousandths, reds_expectation, turns_before};
use crate::output::{Cell, Column, Table};
use crate::scoring::{Judgement, PhaseScore};
use crate::terminal::plain;

impl Review {
    /// Writes the players, every move with its judgement, and the scores of each phase.
    pub fn write_text(&self, mut out: impl Write, notation: Notation) -> io::Result<()> {
        let record = &self.record;
        let [red, black] =
            record.players.0.each_ref().map(|name| if name.is_empty() { "?".into() } else { plain(name) });
        writeln!(out, "{red} (red) {} {black} (black)", record.result)?;
        let date = record.played_on().map(|date| date.to_string()).unwrap_or_default();
        let facts = [&date, self.occasion()].into_iter().filter(|fact| !fact.is_empty()).join(", ");
        if !facts.is_empty() {
            writeln!(out, "{}", plain(&facts))?;
        }
        writeln!(out, "\n{}\n\n{}\n", self.move_table(notation), self.score_table())?;
        writeln!(out, "`red %` is Red's expected score after the move, and `loss %` what the mover gave up.")?;
        writeln!(out, "Analysed by {}.", plain(&self.profile.to_string()))
    }

    fn move_table(&self, notation: Notation) -> Table<'static> {
        let columns = vec![
            Column::text("phase"),
            Column::integer("move"),
            Column::text("red"),
            Column::text("black"),
            Column::real("red %", 0),
            Column::real("loss %", 1),
            Column::text("judgement"),
            Column::text("better"),
        ];
        let first_turn = turns_before(&self.record.game);
        let mut last_phase = None;
        let rows = self.comments(notation).into_iter().enumerate().map(|(index, comment)| {
            let scored = comment.scored;
            let played = format!("{} {}", comment.played, comment.mark().unwrap_or_default()).trim_end().to_owned();
            let under = |side: Side| Cell::from((scored.side == side).then(|| played.clone()));
            let is_notable = comment.mark().is_some() || scored.judgement == Judgement::Forced;
            let loss = loss_thousandths(scored);
            vec![
                (last_phase.replace(scored.phase) != Some(scored.phase)).then_some(scored.phase.name()).into(),
                (index == 0 || scored.side == Side::Red).then_some((index + first_turn) / 2 + 1).into(),
                under(Side::Red),
                under(Side::Black),
                (100.0 * reds_expectation(scored)).into(),
                (loss > 0).then(|| f64::from(loss) / 10.0).into(),
                is_notable.then_some(scored.judgement.name()).into(),
                comment.better.into(),
            ]
        });
        Table { name: "moves", columns, rows: rows.collect() }
    }

    fn score_table(&self) -> Table<'static> {
        let columns = vec![
            Column::text("phase"),
            Column::integer("plies"),
            Column::real("red score", 2),
            Column::integer("red errors"),
            Column::real("black score", 2),
            Column::integer("black errors"),
            Column::real("excitement", 1),
        ];
        let row = |part: &PhaseScore| {
            let sides = part.sides.0.into_iter().flat_map(|side| [side.score.into(), side.errors.into()]);
            let first = [part.phase.name().into(), part.plies.into()];
            first.into_iter().chain(sides).chain([part.excitement.into()]).collect()
        };
        Table { name: "scores", columns, rows: self.score.phases.iter().map(row).collect() }
    }
}
