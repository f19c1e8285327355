//! The pages, opened from disk and used as a reader would.

use super::browser::Browser;
use super::league::{self, MARKUP, rows};
use crate::support::Sandbox;

const NAMES: &str = "td.player .name";
const SEARCH: &str = "input[name=q]";
const NONE: [&str; 0] = [];

fn visit(sandbox: &Sandbox, rest: &str) -> Browser {
    let mut browser = Browser::start();
    browser.open(&sandbox.path("xqrank-out/site/index.html"), rest);
    browser
}

fn column(sandbox: &Sandbox, board: &str, name: &str) -> Vec<String> {
    rows(&sandbox.read(&format!("xqrank-out/{board}.csv"))).iter().map(|row| row[name].clone()).collect()
}

fn assert_close(shown: &[String], exact: &[String], within: f64) {
    let number = |text: &String| text.parse::<f64>().unwrap();
    assert_eq!(shown.len(), exact.len());
    assert!(shown.iter().zip(exact).all(|(a, b)| (number(a) - number(b)).abs() <= within), "{shown:?} {exact:?}");
}

#[test]
#[ignore = "needs Chromium"]
fn the_boards_switch_sort_filter_and_search() {
    let sandbox = league::published();
    let mut browser = visit(&sandbox, "");
    let headings = browser.texts("th").concat();
    assert!(
        ["质量分", "原始均分", "谱数", "和棋率", "平均失误", "平均着数"].iter().all(|name| headings.contains(name))
    );
    assert_eq!(browser.texts(".error-bar i").len(), 4);
    for (board, title, value) in [
        ("opening", "开局质量榜", "quality"),
        ("middlegame", "中局质量榜", "quality"),
        ("excitement", "激烈度榜", "excitement"),
        ("volatility", "波动度榜", "volatility"),
        ("overall", "全局质量榜", "quality"),
    ] {
        browser.click(&format!(".tabs a[href$={board}]"));
        browser.shows("h1", &[title]);
        assert_eq!(browser.texts(NAMES), column(&sandbox, board, "player"));
        assert_close(&browser.texts("td.value"), &column(&sandbox, board, value), 0.00501);
    }

    browser.click("th.rank button");
    browser.shows("td.rank", &["4", "3", "2", "1"]);
    browser.choose("select[name=sex]", "F");
    browser.choose("select[name=team]", "东队");
    browser.shows(NAMES, &["李四"]);
    browser.choose("select[name=sex]", "");
    browser.choose("select[name=team]", "");

    for (typed, found) in [("張", "张三"), ("lvliu", "吕六"), ("ww", "王五"), ("Lǚ Liù", "吕六"), ("San Zhang", "张三")]
    {
        browser.type_into(SEARCH, typed);
        browser.shows(NAMES, &[found]);
    }
    browser.type_into(SEARCH, "sunq");
    browser.shows(".unlisted li .note", &["还差 3 局：有效棋谱 2 局，上榜需 5 局"]);
    browser.click(".language");
    browser.shows(".unlisted li .note", &["Needs 3 more counted games: has 2 of 5"]);
    assert_eq!(browser.complaints, NONE);
}

