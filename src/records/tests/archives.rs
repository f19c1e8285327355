use std::convert::Infallible;
use std::fs;
use std::io::{Cursor, Write};
use std::path::PathBuf;

use flate2::Compression;
use flate2::write::GzEncoder;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::{GAME, READ, read, summary};
use crate::records::{Content, list_sources, read_sources};

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

fn tar(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for &(name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        builder.append_data(&mut header, name, bytes).unwrap();
    }
    builder.into_inner().unwrap()
}

fn zip(method: CompressionMethod, files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for &(name, bytes) in files {
        writer.start_file(name, SimpleFileOptions::default().compression_method(method)).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// Every item as `file:member what`.
fn items(paths: &[PathBuf]) -> Vec<String> {
    let sources = list_sources(paths).sources;
    let mut items = Vec::new();
    let Ok(()) = read_sources(&sources, None, |item| {
        let what = match item.content {
            Content::Game { number, outcome } => format!("{number} {}", summary(&outcome.unwrap())),
            other => format!("{other:?}"),
        };
        let file = sources[item.source].path.file_name().unwrap().display();
        items.push(format!("{file}:{} {what}", item.member.unwrap_or_default()));
        Ok::<_, Infallible>(())
    });
    items
}

#[test]
fn folders_and_nested_archives_are_read_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let inner = gzip(tar(&[("./对局/one.pgn", GAME.as_bytes()), ("README", b"hello")]));
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    write("a.dat", &zip(CompressionMethod::Deflated, &[("in.tgz", &inner)]));
    write("b.gz", &gzip(GAME.repeat(2)));
    write("c.xlsx", &zip(CompressionMethod::Stored, &[("[Content_Types].xml", b""), ("sheet", b"")]));
    fs::create_dir(folder.path().join(".git")).unwrap();
    write(".git/old.pgn", GAME.as_bytes());
    let expected = [
        format!("a.dat:in.tgz/对局/one.pgn 1 {READ}"),
        "a.dat:in.tgz/README Skipped".into(),
        "a.dat: End".into(),
        format!("b.gz: 1 {READ}"),
        format!("b.gz: 2 {READ}"),
        "b.gz: End".into(),
        "c.xlsx: Skipped".into(),
        "c.xlsx: End".into(),
    ];
    assert_eq!(items(&[folder.path().into(), folder.path().join("b.gz")]), expected);
}

#[test]
fn a_large_file_is_streamed_in_order_until_the_sink_fails() {
    let folder = tempfile::tempdir().unwrap();
    let path = [folder.path().join("many.pgn")];
    fs::write(&path[0], String::from_iter((1..=20_000).map(|n| format!("[Red \"{n}\"]\n1. h2e2\n")))).unwrap();
    let expected = (1..=20_000).map(|n| format!("many.pgn: {n} {n}||*|h2e2")).chain(["many.pgn: End".into()]);
    assert!(items(&path).into_iter().eq(expected));
    assert_eq!(read_sources(&list_sources(&path).sources, None, |_| Err("full")), Err("full"));
}

#[test]
fn a_stamp_changes_with_its_file_and_a_missing_file_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let path = [folder.path().join("game.pgn")];
    assert!(list_sources(&path).errors[0].to_string().contains("game.pgn: "));
    fs::write(&path[0], GAME).unwrap();
    let sources = list_sources(&path).sources;
    assert_eq!(list_sources(&path).sources, sources);
    fs::write(&path[0], GAME.repeat(2)).unwrap();
    assert_ne!(list_sources(&path).sources, sources);
    fs::remove_file(&path[0]).unwrap();
    let first = read_sources(&sources, None, |item| Err(matches!(item.content, Content::Unreadable(_))));
    assert_eq!(first, Err(true));
}

#[test]
fn a_damaged_member_does_not_cost_the_others() {
    let mut file = zip(CompressionMethod::Stored, &[("a", GAME.as_bytes()), ("b", GAME.as_bytes())]);
    file[50] ^= 1;
    let outcomes = read(file);
    assert!(outcomes[0].starts_with("cannot be unpacked"), "{outcomes:?}");
    assert_eq!(outcomes[1..], [READ]);
}

#[test]
fn a_cut_archive_never_gives_a_cut_game() {
    let packed = gzip(GAME);
    for file in [&tar(&[("a", GAME.as_bytes())])[..512 + 75], &packed[..packed.len() - 12]] {
        let outcomes = read(file);
        assert!(!outcomes.is_empty() && outcomes.iter().all(|it| it.starts_with("cannot be unpacked")), "{outcomes:?}");
    }
}

#[test]
fn other_archives_are_named() {
    assert_eq!(read(b"\xfd7zXZ\0\0"), ["xz archives are not supported; unpack it first"]);
}
