//! A store that version 0.1.0 wrote, with what that version exported from it.

use crate::support::Sandbox;

const STORE: &str = include_str!("../stores/0.1.0/store.sql");
const TABLES: [(&str, &str); 5] = [
    ("games", include_str!("../stores/0.1.0/games.csv")),
    ("moves", include_str!("../stores/0.1.0/moves.csv")),
    ("metrics", include_str!("../stores/0.1.0/metrics.csv")),
    ("overall", include_str!("../stores/0.1.0/overall.csv")),
    ("ratings", include_str!("../stores/0.1.0/ratings.csv")),
];

fn released_store() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("xqrank-data/store.sqlite", "");
    rusqlite::Connection::open(sandbox.path("xqrank-data/store.sqlite")).unwrap().execute_batch(STORE).unwrap();
    sandbox
}

#[test]
fn it_opens_whole_and_gives_the_same_tables() {
    let sandbox = released_store();
    for (table, exported) in TABLES {
        assert_eq!(sandbox.ok(&["export", table]).stdout, exported, "{table}");
    }
}

#[test]
fn its_analyses_are_never_mixed_with_new_ones_and_the_message_leads_on() {
    let (sandbox, old_moves) = (released_store(), TABLES[1].1);
    let said = sandbox.exits(1, &["run"]).stderr;
    assert!(said.contains("analysis version is 2 instead of 1") && said.contains("analyze --new-profile"), "{said}");
    let old_profile = said.split_whitespace().skip_while(|&word| word != "profile").nth(1).unwrap();

    assert!(sandbox.ok(&["run", "--new-profile"]).stderr.contains("has caught up"));
    assert_ne!(sandbox.ok(&["export", "moves"]).stdout, old_moves);
    assert_eq!(sandbox.ok(&["export", "moves", "--profile", old_profile]).stdout, old_moves);
}
