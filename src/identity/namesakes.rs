//! Telling apart people who have one name.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::TextId;
use super::likeness::days_apart;
use super::names::{NameId, Names, TeamId};
use super::spelling::gazetteer::Level;
use super::tally::commonest;
use crate::records::Date;

/// Games of one event that are further apart than this could be on either side of a transfer.
const EVENT_DAYS: u32 = 31;
/// A record without a team goes to the only namesake who played within this many years of it, if that one has
/// [`NEARBY_GAMES`] there.
const NEARBY_YEARS: i16 = 1;
const NEARBY_GAMES: usize = 10;
/// A team with fewer games than this, of a name with [`STRAY_RATIO`] times as many, is taken for a mistake.
const STRAY_GAMES: usize = 5;
const STRAY_RATIO: usize = 10;
/// A team with a smaller part of a name's games than one in this many may have borrowed the player for a league.
const LOAN_RATIO: usize = 20;

/// Who played a game, for whom, and when.
#[derive(Debug, Default, Clone, Copy)]
pub struct Meeting {
    pub players: [Option<NameId>; 2],
    pub teams: [Option<TeamId>; 2],
    pub date: Option<Date>,
    pub event: TextId,
}

/// Why two teams' players of one name are two people.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    PlayedEachOther,
    SameEvent,
    SameMonths,
}

/// A name that stands for several people.
#[derive(Debug)]
pub struct Split {
    pub name: NameId,
    pub people: Vec<NameId>,
    /// `None` where the roster says so.
    pub evidence: Option<Evidence>,
    /// Sides that could be any of them.
    pub unassigned: usize,
}

/// One side of one meeting.
#[derive(Debug, Clone, Copy)]
struct Appearance {
    meeting: usize,
    side: usize,
    team: Option<TeamId>,
    date: Option<Date>,
    event: TextId,
}

/// Replaces each name in `meetings` by the person that it means there, or by `None`.
pub fn separate(names: &mut Names, meetings: &mut [Meeting]) -> Vec<Split> {
    let mut splits = Vec::new();
    let is_doubtful = doubtful_names(names, meetings);
    let mut appearances: BTreeMap<NameId, Vec<Appearance>> = BTreeMap::new();
    for (at, meeting) in meetings.iter_mut().enumerate() {
        for (side, player) in meeting.players.iter_mut().enumerate() {
            let Some(name) = *player else { continue };
            if is_doubtful[name.0 as usize] {
                let (team, date, event) = (meeting.teams[side], meeting.date, meeting.event);
                appearances.entry(name).or_default().push(Appearance { meeting: at, side, team, date, event });
            }
            *player = Some(names[name].holders.first().copied().unwrap_or(name));
        }
    }
    for (name, appearances) in appearances {
        let Some(division) = divide(names, name, &appearances) else { continue };
        let assigned = division.assign(names, &appearances);
        for (appearance, &person) in appearances.iter().zip(&assigned) {
            meetings[appearance.meeting].players[appearance.side] = person;
        }
        let unassigned = assigned.iter().filter(|person| person.is_none()).count();
        splits.push(Split { name, people: division.people, evidence: division.evidence, unassigned });
    }
    for meeting in meetings.iter_mut().filter(|meeting| meeting.players[0] == meeting.players[1]) {
        meeting.players = [None, None];
    }
    splits
}

/// For each name, whether it has several teams, or several holders in the roster.
fn doubtful_names(names: &Names, meetings: &[Meeting]) -> Vec<bool> {
    let mut is_doubtful = names.ids().map(|name| names[name].holders.len() > 1).collect_vec();
    let mut first_team = vec![None; is_doubtful.len()];
    for (player, team) in meetings.iter().flat_map(|meeting| meeting.players.into_iter().zip(meeting.teams)) {
        if let (Some(name), Some(team)) = (player, team) {
            let at = name.0 as usize;
            is_doubtful[at] |= *first_team[at].get_or_insert(team) != team && !names[name].is_listed();
        }
    }
    is_doubtful
}

