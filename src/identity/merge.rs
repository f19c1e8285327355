//! One game from its records: the fullest moves, and what most of them say.

use std::cmp::Reverse;

use itertools::Itertools;

use super::copies::precision;
use super::facts::{Fact, Facts, TextId};
use super::names::{NameId, Occupant, TeamId};
use super::namesakes::Meeting;
use super::seats::{Seat, Seating};
use super::tally::{commonest, tally};
use super::{GameId, LineKey, PlayerId, Status};
use crate::records::{Date, GameResult};

/// A row of the `games` table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MergedGame {
    pub id: GameId,
    pub line: LineKey,
    pub plies: u32,
    pub players: [Option<PlayerId>; 2],
    pub result: GameResult,
    pub date: Option<Date>,
    pub status: Status,
    pub copies: u32,
    pub event: TextId,
    pub round: TextId,
    pub site: TextId,
    pub raw_names: [TextId; 2],
    pub source: u32,
    pub member: TextId,
}

/// A game whose players are still names.
#[derive(Debug, Clone, Copy)]
pub struct Draft {
    pub game: MergedGame,
    pub meeting: Meeting,
    /// Whether as many records give one result as another.
    pub is_result_tied: bool,
}

pub fn merge(facts: &Facts, seating: &Seating, records: &[u32]) -> Draft {
    let all = || records.iter().map(|&record| &facts.records[record as usize]);
    let text = |values: &mut dyn Iterator<Item = TextId>| {
        commonest(values.filter(|&id| id != 0).map(|id| (facts.text(id).len(), facts.text(id), id))).map(|(.., id)| id)
    };
    let most = |field: fn(&Fact) -> TextId| text(&mut all().map(field));
    let longest = all().map(|fact| facts.line(fact.line).plies()).max().unwrap_or(0);
    let line = commonest(all().map(|fact| fact.line).filter(|&line| facts.line(line).plies() == longest));
    let best = all().find(|fact| Some(fact.line) == line).expect("a game has a record");
    let worth = |fact: &Fact| (seating.entry_dates.trusted(fact).is_some(), precision(fact.date));
    let highest = all().map(worth).max();
    let date = commonest(all().filter(|fact| Some(worth(fact)) == highest).filter_map(|fact| fact.date));
    let (result, is_result_tied) = match tally(all().map(Fact::known_result).filter(|&r| r != GameResult::Unknown))[..]
    {
        [(_, first), (_, second), ..] if first == second => (GameResult::Unknown, true),
        [(result, _), ..] => (result, false),
        [] => (GameResult::Unknown, false),
    };
    let seats = |side: usize| records.iter().map(move |&record| seating.seats[record as usize][side]);
    let players = [0, 1].map(|side| player(seating, seats(side)));
    let teams = [0, 1].map(|side| team(seating, seats(side).filter(|seat| !matches!(seat.who, Occupant::Group(_)))));
    let raw_names = [0, 1].map(|side| {
        let agreeing = all().zip(seats(side)).filter(|(_, seat)| seat.who.name() == players[side]);
        text(&mut agreeing.map(|(fact, _)| fact.names[side])).or_else(|| text(&mut all().map(|fact| fact.names[side])))
    });
    let event = most(|fact| fact.event).or_else(|| most(|fact| fact.title)).unwrap_or(0);
    let game = MergedGame {
        id: best.id,
        line: facts.lines[best.line as usize].0,
        plies: longest as u32,
        players: [None, None],
        result,
        date,
        status: if facts.line(best.line).is_standard_start() { Status::Ok } else { Status::SetPosition },
        copies: records.len() as u32,
        event,
        round: most(|fact| fact.round).unwrap_or(0),
        site: most(|fact| fact.site).unwrap_or(0),
        raw_names: raw_names.map(|name| name.unwrap_or(0)),
        source: best.source,
        member: best.member,
    };
    Draft { game, meeting: Meeting { players, teams, date, event }, is_result_tied }
}

/// The roster's person, or else the name that most records give. A side that any record gives to a group has none.
fn player(seating: &Seating, seats: impl Iterator<Item = Seat> + Clone) -> Option<NameId> {
    if seats.clone().any(|seat| matches!(seat.who, Occupant::Group(_))) {
        return None;
    }
    let named = seats.filter_map(|seat| seat.who.name());
    if let Ok(name) = named.clone().all_equal_value() {
        return Some(name);
    }
    let standing = |&(name, count): &(NameId, u32)| {
        let known = &seating.names[name];
        (known.is_listed(), !known.holders.is_empty(), count, known.records, Reverse(name))
    };
    tally(named).into_iter().max_by_key(standing).map(|(name, _)| name)
}

/// The team that most records give, unless they disagree on the province or club.
fn team(seating: &Seating, seats: impl Iterator<Item = Seat> + Clone) -> Option<TeamId> {
    let teams = seats.filter_map(|seat| seat.team);
    let own = teams.clone().filter(|&team| !seating.names[team].is_representative());
    let is_agreed = own.clone().map(|team| &seating.names[team].affiliation).all_equal();
    commonest(own).or_else(|| commonest(teams)).filter(|_| is_agreed)
}
