//! Plays the stages forward month by month. Every list, history and ledger comes from here.

use std::rc::Rc;

use itertools::Itertools;

use super::card::Card;
use super::eligibility::Admission;
use super::list::{Entry, List, Point};
use super::people::{Account, Register};
use super::points::Points;
use super::results::Results;
use super::stage::{Game, Stage};
use super::systems::{Ledger, Period, Seat, Working, bootstrap};
use super::{ListKind, Month, Status, System};

pub(super) struct Replay<'a> {
    kind: ListKind,
    results: &'a Results,
    later_stages: std::vec::IntoIter<&'a Stage>,
    pub stage: &'a Stage,
    /// The last month that was rated; at first, the one before any result.
    pub month: Month,
    pub register: Register<'a>,
    cards: Vec<Card>,
    /// Of the stage's events; decided as their first game comes up.
    pub admissions: Vec<Admission>,
    event_order: Rc<[u32]>,
    pub ledger: Ledger<'a>,
    /// Games of this stage whose time control belongs to another list.
    pub other_paces: usize,
}

impl<'a> Replay<'a> {
    pub fn new(kind: ListKind, results: &'a Results, published: &'a [Stage], draft: &'a Stage) -> Self {
        let mut later_stages = published.iter().chain([draft]).collect_vec().into_iter();
        let stage = later_stages.next().unwrap_or(draft);
        let mut replay = Self {
            kind,
            results,
            later_stages,
            stage,
            month: stage.first + -1,
            register: Register::default(),
            cards: Vec::new(),
            admissions: Vec::new(),
            event_order: Rc::default(),
            ledger: Ledger::default(),
            other_paces: 0,
        };
        replay.enter(stage);
        replay
    }

    fn enter(&mut self, stage: &'a Stage) {
        self.stage = stage;
        self.register.apply(&stage.changes);
        for person in &stage.changes.opened {
            let mut card = Card::new(&person.start, stage.first, self.kind.system.decimals());
            if stage.bootstrap == Some(stage.first) {
                card = Card { games: card.games, ..Card::default() };
            }
            self.cards.push(card);
        }
        for &(closed, successor) in &stage.changes.merged {
            let card = std::mem::take(&mut self.cards[closed.index()]);
            self.cards[successor.index()].absorb(card);
        }
        for (card, person) in self.cards.iter_mut().zip(&self.register.people) {
            (card.birth_year, card.next_review) = (person.birth_year, Some(stage.first));
        }

        self.admissions = stage.events.iter().map(|event| event.admission.clone()).collect();
        let key = |&index: &usize| (stage.events[index].end, &self.results.events[stage.events[index].name as usize]);
        let mut order = vec![0; stage.events.len()];
        (0..stage.events.len()).sorted_by_key(key).zip(0..).for_each(|(event, place)| order[event] = place);
        self.event_order = order.into();
        self.other_paces = 0;
    }

    /// Rates the next month, unless `last` has been reached.
    pub fn advance(&mut self, last: Month) -> bool {
        if self.month >= last {
            return false;
        }
        if self.stage.last == Some(self.month)
            && let Some(next) = self.later_stages.next()
        {
            self.enter(next);
        }
        self.month = self.month + 1;
        let stage = self.stage;
        let games = stage.games_in(self.month).iter().filter(|game| self.admits(game)).collect();
        let period = Period { month: self.month, games, event_order: Rc::clone(&self.event_order) };
        let (rules, cards, ledger) = (&stage.rules, &mut self.cards, &mut self.ledger);
        match self.kind.system {
            System::Hero if stage.bootstrap == Some(self.month) => bootstrap::rate(&rules.hero, &period, cards, ledger),
            System::Hero => rules.hero.rate(&period, cards, ledger),
            System::Fide => rules.fide.rate(&period, cards, ledger),
            System::Weiqi => rules.weiqi.rate(&period, cards, ledger),
            System::Glicko2 => rules.glicko2.rate(&period, cards, ledger),
        }
        true
    }

