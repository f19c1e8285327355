//! Keeps published periods as they are, and reports the results that now disagree with them.

use itertools::{EitherOrBoth, Itertools};
use rustc_hash::FxHashMap;

use super::calendar::{Day, Month};
use super::eligibility::Admission;
use super::notes::Notes;
use super::people::{Account, Register};
use super::results::{Minutes, Results};
use super::stage::{Game, Stage};

/// A game in terms that hold across stages.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Fact {
    day: Day,
    event: u32,
    round: u32,
    players: [Account; 2],
    half_points: [u8; 2],
    minutes: Option<Minutes>,
}

impl Fact {
    fn of(game: &Game, stage: &Stage, register: &Register) -> Self {
        let Game { day, round, half_points, minutes, .. } = *game;
        let players = game.players.map(|account| register.current(account));
        Self { day, event: stage.event(game).name, round, players, half_points, minutes }
    }

    /// What stays the same when a result or a date is corrected.
    fn pairing(&self) -> (u32, u32, Account, Account) {
        let [red, black] = self.players;
        (self.event, self.round, red.min(black), red.max(black))
    }

    fn describe(&self, results: &Results, register: &Register) -> String {
        let [red, black] = self.players.map(|account| register.name(account));
        let result = ["0-1", "1/2-1/2", "1-0"][usize::from(self.half_points[0])];
        let round = match results.rounds[self.round as usize].as_str() {
            "" => String::new(),
            round => format!(", round {round}"),
        };
        format!("{}{round}, {}: {red} {result} {black}", results.events[self.event as usize], self.day)
    }
}

/// Takes out of `draft`, which holds all results, what belongs to the `published` stages, whose last month is `last`.
pub(super) fn leave_out_published(
    draft: &mut Stage,
    published: &[Stage],
    last: Month,
    results: &Results,
    notes: &mut Notes,
) {
    let mut register = Register::default();
    published.iter().chain([&*draft]).for_each(|stage| register.apply(&stage.changes));
    let late_end = draft.games.partition_point(|game| game.month <= last);

    // Month by month, so that only the disagreements are ever held twice.
    let (mut late, mut withdrawn) = (Vec::new(), Vec::new());
    let mut month = draft.first.min(published[0].first);
    let mut readmitted = Vec::new();
    while month <= last {
        let stage = published.iter().find(|stage| Some(month) <= stage.last).unwrap_or(&published[0]);
        let facts = |stage: &Stage| {
            let is_refused = |game| matches!(stage.event(game).admission, Admission::Refused(_));
            let fact = |game| {
                (Fact::of(game, stage, &register), is_refused(game), stage.event(game).admission == Admission::Counted)
            };
            stage.games_in(month).iter().map(fact).sorted_unstable()
        };
        for pair in facts(stage).merge_join_by(facts(draft), |old, new| old.0.cmp(&new.0)) {
            match pair {
                EitherOrBoth::Left((fact, false, _)) => withdrawn.push(fact),
                EitherOrBoth::Right((fact, ..)) => late.push(fact),
                EitherOrBoth::Both((fact, true, _), (_, _, true))
                | EitherOrBoth::Both((fact, false, _), (_, true, _)) => {
                    readmitted.push(fact.event);
                }
                _ => {}
            }
        }
        month = month + 1;
    }

    // A published game must not count again because its event went on, or its date was corrected.
    let mut unmatched: FxHashMap<_, Vec<Fact>> = FxHashMap::default();
    withdrawn.into_iter().for_each(|fact| unmatched.entry(fact.pairing()).or_default().push(fact));
    let mut games = draft.games[late_end..].to_vec();
    let mut take_match = |fact: Fact, must_be_equal: bool| {
        let Some(olds) = unmatched.get_mut(&fact.pairing()) else { return false };
        olds.iter().position(|old| !must_be_equal || *old == fact).map(|index| olds.remove(index)).is_some()
    };
    games.retain(|game| !take_match(Fact::of(game, draft, &register), true));
    late.iter().for_each(|&fact| _ = take_match(fact, false));
    games.retain(|game| {
        let fact = Fact::of(game, draft, &register);
        let is_corrected = !results.rounds[fact.round as usize].is_empty() && take_match(fact, false);
        late.extend(is_corrected.then_some(fact));
        !is_corrected
    });

    let wait = format!("{last} and earlier are published, so until --recompute");
    let describe = |fact: Fact| fact.describe(results, &register);
    notes.list(&format!("{wait} these late or corrected results are left out"), late.into_iter().map(describe));
    let withdrawn = unmatched.into_values().flatten().sorted_unstable();
    notes.list(&format!("{wait} these withdrawn results still count"), withdrawn.map(describe));
    let readmitted = readmitted.into_iter().sorted_unstable().dedup().collect_vec();
    let names = readmitted.into_iter().map(|event| results.events[event as usize].clone());
    notes.list(&format!("{wait} these events count or are refused as they were"), names);
    if published.iter().any(|stage| stage.rules != draft.rules) {
        notes.push(format!("{wait} they keep the rule numbers with which they were computed"));
    }

    (draft.games, draft.first) = (games, last + 1);
}
