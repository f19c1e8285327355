//! DhtmlXQ, the forum markup of dpxq.com: `[DhtmlXQ_name]value[/DhtmlXQ_name]` fields, bare or in a web page.

use std::borrow::Cow;

use quick_xml::escape::{resolve_predefined_entity, unescape_with};
use rustc_hash::FxHashMap;
use xiangqi::{Piece, Position, Side, Square};

use super::draft::{Draft, Field, Line, digit_point, slot_piece};
use super::{Step, safe_skip};
use crate::records::Reject;

pub const FIELD: &str = "[DhtmlXQ_";
const WRAPPERS: [&str; 3] = ["]", "HTML]", "iFrame]"];
const MAIN_LINE: [&str; 2] = ["movelist", "move_0_1_0"];
/// A later one replaces an earlier one that means the same.
const TEXTS: [&str; 12] = [
    "title",
    "event",
    "round",
    "place",
    "date",
    "result",
    "red",
    "black",
    "redname",
    "blackname",
    "redteam",
    "blackteam",
];

type Fields<'a> = FxHashMap<&'a str, &'a str>;

pub fn next_wrapper(text: &str) -> Option<usize> {
    let is_wrapper = |rest: &str| WRAPPERS.iter().any(|kind| rest.starts_with(kind));
    text.match_indices("[DhtmlXQ").find(|(at, stem)| is_wrapper(&text[at + stem.len()..])).map(|(at, _)| at)
}

/// A record runs to the end of its wrapper or, if it has none, until a field comes again.
pub fn step(text: &str) -> Step {
    match text.find(FIELD) {
        Some(0) => {}
        first => return (None, first.unwrap_or(text.len()).min(safe_skip(text))),
    }
    let mut fields = Fields::default();
    let mut open = None;
    let mut end = text.len();
    for (at, _) in text.match_indices('[') {
        let Some((is_closing, name, length)) = marker(&text[at..]) else { continue };
        match (is_closing, name.strip_prefix('_')) {
            (true, Some(name)) => {
                if let Some((_, start)) = open.take_if(|(open_name, _)| *open_name == name) {
                    fields.insert(name, text.get(start..at).unwrap_or_default());
                }
            }
            (false, Some(name)) if !is_used(name) => {}
            (false, Some(name)) if open.is_none() && !fields.contains_key(name) => open = Some((name, at + length)),
            _ => {
                end = at;
                break;
            }
        }
    }
    let has_game = MAIN_LINE.iter().chain(&["binit"]).any(|name| fields.contains_key(name));
    let draft = match open {
        Some((name, _)) if has_game || MAIN_LINE.contains(&name) => {
            Some(Err(Reject::new(format_args!("the field {name} is never closed"))))
        }
        _ => has_game.then(|| read(&fields)),
    };
    (draft, end)
}

fn is_used(name: &str) -> bool {
    name == "binit" || MAIN_LINE.contains(&name) || TEXTS.contains(&name)
}

/// Whether the marker at the start of `text` closes, what follows `DhtmlXQ` in it, and its length.
fn marker(text: &str) -> Option<(bool, &str, usize)> {
    let is_closing = text.starts_with("[/");
    let rest = text[1 + usize::from(is_closing)..].strip_prefix("DhtmlXQ")?;
    let (name, rest) = rest.split_at(rest.find(|symbol: char| !symbol.is_ascii_alphanumeric() && symbol != '_')?);
    Some((is_closing, name, text.len() - rest.strip_prefix(']')?.len()))
}

fn read(fields: &Fields) -> Result<Draft, Reject> {
    let value = |name: &str| without_markup(fields.get(name).copied().unwrap_or_default());
    let digits = |name: &str| value(name).split_whitespace().collect::<String>().into_bytes();
    let mut draft = Draft::default();
    for name in TEXTS {
        draft.set(Field::named(name).expect("each of these has a field"), &value(name))?;
    }

    let moves = MAIN_LINE.into_iter().map(digits).find(|moves| !moves.is_empty()).unwrap_or_default();
    if !moves.iter().all(u8::is_ascii_digit) {
        return Err(Reject::new("the move list has more than digits; the old tree encoding is not supported"));
    }
    let mut line = Line::default();
    for mv in moves.chunks(4) {
        let &[a, b, c, d] = mv else { return Err(Reject::at(line.next_ply(), "the move list is cut short")) };
        line.push(digit_point(a, b), digit_point(c, d))?;
    }
    draft.set_line(&pieces(&digits("binit"))?, Side::Red, line)?;
    Ok(draft)
}

fn pieces(digits: &[u8]) -> Result<Vec<(Square, Piece)>, Reject> {
    if digits.is_empty() {
        return Ok(Position::default().placement().collect());
    }
    if digits.len() != 64 || !digits.iter().all(u8::is_ascii_digit) {
        return Err(Reject::new("the start position is invalid: binit must have 64 digits"));
    }
    let slots = digits.chunks(2).enumerate();
    Ok(slots.filter_map(|(slot, point)| Some((digit_point(point[0], point[1])?, slot_piece(slot)))).collect())
}

fn without_markup(value: &str) -> String {
    let value = ["<br>", "<br/>", "<br />", "<BR>"].iter().fold(value.to_owned(), |value, tag| value.replace(tag, " "));
    let entity = |name: &str| if name == "nbsp" { Some(" ") } else { resolve_predefined_entity(name) };
    unescape_with(&value, entity).map(Cow::into_owned).unwrap_or(value)
}
