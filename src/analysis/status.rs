//! The state of a store, for people and for monitoring.

use std::fmt::Write;

use serde::Serialize;

use super::{LastRun, RunState};
use crate::store::{Counts, Store, StoreError};
use crate::verdicts::Profile;

/// How far one profile has got.
#[derive(Debug, Clone, Serialize)]
pub struct ProfileStatus {
    /// Its id.
    pub id: String,
    /// What it is.
    #[serde(flatten)]
    pub profile: Profile,
    /// Whether `analyze` fills it.
    pub active: bool,
    /// Whether the boards use it.
    pub boards: bool,
    /// Games with an analysis.
    pub analysed: u64,
    /// Games on which the engine failed.
    pub failed: u64,
    /// The other games.
    pub waiting: u64,
    /// The time that those will take at the pace of its last run.
    pub seconds_left: Option<f64>,
}

/// What is imported and analysed.
#[derive(Debug, Clone, Serialize)]
pub struct Status {
    /// The size of the library.
    #[serde(flatten)]
    pub counts: Counts,
    /// Games that the active profile has analysed.
    pub analysed: u64,
    /// Games on which it failed.
    pub failed: u64,
    /// Games that it has yet to try.
    pub waiting: u64,
    /// The time that those will take.
    pub seconds_left: Option<f64>,
    /// The latest run of analysis.
    pub last_run: Option<LastRun>,
    /// Every profile, oldest first.
    pub profiles: Vec<ProfileStatus>,
}

impl Status {
    /// Reads the state at one instant, also while another process writes.
    pub fn of(store: &Store) -> Result<Self, StoreError> {
        let _snapshot = store.snapshot()?;
        let (counts, active) = (store.counts()?, store.active_profile()?.map(|active| active.key));
        let mut profiles = Vec::new();
        for stored in store.profiles()? {
            let coverage = store.coverage(stored.key)?;
            let pace = if coverage.waiting == 0 { Some(0.0) } else { stored.seconds_per_ply };
            profiles.push(ProfileStatus {
                id: stored.profile.id(),
                profile: stored.profile,
                active: active == Some(stored.key),
                boards: store.board_profile(None)?.key == stored.key,
                analysed: coverage.analysed,
                failed: coverage.failed,
                waiting: coverage.waiting,
                seconds_left: pace.map(|pace| (pace * coverage.waiting_plies as f64).ceil()),
            });
        }
        let (analysed, failed, waiting, seconds_left) = match profiles.iter().find(|profile| profile.active) {
            Some(active) => (active.analysed, active.failed, active.waiting, active.seconds_left),
            None => (0, 0, counts.games, None),
        };
        Ok(Self { counts, analysed, failed, waiting, seconds_left, last_run: LastRun::of(store)?, profiles })
    }

    /// The Prometheus text format, for node_exporter's textfile collector.
    pub fn to_prometheus(&self) -> String {
        let count = |count: u64| Some(count as f64);
        let flag = |is_set: bool| f64::from(u8::from(is_set));
        let run = self.last_run.as_ref();
        let state = run.map(|run| run.state);
        let is_behind = self.profiles.iter().any(|profile| profile.active != profile.boards);
        let gauges = [
            ("games", "Stored games.", count(self.counts.games)),
            ("players", "Recognised players.", count(self.counts.players)),
            ("rejected_records", "Records and files that could not be read.", count(self.counts.rejects)),
            ("analysed_games", "Games that the active profile has analysed.", count(self.analysed)),
            ("failed_games", "Games on which the active profile's engine failed.", count(self.failed)),
            ("waiting_games", "Games that the active profile has yet to try.", count(self.waiting)),
            ("analysis_remaining_seconds", "The time that the waiting games will take.", self.seconds_left),
            (
                "boards_on_old_profile",
                "1 while the boards wait for the active profile to catch up.",
                Some(flag(is_behind)),
            ),
            ("analysis_running", "1 while an analysis runs.", Some(flag(state == Some(RunState::Running)))),
            (
                "last_run_failed",
                "1 if the latest analysis ended with an error or was killed.",
                Some(flag(matches!(state, Some(RunState::Failed | RunState::Killed)))),
            ),
            (
                "last_run_timestamp_seconds",
                "When the latest analysis last reported.",
                run.map(|run| run.updated.as_second() as f64),
            ),
            ("last_run_games_per_second", "The speed of the latest analysis.", run.map(|run| run.games_per_second)),
        ];
        let mut text = String::new();
        for (name, help, value) in gauges {
            if let Some(value) = value {
                writeln!(text, "# HELP xqrank_{name} {help}\n# TYPE xqrank_{name} gauge\nxqrank_{name} {value}")
                    .expect("a string takes any text");
            }
        }
        text
    }
}
