//! Boards from a store.

use xqrank::store::Store;

use super::league::{self, GAMES};
use super::{BOARDS, column, records};
use crate::support::Sandbox;

const RANK: [&str; 3] = ["rank", "--min-games", "3"];

fn published(sandbox: &Sandbox, folder: &str) -> [String; 6] {
    BOARDS.map(|board| sandbox.read(&format!("{folder}/{board}.csv")))
}

fn manifest(sandbox: &Sandbox, folder: &str) -> serde_json::Value {
    serde_json::from_str(&sandbox.read(&format!("{folder}/manifest.json"))).unwrap()
}

#[test]
fn anyone_can_confirm_the_boards_from_the_exported_metrics() {
    let sandbox = league::analysed();
    sandbox.ok(&RANK);
    let live = manifest(&sandbox, "xqrank-out");
    assert_eq!((&live["games"]["scored"], &live["boards"][0]["dropped"]["short-draw"]), (&GAMES.into(), &2.into()));
    for file in ["metrics.csv", "metrics.parquet", "metrics.xlsx"] {
        sandbox.ok(&["export", "metrics", "-o", file]);
        sandbox.ok(&[&RANK[..], &["--metrics", file, "--out", "check"]].concat());
        assert_eq!(published(&sandbox, "check"), published(&sandbox, "xqrank-out"));
        assert_eq!(manifest(&sandbox, "check")["input_digest"], live["input_digest"]);
    }
}

#[test]
fn neither_the_cache_nor_the_threads_change_a_byte() {
    let sandbox = league::analysed();
    sandbox.ok(&RANK);
    let expected = manifest(&sandbox, "xqrank-out");
    let cache = format!("xqrank-data/scores-{}.cache", expected["profile_id"].as_str().unwrap());
    let sound = std::fs::read(sandbox.path(&cache)).unwrap();
    let mut damaged = sound.clone();
    damaged[12] ^= 0x55;
    for (threads, contents) in [("1", &sound[..]), ("5", &damaged[..]), ("3", &sound[..9])] {
        sandbox.write(&cache, contents);
        let mut rank = sandbox.command(&[&RANK[..], &["--out", threads]].concat());
        assert!(
            rank.envs([("RAYON_NUM_THREADS", threads), ("POLARS_MAX_THREADS", threads)])
                .output()
                .unwrap()
                .status
                .success()
        );
        assert_eq!(manifest(&sandbox, threads), expected);
        assert_eq!(std::fs::read(sandbox.path(&cache)).unwrap(), sound);
    }
}

#[test]
fn rank_and_export_work_beside_a_writer() {
    let sandbox = league::analysed();
    let _writer = Store::open_for_writing(&sandbox.path("xqrank-data")).unwrap();
    sandbox.ok(&RANK);
    assert_eq!(records(&sandbox.ok(&["export", "overall"]).stdout).len(), 4);
}

#[test]
fn a_date_range_has_its_own_folder_and_counts_the_undated() {
    let sandbox = league::analysed();
    sandbox.ok(&RANK);
    let live = published(&sandbox, "xqrank-out");
    let printed = sandbox.ok(&["rank", "--min-games", "1", "--since", "2021", "--until", "2021"]).stdout;
    assert!(printed.contains("12 scored, 12 outside the dates") && printed.contains("12 undated"), "{printed}");
    assert_eq!(manifest(&sandbox, "xqrank-out/since-2021-until-2021")["boards"][0]["rows"], 24);
    assert_eq!(published(&sandbox, "xqrank-out"), live);
    assert_eq!(sandbox.ok(&["export", "overall"]).stdout, live[0].trim_start_matches('\u{feff}'));
    assert!(sandbox.exits(1, &["rank", "--since", "2022", "--until", "2021"]).stderr.contains("is after"));
}

#[test]
fn explain_adds_up_to_the_board() {
    let sandbox = league::analysed();
    sandbox.write("ratings.csv", "player,rating\n红龙,2410\nbot b,2420\n");
    sandbox.ok(&[&RANK[..], &["--ratings", "ratings.csv"]].concat());
    let board = records(&sandbox.read("xqrank-out/overall.csv"));
    let row = board.iter().find(|row| row["player"] == "紅龍").unwrap();
    let printed = sandbox.ok(&["explain", "红龙"]).stdout;
    let step = |name: &str| {
        let rest = printed.lines().rev().find_map(|line| line.trim().strip_prefix(name)).unwrap();
        rest.split([' ', '(', ')', ',']).filter_map(|word| word.parse().ok()).collect::<Vec<f64>>()
    };
    for name in ["adjusted", "shrunk", "quality", "residual"] {
        assert_eq!(step(name)[0], row[name].parse::<f64>().unwrap(), "{name} in\n{printed}");
    }
    let strata: Vec<_> =
        printed.lines().filter(|line| line.starts_with("  decisive") || line.starts_with("  draw ")).collect();
    let last = strata.iter().filter_map(|line| line.split_whitespace().last().filter(|word| word.contains('.')));
    let lead: f64 = last.map(|word| word.parse::<f64>().unwrap()).sum();
    let [adjusted, mean, stated_lead, weight] = step("adjusted")[..] else { panic!("{printed}") };
    assert_eq!(strata.len(), 16);
    assert!((lead - stated_lead).abs() < 1e-5 && (mean + lead / weight - adjusted).abs() < 1e-4, "{printed}");
    assert!((step("shrunk")[0] + step("excitement term")[0] - step("quality")[0]).abs() < 2e-6);
    assert!(printed.contains("-1  short-draw"), "{printed}");
}

