//! Game files through the command line, and the outside samples.

use std::fs::{self, File};
use std::io::Write;
use std::process::Stdio;

use xiangqi::BySide;
use xiangqi::notation::Notation;
use xqrank::records::{Draft, read_drafts};

use crate::support::{Sandbox, shared};

const GAMES: &str = "[Event \"\"某某杯\"联赛\"]\n[Date \"1993年12月\"]\n[Red \"张三\"]\n[Black \"李四\"]\n1. 炮二平五 马８进７ 1-0\n\
    [Red \"王五\"]\n[Black \"赵六\"]\n[FEN \"c3k4/9/9/9/9/9/9/9/9/3K4R b\"]\n1. 炮１平２ 2. 车一进九 和棋\n";

/// The columns of `export games` that do not depend on how the records were spelled or where they came from.
fn exported_games(sandbox: &Sandbox) -> Vec<Vec<String>> {
    let table = sandbox.ok(&["export", "games"]).stdout;
    let rows = csv::Reader::from_reader(table.as_bytes()).into_records();
    rows.map(|row| row.unwrap().iter().skip(1).take(8).map(str::to_owned).collect()).collect()
}

#[test]
fn exported_pgn_reads_back_from_standard_input() {
    let (first, second) = (Sandbox::new(), Sandbox::new());
    first.write("games.pgn", GAMES);
    first.ok(&["import", "games.pgn"]);
    let pgn = first.ok(&["export", "games", "--format", "pgn"]).stdout;

    let mut import = second.command(&["import", "-"]).stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    import.stdin.take().unwrap().write_all(pgn.as_bytes()).unwrap();
    assert!(import.wait().unwrap().success());
    assert_eq!(exported_games(&first).len(), 2);
    assert_eq!(exported_games(&second), exported_games(&first));
}

/// The columns of `expected.tsv` from `red` on.
fn sample_row(draft: Draft) -> String {
    let (BySide([red, black]), result) = (draft.header.players.clone(), draft.header.result);
    let start = draft.header.game.start().to_string().split(' ').take(2).collect::<Vec<_>>().join(" ");
    let (line, illegal_ply) = match draft.clone().replay() {
        Ok(record) => (Notation::Iccs.write_game(&record.game).join(" "), String::new()),
        Err(reject) => (draft.spelled_moves().to_owned(), reject.ply.unwrap().to_string()),
    };
    format!("{red}\t{black}\t{result}\t{}\t{line}\t{start}\t{illegal_ply}", line.split_whitespace().count())
}

#[test]
#[ignore = "needs the shared folder"]
fn every_sample_is_read_as_expected() {
    let samples = shared().join("samples");
    let table = fs::read_to_string(samples.join("expected.tsv")).unwrap();
    // A blank record has an empty board, which is no position; it is read as a game with no moves.
    let table = table.replace("9/9/9/9/9/9/9/9/9/9", xiangqi::Position::START_FEN.split(' ').next().unwrap());
    let rows: Vec<_> = table.lines().skip(1).map(|row| row.split_once('\t').unwrap()).collect();
    assert!(rows.len() > 400);
    for expected in rows.chunk_by(|one, other| one.0 == other.0) {
        let name = expected[0].0;
        let mut read = Vec::new();
        let verdict = read_drafts(&mut File::open(samples.join(name)).unwrap(), None, &mut |draft| {
            read.push(format!("{}\t{}", read.len(), sample_row(draft.unwrap())));
            Ok(())
        });
        assert_eq!(verdict.unwrap(), Ok(()), "{name}");
        assert_eq!(read, Vec::from_iter(expected.iter().map(|row| row.1)), "{name}");
    }
}
