//! Decides which profile a run fills, and when the boards move to it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use engine_adapters::{Engine, EngineError, Protocol};
use xiangqi::Game;

use super::launch::Launched;
use super::method;
use super::progress::say;
use super::{AnalysisError, Analyst, Outcome, ProfileError, Stop, Task, Workshop, duration};
use crate::store::analyses::StoredProfile;
use crate::store::{LineKey, Store, StoreError};
use crate::verdicts::{Analysis, Budget, Calibration, Effort, EngineChoice, Profile};

/// A new profile has caught up although it failed on one in so many of the games that the old one has.
const TOLERATED_FAILURES: u64 = 100;

/// What the user said about the engine and the budget. What is left open comes from the store's active profile.
#[derive(Debug, Default, Clone)]
pub struct Request {
    /// `builtin` or a program. Naming one drops the remembered protocol and options.
    pub engine: Option<PathBuf>,
    /// The protocol.
    pub protocol: Option<Protocol>,
    /// Options, of which the last of a name counts.
    pub options: Vec<(String, String)>,
    /// Whether to clear the engine before every search.
    pub isolate_searches: Option<bool>,
    /// The mean nodes for a position.
    pub nodes: Option<u64>,
    /// See [`engine_adapters::EngineSpec::timeout`].
    pub timeout: Duration,
    /// Accepts that the remembered engine has changed.
    pub new_profile: bool,
    /// Workers will do the searching, so the remembered engine need not be installed here.
    pub is_for_queue: bool,
}

impl Request {
    /// The engine to start, given the remembered one.
    pub fn choice(&self, remembered: Option<&EngineChoice>) -> EngineChoice {
        let named = self.engine.as_deref().map(EngineChoice::named);
        let mut choice = named.or_else(|| remembered.cloned()).unwrap_or_default();
        choice.protocol = self.protocol.or(choice.protocol);
        choice.isolate_searches = self.isolate_searches.unwrap_or(choice.isolate_searches);
        for (name, value) in &self.options {
            choice.options.retain(|known, _| !known.eq_ignore_ascii_case(name));
            choice.options.insert(name.clone(), value.clone());
        }
        choice
    }

    fn resolve(&self, active: Option<&StoredProfile>) -> (EngineChoice, u64) {
        let nodes = self.nodes.or(active.map(|active| active.profile.nodes));
        let choice = self.choice(active.map(|active| &active.engine));
        (choice, nodes.unwrap_or_else(|| Budget::from(Effort::Standard).nodes()))
    }
}

/// The profile that a run fills.
pub struct Selected {
    /// The profile, now the store's active one.
    pub stored: StoredProfile,
    /// The engine that was started to identify it.
    pub engine: Option<Box<dyn Engine>>,
}

/// Starts the requested engine and makes its profile the active one.
///
/// An engine that changed behind the user's back is refused: an unattended run must not begin months of work unasked.
pub fn select(store: &Store, request: &Request) -> Result<Selected, ProfileError> {
    let active = store.active_profile()?;
    let (choice, nodes) = request.resolve(active.as_ref());
    let mut launched = Launched::new(&choice, nodes, request.timeout);
    let settled = launched.as_ref().map_or(&choice, |launched| &launched.choice);
    if let Some(expected) = active.as_ref().filter(|active| asks_for(active, settled, nodes) && !request.new_profile) {
        match &launched {
            Err(ProfileError::Engine(EngineError::Start { .. })) if request.is_for_queue && is_current(expected) => {
                return Ok(Selected { stored: expected.clone(), engine: None });
            }
            Err(error) => launched = Err(outdated(store, expected, error.to_string(), "--engine PATH")?),
            Ok(found) => match expected.profile.difference(&found.profile) {
                Some(cause) if store.coverage(expected.key)?.analysed > 0 => {
                    launched = Err(outdated(store, expected, cause, "--new-profile")?);
                }
                _ => {}
            },
        }
    }
    let Launched { mut engine, profile, choice } = launched?;
    let known = store.profiles()?.into_iter().find(|stored| stored.profile == profile);
    let calibration = calibration(engine.as_mut(), known.as_ref())?;
    let stored = store.activate(&profile, calibration, &choice)?;
    let in_service = store.board_profile(None)?;
    if in_service.key != stored.key && !promote_if_caught_up(store, &stored)? {
        let (old, new) = (in_service.profile.id(), profile.id());
        say(&format!(
            "the boards stay with profile {old} until {new} has caught up; `xqrank profiles --use {new}` switches now"
        ));
    }
    Ok(Selected { stored, engine: Some(engine) })
}

