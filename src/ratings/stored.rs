//! The lists in a store: running a request against it, and reading back what was computed.

use super::book::Book;
use super::notes::Notes;
use super::{Error, History, Input, List, ListKind, Month, Report, Request, Rules, System, estimate};
use crate::identity::{Roster, RosterEntry};
use crate::store::Store;

fn book_key(kind: ListKind, is_estimate: bool) -> String {
    format!("{kind} {}", if is_estimate { "estimate" } else { "results" })
}

fn list_key(kind: ListKind) -> String {
    format!("{kind} latest")
}

/// Loads what the request names into the store, and computes the list. After an error the store is as it was.
pub fn rate(store: &Store, rules: &Rules, request: &Request) -> Result<Report, Error> {
    let (kind, is_estimate) = (request.kind, request.from_games);
    let stored = if is_estimate { None } else { store.rating_value(&book_key(kind, false))? };
    let mut book = stored.unwrap_or(Book { kind, is_estimate, ..Book::default() });
    book.rules = rules.clone();

    let store_roster = store.roster()?;
    // The games and the hero list share one roster, unless the games were given their own.
    let shares_roster = kind.system == System::Hero
        && (store_roster.entries.is_empty() || store_roster == without_ratings(&book.roster));
    let new_store_roster =
        request.roster.as_ref().map(without_ratings).filter(|roster| shares_roster && *roster != store_roster);
    match &request.roster {
        Some(roster) => (book.roster, book.has_own_roster) = (roster.clone(), true),
        None if book.has_own_roster => {}
        None if kind.pace == Default::default() => book.roster = store_roster,
        None => book.roster = without_ratings(&store_roster),
    }

    store.atomically(|| {
        if let Some(roster) = &new_store_roster {
            store.set_roster(roster)?;
        }
        let mut notes = Notes::default();
        if is_estimate {
            (book.results, book.roster) = estimate::from_games(store, &book.roster, &mut notes)?;
        }
        let (report, latest) = book.update(request, Month::current(), notes)?;
        store.set_rating_value(&book_key(kind, is_estimate), &book)?;
        store.set_rating_value(&list_key(kind), &latest)?;
        Ok(report)
    })
}

/// Starting ratings belong to one list, and must not reach another by way of the store's roster.
fn without_ratings(roster: &Roster) -> Roster {
    let entry = |entry: &RosterEntry| RosterEntry { rating: None, games: None, peak: None, ..entry.clone() };
    Roster { entries: roster.entries.iter().map(entry).collect() }
}

/// Makes the store's hero list from these results and this roster alone.
pub fn load_demo(store: &Store, rules: &Rules, results: &[u8], roster: &[u8]) -> Result<List, Error> {
    let request = Request {
        results: vec![Input::Bytes("the demo's results", results)],
        roster: Some(Roster::from_bytes("the demo's roster", roster)?),
        replace: true,
        ..Request::default()
    };
    Ok(rate(store, rules, &request)?.list)
}

/// The latest month of the hero list that was computed last, from results or as an estimate.
pub fn hero_list(store: &Store) -> Result<Option<List>, Error> {
    Ok(store.rating_value(&list_key(ListKind::default()))?)
}

/// The history of everyone who has ever been on [`hero_list`], by name.
pub fn hero_histories(store: &Store) -> Result<Vec<History>, Error> {
    let Some(mut book) = latest_book(store, ListKind::default())? else { return Ok(Vec::new()) };
    let draft = book.redraft()?;
    let mut replay = book.replay(&draft);
    let mut points = Vec::new();
    while replay.advance(book.latest) {
        points.resize(replay.register.people.len(), Vec::new());
        replay.points().for_each(|(account, point)| points[account.index()].push(point));
    }
    let mut histories: Vec<History> = (replay.register.open_accounts())
        .map(|(account, person)| History {
            player: person.name.clone(),
            points: std::mem::take(&mut points[account.index()]),
        })
        .filter(|history| !history.points.is_empty())
        .collect();
    histories.sort_unstable_by(|a, b| a.player.cmp(&b.player));
    Ok(histories)
}

/// The book behind the list of this kind that was computed last.
pub(super) fn latest_book(store: &Store, kind: ListKind) -> Result<Option<Book>, Error> {
    let _snapshot = store.snapshot()?;
    let Some(list) = store.rating_value::<List>(&list_key(kind))? else { return Ok(None) };
    Ok(store.rating_value(&book_key(kind, list.is_estimate))?)
}
