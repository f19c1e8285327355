//! Boards from a metrics file.

use std::process::Command;

use super::{BOARDS, column, records};
use crate::support::{Sandbox, shared};

const HEADINGS: &str = "game_id,player,opponent,side,phase,result,plies,phase_plies,score,errors,excitement\n";
const RANK: [&str; 3] = ["rank", "--metrics", "metrics.csv"];

/// Each player has this many games, all with this score.
fn metrics(players: &[(&str, usize, f64)]) -> String {
    let row = |(player, score), game| format!("{game},{player},Other,red,overall,win,60,60,{score},1,{}\n", game % 5);
    let rows =
        players.iter().flat_map(|&(player, games, score)| (0..games).map(move |game| row((player, score), game)));
    HEADINGS.to_owned() + &rows.collect::<String>()
}

fn with_metrics(players: &[(&str, usize, f64)]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("metrics.csv", metrics(players));
    sandbox
}

#[test]
#[ignore = "needs the shared folder, and Python with pandas and pyarrow"]
fn the_oracle_agrees_on_several_seeds() {
    for (games, players, seed) in [("4000", "40", "1"), ("9000", "150", "2"), ("600", "5", "3")] {
        let sandbox = Sandbox::new();
        let oracle = |args: &[&str]| {
            let mut python = Command::new("python3");
            python.arg(shared().join("tools/boards_oracle.py")).args(args).current_dir(sandbox.path(""));
            let output = python.output().unwrap();
            assert!(output.status.success(), "seed {seed}: {}", String::from_utf8_lossy(&output.stderr));
        };
        oracle(&["generate", games, players, seed, "."]);
        oracle(&["rank", "metrics.parquet", "ratings.csv", "expected"]);
        sandbox.ok(&["rank", "--metrics", "metrics.parquet", "--ratings", "ratings.csv"]);
        oracle(&["compare", "expected", "xqrank-out"]);
        sandbox.ok(&["rank", "--metrics", "metrics.csv", "--ratings", "ratings.csv", "--out", "from-csv"]);
        assert_eq!(sandbox.read("from-csv/manifest.json"), sandbox.read("xqrank-out/manifest.json"));
    }
}

#[test]
#[ignore = "needs Python with pandas and pyarrow"]
fn parquet_from_other_writers_is_read_or_refused_by_column() {
    let sandbox = with_metrics(&[("Bot A", 100, 7.0), ("Bot B", 100, 9.0)]);
    let script = "import decimal, pandas
table = pandas.read_csv('metrics.csv')
table.astype({'player': 'category', 'plies': 'int32'}).to_parquet('typed.parquet', row_group_size=30)
table.assign(score=decimal.Decimal('7.5')).to_parquet('decimal.parquet')";
    assert!(Command::new("python3").args(["-c", script]).current_dir(sandbox.path("")).status().unwrap().success());
    sandbox.ok(&["rank", "--metrics", "typed.parquet"]);
    assert_eq!(column(&sandbox.read("xqrank-out/overall.csv"), "quality"), ["8.500000", "7.500000"]);
    assert!(sandbox.exits(1, &["rank", "--metrics", "decimal.parquet"]).stderr.contains("the column score is Decimal"));
}

#[test]
fn six_boards_and_a_manifest_are_published_without_a_store() {
    let sandbox = with_metrics(&[("Bot A", 100, 7.0), ("Bot B", 100, 9.0)]);
    sandbox.ok(&RANK);
    assert!(!sandbox.path("xqrank-data").exists());
    assert_eq!(column(&sandbox.read("xqrank-out/overall.csv"), "quality"), ["8.500000", "7.500000"]);
    let manifest: serde_json::Value = serde_json::from_str(&sandbox.read("xqrank-out/manifest.json")).unwrap();
    for (index, board) in BOARDS.into_iter().enumerate() {
        let csv = sandbox.read(&format!("xqrank-out/{board}.csv"));
        assert!(csv.starts_with("\u{feff}rank,player,"));
        assert_eq!(manifest["boards"][index]["blake3"], blake3::hash(csv.as_bytes()).to_string());
    }
}

#[test]
fn when_nobody_is_listed_the_closest_are_named() {
    let printed = with_metrics(&[("Bot A", 12, 7.0), ("Bot B", 70, 9.0)]).ok(&RANK).stdout;
    assert!(printed.contains("nobody reaches 71 games; closest: Bot B (70), Bot A (12). --min-games"), "{printed}");
}

