//! Gets the missing games analysed and stored.
//!
//! An analysis is a pure function of the moves and the [`Profile`](crate::verdicts::Profile). [`select`] finds the profile, the [`Ledger`] hands
//! out what that lacks and saves the results, and an [`Analyst`] on each core applies the [`method`].

mod analyst;
mod backlog;
pub mod duration;
mod launch;
mod ledger;
mod local;
pub mod method;
pub mod progress;
mod selection;
mod settings;
pub mod status;
mod stop;

pub use self::analyst::{Analyst, Outcome, Task, Workshop};
pub use self::backlog::Backlog;
pub use self::launch::ProfileError;
pub use self::ledger::{LastRun, Ledger, RunState};
pub use self::local::analyse_locally;
pub use self::selection::{Request, Selected, analyse_one, promote_if_caught_up, select};
pub use self::settings::Settings;
pub use self::stop::Stop;

/// Why a run of analysis could not go on.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum AnalysisError {
    #[error(transparent)]
    Store(#[from] crate::store::StoreError),
    #[error(transparent)]
    Profile(#[from] ProfileError),
    #[error("the engine changed during the run: {0}; nothing that it said since was stored")]
    EngineChanged(String),
    #[error("the engine kept failing on this game: {0}")]
    GameFailed(String),
    #[error(
        "the engine failed on {games} games in a row, last because {reason}\n\
         an engine that crashes often can still be used with --isolate-searches"
    )]
    KeepsFailing { games: u32, reason: String },
}
