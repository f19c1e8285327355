use super::*;

const ROSTER: &str = "A,2400,20\nB,2400,20\nC,2450,20\n";
const JANUARY: &str = "Cup,2026-01-10,1,A,B,1-0\n";

/// A is published at 2410 and B at 2390.
fn published() -> (Club, List) {
    let mut club = Club::new(System::Hero, ROSTER);
    assert!(!club.load("results", JANUARY).is_published);
    let january = club.publish("2026-01");
    assert!(january.is_published);
    (club, january)
}

fn recompute(club: &mut Club) -> List {
    club.try_run(Request { recompute: true, ..Request::default() }).unwrap()
}

#[test]
fn only_a_month_that_has_ended_is_published() {
    let (mut club, _) = published();
    let mut publish =
        |month| club.try_run(Request { publish: Some(month), ..Request::default() }).map(|list| list.month);
    assert_eq!(publish(TODAY), Err("2030-06 has not ended, so it cannot be published yet".into()));
    assert_eq!(publish(TODAY + -1), Ok(TODAY + -1));
}

#[test]
fn a_provisional_month_takes_corrections() {
    let mut club = Club::new(System::Hero, ROSTER);
    club.load("results", JANUARY);
    assert_eq!(club.load("results", &JANUARY.replace("1-0", "0-1")).of("A"), "2390");
}

#[test]
fn late_and_corrected_results_are_reported_and_wait_for_a_recompute() {
    for (file, rows, report, recomputed) in [
        ("results", "Cup,2026-01-10,1,A,B,0-1\n", "left out (1):\n  Cup, round 1, 2026-01-10: A 0-1 B", "2390"),
        ("late", "Late,2026-01-20,1,A,B,1-0\n", "left out (1):\n  Late, round 1, 2026-01-20: A 1-0 B", "2420"),
        ("early", "Old,2025-06-20,1,A,B,和\n", "left out (1):\n  Old, round 1", "2410"),
        ("results", "Cup,2026-01-10,1,C,B,和\n", "still count (1):\n  Cup, round 1, 2026-01-10: A 1-0 B", "2400"),
    ] {
        let (mut club, january) = published();
        assert_eq!(club.load(file, rows), january);
        club.assert_noted(report);
        let list = recompute(&mut club);
        assert_eq!((list.of("A"), list.is_published, club.notes.as_str()), (recomputed.into(), true, ""));
    }
}

#[test]
fn a_published_game_never_counts_again() {
    let (mut club, january) = published();
    let went_on = club.load("results", &format!("{JANUARY}Cup,2026-02-01,2,B,C,和\n"));
    assert_eq!([went_on.of("A"), went_on.of("B")], ["2410", "2392"]);
    assert_eq!(club.as_of("2026-01"), january);

    let (mut club, _) = published();
    assert_eq!(club.load("results", &JANUARY.replace("01-10", "02-10")).of("A"), "2410");
    club.assert_noted("Cup, round 1, 2026-02-10: A 1-0 B");
}

#[test]
fn new_rules_rosters_and_events_files_leave_a_published_month_alone() {
    let (mut club, january) = published();
    club.book.rules = toml::from_str("hero.k_new = 40").unwrap();
    club.set_roster("Renamed,2500,20,,,,A,F\nB,2400,20\nNewcomer,2600,20");
    let events = Some(Input::Bytes("events", b"event,official\nOther,yes\n"));
    assert_eq!(club.try_run(Request { events, ..Request::default() }), Ok(january));
    for part in ["rule numbers", "starting ratings that changed", "count or are refused as they were"] {
        club.assert_noted(part);
    }
    let february = club.as_of("2026-02");
    assert_eq!([february.of("Renamed"), february.of("Newcomer")], ["2410", "2600"]);
}

#[test]
fn merged_ids_continue_from_the_highest_rating() {
    let (mut club, january) = published();
    club.set_roster("A,2400,20,,,,C\nB,2400,20\nC,2450,20\n");
    let february = club.load("february", &games("2026-02", "C", "U", "和", 1));
    assert_eq!([february.of("A"), february.of("C")], ["2450", "absent"]);
    assert_eq!(february.entry("A").unwrap().games, 42);
    assert_eq!(club.as_of("2026-01"), january);
    club.publish("2026-02");
    assert_eq!((club.as_of("2026-03").of("A"), club.notes.as_str()), ("2450".into(), ""));

    let in_roster = rated(System::Hero, "A,2400,20,,,,C\nC,2450,20\n", &games("2026-02", "A", "U", "和", 1));
    assert_eq!(in_roster.of("A"), "2450");
}

#[test]
fn in_a_split_the_smallest_id_keeps_the_rating() {
    let (mut club, january) = published();
    club.set_roster("A,2400,20,,,10\nA,2400,20,,,9\nB,2400,20\nC,2450,20\n");
    let standings = |list: List| {
        let namesakes = list.entries.iter().filter(|entry| entry.player.starts_with('A'));
        namesakes.map(|entry| (entry.player.contains('9'), entry.rating, entry.games)).collect::<Vec<_>>()
    };
    assert_eq!(standings(club.load("february", &games("2026-02", "9", "10", "0-1", 1))), [(true, 2410.0, 22)]);
    club.assert_noted("split from a published namesake");
    assert_eq!(club.as_of("2026-01"), january);
    club.publish("2026-02");
    assert_eq!(standings(club.as_of("2026-03")), [(true, 2410.0, 22)]);
    assert_eq!(standings(recompute(&mut club)), [(false, 2410.0, 21), (true, 2400.0, 22)]);
}

#[test]
fn a_name_that_always_meant_two_people_is_not_guessed() {
    let mut club = Club::new(System::Hero, "A,2400,20,,,10\nA,2400,20,,,9\n");
    let error = club.try_load("results", JANUARY, Request::default()).unwrap_err();
    assert!(error.starts_with("results, row 2: \"A\" does not name one player"), "{error}");
}
