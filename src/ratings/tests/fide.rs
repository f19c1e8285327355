use super::*;

/// A's change from `times` games with one result against a rated opponent.
fn change(a: &str, opponent: u32, month: &str, result: &str, times: usize) -> f64 {
    let list = rated(System::Fide, &format!("A,{a}\nB,{opponent},99"), &games(month, "A", "B", result, times));
    list.entry("A").unwrap().change.unwrap()
}

fn after_win(a: &str, opponent: u32) -> f64 {
    change(a, opponent, "2026-01", "1-0", 1)
}

#[test]
fn the_worked_examples() {
    let all = |a, opponent| ["1-0", "1/2-1/2", "0-1"].map(|result| change(a, opponent, "2026-01", result, 1));
    assert_eq!(all("1600,30", 1700), [13.0, 3.0, -7.0]);
    assert_eq!(all("1700,30", 1600), [7.0, -3.0, -13.0]);
    assert_eq!(all("1500,30", 2000), [18.0, 8.0, -2.0]);
}

#[test]
fn the_sum_is_rounded_once_and_half_away_from_zero() {
    assert_eq!(change("1600,30", 1700, "2026-01", "1-0", 3), 38.0);
    // PD is 0.55 or 0.45, and K is 10.
    assert_eq!([change("2500,30", 2465, "2026-01", "和", 1), change("2500,30", 2535, "2026-01", "和", 1)], [-1.0, 1.0]);
}

#[test]
fn a_difference_over_400_counts_as_400() {
    let five_losses = |opponent| change("1600,30", opponent, "2026-01", "0-1", 5);
    assert_eq!([1991, 2000, 2012, 2600].map(five_losses), [-9.0, -8.0, -8.0, -8.0]);
}

#[test]
fn from_october_2025_the_cap_ends_at_2650() {
    let ten_wins = |a, month| change(a, 1800, month, "1-0", 10);
    assert_eq!(
        [ten_wins("2649,30", "2025-10"), ten_wins("2650,30", "2025-10"), ten_wins("2650,30", "2025-09")],
        [8.0, 0.0, 8.0]
    );
    assert_eq!(change("1800,30", 2700, "2025-10", "0-1", 5), -8.0);
}

#[test]
fn k_is_40_then_20_from_30_games_and_10_for_good_from_2400() {
    assert_eq!([after_win("2000,29", 2000), after_win("2000,30", 2000), after_win("2000", 2000)], [20.0, 10.0, 10.0]);
    assert_eq!([after_win("2399,30", 2399), after_win("2400,30", 2400)], [10.0, 5.0]);
    assert_eq!([after_win("2200,30,2399", 2200), after_win("2200,30,2400", 2200)], [10.0, 5.0]);
}

#[test]
fn a_junior_under_2300_has_k_40_to_the_end_of_the_year_of_turning_18() {
    let in_month = |month| change("2000,99,,2007", 2000, month, "1-0", 1);
    assert_eq!([in_month("2025-12"), in_month("2026-01")], [20.0, 10.0]);
    assert_eq!([after_win("2299,99,,2010", 2299), after_win("2300,99,,2010", 2300)], [20.0, 10.0]);
}

#[test]
fn k_times_games_is_at_most_700() {
    let wins = |a, times| change(a, 2000, "2026-01", "1-0", times);
    assert_eq!([wins("2000,30", 35), wins("2000,30", 36)], [20.0 * 17.5, 19.0 * 18.0]);
    assert_eq!([wins("2000,0", 17), wins("2000,0", 18)], [40.0 * 8.5, 38.0 * 9.0]);
}

fn first_rating(opponent: u32, rows: &str) -> String {
    rated(System::Fide, &format!("B,{opponent},99"), rows).of("A")
}

#[test]
fn a_first_rating_needs_5_games_against_rated_players_and_adds_two_draws_with_1800() {
    let wins = |times| games("2026-01", "A", "B", "1-0", times) + &games("2026-01", "A", "U", "1-0", 3);
    // The mean is (5 × 1600 + 2 × 1800) / 7 = 1657.14, and 6 / 7 = 0.86 gives 309.
    assert_eq!([first_rating(1600, &wins(4)), first_rating(1600, &wins(5))], ["absent", "1966 new"]);
    assert_eq!(rated(System::Fide, "B,1600,99", &wins(5)).of("B"), "1600");
}

