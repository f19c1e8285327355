//! What every system knows about a player.

use super::Status;
use super::calendar::Month;
use super::people::Start;
use super::points::Points;

/// How a rating moved in one month: `base + sum`, rounded and capped as the system says, is `rating`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Step {
    pub month: Month,
    pub base: Points,
    pub sum: Points,
    pub rating: Points,
    pub status: Status,
}

/// One player's games in one month, added up.
#[derive(Debug, Default, Clone, Copy)]
pub(super) struct Tally {
    pub games: u32,
    /// Against rated opponents.
    pub rated_games: u32,
    pub half_points: u32,
    /// The changes; for a player without a FIDE rating, the opponents' ratings.
    pub sum: Points,
    pub first_event: Option<u32>,
    pub has_second_event: bool,
}

#[derive(Debug, Default, Clone)]
pub(super) struct Card {
    pub rating: Option<Points>,
    /// The month that is being rated; empty between months.
    pub tally: Tally,
    /// Recent months played without a rating, the oldest first.
    pub trial: Vec<(Month, Tally)>,
    /// When the hero list must look at this player again even without a game.
    pub next_review: Option<Month>,
    pub peak: Points,
    /// The running total.
    pub games: u32,
    /// The games that count towards a lower K.
    pub experience: u32,
    /// The roster gave a rating but not the games behind it.
    pub has_uncounted_past: bool,
    /// Whether FIDE's rule on a first event without a score has had its turn.
    pub has_had_first_event: bool,
    pub birth_year: Option<i16>,
    pub last_played: Month,
    pub last_step: Option<Step>,
    /// Glicko-2's rating, deviation and volatility after `last_played`, unrounded.
    pub glicko: Option<skillratings::glicko2::Glicko2Rating>,
}

impl Card {
    /// A card for someone who joins before the month `first`, in a system with this many decimals.
    pub fn new(start: &Start, first: Month, decimals: u8) -> Self {
        let rating = start.rating.map(|rating| rating.rounded(decimals));
        Self {
            rating,
            peak: rating.max(start.peak).unwrap_or_default(),
            games: start.games.unwrap_or(0),
            experience: start.games.unwrap_or(0),
            has_uncounted_past: rating.is_some() && start.games.is_none(),
            last_played: first + -1,
            ..Self::default()
        }
    }

    /// Ends the month's tally, adding its games to the total.
    pub fn take_tally(&mut self, month: Month) -> Tally {
        if self.tally.games > 0 {
            self.games = self.games.saturating_add(self.tally.games);
            self.last_played = month;
        }
        std::mem::take(&mut self.tally)
    }

    /// Forgets the trial months that are not among the last `months`, up to and including `month`.
    pub fn limit_trial(&mut self, month: Month, months: u16) {
        self.trial.retain(|(played, _)| month - *played < months.into());
    }

    pub fn settle(&mut self, step: Step) {
        self.rating = (step.status != Status::Delisted).then_some(step.rating);
        self.peak = self.peak.max(step.rating);
        self.last_step = Some(step);
        // The games that earned a rating cannot earn a second one.
        self.trial = Vec::new();
    }

    /// The month's step, if the rating was worked out in it.
    pub fn step_in(&self, month: Month) -> Option<Step> {
        self.last_step.filter(|step| step.month == month)
    }

    /// Takes in a second card of the same person. The higher rating continues; the games of both were played.
    pub fn absorb(&mut self, mut other: Self) {
        if other.rating > self.rating {
            std::mem::swap(self, &mut other);
        }
        self.peak = self.peak.max(other.peak);
        self.games = self.games.saturating_add(other.games);
        self.experience = self.experience.saturating_add(other.experience);
        self.has_uncounted_past |= other.has_uncounted_past;
        self.has_had_first_event |= other.has_had_first_event;
        self.last_played = self.last_played.max(other.last_played);
        if self.rating.is_none() {
            self.trial.extend(other.trial);
            self.trial.sort_by_key(|(month, _)| *month);
        }
    }
}
