//! The books of one run: hands out the missing games and saves what comes back, whoever did the work.

use std::time::{Duration, Instant};

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::progress::{Progress, say};
use super::{Backlog, Outcome, Stop, Task, duration};
use crate::store::analyses::StoredProfile;
use crate::store::{LineKey, Store, StoreError};
use crate::terminal::count;

const LAST_RUN: &str = "analysis.last-run";
/// How often a run tells `status` that it is alive.
const HEARTBEAT: Duration = Duration::from_secs(2);
/// A run that has been silent for this long was killed.
const SILENCE: SignedDuration = SignedDuration::from_secs(60);

/// Where a run of analysis stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RunState {
    /// It is going on.
    Running,
    /// Every game was tried.
    Complete,
    /// `--for` ran out.
    OutOfTime,
    /// A signal wound it down.
    Interrupted,
    /// It ended with an error.
    Failed,
    /// It fell silent without ending.
    Killed,
}

/// The latest run of analysis, for monitoring.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LastRun {
    /// Where it stands.
    pub state: RunState,
    /// When it last reported.
    pub updated: Timestamp,
    /// The games that it analysed.
    pub analysed: u64,
    /// The games on which the engine failed.
    pub failed: u64,
    /// Its speed.
    pub games_per_second: f64,
}

impl LastRun {
    fn new(state: RunState) -> Self {
        Self { state, updated: Timestamp::now(), analysed: 0, failed: 0, games_per_second: 0.0 }
    }

    /// The store's latest run.
    pub fn of(store: &Store) -> Result<Option<Self>, StoreError> {
        let mut run: Option<Self> = store.setting(LAST_RUN)?;
        if let Some(Self { state: state @ RunState::Running, updated, .. }) = &mut run
            && updated.duration_until(Timestamp::now()) > SILENCE
        {
            *state = RunState::Killed;
        }
        Ok(run)
    }

    /// Notes that the command failed, whatever became of the analysis. The caller has the error that matters.
    pub fn note_failure(store: &Store) {
        let run = Self::of(store).ok().flatten().unwrap_or_else(|| Self::new(RunState::Failed));
        let _ = store.set_setting(LAST_RUN, &Self { state: RunState::Failed, updated: Timestamp::now(), ..run });
    }
}

/// The books of one run.
#[derive(Debug)]
pub struct Ledger<'a> {
    store: &'a Store,
    profile: &'a StoredProfile,
    backlog: Backlog,
    progress: Progress,
    run: LastRun,
    last_heartbeat: Instant,
}

impl<'a> Ledger<'a> {
    /// Opens the books.
    pub fn new(
        store: &'a Store,
        profile: &'a StoredProfile,
        backlog: Backlog,
        log_every: Duration,
    ) -> Result<Self, StoreError> {
        let ((games, plies), run) = (backlog.size(), LastRun::new(RunState::Running));
        store.set_setting(LAST_RUN, &run)?;
        say(&format!("profile {} ({}): {} to analyse", profile.profile.id(), profile.profile, count(games, "game")));
        let progress = Progress::new(games, plies, log_every);
        Ok(Self { store, profile, backlog, progress, run, last_heartbeat: Instant::now() })
    }

    /// The store.
    pub fn store(&self) -> &'a Store {
        self.store
    }

    /// The profile that is being filled.
    pub fn profile(&self) -> &'a StoredProfile {
        self.profile
    }

    /// Whether every game has an outcome.
    pub fn is_complete(&self) -> bool {
        self.backlog.is_empty()
    }

    /// The most urgent game that was not handed out yet.
    pub fn next_task(&mut self) -> Result<Option<Task>, StoreError> {
        self.backlog.hand_out().map_or(Ok(None), |line| self.task(line))
    }

    /// The task for a line, unless it has an outcome or was never missing.
    pub fn task(&self, line: LineKey) -> Result<Option<Task>, StoreError> {
        let Some(wanted) = self.backlog.get(line) else { return Ok(None) };
        let lost = || StoreError::Damaged(format!("the moves of line {line} are missing"));
        let game = self.store.line(line)?.ok_or_else(lost)?.game()?;
        Ok(Some(Task { line, game, has_failed_before: wanted.has_failed_before }))
    }

    /// Commits outcomes, ignoring repeats, and shows the progress. Call it now and then even with none.
    pub fn record(&mut self, outcomes: Vec<(LineKey, Outcome)>) -> Result<(), StoreError> {
        if !outcomes.is_empty() {
            let (store, before) = (self.store, self.run.clone());
            let save = || outcomes.into_iter().try_for_each(|(line, outcome)| self.save(line, outcome));
            store.atomically(save).inspect_err(|_| self.run = before)?;
        }
        if self.last_heartbeat.elapsed() >= HEARTBEAT {
            self.beat()?;
        }
        self.progress.show();
        Ok(())
    }

    /// Prints a line without disturbing the progress bar.
    pub fn say(&self, message: &str) {
        self.progress.say(message);
    }

    /// Closes the books and sums up. `has_failed` says that the run ends with an error.
    pub fn close(mut self, stop: &Stop, has_failed: bool) -> Result<LastRun, StoreError> {
        let (state, ending) = match () {
            () if has_failed => (RunState::Failed, "stopped by an error"),
            () if self.is_complete() => (RunState::Complete, ""),
            () if stop.is_signalled() => (RunState::Interrupted, "interrupted"),
            () => (RunState::OutOfTime, "out of time"),
        };
        self.run.state = state;
        self.beat()?;
        let LastRun { analysed, failed, games_per_second, .. } = self.run;
        let time = duration::rough(self.progress.seconds());
        let mut summary = format!("analysed {} in {time} ({games_per_second:.2} a second)", count(analysed, "game"));
        if failed > 0 {
            summary += &format!("; {failed} failed, see `xqrank status --failed`");
        }
        if state == RunState::Complete {
            self.store.clear_arrivals()?;
        } else {
            summary += &format!("; {ending}, with {} left for the next run", self.progress.games_left());
        }
        if analysed + failed > 0 || state != RunState::Complete {
            self.say(&summary);
        }
        Ok(self.run)
    }

    fn save(&mut self, line: LineKey, outcome: Outcome) -> Result<(), StoreError> {
        let Some(wanted) = self.backlog.get(line) else { return Ok(()) };
        match outcome {
            Outcome::Done(analysis) => {
                self.store.save_analysis(self.profile.key, line, &analysis)?;
                self.run.analysed += u64::from(wanted.games);
            }
            Outcome::Failed(reason) => {
                self.store.save_failure(self.profile.key, line, &reason)?;
                self.run.failed += u64::from(wanted.games);
                self.say(&format!("a game failed: {reason}"));
            }
            Outcome::Abandoned => return Ok(()),
        }
        self.backlog.settle(line);
        self.progress.advance(wanted.games, wanted.plies);
        Ok(())
    }

    fn beat(&mut self) -> Result<(), StoreError> {
        self.last_heartbeat = Instant::now();
        (self.run.updated, self.run.games_per_second) = (Timestamp::now(), self.progress.games_per_second());
        self.store.atomically(|| {
            // Failures take no measure of the engine's speed.
            if let Some(pace) = self.progress.seconds_per_ply().filter(|_| self.run.analysed > 0) {
                self.store.set_pace(self.profile.key, pace)?;
            }
            self.store.set_setting(LAST_RUN, &self.run)
        })
    }
}
