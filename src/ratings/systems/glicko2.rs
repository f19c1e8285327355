//! Mark Glickman's Glicko-2, from the skillratings crate, with monthly periods.

use std::f64::consts::{LN_10, PI};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2_rating_period};

use super::{Ledger, Period, Seat, Working};
use crate::ratings::card::{Card, Step};
use crate::ratings::people::Account;
use crate::ratings::points::Points;
use crate::ratings::{Error, Month, Status};

/// By half points.
const OUTCOMES: [Outcomes; 3] = [Outcomes::LOSS, Outcomes::DRAW, Outcomes::WIN];

/// The numbers of `[ratings.glicko2]`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    rating: u16,
    deviation: f64,
    volatility: f64,
    tau: f64,
}

impl Default for Rules {
    fn default() -> Self {
        Self { rating: 1500, deviation: 350.0, volatility: 0.06, tau: 0.5 }
    }
}

impl Rules {
    /// Outside these ranges the search for the new volatility need not end.
    pub(in crate::ratings) fn check(&self) -> Result<(), Error> {
        let limits = [
            ("deviation", self.deviation, 1.0, 350.0),
            ("volatility", self.volatility, 0.001, 1.0),
            ("tau", self.tau, 0.01, 5.0),
        ];
        match limits.into_iter().find(|&(_, value, low, high)| !(low..=high).contains(&value)) {
            Some((key, _, low, high)) => Err(Error::Glicko2Setting { key, low, high }),
            None => Ok(()),
        }
    }

    /// The state at the end of `month`, with the deviation grown over the months without a game.
    pub(in crate::ratings) fn state(&self, card: &Card, month: Month) -> Glicko2Rating {
        let Some(last) = card.glicko else {
            let rating = card.rating.map_or(self.rating.into(), Points::to_f64);
            return Glicko2Rating { rating, deviation: self.deviation, volatility: self.volatility };
        };
        // n idle months add n times the variance of one.
        let volatility = last.volatility * f64::from(month - card.last_played).sqrt();
        Glicko2Rating { deviation: decay_deviation(&Glicko2Rating { volatility, ..last }).deviation, ..last }
    }

    pub(in crate::ratings) fn rate<'a>(&self, period: &Period<'a>, cards: &mut [Card], ledger: &mut Ledger<'a>) {
        let month = period.month;
        let before = |account: Account| self.state(&cards[account.index()], month + -1);
        let mut seats: Vec<_> = period.seats().map(|seat| (seat.player(), seat)).collect();
        seats.par_sort_by_key(|(player, _)| *player);

        let config = Glicko2Config { tau: self.tau, ..Glicko2Config::default() };
        let update = |games: &mut Vec<(Glicko2Rating, Outcomes)>, seats: &[(_, Seat)]| {
            games.clear();
            games.extend(
                seats.iter().map(|(_, seat)| (before(seat.opponent()), OUTCOMES[usize::from(seat.half_points())])),
            );
            // A fixed order of addition makes the last digit independent of the order of the rows.
            games.sort_unstable_by_key(|(other, outcome)| {
                (other.rating.to_bits(), other.deviation.to_bits(), *outcome as u8)
            });
            let old = before(seats[0].0);
            (old, glicko2_rating_period(&old, games, &config))
        };
        let updates: Vec<_> = seats.par_chunk_by(|a, b| a.0 == b.0).map_init(Vec::new, update).collect();

        let players = || seats.chunk_by(|a, b| a.0 == b.0).zip(&updates);
        for (seats, (old, new)) in players() {
            seats
                .iter()
                .for_each(|&(_, seat)| ledger.record(seat, || working(seat, old, new, &before(seat.opponent()))));
        }
        for (seats, (old, new)) in players() {
            let card = &mut cards[seats[0].0.index()];
            card.tally.games = seats.len() as u32;
            card.take_tally(month);
            let status = if card.rating.is_some() { Status::Listed } else { Status::New };
            let (base, rating) = (Points::from_f64(old.rating), Points::from_f64(new.rating));
            card.settle(Step { month, base, sum: rating - base, rating, status });
            card.glicko = Some(*new);
        }
    }
}

/// A game's share of the month's change, in Elo's terms: `K = q × RD′² × g(RD of the opponent)`.
fn working(seat: Seat, old: &Glicko2Rating, new: &Glicko2Rating, other: &Glicko2Rating) -> Working {
    const Q: f64 = LN_10 / 400.0;
    let g = (1.0 + 3.0 * (Q * other.deviation / PI).powi(2)).sqrt().recip();
    let expected = 1.0 / (1.0 + libm::exp(Q * g * (other.rating - old.rating)));
    let k = Q * new.deviation.powi(2) * g;
    Working {
        ratings: [old, other].map(|state| Some(Points::from_f64(state.rating))),
        expected: Some(expected),
        k: Some(k),
        change: Some(k * (seat.score() - expected)),
        note: "",
    }
}
