//! `xqrank review`.

use crate::site::league::{self, rows};
use crate::support::Sandbox;

/// Red's second move gives a cannon for a pawn.
const CARELESS: &str =
    "[Red \"Bot A\"]\n[Black \"Bot B\"]\n[Result \"0-1\"]\n\n1. h2e2 h9g7 2. e2e6 g7e6 3. h0g2 b9c7 0-1\n";

#[test]
fn a_file_is_reviewed_without_a_store() {
    let sandbox = Sandbox::new();
    sandbox.write("game.pgn", CARELESS);
    let printed = sandbox.ok(&["review", "game.pgn", "--nodes", "500"]).stdout;
    assert!(printed.starts_with("Bot A (red) 0-1 Bot B (black)"), "{printed}");
    assert!(printed.lines().any(|line| line.contains("炮五进四 ??") && line.contains("blunder")), "{printed}");
    assert!(printed.contains("red score") && printed.contains("overall"));
    assert!(sandbox.ok(&["review", "game.pgn", "--nodes", "50", "--notation", "wxf"]).stdout.contains("C5+4"));
    assert!(!sandbox.path("xqrank-data").exists());
}

#[test]
fn annotated_pgn_reads_back_as_the_same_game() {
    let sandbox = Sandbox::new();
    sandbox.write("game.pgn", CARELESS);
    sandbox.ok(&["review", "game.pgn", "--nodes", "500", "--pgn", "notes.pgn"]);
    let notes = sandbox.read("notes.pgn");
    assert!(notes.contains("{?? blunder, loses ") && notes.contains("[RedScores \"overall "), "{notes}");
    sandbox.ok(&["import", "notes.pgn", "--strict"]);
    assert_eq!(rows(&sandbox.ok(&["export", "games"]).stdout)[0]["moves"], "h2e2 h9g7 e2e6 g7e6 h0g2 b9c7");
}

#[test]
fn the_file_under_review_is_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("game.pgn", CARELESS);
    for output in ["--pgn", "--html"] {
        assert!(sandbox.exits(1, &["review", "game.pgn", output, "./game.pgn"]).stderr.contains("being reviewed"));
    }
    assert_eq!(sandbox.read("game.pgn"), CARELESS);
}

#[test]
fn a_stored_game_has_the_scores_that_the_boards_use() {
    let sandbox = league::published();
    let metrics = rows(&sandbox.ok(&["export", "metrics"]).stdout);
    let row = metrics.iter().find(|row| row["phase"] == "overall" && row["side"] == "red").unwrap();
    let printed = sandbox.ok(&["review", &row["game_id"]]).stdout;
    let overall: Vec<_> = printed.lines().find(|line| line.contains("overall")).unwrap().split_whitespace().collect();
    assert_eq!(overall[2].parse::<f64>(), row["score"].parse());
    assert!(printed.starts_with(&row["player"]) && printed.contains("50 nodes"));
    assert!(sandbox.ok(&["review", &row["game_id"], "--nodes", "60"]).stdout.contains("60 nodes"));
    assert!(sandbox.exits(1, &["review", "0123456789abcdef"]).stderr.contains("no game 0123456789abcdef"));
}

#[test]
fn one_game_of_several_is_chosen_and_a_bad_one_is_explained() {
    let sandbox = Sandbox::new();
    let steering = league::game(1, ["Bot \x1b[2J C", "Bot D"], "2001", "Open");
    sandbox.write("games.pgn", [CARELESS, &steering, &CARELESS.replace("g7e6", "g7g6")].join("\n"));
    let review = |code, number| sandbox.exits(code, &["review", "games.pgn", "--nodes", "50", "--game", number]);
    assert!(sandbox.ok(&["review", "games.pgn", "--nodes", "50"]).stderr.contains("3 games"));
    let second = review(0, "2").stdout;
    assert!(second.contains("Bot D") && !second.contains('\x1b'));
    assert!(review(1, "3").stderr.contains("games.pgn, game 3, ply 4"));
    assert!(review(1, "4").stderr.contains("has 3 games"));
    assert!(sandbox.exits(1, &["review", "absent.pgn"]).stderr.contains("absent.pgn"));
}

#[cfg(unix)]
#[test]
#[ignore = "needs Chromium"]
fn the_page_stands_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("game.pgn", CARELESS.replace("Bot B", league::MARKUP));
    sandbox.ok(&["review", "game.pgn", "--nodes", "500", "--html", "game.html", "--lang", "en"]);
    let mut browser = crate::site::browser::Browser::start();
    browser.open(&sandbox.path("game.html"), "#/?ply=2");
    browser.shows(".seat", &["Bot A", league::MARKUP]);
    browser.press("ArrowRight");
    browser.shows(".comment b.red, .comment .tag", &["2. 炮五进四", "Blunder"]);
    assert_eq!(browser.texts(".diagram .better").len(), 1);
    assert_eq!(browser.evaluate("performance.getEntriesByType('resource').length"), 0);
    assert_eq!(browser.complaints, [""; 0]);
}
