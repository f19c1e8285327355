//! PGN, WXF text files and bare move lists. They differ in their headers and share their move text.

mod header;
mod lexer;

use xiangqi::notation::{Ranks, WrittenMove};

use self::header::{Header, Key};
use self::lexer::{Run, Token, is_blank, line_starts};
use super::Step;
use super::draft::{Draft, Field};
use crate::records::{GameResult, Reject, limits};

/// The kind of header that a file has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// PGN.
    Tagged,
    /// Labelled lines, or none.
    Labelled,
}

impl Dialect {
    /// `None` for a text that is not a list of games, even if it mentions moves.
    pub fn recognise(text: &str) -> Option<Self> {
        let text = text.trim_start_matches(is_blank);
        let (mut unquoted_tags, mut moves, mut prose_lines) = (0, 0, 0);
        for line in std::iter::once(0).chain(line_starts(text)).map(|at| &text[at..]) {
            if let Some((tag, _)) = header::tag(line) {
                unquoted_tags += usize::from(tag.key != Key::Other);
                if tag.key != Key::Other && (tag.is_quoted || unquoted_tags > 2) {
                    return Some(Self::Tagged);
                }
            } else if line.starts_with("```") {
                // What follows is an example in a Markdown page.
                return None;
            } else if line.starts_with("START{") {
                return Some(Self::Labelled);
            } else if header::labelled(line).is_none() {
                let run = Run::at_start_of(line);
                moves += if run.is_convincing() { run.moves } else { 0 };
                prose_lines += usize::from(!run.is_convincing() && !run.is_whole_line);
            }
        }
        (moves > prose_lines).then_some(Self::Labelled)
    }
}

/// Where the first header after the current line starts.
pub fn next_header(text: &str, dialect: Dialect) -> Option<usize> {
    match dialect {
        Dialect::Tagged => lexer::next_tag_line(text),
        Dialect::Labelled => line_starts(text).find(|&at| header::labelled(&text[at..]).is_some()),
    }
}

/// Reads the record at the start of `text`, and whatever follows it up to the next one.
pub fn step(text: &str, dialect: Dialect) -> Step {
    let mut reader = Reader::new(dialect);
    let mut at = 0;
    while at < text.len()
        && let Some(length) = reader.take(&text[at..])
    {
        at += length;
    }
    (reader.finish(), at)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Preamble,
    Header,
    Moves,
    /// After the result.
    Trailer,
}

struct Reader {
    dialect: Dialect,
    stage: Stage,
    draft: Draft,
    /// The first fault. Reading goes on, to find where the next record starts.
    fault: Option<Reject>,
    keys: Vec<Key>,
    /// The result in the move text.
    ending: Option<GameResult>,
    variation_depth: usize,
    last_number: u32,
    at_line_start: bool,
    after_blank_line: bool,
    /// Whether the current line has had a move or a move number.
    line_has_moves: bool,
    touches_move: bool,
}

