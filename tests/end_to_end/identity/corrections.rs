//! The corrections file.

use super::archive::*;
use crate::support::Sandbox;

fn id_of(sandbox: &Sandbox, black: &str) -> String {
    games(sandbox).iter().find(|game| game["black"] == black).unwrap()["game_id"].clone()
}

#[test]
fn corrections_override_the_majority_and_are_remembered() {
    let mut records = meetings(&[
        ("Bot A", "Bot B", &[]),
        ("?", "Bot C", &[]),
        ("Bot A", "Bot D", &[]),
        ("Bot A", "Bot E", &["Event=Blitz Night"]),
        ("Bot A", "Bot F", &["Event=表演赛 第1局"]),
    ]);
    records.push(records[0].clone());
    let sandbox = imported(&records);
    let [b, c, d] = ["Bot B", "Bot C", "Bot D"].map(|black| id_of(&sandbox, black));
    let rows = format!("{b},,和,,,\n{c},,,bot a,,\n{d},,,,,yes\n,blitz night,,,,yes\n,表演賽*,,,,是\n");
    sandbox.write("fixes.csv", format!("game_id,event,result,red,black,exclude\n{rows}"));
    sandbox.ok(&["import", "--corrections", "fixes.csv", "--strict"]);
    sandbox.write("fuller.pgn", record("Bot A", "Bot B", &line(1000, 60), &[]));
    sandbox.ok(&["import", "fuller.pgn"]);
    assert_ne!(id_of(&sandbox, "Bot B"), b);
    let expected = [
        "Bot A|Bot B|1/2-1/2|ok",
        "Bot A|Bot C|1-0|ok",
        "Bot A|Bot D|1-0|excluded",
        "Bot A|Bot E|1-0|excluded",
        "Bot A|Bot F|1-0|excluded",
    ];
    assert_games(&sandbox, &["red", "black", "result", "status"], &expected);
}

#[test]
fn a_correction_that_matches_nothing_or_says_nothing_is_reported() {
    let sandbox = imported(&meetings(&[("Bot A", "Bot B", &[])]));
    sandbox.write("fixes.csv", "game_id,event,exclude\n0123456789abcdef,,yes\n,No Such Cup,yes\n");
    let said = sandbox.ok(&["import", "--corrections", "fixes.csv"]).stderr;
    assert!(said.contains("0123456789abcdef, No Such Cup"), "{said}");
    sandbox.exits(1, &["import", "--corrections", "fixes.csv", "--strict"]);
    for rows in ["game_id,result\n0123456789abcdef,\n", "game_id,result\n12,1-0\n", "event,result\nCup,1-0\n"] {
        sandbox.write("fixes.csv", rows);
        assert!(sandbox.exits(1, &["import", "--corrections", "fixes.csv"]).stderr.contains("row 2"));
    }
}