#[test]
#[ignore = "needs Chromium"]
fn a_player_leads_to_a_game_that_steps_by_key_and_by_touch() {
    let sandbox = league::published();
    let mut browser = visit(&sandbox, "?lang=en");
    browser.click(NAMES);
    browser.shows("h1", &column(&sandbox, "overall", "player")[..1]);
    let working = ["raw_mean", "adjusted", "shrunk", "quality"].map(|step| column(&sandbox, "overall", step).remove(0));
    let steps: Vec<_> = browser.texts(".steps .figure").iter().map(|text| text.chars().take(5).collect()).collect();
    assert_close(&steps[..4], &working, 0.000_501);
    assert_eq!(browser.texts("details tbody tr").len(), 16);
    assert_eq!(browser.texts(".openings td.group"), ["Central Cannon v Screen Horses"]);

    browser.click(".extremes.worst a");
    browser.until("!!document.querySelector('.diagram')");
    let id = browser.evaluate("location.hash.slice(7, 23)");
    let exported = rows(&sandbox.ok(&["export", "moves"]).stdout);
    let moves: Vec<_> = exported.iter().filter(|row| id == row["game_id"]).collect();
    let faults: Vec<_> = moves.iter().filter(|row| row["loss"].parse::<f64>().unwrap() >= 0.05).collect();
    browser.until(&format!("document.querySelectorAll('.evaluation .fault').length === {}", faults.len()));

    browser.press("ArrowRight");
    browser.shows(".comment b.red", &["1. 炮二平五"]);
    assert_eq!(browser.texts("[data-point='22'], [data-point='25']"), ["炮"]);
    browser.press("e");
    assert_eq!(browser.texts(".comment .tag")[0].to_lowercase(), faults[0]["judgement"]);
    assert_eq!(browser.texts(".diagram .better").len(), 1);
    browser.press("End");
    browser.until("location.hash.includes('ply=40')");
    browser.press("Home");

    browser.resize(390);
    browser.touch(".diagram", 0.8, 0.8);
    browser.touch(".diagram", 0.45, 0.1);
    browser.shows(".comment b.black", &["1… 马８进７"]);
    browser.touch(".diagram", 0.2, 0.2);
    browser.click("button[value=wxf]");
    browser.shows(".comment b.red", &["1. C2=5"]);
    assert_eq!(browser.complaints, NONE);
}

#[test]
#[ignore = "needs Chromium"]
fn every_page_fits_a_phone_and_shows_markup_as_text() {
    let sandbox = league::published();
    // Nobody enters the hero list without meeting rated opponents.
    sandbox.write("starts.csv", "name,rating\n张三,2500\n李四,2450\n王五,2400\n吕六,2480\n孙七,\n");
    sandbox.ok(&["rate", "--from-games", "--players", "starts.csv"]);
    sandbox.ok(&["site"]);
    let games = rows(&sandbox.ok(&["export", "games"]).stdout);
    let game = format!("game/{}", games.iter().find(|game| game["event"] == MARKUP).unwrap()["game_id"]);
    let mut browser = visit(&sandbox, "");
    browser.resize(360);
    for (language, estimate) in [("zh", "估算"), ("en", "estimate")] {
        for (page, expected) in [
            ("board/ratings", estimate),
            ("plots", estimate),
            ("player/张三", estimate),
            ("player/孙七", MARKUP),
            (&game, MARKUP),
            ("method", "50"),
            ("game/0", if language == "zh" { "未找到" } else { "Not found" }),
        ] {
            browser.open(&sandbox.path("xqrank-out/site/index.html"), &format!("?lang={language}#/{page}"));
            browser.until("[...document.querySelectorAll('.chart svg')].every((chart) => chart.firstChild)");
            let text = browser.texts("main").concat();
            assert!(text.contains(expected) && !text.contains("undefined") && !text.contains("NaN"), "{page}: {text}");
            assert_eq!(browser.evaluate("document.documentElement.scrollWidth"), 360, "{page}");
        }
    }
    assert_eq!(browser.complaints, NONE);
}

#[test]
#[ignore = "needs Chromium"]
fn a_page_left_open_overnight_finds_the_new_site_and_its_rank_changes() {
    let sandbox = league::published();
    let mut browser = visit(&sandbox, "?lang=en");
    assert_eq!(browser.texts(".moved"), NONE);
    let more = (910..913).map(|seed| league::game(seed, ["孫七", "呂六"], "2003.02.01", "Open"));
    sandbox.write("more.pgn", more.collect::<String>());
    sandbox.ok(&["run", "more.pgn", "--min-games", "5"]);
    browser.click(".tabs a[href$=opening]");
    browser.shows("tr:has(.moved.new) .name", &["孙七"]);
}
