//! Import, removal, and the store's guards.

use std::io::Write;
use std::process::Stdio;

use itertools::Itertools;
use xqrank::store::{Kind, Store};

use crate::identity::archive::*;
use crate::support::Sandbox;

const DATABASE: &str = "xqrank-data/store.sqlite";

fn game(seed: u64) -> String {
    record(&format!("Bot {seed}"), "Bot X", &line(seed, 30), &[])
}

fn import_piped(sandbox: &Sandbox, text: &str) {
    let mut child = sandbox.command(&["import", "-"]).stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    assert!(child.wait().unwrap().success());
}

fn assert_intact(sandbox: &Sandbox) {
    let connection = rusqlite::Connection::open(sandbox.path(DATABASE)).unwrap();
    assert_eq!(connection.query_row("PRAGMA integrity_check", [], |row| row.get::<_, String>(0)).unwrap(), "ok");
}

#[test]
fn a_second_import_adds_nothing_however_the_path_is_typed() {
    let sandbox = imported(&[game(1), game(2)]);
    let revision = || Store::open(&sandbox.path("xqrank-data")).unwrap().revision().unwrap();
    let before = (games(&sandbox), revision());
    sandbox.ok(&["export", "games", "--format", "pgn", "-o", "xqrank-out/all.pgn"]);
    let said = sandbox.ok(&["import", ".", "./games.pgn"]).stderr;
    assert!(said.contains("Read 0 records") && said.contains("1 file unchanged"), "{said}");
    assert_eq!((games(&sandbox), revision()), before);
}

#[test]
fn a_changed_file_replaces_its_records_and_a_deleted_one_keeps_them() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.pgn", game(1) + &game(2));
    sandbox.write("in/b.pgn", game(3));
    sandbox.ok(&["import", "in"]);
    sandbox.write("in/a.pgn", game(2) + &game(4) + &game(5));
    std::fs::remove_file(sandbox.path("in/b.pgn")).unwrap();
    sandbox.ok(&["import", "in"]);
    assert_games(&sandbox, &["red", "copies"], &["Bot 2|1", "Bot 3|1", "Bot 4|1", "Bot 5|1"]);
}

#[test]
fn standard_input_adds_up_over_nights_and_repeats_harmlessly() {
    let sandbox = Sandbox::new();
    [1, 2, 1].iter().for_each(|&seed| import_piped(&sandbox, &game(seed)));
    assert_games(&sandbox, &["red", "copies"], &["Bot 1|1", "Bot 2|1"]);
    sandbox.ok(&["remove", "-"]);
    assert_games(&sandbox, &["red"], &[]);
}

#[test]
fn a_bad_record_is_named_and_the_rest_goes_on() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.pgn", game(1) + "[Red \"Bot Y\"]\n\nh2e2 h9g7 a0a5\n\n" + &game(2));
    sandbox.write("in/README.txt", "Games of the spring.");
    let said = sandbox.ok(&["import", "in"]).stderr;
    assert!(said.contains("a.pgn, game 2, ply 3: ") && said.contains("1 file skipped"), "{said}");
    assert_eq!(games(&sandbox).len(), 2);
    assert_eq!(parse(&sandbox.ok(&["export", "rejects"]).stdout)[0]["ply"], "3");
    sandbox.exits(1, &["import", "in", "--strict"]);
    sandbox.write("in/a.pgn", game(1));
    sandbox.ok(&["import", "in", "--strict"]);
    assert_eq!(parse(&sandbox.ok(&["export", "rejects"]).stdout), []);
}

#[test]
fn a_missing_path_or_nothing_usable_fails_but_loses_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("a.pgn", game(1));
    sandbox.write("notes.txt", "No games today.");
    assert!(sandbox.exits(1, &["import", "nowhere", "a.pgn"]).stderr.contains("nowhere"));
    sandbox.exits(1, &["import", "notes.txt"]);
    sandbox.exits(2, &["import"]);
    assert_games(&sandbox, &["red"], &["Bot 1"]);
}

#[test]
fn removing_takes_out_a_game_a_file_or_a_folder_until_the_next_import() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.pgn", game(1) + &game(2));
    sandbox.write("in/b.pgn", game(2) + &game(3));
    sandbox.write("in2/c.pgn", game(4));
    sandbox.ok(&["import", "in", "in2"]);
    let all = games(&sandbox);
    sandbox.exits(1, &["remove", "in/a.pgn", "in/none.pgn"]);
    sandbox.ok(&["remove", &all.iter().find(|game| game["red"] == "Bot 2").unwrap()["game_id"]]);
    assert_games(&sandbox, &["red"], &["Bot 1", "Bot 3", "Bot 4"]);
    sandbox.ok(&["import", "in"]);
    assert_eq!(games(&sandbox), all);
    sandbox.ok(&["remove", "in/a.pgn"]);
    assert_games(&sandbox, &["red", "copies"], &["Bot 2|1", "Bot 3|1", "Bot 4|1"]);
    std::fs::remove_dir_all(sandbox.path("in")).unwrap();
    sandbox.ok(&["remove", "in"]);
    assert_games(&sandbox, &["red"], &["Bot 4"]);
}

