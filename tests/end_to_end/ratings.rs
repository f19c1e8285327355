//! `rate`, and the rating tables of `export`. The rules' clauses are tested beside their code.

use encoding_rs::{BIG5, GBK};

use crate::support::Sandbox;

const PLAYERS: &str = "player,sex,rating,games\n棋手甲,M,2450,40\n棋手乙,F,2350,20\n";
const RESULTS: &str = "\
event,date,round,red,black,result
Spring,2026-03-14,1,棋手乙,棋手甲,1-0
Spring,2026-03-14,1,棋手丙,,bye
Spring,2026-03-15,2,棋手甲,棋手丙,1/2-1/2
Spring,2026-04-01,3,棋手乙,棋手丙,0-1
";
const LIST: &str = "\
rank,player,rating,change,games,status,sex
1,棋手甲,2440,-10,42,,M
2,棋手乙,2363,13,22,,F
3,棋手丙,2316,16,2,new,
";

fn club() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("players.csv", PLAYERS);
    sandbox.write("results.csv", RESULTS);
    sandbox
}

fn rated_club() -> Sandbox {
    let sandbox = club();
    sandbox.ok(&["rate", "results.csv", "--system", "hero", "--players", "players.csv"]);
    sandbox
}

fn list(sandbox: &Sandbox, name: &str) -> String {
    sandbox.read(&format!("xqrank-out/ratings-{name}.csv")).trim_start_matches('\u{feff}').to_owned()
}

#[test]
fn the_list_is_written_and_a_second_load_changes_nothing() {
    let sandbox = rated_club();
    assert_eq!(list(&sandbox, "hero"), LIST);
    let again = sandbox.ok(&["rate", "results.csv", "--sex", "F"]).stdout;
    assert!(again.starts_with("hero list for 2026-04, provisional: 1 ranked") && !again.contains("棋手甲"), "{again}");
    assert_eq!(list(&sandbox, "hero"), LIST);
}

#[test]
fn files_as_organisers_save_them_give_the_same_list() {
    let rows = [
        ["春季赛成绩表", "", "", "", "", ""],
        ["比赛名称", "日期", "轮次", "红方", "结果", "黑方"],
        ["春季赛", "2026年3月14日", "第一轮", "棋手乙", "红胜", "棋手甲"],
        ["春季赛", "2026/3/14", "第一轮", "棋手丙", "2:0", "轮空"],
        ["", "", "", "", "", ""],
        ["春季赛", "2026.03.15", "第二轮", "棋手 甲", "和", "棋手丙"],
        ["春季赛", "20260401", "第三轮", "棋手乙", "0:2", "棋手丙"],
    ];
    let text = rows.map(|row| row.join(";") + "\r\n").concat();
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write_row_matrix(1, 1, rows).unwrap();
    let files = [
        GBK.encode(&text).0.into_owned(),
        GBK.encode(RESULTS).0.into_owned(),
        BIG5.encode(&hanconv::s2tw(&text)).0.into_owned(),
        workbook.save_to_buffer().unwrap(),
    ];
    for file in files {
        let sandbox = club();
        sandbox.write("saved", file);
        sandbox.ok(&["rate", "saved", "--players", "players.csv"]);
        assert_eq!(list(&sandbox, "hero"), LIST);
    }
}

#[test]
fn a_bad_row_stops_the_run_and_changes_nothing() {
    let sandbox = rated_club();
    sandbox.write(
        "more.csv",
        "event,date,red,black,result\nMay,2026-05-01,棋手甲,棋手乙,1-0\nMay,2026-05-01,棋手乙,棋手甲,won?\n",
    );
    let error = sandbox.exits(1, &["rate", "more.csv"]).stderr;
    assert!(error.contains("more.csv, row 3: result \"won?\" is not a result"), "{error}");
    assert_eq!([list(&sandbox, "hero"), sandbox.ok(&["export", "ratings"]).stdout], [LIST, LIST]);
}