fn calibration(engine: &mut dyn Engine, known: Option<&StoredProfile>) -> Result<Calibration, ProfileError> {
    known.map_or_else(|| method::calibrate(engine).map_err(ProfileError::from), |known| Ok(known.calibration))
}

fn is_current(stored: &StoredProfile) -> bool {
    stored.profile.analysis_version == method::VERSION
}

/// Whether a request is the one that gave this profile.
fn asks_for(stored: &StoredProfile, choice: &EngineChoice, nodes: u64) -> bool {
    let protocol = choice.protocol.or(stored.engine.protocol);
    nodes == stored.profile.nodes && EngineChoice { protocol, ..choice.clone() } == stored.engine
}

fn outdated(store: &Store, old: &StoredProfile, cause: String, option: &str) -> Result<ProfileError, StoreError> {
    let plies = store.coverage(old.key)?.plies as f64;
    let about = |pace: f64| format!("about {} at the old pace", duration::rough(pace * plies));
    let time = old.seconds_per_ply.map_or_else(|| "the pace is not known yet".to_owned(), about);
    let command = format!("xqrank --store {} analyze {option}", shell_word(store.dir()));
    Ok(ProfileError::Outdated { id: old.profile.id(), cause, games: store.counts()?.games, time, command })
}

fn shell_word(path: &Path) -> String {
    let text = path.to_string_lossy();
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "/._-:".contains(c) || c == std::path::MAIN_SEPARATOR);
    if is_plain { text.into_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// Gives the boards to the active profile once it has as many games as the one in service. Says whether it did.
pub fn promote_if_caught_up(store: &Store, filled: &StoredProfile) -> Result<bool, StoreError> {
    let new = store.remember_coverage(filled.key)?;
    let in_service = store.board_profile(None)?;
    // The user may have switched to another profile while this one was being filled.
    if in_service.key == filled.key || store.active_profile()?.is_none_or(|active| active.key != filled.key) {
        return Ok(false);
    }
    let old = store.remember_coverage(in_service.key)?;
    let excused = if new.waiting == 0 { new.failed.min(old.analysed / TOLERATED_FAILURES) } else { 0 };
    let has_caught_up = new.analysed + excused >= old.analysed;
    if has_caught_up {
        store.switch_to(filled.key)?;
        say(&format!("profile {} has caught up, and the boards now use it", filled.profile.id()));
    }
    Ok(has_caught_up)
}

/// Analyses one game outside any store. What the request leaves open comes from `remembered`.
pub fn analyse_one(
    request: &Request,
    remembered: Option<&StoredProfile>,
    game: &Game,
) -> Result<(Analysis, Calibration, Profile), AnalysisError> {
    let (choice, nodes) = request.resolve(remembered);
    let Launched { mut engine, profile, choice } = Launched::new(&choice, nodes, request.timeout)?;
    let calibration = calibration(engine.as_mut(), remembered.filter(|stored| stored.profile == profile))?;
    let workshop = Workshop::new(profile.clone(), calibration, choice, request.timeout);
    let task = Task { line: LineKey::of(game), game: game.clone(), has_failed_before: false };
    workshop.keep_ready(Some(engine));
    match Analyst::new(workshop, Stop::default()).analyse(&task)? {
        Outcome::Done(analysis) => Ok((analysis, calibration, profile)),
        Outcome::Failed(reason) => Err(AnalysisError::GameFailed(reason)),
        Outcome::Abandoned => Err(ProfileError::from(EngineError::Interrupted).into()),
    }
}
