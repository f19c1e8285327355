use super::*;

const ROUND_1: &str = "Cup,2026-01-10,1,A,B,1-0\nCup,2026-01-10,1,C,D,1-0\n";

fn club() -> Club {
    Club::new(System::Hero, "A,2400,20,,,,Alias\nB,2400,20\nC,2400,20\nD,2400,20\nE,2400,20")
}

fn ratings(list: &List) -> String {
    ["A", "B", "C", "D", "E"].map(|player| list.of(player)).join(" ")
}

#[test]
fn the_same_results_count_once_however_they_come_again() {
    let mut club = club();
    let once = club.load("a", ROUND_1);
    let book = club.book.clone();
    assert_eq!((club.load("a", ROUND_1), &club.book), (once.clone(), &book));
    assert_eq!(club.load("copy", &ROUND_1.replace("Cup", "CUP").replace(",A,", ",Alias,")), once);
    assert_eq!(club.load("a", &ROUND_1.repeat(2)), once);
    club.assert_noted("a, row 4");
}

#[test]
fn games_without_a_round_may_repeat_within_a_file_but_not_across_files() {
    let (mut club, rows) = (club(), games("2026-01", "A", "B", "1-0", 2));
    assert_eq!([club.load("a", &rows).of("A"), club.load("b", &rows).of("A")], ["2420", "2420"]);
}

#[test]
fn a_later_file_corrects_a_pairing_and_leaves_the_rest() {
    let mut club = club();
    club.load("a", ROUND_1);
    assert_eq!(ratings(&club.load("fix", "Cup,2026-01-10,第1轮,A,E,0-1\n")), "2390 2400 2410 2390 2410");
    assert_eq!(ratings(&club.load("a", ROUND_1)), "2390 2400 2410 2390 2410");
}

#[test]
fn a_changed_file_replaces_its_rows_unless_it_has_moved_on() {
    let changed_to = |rows: &str| {
        let mut club = club();
        club.load("a", ROUND_1);
        ratings(&club.load("a", rows))
    };
    assert_eq!(changed_to("Renamed,2026-01-10,1,A,B,1-0\n"), "2410 2390 2400 2400 2400");
    assert_eq!(changed_to(&ROUND_1.replace("2026-01", "2026-02")), "2410 2390 2410 2390 2400");
    assert_eq!(changed_to("Next,2026-02-10,1,A,C,1-0\n"), "2420 2390 2400 2390 2400");
}

#[test]
fn dates_that_move_results_far_are_pointed_out() {
    let mut club = club();
    club.load("a", "Club night,2026-01-10,,A,B,1-0\nClub night,2026-04-10,,A,B,1-0\nCup,2062-01-10,1,A,B,1-0\n");
    club.assert_noted("Club night, all in 2026-04");
    club.assert_noted("2062-01, which has not begun");
}

#[test]
fn replace_forgets_earlier_files() {
    let mut club = club();
    club.load("a", ROUND_1);
    let list =
        club.try_load("b", &games("2026-02", "A", "E", "1-0", 1), Request { replace: true, ..Request::default() });
    assert_eq!(ratings(&list.unwrap()), "2410 2400 2400 2400 2390");
}

#[test]
fn a_row_that_cannot_be_understood_is_named() {
    for (row, message) in [
        ("Cup,2026-01-10,2,A,B,2-1", "result \"2-1\" is not a result"),
        ("Cup,2026-01-10,2,A,B,*", "the result is missing"),
        ("Cup,2026-02-30,2,A,B,1-0", "date \"2026-02-30\" is not a date"),
        ("Cup,2026,2,A,B,1-0", "date \"2026\" is not a date with a year and a month"),
        ("Cup,01/02/2026,2,A,B,1-0", "date \"01/02/2026\" could have the day or the month first"),
        (",2026-01-10,2,A,B,1-0", "event is empty"),
        ("Cup,2026-01-10,2,A,,1-0", "black is empty"),
        ("Cup,2026-01-10,2,A,Alias,1-0", "\"A\" and \"Alias\" are one player"),
        ("Cup,2026-01-10,2,A,?,1-0", "\"?\" does not name one player"),
        ("Cup,2026-01-10,2,A,B,1-0,2025-12-31", "end_date 2025-12-31 is before date 2026-01-10"),
        ("Cup,2026-01-10,2,A,B,1-0,,0", "minutes \"0\" is not above zero"),
    ] {
        let error = club().try_load("r.csv", &format!("{ROUND_1}{row}\n"), Request::default()).unwrap_err();
        assert!(error.starts_with(&format!("r.csv, row 4: {message}")), "{error}");
    }
}

#[test]
fn other_dates_or_an_option_settle_which_part_is_the_day() {
    let last_month = |dates: &[&str], date_order| {
        let rows: String = dates.iter().map(|date| format!("Cup,{date},,A,B,1-0\n")).collect();
        club().try_load("r", &rows, Request { date_order, ..Request::default() }).ok().map(|list| list.month.number())
    };
    assert_eq!(last_month(&["03/04/2026", "13/01/2026"], None), Some(4));
    assert_eq!(last_month(&["03/04/2026", "1/13/2026"], None), Some(3));
    assert_eq!(last_month(&["03/04/2026", "1/13/2026", "13/01/2026"], None), None);
    assert_eq!(last_month(&["03.04.2026"], Some(DateOrder::Dmy)), Some(4));
    assert_eq!(last_month(&["13/01/2026"], Some(DateOrder::Mdy)), None);
    for date in
        ["2026/5/1", "2026年5月1日", "20260501", "46143", "1 May 2026", "2026-05-01 14:30", "2026-05", "5/5/2026"]
    {
        assert_eq!(last_month(&[date], None), Some(5), "{date}");
    }
}
