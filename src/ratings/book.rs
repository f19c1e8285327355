//! All that is kept for one list, and what one run of `rate` does to it.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::eligibility::{Admission, Facts, Terms};
use super::frozen::leave_out_published;
use super::input::{DateOrder, Input, read_events};
use super::notes::Notes;
use super::people::{Accounts, Changes, Register, identify, identify_exactly};
use super::replay::Replay;
use super::results::Results;
use super::splits::Splits;
use super::stage::Stage;
use super::{Error, Filter, List, ListKind, Month, Rules, System};
use crate::identity::{Roster, fold};
use crate::terminal::count;

/// What to load and compute.
#[derive(Debug, Default, Clone)]
pub struct Request<'a> {
    /// The list.
    pub kind: ListKind,
    /// Results to add; a later file corrects an earlier one.
    pub results: Vec<Input<'a>>,
    /// Estimate the list from the store's games instead.
    pub from_games: bool,
    /// Replaces the list's roster.
    pub roster: Option<Roster>,
    /// Switches on the rules on which events count.
    pub events: Option<Input<'a>>,
    /// For dates such as 01/02/2026.
    pub date_order: Option<DateOrder>,
    /// Forget all results that were loaded before.
    pub replace: bool,
    /// Whether to derive the first list from the first year; `None` leaves that as it was.
    pub bootstrap: Option<bool>,
    /// Compute the published months again.
    pub recompute: bool,
    /// Freeze every month up to this one.
    pub publish: Option<Month>,
    /// The month whose list is wanted.
    pub as_of: Option<Month>,
    /// For [`Report::shown`].
    pub filter: Filter,
}

/// What a run found.
#[derive(Debug)]
pub struct Report {
    /// The list of the month asked for.
    pub list: List,
    /// The same, through the request's filter.
    pub shown: List,
    /// What was refused, left out or changed, line by line.
    pub notes: Vec<String>,
}

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Book {
    pub kind: ListKind,
    pub is_estimate: bool,
    /// As of the last run.
    pub rules: Rules,
    pub roster: Roster,
    /// Whether the roster was given for this list. If not, each run takes the store's.
    pub has_own_roster: bool,
    pub bootstraps: bool,
    pub results: Results,
    pub published: Vec<Stage>,
    pub splits: Splits,
    /// The month of the latest list.
    pub latest: Month,
}

impl Book {
    pub fn last_published(&self) -> Option<Month> {
        self.published.last().and_then(|stage| stage.last)
    }

    /// Carries out a request. Gives the report and the latest list, which is later than the report's in a look back.
    pub fn update(&mut self, request: &Request, today: Month, mut notes: Notes) -> Result<(Report, List), Error> {
        self.rules.glicko2.check()?;
        if let Some(month) = request.publish.filter(|&month| month >= today) {
            return Err(Error::NotEnded(month));
        }
        if request.bootstrap == Some(true) && self.kind.system != System::Hero {
            return Err(Error::BootstrapWithoutHero);
        }
        self.bootstraps = request.bootstrap.unwrap_or(self.bootstraps);
        self.load(request, &mut notes)?;
        if self.results.rows.is_empty() {
            return Err(Error::NoResults(self.kind));
        }

        let publish = request.publish.max(self.last_published());
        if request.recompute {
            // Only the published accounts can show a split that comes with this very run.
            self.identify(&mut Notes::default())?;
            self.published.clear();
        }
        let (accounts, changes) = self.identify(&mut notes)?;
        if !self.is_estimate {
            self.results.reconcile(&accounts, &mut notes);
            self.results.check_complete()?;
        }
        let draft = self.draft(&accounts, changes, &mut notes);
        let first = self.published.first().unwrap_or(&draft).first;
        let publish = publish.filter(|&month| Some(month) > self.last_published());
        if let Some(month) = request.publish.filter(|&month| month < first) {
            return Err(Error::BeforeFirstPeriod { month, first });
        }
        let last_result = draft.games.last().map(|game| game.month);
        if let Some(month) = last_result.filter(|&month| month > today && request.as_of.is_none()) {
            notes.push(format!(
                "some results belong to {month}, which has not begun; check their dates, or pass --as-of"
            ));
        }
        let latest =
            [last_result, publish, self.last_published(), request.as_of].into_iter().flatten().fold(first, Month::max);
        let asked = request.as_of.or(request.publish).unwrap_or(latest);
        if asked < first {
            notes.push(format!("the first period is {first}, so the list for {asked} has only starting ratings"));
        }

        let mut replay = self.replay(&draft);
        while replay.advance(asked) {
            note_refusals(&replay, &mut notes);
        }
        if replay.other_paces > 0 {
            let games = count(replay.other_paces, "game");
            notes.push(format!("left out {games} whose minutes do not fit the {} list", self.kind));
        }
        let published = publish.or(self.last_published());
        let list_for = |replay: &Replay, month| List {
            month,
            is_published: Some(month) <= published,
            ..replay.list(self.is_estimate)
        };
        let everyone = list_for(&replay, asked);
        let (shown, list) = (everyone.clone().filtered(&request.filter), everyone.listed());
        replay.run_to(latest);
        let latest_list = if asked == latest { list.clone() } else { list_for(&replay, latest).listed() };

        let admissions = replay.admissions;
        self.published.extend(publish.filter(|&month| month >= first).map(|month| draft.publish(month, admissions)));
        self.latest = latest;
        Ok((Report { list, shown, notes: notes.0 }, latest_list))
    }

