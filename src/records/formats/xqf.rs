//! XQF, the binary format of XQStudio: a header, then a move tree that is scrambled from version 11 on.

use encoding_rs::{Encoding, GB18030};
use xiangqi::{Side, Square};

use super::cut_short;
use super::draft::{Draft, Field, Line, slot_piece};
use crate::records::Reject;

const HEADER_BYTES: usize = 1024;
const LAST_PLAIN_VERSION: u8 = 10;
const FIRST_ROTATED_VERSION: u8 = 12;
const LAST_VERSION: u8 = 18;

const VERSION: usize = 0x02;
const SLOTS: usize = 0x10;
const FIRST_MOVER: usize = 0x32;
const RESULT: usize = 0x33;
/// Offset and size. Each starts with a length byte.
const TEXTS: [(Field, usize, usize); 6] = [
    (Field::Title, 0x50, 64),
    (Field::Event, 0xd0, 64),
    (Field::Date, 0x110, 16),
    (Field::Site, 0x120, 16),
    (Field::Player(Side::Red), 0x130, 16),
    (Field::Player(Side::Black), 0x140, 16),
];

/// A text can start with the same letters, but has no version byte after them and no NUL in its first bytes.
pub fn is_xqf(head: &[u8]) -> bool {
    matches!(head, [b'X', b'Q', version @ ..b' ', ..] if !version.is_ascii_whitespace() || head.contains(&0))
}

pub fn read(file: &[u8], encoding: Option<&'static Encoding>) -> Result<Draft, Reject> {
    let header = file.first_chunk::<HEADER_BYTES>().ok_or_else(|| cut_short(file, None))?;
    let version = header[VERSION];
    if version > LAST_VERSION {
        return Err(Reject::new(format_args!("XQF version {version} is not supported; the last is {LAST_VERSION}")));
    }
    let keys = if version > LAST_PLAIN_VERSION { Keys::of(header) } else { Keys::default() };

    let mut draft = Draft::default();
    for (field, offset, size) in TEXTS {
        let text = &header[offset + 1..][..usize::from(header[offset]).min(size - 1)];
        let (text, _) = encoding.unwrap_or(GB18030).decode_without_bom_handling(text);
        // A text that fills its field can end in half a character.
        draft.set(field, text.split('\0').next().unwrap_or_default().trim_end_matches(char::REPLACEMENT_CHARACTER))?;
    }
    draft.set_result_code(header[RESULT]);

    let rotation = if version >= FIRST_ROTATED_VERSION { usize::from(keys.piece) + 1 } else { 0 };
    let slots = header[SLOTS..SLOTS + 32].iter().enumerate();
    let pieces: Vec<_> = slots
        .filter_map(|(slot, byte)| Some((point(byte.wrapping_sub(keys.piece))?, slot_piece(slot + rotation))))
        .collect();
    let turn = if header[FIRST_MOVER] == 1 { Side::Black } else { Side::Red };
    draft.set_line(&pieces, turn, Tree { file, offset: HEADER_BYTES, version, keys }.main_line()?)?;
    Ok(draft)
}

fn point(byte: u8) -> Option<Square> {
    Square::new(byte / 10, byte % 10)
}

#[derive(Default)]
struct Keys {
    piece: u8,
    from: u8,
    to: u8,
    comment: u32,
    /// Added to the bytes of the tree, over and over.
    stream: [u8; 32],
}

impl Keys {
    fn of(header: &[u8; HEADER_BYTES]) -> Self {
        const PHRASE: &[u8; 32] = b"[(C) Copyright Mr. Dong Shiwei.]";
        let (mask, extra, seeds) = (header[0x03], &header[0x08..0x0c], &header[0x0c..0x10]);
        let mix = |seed: u8, factor| seed.wrapping_mul(seed).wrapping_mul(54).wrapping_add(221).wrapping_mul(factor);
        let piece = mix(seeds[1], seeds[1]);
        let from = mix(seeds[2], piece);
        Self {
            piece,
            from,
            to: mix(seeds[3], from),
            comment: u32::from(u16::from_be_bytes([seeds[0], seeds[1]])) % 32_000 + 767,
            stream: std::array::from_fn(|index| PHRASE[index] & (seeds[index % 4] & mask | extra[index % 4])),
        }
    }
}

struct Tree<'a> {
    file: &'a [u8],
    offset: usize,
    version: u8,
    keys: Keys,
}

struct Node {
    from: Option<Square>,
    to: Option<Square>,
    continues: bool,
}

impl Tree<'_> {
    /// Nodes are in depth-first order, so the main line is the run that follows the root.
    fn main_line(mut self) -> Result<Line, Reject> {
        let mut line = Line::default();
        let root = self.node().ok_or_else(|| cut_short(self.file, None))?;
        // Old files with no moves can announce one all the same.
        let mut continues = root.continues && (self.version > LAST_PLAIN_VERSION || self.offset < self.file.len());
        while continues {
            let node = self.node().ok_or_else(|| cut_short(self.file, Some(line.next_ply())))?;
            line.push(node.from, node.to)?;
            continues = node.continues;
        }
        Ok(line)
    }

    fn node(&mut self) -> Option<Node> {
        let [from, to, flags, _] = self.word()?;
        let is_plain = self.version <= LAST_PLAIN_VERSION;
        if is_plain || flags & 0x20 != 0 {
            let length = u32::from_le_bytes(self.word()?).checked_sub(self.keys.comment)?;
            self.offset = self.offset.checked_add(length as usize).filter(|&end| end <= self.file.len())?;
        }
        Some(Node {
            from: point(from.wrapping_sub(24).wrapping_sub(self.keys.from)),
            to: point(to.wrapping_sub(32).wrapping_sub(self.keys.to)),
            continues: flags & if is_plain { 0xf0 } else { 0x80 } != 0,
        })
    }

    fn word(&mut self) -> Option<[u8; 4]> {
        let (start, bytes) = (self.offset, self.file[self.offset..].first_chunk::<4>()?);
        self.offset += 4;
        Some(std::array::from_fn(|index| bytes[index].wrapping_sub(self.keys.stream[(start + index) % 32])))
    }
}
