//! Sorting records into games.
//!
//! Records are taken in an order fixed by their content, the best described first, and each joins the game that it
//! is most like. So a nameless or cut-short record can never tie two different games together.

use std::cmp::Reverse;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::GameId;
use super::facts::{Fact, Facts, TextId};
use super::kinship::{Kin, Kinship, Relation};
use super::likeness::{Likeness, days_apart, fit};
use super::names::{Names, Occupant};
use super::seats::{Seat, Seating};
use crate::records::{Date, GameResult};

/// A line that more games share is searched by the players' names only.
const CROWD: usize = 32;

/// The records of each game, as indices.
#[derive(Debug)]
pub struct Copies {
    records: Vec<u32>,
    ends: Vec<u32>,
}

impl Copies {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn of_game(&self, game: usize) -> &[u32] {
        let start = game.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.records[start as usize..self.ends[game] as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.len()).map(|game| self.of_game(game))
    }
}

/// How much of a date is known: 0 for none, 3 for a full one.
pub fn precision(date: Option<Date>) -> u8 {
    date.map_or(0, |date| 1 + u8::from(date.month().is_some()) + u8::from(date.day().is_some()))
}

pub fn group(facts: &Facts, seating: &Seating, kin: &Kin) -> Copies {
    let Seating { names, seats, entry_dates, .. } = seating;
    let trusted = |at: u32| {
        let fact = &facts.records[at as usize];
        Fact { date: entry_dates.trusted(fact), ..*fact }
    };
    let mut records_of_line = vec![0_u32; facts.lines.len()];
    facts.records.iter().for_each(|fact| records_of_line[fact.line as usize] += 1);
    let has_company = |&at: &u32| {
        let line = facts.records[at as usize].line;
        records_of_line[line as usize] > 1 || kin.contains_key(&line)
    };
    let mut order: Vec<u32> = (0..facts.records.len() as u32).filter(has_company).collect();
    order.par_sort_by_cached_key(|&at| {
        let (fact, seats) = (trusted(at), &seats[at as usize]);
        let described = |seat: &Seat| u8::from(seat.who != Occupant::Nobody) + u8::from(seat.who.name().is_some());
        Reverse((seats.iter().map(described).sum::<u8>(), precision(fact.date), facts.line(fact.line).plies()))
    });
    let mut sorter =
        Sorter { facts, names, kin, games: Vec::new(), by_line: <_>::default(), by_players: <_>::default() };
    let mut by_id: FxHashMap<GameId, u32> = FxHashMap::default();
    let mut labelled: Vec<(u32, u32)> = (0..facts.records.len() as u32).map(|at| (at, at)).collect();
    for at in order {
        let (fact, occupants) = (&trusted(at), seats[at as usize].map(|seat| seat.who));
        // Records with one id differ at most in their results, and the id must lead to one game.
        let game = *by_id.entry(fact.id).or_insert_with(|| sorter.place(fact, occupants, at));
        sorter.add(game, fact, occupants);
        labelled[at as usize].0 = sorter.games[game as usize].founder;
    }
    labelled.par_sort_unstable();
    let lengths = labelled.chunk_by(|a, b| a.0 == b.0).map(|records| records.len() as u32);
    let ends = lengths.scan(0, |end, length| {
        *end += length;
        Some(*end)
    });
    Copies { ends: ends.collect(), records: labelled.iter().map(|&(_, at)| at).collect() }
}

/// What the records of a game have said so far.
#[derive(Debug, Default)]
struct Gathering {
    founder: u32,
    /// The longest first.
    lines: Vec<u32>,
    occupants: Vec<[Occupant; 2]>,
    results: Vec<GameResult>,
    date: Option<Date>,
    /// The event and round of the first record that has a round.
    round: Option<[TextId; 2]>,
}

struct Sorter<'a> {
    facts: &'a Facts,
    names: &'a Names<'a>,
    kin: &'a Kin,
    games: Vec<Gathering>,
    by_line: FxHashMap<u32, Vec<u32>>,
    by_players: FxHashMap<(u32, [Occupant; 2]), Vec<u32>>,
}