#[test]
fn a_published_month_holds_until_it_is_recomputed() {
    let sandbox = rated_club();
    assert!(sandbox.exits(1, &["rate", "--publish", "2099-01"]).stderr.contains("has not ended"));
    assert!(sandbox.ok(&["rate", "--publish", "2026-04"]).stdout.starts_with("hero list for 2026-04, published"));
    sandbox.write("results.csv", RESULTS.replace("1-0", "0-1"));
    assert!(sandbox.ok(&["rate", "results.csv"]).stderr.contains("Spring, round 1, 2026-03-14: 棋手乙 0-1 棋手甲"));
    assert_eq!(list(&sandbox, "hero"), LIST);
    sandbox.ok(&["rate", "--recompute"]);
    assert!(list(&sandbox, "hero").contains("1,棋手甲,2455,5,"));
}

#[test]
fn export_gives_any_month_and_the_working() {
    let sandbox = rated_club();
    let export = |args: &[&str]| sandbox.ok(&[&["export"], args].concat()).stdout;
    assert!(export(&["ratings", "--month", "2026-03"]).ends_with("1,棋手甲,2450,0,40,,M\n2,棋手乙,2350,0,20,,F\n"));
    assert!(export(&["ratings", "--sex", "F"]).ends_with("sex\n1,棋手乙,2363,13,22,,F\n"));
    assert_eq!(
        export(&["rating-ledger", "--player", "棋手甲"]),
        "month,player,event,date,round,side,opponent,rating,opponent_rating,score,expected,k,change,note\n\
         2026-04,棋手甲,Spring,2026-03-14,1,black,棋手乙,2450,2350,0.0,0.640065,15,-9.60,\n\
         2026-04,棋手甲,Spring,2026-03-15,2,red,棋手丙,2450,,0.5,,,0.00,opponent unrated\n"
    );
    assert_eq!(
        export(&["rating-history", "--player", "棋手丙"]),
        "month,player,base,sum,rating,change,games,status\n2026-04,棋手丙,2300.00,15.50,2316,16,2,new\n"
    );
    assert!(export(&["rating-events"]).ends_with("2026-04,Spring,2026-04-01,3,counted,\n"));
    assert!(sandbox.exits(1, &["export", "rating-ledger", "--player", "甲"]).stderr.contains("try 棋手甲"));
}

#[test]
fn each_list_has_its_own_results_and_starting_ratings() {
    let sandbox = rated_club();
    sandbox.write("rapid.csv", "player,rating,games\n棋手甲,1700,40\n棋手乙,1600,40\n");
    sandbox.ok(&["rate", "results.csv", "--system", "fide", "--list", "rapid", "--players", "rapid.csv"]);
    assert!(list(&sandbox, "fide-rapid").ends_with("1,棋手甲,1687,-13,41,,\n2,棋手乙,1613,13,41,,\n"));
    sandbox.ok(&["rate", "results.csv", "--system", "fide"]);
    assert_eq!(list(&sandbox, "fide").lines().count(), 1);
    sandbox.ok(&["rate", "results.csv", "--system", "glicko2"]);
    assert!(list(&sandbox, "glicko2").starts_with("rank,player,rating,change,games,status,sex,deviation\n1,棋手丙,16"));
    assert!(sandbox.exits(1, &["rate", "--system", "weiqi"]).stderr.contains("no results for the weiqi list"));
    assert_eq!(sandbox.ok(&["export", "ratings"]).stdout, LIST);
}

#[test]
fn a_list_from_games_is_marked_as_an_estimate_and_leaves_the_results_alone() {
    let sandbox = rated_club();
    let game = |event, moves| {
        format!(
            "[Event \"{event}\"]\n[Date \"2026.05.01\"]\n[Red \"Bot A\"]\n[Black \"Bot B\"]\n[Result \"1-0\"]\n\n{moves} 1-0\n\n"
        )
    };
    sandbox.write("games.pgn", game("Heat", "1. h2e2 h9g7") + &game("Final", "1. c3c4 g6g5"));
    sandbox.ok(&["import", "games.pgn"]);
    assert!(sandbox.ok(&["rate", "--from-games"]).stdout.contains("an estimate"));
    assert_eq!(
        list(&sandbox, "hero"),
        "rank,player,rating,change,games,status,sex,estimate\n1,Bot A,2306,6,2,new,,yes\n"
    );
    assert!(sandbox.ok(&["export", "rating-ledger"]).stdout.ends_with("both unrated,yes\n"));
    sandbox.ok(&["rate"]);
    assert_eq!(list(&sandbox, "hero"), LIST);
}
