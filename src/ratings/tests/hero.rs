use super::*;

fn hero(roster: &str, rows: &str) -> List {
    rated(System::Hero, roster, rows)
}

fn win(month: &str) -> String {
    games(month, "A", "B", "1-0", 1)
}

#[test]
fn a_win_over_a_stronger_player_is_worth_more() {
    // We is 0.359935 at 100 points behind: 20 × 0.640065 = 12.80, and 20 × 0.359935 = 7.20.
    let behind = hero("A,2350,20\nB,2450,20", &win("2026-01"));
    assert_eq!([behind.of("A"), behind.of("B")], ["2363", "2437"]);
    assert_eq!(hero("A,2450,20\nB,2350,20", &win("2026-01")).of("A"), "2457");
}

#[test]
fn each_change_has_two_decimals_and_the_rating_rounds_half_up() {
    let even = hero("A,2400,30\nB,2400,30", &win("2026-01"));
    assert_eq!([even.of("A"), even.of("B")], ["2408", "2393"]);
    // A draw 1 point behind is 0.028782, kept as 0.03: 17 of them make 0.51, where unrounded they would make 0.49.
    let draws = |times| hero("A,2400,0\nB,2401,0", &games("2026-01", "A", "B", "和", times)).of("A");
    assert_eq!([draws(16), draws(17)], ["2400", "2401"]);
}

#[test]
fn the_integer_is_carried_forward() {
    // Each month brings 0.29, which is lost in rounding.
    let rows = ["2026-01", "2026-02", "2026-03"].map(|month| games(month, "A", "B", "和", 1)).concat();
    assert_eq!(hero("A,2400,20\nB,2410,20", &rows).of("A"), "2400");
}

#[test]
fn a_period_uses_the_rating_and_k_from_its_start() {
    assert_eq!(hero("A,2490,29\nB,2490,29", &games("2026-01", "A", "B", "1-0", 3)).of("A"), "2520");
}

#[test]
fn an_event_that_spans_two_months_counts_in_the_second() {
    let list = |second_day: &str| {
        let mut club = Club::new(System::Hero, "A,2400,20\nB,2400,20");
        club.load("r", &format!("Cup,2026-01-30,1,A,B,1-0\nCup,{second_day},2,B,A,0-1\n"));
        [club.as_of("2026-01").of("A"), club.as_of("2026-02").of("A")]
    };
    assert_eq!(list("2026-01-31"), ["2420", "2420"]);
    assert_eq!(list("2026-02-01"), ["2400", "2420"]);
    let stated = hero("A,2400,20\nB,2400,20", "Cup,2026-01-30,1,A,B,1-0,2026-02-01\nCup,2026-01-31,2,A,B,1-0\n");
    assert_eq!((stated.month, stated.of("A")), (month("2026-02"), "2420".into()));
}

#[test]
fn a_name_that_returns_after_more_than_six_months_is_another_edition() {
    let january = |second_day: &str| {
        let mut club = Club::new(System::Hero, "A,2400,20\nB,2400,20");
        club.load("r", &format!("Cup,2026-01-30,1,A,B,1-0\nCup,{second_day},1,A,B,1-0\n"));
        club.as_of("2026-01").of("A")
    };
    assert_eq!([january("2026-07-31"), january("2026-08-01")], ["2400", "2410"]);
}

#[test]
fn k_falls_at_30_games_against_rated_opponents() {
    let after = |games: u32| hero(&format!("A,2400,{games}\nB,2400,0"), &games_twice()).of("A");
    assert_eq!([after(29), after(30)], ["2420", "2415"]);

    let after_draw_with = |opponent, rules: &str| {
        let mut club = Club::new(System::Hero, "A,2400,29\nB,2400,0");
        club.book.rules = toml::from_str(rules).unwrap();
        club.load("r", &(games("2025-12", "A", opponent, "和", 1) + &games_twice())).of("A")
    };
    assert_eq!([after_draw_with("B", ""), after_draw_with("U", "")], ["2415", "2420"]);
    assert_eq!(after_draw_with("U", "hero.established_counts = 'all-games'"), "2415");
}

fn games_twice() -> String {
    games("2026-01", "A", "B", "1-0", 2)
}

#[test]
fn k_is_10_for_good_from_2500() {
    let after = |peak: u32| hero(&format!("A,2400,0,{peak}\nB,2400,0"), &win("2026-01")).of("A");
    assert_eq!([after(2499), after(2500)], ["2410", "2405"]);

    // A reaches the rating with a win in January, drops in February, and loses to an equal in March.
    let last_change = |start: u32, equal: u32| {
        let roster = format!("A,{start},0\nB,{start},0\nC,{},0\nD,{equal},0", start + 10);
        let rows = win("2026-01") + &games("2026-02", "A", "C", "0-1", 1) + &games("2026-03", "A", "D", "0-1", 1);
        hero(&roster, &rows).entry("A").unwrap().change.unwrap()
    };
    assert_eq!([last_change(2489, 2489), last_change(2490, 2495)], [-10.0, -5.0]);
}

