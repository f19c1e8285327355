use super::archives::gzip;
use super::{GAME, READ, read};
use crate::records::limits;

#[test]
fn the_longest_game_is_read_and_a_longer_one_refused() {
    let longest = "h0g2 h9g7 g2h0 g7h9 ".repeat(limits::PLIES / 4);
    assert_eq!(read(&longest), [format!("||*|{}", longest.trim())]);
    assert_eq!(read(longest + "h0g2"), ["ply 5001: the game is longer than 5000 plies"]);
}

#[test]
fn variations_may_nest_up_to_the_limit() {
    let nested = |depth| read(format!("[Red \"A\"] h2e2 {}{} *\n{GAME}", "(".repeat(depth), ")".repeat(depth)));
    assert_eq!(nested(limits::VARIATION_DEPTH), ["A||*|h2e2", READ]);
    assert_eq!(nested(limits::VARIATION_DEPTH + 1), ["ply 2: variations are nested more than 1000 deep", READ]);
}

#[test]
fn an_oversized_field_is_refused() {
    let file = format!("[Red \"{}\"] h2e2\n{GAME}", "A".repeat(limits::FIELD_BYTES + 1));
    assert_eq!(read(file), ["a field is longer than 4096 bytes", READ]);
}

#[test]
fn an_oversized_record_is_refused_and_the_next_read() {
    let file = format!("{GAME}[Red \"A\"] h2e2 {{{}}} h9g7 *\n{GAME}", "x".repeat(limits::RECORD_BYTES * 5 / 2));
    assert_eq!(read(file), [READ, "the record is larger than 8 MiB", READ]);
}

#[test]
fn archives_may_nest_up_to_the_limit() {
    let nested = |depth| read((0..depth).fold(GAME.as_bytes().to_vec(), |file, _| gzip(file)));
    assert_eq!(nested(limits::ARCHIVE_DEPTH), [READ]);
    assert_eq!(nested(limits::ARCHIVE_DEPTH + 1), ["archives are nested more than 8 deep"]);
}

#[test]
fn an_archive_that_expands_without_end_is_refused() {
    let mut header = tar::Header::new_gnu();
    header.set_path("zeros").unwrap();
    header.set_size(1 << 40);
    header.set_cksum();
    let bomb = gzip([gzip(header.as_bytes()), gzip(vec![0; 1 << 20]).repeat(2_000)].concat());
    assert_eq!(read(bomb), ["cannot be unpacked: it expands past 256 MiB plus 100 times its size"]);
}
