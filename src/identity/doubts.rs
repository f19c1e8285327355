//! The cases that only the user can settle, each as a row for the roster.

use std::cmp::Reverse;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::joins::Link;
use super::names::NameId;
use super::namesakes::{Evidence, Split};
use super::profiles::{Profile, Profiles, Stint};
use super::resemblance::{self, Resemblance};
use super::seats::Seating;

/// What is in doubt.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum DoubtKind {
    /// One name was taken for several people. The row keeps this one apart.
    Namesakes,
    /// Two names were kept apart. The row joins them.
    MaybeSame,
    /// A name with several teams was taken for one person. The row confirms that.
    SeveralTeams,
}

impl DoubtKind {
    /// The words that `players` prints.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Namesakes => "namesakes",
            Self::MaybeSame => "maybe the same",
            Self::SeveralTeams => "several teams",
        }
    }
}

/// A doubtful case with the roster row that settles it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Doubt {
    /// What is in doubt.
    pub kind: DoubtKind,
    /// The roster's `player`.
    pub player: String,
    /// The roster's `aliases`.
    pub aliases: Vec<String>,
    /// The roster's `team`.
    pub team: String,
    /// What the records show.
    pub evidence: String,
}

/// Names that sound alike are listed only in groups up to this size: larger ones are common names.
const LARGEST_SOUND_GROUP: usize = 6;

/// By kind, and then the players with the most games first.
pub(super) fn list(seating: &Seating, profiles: &Profiles, links: &[Link], splits: &[Split]) -> Vec<Doubt> {
    let lister = Lister { seating, profiles };
    let people = profiles.keys().copied().sorted().collect_vec();
    let mut doubts = splits.iter().flat_map(|split| lister.namesakes(split)).collect_vec();
    let by_copies = links.iter().filter(|link| !link.is_joined).map(|link| {
        (link.usual, link.rare, format!("copies of {} of the latter's games give the former", link.shared))
    });
    let with_prefix = people.iter().filter_map(|&person| lister.with_prefix(person));
    let pairs = by_copies.chain(lister.sounding_alike(&people)).chain(with_prefix);
    doubts.extend(pairs.unique_by(|&(a, b, _)| (a.min(b), a.max(b))).filter_map(|pair| lister.maybe_same(pair)));
    doubts.extend(people.iter().filter_map(|&person| lister.several_teams(person)));
    doubts.sort_by_key(|(games, doubt)| (doubt.kind, Reverse(*games)));
    doubts.into_iter().map(|(_, doubt)| doubt).collect()
}

/// Each method gives doubts with the number of games at stake.
struct Lister<'a> {
    seating: &'a Seating<'a>,
    profiles: &'a Profiles,
}

