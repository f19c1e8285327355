//! The go list and Glicko-2.

use skillratings::glicko2::Glicko2Rating;

use super::*;

fn weiqi(roster: &str, rows: &str) -> [String; 2] {
    let list = rated(System::Weiqi, roster, rows);
    [list.of("A"), list.of("B")]
}

#[test]
fn go_the_worked_examples_of_one_game() {
    let game = |result| games("2024-01", "A", "B", result, 1);
    assert_eq!(weiqi("A,2600\nB,2500", &game("1-0")), ["2603.6", "2496.4"]);
    assert_eq!(weiqi("A,2600\nB,2500", &game("0-1")), ["2593.6", "2506.4"]);
    assert_eq!(weiqi("A,2500\nB,2400", &game("0-1")), ["2493.6", "2406.4"]);
    // The text has 0.89 for a 9 dan against a 1 dan, where its own table gives 0.87.
    assert_eq!(weiqi("A,2560", &game("1-0")), ["2561.3", "2238.7 new"]);
    assert_eq!(weiqi("A,2560", &game("0-1")), ["2551.3", "2248.7 new"]);
}

#[test]
fn go_the_worked_month_rolls_in_the_order_of_play() {
    let rows = ["E,2024-01-05,9,A,B,1-0\n", "E,2024-01-12,2,A,C,0-1\n", "E,2024-01-12,10,A,D,1-0\n"];
    let after = |count| {
        let backwards: String = rows[..count].iter().rev().copied().collect();
        weiqi("A,2500\nB,2600\nC,2500\nD,2400", &backwards)[0].clone()
    };
    assert_eq!([1, 2, 3].map(after), ["2506.4", "2501.3", "2504.9"]);
}

#[test]
fn go_the_difference_is_rounded_and_has_no_cap() {
    let draw = games("2024-01", "A", "B", "和", 1);
    assert_eq!(
        [weiqi("A,2503.4\nB,2500", &draw), weiqi("A,2503.5\nB,2500", &draw)],
        [["2503.4", "2500"], ["2503.4", "2500.1"]]
    );
    assert_eq!(weiqi("A,3000\nB,2200", &games("2024-01", "A", "B", "1-0", 1)), ["3000", "2200"]);
}

#[test]
fn go_a_game_counts_in_the_month_in_which_it_is_played() {
    let mut club = Club::new(System::Weiqi, "");
    club.load("r", "League,2024-01-31,1,A,B,1-0\nLeague,2024-02-01,2,A,B,1-0\n");
    assert_eq!([club.as_of("2024-01").of("A"), club.as_of("2024-02").of("A")], ["2245 new", "2249.9"]);
}

#[test]
fn glicko_starts_at_1500_and_its_deviation_grows_without_games() {
    let mut club = Club::new(System::Glicko2, "");
    let january = club.load("r", &games("2024-01", "A", "B", "1-0", 1));
    assert_eq!([january.of("A"), january.of("B")], ["1662.31 new", "1337.69 new"]);
    let deviation = |list: List| list.entry("A").unwrap().deviation.unwrap();
    let mut expected = Glicko2Rating { deviation: deviation(january), ..Glicko2Rating::new() };
    assert!((expected.deviation - 290.32).abs() < 0.005);
    (0..12).for_each(|_| expected = skillratings::glicko2::decay_deviation(&expected));
    assert!((deviation(club.as_of("2025-01")) - expected.deviation).abs() < 0.001);
}

#[test]
fn glicko_settings_that_cannot_converge_are_refused() {
    let mut club = Club::new(System::Glicko2, "");
    club.book.rules = toml::from_str("glicko2.tau = 0.0").unwrap();
    let error = club.try_load("r", &games("2024-01", "A", "B", "1-0", 1), Request::default()).unwrap_err();
    assert_eq!(error, "ratings.glicko2.tau in the config file must be between 0.01 and 5");
}
