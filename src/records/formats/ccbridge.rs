//! The binary formats of CCBridge: CBR is one record, and CBL a library of them.

use std::io::{self, Read};

use encoding_rs::UTF_16LE;
use xiangqi::{Piece, Role, Side, Square};

use super::draft::{Draft, Field, Line, point_from_top};
use super::{Emit, cut_short, read_up_to};
use crate::records::{Reject, limits};

pub const RECORD_MAGIC: &[u8] = b"CCBridge Record\0";
pub const LIBRARY_MAGIC: &[u8] = b"CCBridgeLibrary\0";
pub const OLD_LIBRARY_MAGIC: &[u8] = b"CCBridge\x15\0\0\0";

const RECORD_VERSION: usize = 19;
const TITLE_BYTES: usize = 128;
const TEXT_BYTES: usize = 64;
const LAST_NODE: u8 = 0x01;
const HAS_COMMENT: u8 = 0x04;

const SLOT_COUNT: usize = 60;
const DIRECTORY: usize = 66_624;
const SLOT_BYTES: usize = 276;
const BLOCK_BYTES: u64 = 4096;
const LIVE_GAME: u8 = 7;

/// The offsets of one record version.
struct Layout {
    title: usize,
    /// The other texts lie at fixed distances from the event.
    event: usize,
    result: usize,
    first_mover: usize,
    board: usize,
    root: usize,
    move_point: fn(u8) -> Option<Square>,
}

const VERSION_1: Layout = Layout {
    title: 52,
    event: 564,
    result: 1820,
    first_mover: 1856,
    board: 1864,
    root: 1958,
    move_point: |byte| point_from_top(byte / 16, byte % 16),
};
const VERSION_2: Layout = Layout {
    title: 180,
    event: 692,
    result: 2076,
    first_mover: 2112,
    board: 2120,
    root: 2214,
    move_point: board_point,
};

const AFTER_EVENT: [(Field, usize); 8] = [
    (Field::Event, 0),
    (Field::Round, 64),
    (Field::Date, 192),
    (Field::Site, 256),
    (Field::Player(Side::Red), 384),
    (Field::Team(Side::Red), 448),
    (Field::Player(Side::Black), 608),
    (Field::Team(Side::Black), 672),
];

pub fn read_record(record: &[u8]) -> Result<Draft, Reject> {
    let layout = match record.get(RECORD_VERSION) {
        None => return Err(cut_short(record, None)),
        Some(_) if !record.starts_with(RECORD_MAGIC) => return Err(Reject::new("the library has no record here")),
        Some(1) => VERSION_1,
        Some(2) => VERSION_2,
        Some(other) => return Err(Reject::new(format_args!("CCBridge record version {other} is not supported"))),
    };
    let (header, mut nodes) = record.split_at_checked(layout.root).ok_or_else(|| cut_short(record, None))?;

    let mut draft = Draft::default();
    draft.set(Field::Title, &text(&header[layout.title..][..TITLE_BYTES]))?;
    for (field, distance) in AFTER_EVENT {
        draft.set(field, &text(&header[layout.event + distance..][..TEXT_BYTES]))?;
    }
    draft.set_result_code(header[layout.result]);

    let mut line = Line::default();
    let [mut flags, ..] = node(&mut nodes).ok_or_else(|| cut_short(record, None))?;
    while flags & LAST_NODE == 0 {
        let [next_flags, _, from, to] = node(&mut nodes).ok_or_else(|| cut_short(record, Some(line.next_ply())))?;
        line.push((layout.move_point)(from), (layout.move_point)(to))?;
        flags = next_flags;
    }
    let turn = if header[layout.first_mover] == 2 { Side::Black } else { Side::Red };
    draft.set_line(&pieces(&header[layout.board..][..Square::COUNT])?, turn, line)?;
    Ok(draft)
}

/// What follows the first zero unit is left over from earlier texts.
fn text(field: &[u8]) -> String {
    let units = field.chunks_exact(2).take_while(|unit| unit != &[0, 0]).count();
    UTF_16LE.decode_without_bom_handling(&field[..2 * units]).0.into_owned()
}

fn board_point(index: u8) -> Option<Square> {
    point_from_top(index % 9, index / 9)
}

fn pieces(board: &[u8]) -> Result<Vec<(Square, Piece)>, Reject> {
    use Role::*;
    let piece = |code: u8| {
        let side = *Side::ALL.get(usize::from(code >> 4).checked_sub(1)?)?;
        let roles = [Chariot, Horse, Elephant, Advisor, King, Cannon, Pawn];
        Some(Piece { side, role: *roles.get(usize::from(code & 0x0f).checked_sub(1)?)? })
    };
    let occupied = (0..).zip(board).filter(|&(_, &code)| code != 0);
    let pieces: Option<_> = occupied.map(|(index, &code)| board_point(index).zip(piece(code))).collect();
    pieces.ok_or_else(|| Reject::new("the start position has an unknown piece"))
}

/// Takes one node and its comment from `nodes`.
fn node(nodes: &mut &[u8]) -> Option<[u8; 4]> {
    let (&node, mut rest) = nodes.split_first_chunk()?;
    if node[0] & HAS_COMMENT != 0 {
        rest = rest.get(4..)?.get(number(rest, 0) as usize..)?;
    }
    *nodes = rest;
    Some(node)
}

fn number(bytes: &[u8], offset: usize) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|index| bytes[offset + index]))
}

/// Follows the directory, because searching for records would bring deleted ones back.
pub fn read_library(input: &mut dyn Read, emit: Emit) -> io::Result<Result<(), Reject>> {
    let cut_short = || Ok(Err(Reject::new("the library is cut short")));
    let header = read_up_to(input, DIRECTORY)?;
    if header.len() < DIRECTORY {
        return cut_short();
    }
    // The count is not trusted with an allocation: the list grows only as slots are read.
    let mut slots = Vec::new();
    for _ in 0..number(&header, SLOT_COUNT) {
        let slot = read_up_to(input, SLOT_BYTES)?;
        if slot.len() < SLOT_BYTES {
            return cut_short();
        }
        slots.push((slot[0] & 0b111, BLOCK_BYTES * u64::from(number(&slot, 8)), number(&slot, 12)));
    }
    let live_slots = slots.iter().rposition(|&(kind, ..)| kind == LIVE_GAME).map_or(0, |last| last + 1);
    for &(kind, owned, used) in &slots[..live_slots] {
        let mut blocks = input.take(owned);
        if kind == LIVE_GAME {
            let wanted = limits::RECORD_BYTES.min(used as usize);
            let record = read_up_to(&mut blocks, wanted)?;
            if record.len() < wanted && blocks.limit() > 0 {
                return cut_short();
            }
            emit(read_record(&record))?;
        }
        io::copy(&mut blocks, &mut io::sink())?;
    }
    Ok(Ok(()))
}