impl Sorter<'_> {
    /// The game that this record belongs to, which may be a new one.
    fn place(&mut self, fact: &Fact, occupants: [Occupant; 2], record: u32) -> u32 {
        self.likeliest(fact, occupants).unwrap_or_else(|| {
            self.games.push(Gathering { founder: record, ..Gathering::default() });
            self.games.len() as u32 - 1
        })
    }

    fn likeliest(&self, fact: &Fact, occupants: [Occupant; 2]) -> Option<u32> {
        let plies = self.facts.line(fact.line).plies();
        let own = (fact.line, Kinship { relation: Relation::Identical, plies });
        let mut fitting = Vec::new();
        for &(line, kinship) in std::iter::once(&own).chain(self.kin.get(&fact.line).into_iter().flatten()) {
            let all = self.by_line.get(&line).filter(|games| games.len() <= CROWD);
            for &game in all.or_else(|| self.by_players.get(&(line, occupants))).into_iter().flatten() {
                // Two lines that go on differently from a shorter one are not copies on its account.
                let extends_other = plies > self.facts.line(line).plies() && self.games[game as usize].lines[0] != line;
                let likeness = self.likeness(&self.games[game as usize], fact, occupants, kinship);
                if !extends_other && likeness.is_copy() {
                    let is_named = self.games[game as usize].occupants[0] != [Occupant::Nobody; 2];
                    fitting.push((Reverse(((likeness.agreeing(), is_named, likeness.is_same_day), kinship)), game));
                }
            }
        }
        fitting.sort_unstable();
        let &(Reverse((rank, _)), best) = fitting.first()?;
        let people = |game: u32| self.games[game as usize].occupants[0];
        let rivals = fitting.iter().filter(|(Reverse((other, _)), _)| *other == rank);
        if rank.0 == 2 || rivals.map(|&(_, game)| people(game)).all_equal() {
            return Some(best);
        }
        // It fits the games of different people equally well, so it stays with those that say no more than it does.
        fitting.iter().map(|&(_, game)| game).find(|&game| people(game) == occupants)
    }

    fn likeness(&self, game: &Gathering, fact: &Fact, occupants: [Occupant; 2], kinship: Kinship) -> Likeness {
        let fit =
            |side: usize| game.occupants.iter().filter_map(|seen| fit(self.names, seen[side], occupants[side])).max();
        let result = fact.known_result();
        let number = |round: TextId| {
            let numbers = self.facts.text(round).split(|c: char| !c.is_ascii_digit());
            numbers.filter_map(|digits| digits.parse::<u32>().ok()).collect_vec()
        };
        let is_other_round = |[event, round]: [TextId; 2]| {
            event == fact.event && round != fact.round && {
                let (ours, theirs) = (number(round), number(fact.round));
                ours.iter().zip(&theirs).any(|(a, b)| a != b)
            }
        };
        let plies = |line: u32| self.facts.line(line).plies();
        Likeness {
            kinship,
            fits: [fit(0), fit(1)],
            days_apart: game.date.zip(fact.date).map(|(a, b)| days_apart(a, b)),
            is_same_day: game.date == fact.date && precision(fact.date) == 3,
            results_conflict: result != GameResult::Unknown
                && !game.results.is_empty()
                && !game.results.contains(&result),
            rounds_conflict: game.round.is_some_and(is_other_round),
            adds_nothing: occupants == [Occupant::Nobody; 2] && plies(fact.line) <= plies(game.lines[0]),
        }
    }

    fn add(&mut self, id: u32, fact: &Fact, occupants: [Occupant; 2]) {
        fn note<T: PartialEq>(seen: &mut Vec<T>, value: T) -> bool {
            let is_new = !seen.contains(&value);
            if is_new {
                seen.push(value);
            }
            is_new
        }
        let game = &mut self.games[id as usize];
        let is_new_line = note(&mut game.lines, fact.line);
        if is_new_line {
            game.lines.sort_by_key(|&line| Reverse(self.facts.line(line).plies()));
            self.by_line.entry(fact.line).or_default().push(id);
        }
        if note(&mut game.occupants, occupants) || is_new_line {
            self.by_players.entry((fact.line, occupants)).or_default().push(id);
        }
        if fact.known_result() != GameResult::Unknown {
            note(&mut game.results, fact.known_result());
        }
        if precision(fact.date) > precision(game.date) {
            game.date = fact.date;
        }
        game.round = game.round.or((fact.round != 0).then_some([fact.event, fact.round]));
    }
}
