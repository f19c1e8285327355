//! What the games say about each player: spellings, teams and years.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::copies::Copies;
use super::ids::digest;
use super::names::{NameId, Occupant, TeamId};
use super::namesakes::Meeting;
use super::seats::Seating;
use super::tally::weigh;
use super::{Player, PlayerId, fold};
use crate::records::Date;

/// A player's games for one team.
#[derive(Debug, Clone, Copy)]
pub struct Stint {
    pub team: TeamId,
    pub games: u32,
    /// The first and the last dated game.
    pub span: Option<[Date; 2]>,
}

#[derive(Debug)]
pub struct Profile {
    pub player: Player,
    /// The longest first.
    pub stints: Vec<Stint>,
}

pub type Profiles = FxHashMap<NameId, Profile>;

#[derive(Debug, Default, Clone)]
struct Notes {
    games: u32,
    stints: Vec<Stint>,
    spellings: FxHashMap<u32, u32>,
}

/// The profile of everyone who has a game.
pub fn gather(seating: &Seating, copies: &Copies, meetings: &[Meeting]) -> Profiles {
    let names = &seating.names;
    let mut all = vec![Notes::default(); names.ids().len()];
    for ((records, meeting), side) in copies.iter().zip(meetings).cartesian_product(0..2) {
        let Some(person) = meeting.players[side] else { continue };
        let notes = &mut all[person.0 as usize];
        notes.games += 1;
        if let Some(team) = meeting.teams[side] {
            notes.add_game_for(team, meeting.date);
        }
        // A copy that was outvoted or corrected may have another player's name.
        let is_theirs = |name: NameId| {
            name == person || names[name].key == names[person].key || names[name].holders.contains(&person)
        };
        for seat in records.iter().map(|&record| seating.seats[record as usize][side]) {
            if seat.who.name().is_some_and(is_theirs) {
                *notes.spellings.entry(seat.spelling).or_default() += 1;
            }
        }
    }
    let active = names.ids().zip(all).filter(|(_, notes)| notes.games > 0);
    active.map(|(person, notes)| (person, notes.into_profile(seating, person))).collect()
}

impl Notes {
    fn add_game_for(&mut self, team: TeamId, date: Option<Date>) {
        let at = self.stints.iter().position(|stint| stint.team == team).unwrap_or_else(|| {
            self.stints.push(Stint { team, games: 0, span: None });
            self.stints.len() - 1
        });
        let stint = &mut self.stints[at];
        stint.games += 1;
        if let Some(date) = date {
            stint.span = Some(stint.span.map_or([date, date], |[first, last]| [first.min(date), last.max(date)]));
        }
    }

    fn into_profile(mut self, seating: &Seating, person: NameId) -> Profile {
        let Seating { names, readings, spellings, .. } = seating;
        let name = &names[person];
        self.stints.sort_unstable_by_key(|stint| (std::cmp::Reverse(stint.games), stint.team));
        let recency =
            |stint: &&Stint| (!names[stint.team].is_representative(), stint.span.map(|[_, last]| last), stint.games);
        let team = name.team.or_else(|| self.stints.iter().max_by_key(recency).map(|stint| stint.team));
        let mistyped = self.spellings.keys().sorted().filter_map(|&spelling| match readings[spelling as usize].who {
            Occupant::Named(other) => Some(&names[other].shown),
            _ => None,
        });
        let listed = name.rows.iter().flat_map(|row| std::iter::once(&row.name).chain(&row.aliases));
        let aliases = listed.chain(mistyped).filter(|alias| fold(alias) != name.key).unique_by(|alias| fold(alias));
        let texts = self.spellings.iter().map(|(&spelling, &count)| (spellings[spelling as usize].text, count));
        let identity = match name.roster_id() {
            Some(id) => ["id".to_owned(), fold(id)],
            None => [name.key.clone(), fold(&name.distinction)],
        };
        let player = Player {
            id: PlayerId(digest(identity.iter().map(String::as_bytes))),
            name: name.full(),
            team: team.map(|team| names[team].shown.clone()).unwrap_or_default(),
            sex: name.rows.iter().find_map(|row| row.sex),
            games: self.games,
            teams: self.stints.iter().map(|stint| names[stint.team].shown.clone()).collect(),
            aliases: aliases.cloned().collect(),
            spellings: weigh(texts).into_iter().map(|(text, _)| text.to_owned()).collect(),
        };
        Profile { player, stints: self.stints }
    }
}
