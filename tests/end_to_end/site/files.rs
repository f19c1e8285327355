//! What a build writes, and what it leaves alone.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::league::{self, MARKUP};
use crate::support::Sandbox;

fn site_files(sandbox: &Sandbox) -> BTreeMap<PathBuf, String> {
    let root = sandbox.path("xqrank-out/site");
    let files = walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap).filter(|entry| entry.path().is_file());
    let read = |path: PathBuf| (path.strip_prefix(&root).unwrap().to_owned(), std::fs::read_to_string(path).unwrap());
    files.map(|entry| read(entry.into_path())).collect()
}

#[test]
fn a_night_rewrites_only_what_changed_and_gives_the_same_site_as_a_fresh_build() {
    let sandbox = league::published();
    sandbox.write("archive.pgn", league::season(100..1300));
    sandbox.ok(&["import", "archive.pgn"]);
    sandbox.ok(&["site"]);
    let before = site_files(&sandbox);
    assert!(sandbox.ok(&["site"]).stdout.contains("wrote 0,"));

    sandbox.write("tonight.pgn", league::season(1300..1301));
    sandbox.ok(&["import", "tonight.pgn"]);
    sandbox.ok(&["site"]);
    let after = site_files(&sandbox);
    let game_packs = || after.iter().filter(|(_, text)| text.contains("\"numbers\":"));
    assert!(game_packs().count() >= 6);
    assert_eq!(game_packs().filter(|(path, _)| !before.contains_key(*path)).count(), 1);

    std::fs::remove_dir_all(sandbox.path("xqrank-out/site")).unwrap();
    sandbox.ok(&["site"]);
    assert!(after == site_files(&sandbox));
}

#[test]
fn a_pack_is_rebuilt_when_its_games_are_analysed_and_a_removed_game_leaves_no_trace() {
    let sandbox = league::published();
    sandbox.write("late.pgn", league::game(950, ["張三", "李四"], "2004.01.01", "Withdrawn Cup"));
    sandbox.ok(&["import", "late.pgn"]);
    let mentioned = |text: &str| {
        sandbox.ok(&["site"]);
        site_files(&sandbox).values().any(|file| file.contains(text))
    };
    assert!(mentioned("\"phases\":[]"));
    sandbox.ok(&["analyze"]);
    assert!(!mentioned("\"phases\":[]") && mentioned("Withdrawn Cup"));
    sandbox.ok(&["remove", "late.pgn"]);
    assert!(!mentioned("Withdrawn Cup"));
}

#[test]
fn the_first_page_is_small_inert_and_in_the_language_asked_for() {
    let sandbox = league::published();
    assert!(sandbox.read("xqrank-out/site/index.html").contains("<html lang=\"zh-Hans\">"));
    sandbox.ok(&["site", "--lang", "en", "--title", MARKUP]);
    let page = sandbox.read("xqrank-out/site/index.html");
    assert!(page.contains("<html lang=\"en\">") && page.len() < 200_000 && !page.contains("<img"));
    assert!(page.contains("<td>张三</td>"), "the top of the board is there without scripts");
    assert_eq!(page.matches("://").count(), page.matches("http://www.w3.org/2000/svg").count());
}

#[test]
fn a_site_needs_analyses_and_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write("games.pgn", league::season(0..2));
    sandbox.ok(&["import", "games.pgn"]);
    assert!(sandbox.exits(1, &["site"]).stderr.contains("xqrank analyze"));
    assert!(!sandbox.path("xqrank-out/site/index.html").exists());
}
