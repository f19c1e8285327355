use super::*;

/// Why the event is refused, or nothing if it counts. `facts` is `official,first_prize,total_prize,rounds,standings`.
fn refusal(roster: &str, rows: &str, facts: &str) -> String {
    let events = format!("event,official,first_prize,total_prize,rounds,standings\nCup,{facts}\n");
    let mut club = Club::new(System::Hero, &format!("P0,2400,20\n{roster}"));
    let request = Request { events: Some(Input::Bytes("events.csv", events.as_bytes())), ..Request::default() };
    let games = club.try_load("results.csv", rows, request).unwrap().entry("P0").unwrap().games;
    assert_eq!(games == 20, !club.notes.is_empty(), "{}", club.notes);
    club.notes
}

/// One round among this many players, with a bye for an odd one.
fn round(number: usize, players: usize) -> String {
    let pairing = |red: usize| match red + 1 {
        black if black < players => format!("Cup,2026-01-10,{number},P{red},P{black},1-0\n"),
        _ => format!("Cup,2026-01-10,{number},P{red},,bye\n"),
    };
    (0..players).step_by(2).map(pairing).collect()
}

#[test]
fn an_official_event_or_one_with_enough_prize_money_counts() {
    for facts in ["yes", "是,0,0", "no,2500,0", "no,0,6000"] {
        assert_eq!(refusal("", &round(1, 2), facts), "", "{facts}");
    }
    assert_eq!(
        refusal("", &round(1, 2), "no,2499,5999"),
        "refused Cup (2026-01): it is not official, its prizes are under 2500 (first) and 6000 (total), \
         and 1 of its 2 players are rated (with fewer than 10, all must be)"
    );
}

#[test]
fn ten_players_need_30_percent_rated_and_fewer_need_all() {
    let counts = |players, rated| {
        let roster: String = (1..rated).map(|player| format!("P{player},2400,20\n")).collect();
        refusal(&roster, &round(1, players), "no").is_empty()
    };
    assert_eq!([counts(10, 3), counts(10, 2), counts(11, 3)], [true, false, false]);
    assert_eq!([counts(9, 9), counts(9, 8)], [true, false]);
}

#[test]
fn an_incomplete_or_unlisted_event_is_refused() {
    let rounds = |numbers: &[usize]| numbers.iter().map(|&number| round(number, 6)).collect::<String>();
    assert_eq!(refusal("", &rounds(&[1, 2, 3]), "yes,,,3"), "");
    for (rows, facts, reason) in [
        (rounds(&[1, 2]), "yes,,,3", "the results have 2 of its 3 rounds"),
        (rounds(&[1, 3]), "yes", "round 2 is missing"),
        (rounds(&[1]) + "Cup,2026-01-10,2,P0,P1,\n", "yes", "results.csv, row 5 has no result"),
        (rounds(&[1, 3]) + &round(2, 4), "yes,,,3", "round 2 has no result or bye for 2 players who play on later"),
        (rounds(&[1]), "yes,,,1,no", "it has no final standings"),
        (rounds(&[1]).replace("Cup", "Other"), "yes", "it is not in the events file"),
    ] {
        let refusal = refusal("", &rows, facts);
        assert!(refusal.ends_with(reason), "{refusal}");
    }
}

#[test]
fn knockouts_and_withdrawals_are_complete() {
    assert_eq!(refusal("", &(round(1, 8) + &round(2, 4) + &round(3, 2)), "yes,,,3"), "");
    assert_eq!(refusal("", &(round(1, 6) + &round(2, 6) + &round(3, 4)), "yes,,,3"), "");
}
