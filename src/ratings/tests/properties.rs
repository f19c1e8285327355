//! Properties over seeded random leagues, which run through November 2026 and have every status.

use std::collections::BTreeSet;

use super::*;

const SYSTEMS: [System; 4] = [System::Hero, System::Fide, System::Weiqi, System::Glicko2];
const FIRST: Month = Month::new(2025, 6);
const MONTHS: i32 = 24;
const PLAYERS: usize = 40;

struct League {
    roster: String,
    /// The rows of the events that end in each month.
    months: Vec<Vec<String>>,
}

impl League {
    fn new(system: System, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let ratings = if system == System::Fide { 1400..1900 } else { 2301..2520 };
        let roster = (0..PLAYERS)
            .step_by(2)
            .map(|player| format!("P{player},{},{}\n", random.u32(ratings.clone()), random.u32(..40)));
        let roster = roster.collect();
        let month = |index: i32| {
            let mut rows = Vec::new();
            for (event, round) in (0..random.u8(1..4)).flat_map(|event| (1..4).map(move |round| (event, round))) {
                // Players retire one by one, and the first event starts in the month before.
                let mut players: Vec<_> = (index as usize..PLAYERS).collect();
                random.shuffle(&mut players);
                let (month, day) = if event == 0 && round == 1 { (index - 1, 28) } else { (index, round + event) };
                for pair in players.chunks(2).take(4) {
                    let result = random.choice(["1-0", "0-1", "和", "1-0", "0-1", "+/-"]).unwrap();
                    let (date, end) = (FIRST + month, FIRST + index);
                    rows.push(format!(
                        "E{index}-{event},{date}-{day},{round},P{},P{},{result},{end}-27\n",
                        pair[0], pair[1]
                    ));
                }
            }
            rows
        };
        Self { roster, months: (0..MONTHS).map(month).collect() }
    }
}

fn every_list(club: &mut Club) -> Vec<Vec<Entry>> {
    (0..MONTHS).map(|index| club.as_of(&(FIRST + index).to_string()).entries).collect()
}

#[test]
fn the_order_of_rows_changes_no_list() {
    for system in [System::Hero, System::Fide, System::Glicko2] {
        let mut statuses = BTreeSet::new();
        for seed in 0..4 {
            let league = League::new(system, seed);
            let mut rows = league.months.concat();
            let lists = |rows: &[String]| {
                let mut club = Club::new(system, &league.roster);
                club.load("results", &rows.concat());
                every_list(&mut club)
            };
            let in_order = lists(&rows);
            fastrand::Rng::with_seed(seed).shuffle(&mut rows);
            assert_eq!(lists(&rows), in_order, "{system:?}, seed {seed}");
            statuses.extend(in_order.iter().flatten().map(|entry| entry.status.as_str()));
        }
        assert_eq!(statuses.len(), if system == System::Glicko2 { 2 } else { 4 }, "{system:?}: {statuses:?}");
    }
}

#[test]
fn month_by_month_equals_one_full_recompute() {
    for (system, seed) in SYSTEMS.into_iter().flat_map(|system| (0..3).map(move |seed| (system, seed))) {
        let mut league = League::new(system, seed);
        if system == System::Weiqi {
            // Its games count when they are played, so those of the month before would come too late.
            league.months.iter_mut().for_each(|rows| rows.retain(|row| !row.contains("-28,")));
        }
        let mut at_once = Club::new(system, &league.roster);
        at_once.load("results", &league.months.concat().concat());
        let expected = every_list(&mut at_once);

        let mut monthly = Club::new(system, &league.roster);
        for (index, rows) in league.months.iter().enumerate() {
            // A file for each month, one file that grows, or one file that is overwritten.
            let (name, rows) = match seed {
                0 => (index.to_string(), rows.concat()),
                1 => ("results".into(), league.months[..=index].concat().concat()),
                _ => ("results".into(), rows.concat()),
            };
            let request = Request { publish: Some(FIRST + index as i32), ..Request::default() };
            assert_eq!(
                monthly.try_load(&name, &rows, request).unwrap().entries,
                expected[index],
                "{system:?} {seed} {index}"
            );
            assert!(!monthly.notes.contains("--recompute"), "{}", monthly.notes);
        }
        assert_eq!(every_list(&mut monthly), expected);
        monthly.try_run(Request { recompute: true, ..Request::default() }).unwrap();
        assert_eq!(every_list(&mut monthly), expected);
    }
}

#[test]
fn the_ledger_adds_up_to_every_change() {
    for system in SYSTEMS {
        let league = League::new(system, 7);
        let mut club = Club::new(system, &league.roster);
        club.load("results", &league.months.concat().concat());
        let draft = club.book.redraft().unwrap();
        let mut replay = club.book.replay(&draft);
        let mut checked = 0;
        while {
            replay.ledger.lines = Some(Vec::new());
            replay.advance(club.book.latest)
        } {
            for (account, point) in replay.points().filter(|(_, point)| point.status != Status::New) {
                let lines = replay.ledger.lines.iter().flatten().filter(|(seat, _)| seat.player() == account);
                let sum: f64 = lines.filter_map(|(_, working)| working.change).sum();
                assert!((sum - point.sum).abs() < 0.011, "{system:?}: {sum} against {point:?}");
                checked += 1;
            }
        }
        assert!(checked > 100);
    }
}
