//! Bytes to text. `chardetng` names the encoding and `encoding_rs` decodes it.

use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, WINDOWS_1252};

/// How much is read and decoded at a time.
const CHUNK_BYTES: usize = 256 << 10;
/// Detection is the dearest step in reading a game. This much move text is enough for it, and 160 bytes is not.
const MOVE_SAMPLE_BYTES: usize = 256;
const TEXT_SAMPLE_BYTES: usize = 16 << 10;

/// A name that is no encoding's.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not an encoding; the usual ones are utf-8, gbk, big5 and utf-16le")]
pub struct UnknownEncoding(String);

/// The encoding with this name.
pub fn parse_encoding(label: &str) -> Result<&'static Encoding, UnknownEncoding> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| UnknownEncoding(label.to_owned()))
}

/// The encoding of a text that starts with `sample`, or is all of it.
pub fn detect(sample: &[u8], is_whole: bool) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(sample) {
        return encoding;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, is_whole);
    // Two names alone can pass for Korean, Japanese or Cyrillic. Singapore's domain is the hint for "Chinese, in either
    // script", but it would also claim Western accents.
    let unhinted = detector.guess(None, Utf8Detection::Allow);
    if unhinted == WINDOWS_1252 { unhinted } else { detector.guess(Some(b"sg"), Utf8Detection::Allow) }
}

/// The lines of a game file that best show its encoding: numbered moves if it has enough of them in Chinese. Unlike
/// names and comments, those are never cut in the middle of a character, which would rule the true encoding out.
fn sample(bytes: &[u8]) -> Vec<u8> {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii());
    let is_moves = |line: &&[u8]| line.trim_ascii_start().first().is_some_and(u8::is_ascii_digit);
    let mut moves = Vec::with_capacity(2 * MOVE_SAMPLE_BYTES);
    for line in lines.clone().filter(is_moves) {
        moves.extend(line.iter().take(TEXT_SAMPLE_BYTES));
        if moves.len() >= MOVE_SAMPLE_BYTES {
            return moves;
        }
    }
    // A web page can be one long line, so all but the last word of its ASCII start is left out.
    let telling = lines.flat_map(|line| &line[Encoding::ascii_valid_up_to(line).saturating_sub(16)..]);
    telling.copied().take(TEXT_SAMPLE_BYTES).collect()
}

/// A sliding window on the text of a stream.
pub struct TextWindow<R> {
    input: R,
    /// Not chosen until the first byte that is not ASCII.
    decoder: Option<Decoder>,
    text: String,
    consumed: usize,
    is_exhausted: bool,
}

impl<R: Read> TextWindow<R> {
    /// A byte order mark overrides `encoding`.
    pub fn new(input: R, encoding: Option<&'static Encoding>) -> Self {
        let decoder = encoding.map(Encoding::new_decoder);
        Self { input, decoder, text: String::new(), consumed: 0, is_exhausted: false }
    }

    /// More than `wanted` bytes of text, or all that is left.
    pub fn peek(&mut self, wanted: usize) -> io::Result<&str> {
        if self.text.len() - self.consumed <= wanted && !self.is_exhausted {
            self.text.drain(..std::mem::take(&mut self.consumed));
            while self.text.len() <= 2 * wanted && !self.is_exhausted {
                self.decode_chunk()?;
            }
        }
        Ok(&self.text[self.consumed..])
    }

    pub fn advance(&mut self, bytes: usize) {
        self.consumed += bytes;
    }

    fn decode_chunk(&mut self) -> io::Result<()> {
        let mut bytes = Vec::with_capacity(4096);
        self.read_chunk(&mut bytes)?;
        if self.decoder.is_none() && bytes.is_ascii() {
            self.text.push_str(&String::from_utf8_lossy(&bytes));
            return Ok(());
        }
        if self.decoder.is_none() && !self.is_exhausted {
            // The chunk may have only the first character.
            self.read_chunk(&mut bytes)?;
        }
        let decoder = self.decoder.get_or_insert_with(|| detect(&sample(&bytes), false).new_decoder());
        self.text.reserve(decoder.max_utf8_buffer_length(bytes.len()).expect("a chunk is small"));
        let (_, read, _) = decoder.decode_to_string(&bytes, &mut self.text, self.is_exhausted);
        debug_assert_eq!(read, bytes.len());
        Ok(())
    }

    fn read_chunk(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        self.is_exhausted = self.input.by_ref().take(CHUNK_BYTES as u64).read_to_end(bytes)? < CHUNK_BYTES;
        Ok(())
    }
}
