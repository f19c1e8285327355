//! The whole derivation, from facts to games and players.

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::copies::{self, Copies};
use super::corrections::{Corrections, EventPattern};
use super::doubts::{self, Doubt};
use super::facts::Facts;
use super::merge::{Draft, MergedGame, merge};
use super::namesakes;
use super::seats::Seating;
use super::{GameId, Player, Roster, Status, fold, joins, kinship, profiles};

/// Everything that follows from the facts.
#[derive(Debug)]
pub struct Derived {
    /// In id order.
    pub games: Vec<MergedGame>,
    /// The id of each record that is not its game's, in order, with the game's.
    pub merged_ids: Vec<(GameId, GameId)>,
    /// In id order.
    pub players: Vec<Player>,
    pub doubts: Vec<Doubt>,
    pub notices: Notices,
}

/// What the user may want to correct, apart from names.
#[derive(Debug, Default, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Notices {
    /// Games whose copies are evenly divided on the result, which is therefore unknown.
    pub tied_results: Vec<GameId>,
    /// Game ids and events of the corrections that no stored game has.
    pub idle_corrections: Vec<String>,
}

pub fn derive(mut facts: Facts, roster: &Roster, corrections: &Corrections) -> Derived {
    facts.sort();
    let facts = &facts;
    let mut seating = Seating::read(facts, roster, corrections.spellings());
    let kin = kinship::find(facts, &seating.seats);
    let mut copies = copies::group(facts, &seating, &kin);
    let as_read = seating.seats.clone();
    let links = joins::apply(&mut seating, &copies);
    if seating.seats != as_read {
        // Better names find more copies.
        copies = copies::group(facts, &seating, &kin);
    }
    let mut drafts: Vec<Draft> =
        (0..copies.len()).into_par_iter().map(|game| merge(facts, &seating, copies.of_game(game))).collect();
    let mut idle_corrections = correct_games(facts, &seating, &copies, corrections, &mut drafts);
    idle_corrections.extend(exclude_events(facts, &copies, corrections, &mut drafts));
    let mut meetings = drafts.iter().map(|draft| draft.meeting).collect_vec();
    let splits = namesakes::separate(&mut seating.names, &mut meetings);
    let profiles = profiles::gather(&seating, &copies, &meetings);
    let doubts = doubts::list(&seating, &profiles, &links, &splits);
    let finish = |(draft, meeting): (&Draft, &namesakes::Meeting)| {
        let players = meeting.players.map(|name| Some(profiles[&name?].player.id));
        let known = if players.contains(&None) { Status::Unidentified } else { Status::Ok };
        MergedGame { players, status: draft.game.status.max(known), ..draft.game }
    };
    let mut games: Vec<MergedGame> = drafts.par_iter().zip(&meetings).map(finish).collect();
    games.par_sort_unstable_by_key(|game| game.id);
    let ids = copies
        .iter()
        .zip(&drafts)
        .flat_map(|(records, draft)| records.iter().map(|&record| (facts.records[record as usize].id, draft.game.id)));
    let tied_results = drafts.iter().filter(|draft| draft.is_result_tied).map(|draft| draft.game.id).sorted().collect();
    Derived {
        games,
        merged_ids: ids.filter(|(record, game)| record != game).sorted_unstable().dedup().collect(),
        players: profiles
            .into_values()
            .map(|profile| profile.player)
            .sorted_unstable_by_key(|player| player.id)
            .collect(),
        doubts,
        notices: Notices { tied_results, idle_corrections },
    }
}

/// Applies the corrections of single games, and returns the ids that no game has.
fn correct_games(
    facts: &Facts,
    seating: &Seating,
    copies: &Copies,
    corrections: &Corrections,
    drafts: &mut [Draft],
) -> Vec<String> {
    let mut games: FxHashMap<GameId, Option<usize>> = corrections.games.iter().map(|row| (row.id, None)).collect();
    for (game, records) in copies.iter().enumerate() {
        for &record in records {
            games.entry(facts.records[record as usize].id).and_modify(|found| *found = Some(game));
        }
    }
    let mut idle = Vec::new();
    for row in &corrections.games {
        let Some(draft) = games[&row.id].map(|game| &mut drafts[game]) else {
            idle.push(row.id.to_string());
            continue;
        };
        draft.game.result = row.result.unwrap_or(draft.game.result);
        draft.is_result_tied &= row.result.is_none() && !row.is_excluded;
        if row.is_excluded {
            draft.game.status = Status::Excluded;
        }
        for (side, seat) in
            row.players.iter().enumerate().filter_map(|(side, name)| Some((side, seating.seat_of(name.as_ref()?))))
        {
            draft.meeting.players[side] = seat.who.name();
            draft.meeting.teams[side] = seat.team;
        }
    }
    idle
}

/// Excludes each game of which any record has an excluded event, and returns the events that no record has.
fn exclude_events(facts: &Facts, copies: &Copies, corrections: &Corrections, drafts: &mut [Draft]) -> Vec<String> {
    let patterns = corrections.excluded_events.iter().map(|event| EventPattern::new(event)).collect_vec();
    if patterns.is_empty() {
        return Vec::new();
    }
    let mut is_used = vec![false; patterns.len()];
    let mut verdicts = vec![None; facts.texts.len()];
    let mut is_excluded = |event: u32| {
        *verdicts[event as usize].get_or_insert_with(|| {
            let key = fold(facts.text(event));
            patterns.iter().positions(|pattern| pattern.matches(&key)).inspect(|&at| is_used[at] = true).count() > 0
        })
    };
    for (records, draft) in copies.iter().zip(drafts) {
        for fact in records.iter().map(|&record| &facts.records[record as usize]) {
            if is_excluded(if fact.event == 0 { fact.title } else { fact.event }) {
                draft.game.status = Status::Excluded;
            }
        }
    }
    corrections
        .excluded_events
        .iter()
        .zip(is_used)
        .filter(|&(_, is_used)| !is_used)
        .map(|(event, _)| event.clone())
        .collect()
}