#[test]
fn byes_and_forfeits_never_count() {
    let rows = "E,2026-01-01,1,A,,bye\nE,2026-01-01,2,A,B,+/-\nE,2026-01-01,3,A,B,forfeit\nE,2026-01-01,4,A,轮空,1-0\n";
    let list = hero("A,2400,20\nB,2400,20", rows);
    assert_eq!((list.of("A"), list.entry("A").unwrap().games), ("2400".into(), 20));
}

#[test]
fn a_rated_player_changes_only_against_rated_opponents_and_an_unrated_one_starts_at_2300() {
    let list = hero("B,2400,20", &games_twice());
    assert_eq!([list.of("A"), list.of("B")], ["2326 new", "2400"]);
    assert_eq!(list.entry("B").unwrap().games, 22);
}

#[test]
fn two_unrated_players_gain_or_lose_3_and_enter_with_two_events() {
    let rows = |second_event: &str| {
        format!(
            "Heat,2026-01-01,1,A,B,1-0\nHeat,2026-01-01,2,A,C,和\nHeat,2026-01-01,3,D,A,1-0\n{second_event},2026-01-02,4,A,B,1-0\n"
        )
    };
    assert_eq!(hero("", &rows("Heat")).of("A"), "absent");
    let list = hero("", &rows("Final"));
    assert_eq!([list.of("A"), list.of("B"), list.of("D")], ["2303 new", "absent", "absent"]);
}

#[test]
fn entry_needs_two_games_against_rated_players() {
    assert_eq!(hero("B,2400,20", &(win("2026-01") + &games("2026-01", "A", "U", "1-0", 5))).of("A"), "absent");
    assert_eq!(hero("B,2400,20", &(games_twice() + &games("2026-01", "A", "U", "1-0", 5))).of("A"), "2341 new");
}

#[test]
fn entry_needs_a_sum_that_rounds_to_1() {
    // Two draws bring 0.46 against 2308, and 0.52 against 2309.
    let after = |rating: u32| hero(&format!("B,{rating},20"), &games("2026-01", "A", "B", "和", 2)).of("A");
    assert_eq!([after(2308), after(2309)], ["absent", "2301 new"]);
}

#[test]
fn the_yearly_condition_looks_back_12_periods_and_needs_a_whole_point() {
    let after = |second: &str| hero("B,2400,20", &(win("2025-01") + &win(second))).of("A");
    assert_eq!([after("2025-12"), after("2026-01")], ["2326 new", "absent"]);
    // Two draws bring 0.98 against 2317, and 1.04 against 2318.
    let draws = games("2025-01", "A", "B", "和", 1) + &games("2025-02", "A", "B", "和", 1);
    assert_eq!([hero("B,2317,20", &draws).of("A"), hero("B,2318,20", &draws).of("A")], ["absent", "2301 new"]);
}

#[test]
fn entry_takes_the_larger_of_the_month_and_the_year() {
    let after = |earlier: &str| hero("B,2400,20", &(games("2025-06", "A", "U", earlier, 2) + &games_twice())).of("A");
    assert_eq!([after("1-0"), after("0-1")], ["2332 new", "2326 new"]);
}

#[test]
fn a_player_enters_when_a_bad_month_leaves_the_year() {
    let mut club = Club::new(System::Hero, "B,2400,20");
    club.load("r", &(games("2025-01", "A", "U", "0-1", 9) + &win("2025-02") + &win("2025-03")));
    assert_eq!([club.as_of("2025-12").of("A"), club.as_of("2026-01").of("A")], ["absent", "2326 new"]);
}

#[test]
fn a_first_rating_is_at_most_2500() {
    let after = |wins| hero("B,2400,20", &games("2026-01", "A", "B", "1-0", wins)).of("A");
    assert_eq!([after(15), after(16)], ["2492 new", "2500 new"]);
}

#[test]
fn entry_needs_10_games_from_november_2026() {
    let after = |month, others| {
        hero("B,2400,20", &(games(month, "A", "B", "1-0", 2) + &games(month, "A", "U", "和", others))).of("A")
    };
    assert_eq!([after("2026-10", 7), after("2026-11", 7), after("2026-11", 8)], ["2326 new", "absent", "2326 new"]);
}

#[test]
fn staying_needs_10_games_from_november_2026() {
    let mut club = Club::new(System::Hero, "A,2400,8\nB,2400,9\nNo count,2400");
    club.load("r", &games("2026-10", "A", "B", "和", 1));
    assert_eq!(club.as_of("2026-10").of("A"), "2400");
    let november = club.as_of("2026-11");
    assert_eq!([november.of("A"), november.of("B"), november.of("No count")], ["2400 delisted", "2400", "2400"]);
}

