//! Files in, records out. The files are built here, byte by byte.

mod archives;
mod binary;
mod limits;
mod markup;
mod movetext;
mod round_trip;

use xiangqi::BySide;
use xiangqi::notation::Notation;

use super::read_bytes;

const GAME: &str = "[Red \"张三\"]\n[Black \"李四\"]\n[Result \"1-0\"]\n\n1. 炮二平五 马８进７\n2. 马二进三 1-0\n";
const READ: &str = "张三|李四|1-0|h2e2 h9g7 h0g2";

/// Each record as `red|black|result|moves`, or as the reason for rejecting it.
fn read(file: impl AsRef<[u8]>) -> Vec<String> {
    let outcomes = read_bytes(file.as_ref(), None).unwrap().into_iter();
    outcomes.map(|outcome| outcome.map_or_else(|reject| reject.to_string(), |record| summary(&record))).collect()
}

fn summary(record: &super::Record) -> String {
    let BySide([red, black]) = &record.players;
    format!("{red}|{black}|{}|{}", record.result, Notation::Iccs.write_game(&record.game).join(" "))
}
