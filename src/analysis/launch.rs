//! Starts an engine and finds out which profile it is.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use engine_adapters::{Engine, EngineError, launch_identified};

use super::method;
use crate::store::StoreError;
use crate::verdicts::{EngineChoice, Profile};

/// Why there is no profile to use.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum ProfileError {
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error("cannot read the engine's file {}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error(
        "the store's profile {id} can no longer run: {cause}\n\
         Its analyses are kept, and its boards stay in service until a new profile has caught up.\n\
         Restore what changed, or analyse all {games} games again ({time}) with:\n  {command}"
    )]
    Outdated { id: String, cause: String, games: u64, time: String, command: String },
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// A running engine and what it turned out to be.
pub(super) struct Launched {
    pub engine: Box<dyn Engine>,
    pub profile: Profile,
    /// The choice with nothing left open, so that it starts the same engine from any folder.
    pub choice: EngineChoice,
}

impl Launched {
    pub fn new(choice: &EngineChoice, nodes: u64, timeout: Duration) -> Result<Self, ProfileError> {
        let (engine, identity) = launch_identified(&choice.spec(nodes, timeout))?;
        let mut choice = EngineChoice { protocol: identity.protocol, ..choice.clone() };
        let mut files = BTreeMap::new();
        for (option, path) in identity.files {
            let unreadable = |cause| ProfileError::File { path: path.clone(), cause };
            files.insert(option, file_digest(&path).map_err(unreadable)?);
            let absolute = std::path::absolute(&path).map_err(unreadable)?;
            for value in choice.options.values_mut().filter(|value| Path::new(value) == path) {
                *value = absolute.to_string_lossy().into_owned();
            }
        }
        let profile = Profile {
            engine: identity.name,
            protocol: identity.protocol,
            options: identity.options,
            files,
            behaviour: short(blake3::hash(identity.answers.as_bytes())),
            isolate_searches: choice.isolate_searches,
            nodes,
            analysis_version: method::VERSION,
        };
        Ok(Self { engine, profile, choice })
    }
}

fn file_digest(path: &Path) -> io::Result<String> {
    Ok(short(blake3::Hasher::new().update_reader(File::open(path)?)?.finalize()))
}

fn short(hash: blake3::Hash) -> String {
    hash.to_hex()[..16].to_owned()
}