    fn load(&mut self, request: &Request, notes: &mut Notes) -> Result<(), Error> {
        let events = request.events.map(read_events).transpose()?;
        if request.replace {
            (self.results.rows, self.results.listings, self.results.loads) = Default::default();
        }

        let mut loads = Vec::new();
        for &input in &request.results {
            loads.push(self.results.load(input, request.date_order, self.last_published(), notes)?);
        }
        self.set_terms(events.as_ref(), &loads);
        Ok(())
    }

    /// The events file governs the results that come with it (all, if none do), and any earlier event that it names.
    fn set_terms(&mut self, events: Option<&FxHashMap<String, Facts>>, loads: &[u32]) {
        for listing in &mut self.results.listings {
            let is_loaded_now = loads.contains(&listing.load);
            let facts = events.map(|events| events.get(&fold(&self.results.events[listing.event as usize])));
            listing.terms = match facts {
                Some(Some(&facts)) => Terms::Listed(facts),
                Some(None) if is_loaded_now || loads.is_empty() => Terms::Unlisted,
                None if is_loaded_now => Terms::Unchecked,
                _ => listing.terms,
            };
        }
    }

    fn identify(&mut self, notes: &mut Notes) -> Result<(Accounts, Changes), Error> {
        if self.is_estimate {
            return identify_exactly(&self.roster);
        }
        let mut register = Register::default();
        self.published.iter().for_each(|stage| register.apply(&stage.changes));
        identify(&self.results, &self.roster, &register, &mut self.splits, notes)
    }

    /// The months after the published ones.
    fn draft(&self, accounts: &Accounts, changes: Changes, notes: &mut Notes) -> Stage {
        let mut draft = Stage::new(self.kind.system, &self.rules, &self.results, (accounts, changes), notes);
        let own_bootstrap = self.bootstraps.then(|| Month::new(draft.first.year(), 12));
        let bootstrap = self.published.first().map_or(own_bootstrap, |stage| stage.bootstrap);
        if bootstrap.is_some() != self.bootstraps {
            notes.push("the first year is published, so it stays as it was computed until --recompute".into());
        }
        if let Some(december) = bootstrap {
            draft.bootstrap(december);
        }
        match self.last_published() {
            Some(last) => leave_out_published(&mut draft, &self.published, last, &self.results, notes),
            None if self.bootstraps && self.roster.entries.iter().any(|entry| entry.rating.is_some()) => {
                notes.push("--bootstrap starts everyone level, so the roster's ratings are not used".into());
            }
            None => {}
        }
        draft
    }

    /// The draft of the last run again.
    pub fn redraft(&mut self) -> Result<Stage, Error> {
        let mut notes = Notes::default();
        let (accounts, changes) = self.identify(&mut notes)?;
        Ok(self.draft(&accounts, changes, &mut notes))
    }

    pub fn replay<'a>(&'a self, draft: &'a Stage) -> Replay<'a> {
        Replay::new(self.kind, &self.results, &self.published, draft)
    }
}

/// Those of published months were reported at the time, and stay in the table of events.
fn note_refusals(replay: &Replay, notes: &mut Notes) {
    if replay.stage.last.is_some() {
        return;
    }
    for (event, _) in replay.events() {
        if let Admission::Refused(reason) = &replay.admissions[event] {
            notes.push(format!("refused {} ({}): {reason}", replay.event_name(event), replay.month));
        }
    }
}
