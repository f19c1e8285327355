//! Who the names in the results are, and how that carries over from published periods when ids are merged or split.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::Error;
use super::interning::push;
use super::notes::Notes;
use super::points::Points;
use super::results::{Results, Row};
use super::splits::Splits;
use crate::identity::{Grouped, Grouping, Roster, RosterEntry, Sex, group_names};

const HIGHEST_RATING: f64 = 10_000.0;

/// A player's number in one list. Once published it is never reused or taken back.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct Account(pub u32);

impl Account {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The state before the first result.
#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Start {
    pub rating: Option<Points>,
    pub games: Option<u32>,
    pub peak: Option<Points>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Person {
    pub name: String,
    pub id: Option<String>,
    /// A name as the roster or the results wrote it, by which a later roster finds this person again.
    pub spelling: String,
    pub aliases: Vec<String>,
    pub team: String,
    pub sex: Option<Sex>,
    pub birth_year: Option<i16>,
    pub start: Start,
}

/// What changes about people between two periods.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Changes {
    pub opened: Vec<Person>,
    pub revised: Vec<(Account, Person)>,
    /// An account that is closed, and the one that continues it.
    pub merged: Vec<(Account, Account)>,
}

/// Every account at one point in time.
#[derive(Debug, Default)]
pub(super) struct Register<'a> {
    pub people: Vec<&'a Person>,
    successors: FxHashMap<Account, Account>,
}

impl<'a> Register<'a> {
    pub fn apply(&mut self, changes: &'a Changes) {
        self.people.extend(&changes.opened);
        changes.revised.iter().for_each(|(account, person)| self.people[account.index()] = person);
        self.successors.extend(changes.merged.iter().copied());
    }

    /// The account that continues this one: itself, unless it was merged.
    pub fn current(&self, mut account: Account) -> Account {
        while let Some(&successor) = self.successors.get(&account) {
            account = successor;
        }
        account
    }

    pub fn open_accounts(&self) -> impl Iterator<Item = (Account, &'a Person)> {
        let all = (0..).map(Account).zip(self.people.iter().copied());
        all.filter(|(account, _)| !self.successors.contains_key(account))
    }

    pub fn name(&self, account: Account) -> &'a str {
        &self.people[account.index()].name
    }
}

/// The account of each name in the results.
#[derive(Debug)]
pub(super) struct Accounts(Vec<Option<Account>>);

impl Accounts {
    /// Red's and black's; `None` for the empty side of a bye.
    pub fn of(&self, row: &Row) -> [Option<Account>; 2] {
        row.names.map(|name| self.0[name as usize])
    }
}

/// For an estimate, whose names are already one to a person and are the roster's rows in order.
pub(super) fn identify_exactly(roster: &Roster) -> Result<(Accounts, Changes), Error> {
    let person = |(row, entry): (usize, &RosterEntry)| describe(&entry.name, &entry.name, &[row], roster);
    let opened: Vec<_> = roster.entries.iter().enumerate().map(person).try_collect()?;
    let accounts = Accounts((0..opened.len() as u32).map(|index| Some(Account(index))).collect());
    Ok((accounts, Changes { opened, ..Changes::default() }))
}

/// Gives each name in the results an account: a published one where the person has one, or else a new one.
pub(super) fn identify(
    results: &Results,
    roster: &Roster,
    published: &Register,
    splits: &mut Splits,
    notes: &mut Notes,
) -> Result<(Accounts, Changes), Error> {
    let (names, place_of_name) = names_in_use(results, published);
    let opponents = results.rows.iter().filter(|row| row.outcome.half_points().is_some());
    let opponents: Vec<_> = opponents
        .filter_map(|row| Some([place_of_name[row.names[0] as usize]?, place_of_name[row.names[1] as usize]?]))
        .collect();
    let mut grouping = group_names(&names, &opponents, roster);
    drop(opponents);
    let split_off = splits.resolve(&mut grouping, &names, roster, published);

    let mut spellings: Vec<Option<&str>> = vec![None; grouping.people.len()];
    for (&name, person) in names.iter().zip(&grouping.person_of) {
        if let Some(spelling) = person.map(|person| &mut spellings[person as usize]) {
            *spelling = Some(spelling.map_or(name, |other| other.min(name)));
        }
    }
    let describe = |(person, spelling): (&Grouped, Option<&str>)| {
        describe(&person.name, spelling.unwrap_or(&person.name), &person.rows, roster)
    };
    let people: Vec<Person> = grouping.people.iter().zip(spellings).map(describe).try_collect()?;
    let (account_of_person, changes) = link(people, &grouping, published, &split_off, notes);

    let account = |place: Option<u32>| Some(account_of_person[grouping.person_of[place? as usize]? as usize]);
    let accounts = Accounts(place_of_name.into_iter().map(account).collect());
    results.rows.iter().try_for_each(|row| check(row, &accounts, results))?;
    Ok((accounts, changes))
}