impl Reader {
    fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            stage: Stage::Preamble,
            draft: Draft::default(),
            fault: None,
            keys: Vec::new(),
            ending: None,
            variation_depth: 0,
            last_number: 0,
            at_line_start: true,
            after_blank_line: false,
            line_has_moves: false,
            touches_move: false,
        }
    }

    /// Takes some bytes from the start of `text`, unless the next record starts there.
    fn take(&mut self, text: &str) -> Option<usize> {
        let (token, length) = lexer::token(text);
        let spelled = &text[..length];
        let touches_move = std::mem::take(&mut self.touches_move);
        if let Token::Blank(ends_line) = token {
            self.at_line_start |= ends_line;
            self.line_has_moves &= !ends_line;
            self.after_blank_line = self.stage == Stage::Header && spelled.matches('\n').count() > 1;
            return Some(length);
        }
        let at_line_start = std::mem::take(&mut self.at_line_start);
        if at_line_start && self.dialect == Dialect::Labelled {
            let title = || (!self.is_in_game()).then(|| header::title(text)).flatten();
            if let Some((header, length)) = header::labelled(text).or_else(title) {
                return self.label(&header).then_some(length);
            }
        }
        match token {
            Token::Tag(tag) => return self.header(&tag).then_some(length),
            Token::UnclosedComment if self.is_in_game() => self.refuse("a comment is never closed"),
            // Only at the start of a line does a per cent sign make a comment.
            Token::Decoration if !at_line_start && spelled.starts_with('%') => return Some(1),
            Token::OpenVariation => self.open_variation(&text[length..]),
            Token::CloseVariation => self.variation_depth = self.variation_depth.saturating_sub(1),
            _ if self.variation_depth > 0 => {}
            Token::Fen => {
                let fen = Header { key: Key::Field(Field::Fen), value: spelled.into(), is_quoted: false };
                return self.header(&fen).then_some(length);
            }
            Token::Move(_) | Token::Number(_) if !self.is_in_game() && !Run::at_start_of(text).is_convincing() => {
                return Some(self.pass_over(text, length, at_line_start));
            }
            Token::Number(1) if self.stage == Stage::Trailer || at_line_start && self.can_restart() => return None,
            Token::Move(_) if self.stage == Stage::Trailer && at_line_start => return None,
            Token::Move(_) | Token::Number(_) if self.stage == Stage::Trailer => {
                self.refuse("the moves go on after the result");
                return Some(prose_length(text));
            }
            Token::Move(mv) => self.play(mv, spelled),
            Token::Number(number) => self.number(number, &text[length..], spelled),
            // A star that touches a move marks it as annotated.
            Token::Result(GameResult::Unknown) if touches_move => {}
            Token::Result(result) => self.end(Some(result)),
            Token::End => self.end(None),
            Token::Unknown => return Some(self.pass_over(text, length, at_line_start)),
            Token::Blank(_) | Token::Decoration | Token::UnclosedComment => {}
        }
        Some(length)
    }

    fn is_in_game(&self) -> bool {
        matches!(self.stage, Stage::Header | Stage::Moves)
    }

    /// With no tags and no result, only the numbering shows where the next game starts.
    fn can_restart(&self) -> bool {
        self.dialect == Dialect::Labelled && self.last_number > 1 && self.draft.has_moves()
    }

    fn refuse(&mut self, reason: impl std::fmt::Display) {
        self.note(Err(Reject::at(self.draft.next_ply(), reason)));
    }

    fn note(&mut self, outcome: Result<(), Reject>) {
        self.fault = self.fault.take().or(outcome.err());
    }

    /// Unlike a tag, a labelled result may follow its moves.
    fn label(&mut self, header: &Header) -> bool {
        let is_late_result = header.key == Key::Field(Field::Result) && self.stage > Stage::Header;
        if is_late_result && !self.keys.contains(&header.key) {
            self.keys.push(header.key);
            self.end(GameResult::parse(&header.value));
            return true;
        }
        self.header(header)
    }

    /// Takes a header line, unless it is the next record's.
    fn header(&mut self, Header { key, value, .. }: &Header) -> bool {
        // A game can have neither moves nor a result, and then only its tags coming again show the next one.
        let is_repeated = self.keys.contains(key);
        let starts_over = self.after_blank_line || self.keys.len() > 1 && self.keys[0] == *key;
        if self.stage > Stage::Header || is_repeated && starts_over {
            return false;
        }
        if self.stage == Stage::Preamble {
            (self.stage, self.variation_depth, self.fault) = (Stage::Header, 0, None);
        }
        match *key {
            Key::Field(field) => {
                let outcome = self.draft.set(field, value);
                self.note(outcome);
            }
            Key::Format if value.trim().eq_ignore_ascii_case("ICCS") => self.draft.ranks = Some(Ranks::FromZero),
            Key::Variant if !is_xiangqi(value) => self.note(Err(Reject::new("the Variant tag names another game"))),
            _ => {}
        }
        if !is_repeated && *key != Key::Other {
            self.keys.push(*key);
        }
        true
    }

    fn open_variation(&mut self, rest: &str) {
        if self.variation_depth == 0 && self.stage == Stage::Moves {
            self.ending = lexer::bracketed_result(rest).or(self.ending);
        }
        self.variation_depth += 1;
        if self.variation_depth == limits::VARIATION_DEPTH + 1 && self.is_in_game() {
            self.refuse(format_args!("variations are nested more than {} deep", limits::VARIATION_DEPTH));
        }
    }

    /// Only a number with a dot, or with a move after it, counts: others may be part of a title or a time.
    fn number(&mut self, number: u32, rest: &str, spelled: &str) {
        if spelled.ends_with('.') || WrittenMove::scan(rest.trim_start_matches([' ', '、', '．', ')'])).is_some() {
            (self.last_number, self.line_has_moves) = (number, true);
        }
    }

    fn play(&mut self, mv: WrittenMove, spelled: &str) {
        if self.draft.has_moves() {
            // It was a remark on the position, since the game went on.
            self.ending = None;
        }
        (self.stage, self.line_has_moves, self.touches_move) = (Stage::Moves, true, true);
        if self.fault.is_none() {
            self.fault = self.draft.push(mv, spelled).err();
        }
    }

    fn end(&mut self, result: Option<GameResult>) {
        if self.stage != Stage::Trailer || self.ending.is_none() {
            self.ending = result.filter(|&result| result != GameResult::Unknown).or(self.ending);
        }
        self.stage = match self.stage {
            Stage::Preamble => Stage::Preamble,
            Stage::Header if result.is_some() => Stage::Moves,
            _ => Stage::Trailer,
        };
    }

    /// Skips text that is not move text, and refuses the game if a move could be lost with it.
    fn pass_over(&mut self, text: &str, word_length: usize, at_line_start: bool) -> usize {
        let word = &text[..word_length];
        if self.stage == Stage::Moves && lexer::is_remark(word) {
            return word_length;
        }
        let prose = &text[..prose_length(text).max(word_length)];
        let mut words = prose.split(is_blank);
        let suspect = match self.stage {
            Stage::Header | Stage::Moves if self.line_has_moves && !at_line_start => Some(word),
            Stage::Moves => words.find(|word| lexer::resembles_move(word)),
            Stage::Trailer => None,
            Stage::Preamble | Stage::Header => words.any(lexer::strongly_resembles_move).then_some(word),
        };
        if let Some(word) = suspect {
            self.refuse(format_args!("{:?} is not a move", &word[..word.floor_char_boundary(48)]));
        }
        prose.len()
    }

    fn finish(mut self) -> Option<Result<Draft, Reject>> {
        if self.variation_depth > 0 && self.is_in_game() {
            self.refuse("a variation is never closed");
        }
        // Tags alone make a game, but labelled lines need a result too: any text can have a `Date:`.
        let has_header = !self.keys.is_empty() && (self.dialect == Dialect::Tagged || self.stage > Stage::Header);
        if self.stage == Stage::Preamble || !(self.draft.has_moves() || has_header || self.fault.is_some()) {
            return None;
        }
        let result = &mut self.draft.header.result;
        *result = match (*result, self.ending) {
            (GameResult::Unknown, Some(ending)) => ending,
            (stated, Some(ending)) if stated != ending => GameResult::Unknown,
            (stated, _) => stated,
        };
        Some(self.fault.map_or(Ok(self.draft), Err))
    }
}

/// The rest of a line, up to a tag or to a comment that goes on in the next line.
fn prose_length(text: &str) -> usize {
    let mut comment = None;
    for (at, symbol) in text.match_indices(['\n', '\r', '[', '{', '}']).filter(|&(at, _)| at > 0) {
        match symbol {
            "{" => comment = comment.or(Some(at)),
            "}" => comment = None,
            "[" if comment.is_some() || !header::is_known_tag(&text[at..]) => {}
            _ => return comment.unwrap_or(at),
        }
    }
    comment.unwrap_or(text.len())
}

fn is_xiangqi(variant: &str) -> bool {
    let variant = variant.trim().to_ascii_lowercase();
    variant.len() <= 1
        || ["xiangqi", "chinese", "象棋", "standard", "normal", "from position"]
            .iter()
            .any(|name| variant.contains(name))
}
