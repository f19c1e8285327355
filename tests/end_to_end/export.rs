//! `export`.

use std::process::Stdio;

use calamine::{Data, Reader, Xlsx};

use crate::boards::league::{self, GAMES};
use crate::boards::{BOARDS, column, records};

#[test]
fn every_table_has_its_columns_and_the_same_rows_in_every_format() {
    let sandbox = league::analysed();
    sandbox.ok(&["rank", "--min-games", "3"]);
    let tables = [
        ("games", "game_id,red,black,result,date,event,plies,start_fen,moves,copies,source,status,red_raw,black_raw"),
        ("moves", "game_id,ply,side,move,phase,best_move,best_cp,played_cp,loss,judgement"),
        ("metrics", "game_id,player,opponent,side,phase,result,plies,phase_plies,score,errors,excitement"),
        ("rejects", "source,game,ply,reason"),
        ("opening", "rank,player,quality,raw_mean,residual,games,draw_rate,errors_per_game,mean_plies,rating,adjusted"),
        ("volatility", "rank,player,volatility,games,mean_excitement"),
    ];
    for (table, headings) in tables {
        let csv = sandbox.ok(&["export", table]).stdout;
        assert!(csv.starts_with(headings), "{table}");
        let json = sandbox.ok(&["export", table, "--format", "json"]).stdout;
        let (rows, objects) = (records(&csv), serde_json::from_str::<Vec<serde_json::Value>>(&json).unwrap());
        assert!(!rows.is_empty() && rows.len() == objects.len(), "{table}");
        for (name, text) in &rows[0] {
            let value = &objects[0][name];
            match value.as_f64() {
                Some(number) => assert_eq!(text.parse(), Ok(number), "{table}: {name}"),
                None => assert_eq!(text.trim_start_matches('\''), value.as_str().unwrap_or(""), "{table}: {name}"),
            }
        }
        for format in ["parquet", "xlsx"] {
            let [first, second] =
                [(); 2].map(|()| sandbox.command(&["export", table, "--format", format]).output().unwrap());
            assert!(first.status.success() && first.stdout == second.stdout, "{table} as {format}");
        }
    }
}

#[test]
fn moves_follow_the_games_ply_by_ply() {
    let sandbox = league::analysed();
    let (games, moves) = (sandbox.ok(&["export", "games"]).stdout, sandbox.ok(&["export", "moves"]).stdout);
    assert_eq!(column(&games, "moves").join(" "), column(&moves, "move").join(" "));
    for row in records(&moves) {
        assert_eq!(row["side"] == "red", row["ply"].parse::<u32>().unwrap() % 2 == 1);
        assert!(row["move"] != row["best_move"] || row["loss"] == "0.0000");
    }
    assert_eq!(records(&sandbox.ok(&["export", "games", "--until", "2020"]).stdout).len(), 12);
}

#[test]
fn pgn_reads_back_to_the_same_games() {
    let sandbox = league::analysed();
    sandbox.ok(&["export", "games", "-o", "games.pgn"]);
    sandbox.ok(&["import", "games.pgn", "--store", "copy"]);
    let essentials = |store| {
        let rows = records(&sandbox.ok(&["export", "games", "--store", store]).stdout).into_iter();
        let names = ["moves", "red", "black", "result", "date", "event"];
        rows.map(|row| names.map(|name| row[name].clone())).collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(essentials("copy").len(), GAMES);
    assert_eq!(essentials("copy"), essentials("xqrank-data"));
}

#[test]
fn a_board_follows_the_last_ranking_unless_told_otherwise_and_publishes_nothing() {
    let sandbox = league::analysed();
    assert_eq!(records(&sandbox.ok(&["export", "overall"]).stdout).len(), 0);
    assert!(!sandbox.path("xqrank-out").exists());
    sandbox.write("ratings.csv", "player,rating\nBot B,2410\n");
    sandbox.write("rules.toml", "[boards]\nprior_games = 5\n");
    sandbox.ok(&["rank", "--min-games", "3", "--ratings", "ratings.csv", "--config", "rules.toml"]);
    std::fs::remove_file(sandbox.path("ratings.csv")).unwrap();
    for config in [&[][..], &["--config", "rules.toml"]] {
        sandbox.ok(&[&["export", "overall", "-o", "board.csv"], config].concat());
        assert_eq!(sandbox.read("board.csv"), sandbox.read("xqrank-out/overall.csv"));
    }
    assert_eq!(records(&sandbox.ok(&["export", "overall", "--min-games", "500"]).stdout).len(), 0);
    assert_eq!(records(&sandbox.ok(&["export", "overall"]).stdout).len(), 4);
}

#[test]
fn the_workbook_has_a_sheet_for_each_board_with_real_numbers() {
    let sandbox = league::analysed();
    sandbox.ok(&["rank", "--min-games", "3"]);
    let open = |args: &[&str]| {
        sandbox.ok(&[&["export", "-o", "book.xlsx"], args].concat());
        calamine::open_workbook::<Xlsx<_>, _>(sandbox.path("book.xlsx")).unwrap()
    };
    assert_eq!(open(&["boards", "--format", "xlsx"]).sheet_names(), BOARDS);
    let sheet = open(&["boards", "--lang", "zh"]).worksheet_range("全局").unwrap();
    let quality = column(&sandbox.read("xqrank-out/overall.csv"), "quality")[0].parse().unwrap();
    assert_eq!([&sheet[(0, 2)], &sheet[(1, 2)]], [&Data::String("质量分".into()), &Data::Float(quality)]);
    let mut games = open(&["games"]);
    assert_eq!(games.worksheet_range("games").unwrap()[(1, 5)], Data::String("=1+1".into()));
    assert!(games.worksheet_formula("games").unwrap().is_empty());
}

#[test]
fn a_redirected_file_gets_the_mark_for_excel_and_a_closed_pipe_is_no_error() {
    let sandbox = league::analysed();
    let file = std::fs::File::create(sandbox.path("games.csv")).unwrap();
    assert!(sandbox.command(&["export", "games"]).stdout(file).status().unwrap().success());
    assert!(sandbox.read("games.csv").starts_with("\u{feff}game_id,"));
    for format in ["csv", "json", "parquet", "xlsx"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut export = sandbox.command(&["export", "moves", "--format", format]);
        let output = export.stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{format}: {output:?}");
    }
}

#[test]
fn arguments_that_do_not_go_together_are_usage_errors() {
    let sandbox = crate::support::Sandbox::new();
    let cases: [(&[&str], &str); 3] = [
        (&["export", "moves", "--format", "pgn"], "only `games`"),
        (&["export", "boards", "-o", "boards.csv"], "--format xlsx"),
        (&["export", "games", "--min-games", "3"], "--min-games does not apply"),
    ];
    for (args, message) in cases {
        assert!(sandbox.exits(2, args).stderr.contains(message));
    }
}