#[test]
fn the_5_games_must_fall_within_26_months() {
    let rows = |fifth| games("2024-01", "A", "B", "和", 4) + &games(fifth, "A", "B", "和", 1);
    assert_eq!([first_rating(1800, &rows("2026-02")), first_rating(1800, &rows("2026-03"))], ["1800 new", "absent"]);
}

#[test]
fn only_a_first_event_without_a_score_is_ignored() {
    let (losses, draws) =
        (|month| games(month, "A", "B", "0-1", 2), |month, times| games(month, "A", "B", "和", times));
    assert_eq!(first_rating(1800, &(losses("2026-01") + &draws("2026-02", 4))), "absent");
    assert_eq!(first_rating(1800, &(losses("2026-01") + &draws("2026-02", 5))), "1800 new");
    // 2.5 / 7 = 0.36 gives −102.
    assert_eq!(first_rating(1800, &(draws("2026-01", 3) + &losses("2026-02"))), "1698 new");
    assert_eq!(first_rating(1800, &(losses("2026-01") + &losses("2026-02") + &draws("2026-03", 3))), "1698 new");
}

#[test]
fn a_first_rating_is_from_1400_to_2200() {
    let draws = games("2026-01", "A", "B", "和", 5);
    assert_eq!([2359, 2360, 2400].map(|opponent| first_rating(opponent, &draws)), ["2199 new", "2200 new", "2200 new"]);
    // 2 / 7 = 0.29 gives −158.
    let poor = games("2026-01", "A", "B", "1-0", 1) + &games("2026-01", "A", "B", "0-1", 4);
    assert_eq!([first_rating(1460, &poor), first_rating(1461, &poor)], ["absent", "1400 new"]);
}

#[test]
fn the_games_of_a_first_rating_count_towards_the_30() {
    let after =
        |draws| first_rating(1800, &(games("2026-01", "A", "B", "和", draws) + &games("2026-02", "A", "B", "1-0", 1)));
    assert_eq!([after(29), after(30)], ["1820", "1810"]);
}

#[test]
fn under_1400_a_rating_is_lost_and_after_a_year_a_player_is_inactive() {
    let mut club = Club::new(System::Fide, "A,1410,30\nB,1410,30\nC,1409,30\nD,1409,30");
    let january = club.load("r", &(games("2025-01", "A", "B", "0-1", 1) + &games("2025-01", "C", "D", "0-1", 1)));
    assert_eq!([january.of("A"), january.of("C"), club.as_of("2025-02").of("C")], ["1400", "1399 delisted", "absent"]);
    assert_eq!([club.as_of("2025-12").of("A"), club.as_of("2026-01").of("A")], ["1400", "1400 inactive"]);
}

#[test]
fn minutes_decide_the_list() {
    let counts = |pace, opponent: u32, minutes: &str| {
        let mut club = Club::new(System::Fide, &format!("A,1500,30\nB,{opponent},30"));
        club.book.kind.pace = pace;
        let counts = club.load("r", &format!("E,2026-01-01,1,A,B,1-0,,{minutes}\n")).of("A") != "1500";
        assert_eq!(counts, !club.notes.contains("left out 1 game"));
        counts
    };
    for (opponent, too_short, enough) in
        [(2400, "119", "90+30"), (2399, "89", "90"), (1800, "89", "90"), (1799, "59", "60")]
    {
        assert_eq!([too_short, enough].map(|minutes| counts(Pace::Standard, opponent, minutes)), [false, true]);
    }
    assert_eq!(
        ["10", "10.1", "59", "60", ""].map(|minutes| counts(Pace::Rapid, 1500, minutes)),
        [false, true, true, false, true]
    );
    assert_eq!(
        ["3", "3+1", "10", "11", ""].map(|minutes| counts(Pace::Blitz, 1500, minutes)),
        [false, true, true, false, true]
    );
}
