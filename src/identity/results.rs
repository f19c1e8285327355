//! The same rules for the names in a list of results, which has no moves to give evidence.

use itertools::Itertools;

use super::Roster;
use super::names::{NameId, Names, Occupant, Spelling};
use super::namesakes::{self, Meeting};

/// The people behind a list of names.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grouping {
    /// For each name, an index into `people`; `None` for a placeholder, a pair, or a name that fits two people.
    pub person_of: Vec<Option<u32>>,
    /// Everyone in the roster, and then everyone else who is named.
    pub people: Vec<Grouped>,
}

/// One person of a [`Grouping`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grouped {
    /// The name to show.
    pub name: String,
    /// Their rows in the roster, the leading one first.
    pub rows: Vec<usize>,
}

/// Says which of `names` are one person. `opponents` are indices into `names` that played each other.
pub fn group_names(names: &[&str], opponents: &[[u32; 2]], roster: &Roster) -> Grouping {
    let order = (0..names.len()).sorted_unstable_by_key(|&at| names[at]).collect_vec();
    let spellings = order.iter().map(|&at| Spelling { text: names[at], team: "", records: 1 }).collect_vec();
    let (mut known, readings) = Names::read(&spellings, roster);
    let mut meetings = vec![Meeting::default(); names.len()];
    for (&at, reading) in order.iter().zip(readings) {
        // Results are not kept in fields of fixed width, so no name in them is cut off.
        if let Occupant::Cut(name) | Occupant::Named(name) = reading.who {
            meetings[at] = Meeting { players: [Some(name), None], teams: [reading.team, None], ..Meeting::default() };
        }
    }
    let read = meetings.iter().map(|meeting| meeting.players[0]).collect_vec();
    for pair in opponents.iter().map(|pair| pair.map(|at| at as usize)).filter(|&[a, b]| read[a] == read[b]) {
        let (players, teams) = (pair.map(|at| read[at]), pair.map(|at| meetings[at].teams[0]));
        meetings.push(Meeting { players, teams, ..Meeting::default() });
    }
    namesakes::separate(&mut known, &mut meetings);
    let named = || meetings[..names.len()].iter().map(|meeting| meeting.players[0]);
    let listed = known.ids().filter(|&id| known[id].is_listed());
    let people: Vec<NameId> = listed.chain(named().flatten()).sorted_unstable().dedup().collect();
    let describe = |&id: &NameId| Grouped {
        name: known[id].full(),
        rows: known[id].rows.iter().filter_map(|row| roster.entries.element_offset(row)).collect(),
    };
    Grouping {
        person_of: named().map(|id| Some(people.binary_search(&id?).ok()? as u32)).collect(),
        people: people.iter().map(describe).collect(),
    }
}