/// The spelling of each open published account, then the other names that rows use; and where each name of the
/// results is in that list.
fn names_in_use<'a>(results: &'a Results, published: &Register<'a>) -> (Vec<&'a str>, Vec<Option<u32>>) {
    let mut names: Vec<&str> = published.open_accounts().map(|(_, person)| person.spelling.as_str()).collect();
    let known: FxHashMap<&str, u32> = names.iter().copied().zip(0..).collect();
    let mut is_used = vec![false; results.names.len()];
    results.rows.iter().flat_map(|row| row.names).for_each(|name| is_used[name as usize] = true);
    let place = |(name, is_used): (&'a String, bool)| {
        (is_used && !name.is_empty())
            .then(|| known.get(name.as_str()).copied().unwrap_or_else(|| push(&mut names, name)))
    };
    let places = results.names.iter().zip(is_used).map(place).collect();
    (names, places)
}

/// A person from their roster rows. Of merged rows, the highest rating continues and the games add up.
fn describe(name: &str, spelling: &str, rows: &[usize], roster: &Roster) -> Result<Person, Error> {
    let entries = || rows.iter().map(|&row| &roster.entries[row]);
    let highest = |value: fn(&RosterEntry) -> Option<f64>| match entries().filter_map(value).reduce(f64::max) {
        Some(rating) if !(0.0..=HIGHEST_RATING).contains(&rating) => {
            Err(Error::StartingRating(name.to_owned(), rating))
        }
        // Federations' lists write 0 for an unrated player.
        rating => Ok(rating.filter(|&rating| rating > 0.0).map(Points::from_f64)),
    };
    let main = entries().next();
    Ok(Person {
        name: name.to_owned(),
        id: main.and_then(|entry| entry.id.clone()),
        spelling: main.map_or(spelling, |entry| &entry.name).to_owned(),
        aliases: entries().flat_map(|entry| &entry.aliases).cloned().collect(),
        team: main.map(|entry| entry.team.clone()).unwrap_or_default(),
        sex: entries().find_map(|entry| entry.sex),
        birth_year: entries().find_map(|entry| entry.birth_year),
        start: Start {
            rating: highest(|entry| entry.rating)?,
            games: entries().filter_map(|entry| entry.games).reduce(u32::saturating_add),
            peak: highest(|entry| entry.peak)?,
        },
    })
}

/// Finds each published account's person by id, else by shown name, else by spelling. Gives each person's account.
fn link(
    people: Vec<Person>,
    grouping: &Grouping,
    published: &Register,
    split: &FxHashSet<u32>,
    notes: &mut Notes,
) -> (Vec<Account>, Changes) {
    let by_id: FxHashMap<&str, u32> =
        people.iter().zip(0..).filter_map(|(p, at)| Some((p.id.as_deref()?, at))).collect();
    let by_name: FxHashMap<&str, u32> = people.iter().zip(0..).map(|(person, at)| (person.name.as_str(), at)).collect();
    let heir = |((account, old), by_spelling): ((Account, &Person), &Option<u32>)| {
        let by_id = old.id.as_deref().and_then(|id| by_id.get(id));
        let direct = by_id.or_else(|| by_name.get(old.name.as_str()).filter(|person| !split.contains(person)));
        Some((direct.copied().or(*by_spelling)?, (direct.is_none(), account)))
    };
    let mut inherited = published.open_accounts().zip(&grouping.person_of).filter_map(heir).into_group_map();

    let mut changes = Changes::default();
    let (mut merges, mut splits, mut restarts) = (Vec::new(), Vec::new(), Vec::new());
    let mut accounts = Vec::with_capacity(people.len());
    for (mut person, index) in people.into_iter().zip(0..) {
        let olds = inherited.remove(&index).unwrap_or_default().into_iter().sorted().map(|(_, account)| account);
        let olds: Vec<Account> = olds.collect();
        let Some((&account, closed)) = olds.split_first() else {
            if split.contains(&index) {
                person.start = Start::default();
                splits.push(person.name.clone());
            }
            accounts.push(Account(published.people.len() as u32 + push(&mut changes.opened, person)));
            continue;
        };
        let old = published.people[account.index()];
        merges.extend(closed.iter().map(|&other| format!("{} into {}", published.name(other), person.name)));
        changes.merged.extend(closed.iter().map(|&other| (other, account)));
        if closed.is_empty() && person.start != old.start && person.start.rating.is_some() {
            restarts.push(person.name.clone());
        }
        if person != *old {
            changes.revised.push((account, person));
        }
        accounts.push(account);
    }
    notes.list("merged from the first unpublished month, with the highest rating", merges.into_iter());
    notes.list("split from a published namesake, and unrated from the first unpublished month", splits.into_iter());
    notes.list("starting ratings that changed after publication and wait for --recompute", restarts.into_iter());
    (accounts, changes)
}

fn check(row: &Row, accounts: &Accounts, results: &Results) -> Result<(), Error> {
    let name = |side: usize| &results.names[row.names[side] as usize];
    let cause = match accounts.of(row) {
        _ if row.outcome.half_points().is_none() => return Ok(()),
        [Some(red), Some(black)] if red != black => return Ok(()),
        [Some(_), Some(_)] => format!(
            "{:?} and {:?} are one player; if they are two, list both in the roster and write their ids here",
            name(0),
            name(1)
        ),
        [red, _] => format!(
            "{:?} does not name one player; write the roster's id or an alias, or add the name to the roster",
            name(usize::from(red.is_some()))
        ),
    };
    Err(results.error(row, cause).into())
}
