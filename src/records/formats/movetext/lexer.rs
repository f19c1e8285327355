//! Cuts move text into tokens.

use xiangqi::notation::{WrittenMove, fold};

use super::header::{self, Header};
use crate::records::GameResult;

/// No result, remark or bracketed note that is worth recognising is longer, in bytes.
const SHORT_BYTES: usize = 64;
/// Words that people put beside moves without marking them as comments.
const REMARKS: [&str; 24] = [
    "胜", "勝", "负", "負", "和", "输", "輸", "超时", "超時", "杀", "殺", "将军", "將軍", "吃", "略", "红方", "紅方",
    "黑方", "resign", "mate", "check", "draw", "wins", "time",
];

pub enum Token<'a> {
    /// White space, and whether a line ends in it.
    Blank(bool),
    Tag(Header<'a>),
    Fen,
    Move(WrittenMove),
    /// A move number.
    Number(u32),
    Result(GameResult),
    /// The `}END` of a WXF file.
    End,
    OpenVariation,
    CloseVariation,
    /// A comment that runs to the next game or the end of the text.
    UnclosedComment,
    /// A comment, an annotation or punctuation.
    Decoration,
    /// A word that is none of these.
    Unknown,
}

pub fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || symbol.is_control() || matches!(symbol, '\u{feff}' | '\u{200b}'..='\u{200f}')
}

pub fn line_length(text: &str) -> usize {
    memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len())
}

/// The first token of a text that is not empty, and its length.
pub fn token(text: &str) -> (Token<'_>, usize) {
    let first = text.chars().next().expect("the text is not empty");
    let single = |token| (token, first.len_utf8());
    match fold(first) {
        _ if is_blank(first) => {
            let length = text.len() - text.trim_start_matches(is_blank).len();
            (Token::Blank(line_length(&text[..length]) < length), length)
        }
        '{' => comment(text, first.len_utf8()),
        '(' => single(Token::OpenVariation),
        ')' => single(Token::CloseVariation),
        '[' | '【' => bracket(text).unwrap_or_else(|| single(Token::Unknown)),
        '}' if starts_with_word(&text[first.len_utf8()..], "END") => (Token::End, first.len_utf8() + 3),
        ';' if first == ';' && !separates_moves(&text[1..]) => (Token::Decoration, line_length(text)),
        '/' if text.starts_with("//") => (Token::Decoration, line_length(text)),
        '%' => (Token::Decoration, line_length(text)),
        '$' if first == '$' => (Token::Decoration, 1 + digits(&text[1..]).1),
        '*' => single(Token::Result(GameResult::Unknown)),
        _ if let Some(length) = fen(text) => (Token::Fen, length),
        _ => match WrittenMove::scan(text) {
            Some((mv, length)) => (Token::Move(mv), length),
            None if is_punctuation(fold(first)) => single(Token::Decoration),
            None => word(text),
        },
    }
}

fn is_punctuation(symbol: char) -> bool {
    matches!(symbol, '.' | ',' | ';' | ':' | '!' | '?' | '+' | '-' | '=' | '#' | '|' | '"' | '/' | '_' | '~')
        || matches!(symbol, '、' | '。' | '…' | '·' | '±' | '∓' | '∞')
}

fn starts_with_word(text: &str, word: &str) -> bool {
    text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}

/// The value and length of the number at the start of `text`.
fn digits(text: &str) -> (u32, usize) {
    let digits = text.chars().map_while(|symbol| Some((fold(symbol).to_digit(10)?, symbol.len_utf8())));
    digits.fold((0, 0), |(value, length), (digit, size)| {
        (u32::saturating_mul(value, 10).saturating_add(digit), length + size)
    })
}

fn word(text: &str) -> (Token<'_>, usize) {
    let (number, number_length) = digits(text);
    if number > 0 && text[number_length..].starts_with('.') {
        return (Token::Number(number), number_length + 1);
    }
    let is_end = |symbol| is_blank(symbol) || matches!(fold(symbol), '{' | '}' | '(' | ')' | '[' | ';' | '"' | ',');
    let limit = text.ceil_char_boundary(2 * SHORT_BYTES);
    let length = text[..limit].char_indices().skip(1).find(|&(_, symbol)| is_end(symbol)).map_or(limit, |(at, _)| at);
    let word = &text[..length];
    if let Some(result) = result(word) {
        (Token::Result(result), length)
    } else if number_length > 0 {
        (Token::Number(number), number_length)
    } else if starts_with_word(text, "START{") {
        (Token::Decoration, "START{".len())
    } else if ["position", "startpos", "fen", "moves", "moves:"].iter().any(|known| word.eq_ignore_ascii_case(known)) {
        (Token::Decoration, length)
    } else {
        (Token::Unknown, length)
    }
}

/// A lone letter or verb is too little to end a game with.
fn result(word: &str) -> Option<GameResult> {
    let word = word.trim_end_matches(['.', '。']);
    let is_plain = word.len() <= SHORT_BYTES && (word.chars().count() > 1 || word == "和");
    is_plain.then(|| GameResult::parse(word)).flatten().filter(|&result| result != GameResult::Unknown)
}

/// The result that is all the content of the brackets that have just been opened.
pub fn bracketed_result(text: &str) -> Option<GameResult> {
    result(&text[..text[..text.floor_char_boundary(SHORT_BYTES)].find([')', '）'])?])
}

