//! Results taken from the imported games, for archives that have no official ones.

use rustc_hash::FxHashMap;

use super::Error;
use super::calendar::{Day, Month};
use super::eligibility::Terms;
use super::interning::{Interner, index_or_push};
use super::notes::Notes;
use super::results::{Listing, Load, Outcome, Results, Row};
use crate::identity::{Player, Players, Roster, RosterEntry, fold};
use crate::store::{Status, Store};
use crate::terminal::count;

/// The store's games as results, and a roster with one row for each of their names, in the same order.
pub(super) fn from_games(store: &Store, starts: &Roster, notes: &mut Notes) -> Result<(Results, Roster), Error> {
    let players = store.players()?;
    let mut results = Results {
        names: players.all().iter().map(|player| player.name.clone()).collect(),
        loads: vec![Load { source: "the imported games".into(), fingerprint: None }],
        ..Results::default()
    };
    let mut events = Interner::new(&mut results.events, fold);
    let mut rounds = Interner::new(&mut results.rounds, str::to_owned);
    let mut listings = FxHashMap::default();
    let (mut unusable, mut undated, mut unfinished, mut year_only) = (0, 0, 0, 0);
    let today = Month::current();
    store.each_game(|game| {
        let names = game.row.players.0.map(|player| players.index_of(player?).map(|index| index as u32));
        let outcome = Outcome::from(game.row.result);
        let date = game.row.date.filter(|date| Month::new(date.year(), date.month().unwrap_or(1)) <= today);
        match (names, date) {
            _ if game.row.status != Status::Ok || names[0] == names[1] => unusable += 1,
            _ if outcome == Outcome::Missing => unfinished += 1,
            ([Some(red), Some(black)], Some(date)) => {
                year_only += usize::from(date.month().is_none());
                let day = Day::of(date).unwrap_or(Day::new(Month::new(date.year(), 12).min(today), 0));
                // Titles are too loose to tell when an event ended, so each game counts in its own month.
                let (event, end) = (events.index(&fold(&game.event), &game.event), Some(Day::new(day.month(), 0)));
                let new_listing = || Listing { load: 0, event, end, terms: Terms::Unchecked };
                let listing = index_or_push(&mut listings, &mut results.listings, (event, end), new_listing);
                let (round, line) = (rounds.index(&game.round, &game.round), results.rows.len() as u32);
                results.rows.push(Row {
                    listing,
                    event,
                    day,
                    round,
                    names: [red, black],
                    outcome,
                    minutes: None,
                    line,
                });
            }
            _ => undated += 1,
        }
        Ok::<_, Error>(())
    })?;
    if results.rows.is_empty() {
        return Err(Error::NoGames);
    }
    results.rows.sort_unstable_by_key(|row| (row.event, row.day, row.line));
    notes.push(format!(
        "estimated from {} ({year_only} with only a year count at its end); left out {unusable} excluded, unidentified \
         or from a set position, {unfinished} without a result, {undated} without a past date",
        count(results.rows.len(), "imported game")
    ));
    Ok((results, roster_of(&players, starts)))
}

fn roster_of(players: &Players, starts: &Roster) -> Roster {
    let starts: FxHashMap<_, &RosterEntry> =
        starts.entries.iter().filter_map(|entry| Some((players.resolve(&entry.name)?.id, entry))).collect();
    let entry = |player: &Player| {
        let start = starts.get(&player.id).map(|&entry| entry.clone()).unwrap_or_default();
        let (name, team, aliases) = (player.name.clone(), player.team.clone(), player.aliases.clone());
        RosterEntry { name, team, aliases, sex: start.sex.or(player.sex), ..start }
    };
    Roster { entries: players.all().iter().map(entry).collect() }
}