    pub fn run_to(&mut self, last: Month) {
        while self.advance(last) {}
    }

    fn admits(&mut self, game: &'a Game) -> bool {
        let (rules, admission) = (&self.stage.rules, &mut self.admissions[game.event as usize]);
        if let Admission::ByField(field) = admission {
            let rated = field.iter().filter(|player| self.cards[player.index()].rating.is_some()).count();
            *admission = rules.events.refuse_field(field.len(), rated).map_or(Admission::Counted, Admission::Refused);
        }
        let note = if *admission != Admission::Counted {
            "event refused"
        } else if self.kind.system == System::Fide && !rules.fide.has_pace(self.kind.pace, game, &self.cards) {
            self.other_paces += 1;
            "time control of another list"
        } else {
            return true;
        };
        Seat::both(game)
            .into_iter()
            .for_each(|seat| self.ledger.record(seat, || Working { note, ..Working::default() }));
        false
    }

    /// The events that have games in the month just rated, each with its number of games.
    pub fn events(&self) -> impl Iterator<Item = (usize, usize)> {
        let events = self.stage.games_in(self.month).iter().map(|game| game.event as usize);
        let counts = events.counts_with_hasher(rustc_hash::FxBuildHasher);
        counts.into_iter().sorted_by_key(|&(event, _)| self.event_order[event])
    }

    pub fn event_name(&self, event: usize) -> &'a str {
        &self.results.events[self.stage.events[event].name as usize]
    }

    /// Everyone whose rating was worked out in the month just rated.
    pub fn points(&self) -> impl Iterator<Item = (Account, Point)> {
        (0..).map(Account).zip(&self.cards).filter_map(|(account, card)| {
            let step = card.step_in(self.month)?;
            let point = Point {
                month: step.month,
                base: step.base.to_f64(),
                sum: step.sum.to_f64(),
                rating: step.rating.to_f64(),
                change: self.change(card),
                games: card.games,
                status: step.status,
                deviation: self.deviation(card),
            };
            Some((account, point))
        })
    }

    fn change(&self, card: &Card) -> Option<f64> {
        match card.step_in(self.month) {
            // A first FIDE rating does not start from any figure.
            Some(step) if step.status == Status::New && self.kind.system == System::Fide => None,
            Some(step) => Some((step.rating - step.base).to_f64()),
            None => card.rating.map(|_| 0.0),
        }
    }

    fn deviation(&self, card: &Card) -> Option<f64> {
        (self.kind.system == System::Glicko2).then(|| self.stage.rules.glicko2.state(card, self.month).deviation)
    }

    /// The list after the month just rated, with everyone on it: [`List::listed`] takes out the unrated.
    pub fn list(&self, is_estimate: bool) -> List {
        let inactive_months = match self.kind.system {
            System::Hero => Some(self.stage.rules.hero.inactive_months),
            System::Fide => Some(self.stage.rules.fide.inactive_months),
            System::Weiqi | System::Glicko2 => None,
        };
        let entries = self.register.open_accounts().map(|(account, person)| {
            let card = &self.cards[account.index()];
            let step = card.step_in(self.month);
            let is_inactive = inactive_months.is_some_and(|months| self.month - card.last_played >= months.into());
            let status = match step {
                Some(step) => step.status,
                None if card.rating.is_none() => Status::Unrated,
                None if is_inactive => Status::Inactive,
                None => Status::Listed,
            };
            Entry {
                rank: None,
                player: person.name.clone(),
                rating: step.map(|step| step.rating).or(card.rating).map_or(0.0, Points::to_f64),
                change: self.change(card),
                games: card.games,
                status,
                sex: person.sex,
                team: person.team.clone(),
                aliases: person.aliases.clone(),
                deviation: self.deviation(card),
            }
        });
        let is_published = self.stage.last.is_some();
        List { kind: self.kind, month: self.month, is_estimate, is_published, entries: entries.collect() }.ranked()
    }
}
