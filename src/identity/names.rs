//! The distinct names and teams of an archive and its roster, and what each spelling says.

use std::ops::Index;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::fold::{fold, is_han};
use super::resemblance::{self, Resemblance, Written};
use super::spelling::gazetteer::Level;
use super::spelling::{Parts, Vocabulary, Who, gazetteer, team_key};
use super::tally::weigh;
use super::{Roster, RosterEntry, listed};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NameId(pub u32);

/// A team as written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TeamId(u32);

/// A name of the records, a person of the roster, or one of several namesakes.
#[derive(Debug, Default)]
pub struct Name<'a> {
    /// Folded.
    pub key: String,
    /// The most usual way to write it.
    pub shown: String,
    /// What sets it apart from others with its key: a team, or an id of the roster.
    pub distinction: String,
    /// How many records spell it in full.
    pub records: u32,
    /// The people of the roster who have this name; for one of them, only itself.
    pub holders: Vec<NameId>,
    /// For a person of the roster, their rows.
    pub rows: Vec<&'a RosterEntry>,
    /// For a person of the roster, their team.
    pub team: Option<TeamId>,
}

impl Name<'_> {
    pub fn is_listed(&self) -> bool {
        !self.rows.is_empty()
    }

    pub fn roster_id(&self) -> Option<&str> {
        self.rows.iter().find_map(|row| row.id.as_deref())
    }

    /// The name to show, which differs from every namesake's.
    pub fn full(&self) -> String {
        match self.distinction.as_str() {
            "" => self.shown.clone(),
            distinction if self.shown.ends_with(is_han) => format!("{}（{distinction}）", self.shown),
            distinction => format!("{} ({distinction})", self.shown),
        }
    }
}

#[derive(Debug)]
pub struct Team {
    pub shown: String,
    pub key: String,
    /// See [`gazetteer::affiliation`].
    pub affiliation: String,
    pub level: Level,
}

impl Team {
    pub fn is_representative(&self) -> bool {
        self.level == Level::Representative
    }
}

/// Who sits on one side of a record.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Occupant {
    #[default]
    Nobody,
    /// People playing together; the name is the whole spelling.
    Group(NameId),
    /// The beginning of a name, or perhaps all of it.
    Cut(NameId),
    Named(NameId),
}

impl Occupant {
    pub fn name(self) -> Option<NameId> {
        if let Self::Named(name) = self { Some(name) } else { None }
    }
}

/// What a spelling says.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Reading {
    pub who: Occupant,
    pub team: Option<TeamId>,
}

/// A name as some records spell it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spelling<'a> {
    pub text: &'a str,
    /// From a field of its own; may be empty.
    pub team: &'a str,
    pub records: u32,
}

#[derive(Debug, Default)]
pub struct Names<'a> {
    names: Vec<Name<'a>>,
    teams: Vec<Team>,
    by_key: FxHashMap<String, NameId>,
    by_shown_team: FxHashMap<String, TeamId>,
    /// Spellings that the roster gives outright, folded.
    pinned: FxHashMap<String, Vec<NameId>>,
    /// Names that the roster gives with a team, by affiliation.
    pinned_in_team: FxHashMap<(NameId, String), Vec<NameId>>,
}

impl<'a> Index<NameId> for Names<'a> {
    type Output = Name<'a>;

    fn index(&self, id: NameId) -> &Name<'a> {
        &self.names[id.0 as usize]
    }
}

impl Index<TeamId> for Names<'_> {
    type Output = Team;

    fn index(&self, id: TeamId) -> &Team {
        &self.teams[id.0 as usize]
    }
}