/// The people of one name, by team.
struct Division {
    people: Vec<NameId>,
    by_team: FxHashMap<String, NameId>,
    /// Whether teams are told apart within a province too.
    is_fine: bool,
    evidence: Option<Evidence>,
}

fn label<'a>(names: &'a Names, team: TeamId, is_fine: bool) -> &'a str {
    if is_fine { &names[team].key } else { &names[team].affiliation }
}

fn divide(names: &mut Names, name: NameId, appearances: &[Appearance]) -> Option<Division> {
    let holders = names[name].holders.clone();
    let duels = appearances.array_windows().filter(|[a, b]| a.meeting == b.meeting);
    let duels =
        duels.filter_map(|[a, b]| a.team.zip(b.team)).filter(|&(a, b)| names[a].key != names[b].key).collect_vec();
    let listed_teams = || holders.iter().filter_map(|&holder| names[holder].team);
    let is_fine = duels.iter().any(|&(a, b)| names[a].affiliation == names[b].affiliation)
        || !listed_teams().map(|team| &names[team].affiliation).all_unique();
    let listed =
        holders.iter().filter_map(|&holder| Some((label(names, names[holder].team?, is_fine).to_owned(), holder)));
    let mut by_team: FxHashMap<String, NameId> = listed
        .into_group_map()
        .into_iter()
        .filter(|(_, people)| people.len() == 1)
        .map(|(team, people)| (team, people[0]))
        .collect();
    if holders.len() > 1 {
        return Some(Division { people: holders, by_team, is_fine, evidence: None });
    }
    let mut teams: BTreeMap<&str, Vec<Appearance>> = BTreeMap::new();
    for appearance in appearances {
        if let Some(team) = appearance.team {
            teams.entry(label(names, team, is_fine)).or_default().push(*appearance);
        }
    }
    let mut clashes = duels
        .iter()
        .map(|&(a, b)| ([a, b].map(|team| label(names, team, is_fine)), Evidence::PlayedEachOther))
        .collect_vec();
    let level = |games: &[Appearance]| games[0].team.map(|team| names[team].level);
    let is_stray = |games: &[Appearance]| games.len() < STRAY_GAMES && games.len() * STRAY_RATIO < appearances.len();
    let own_teams = teams.iter().filter(|(_, games)| level(games) != Some(Level::Representative) && !is_stray(games));
    // A row of the roster without a team says that the name is one person.
    if holders.is_empty() || !by_team.is_empty() {
        let careers = own_teams.clone().map(|(&team, games)| (team, Career::of(games))).collect_vec();
        clashes.extend(careers.iter().array_combinations().filter_map(|[a, b]| {
            let is_loan = [a, b].iter().any(|(_, career)| {
                level(career.games) == Some(Level::Trade) || career.games.len() * LOAN_RATIO < appearances.len()
            });
            let evidence = a.1.clash(&b.1).filter(|&evidence| evidence != Evidence::SameMonths || !is_loan)?;
            Some(([a.0, b.0], evidence))
        }));
    }
    let evidence = Some(clashes.iter().map(|&(_, evidence)| evidence).min()?);
    let shown = |team: &str| {
        let forms = || teams[team].iter().filter_map(|game| Some(&names[game.team?]));
        let plain = commonest(forms().filter(|form| form.key == team).map(|form| &form.shown));
        plain.or_else(|| commonest(forms().map(|form| &form.shown))).cloned()
    };
    let apart = clashes.iter().flat_map(|&(teams, _)| teams).chain(own_teams.map(|(&team, _)| team)).sorted().dedup();
    let apart = apart.map(|team| (team.to_owned(), shown(team).unwrap_or_default())).collect_vec();
    for (team, shown) in apart {
        by_team.entry(team).or_insert_with(|| names.add_namesake(name, &shown));
    }
    Some(Division { people: by_team.values().copied().sorted().collect(), by_team, is_fine, evidence })
}

