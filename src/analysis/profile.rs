//! All that an analysis depends on besides the moves.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fmt, io};

use engine_adapters::{Engine, EngineError, Protocol, launch_identified};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::EngineChoice;
use super::method::{self, Budget};
use crate::store::StoreError;

/// Why there is no profile to use.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum ProfileError {
    #[error("no game has been analysed yet: run `xqrank analyze` first")]
    NothingAnalysed,
    #[error("there is no profile {0}: `xqrank profiles` lists them")]
    Unknown(String),
    #[error("several profiles start with {0:?}: `xqrank profiles` lists them")]
    Ambiguous(String),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error("cannot read the engine's file {}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error(
        "the store's profile {id} can no longer run: {cause}\n\
         Its analyses are kept, and its boards stay in service until a new profile has caught up.\n\
         Restore that engine, or analyse all {games} games again ({time}) with:\n  {command}"
    )]
    Outdated { id: String, cause: String, games: u64, time: String, command: String },
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// An engine, its settings and its budget, in terms that are the same on every machine: no paths.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    /// The engine's name and version.
    pub engine: String,
    /// The protocol spoken to it; `None` for the built-in engine.
    pub protocol: Option<Protocol>,
    /// The options that were changed.
    pub options: BTreeMap<String, String>,
    /// A digest of each file that it reads, such as its network, by option.
    pub files: BTreeMap<String, String>,
    /// A digest of its answers to fixed probes.
    pub behaviour: String,
    /// Whether it is cleared before every search.
    pub isolate_searches: bool,
    /// The mean nodes for a position.
    pub nodes: u64,
    /// [`method::VERSION`].
    pub analysis_version: u32,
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
            behaviour: short(blake3::hash(identity.answers.as_bytes()), 16),
            isolate_searches: choice.isolate_searches,
            nodes,
            analysis_version: method::VERSION,
        };
        Ok(Self { engine, profile, choice })
    }
}

fn file_digest(path: &Path) -> io::Result<String> {
    Ok(short(blake3::Hasher::new().update_reader(File::open(path)?)?.finalize(), 16))
}

fn short(hash: blake3::Hash, digits: usize) -> String {
    hash.to_hex()[..digits].to_owned()
}

impl Profile {
    /// Eight hexadecimal digits that come from the profile's content.
    pub fn id(&self) -> String {
        short(blake3::hash(&serde_json::to_vec(self).expect("a profile is plain data")), 8)
    }

    /// The budget.
    pub fn budget(&self) -> Budget {
        Budget::new(self.nodes)
    }

    /// The most telling way in which `found` is not this profile, if it is not.
    pub fn difference(&self, found: &Self) -> Option<String> {
        let spoken = |protocol: Option<Protocol>| protocol.map_or("none", Protocol::name).to_owned();
        type Aspect<'a> = &'a dyn Fn(&Profile) -> String;
        let aspects: [(&str, Aspect); 7] = [
            ("the engine is", &|profile| profile.engine.clone()),
            ("the protocol is", &|profile| spoken(profile.protocol)),
            ("the options are", &|profile| listed(&profile.options)),
            ("the digests of the engine's network and other files are", &|profile| listed(&profile.files)),
            ("--isolate-searches is", &|profile| if profile.isolate_searches { "on" } else { "off" }.to_owned()),
            ("xqrank's analysis version is", &|profile| profile.analysis_version.to_string()),
            ("the budget is", &|profile| format!("{} nodes", profile.nodes)),
        ];
        let differing = aspects.into_iter().find(|(_, aspect)| aspect(self) != aspect(found));
        let named = differing.map(|(what, aspect)| format!("{what} {} instead of {}", aspect(found), aspect(self)));
        named.or_else(|| {
            (self != found).then(|| "the engine has the same name but answers the fixed probes differently".to_owned())
        })
    }
}

fn listed(values: &BTreeMap<String, String>) -> String {
    if values.is_empty() {
        "none".to_owned()
    } else {
        values.iter().map(|(name, value)| format!("{name}={value}")).join(", ")
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.engine)?;
        if let Some(protocol) = self.protocol {
            write!(f, " over {protocol}")?;
        }
        for values in [&self.options, &self.files].into_iter().filter(|values| !values.is_empty()) {
            write!(f, ", {}", listed(values))?;
        }
        write!(f, ", {} nodes{}", self.nodes, if self.isolate_searches { ", isolated searches" } else { "" })
    }
}
