//! Writes records as PGN that reads back to the same records.

use std::io::{self, Write};

use xiangqi::notation::Notation;
use xiangqi::{Position, Side};

use super::Record;

/// Writes games one after another as UTF-8 PGN, a move pair to a line.
#[derive(Debug)]
pub struct PgnWriter<W> {
    out: W,
    notation: Notation,
}

impl<W: Write> PgnWriter<W> {
    /// A writer that makes one write to `out` for each game.
    pub fn new(out: W, notation: Notation) -> Self {
        Self { out, notation }
    }

    /// Writes one game.
    pub fn write(&mut self, record: &Record) -> io::Result<()> {
        self.write_annotated(record, &[], |_| None)
    }

    /// Writes one game with more tags, and after each move the `comment` for its index.
    pub fn write_annotated(
        &mut self,
        record: &Record,
        extra_tags: &[(&str, &str)],
        comment: impl Fn(usize) -> Option<String>,
    ) -> io::Result<()> {
        let mut text = Vec::with_capacity(2048);
        self.write_tags(&mut text, record, extra_tags)?;
        let mut number = u32::from(record.game.start().move_number());
        let mut needs_number = true;
        for (index, mv) in self.notation.write_game(&record.game).iter().enumerate() {
            let mover = record.game.mover(index);
            match mover {
                Side::Red => write!(text, "\n{number}. {mv}")?,
                Side::Black if needs_number => write!(text, "\n{number}... {mv}")?,
                Side::Black => write!(text, " {mv}")?,
            }
            number += u32::from(mover == Side::Black);
            let comment = comment(index);
            needs_number = comment.is_some();
            if let Some(comment) = comment {
                // PGN cannot escape a brace.
                write!(text, " {{{}}}", one_line(&comment).replace(['{', '｛'], "(").replace(['}', '｝'], ")"))?;
            }
        }
        write!(text, "\n{}\n\n", record.result)?;
        self.out.write_all(&text)
    }

    fn write_tags(&self, text: &mut Vec<u8>, record: &Record, extra_tags: &[(&str, &str)]) -> io::Result<()> {
        let start = record.game.start();
        let fen = if *start == Position::default() { String::new() } else { start.to_string() };
        let format = match self.notation {
            Notation::Iccs => "ICCS",
            Notation::Wxf => "WXF",
            Notation::Simplified | Notation::Traditional => "Chinese",
        };
        let always = [
            ("Game", "Chinese Chess"),
            ("Event", &record.event),
            ("Site", &record.site),
            ("Date", &record.date),
            ("Round", &record.round),
            ("Red", &record.players[Side::Red]),
            ("Black", &record.players[Side::Black]),
            ("Result", record.result.as_str()),
        ];
        let if_known = [
            ("Title", record.title.as_str()),
            ("RedTeam", &record.teams[Side::Red]),
            ("BlackTeam", &record.teams[Side::Black]),
            ("FEN", &fen),
            ("Format", format),
        ];
        for (name, value) in always.iter().chain(if_known.iter().filter(|tag| !tag.1.is_empty())).chain(extra_tags) {
            writeln!(text, "[{name} \"{}\"]", one_line(value).replace('\\', "\\\\").replace('"', "\\\""))?;
        }
        Ok(())
    }
}

fn one_line(text: &str) -> String {
    text.replace(['\n', '\r'], " ")
}
