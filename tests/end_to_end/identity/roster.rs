//! The roster overrides what the records suggest.

use super::archive::*;
use crate::support::Sandbox;

fn apply(sandbox: &Sandbox, roster: &str) {
    sandbox.write("roster.csv", roster);
    sandbox.ok(&["import", "--players", "roster.csv"]);
}

#[test]
fn aliases_join_names_and_are_remembered_until_the_roster_changes() {
    let sandbox =
        imported(&meetings(&[("廣東呂欽", "Bot A", &[]), ("LU Qin", "Bot A", &[]), ("小吕钦(8弦)", "Bot A", &[])]));
    let (before, ids) = (games(&sandbox), columns(&sandbox, &["game_id", "red_raw"]));
    apply(&sandbox, "姓名,别名,性别\n吕钦,Lu Qin; 小吕钦(8弦),男\n");
    assert_games(&sandbox, &["red"], &["吕钦"; 3]);
    assert_eq!(columns(&sandbox, &["game_id", "red_raw"]), ids);

    sandbox.write("later.pgn", record("lu qin", "Bot A", &line(1, 50), &[]));
    sandbox.ok(&["import", "later.pgn"]);
    assert_games(&sandbox, &["red"], &["吕钦"; 4]);

    sandbox.ok(&["remove", "later.pgn"]);
    apply(&sandbox, "player\n");
    assert_eq!(games(&sandbox), before);
}

#[test]
fn an_alias_reveals_a_copy_and_two_rows_undo_a_join() {
    let moves = line(1, 60);
    let sandbox = imported(&["Night Owl", "owl99"].map(|name| record(name, "Bot A", &moves, &[])));
    assert_eq!(games(&sandbox).len(), 2);
    apply(&sandbox, "player,aliases\nNight Owl,owl99\n");
    assert_games(&sandbox, &["red", "copies"], &["Night Owl|2"]);

    let sandbox = imported(&["卜凤波", "卜风波"].map(|name| record(name, "Bot A", &moves, &[])));
    assert_eq!(games(&sandbox).len(), 1);
    apply(&sandbox, "player\n卜凤波\n卜风波\n");
    assert_games(&sandbox, &["red"], &["卜凤波", "卜风波"]);
}

#[test]
fn rows_with_teams_split_a_name_and_a_row_without_one_joins_it() {
    let sandbox =
        imported(&meetings(&[("湖北王斌", "Bot A", &[]), ("江苏 王斌", "Bot B", &[]), ("王斌", "Bot C", &[])]));
    assert_games(&sandbox, &["red"], &["王斌"; 3]);
    apply(&sandbox, "player,id,team\n王斌,1,湖北\n王斌,2,江苏\n");
    assert_games(&sandbox, &["red", "black"], &["王斌（湖北）|Bot A", "王斌（江苏）|Bot B", "|Bot C"]);
    apply(&sandbox, "player,aliases\n大王斌,湖北王斌\n小王斌,王斌\n");
    assert_games(&sandbox, &["red", "black"], &["大王斌|Bot A", "小王斌|Bot B", "小王斌|Bot C"]);

    let sandbox = imported(&meetings(&[("湖北王斌", "Bot A", &["Event=Cup"]), ("江苏王斌", "Bot B", &["Event=Cup"])]));
    apply(&sandbox, "player,team\n王斌,江苏\n");
    assert_games(&sandbox, &["red"], &["王斌", "王斌（湖北）"]);
    apply(&sandbox, "player\n王斌\n");
    assert_games(&sandbox, &["red"], &["王斌"; 2]);
}

#[test]
fn pasting_the_doubts_settles_them() {
    let sandbox = imported(&meetings(&[
        ("湖北王斌", "江苏王斌", &[]),
        ("吉林洪智", "卜凤波", &[]),
        ("重庆洪智", "卜凤波", &[]),
        ("Bot A", "卜风波", &[]),
    ]));
    let doubts = sandbox.ok(&["players", "--doubts"]).stdout;
    assert_eq!(parse(&doubts).len(), 4, "{doubts}");
    assert!(sandbox.ok(&["players"]).stdout.replace('\r', "").ends_with(&doubts.replace('\r', "")));
    apply(&sandbox, &doubts);
    assert_games(
        &sandbox,
        &["red", "black"],
        &["王斌（湖北）|王斌（江苏）", "洪智|卜凤波", "洪智|卜凤波", "Bot A|卜凤波"],
    );
    assert_eq!(parse(&sandbox.ok(&["players", "--doubts"]).stdout), []);
}

#[test]
fn a_bad_roster_is_refused_by_row_and_changes_nothing() {
    let sandbox = imported(&meetings(&[("owl99", "Bot A", &[])]));
    for (roster, fault) in [
        ("player,aliases,sex\nNight Owl,owl99,M\nBot A,,robot\n", "row 3"),
        ("player,aliases\nNight Owl,owl99\nBot B,OWL99\n", "row 3"),
    ] {
        sandbox.write("roster.csv", roster);
        let said = sandbox.exits(1, &["import", "--players", "roster.csv"]).stderr;
        assert!(said.contains("roster.csv") && said.contains(fault), "{said}");
    }
    assert_games(&sandbox, &["red"], &["owl99"]);
}
