//! Who sits on each side of each record, going by its tags and its title.

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Roster;
use super::entry_dates::EntryDates;
use super::facts::{Fact, Facts, TextId};
use super::names::{Names, Occupant, Reading, Spelling, TeamId};
use super::spelling::gazetteer::Level;
use crate::records::GameResult;

/// One side of one record.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Seat {
    pub who: Occupant,
    pub team: Option<TeamId>,
    /// The tag's spelling, or the title's where the tag names nobody: an index into [`Seating::spellings`].
    pub spelling: u32,
}

#[derive(Debug)]
pub struct Seating<'a> {
    pub names: Names<'a>,
    /// In the order of their texts.
    pub spellings: Vec<Spelling<'a>>,
    pub readings: Vec<Reading>,
    /// For each record.
    pub seats: Vec<[Seat; 2]>,
    pub entry_dates: EntryDates,
}

impl<'a> Seating<'a> {
    /// Reads the names of all records. `extra` are spellings from elsewhere, for [`Self::seat_of`].
    pub fn read(facts: &'a Facts, roster: &'a Roster, extra: impl Iterator<Item = &'a str>) -> Self {
        let mut numbers: FxHashMap<[TextId; 2], u32> = FxHashMap::default();
        let mut found: Vec<(Spelling, u32)> =
            extra.unique().map(|text| Spelling { text, team: "", records: 0 }).zip(0..).collect();
        let mut number = |ids: [TextId; 2], counts: bool| {
            let number = *numbers.entry(ids).or_insert_with(|| {
                let [text, team] = ids.map(|id| facts.text(id));
                found.push((Spelling { text, team, records: 0 }, found.len() as u32));
                found.len() as u32 - 1
            });
            found[number as usize].0.records += u32::from(counts);
            number
        };
        let mut number_all = |fact: &Fact| {
            let tags = [0, 1].map(|side| number([fact.names[side], fact.teams[side]], true));
            let is_sure = [fact.shorter_red == 0, true];
            let stated =
                [0, 1].map(|side| number([fact.stated_names[side], 0], fact.names[side] == 0 && is_sure[side]));
            [tags[0], tags[1], stated[0], stated[1], number([fact.shorter_red, 0], false)]
        };
        let numbered = facts.records.iter().map(&mut number_all).collect_vec();
        found.sort_unstable();
        let mut sorted_at = vec![0; found.len()];
        found.iter().zip(0..).for_each(|(&(_, number), at)| sorted_at[number as usize] = at);
        let spellings = found.into_iter().map(|(spelling, _)| spelling).collect_vec();
        let (names, readings) = Names::read(&spellings, roster);
        let mut seating = Self { names, spellings, readings, seats: Vec::new(), entry_dates: EntryDates::default() };
        let seats = facts.records.par_iter().zip(numbered).map(|(fact, numbers)| {
            let [red, black, stated_red, stated_black, shorter_red] =
                numbers.map(|n| seating.seat(sorted_at[n as usize]));
            // In 伍霞红先胜 the 红 is the verb's, unless other records know the longer name better.
            let fame = |seat: Seat| {
                seat.who.name().map(|name| (!seating.names[name].holders.is_empty(), seating.names[name].records))
            };
            let is_shorter = fact.shorter_red != 0 && fame(shorter_red) >= fame(stated_red);
            seating.with_title(fact, [red, black], [if is_shorter { shorter_red } else { stated_red }, stated_black])
        });
        seating.seats = seats.collect();
        seating.entry_dates = EntryDates::find(facts, &seating.seats);
        seating
    }

    /// The seat of one of the `extra` spellings.
    pub fn seat_of(&self, text: &str) -> Seat {
        self.seat(self.spellings.partition_point(|spelling| spelling.text < text) as u32)
    }

    fn seat(&self, spelling: u32) -> Seat {
        let Reading { who, team } = self.readings[spelling as usize];
        Seat { who, team, spelling }
    }

    /// Fills in what the tags lack from the title, unless the title contradicts them or the result.
    fn with_title(&self, fact: &Fact, tagged: [Seat; 2], stated: [Seat; 2]) -> [Seat; 2] {
        let other_result =
            ![fact.result, fact.stated_result].contains(&GameResult::Unknown) && fact.result != fact.stated_result;
        let is_swapped =
            (0..2).any(|side| tagged[side].who.name().is_some() && tagged[side].who == stated[1 - side].who);
        let contradicts = (0..2).any(|side| match (tagged[side].who, stated[side].who) {
            (Occupant::Named(a), Occupant::Named(b)) => {
                a != b && self.names.roster_joins(a, b) != Some(true) && self.names.resemblance(a, b).is_none()
            }
            _ => false,
        });
        if other_result || contradicts || is_swapped && tagged[0].who != tagged[1].who {
            return tagged;
        }
        [0, 1].map(|side| {
            // An unknown word before a name in a title is as likely a round or a remark as a club.
            let team = stated[side].team.filter(|&team| self.names[team].level != Level::Club);
            let (tag, title) = (tagged[side], Seat { team, ..stated[side] });
            let title_team = Seat { team: tag.team.or(title.team), ..tag };
            match (tag.who, title.who) {
                (Occupant::Nobody, Occupant::Nobody) => tag,
                (Occupant::Nobody, _) => Seat { team: title.team.or(tag.team), ..title },
                (Occupant::Cut(start), Occupant::Named(whole))
                    if self.names[whole].key.starts_with(&self.names[start].key) =>
                {
                    Seat { who: title.who, ..title_team }
                }
                (ours, theirs) if ours == theirs => title_team,
                _ => tag,
            }
        })
    }
}
