//! Everyone who gets a page: the players of the games, and those whom only the rating list knows.

use std::collections::BTreeMap;
use std::io;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::folder::Folder;
use super::shelf::{self, Pack};
use super::spellings::Spellings;
use crate::boards::Ranking;
use crate::identity::Sex;
use crate::ratings::{Entry, History, List, Status};
use crate::scoring::Phase;

const PEOPLE_PER_PACK: usize = 256;
const HISTORIES_PER_PACK: usize = 64;

#[derive(Debug, Default, Serialize)]
pub struct Person<'a> {
    pub name: &'a str,
    aliases: Vec<&'a str>,
    pub team: Option<&'a str>,
    pub sex: Option<&'static str>,
    /// Games that have yet to be analysed.
    waiting: u32,
    counted: BTreeMap<&'static str, u32>,
    rating: Option<Rating>,
}

#[derive(Debug, Serialize)]
struct Rating {
    value: Option<f64>,
    rank: Option<u32>,
    status: &'static str,
}

pub struct Directory<'a> {
    pub people: BTreeMap<&'a str, Person<'a>>,
    /// The rating list, each entry with the name of its page.
    pub rated: Vec<(&'a str, &'a Entry)>,
}

impl<'a> Directory<'a> {
    pub fn new(ranking: &'a Ranking, list: Option<&'a List>) -> Self {
        let mut people = players_of_games(ranking);
        let rated = list.map_or_else(Vec::new, |list| page_names(ranking, list));
        for &(name, entry) in &rated {
            let person = people.entry(name).or_insert_with(|| Person {
                name,
                counted: Phase::ALL.into_iter().map(|phase| (phase.name(), 0)).collect(),
                ..Person::default()
            });
            person.team = person.team.or(unless_empty(&entry.team));
            person.sex = person.sex.or(entry.sex.map(Sex::as_str));
            let aliases = person.aliases.iter().copied().chain(entry.aliases.iter().map(String::as_str));
            person.aliases = aliases.filter(|&alias| alias != name).unique().collect();
            let value = (!matches!(entry.status, Status::Delisted | Status::Unrated)).then_some(entry.rating);
            person.rating = Some(Rating { value, rank: entry.rank, status: entry.status.as_str() });
        }
        Self { people, rated }
    }

    pub fn spellings(&self) -> Spellings {
        let aliases = self.people.values().flat_map(|person| person.aliases.iter().copied());
        Spellings::of(self.people.keys().copied().chain(aliases))
    }

    pub fn shelve(&self, folder: &Folder) -> io::Result<Vec<Pack>> {
        let people = self.people.values().collect_vec();
        let runs = shelf::cut(&people, PEOPLE_PER_PACK, |person| shelf::mark_of(person.name));
        shelf::write(folder, runs, |&person| (person.name, person))
    }

    pub fn shelve_histories(&self, folder: &Folder, histories: &[History]) -> io::Result<Vec<Pack>> {
        let pages: FxHashMap<_, _> = self.rated.iter().map(|&(name, entry)| (&entry.player, name)).collect();
        let named = histories.iter().filter_map(|history| Some((*pages.get(&history.player)?, history)));
        let named = named.sorted_by_key(|&(name, _)| name).collect_vec();
        let runs = shelf::cut(&named, HISTORIES_PER_PACK, |(name, _)| shelf::mark_of(name));
        shelf::write(folder, runs, |&(name, history)| {
            let rated = history.points.iter().filter(|point| point.status != Status::Unrated);
            (name, rated.map(|point| (point.month.to_string(), point.rating)).collect_vec())
        })
    }
}

fn players_of_games(ranking: &Ranking) -> BTreeMap<&str, Person<'_>> {
    let games = &ranking.games;
    let unanalysed = games.games.iter().filter(|game| game.awaits_analysis());
    let waiting = unanalysed.flat_map(|game| game.players.0).flatten().counts();
    let people = games.players.all().iter().filter_map(|player| {
        let index = games.index_of(player.id)?;
        let counted = |phase: Phase| (phase.name(), ranking.boards.quality(phase).library.games_of(index));
        Some(Person {
            name: &player.name,
            aliases: player.aliases.iter().map(String::as_str).collect(),
            team: unless_empty(&player.team),
            sex: player.sex.map(Sex::as_str),
            waiting: waiting.get(&index).map_or(0, |&count| count as u32),
            counted: Phase::ALL.into_iter().map(counted).collect(),
            rating: None,
        })
    });
    people.map(|person| (person.name, person)).collect()
}

/// An entry joins the page of the player whom its name means, unless another entry means that player too.
fn page_names<'a>(ranking: &'a Ranking, list: &'a List) -> Vec<(&'a str, &'a Entry)> {
    let meant = |entry: &'a Entry| {
        let mut spellings = std::iter::once(&entry.player).chain(&entry.aliases);
        spellings
            .find_map(|name| ranking.games.players.resolve(name))
            .map_or(&entry.player, |player| &player.name)
            .as_str()
    };
    let names = list.entries.iter().map(meant).collect_vec();
    let claims = names.iter().counts();
    let page = |(name, entry): (&&'a str, &'a Entry)| (if claims[name] == 1 { *name } else { &*entry.player }, entry);
    names.iter().zip(&list.entries).map(page).collect()
}

fn unless_empty(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.is_empty())
}
