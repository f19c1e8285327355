//! Any bytes are read without a panic, and every record that is accepted survives being written as PGN.

#![no_main]

#[expect(dead_code, unused_imports, reason = "reading from disk is not fuzzed")]
#[path = "../src/records/mod.rs"]
mod records;

use records::{Date, GameResult, Headline, PgnWriter, read_bytes};
use xiangqi::notation::Notation;

/// Where the directory of a CBL library starts, which is further than the fuzzer would grow an input.
const LIBRARY_HEADER_BYTES: usize = 66_624;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut file = input.to_vec();
    if input.starts_with(b"CCBridgeLibrary") && input.len() > 64 {
        file.splice(64..64, vec![0; LIBRARY_HEADER_BYTES - 64]);
    }
    for record in read_bytes(&file, None).into_iter().flatten().flatten().take(4) {
        let notation = Notation::ALL[input.len() % Notation::ALL.len()];
        let mut pgn = Vec::new();
        PgnWriter::new(&mut pgn, notation).write(&record).unwrap();
        std::hint::black_box((record.played_on(), record.headline()));
        assert_eq!(read_bytes(&pgn, Some(encoding_rs::UTF_8)).unwrap(), [Ok(record)]);
    }
    if let Ok(text) = str::from_utf8(input)
        && text.len() < 128
    {
        std::hint::black_box((GameResult::parse(text), Headline::parse(text)));
        if let Some(date) = Date::read(text) {
            assert!(date.first_day() <= date.last_day());
            assert_eq!(date.to_string().parse(), Ok(date));
        }
    }
});
