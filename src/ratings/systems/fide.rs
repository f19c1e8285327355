//! FIDE's rating regulations of March 2024, with the change of October 2025.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::fide_tables::{difference, expected_percent};
use super::{Ledger, Period, Seat, Working};
use crate::ratings::card::{Card, Step};
use crate::ratings::people::Account;
use crate::ratings::points::{Points, divide_rounding};
use crate::ratings::stage::Game;
use crate::ratings::{Month, Pace, Status};

/// The numbers of `[ratings.fide]`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    difference_cap: u16,
    uncapped_rating: u16,
    uncapped_from: Month,
    k_new: u8,
    k_established: u8,
    k_top: u8,
    k_junior: u8,
    established_games: u32,
    top_rating: u16,
    junior_age: u8,
    junior_rating: u16,
    k_times_games: u32,
    entry_games: u32,
    entry_months: u16,
    entry_draws: u8,
    entry_opponent: u16,
    entry_cap: u16,
    floor: u16,
    pub inactive_months: u16,
    /// Pairs of a rating and the least time for a standard game if either player has it.
    standard_minutes: Vec<(u16, u16)>,
    /// Rapid is over the first and under the second.
    rapid_minutes: (u16, u16),
    /// Blitz is over the first and up to the second.
    blitz_minutes: (u16, u16),
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            difference_cap: 400,
            uncapped_rating: 2650,
            uncapped_from: Month::new(2025, 10),
            k_new: 40,
            k_established: 20,
            k_top: 10,
            k_junior: 40,
            established_games: 30,
            top_rating: 2400,
            junior_age: 18,
            junior_rating: 2300,
            k_times_games: 700,
            entry_games: 5,
            entry_months: 26,
            entry_draws: 2,
            entry_opponent: 1800,
            entry_cap: 2200,
            floor: 1400,
            inactive_months: 12,
            standard_minutes: vec![(2400, 120), (1800, 90), (0, 60)],
            rapid_minutes: (10, 60),
            blitz_minutes: (3, 10),
        }
    }
}

impl Rules {
    /// Whether the game's time control belongs to this list.
    pub(in crate::ratings) fn has_pace(&self, pace: Pace, game: &Game, cards: &[Card]) -> bool {
        let Some(minutes) = game.minutes.map(|minutes| minutes.to_f64()) else { return true };
        match pace {
            Pace::Standard => {
                let highest = game.players.iter().filter_map(|player| cards[player.index()].rating).max();
                let applies = |rating| highest.unwrap_or_default() >= Points::whole(rating);
                self.standard_minutes.iter().all(|&(rating, least)| !applies(rating) || minutes >= least.into())
            }
            Pace::Rapid => minutes > self.rapid_minutes.0.into() && minutes < self.rapid_minutes.1.into(),
            Pace::Blitz => minutes > self.blitz_minutes.0.into() && minutes <= self.blitz_minutes.1.into(),
        }
    }

