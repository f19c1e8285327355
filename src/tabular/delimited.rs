//! Streams the rows of a text file, whatever its encoding, separator and line ends.

use std::io::{self, Cursor, Read, Seek};

use csv::StringRecord;
use encoding_rs::{Encoding, GBK, UTF_8, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Fault;
use super::headings::{Candidate, Column, Layout, SEARCHED_ROWS};

const SEPARATORS: [u8; 4] = *b",;\t|";
const CHUNK: usize = 64 * 1024;
const TELLING_BYTES: usize = 32;
const MIXED_ENCODINGS: &str = "has characters that are damaged or in another encoding than the rest; save it as UTF-8";

pub(super) struct Delimited<'a> {
    rows: Rows<Box<dyn Read + Send + 'a>>,
    pub(super) layout: Layout,
    pub(super) separator: u8,
    is_transcoded: bool,
}

impl<'a> Delimited<'a> {
    pub(super) fn new(mut input: impl Read + Seek + Send + 'a, columns: &[Column]) -> Result<Self, Fault> {
        let encoding = Some(encoding_of(&mut input)?).filter(|&encoding| encoding != UTF_8);
        input.rewind()?;
        let mut text =
            DecodeReaderBytesBuilder::new().encoding(encoding).utf8_passthru(true).strip_bom(true).build(input);
        let mut top = Vec::new();
        text.by_ref().take(CHUNK as u64).read_to_end(&mut top)?;

        let (separator, headings) = SEPARATORS
            .into_iter()
            .flat_map(|separator| candidates(&top, separator, columns).map(move |headings| (separator, headings)))
            .min_by_key(|(_, headings)| (headings.shortfall(), headings.line()))
            .ok_or_else(|| Fault::File("the file is empty".into()))?;
        let heading_line = headings.line();
        let layout = headings.into_layout()?;

        let mut rows = Rows::new(Box::new(Cursor::new(top).chain(text)) as Box<dyn Read + Send>, separator);
        let mut skipped = csv::ByteRecord::new();
        while rows.reader.read_byte_record(&mut skipped).map_err(io::Error::from)? && rows.line() < heading_line {}
        Ok(Self { rows, layout, separator, is_transcoded: encoding.is_some() })
    }

    /// Reads the next row and gives its line.
    pub(super) fn read(&mut self, record: &mut StringRecord) -> Result<Option<u64>, Fault> {
        let previous_line = self.rows.line();
        let outcome = self.rows.reader.read_record(record);
        let mut line = self.rows.line();
        let fault = |line, cause: &str| Err(Fault::Row { line, cause: cause.to_owned() });
        match outcome {
            Ok(false) => return Ok(None),
            Ok(true) => {}
            Err(error) if error.is_io_error() => return Err(io::Error::from(error).into()),
            Err(_) => return fault(line, MIXED_ENCODINGS),
        }
        let is_unclosed = self.rows.reader.get_ref().has_ended;
        if line > previous_line + 1 || is_unclosed {
            line -= record.as_slice().matches('\n').count() as u64 - u64::from(is_unclosed);
            if is_unclosed || record.iter().any(|cell| self.holds_a_row(cell)) {
                return fault(line, "a quotation mark opens a cell and is not closed");
            }
        }
        if self.is_transcoded && record.as_slice().contains('\u{fffd}') {
            return fault(line, MIXED_ENCODINGS);
        }
        if record.len() > self.layout.width() && record.iter().skip(self.layout.width()).any(|c| !c.trim().is_empty()) {
            return fault(
                line,
                "has more cells than there are headings; put a cell that holds the separator in quotes",
            );
        }
        Ok(Some(line))
    }

    /// Whether a stray quotation mark has run one row into the next.
    fn holds_a_row(&self, cell: &str) -> bool {
        let separators = cell.bytes().filter(|&byte| byte == self.separator).count();
        cell.contains('\n') && separators >= self.layout.width().saturating_sub(1).max(2)
    }
}

/// Judges by the first stretch that is not plain ASCII, however far down it is.
fn encoding_of(input: &mut (impl Read + Seek)) -> io::Result<&'static Encoding> {
    input.rewind()?;
    let mut sample = Vec::with_capacity(2 * CHUNK);
    while input.take(CHUNK as u64).read_to_end(&mut sample)? > 0 && sample.is_ascii() {
        sample.clear();
    }
    let is_whole = input.take(CHUNK as u64).read_to_end(&mut sample)? < CHUNK;
    let encoding = crate::records::detect(&sample, is_whole);
    // A character or two of GBK, such as one 和 in a table, pass for Polish or Cyrillic letters.
    let is_slight = sample.iter().filter(|byte| !byte.is_ascii()).count() < TELLING_BYTES;
    Ok(if is_slight && encoding.is_single_byte() && encoding != WINDOWS_1252 { GBK } else { encoding })
}

fn candidates<'a>(top: &'a [u8], separator: u8, columns: &'a [Column]) -> impl Iterator<Item = Candidate<'a>> {
    let mut rows = Rows::new(top, separator);
    let next = move || {
        let mut record = csv::ByteRecord::new();
        let has_row = rows.reader.read_byte_record(&mut record).ok()?;
        has_row.then(|| Candidate::new(columns, StringRecord::from_byte_record_lossy(record), rows.line()))
    };
    std::iter::from_fn(next).take(SEARCHED_ROWS)
}

struct Rows<R> {
    reader: csv::Reader<LineFeeds<R>>,
}

impl<R: Read> Rows<R> {
    fn new(input: R, separator: u8) -> Self {
        let input = LineFeeds { input, last: b'\n', has_ended: false };
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(separator).has_headers(false).flexible(true).buffer_capacity(CHUNK);
        Self { reader: builder.from_reader(input) }
    }

    /// The line on which the last row ended.
    fn line(&self) -> u64 {
        self.reader.position().line() - 1
    }
}

/// Ends every line, the last one too, with one line feed. The csv crate counts lines wrongly otherwise.
struct LineFeeds<R> {
    input: R,
    last: u8,
    has_ended: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.input.read(buffer)?;
            if length == 0 {
                self.has_ended = matches!(self.last, b'\n' | b'\r');
                (buffer[0], self.last) = (b'\n', b'\n');
                return Ok(usize::from(!self.has_ended));
            }
            let mut from = usize::from(self.last == b'\r' && buffer[0] == b'\n');
            self.last = buffer[length - 1];
            let mut kept = 0;
            while from < length {
                let end = memchr::memchr(b'\r', &buffer[from..length]).map_or(length, |offset| from + offset + 1);
                if kept < from {
                    buffer.copy_within(from..end, kept);
                }
                kept += end - from;
                from = end;
                if buffer[kept - 1] == b'\r' {
                    buffer[kept - 1] = b'\n';
                    from += usize::from(end < length && buffer[end] == b'\n');
                }
            }
            if kept > 0 {
                return Ok(kept);
            }
        }
    }
}