/// The length of the FEN with which `text` starts.
fn fen(text: &str) -> Option<usize> {
    let board = text.bytes().take(2 * SHORT_BYTES).take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'/');
    let (board, rest) = text.split_at(board.count());
    if board.len() < "k/9/9/9/9/9/9/9/9/K".len() || board.matches('/').count() < 8 || !board.contains(['k', 'K']) {
        return None;
    }
    let line = &rest[..line_length(&rest[..rest.floor_char_boundary(SHORT_BYTES)])];
    let is_field = |field: &&str| {
        matches!(field.trim(), "w" | "r" | "b" | "W" | "R" | "B" | "-")
            || field.trim().bytes().all(|b| b.is_ascii_digit())
    };
    Some(board.len() + line.split_inclusive([' ', '\t']).take_while(is_field).map(str::len).sum::<usize>())
}

fn bracket(text: &str) -> Option<(Token<'_>, usize)> {
    if let Some((tag, length)) = header::tag(text) {
        return Some((Token::Tag(tag), length));
    }
    let note = &text[..line_length(&text[..text.floor_char_boundary(SHORT_BYTES)])];
    let (at, close) = note.match_indices([']', '］', '】']).next()?;
    Some((Token::Decoration, at + close.len()))
}

/// A comment may hold anything but its closing brace. If tags and another opening brace come first, that brace was
/// forgotten, and the games that follow must not be swallowed.
fn comment(text: &str, mut start: usize) -> (Token<'_>, usize) {
    loop {
        let brace = text[start..].match_indices(['{', '}', '｛', '｝']).next().map(|(at, brace)| (start + at, brace));
        if let Some((at, close @ ("}" | "｝"))) = brace
            && (close == "}" || !text.starts_with('{'))
        {
            return (Token::Decoration, at + close.len());
        }
        let end = brace.map_or(text.len(), |(at, _)| at);
        match (next_tag_line(&text[start..end]), brace) {
            (Some(at), _) => return (Token::UnclosedComment, start + at),
            (None, None) => return (Token::UnclosedComment, text.len()),
            (None, Some((at, brace))) => start = at + brace.len(),
        }
    }
}

/// Where the first line after this one starts that opens with a known tag.
pub fn next_tag_line(text: &str) -> Option<usize> {
    line_starts(text).find(|&at| header::is_known_tag(&text[at..]))
}

/// Where the text of each line after the first starts.
pub fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let mut at = 0;
    std::iter::from_fn(move || {
        at += line_length(&text[at..]);
        at = text.len() - text[at..].trim_start_matches(is_blank).len();
        (at < text.len()).then_some(at)
    })
}

/// In PGN a semicolon starts a comment, but people also put one between moves.
fn separates_moves(rest: &str) -> bool {
    let end = memchr::memchr3(b';', b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
    let run = Run::at_start_of(&rest[..end]);
    run.moves > 0 && run.is_whole_line
}

/// The move text with which a line starts.
pub struct Run {
    pub moves: usize,
    pub is_whole_line: bool,
}

impl Run {
    pub fn at_start_of(text: &str) -> Self {
        /// Looking further would take quadratic time on a file that is one long line.
        const TOKENS: usize = 48;
        let text = &text[..text.floor_char_boundary(TOKENS * SHORT_BYTES)];
        let (mut line, mut moves, mut is_numbered) = (&text[..line_length(text)], 0, false);
        for _ in 0..TOKENS {
            if line.is_empty() {
                break;
            }
            let (token, length) = token(line);
            match token {
                Token::Move(_) => moves += 1,
                // A second number before any move makes it a row of a table.
                Token::Number(_) if moves == 0 && std::mem::replace(&mut is_numbered, true) => {
                    return Self { moves, is_whole_line: false };
                }
                Token::Unknown | Token::Tag(_) => return Self { moves, is_whole_line: false },
                _ => {}
            }
            line = &line[length..];
        }
        Self { moves, is_whole_line: true }
    }

    /// Whether this is more than prose that happens to open with a move.
    pub fn is_convincing(&self) -> bool {
        self.moves > usize::from(!self.is_whole_line)
    }
}

pub fn is_remark(word: &str) -> bool {
    let lower = word.to_ascii_lowercase();
    REMARKS.iter().any(|remark| lower.contains(remark))
        && !word.contains(['进', '進', '退', '平'])
        && !resembles_move(word)
}

/// Whether the word is, or could be a mistyped or garbled, move.
pub fn resembles_move(word: &str) -> bool {
    move_likeness(word) >= 2
}

/// Whether the word is more like a move than any word of a title is, such as `五七炮` or `C48`.
pub fn strongly_resembles_move(word: &str) -> bool {
    move_likeness(word) == 3
}

/// How many of a piece, a direction and a number a short word has.
fn move_likeness(word: &str) -> usize {
    let word = word.trim_start_matches(|symbol| fold(symbol).is_ascii_digit() || fold(symbol) == '.');
    let symbols: Vec<char> = word.chars().map(fold).take(8).collect();
    let has = |set: &str| symbols.iter().any(|&symbol| set.contains(symbol));
    let is_latin = symbols.iter().all(char::is_ascii) && symbols.first().is_some_and(char::is_ascii_alphabetic);
    match symbols.len() {
        4..=6 if WrittenMove::scan(word).is_some() => 3,
        3..=6 if is_latin => 2 * usize::from(has("0123456789")),
        2..=5 if has("\u{fffd}") => 3,
        2..=5 => ["车車马馬炮砲包兵卒仕士相象帅帥将將", "进進退平", "一二三四五六七八九123456789"]
            .into_iter()
            .filter(|set| has(set))
            .count(),
        _ => 0,
    }
}
