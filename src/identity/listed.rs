//! The people of a roster, once its rows for one person are joined.

use rustc_hash::FxHashMap;

use super::spelling::gazetteer::affiliation;
use super::{Roster, RosterEntry, fold};

/// Each person's rows, the leading one first.
///
/// A row belongs with another that has its id, or that lists its id or name among the aliases. Rows of one name
/// are one person unless their ids or teams differ.
pub fn people(roster: &Roster) -> Vec<Vec<&RosterEntry>> {
    let rows = &roster.entries;
    let mut leaders: Vec<usize> = (0..rows.len()).collect();
    let mut by_id: FxHashMap<String, usize> = FxHashMap::default();
    let mut by_name: FxHashMap<String, Vec<usize>> = FxHashMap::default();
    for (at, row) in rows.iter().enumerate() {
        if let Some(id) = &row.id {
            join(&mut leaders, *by_id.entry(fold(id)).or_insert(at), at);
        }
        by_name.entry(fold(&row.name)).or_default().push(at);
    }
    for namesakes in by_name.values_mut() {
        // Rows that say more come first, so that one that says less can be seen to fit several.
        namesakes.sort_by_key(|&at| (rows[at].id.is_none(), rows[at].team.is_empty(), at));
        let mut distinct: Vec<usize> = Vec::new();
        for &at in namesakes.iter() {
            let mut fitting = distinct.iter().filter(|&&other| may_be_one(&rows[other], &rows[at]));
            match (fitting.next(), fitting.next()) {
                (Some(&other), None) => join(&mut leaders, other, at),
                _ => distinct.push(at),
            }
        }
        *namesakes = distinct;
    }
    for (at, row) in rows.iter().enumerate() {
        for alias in row.aliases.iter().map(|alias| fold(alias)) {
            let named = by_name.get(&alias).filter(|rows| rows.len() == 1).map(|rows| &rows[0]);
            if let Some(&other) = by_id.get(&alias).or(named) {
                join(&mut leaders, at, other);
            }
        }
    }
    let mut people: Vec<Vec<&RosterEntry>> = rows.iter().map(|row| vec![row]).collect();
    for (at, row) in rows.iter().enumerate() {
        let leader = leader(&mut leaders, at);
        if leader != at {
            people[at].clear();
            people[leader].push(row);
        }
    }
    people.retain(|rows| !rows.is_empty());
    people
}

fn may_be_one(a: &RosterEntry, b: &RosterEntry) -> bool {
    match (&a.id, &b.id) {
        (Some(a), Some(b)) => fold(a) == fold(b),
        _ => a.team.is_empty() || b.team.is_empty() || affiliation(&fold(&a.team)) == affiliation(&fold(&b.team)),
    }
}

fn leader(leaders: &mut [usize], mut at: usize) -> usize {
    while leaders[at] != at {
        leaders[at] = leaders[leaders[at]];
        at = leaders[at];
    }
    at
}

fn join(leaders: &mut [usize], leading: usize, following: usize) {
    let (leading, following) = (leader(leaders, leading), leader(leaders, following));
    leaders[following] = leading;
}
