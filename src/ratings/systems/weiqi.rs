//! The Chinese professional go list (中国围棋职业棋手等级分).

use serde::{Deserialize, Serialize};

use super::fide_tables::expected_percent;
use super::{Ledger, Period, Seat, Working};
use crate::ratings::Status;
use crate::ratings::card::{Card, Step};
use crate::ratings::points::Points;

/// The numbers of `[ratings.weiqi]`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    k: u8,
    newcomer: u16,
}

impl Default for Rules {
    fn default() -> Self {
        Self { k: 10, newcomer: 2240 }
    }
}

impl Rules {
    /// Ratings roll: each game starts from where the one before left them.
    pub(in crate::ratings) fn rate<'a>(&self, period: &Period<'a>, cards: &mut [Card], ledger: &mut Ledger<'a>) {
        let at_start = |card: &Card| card.rating.unwrap_or(Points::whole(self.newcomer));
        for game in &period.games {
            let before = game.players.map(|player| at_start(&cards[player.index()]) + cards[player.index()].tally.sum);
            for seat in Seat::both(game) {
                let (own, other) = (before[seat.side], before[1 - seat.side]);
                let expected = expected_percent((own - other).to_whole());
                let change = Points(i64::from(self.k) * (50 * i64::from(seat.half_points()) - expected)).rounded(1);
                let tally = &mut cards[seat.player().index()].tally;
                tally.sum += change;
                tally.games += 1;
                ledger.record(seat, || Working {
                    ratings: [Some(own), Some(other)],
                    expected: Some(expected as f64 / 100.0),
                    k: Some(self.k.into()),
                    change: Some(change.to_f64()),
                    note: "",
                });
            }
        }
        for card in cards.iter_mut().filter(|card| card.tally.games > 0) {
            let (base, sum) = (at_start(card), card.take_tally(period.month).sum);
            let status = if card.rating.is_some() { Status::Listed } else { Status::New };
            card.settle(Step { month: period.month, base, sum, rating: base + sum, status });
        }
    }
}