#[test]
fn the_config_file_changes_the_rules() {
    let sandbox = with_metrics(&[("Bot A", 10, 7.0), ("Bot B", 10, 9.0)]);
    sandbox.write("rules.toml", "[boards]\nmin_games = 10\nprior_games = 30\n");
    sandbox.ok(&[&RANK[..], &["--config", "rules.toml"]].concat());
    assert_eq!(column(&sandbox.read("xqrank-out/overall.csv"), "quality"), ["8.250000", "7.750000"]);
    for (key, value) in [("excitement_buckets", "0"), ("excitement_weight", "nan"), ("min_game", "3")] {
        sandbox.write("rules.toml", format!("[boards]\n{key} = {value}\n"));
        assert!(sandbox.exits(1, &[&RANK[..], &["--config", "rules.toml"]].concat()).stderr.contains(key));
    }
}

#[test]
fn a_bad_cell_is_named_and_the_published_boards_stay() {
    let sandbox = with_metrics(&[("Bot A", 71, 7.0)]);
    sandbox.ok(&RANK);
    let before = sandbox.read("xqrank-out/overall.csv");
    let cases = [
        ("1,A,B,red,overall,win,60,60,11,1,30", "row 2: score \"11\" is not between 1 and 10"),
        ("1,A,B,red,overall,win,60,60,,1,30", "row 2: score has no value"),
        ("1,A,B,red,overall,won,60,60,8,1,30", "row 2: result \"won\" is not one of win, draw, loss, unknown"),
        ("1,A,B,red,overall,win,60.5,60,8,1,30", "row 2: plies \"60.5\" is not a whole number"),
        ("", "metrics.csv has no rows"),
    ];
    for (row, message) in cases {
        sandbox.write("metrics.csv", format!("{HEADINGS}{row}\n"));
        let printed = sandbox.exits(1, &RANK).stderr;
        assert!(printed.contains(message), "{printed}");
    }
    sandbox.write("metrics.csv", "PAR1 and no more");
    assert!(sandbox.exits(1, &RANK).stderr.contains("metrics.csv: cannot read it as Parquet"));
    assert_eq!(sandbox.read("xqrank-out/overall.csv"), before);
}

#[test]
fn ratings_are_matched_by_name_and_the_rest_reported() {
    let sandbox = with_metrics(&[("紅龍", 100, 9.0), ("Bot B", 100, 7.0)]);
    let rank = [&RANK[..], &["--ratings", "ratings.csv"]].concat();
    sandbox.write("ratings.csv", "姓名;等级分\n红龙;2410\nBot B;2449\nStranger;2500\n");
    assert!(sandbox.ok(&rank).stderr.contains("Stranger"));
    assert_eq!(column(&sandbox.read("xqrank-out/overall.csv"), "residual"), ["0.500000", "-0.500000"]);
    sandbox.write("ratings.csv", "player,rating\n红龙,2410\n紅龍,2500\n");
    assert!(sandbox.exits(1, &rank).stderr.contains("2410 as 红龙 and 2500 as 紅龍"));
}

#[test]
fn changes_are_against_the_last_different_boards() {
    let sandbox = with_metrics(&[("Bot A", 80, 9.0), ("Bot B", 80, 8.0)]);
    sandbox.ok(&RANK);
    sandbox.write("metrics.csv", metrics(&[("Bot A", 80, 6.0), ("Bot B", 80, 8.0), ("Bot C", 80, 7.0)]));
    for _ in 0..2 {
        let printed = sandbox.ok(&RANK).stdout;
        assert!(["+1  Bot B", "new  Bot C", "-2  Bot A"].iter().all(|line| printed.contains(line)), "{printed}");
        assert_eq!(column(&sandbox.read("xqrank-out/rank-changes.csv"), "change")[..3], ["1", "", "-2"]);
    }
    sandbox.ok(&[&RANK[..], &["--out", "fresh"]].concat());
    assert_eq!(sandbox.read("fresh/overall.csv"), sandbox.read("xqrank-out/overall.csv"));
}

#[test]
fn names_stay_text_in_files_and_on_the_terminal() {
    let sandbox = with_metrics(&[("=cmd|x", 80, 9.0), ("Bot\x1b[2J", 80, 8.0)]);
    assert!(!sandbox.ok(&RANK).stdout.contains('\x1b'));
    assert_eq!(records(&sandbox.read("xqrank-out/overall.csv"))[0]["player"], "'=cmd|x");
}
