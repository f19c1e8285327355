//! The same rules for the names in a list of results, which has no moves to give evidence.

use itertools::Itertools;

use super::Roster;
use super::names::{Names, Occupant, Spelling};
use super::namesakes::{self, Meeting};

/// The name to show for each of `names`, the same for spellings of one person.
///
/// It is `None` for a placeholder, a pair, or a name that could be either of two people. `opponents` are indices
/// into `names` that played each other. Among the ways to write a name, the one in the most spellings is shown.
pub fn group_names(names: &[&str], opponents: &[[u32; 2]], roster: &Roster) -> Vec<Option<String>> {
    let spellings = names.iter().map(|&text| Spelling { text, team: "", records: 1 }).collect_vec();
    let (mut known, readings) = Names::read(&spellings, roster);
    // Results are not kept in fields of fixed width, so no name in them is cut off.
    let name = |at: u32| match readings[at as usize].who {
        Occupant::Cut(name) | Occupant::Named(name) => Some(name),
        Occupant::Nobody | Occupant::Group(_) => None,
    };
    let team = |at: u32| readings[at as usize].team;
    let alone = (0..names.len() as u32).map(|at| Meeting { players: [name(at), None], teams: [team(at), None], ..Meeting::default() });
    let duels = opponents.iter().filter(|&&[a, b]| a != b && name(a) == name(b));
    let duels = duels.map(|pair| Meeting { players: pair.map(name), teams: pair.map(team), ..Meeting::default() });
    let mut meetings = alone.chain(duels).collect_vec();
    namesakes::separate(&mut known, &mut meetings);
    meetings[..names.len()].iter().map(|meeting| meeting.players[0].map(|person| known[person].full())).collect()
}