impl Lister<'_> {
    fn namesakes(&self, split: &Split) -> Vec<(u32, Doubt)> {
        let names = &self.seating.names;
        let reason = match split.evidence {
            Some(Evidence::PlayedEachOther) => "they played each other",
            Some(Evidence::SameEvent) => "they played in one event",
            Some(Evidence::SameMonths) => "they played in the same months",
            None if split.unassigned == 0 => return Vec::new(),
            None => "the roster lists them",
        };
        let people = split.people.iter().filter_map(|person| self.profiles.get(person)).collect_vec();
        let careers = people.iter().map(|profile| self.career(profile)).join(" | ");
        let evidence = format!("{reason}: {careers} | {} games could not be assigned", split.unassigned);
        let games = people.iter().map(|profile| profile.player.games).sum();
        let row = |profile: &&Profile| {
            let (player, team) = (names[split.name].shown.clone(), profile.player.team.clone());
            (games, Doubt { kind: DoubtKind::Namesakes, player, aliases: Vec::new(), team, evidence: evidence.clone() })
        };
        people.iter().map(row).collect()
    }

    /// Players of one province or club whose names are pronounced alike.
    fn sounding_alike(&self, people: &[NameId]) -> Vec<(NameId, NameId, String)> {
        let names = &self.seating.names;
        let sounds = people.iter().filter_map(|&person| Some((resemblance::sound(&names[person].key)?, person)));
        let sounds = sounds.sorted().collect_vec();
        let teams = |person: NameId| self.profiles[&person].stints.iter().map(|stint| &names[stint.team].affiliation);
        let could_be_one = |a: NameId, b: NameId| {
            let share_team = teams(a).any(|team| teams(b).contains(team));
            names.resemblance(a, b) == Some(Resemblance::Sound)
                && (share_team || teams(a).len() == 0 || teams(b).len() == 0)
        };
        let groups = sounds.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() <= LARGEST_SOUND_GROUP);
        let by_games = |group: &[(String, NameId)]| {
            group.iter().map(|entry| entry.1).sorted_by_key(|person| Reverse(self.profiles[person].player.games))
        };
        let pairs = groups.flat_map(|group| by_games(group).array_combinations()).filter(|&[a, b]| could_be_one(a, b));
        pairs.map(|[usual, rare]| (usual, rare, "they sound alike".to_owned())).collect()
    }

    /// A long Chinese name that ends in another player's may have an unknown team before it.
    fn with_prefix(&self, person: NameId) -> Option<(NameId, NameId, String)> {
        let key = Some(&self.seating.names[person].key).filter(|key| key.ends_with(super::fold::is_han))?;
        let endings = key.char_indices().skip(2).map(|(at, _)| &key[at..]).filter(|ending| ending.chars().count() > 1);
        let other = endings
            .filter_map(|ending| self.seating.names.find(ending))
            .find(|name| self.profiles.contains_key(name))?;
        Some((other, person, "the latter may be the former with a team before it".to_owned()))
    }

    fn maybe_same(&self, (usual, rare, reason): (NameId, NameId, String)) -> Option<(u32, Doubt)> {
        let names = &self.seating.names;
        let usual = names[usual].holders.first().copied().unwrap_or(usual);
        let (ours, theirs) = (self.profiles.get(&usual)?, self.profiles.get(&rare)?);
        let is_open = !names[rare].is_listed() && names[usual].key != names[rare].key;
        let doubt = Doubt {
            kind: DoubtKind::MaybeSame,
            player: ours.player.name.clone(),
            aliases: vec![theirs.player.name.clone()],
            team: String::new(),
            evidence: format!("{} | {} | {reason}", self.career(ours), self.career(theirs)),
        };
        is_open.then_some((theirs.player.games, doubt))
    }

    fn several_teams(&self, person: NameId) -> Option<(u32, Doubt)> {
        let (names, profile) = (&self.seating.names, &self.profiles[&person]);
        let is_settled =
            names[person].is_listed() && names[person].team.is_none() || !names[person].distinction.is_empty();
        let stints = self.stints(profile);
        (stints.len() > 1 && !is_settled).then(|| {
            let (player, evidence) = (profile.player.name.clone(), self.career(profile));
            (
                profile.player.games,
                Doubt { kind: DoubtKind::SeveralTeams, player, aliases: Vec::new(), team: String::new(), evidence },
            )
        })
    }

    /// One stint for each province, club or national side, under its most usual spelling.
    fn stints(&self, profile: &Profile) -> Vec<Stint> {
        let affiliation = |stint: &Stint| &self.seating.names[stint.team].affiliation;
        let mut joined: Vec<Stint> = Vec::new();
        for stint in &profile.stints {
            let Some(same) = joined.iter_mut().find(|other| affiliation(other) == affiliation(stint)) else {
                joined.push(*stint);
                continue;
            };
            same.games += stint.games;
            same.span = same.span.into_iter().chain(stint.span).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        }
        joined
    }

    /// `洪智: 40 games (吉林 25, 1997 to 2001; 湖北 9, 2007)`
    fn career(&self, profile: &Profile) -> String {
        let describe = |stint: Stint| {
            let years =
                stint.span.map(|span| format!(", {}", span.iter().map(|date| date.year()).dedup().join(" to ")));
            format!("{} {}{}", self.seating.names[stint.team].shown, stint.games, years.unwrap_or_default())
        };
        let (player, stints) = (&profile.player, self.stints(profile).into_iter().map(describe).join("; "));
        let games = format!("{}: {} game{}", player.name, player.games, if player.games == 1 { "" } else { "s" });
        if stints.is_empty() { games } else { format!("{games} ({stints})") }
    }
}
