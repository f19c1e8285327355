//! The four systems. Each is one function that rates a month, in a file that can be read against its text.

pub mod bootstrap;
pub mod fide;
mod fide_tables;
pub mod glicko2;
pub mod hero;
pub mod weiqi;

use std::rc::Rc;

use super::calendar::Month;
use super::people::Account;
use super::points::Points;
use super::stage::Game;

/// One month's games from events that count, in the order of play.
pub(super) struct Period<'a> {
    pub month: Month,
    pub games: Vec<&'a Game>,
    /// Each event's place, by its end and then its name.
    pub event_order: Rc<[u32]>,
}

impl<'a> Period<'a> {
    /// Each game from red's side and then from black's.
    pub fn seats(&self) -> impl Iterator<Item = Seat<'a>> {
        self.games.iter().flat_map(|game| Seat::both(game))
    }

    /// The games of each event, in the order in which the events ended.
    pub fn by_event(&self) -> Vec<Vec<&'a Game>> {
        let mut games = self.games.clone();
        games.sort_by_key(|game| self.event_order[game.event as usize]);
        games.chunk_by(|a, b| a.event == b.event).map(<[_]>::to_vec).collect()
    }
}

/// A game as one of its players saw it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Seat<'a> {
    pub game: &'a Game,
    /// 0 for red, 1 for black.
    pub side: usize,
}

impl<'a> Seat<'a> {
    pub fn both(game: &'a Game) -> [Self; 2] {
        [0, 1].map(|side| Self { game, side })
    }

    pub fn player(self) -> Account {
        self.game.players[self.side]
    }

    pub fn opponent(self) -> Account {
        self.game.players[1 - self.side]
    }

    pub fn half_points(self) -> u8 {
        self.game.half_points[self.side]
    }

    pub fn score(self) -> f64 {
        f64::from(self.half_points()) / 2.0
    }
}

/// The working of one game for one player.
#[derive(Debug, Default, Clone, Copy)]
pub(super) struct Working {
    /// The player's and the opponent's, as the formula used them.
    pub ratings: [Option<Points>; 2],
    pub expected: Option<f64>,
    pub k: Option<f64>,
    pub change: Option<f64>,
    /// Why the usual formula does not apply.
    pub note: &'static str,
}

/// Collects the workings for an export; otherwise it costs nothing.
#[derive(Debug, Default)]
pub(super) struct Ledger<'a> {
    pub lines: Option<Vec<(Seat<'a>, Working)>>,
}

impl<'a> Ledger<'a> {
    pub fn record(&mut self, seat: Seat<'a>, working: impl FnOnce() -> Working) {
        if let Some(lines) = &mut self.lines {
            lines.push((seat, working()));
        }
    }
}