#[test]
fn below_2301_a_player_is_delisted_and_then_unrated() {
    assert_eq!(hero("A,2311,20\nB,2311,20", &win("2026-01")).of("B"), "2301");
    let mut club = Club::new(System::Hero, "A,2310,20\nB,2310,20");
    let january = club.load("january", &win("2026-01"));
    assert_eq!((january.of("B"), january.entry("B").unwrap().rank), ("2300 delisted".into(), None));
    let february = club.load("february", &win("2026-02"));
    assert_eq!([february.of("A"), february.of("B")], ["2320", "absent"]);
}

#[test]
fn games_that_earned_a_rating_do_not_earn_a_second() {
    let mut club = Club::new(System::Hero, "B,2400,20");
    let rows = games_twice() + &games("2026-02", "A", "B", "0-1", 5);
    assert_eq!(club.load("r", &rows).of("A"), "2287 delisted");
    assert_eq!(club.as_of("2026-03").of("A"), "absent");
}

#[test]
fn after_12_periods_without_a_game_a_player_is_hidden_but_rated() {
    let mut club = Club::new(System::Hero, "A,2400,20\nB,2400,20\nC,2410,20");
    club.load("r", &(win("2024-01") + &games("2025-03", "C", "A", "1-0", 1) + &games("2025-04", "B", "U", "0-1", 1)));
    assert_eq!([club.as_of("2024-12").of("A"), club.as_of("2025-01").of("A")], ["2410", "2410 inactive"]);
    assert_eq!([club.as_of("2024-11").of("C"), club.as_of("2024-12").of("C")], ["2410", "2410 inactive"]);
    let back = club.as_of("2025-03");
    assert_eq!([back.of("C"), back.of("A"), back.of("B")], ["2420", "2400", "2390 inactive"]);
    assert_eq!(club.as_of("2025-04").of("B"), "2390");
}

#[test]
fn the_sexes_share_a_list_and_a_search_finds_everyone() {
    let roster = "Bot A,2500,40,,,,,M\nBot B,2400,40,,,,,F\nBot C,2400,40,,,,,女\nBot D,2600,40\n呂欽,2650,40\nBot E";
    let mut club = Club::new(System::Hero, roster);
    let draws = |month| ["Bot A", "Bot B", "Bot C"].map(|player| games(month, player, "U", "和", 1)).concat();
    club.load("r", &(draws("2024-01") + &draws("2025-06")));
    let mut shown = |sex: Option<&str>, search: Option<&str>| {
        let filter = Filter { sex: sex.and_then(crate::identity::Sex::parse), search: search.map(str::to_owned) };
        let list = club.try_run(Request { filter, ..Request::default() }).unwrap();
        let line = |entry: &Entry| format!("{}:{}:{}", entry.rank.unwrap_or(0), entry.player, entry.status.as_str());
        list.entries.iter().filter(|entry| entry.player != "U").map(line).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(shown(None, None), "1:Bot A: 2:Bot B: 2:Bot C: 0:呂欽:inactive 0:Bot D:inactive");
    assert_eq!(shown(Some("F"), None), "1:Bot B: 1:Bot C:");
    assert_eq!(shown(None, Some("吕")), "0:呂欽:inactive");
    assert_eq!(shown(None, Some("bot e")), "0:Bot E:unrated");
}

#[test]
fn the_first_year_is_rated_event_by_event_from_2200() {
    let rows = "First,2011-03-01,1,A,B,1-0\nSecond,2011-03-20,1,A,B,0-1\nThird,2011-05-01,1,C,D,1-0\nNext,2012-01-05,1,C,E,0-1\n";
    let mut club = Club::new(System::Hero, "");
    let request = Request { bootstrap: Some(true), as_of: Some(month("2011-12")), ..Request::default() };
    // A goes to 2213 and B back to 2200, so B's win is worth 12.97: B ends at +0.47, A at −0.47, and C at +12.5.
    let first = club.try_load("r", rows, request).unwrap();
    assert_eq!(
        [first.of("A"), first.of("B"), first.of("C"), first.of("D")],
        ["absent", "absent", "2313 new", "absent"]
    );
    assert_eq!([club.as_of("2011-11").of("C"), club.as_of("2012-01").of("C")], ["absent", "2313"]);
    // After two wins each, A is at 2225, and B's sum is −25 + 2 × 13.40 = 1.80.
    let rows = "First,2011-03-01,,A,B,1-0\n".repeat(2) + &"Second,2011-03-20,,A,B,0-1\n".repeat(2);
    assert_eq!(club.load("r", &rows).of("B"), "2302 new");
}
