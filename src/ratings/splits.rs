//! Namesakes who were published as one person, and whom the roster now tells apart.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::people::Register;
use crate::identity::{Grouping, Roster, RosterEntry, fold};

/// For each folded name that was split, the id of the person who kept it. Old results go on using the bare name.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Splits(BTreeMap<String, Option<String>>);

impl Splits {
    /// Gives a split name, where it stands bare, to the namesake who has the published id, or else the smallest.
    /// Returns the people of the splits that are not published yet.
    pub fn resolve(
        &mut self,
        grouping: &mut Grouping,
        names: &[&str],
        roster: &Roster,
        published: &Register,
    ) -> FxHashSet<u32> {
        let mut namesakes = (grouping.people.iter().zip(0..))
            .filter_map(|(person, index)| Some((&roster.entries[*person.rows.first()?], index)))
            .into_group_map_by(|(entry, _)| fold(&entry.name));
        namesakes.retain(|_, people| people.len() > 1);
        if namesakes.is_empty() {
            return FxHashSet::default();
        }

        let accounts = published.open_accounts().map(|(_, person)| (fold(&person.spelling), person)).into_group_map();
        let mut newly_split = FxHashSet::default();
        for (name, people) in &namesakes {
            if let Some([only]) = accounts.get(name).map(Vec::as_slice) {
                self.0.insert(name.clone(), heir(people, &only.id).0.id.clone());
                newly_split.extend(people.iter().map(|(_, person)| *person));
            }
        }
        for (name, person) in names.iter().zip(&mut grouping.person_of).filter(|(_, person)| person.is_none()) {
            let name = fold(name);
            *person = namesakes.get(&name).zip(self.0.get(&name)).map(|(people, id)| heir(people, id).1);
        }
        newly_split
    }
}

/// Ids compare as numbers where they are numbers. Without ids, the first row wins.
fn heir<'a>(people: &[(&'a RosterEntry, u32)], holder: &Option<String>) -> (&'a RosterEntry, u32) {
    let precedence = |(entry, _): &(&'a RosterEntry, u32)| {
        let id = entry.id.as_deref().unwrap_or_default().trim_start_matches('0');
        (entry.id.is_none(), entry.id != *holder, id.len(), id)
    };
    people.iter().copied().min_by_key(precedence).expect("namesakes are at least two")
}
