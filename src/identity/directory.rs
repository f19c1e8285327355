//! The recognised players, and finding one by a typed name.

use std::sync::OnceLock;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::resemblance::is_romanised;
use super::spelling::gazetteer::affiliation;
use super::spelling::{Parts, Vocabulary, Who, team_key};
use super::{PlayerId, Sex, fold};

/// One person.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// From the roster's id, or else from the name.
    pub id: PlayerId,
    /// The name to show. No two players have the same one: namesakes have their team in brackets.
    pub name: String,
    /// The roster's team, or else that of the latest game; may be empty.
    pub team: String,
    /// Known only from the roster.
    pub sex: Option<Sex>,
    /// Stored games, whatever their status.
    pub games: u32,
    /// Every team that the records give, the most usual first.
    pub teams: Vec<String>,
    /// The other names: the roster's aliases, and mistyped forms that copies have joined.
    pub aliases: Vec<String>,
    /// Every spelling as it was read, the most usual first.
    pub spellings: Vec<String>,
}

/// All players, in id order.
#[derive(Debug, Default)]
pub struct Players {
    list: Vec<Player>,
    by_name: OnceLock<FxHashMap<String, Vec<usize>>>,
}

impl Players {
    /// A directory of these players.
    pub fn new(mut list: Vec<Player>) -> Self {
        list.sort_unstable_by_key(|player| player.id);
        Self { list, by_name: OnceLock::new() }
    }

    /// The players, in id order.
    pub fn all(&self) -> &[Player] {
        &self.list
    }

    /// Where this player is in [`Self::all`].
    pub fn index_of(&self, id: PlayerId) -> Option<usize> {
        self.list.binary_search_by_key(&id, |player| player.id).ok()
    }

    /// The player with this id.
    pub fn get(&self, id: PlayerId) -> Option<&Player> {
        self.index_of(id).map(|index| &self.list[index])
    }

    /// The name to show for one side of a game; empty when unidentified.
    pub fn name(&self, id: Option<PlayerId>) -> &str {
        id.and_then(|id| self.get(id)).map_or("", |player| &player.name)
    }

    /// The one player that a typed name means, in any script, with or without a team or title.
    pub fn resolve(&self, typed: &str) -> Option<&Player> {
        match self.candidates(typed)[..] {
            [player] => Some(player),
            _ => None,
        }
    }

    /// Every player that a typed name could mean: several for namesakes.
    pub fn candidates(&self, typed: &str) -> Vec<&Player> {
        let by_name = self.by_name.get_or_init(|| self.index_names());
        let named = |name: &str| by_name.get(&fold(name)).into_iter().flatten().map(|&at| &self.list[at]).collect_vec();
        let mut found = named(typed);
        if found.is_empty()
            && let Parts { who: Who::Person(name) | Who::MaybeCut(name), team } = Vocabulary::default().read(typed)
        {
            found = named(&name);
            let is_named_team = |other: &String| affiliation(&team_key(other)) == affiliation(&team_key(&team));
            if found.len() > 1 && !team.is_empty() {
                found.retain(|player| player.teams.iter().chain([&player.team]).any(is_named_team));
            }
        }
        found
    }

    /// Up to `limit` players whose names resemble a typed one, the likeliest first.
    pub fn suggestions(&self, typed: &str, limit: usize) -> Vec<&Player> {
        let key = fold(typed);
        let likeness = |player: &Player| {
            let name = fold(&player.name);
            let overlaps = !key.is_empty() && (name.contains(&key) || key.contains(&name) || is_romanised(&name, &key));
            strsim::normalized_damerau_levenshtein(&key, &name) + if overlaps { 0.5 } else { 0.0 }
        };
        let mut alike: Vec<_> = self.list.iter().map(|p| (likeness(p), p)).filter(|&(score, _)| score >= 0.5).collect();
        alike.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.games.cmp(&a.1.games)));
        alike.into_iter().take(limit).map(|(_, player)| player).collect()
    }

    fn index_names(&self) -> FxHashMap<String, Vec<usize>> {
        let mut index: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for (at, player) in self.list.iter().enumerate() {
            let without_team = player.name.rsplit_once(['（', '(']).map(|(name, _)| name);
            for name in player.aliases.iter().chain(&player.spellings).map(String::as_str).chain(without_team) {
                let holders = index.entry(fold(name)).or_default();
                if holders.last() != Some(&at) {
                    holders.push(at);
                }
            }
        }
        index.extend(self.list.iter().enumerate().map(|(at, player)| (fold(&player.name), vec![at])));
        index
    }
}
