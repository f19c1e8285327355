//! Recognises a file by its content and splits it into drafts. No format reads more than a game's main line.

mod cbf;
mod ccbridge;
mod dhtmlxq;
mod draft;
mod movetext;
mod xqf;

use std::io::{self, Read};

use encoding_rs::Encoding;

pub use self::draft::Draft;
use self::movetext::Dialect;
use super::encoding::TextWindow;
use super::{Reject, limits};

/// How much of a file tells the binary formats.
const SIGNATURE_BYTES: usize = 128;
/// How much of a text is searched for signs of a format.
const RECOGNITION_BYTES: usize = 64 << 10;

type Emit<'a> = &'a mut dyn FnMut(Result<Draft, Reject>) -> io::Result<()>;

/// Gives `emit` each record of one unpacked file; none if it is not a game file.
///
/// The outer error comes from `input` or `emit`. The inner one is a fault of the file as a whole.
pub fn read_drafts(
    input: &mut dyn Read,
    encoding: Option<&'static Encoding>,
    emit: Emit,
) -> io::Result<Result<(), Reject>> {
    let head = read_up_to(input, SIGNATURE_BYTES)?;
    let input = &mut head.as_slice().chain(input);
    if head.starts_with(ccbridge::LIBRARY_MAGIC) {
        return ccbridge::read_library(input, emit);
    } else if head.starts_with(ccbridge::OLD_LIBRARY_MAGIC) {
        return Ok(Err(Reject::new("CCBridge 2 libraries are not supported; save it again with CCBridge 3")));
    } else if head.starts_with(ccbridge::RECORD_MAGIC) {
        emit(ccbridge::read_record(&read_up_to(input, limits::RECORD_BYTES)?))?;
    } else if xqf::is_xqf(&head) {
        emit(xqf::read(&read_up_to(input, limits::RECORD_BYTES)?, encoding))?;
    } else {
        read_text(&mut TextWindow::new(input, encoding), emit)?;
    }
    Ok(Ok(()))
}

fn read_up_to(input: &mut dyn Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A record, or only text between records, and its length in bytes.
type Step = (Option<Result<Draft, Reject>>, usize);

#[derive(Clone, Copy)]
enum TextFormat {
    Movetext(Dialect),
    DhtmlXq,
    Cbf,
}

impl TextFormat {
    fn recognise(text: &str) -> Option<Self> {
        let text = text[..text.floor_char_boundary(2 * RECOGNITION_BYTES)].trim_start();
        let is_markup = text.starts_with('<');
        if is_markup && text.contains(cbf::ROOT) {
            return Some(Self::Cbf);
        }
        // A page may have its first game a long way down, and a PGN comment may quote one.
        let first_field = text.find(dhtmlxq::FIELD);
        let dialect = Dialect::recognise(&text[..first_field.unwrap_or(text.len())]);
        match dialect {
            Some(Dialect::Tagged) => Some(Self::Movetext(Dialect::Tagged)),
            _ if first_field.is_some() || is_markup => Some(Self::DhtmlXq),
            _ => dialect.map(Self::Movetext),
        }
    }

    /// Takes at least one character from a text that is not empty.
    fn step(self, text: &str) -> Step {
        match self {
            Self::Movetext(dialect) => movetext::step(text, dialect),
            Self::DhtmlXq => dhtmlxq::step(text),
            Self::Cbf => (Some(cbf::read(text)), text.len()),
        }
    }

    /// Where the next record surely starts.
    fn next_start(self, text: &str) -> Option<usize> {
        match self {
            Self::Movetext(dialect) => movetext::next_header(text, dialect),
            Self::DhtmlXq => dhtmlxq::next_wrapper(text),
            Self::Cbf => None,
        }
    }
}

fn read_text(window: &mut TextWindow<impl Read>, emit: Emit) -> io::Result<()> {
    let Some(format) = TextFormat::recognise(window.peek(RECOGNITION_BYTES)?) else { return Ok(()) };
    let mut is_inside_oversized = false;
    loop {
        let text = window.peek(limits::RECORD_BYTES)?;
        if text.is_empty() {
            return Ok(());
        }
        let length = if is_inside_oversized {
            let start = format.next_start(text);
            is_inside_oversized = start.is_none();
            start.unwrap_or_else(|| safe_skip(text))
        } else {
            let (draft, length) = format.step(text);
            if length > limits::RECORD_BYTES {
                is_inside_oversized = length == text.len();
                emit(Err(too_large()))?;
            } else if let Some(draft) = draft {
                emit(draft)?;
            }
            length
        };
        window.advance(length);
    }
}

/// How much to skip of a window in which no record starts, since one may straddle its end.
fn safe_skip(text: &str) -> usize {
    text.floor_char_boundary(limits::RECORD_BYTES / 2)
}

fn too_large() -> Reject {
    Reject::new(format_args!("the record is larger than {} MiB", limits::RECORD_BYTES >> 20))
}

/// The fault of a binary record that has no more bytes at this ply.
fn cut_short(record: &[u8], ply: Option<usize>) -> Reject {
    let reject = if record.len() < limits::RECORD_BYTES { Reject::new("the record is cut short") } else { too_large() };
    Reject { ply, ..reject }
}
