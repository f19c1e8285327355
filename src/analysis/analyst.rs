//! One engine analysing one game after another, and what happens when it fails.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use engine_adapters::{Capabilities, Engine, EngineError, Query, Reply};
use xiangqi::Game;

use super::launch::Launched;
use super::method::{self, Analysis, Calibration, OpeningCache};
use super::{AnalysisError, Stop};
use crate::store::LineKey;
use crate::verdicts::{EngineChoice, Profile};

/// Each attempt has a newly launched engine, whose adapter also repeats a failed search once.
const ATTEMPTS: u32 = 2;
/// So many failed games in a row are the engine's fault, not the games'.
const FAILURES_IN_A_ROW: u32 = 5;

/// A game to analyse.
#[derive(Debug, Clone)]
pub struct Task {
    /// The key of the game's moves.
    pub line: LineKey,
    /// The game.
    pub game: Game,
    /// It failed in an earlier run, so another failure says nothing new about the engine.
    pub has_failed_before: bool,
}

/// What became of a task.
#[derive(Debug)]
pub enum Outcome {
    /// The whole game was analysed.
    Done(Analysis),
    /// The engine kept failing on it, for this reason.
    Failed(String),
    /// The run was stopped.
    Abandoned,
}

/// What the analysts of one profile share.
pub struct Workshop {
    profile: Profile,
    calibration: Calibration,
    choice: EngineChoice,
    timeout: Duration,
    openings: OpeningCache,
    ready: Mutex<Option<Box<dyn Engine>>>,
}

impl Workshop {
    /// A workshop for `profile`, whose engine `choice` starts.
    pub fn new(profile: Profile, calibration: Calibration, choice: EngineChoice, timeout: Duration) -> Arc<Self> {
        Arc::new(Self {
            profile,
            calibration,
            choice,
            timeout,
            openings: OpeningCache::default(),
            ready: Mutex::default(),
        })
    }

    /// Checks that the engine is the profile's, and keeps it for the first analyst.
    pub fn prepare(&self) -> Result<(), AnalysisError> {
        self.launch().map(|engine| self.keep_ready(Some(engine)))
    }

    /// Keeps a running engine of this profile for the first analyst.
    pub(super) fn keep_ready(&self, engine: Option<Box<dyn Engine>>) {
        *self.ready.lock().unwrap_or_else(PoisonError::into_inner) = engine;
    }

    fn launch(&self) -> Result<Box<dyn Engine>, AnalysisError> {
        if let Some(engine) = self.ready.lock().unwrap_or_else(PoisonError::into_inner).take() {
            return Ok(engine);
        }
        let Launched { engine, profile, .. } = Launched::new(&self.choice, self.profile.nodes, self.timeout)?;
        self.profile.difference(&profile).map_or(Ok(engine), |difference| Err(AnalysisError::EngineChanged(difference)))
    }
}

/// One engine's worth of analysis.
pub struct Analyst {
    workshop: Arc<Workshop>,
    engine: Option<Box<dyn Engine>>,
    stop: Stop,
    failures_in_a_row: u32,
    last_failure: String,
}

impl Analyst {
    /// An analyst that launches its engine when it first needs one.
    pub fn new(workshop: Arc<Workshop>, stop: Stop) -> Self {
        Self { workshop, engine: None, stop, failures_in_a_row: 0, last_failure: String::new() }
    }

    /// Analyses a whole game or none of it. An error means that no other game would fare better.
    pub fn analyse(&mut self, task: &Task) -> Result<Outcome, AnalysisError> {
        if self.failures_in_a_row >= FAILURES_IN_A_ROW {
            return Err(AnalysisError::KeepsFailing {
                games: self.failures_in_a_row,
                reason: self.last_failure.clone(),
            });
        }
        let Workshop { profile, calibration, openings, .. } = &*self.workshop;
        for _ in 0..ATTEMPTS {
            let mut engine = self.engine.take().map_or_else(|| self.workshop.launch(), Ok)?;
            let mut watched = Interruptible { engine: engine.as_mut(), stop: &self.stop };
            match method::analyse(&mut watched, &task.game, profile.budget(), *calibration, openings) {
                Ok(analysis) => {
                    (self.engine, self.failures_in_a_row) = (Some(engine), 0);
                    return Ok(Outcome::Done(analysis));
                }
                Err(EngineError::Interrupted) => return Ok(Outcome::Abandoned),
                Err(error) => self.last_failure = error.to_string(),
            }
        }
        self.failures_in_a_row += u32::from(!task.has_failed_before);
        Ok(Outcome::Failed(self.last_failure.clone()))
    }
}

/// An engine that refuses to search once the run has to end.
struct Interruptible<'a> {
    engine: &'a mut dyn Engine,
    stop: &'a Stop,
}

impl Engine for Interruptible<'_> {
    fn capabilities(&self) -> Capabilities {
        self.engine.capabilities()
    }

    fn clear(&mut self) -> Result<(), EngineError> {
        self.engine.clear()
    }

    fn search(&mut self, query: &Query) -> Result<Reply, EngineError> {
        if self.stop.abandons_games() { Err(EngineError::Interrupted) } else { self.engine.search(query) }
    }
}
