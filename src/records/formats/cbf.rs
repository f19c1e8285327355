//! CBF, the XML format of CCBridge.

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use xiangqi::Side;

use super::draft::{Draft, Field, Line, digit_point};
use crate::records::Reject;

pub const ROOT: &str = "<ChineseChessRecord";

pub fn read(xml: &str) -> Result<Draft, Reject> {
    let mut reader = Reader::from_str(xml);
    let (mut draft, mut line) = (Draft::default(), Line::default());
    let mut element = (String::new(), 0);
    let mut line_has_ended = false;
    loop {
        let start = reader.buffer_position() as usize;
        match reader.read_event().map_err(malformed)? {
            Event::Start(tag) | Event::Empty(tag) if tag.name().0 == "Move" => {
                line_has_ended = line_has_ended || read_move(&tag, &mut line)?;
            }
            Event::Start(tag) => element = (tag.name().0.to_ascii_lowercase(), reader.buffer_position() as usize),
            Event::End(tag) if tag.name().0 == &ROOT[1..] => break,
            Event::End(tag) if tag.name().0.eq_ignore_ascii_case(&element.0) => {
                let (name, content_start) = std::mem::take(&mut element);
                read_field(&name, xml.get(content_start..start).unwrap_or_default().trim(), &mut draft)?;
            }
            Event::Eof => return Err(Reject::new("the record is cut short")),
            _ => {}
        }
    }
    let start = draft.header.game.start();
    let (pieces, turn): (Vec<_>, Side) = (start.placement().collect(), start.turn());
    draft.set_line(&pieces, turn, line)?;
    Ok(draft)
}

fn read_field(name: &str, content: &str, draft: &mut Draft) -> Result<(), Reject> {
    let text = match content.strip_prefix("<![CDATA[").and_then(|rest| rest.strip_suffix("]]>")) {
        Some(literal) => literal.into(),
        None => unescape(content).unwrap_or(content.into()),
    };
    match (name, text.parse()) {
        ("recordresult", Ok(code)) => draft.set_result_code(code),
        ("recordresult", Err(_)) => draft.set(Field::Result, &text)?,
        ("name", _) => draft.set(Field::Title, &text)?,
        _ => Field::named(name).map_or(Ok(()), |field| draft.set(field, &text))?,
    }
    Ok(())
}

/// Adds the move, unless it is the root, and says whether it ends the main line.
fn read_move(tag: &BytesStart, line: &mut Line) -> Result<bool, Reject> {
    let attribute = |name| Ok(tag.try_get_attribute(name).map_err(malformed)?.map(|found| found.value));
    match attribute("value")?.unwrap_or_default().as_bytes() {
        b"00-00" if line.next_ply() == 1 => {}
        &[a, b, b'-', c, d] => line.push(digit_point(a, b), digit_point(c, d))?,
        _ => return Err(Reject::at(line.next_ply(), "the move has no value such as 77-47")),
    }
    Ok(attribute("end")?.is_some_and(|end| end == "1"))
}

fn malformed(error: impl std::fmt::Display) -> Reject {
    Reject::new(format_args!("the XML is malformed: {error}"))
}
