use encoding_rs::GBK;
use xiangqi::{Move, Position, Side, Square};

use super::{READ, read};

fn moves() -> [Move; 3] {
    ["h2e2", "h9g7", "h0g2"].map(|mv| mv.parse().unwrap())
}

fn put(file: &mut [u8], offset: usize, bytes: &[u8]) {
    file[offset..][..bytes.len()].copy_from_slice(bytes);
}

/// A game with a comment on each move and an alternative to the last. Above version 10 it has the keys that the header
/// bytes below work out to.
fn xqf(version: u8) -> Vec<u8> {
    let is_plain = version <= 10;
    let (piece_key, from_key, to_key, comment_key) = if is_plain { (0, 0, 0, 0) } else { (106, 190, 214, 1025) };
    let mut file = vec![0; 1024];
    put(&mut file, 0, &[b'X', b'Q', version, 0, 0, 0, 0, 0, 0xff, 0xff, 0xff, 0xff, 1, 2, 3, 250]);
    let red = [0, 10, 20, 30, 40, 50, 60, 70, 80, 12, 72, 3, 23, 43, 63, 83_u8];
    let mut slots: Vec<u8> = red.into_iter().chain(red.map(|point| 89 - point)).collect();
    slots.rotate_left(if version >= 12 { (usize::from(piece_key) + 1) % 32 } else { 0 });
    put(&mut file, 0x10, &Vec::from_iter(slots.iter().map(|point| point.wrapping_add(piece_key))));
    // The first-mover byte is wrong, as it often is.
    put(&mut file, 0x32, &[1, 1]);
    put(&mut file, 0x130, &[b"\x04", &*GBK.encode("张三").0, b"junk"].concat());
    put(&mut file, 0x140, &[b"\xff", &*GBK.encode("李四").0].concat());

    let point = |square: Square, key: u8| (10 * square.file() + square.rank()).wrapping_add(key);
    let [first, second, third] = moves();
    for (mv, flags) in [(first, 0xa0), (first, 0xa0), (second, 0xa0), (third, 0x60), (first, 0x20)] {
        let flags = if is_plain { (flags & 0x80) | (flags & 0x40) >> 6 } else { flags };
        file.extend([
            point(mv.from, u8::wrapping_add(24, from_key)),
            point(mv.to, u8::wrapping_add(32, to_key)),
            flags,
            0,
        ]);
        file.extend(u32::to_le_bytes(3 + comment_key).iter().chain(b"abc"));
    }
    if !is_plain {
        let stream = b"[(C) Copyright Mr. Dong Shiwei.]".iter().cycle();
        file[1024..].iter_mut().zip(stream).for_each(|(byte, key)| *byte = byte.wrapping_add(*key));
    }
    file
}

#[test]
fn xqf_is_read_plain_scrambled_and_rotated() {
    for version in [10, 11, 12, 18] {
        assert_eq!(read(xqf(version)), [READ], "version {version}");
    }
}

#[test]
fn damaged_xqf_is_rejected() {
    assert_eq!(read(&xqf(18)[..500]), ["the record is cut short"]);
    assert_eq!(read(&xqf(18)[..1024 + 30]), ["ply 2: the record is cut short"]);
    assert_eq!(read(xqf(19)), ["XQF version 19 is not supported; the last is 18"]);
    let mut huge_comment = xqf(10);
    put(&mut huge_comment, 1028, &[0xff; 4]);
    assert_eq!(read(huge_comment), ["the record is cut short"]);
}

fn cbr(version: u8, red: &str) -> Vec<u8> {
    let [red_at, black_at, result_at, board_at, root_at] =
        if version == 1 { [948, 1172, 1820, 1864, 1958] } else { [1076, 1300, 2076, 2120, 2214] };
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let point = |square: Square| 9 * (9 - square.rank()) + square.file();
    let mut file = vec![0; root_at];
    put(&mut file, 0, &[b"CCBridge Record\0\0\0\0".as_slice(), &[version]].concat());
    put(&mut file, red_at, &utf16(red));
    put(&mut file, black_at, &utf16("李四 \0junk"));
    file[result_at] = 1;
    for (square, piece) in Position::default().placement() {
        let code = 1 + "RNBAKCP".find(piece.role.letter()).unwrap() as u8;
        file[board_at + usize::from(point(square))] = code | if piece.side == Side::Red { 0x10 } else { 0x20 };
    }
    file.extend([4, 0, 0, 0, 2, 0, 0, 0, b'a', 0]);
    let point = |square: Square| if version == 1 { 16 * square.file() + 9 - square.rank() } else { point(square) };
    for (mv, flags) in moves().into_iter().zip([0, 2, 1]) {
        file.extend([flags, 0, point(mv.from), point(mv.to)]);
    }
    file
}

#[test]
fn cbr_is_read_in_both_versions() {
    assert_eq!(read(cbr(1, "张三")), [READ]);
    assert_eq!(read(cbr(2, "张三")), [READ]);
    assert!(read(cbr(2, "Bot A"))[0].starts_with("Bot A|"));
    assert_eq!(read(&cbr(2, "张三")[..2230]), ["ply 2: the record is cut short"]);
}

fn cbl(slots: &[(u8, u32, Vec<u8>)]) -> Vec<u8> {
    let mut file = vec![0; 66_624 + 276 * slots.len()];
    put(&mut file, 0, b"CCBridgeLibrary\0\x03");
    file[60] = slots.len() as u8;
    for (index, (kind, blocks, record)) in slots.iter().enumerate() {
        let slot = [u32::from(*kind), 0, *blocks, record.len() as u32];
        put(&mut file, 66_624 + 276 * index, slot.map(u32::to_le_bytes).as_flattened());
        let end = file.len() + 4096 * *blocks as usize;
        file.extend(record);
        file.resize(end, 0);
    }
    file
}

#[test]
fn a_library_gives_its_live_games() {
    let slots =
        [(7, 2, cbr(2, "张三")), (5, 1, cbr(2, "删除")), (7, 1, vec![1; 99]), (7, 1, cbr(2, "张三")), (0, 0, vec![])];
    let file = cbl(&slots);
    assert_eq!(read(&file), [READ, "the library has no record here", READ]);
    assert_eq!(read(&file[..file.len() - 8000]), [READ, "the library has no record here", "the library is cut short"]);
}

#[test]
fn a_library_is_not_believed_about_its_size() {
    let mut file = cbl(&[(7, 1, cbr(2, "张三"))]);
    put(&mut file, 60, &[0xff; 4]);
    assert_eq!(read(file), ["the library is cut short"]);
    assert!(read(b"CCBridge\x15\0\0\0\xff\xff\xff\xff")[0].starts_with("CCBridge 2 libraries are not supported"));
}