#[test]
fn a_second_writer_is_refused_while_readers_go_on() {
    let sandbox = imported(&[game(1)]);
    let writer = Store::open_for_writing(&sandbox.path("xqrank-data")).unwrap();
    let in_transaction = || {
        writer.set_setting("unfinished", &true)?;
        for args in [["import", "games.pgn"], ["remove", "games.pgn"]] {
            assert!(sandbox.exits(1, &args).stderr.contains("another xqrank is writing"));
        }
        assert_eq!(games(&sandbox).len(), 1);
        sandbox.ok(&["players"]);
        xqrank::store::Result::<()>::Ok(())
    };
    writer.atomically(in_transaction).unwrap();
}

#[test]
fn a_newer_or_foreign_store_is_refused_untouched() {
    let sandbox = imported(&[game(1)]);
    let contents = || {
        let paths = std::fs::read_dir(sandbox.path("xqrank-data")).unwrap().map(|entry| entry.unwrap().path());
        paths.sorted().map(|path| (std::fs::read(&path).unwrap(), path)).collect_vec()
    };
    for (change, message) in
        [("PRAGMA user_version = 2", "newer xqrank"), ("PRAGMA application_id = 7", "not an xqrank store")]
    {
        rusqlite::Connection::open(sandbox.path(DATABASE)).unwrap().execute_batch(change).unwrap();
        let before = contents();
        for args in [&["import", "games.pgn"][..], &["players"]] {
            assert!(sandbox.exits(1, args).stderr.contains(message));
        }
        assert!(contents() == before);
    }
}

#[test]
fn a_restored_backup_gets_its_write_ahead_log_back() {
    let sandbox = imported(&[game(1)]);
    let ask = |sql| {
        rusqlite::Connection::open(sandbox.path(DATABASE))
            .unwrap()
            .query_row(sql, [], |row| row.get::<_, String>(0))
            .unwrap()
    };
    assert_eq!(ask("PRAGMA journal_mode = DELETE"), "delete");
    sandbox.ok(&["import", "games.pgn"]);
    assert_eq!(ask("PRAGMA journal_mode"), "wal");
}

#[test]
fn the_demo_and_real_games_never_share_a_store() {
    let sandbox = imported(&[game(1)]);
    assert!(Store::open_or_create(&sandbox.path("xqrank-data"), Kind::Demo).is_err());
    drop(Store::open_or_create(&sandbox.path("demo"), Kind::Demo).unwrap());
    assert!(sandbox.exits(1, &["import", "games.pgn", "--store", "demo"]).stderr.contains("demo league"));
    sandbox.exits(1, &["import", "games.pgn", "--demo"]);
}

#[test]
fn a_killed_import_leaves_the_store_as_it_was() {
    let sandbox = imported(&[game(1)]);
    let mut child = sandbox.command(&["import", "-"]).stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    // More than a pipe holds, so the import is under way when this returns.
    child.stdin.as_mut().unwrap().write_all(game(2).repeat(20_000).as_bytes()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_intact(&sandbox);
    import_piped(&sandbox, &game(3));
    assert_games(&sandbox, &["red"], &["Bot 1", "Bot 3"]);
}

#[cfg(unix)]
#[test]
fn an_import_that_cannot_write_changes_nothing() {
    let sandbox = imported(&[game(1)]);
    sandbox.write("many.pgn", game(2).repeat(5_000));
    let limited = "trap '' XFSZ; ulimit -f 200; exec \"$0\" import many.pgn";
    let mut command = std::process::Command::new("sh");
    let failed =
        command.args(["-c", limited, env!("CARGO_BIN_EXE_xqrank")]).current_dir(sandbox.path("")).output().unwrap();
    let said = String::from_utf8_lossy(&failed.stderr);
    assert!(failed.status.code() == Some(1) && said.contains("the store"), "{said}");
    assert_intact(&sandbox);
    assert_games(&sandbox, &["red"], &["Bot 1"]);
    sandbox.ok(&["import", "many.pgn"]);
    assert_games(&sandbox, &["red", "copies"], &["Bot 1|1", "Bot 2|5000"]);
}