impl<'a> Names<'a> {
    /// Reads each spelling. Ids are given in the order of `spellings`.
    pub fn read(spellings: &[Spelling], roster: &'a Roster) -> (Self, Vec<Reading>) {
        let listed = roster.entries.iter().map(|row| (row.name.as_str(), row.team.as_str()));
        let all: Vec<(&str, &str)> = spellings.iter().map(|s| (s.text, s.team)).chain(listed).collect();
        let vocabulary = Vocabulary::learn(&all);
        let mut names = Self::default();
        names.add_roster(roster, &vocabulary);
        let parts: Vec<Parts> = spellings.par_iter().map(|spelling| vocabulary.read(spelling.text)).collect();
        let readings =
            spellings.iter().zip(&parts).map(|(spelling, parts)| names.reading(spelling, parts)).collect_vec();
        let forms = spellings.iter().zip(&parts).zip(&readings).filter_map(|((spelling, parts), reading)| {
            let (Who::Person(form), Occupant::Named(name)) = (&parts.who, reading.who) else { return None };
            Some(((name, form), spelling.records))
        });
        for ((name, form), records) in weigh(forms).into_iter().rev() {
            let name = &mut names.names[name.0 as usize];
            name.records += records;
            if !name.is_listed() {
                name.shown.clone_from(form);
            }
        }
        (names, readings)
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = NameId> + use<> {
        (0..self.names.len() as u32).map(NameId)
    }

    /// The name of the records with this key.
    pub fn find(&self, key: &str) -> Option<NameId> {
        self.by_key.get(key).copied()
    }

    /// A new person who has this name and this team.
    pub fn add_namesake(&mut self, name: NameId, team: &str) -> NameId {
        let (key, shown) = (self[name].key.clone(), self[name].shown.clone());
        self.push(Name { key, shown, distinction: team.to_owned(), ..Name::default() })
    }

    /// Whether the roster says that two names are one person (`Some(true)`) or two.
    pub fn roster_joins(&self, a: NameId, b: NameId) -> Option<bool> {
        let (ours, theirs) = (&self[a].holders, &self[b].holders);
        (!ours.is_empty() && !theirs.is_empty()).then(|| ours.iter().any(|holder| theirs.contains(holder)))
    }

    pub fn resemblance(&self, a: NameId, b: NameId) -> Option<Resemblance> {
        let written = |name: NameId| Written { shown: &self[name].shown, key: &self[name].key };
        resemblance::resemblance(written(a), written(b))
    }

    fn push(&mut self, name: Name<'a>) -> NameId {
        self.names.push(name);
        NameId(self.names.len() as u32 - 1)
    }

    fn name(&mut self, shown: &str) -> NameId {
        let key = fold(shown);
        self.find(&key).unwrap_or_else(|| {
            let id = self.push(Name { key: key.clone(), shown: shown.to_owned(), ..Name::default() });
            self.by_key.insert(key, id);
            id
        })
    }

    fn team(&mut self, shown: &str) -> Option<TeamId> {
        if let Some(&team) = self.by_shown_team.get(shown) {
            return Some(team);
        }
        let key = Some(team_key(shown)).filter(|key| !gazetteer::is_placeholder(key))?;
        let (affiliation, level) = gazetteer::affiliation(&key);
        let (affiliation, id) = (affiliation.to_owned(), TeamId(self.teams.len() as u32));
        self.teams.push(Team { shown: shown.to_owned(), key, affiliation, level });
        self.by_shown_team.insert(shown.to_owned(), id);
        Some(id)
    }

    fn reading(&mut self, spelling: &Spelling, parts: &Parts) -> Reading {
        let team = self.team(if parts.team.is_empty() { spelling.team } else { &parts.team });
        let who = match &parts.who {
            Who::Nobody => Occupant::Nobody,
            Who::Group => Occupant::Group(self.name(spelling.text)),
            Who::Person(name) => Occupant::Named(self.name(name)),
            Who::MaybeCut(name) => Occupant::Cut(self.name(name)),
        };
        let outright = if self.pinned.is_empty() { None } else { self.pinned.get(&fold(spelling.text)) };
        let in_team = || self.pinned_in_team.get(&(who.name()?, self[team?].affiliation.clone()));
        match outright.or_else(in_team).map(Vec::as_slice) {
            Some(&[person]) => Reading { who: Occupant::Named(person), team },
            _ => Reading { who, team },
        }
    }

    fn add_roster(&mut self, roster: &'a Roster, vocabulary: &Vocabulary) {
        let mut listed = Vec::new();
        for rows in listed::people(roster) {
            let (id, shown) = (NameId(self.names.len() as u32), rows[0].name.clone());
            let team = rows.iter().find_map(|row| self.team(&row.team));
            self.push(Name {
                key: fold(&shown),
                shown,
                holders: vec![id],
                rows: rows.clone(),
                team,
                ..Name::default()
            });
            for text in rows.iter().flat_map(|row| std::iter::once(&row.name).chain(&row.aliases)) {
                self.pin(id, text, vocabulary.read(text));
            }
            for roster_id in rows.iter().filter_map(|row| row.id.as_deref()) {
                self.pinned.insert(fold(roster_id), vec![id]);
            }
            listed.push(id);
        }
        let namesakes = listed.into_iter().into_group_map_by(|&id| self[id].key.clone());
        for people in namesakes.into_values().filter(|people| people.len() > 1) {
            let team = |id: NameId| self[id].team.map_or("", |team| &self[team].shown);
            let by_team = people.iter().map(|&id| fold(team(id))).all_unique();
            let label =
                |id: NameId| if by_team { team(id) } else { self[id].roster_id().unwrap_or(team(id)) }.to_owned();
            for (id, label) in people.iter().map(|&id| (id, label(id))).collect_vec() {
                self.names[id.0 as usize].distinction = label;
            }
        }
    }

    /// Records that the roster gives this spelling to this person.
    fn pin(&mut self, person: NameId, text: &str, parts: Parts) {
        let add = |holders: &mut Vec<NameId>| {
            if !holders.contains(&person) {
                holders.push(person);
            }
        };
        let is_plain = matches!(&parts.who, Who::Person(name) if fold(name) == fold(text));
        if !is_plain {
            add(self.pinned.entry(fold(text)).or_default());
        }
        let Who::Person(name) = parts.who else { return };
        let (name, team) = (self.name(&name), self.team(&parts.team));
        if let Some(team) = team {
            let affiliation = self[team].affiliation.clone();
            add(self.pinned_in_team.entry((name, affiliation)).or_default());
        }
        if team.is_none() || self[person].shown == text {
            add(&mut self.names[name.0 as usize].holders);
            let listed = &mut self.names[person.0 as usize];
            listed.team = listed.team.or(team);
        }
    }
}
