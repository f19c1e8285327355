//! The lines that an engine prints during a search.

use crate::Score;

/// Beyond any engine's scale, and safe to negate and add.
const LARGEST_SCORE: i32 = 1_000_000;
/// About a chariot on any engine's scale.
const LARGEST_LEAP: i32 = 1_000;

/// What a line was.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Heard {
    /// An expected line, with more to come.
    Progress,
    /// The line that ends the answer.
    End,
    /// Anything else: a banner, a complaint, junk.
    Remark,
}

/// The outcome of a search, with moves still as the engine spelled them.
#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub struct Transcript {
    /// The best move; `None` when the engine says that there is none.
    pub best: Option<String>,
    /// The last exact score of the main line.
    pub score: Option<Score>,
    /// The lower or upper bound that came after it, from an iteration that the limit cut short.
    pub bound: Option<Score>,
    /// The depth of the exact score.
    pub depth: u8,
    /// The last node count.
    pub nodes: u64,
    /// The line that came with the score, separated by spaces.
    pub pv: String,
}

impl Transcript {
    /// Takes in one line.
    pub fn hear(&mut self, line: &str) -> Heard {
        let mut words = line.split_ascii_whitespace();
        match (words.next(), words.clone().next()) {
            (Some("info"), Some("string" | "message")) => Heard::Remark,
            (Some("info"), _) => {
                self.hear_info(words);
                Heard::Progress
            }
            (Some("nobestmove"), _) | (Some("bestmove"), Some("(none)" | "none" | "0000")) => Heard::End,
            (Some("bestmove"), best) => {
                self.best = Some(best.unwrap_or_default().to_owned());
                Heard::End
            }
            _ => Heard::Remark,
        }
    }

    /// The engine's latest opinion. Under a node limit, half of Pikafish's searches end just after a deeper iteration
    /// has refuted the last exact score, so the bound is nearer the truth. A mate or a wild leap is no such bound.
    pub fn latest_score(&self) -> Option<Score> {
        match (self.score?, self.bound) {
            (Score::Centipawns(exact), Some(Score::Centipawns(bound))) if (exact - bound).abs() <= LARGEST_LEAP => {
                self.bound
            }
            _ => self.score,
        }
    }

    fn hear_info<'a>(&mut self, words: impl Iterator<Item = &'a str> + Clone) {
        let mut words = words.peekable();
        let (mut score, mut depth, mut pv, mut is_main_line, mut is_bound) = (None, None, None, true, false);
        while let Some(word) = words.next() {
            match word {
                "depth" => depth = words.next().and_then(|text| text.parse::<u32>().ok()),
                "nodes" => self.nodes = words.next().and_then(|text| text.parse().ok()).unwrap_or(self.nodes),
                "multipv" => is_main_line = words.next() == Some("1"),
                "lowerbound" | "upperbound" => is_bound = true,
                "score" => score = read_score(&mut words),
                "pv" => {
                    pv = Some(words.clone());
                    while words.next_if(is_move_like).is_some() {}
                }
                "string" | "message" => break,
                _ => {}
            }
        }
        // Depth 0 is a book move, whose score is a weight.
        if score.is_none() || !is_main_line || depth == Some(0) {
            return;
        }
        if is_bound {
            let is_next_iteration =
                depth.is_some_and(|depth| matches!(depth.checked_sub(self.depth.into()), Some(0 | 1)));
            self.bound = score.filter(|_| is_next_iteration);
        } else {
            (self.score, self.bound) = (score, None);
            self.depth = depth.map_or(self.depth, |depth| depth.min(u8::MAX.into()) as u8);
            self.pv.clear();
            for mv in pv.into_iter().flatten().take_while(is_move_like) {
                self.pv.push_str(mv);
                self.pv.push(' ');
            }
        }
    }
}

fn is_move_like(word: &&str) -> bool {
    word.as_bytes().get(1).is_some_and(u8::is_ascii_digit)
}

fn read_score<'a>(words: &mut impl Iterator<Item = &'a str>) -> Option<Score> {
    let centipawns = |text: &str| text.parse::<i32>().ok().map(|cp| cp.clamp(-LARGEST_SCORE, LARGEST_SCORE));
    match words.next()? {
        "mate" => {
            let moves: i16 = words.next()?.parse().ok()?;
            let plies = moves.unsigned_abs().saturating_mul(2);
            Some(if moves > 0 { Score::MateIn(plies - 1) } else { Score::MatedIn(plies) })
        }
        "cp" => centipawns(words.next()?).map(Score::Centipawns),
        bare => centipawns(bare).map(Score::Centipawns),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heard(lines: &str) -> Transcript {
        let mut transcript = Transcript::default();
        let last = lines.lines().map(|line| transcript.hear(line)).last();
        assert_eq!(last, Some(Heard::End));
        transcript
    }

    #[test]
    fn only_the_main_line_counts() {
        let transcript = heard(
            "info depth 6 multipv 1 score cp 180 wdl 500 400 100 nodes 25 pv h2e2 b7b0 time 1
             info depth 6 multipv 2 score cp 90 nodes 40 pv a0a1
             info depth 7 score cp 100 upperbound nodes 301 pv h2e2 i9i7
             info depth 8 currmove h2e2 string score cp 1
             info string score cp 2
             info depth 0 score 55 pv c3c4
             bestmove h2e2 ponder i9i7",
        );
        let (best, score, pv) = (Some("h2e2".into()), Some(Score::Centipawns(180)), "h2e2 b7b0 ".into());
        assert_eq!(
            transcript,
            Transcript { best, score, bound: Some(Score::Centipawns(100)), depth: 6, nodes: 301, pv }
        );
    }

    #[test]
    fn a_bound_counts_only_as_the_sane_last_word_of_the_next_iteration() {
        for (line, latest) in [
            ("depth 7 score cp -40 upperbound", -40),
            ("depth 7 score cp 90 lowerbound\ninfo depth 7 score cp 95", 95),
            ("depth 7 multipv 2 score cp 90 lowerbound", 20),
            ("depth 30 score cp 90 lowerbound", 20),
            ("depth 7 score cp 9000 lowerbound", 20),
            ("depth 7 score mate 3 lowerbound", 20),
        ] {
            let transcript = heard(&format!("info depth 6 score cp 20\ninfo {line}\nbestmove a0a1"));
            assert_eq!(transcript.latest_score(), Some(Score::Centipawns(latest)), "{line}");
        }
    }

    #[test]
    fn every_form_of_score_is_read() {
        for (text, score) in [
            ("-35", Some(Score::Centipawns(-35))),
            ("cp -2147483648", Some(Score::Centipawns(-LARGEST_SCORE))),
            ("mate 2", Some(Score::MateIn(3))),
            ("mate -3", Some(Score::MatedIn(6))),
            ("mate 0", Some(Score::MatedIn(0))),
            ("cp", None),
            ("lots", None),
        ] {
            assert_eq!(heard(&format!("info depth 1 score {text}\nbestmove a0a1")).score, score, "{text}");
        }
    }

    #[test]
    fn every_ending_is_read() {
        assert_eq!(heard("bestmove c3c4 resign").best.as_deref(), Some("c3c4"));
        assert_eq!(heard("bestmove (none)").best, None);
        assert_eq!(heard("nobestmove\r").best, None);
    }
}
