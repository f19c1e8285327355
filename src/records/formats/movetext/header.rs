//! The lines that describe a game: PGN tags, and the labelled lines of WXF and plain text files.

use std::borrow::Cow;

use xiangqi::notation::fold;

use super::lexer::{Run, is_blank, line_length};
use crate::records::formats::draft::Field;
use crate::records::{Headline, limits};

/// No known name is longer, in bytes.
const NAME_BYTES: usize = 32;
const TITLE_BYTES: usize = 256;
const QUOTES: [char; 7] = ['"', '“', '”', '＂', '\'', '‘', '’'];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Field(Field),
    Game,
    Format,
    Variant,
    Other,
}

pub struct Header<'a> {
    pub key: Key,
    pub value: Cow<'a, str>,
    pub is_quoted: bool,
}

/// The name with which `text` starts, as a key, and the text after it.
fn key(text: &str) -> Option<(Key, &str)> {
    let is_end = |symbol: char| !(symbol.is_alphanumeric() || symbol == '_');
    let (name, rest) = text.split_at(text[..text.floor_char_boundary(NAME_BYTES)].find(is_end).filter(|&end| end > 0)?);
    let lower: String = name.chars().map(|symbol| fold(symbol).to_ascii_lowercase()).collect();
    let key = match lower.as_str() {
        "game" => Key::Game,
        "format" => Key::Format,
        "variant" => Key::Variant,
        name => Field::named(name).map_or(Key::Other, Key::Field),
    };
    Some((key, rest))
}

fn skip_spaces(text: &str) -> &str {
    text.trim_start_matches(|symbol| is_blank(symbol) && !matches!(symbol, '\n' | '\r'))
}

fn after(text: &str, wanted: char) -> Option<&str> {
    text.strip_prefix(|symbol| fold(symbol) == wanted)
}

/// The `[Name "value"]` at the start of `text`, and its length. Known names may lack the quotes or have curly ones.
pub fn tag(text: &str) -> Option<(Header<'_>, usize)> {
    let (key, rest) = key(skip_spaces(after(text, '[')?))?;
    let rest = skip_spaces(rest.trim_start_matches([':', '：', '=']));
    let (value, rest, is_quoted) = if let Some(quoted) = rest.strip_prefix(QUOTES) {
        let standard = rest.strip_prefix('"').and_then(escaped_value);
        let (value, rest) = standard.unwrap_or_else(|| careless_value(quoted));
        (value, rest, true)
    } else {
        let end = rest.find(['[', ']', '［', '］', '\n', '\r']).filter(|_| key != Key::Other)?;
        // In Markdown, a link goes on with its address.
        (rest[..end].into(), after(&rest[end..], ']').filter(|rest| !rest.starts_with('('))?, false)
    };
    Some((Header { key, value, is_quoted }, text.len() - rest.len()))
}

/// Whether `text` starts with a tag that has a meaning here.
pub fn is_known_tag(text: &str) -> bool {
    let key = after(text, '[').and_then(|rest| key(skip_spaces(rest)));
    key.is_some_and(|(key, _)| key != Key::Other) && tag(text).is_some()
}

/// A value as the standard has it, and the text after the tag.
fn escaped_value(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let mut value = String::new();
    let mut symbols = text.chars();
    loop {
        match symbols.next()? {
            '\\' if symbols.as_str().starts_with(['"', '\\']) => value.extend(symbols.next()),
            '"' => return Some((value.into(), after(skip_spaces(symbols.as_str()), ']')?)),
            '\n' | '\r' => return None,
            _ if value.len() > 2 * limits::FIELD_BYTES => return None,
            symbol => value.push(symbol),
        }
    }
}

/// A value with bare quotes inside or none at its end, and the text after the tag.
fn careless_value(text: &str) -> (Cow<'_, str>, &str) {
    for (at, symbol) in text.match_indices(|symbol| QUOTES.contains(&symbol) || matches!(symbol, '\n' | '\r')) {
        if matches!(symbol, "\n" | "\r") {
            break;
        } else if let Some(rest) = after(skip_spaces(&text[at + symbol.len()..]), ']') {
            return (text[..at].into(), rest);
        }
    }
    let (line, rest) = text.split_at(line_length(text));
    (line.trim_end().trim_end_matches([']', '"']).into(), rest)
}

/// The `红方: name` or `RED name ; rating` with which a line starts, and its length.
pub fn labelled(text: &str) -> Option<(Header<'_>, usize)> {
    let (key, rest) = key(text)?;
    let is_wxf_key = text[..text.len() - rest.len()].bytes().all(|byte| byte.is_ascii_uppercase());
    let length = line_length(text);
    let rest = &text[text.len() - rest.len()..length];
    let value = match after(skip_spaces(rest), ':') {
        _ if key == Key::Other => return None,
        Some(value) => value,
        None if is_wxf_key && (rest.is_empty() || rest.starts_with(is_blank)) => rest.split(';').next()?,
        None => return None,
    };
    Some((Header { key, value: value.into(), is_quoted: false }, length))
}

/// A line such as `张三先胜李四`, and its length. A bare verb is not enough here, since commentary has those.
pub fn title(text: &str) -> Option<(Header<'_>, usize)> {
    let line = &text[..line_length(text)];
    let is_title =
        line.len() <= TITLE_BYTES && line.contains(['先', ' ', '(', '（']) && Headline::parse(line).is_some();
    (is_title && Run::at_start_of(line).moves == 0)
        .then(|| (Header { key: Key::Field(Field::Title), value: line.into(), is_quoted: false }, line.len()))
}
