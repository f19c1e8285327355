//! The hero list's first year: section 6 of its rules.

use super::hero::{Rules, elo};
use super::{Ledger, Period, Seat, Working};
use crate::ratings::Status;
use crate::ratings::card::{Card, Step};
use crate::ratings::points::Points;

/// Rates a whole year, each event as a period of its own, and lists those who gained.
pub(in crate::ratings) fn rate<'a>(rules: &Rules, year: &Period<'a>, cards: &mut [Card], ledger: &mut Ledger<'a>) {
    let start = Points::whole(rules.bootstrap_rating);
    let mut ratings = vec![start; cards.len()];
    let mut event_sums = vec![None; cards.len()];
    for event in year.by_event() {
        let seats = || event.iter().flat_map(|game| Seat::both(game));
        for seat in seats() {
            let player = seat.player().index();
            let (change, working) = elo(rules.bootstrap_k, seat, [ratings[player], ratings[seat.opponent().index()]]);
            ledger.record(seat, || Working { note: "first year", ..working });
            *event_sums[player].get_or_insert(Points(0)) += change;
            cards[player].tally.sum += change;
            cards[player].tally.games += 1;
            cards[player].last_played = cards[player].last_played.max(seat.game.day.month());
        }
        for player in seats().map(|seat| seat.player().index()) {
            if let Some(sum) = event_sums[player].take() {
                // Under 2201, the next event starts from 2200 again.
                ratings[player] = (ratings[player] + sum).rounded(0).max(start);
            }
        }
    }
    for card in cards.iter_mut().filter(|card| card.tally.games > 0) {
        let last_played = card.last_played;
        let sum = card.take_tally(last_played).sum;
        if sum >= Points::whole(rules.entry_gain) && rules.has_enough_games(card, year.month) {
            let base = Points::whole(rules.unrated);
            card.settle(Step { month: year.month, base, sum, rating: (base + sum).rounded(0), status: Status::New });
        }
    }
}