    /// Cards change only after the last game, so every game sees the state at the start of the month.
    pub(in crate::ratings) fn rate<'a>(&self, period: &Period<'a>, cards: &mut [Card], ledger: &mut Ledger<'a>) {
        let ignored = scoreless_first_events(period, cards);
        let is_ignored = |seat: Seat| ignored.contains(&(seat.player(), seat.game.event));
        // K depends on the number of games, so they are counted first.
        for seat in period.seats().filter(|&seat| !is_ignored(seat)) {
            cards[seat.player().index()].tally.games += u32::from(cards[seat.opponent().index()].rating.is_some());
        }
        for seat in period.seats() {
            let opponent = cards[seat.opponent().index()].rating;
            let card = &mut cards[seat.player().index()];
            let ratings = [card.rating, opponent];
            let noted = |note| Working { ratings, note, ..Working::default() };
            let working = match ratings {
                [_, None] => noted("opponent unrated"),
                [None, Some(_)] if is_ignored(seat) => noted("first event, without a score"),
                [None, Some(other)] => {
                    card.tally.sum += other;
                    card.tally.half_points += u32::from(seat.half_points());
                    noted("towards a first rating")
                }
                [Some(own), Some(other)] => {
                    let (k, expected) = (self.k(card, own, period.month), self.expected(own, other, period.month));
                    let change = Points(i64::from(k) * (50 * i64::from(seat.half_points()) - expected));
                    card.tally.sum += change;
                    let (expected, k) = (Some(expected as f64 / 100.0), Some(k.into()));
                    Working { expected, k, change: Some(change.to_f64()), ..noted("") }
                }
            };
            ledger.record(seat, || working);
        }
        let floor = Points::whole(self.floor);
        for card in cards.iter_mut().filter(|card| card.tally.games > 0 || card.rating.is_some_and(|own| own < floor)) {
            self.close(card, period.month);
        }
    }

    /// PD in hundredths, with the 400-point rule.
    fn expected(&self, own: Points, other: Points, month: Month) -> i64 {
        let (lead, cap) = ((own - other).to_whole(), i64::from(self.difference_cap));
        let is_exempt = month >= self.uncapped_from && own >= Points::whole(self.uncapped_rating);
        expected_percent(if is_exempt { lead } else { lead.clamp(-cap, cap) })
    }

    fn k(&self, card: &Card, rating: Points, month: Month) -> u32 {
        let is_junior =
            card.birth_year.is_some_and(|born| i32::from(month.year()) - i32::from(born) <= self.junior_age.into());
        let k = if card.peak >= Points::whole(self.top_rating) {
            self.k_top
        } else if is_junior && rating < Points::whole(self.junior_rating) {
            self.k_junior
        } else if card.experience < self.established_games && !card.has_uncounted_past {
            self.k_new
        } else {
            self.k_established
        };
        u32::from(k).min(self.k_times_games / card.tally.games)
    }

    fn close(&self, card: &mut Card, month: Month) {
        let tally = card.take_tally(month);
        let Some(base) = card.rating else {
            card.trial.push((month, tally));
            card.limit_trial(month, self.entry_months);
            return self.enter(card, month);
        };
        card.experience = card.experience.saturating_add(tally.games);
        let rating = base + tally.sum.rounded(0);
        let status = if rating >= Points::whole(self.floor) { Status::Listed } else { Status::Delisted };
        card.settle(Step { month, base, sum: tally.sum, rating, status });
        if status == Status::Delisted {
            (card.has_uncounted_past, card.has_had_first_event) = (false, false);
        }
    }

    /// The first rating: the opponents' mean plus dp, with two hypothetical draws among the games.
    fn enter(&self, card: &mut Card, month: Month) {
        let trial = || card.trial.iter().map(|(_, tally)| tally);
        let played: u32 = trial().map(|tally| tally.games).sum();
        if played < self.entry_games.max(1) {
            return;
        }
        let draws = i64::from(self.entry_draws);
        let games = i64::from(played) + draws;
        let total =
            trial().map(|tally| tally.sum).sum::<Points>() + Points::whole(draws * i64::from(self.entry_opponent));
        let half_points = trial().map(|tally| i64::from(tally.half_points)).sum::<i64>() + draws;
        let dp = difference(divide_rounding(50 * half_points, games));
        let rating = Points::whole((divide_rounding(total.to_whole(), games) + dp).min(self.entry_cap.into()));
        if rating >= Points::whole(self.floor) {
            card.experience = played;
            let base = Points(divide_rounding(total.0, games));
            card.settle(Step { month, base, sum: Points::whole(dp), rating, status: Status::New });
        }
    }
}

/// The unrated players whose first event against rated opponents is in this period and brought no score, with it.
fn scoreless_first_events(period: &Period, cards: &mut [Card]) -> FxHashSet<(Account, u32)> {
    let mut scoreless = FxHashSet::default();
    for event in period.by_event() {
        let is_debut = |seat: &Seat| {
            let card = &cards[seat.player().index()];
            card.rating.is_none() && !card.has_had_first_event && cards[seat.opponent().index()].rating.is_some()
        };
        let debuts: Vec<Seat> = event.iter().flat_map(|game| Seat::both(game)).filter(is_debut).collect();
        scoreless.extend(debuts.iter().map(|seat| (seat.player(), seat.game.event)));
        for seat in debuts {
            cards[seat.player().index()].has_had_first_event = true;
            if seat.half_points() > 0 {
                scoreless.remove(&(seat.player(), seat.game.event));
            }
        }
    }
    scoreless
}