/// The games of one name for one team.
struct Career<'a> {
    games: &'a [Appearance],
    months: FxHashSet<(i16, i8)>,
    days: FxHashSet<Date>,
    /// The distinct dates of each event.
    events: FxHashMap<TextId, FxHashSet<Option<Date>>>,
}

fn month(game: &Appearance) -> Option<(i16, i8)> {
    game.date.and_then(|date| Some((date.year(), date.month()?)))
}

impl<'a> Career<'a> {
    fn of(games: &'a [Appearance]) -> Self {
        let mut events: FxHashMap<TextId, FxHashSet<Option<Date>>> = FxHashMap::default();
        for game in games.iter().filter(|game| game.event != 0) {
            events.entry(game.event).or_default().insert(game.date);
        }
        let days = games.iter().filter_map(|game| game.date).filter(|date| date.day().is_some()).collect();
        Self { games, months: games.iter().filter_map(month).collect(), days, events }
    }

    fn shares_event(&self, game: &Appearance) -> bool {
        let is_near = |date: &Option<Date>| date.zip(game.date).is_none_or(|(a, b)| days_apart(a, b) <= EVENT_DAYS);
        self.events.get(&game.event).is_some_and(|dates| dates.iter().any(is_near))
    }

    /// Evidence must cover half of the shorter career, so that a transfer or a few wrong tags split nobody.
    fn clash(&self, other: &Self) -> Option<Evidence> {
        let (short, long) = if self.games.len() <= other.games.len() { (self, other) } else { (other, self) };

        let covers = |is_shared: &dyn Fn(&Appearance) -> bool| {
            short.games.iter().filter(|game| is_shared(game)).count() * 2 >= short.games.len()
        };
        // One month in common may be that of a transfer.
        let overlaps = short.months.intersection(&long.months).nth(1).is_some() || !short.days.is_disjoint(&long.days);
        if covers(&|game| long.shares_event(game)) {
            Some(Evidence::SameEvent)
        } else {
            let is_shared = |game: &Appearance| month(game).is_some_and(|month| long.months.contains(&month));
            (overlaps && covers(&is_shared)).then_some(Evidence::SameMonths)
        }
    }
}

impl Division {
    /// The person of each appearance: by team; without a team of their own, by the event or the years.
    fn assign(&self, names: &Names, appearances: &[Appearance]) -> Vec<Option<NameId>> {
        let by_team = |game: &Appearance| self.by_team.get(label(names, game.team?, self.is_fine)).copied();
        let games = appearances.iter().filter_map(|game| Some((by_team(game)?, *game))).into_group_map();
        let years = |games: &[Appearance]| games.iter().filter_map(|game| Some(game.date?.year())).counts();
        let careers = games.iter().map(|(&person, games)| (person, Career::of(games), years(games))).collect_vec();
        let guess = |game: &Appearance| {
            let year = game.date?.year();
            let nearby = careers.iter().map(|(person, _, years)| {
                (
                    *person,
                    (year - NEARBY_YEARS..=year + NEARBY_YEARS).filter_map(|year| years.get(&year)).sum::<usize>(),
                )
            });
            let (person, games) = nearby.filter(|&(_, games)| games > 0).exactly_one().ok()?;
            (games >= NEARBY_GAMES).then_some(person)
        };
        let in_event = |game: &Appearance| careers.iter().filter(|c| c.1.shares_event(game)).map(|c| c.0).collect_vec();
        let person = |game: &Appearance| {
            // A namesake without any games of their own could have played every unmarked one.
            let is_open =
                game.team.is_none_or(|team| names[team].is_representative()) && careers.len() == self.people.len();
            by_team(game).or_else(|| match in_event(game)[..] {
                [person] if is_open => Some(person),
                [] if is_open => guess(game),
                _ => None,
            })
        };
        appearances.iter().map(person).collect()
    }
}
