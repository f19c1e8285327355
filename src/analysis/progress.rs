//! Shows how far a run has got: a bar on a terminal, plain log lines elsewhere.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::duration;
use crate::terminal;

/// Prints one line on standard error. Without a terminal it goes to a log, so it starts with the time.
pub fn say(message: &str) {
    let mut stderr = io::stderr();
    let time = if stderr.is_terminal() { String::new() } else { format!("{:.0} ", jiff::Timestamp::now()) };
    // With standard error gone there is nobody left to tell.
    let _ = stderr.write_all(format!("{time}{}\n", terminal::plain(message)).as_bytes());
}

/// The count of a run's games.
#[derive(Debug)]
pub(super) struct Progress {
    bar: ProgressBar,
    started: Instant,
    log_every: Duration,
    last_logged: Instant,
    games: u64,
    plies: u64,
    games_done: u64,
    plies_done: u64,
}

impl Progress {
    pub fn new(games: u64, plies: u64, log_every: Duration) -> Self {
        let style = ProgressStyle::with_template("{bar:24} {wide_msg}").expect("the template is valid");
        let (bar, started) = (ProgressBar::new(plies).with_style(style), Instant::now());
        Self { bar, started, log_every, last_logged: started, games, plies, games_done: 0, plies_done: 0 }
    }

    pub fn advance(&mut self, games: u32, plies: u32) {
        self.games_done += u64::from(games);
        self.plies_done += u64::from(plies);
    }

    pub fn seconds(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    pub fn games_per_second(&self) -> f64 {
        self.games_done as f64 / self.seconds().max(f64::EPSILON)
    }

    pub fn games_left(&self) -> u64 {
        self.games - self.games_done
    }

    /// Time goes with plies rather than games, whose lengths differ.
    pub fn seconds_per_ply(&self) -> Option<f64> {
        (self.plies_done > 0).then(|| self.seconds() / self.plies_done as f64)
    }

    pub fn show(&mut self) {
        if !self.bar.is_hidden() {
            self.bar.set_position(self.plies_done);
            self.bar.set_message(self.line());
        } else if self.last_logged.elapsed() >= self.log_every {
            self.last_logged = Instant::now();
            say(&self.line());
        }
    }

    /// Prints a line above the bar.
    pub fn say(&self, message: &str) {
        self.bar.suspend(|| say(message));
    }

    fn line(&self) -> String {
        let left = |pace: f64| format!(", {} left", duration::rough(pace * (self.plies - self.plies_done) as f64));
        let (rate, left) = (self.games_per_second(), self.seconds_per_ply().map(left).unwrap_or_default());
        format!("{} of {} games, {rate:.2} games a second{left}", self.games_done, self.games)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
