//! What copies say about names: the rest of a cut-off one, and the right form of a mistyped one.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::copies::Copies;
use super::names::{NameId, Names, Occupant};
use super::resemblance::Resemblance;
use super::seats::Seating;
use super::spelling::gazetteer::is_shaped_like_name;
use super::tally::{tally, weigh};

/// Two names that copies of some games give to one side.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Link {
    /// The one with fewer games, unless only it is in the roster or looks like a Chinese name.
    pub rare: NameId,
    pub usual: NameId,
    /// Games that have both.
    pub shared: u32,
    /// All games of the rare one.
    pub games: u32,
    /// Whether that was enough to make them one player.
    pub is_joined: bool,
}

/// Changes the seats to what their copies say, and returns the evidence on mistyped names.
pub fn apply(seating: &mut Seating, copies: &Copies) -> Vec<Link> {
    let completions = completions(seating, copies);
    for seat in seating.seats.iter_mut().flatten() {
        if let (Occupant::Cut(_), Some(&name)) = (seat.who, completions.get(&seat.spelling)) {
            seat.who = Occupant::Named(name);
        }
    }
    let links = links(seating, copies);
    let joined: FxHashMap<NameId, NameId> =
        links.iter().filter(|link| link.is_joined).map(|link| (link.rare, link.usual)).collect();
    for seat in seating.seats.iter_mut().flatten() {
        while let Some(&usual) = seat.who.name().and_then(|name| joined.get(&name)) {
            seat.who = Occupant::Named(usual);
        }
    }
    links
}

/// The whole name for each cut-off spelling that has only one reading.
fn completions(seating: &Seating, copies: &Copies) -> FxHashMap<u32, NameId> {
    let Seating { names, readings, seats, .. } = seating;
    let start_of =
        |spelling: u32| if let Occupant::Cut(start) = readings[spelling as usize].who { Some(start) } else { None };
    let mut witnesses: FxHashMap<u32, Vec<NameId>> = FxHashMap::default();
    for (records, side) in copies.iter().cartesian_product(0..2) {
        let seats = || records.iter().map(|&record| seats[record as usize][side]);
        for (spelling, start) in
            seats().filter_map(|seat| Some((seat.spelling, start_of(seat.spelling)?))).sorted().dedup()
        {
            let wholes = seats().filter_map(|seat| seat.who.name());
            let whole = wholes.filter(|&name| names[name].key.starts_with(&names[start].key));
            witnesses.entry(spelling).or_default().extend(whole.max_by_key(|&name| (names[name].records, name)));
        }
    }
    let longer = longer_names(seating);
    let complete = |(spelling, witnesses): (u32, Vec<NameId>)| {
        let start = start_of(spelling)?;
        let is_surname = names[start].key.chars().nth(1).is_none();
        let Some(&(name, count)) = tally(witnesses.iter().copied()).first() else {
            let rival = longer.get(names[start].key.as_str()).copied().unwrap_or(0);
            return (!is_surname && names[start].records >= rival).then_some((spelling, start));
        };
        // A team may have two players of one surname.
        let is_clear = count as usize * 10 >= witnesses.len() * 9 && (!is_surname || count > 1);
        is_clear.then_some((spelling, name))
    };
    witnesses.into_iter().filter_map(complete).collect()
}

/// For the beginning of each name, how many records have a name that is one character longer.
fn longer_names<'a>(seating: &'a Seating) -> FxHashMap<&'a str, u32> {
    let beginnings = seating.names.ids().filter_map(|id| {
        let name = &seating.names[id];
        let (last, _) = name.key.char_indices().last().filter(|_| !name.key.is_ascii())?;
        Some((&name.key[..last], name.records))
    });
    weigh(beginnings).into_iter().collect()
}

fn links(seating: &Seating, copies: &Copies) -> Vec<Link> {
    let Seating { names, seats, .. } = seating;
    let mut games = vec![0_u32; names.ids().len()];
    let mut together = Vec::new();
    let mut side_names = Vec::new();
    for (records, side) in copies.iter().cartesian_product(0..2) {
        side_names.clear();
        side_names.extend(records.iter().filter_map(|&record| seats[record as usize][side].who.name()));
        side_names.sort_unstable();
        side_names.dedup();
        side_names.iter().for_each(|name| games[name.0 as usize] += 1);
        together.extend(side_names.iter().copied().array_combinations::<2>());
    }
    let together = tally(together);
    let linked: FxHashSet<[NameId; 2]> = together.iter().map(|&(pair, _)| pair).collect();
    let sorted_pairs = seats.iter().filter_map(|[red, black]| {
        let (red, black) = (red.who.name()?, black.who.name()?);
        Some([red.min(black), red.max(black)])
    });
    let opponents: FxHashSet<[NameId; 2]> = sorted_pairs.filter(|pair| linked.contains(pair)).collect();
    let in_links: FxHashSet<NameId> = linked.iter().flatten().copied().collect();
    let with_teams = seats
        .iter()
        .flatten()
        .filter_map(|seat| Some((seat.who.name().filter(|name| in_links.contains(name))?, seat.team?)));
    let teams = with_teams.unique().map(|(name, team)| (name, &names[team].affiliation)).into_group_map();
    let share_team = |[a, b]: [NameId; 2]| {
        teams.get(&a).zip(teams.get(&b)).is_some_and(|(a, b)| a.iter().any(|team| b.contains(team)))
    };
    let standing = |name: NameId| {
        let is_listed = !names[name].holders.is_empty();
        let is_name = is_shaped_like_name(&names[name].key);
        (is_listed, is_name, games[name.0 as usize], names[name].records, names[name].key.len(), Reverse(name))
    };
    let mut settled = FxHashSet::default();
    let link = |(pair, shared): ([NameId; 2], u32)| {
        let [rare, usual] = if standing(pair[0]) < standing(pair[1]) { pair } else { [pair[1], pair[0]] };
        let mut link = Link { rare, usual, shared, games: games[rare.0 as usize], is_joined: false };
        link.is_joined =
            !opponents.contains(&pair) && is_convincing(names, &link, share_team(pair)) && settled.insert(rare);
        names[rare].holders.is_empty().then_some(link)
    };
    together.into_iter().filter_map(link).collect()
}

/// One mislabelled copy must not join two people who each have games of their own.
fn is_convincing(names: &Names, link: &Link, share_team: bool) -> bool {
    // Many people have names of two characters that sound alike.
    let is_distinctive = names[link.rare].key.chars().count() > 2;
    match names.resemblance(link.rare, link.usual) {
        Some(Resemblance::Sound) if is_distinctive => share_team || link.shared * 10 >= link.games,
        Some(Resemblance::Sound | Resemblance::Slip) => link.shared * 3 >= link.games,
        Some(Resemblance::OtherScript) => link.shared * 3 >= link.games && link.shared > 1,
        None => false,
    }
}