#[test]
fn explain_says_what_an_unlisted_player_lacks_and_suggests_names() {
    let sandbox = league::analysed();
    assert!(sandbox.ok(&["explain", "Bot C"]).stdout.contains("18 games count and 71 are needed, so 53 more"));
    for typed in ["紅虎", "Hong Long"] {
        assert!(sandbox.exits(1, &["explain", typed]).stderr.contains("did you mean 紅龍"));
    }
}

#[test]
fn validate_reports_every_board_and_repeats_itself() {
    let sandbox = league::analysed();
    assert!(sandbox.exits(1, &["validate"]).stderr.contains("--min-games"));
    sandbox.ok(&RANK);
    let json = sandbox.ok(&["validate", "--json"]).stdout;
    let report: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(report["games"], GAMES - 1);
    for figure in [&report["boards"][0]["plain"], &report["boards"][4]["ranked"], &report["lichess_accuracy"]] {
        assert!(["reliability", "validity"].iter().all(|name| figure[name].as_f64().unwrap().abs() <= 1.0));
    }
    assert_eq!(sandbox.ok(&["validate", "--json"]).stdout, json);
}

#[test]
fn the_hero_list_gives_ratings_unless_a_file_does() {
    let sandbox = league::analysed();
    sandbox.write("players.csv", "player,rating,games\n红龙,2410,50\nBot B,2410,50\n");
    sandbox.write("results.csv", "event,date,round,red,black,result\nCup,2021-03-01,1,红龙,Bot B,1/2-1/2\n");
    sandbox.ok(&["rate", "results.csv", "--system", "hero", "--players", "players.csv"]);
    let ratings = || column(&sandbox.read("xqrank-out/overall.csv"), "rating").concat();
    sandbox.ok(&RANK);
    assert_eq!(ratings(), "24102410");
    sandbox.write("ratings.csv", "player,rating\nBot C,2600\n");
    sandbox.ok(&[&RANK[..], &["--ratings", "ratings.csv"]].concat());
    assert_eq!(ratings(), "2600");
}

#[test]
fn a_year_is_exported_in_any_letter_case_and_an_empty_board_says_why() {
    let sandbox = league::analysed();
    let range = sandbox.ok(&["export", "opening", "--since", "2021", "--until", "2021", "--min-games", "1"]).stdout;
    assert_eq!(records(&range).len(), 4);
    assert_eq!(
        sandbox.ok(&["export", "Opening", "--year", "2021", "--min-games", "1", "--format", "CSV"]).stdout,
        range
    );
    let empty = sandbox.ok(&["export", "opening", "--year", "2021"]);
    assert!(records(&empty.stdout).is_empty() && empty.stderr.contains("opening: nobody reaches 71"), "{empty:?}");
    sandbox.exits(2, &["export", "opening", "--year", "2021-03"]);
}

#[test]
fn the_rules_in_force_are_shown_and_so_is_their_lapse() {
    let sandbox = league::analysed();
    let rules = "# 江畔象棋俱乐部的规则\r\n[boards]\r\nprior_games = 20\r\nmin_games = 3\r\n";
    let utf16: Vec<u8> = format!("\u{feff}{rules}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [rules.as_bytes(), &encoding_rs::GBK.encode(rules).0, &utf16] {
        sandbox.write("rules.toml", saved);
        let printed = sandbox.ok(&["rank", "--config", "rules.toml"]);
        assert!(
            printed.stdout.contains("but min_games = 3, prior_games = 20") && printed.stderr.is_empty(),
            "{printed:?}"
        );
    }
    let printed = sandbox.ok(&["rank", "--min-games", "4"]);
    assert!(printed.stderr.contains("the last boards had prior_games = 20, and these do not"), "{printed:?}");
    sandbox.write("rules.toml", "[boards]\nprior_game = 20");
    assert!(sandbox.exits(1, &["rank", "--config", "rules.toml"]).stderr.contains("unknown field `prior_game`"));
}
