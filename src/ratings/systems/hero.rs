//! The xiangqi hero list (象棋英雄榜), by its rules of October 2026. Section numbers are theirs.

use std::sync::LazyLock;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Ledger, Period, Seat, Working};
use crate::ratings::card::{Card, Step, Tally};
use crate::ratings::points::Points;
use crate::ratings::{Month, Status};

/// The numbers of `[ratings.hero]`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    pub(super) unrated: u16,
    floor: u16,
    k_new: u8,
    k_established: u8,
    k_top: u8,
    established_games: u32,
    established_counts: Counted,
    top_rating: u16,
    unrated_win: u8,
    pub(super) entry_gain: u16,
    entry_rated_games: u32,
    entry_cap: u16,
    entry_months: u16,
    min_games: u32,
    min_games_from: Month,
    pub inactive_months: u16,
    pub(super) bootstrap_rating: u16,
    pub(super) bootstrap_k: u8,
}

/// Which games count towards `established_games`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Counted {
    RatedOpponents,
    AllGames,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            unrated: 2300,
            floor: 2301,
            k_new: 20,
            k_established: 15,
            k_top: 10,
            established_games: 30,
            established_counts: Counted::RatedOpponents,
            top_rating: 2500,
            unrated_win: 3,
            entry_gain: 1,
            entry_rated_games: 2,
            entry_cap: 2500,
            entry_months: 12,
            min_games: 10,
            min_games_from: Month::new(2026, 11),
            inactive_months: 12,
            bootstrap_rating: 2200,
            bootstrap_k: 25,
        }
    }
}

/// §3.1: `K × (W − We)` to two decimals, for a player and an opponent with these ratings.
pub(super) fn elo(k: u8, seat: Seat, [own, other]: [Points; 2]) -> (Points, Working) {
    const TABULATED: i64 = 1000;
    fn curve(lead: i64) -> f64 {
        1.0 / (1.0 + libm::pow(10.0, -lead as f64 / 400.0))
    }
    static TABLE: LazyLock<Vec<f64>> = LazyLock::new(|| (-TABULATED..=TABULATED).map(curve).collect());

    let lead = (own - other).to_whole();
    let expected = if lead.abs() <= TABULATED { TABLE[(lead + TABULATED) as usize] } else { curve(lead) };
    let change = Points::from_f64(f64::from(k) * (seat.score() - expected));
    let ratings = [Some(own), Some(other)];
    (change, Working { ratings, expected: Some(expected), k: Some(k.into()), change: Some(change.to_f64()), note: "" })
}

impl Rules {
    /// Cards change only after the last game, so every game sees the state at the start of the month.
    pub(in crate::ratings) fn rate<'a>(&self, period: &Period<'a>, cards: &mut [Card], ledger: &mut Ledger<'a>) {
        for seat in period.seats() {
            let opponent = cards[seat.opponent().index()].rating;
            let card = &mut cards[seat.player().index()];
            let (change, working) = self.game(seat, card, opponent);
            ledger.record(seat, || working);
            let tally = &mut card.tally;
            tally.sum += change;
            tally.games += 1;
            tally.rated_games += u32::from(opponent.is_some());
            tally.has_second_event |= *tally.first_event.get_or_insert(seat.game.event) != seat.game.event;
        }
        let month = period.month;
        let is_due =
            |card: &&mut Card| card.tally.games > 0 || card.next_review == Some(month) || month == self.min_games_from;
        cards.par_iter_mut().with_min_len(4096).filter(is_due).for_each(|card| self.close(card, month));
    }

    /// §3: one game's change.
    fn game(&self, seat: Seat, card: &Card, opponent: Option<Points>) -> (Points, Working) {
        let ratings = [card.rating, opponent];
        match ratings {
            [Some(own), Some(other)] => elo(self.k(card), seat, [own, other]),
            [Some(_), None] => {
                (Points(0), Working { ratings, change: Some(0.0), note: "opponent unrated", ..Working::default() })
            }
            [None, Some(other)] => {
                let (change, working) = elo(self.k_new, seat, [Points::whole(self.unrated), other]);
                (change, Working { note: "unrated", ..working })
            }
            [None, None] => {
                let change = Points::whole(i64::from(self.unrated_win) * (i64::from(seat.half_points()) - 1));
                (change, Working { change: Some(change.to_f64()), note: "both unrated", ..Working::default() })
            }
        }
    }

    /// §3.1: the table of K, for a rated player.
    fn k(&self, card: &Card) -> u8 {
        let games = match self.established_counts {
            Counted::RatedOpponents => card.experience,
            Counted::AllGames => card.games,
        };
        if card.peak >= Points::whole(self.top_rating) {
            self.k_top
        } else if games >= self.established_games {
            self.k_established
        } else {
            self.k_new
        }
    }

    /// §3.3 and §4: the new rating, entry and delisting.
    fn close(&self, card: &mut Card, month: Month) {
        let tally = card.take_tally(month);
        card.experience = card.experience.saturating_add(tally.rated_games);
        if let Some(base) = card.rating {
            let rating = (base + tally.sum).rounded(0);
            let status = if self.may_stay(card, rating, month) { Status::Listed } else { Status::Delisted };
            if tally.games > 0 || status == Status::Delisted {
                card.settle(Step { month, base, sum: tally.sum, rating, status });
            }
            return;
        }
        card.trial.extend((tally.games > 0).then_some((month, tally)));
        card.limit_trial(month, self.entry_months);
        // The year's sum changes when its oldest month leaves it.
        card.next_review = card.trial.first().map(|(oldest, _)| *oldest + self.entry_months.into());
        if let Some(sum) = self.entry_sum(card, &tally, month) {
            let base = Points::whole(self.unrated);
            let rating = (base + sum).rounded(0).min(Points::whole(self.entry_cap));
            card.settle(Step { month, base, sum, rating, status: Status::New });
        }
    }

    /// §4.1: the Σ△R with which an unrated player enters, if they do.
    fn entry_sum(&self, card: &Card, this_month: &Tally, month: Month) -> Option<Points> {
        let year = || card.trial.iter().map(|(_, tally)| tally);
        let year_sum: Points = year().map(|tally| tally.sum).sum();
        let year_rated_games: u32 = year().map(|tally| tally.rated_games).sum();
        let sum = this_month.sum.max(year_sum);
        let gain = Points::whole(self.entry_gain);
        let is_tested = this_month.rated_games >= self.entry_rated_games
            || this_month.has_second_event
            || (year_rated_games >= self.entry_rated_games && year_sum >= gain);
        (self.has_enough_games(card, month) && sum.rounded(0) >= gain && is_tested).then_some(sum)
    }

    /// §4.2.
    fn may_stay(&self, card: &Card, rating: Points, month: Month) -> bool {
        rating >= Points::whole(self.floor) && self.has_enough_games(card, month)
    }

    pub(super) fn has_enough_games(&self, card: &Card, month: Month) -> bool {
        month < self.min_games_from || card.games >= self.min_games || card.has_uncounted_past
    }
}
