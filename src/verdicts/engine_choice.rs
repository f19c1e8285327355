//! The user's choice of engine.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use engine_adapters::{EngineSpec, Program, Protocol};
use serde::{Deserialize, Serialize};

/// How to start an engine on this machine. Unlike a profile it holds paths, so it is never published or queued.
#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct EngineChoice {
    /// The program; `None` for the built-in engine.
    pub program: Option<PathBuf>,
    /// The protocol; `None` asks the engine.
    pub protocol: Option<Protocol>,
    /// The options, as the user gave them.
    pub options: BTreeMap<String, String>,
    /// See [`EngineSpec::isolate_searches`].
    pub isolate_searches: bool,
}

impl EngineChoice {
    /// The word that names the built-in engine.
    pub const BUILTIN: &str = "builtin";

    /// The engine that `--engine` names. A path becomes absolute, so that it can be remembered.
    pub fn named(engine: &Path) -> Self {
        let is_path = engine.components().count() > 1 || engine.is_file();
        let program = match std::path::absolute(engine) {
            _ if engine.as_os_str().eq_ignore_ascii_case(Self::BUILTIN) => None,
            Ok(absolute) if is_path => Some(absolute),
            _ => Some(engine.to_owned()),
        };
        Self { program, ..Self::default() }
    }

    /// What to launch for a budget of this many nodes a position.
    pub fn spec(&self, nodes: u64, timeout: Duration) -> EngineSpec {
        let Self { program, protocol, options, isolate_searches } = self.clone();
        let program = program.map_or(Program::Builtin, Program::External);
        EngineSpec { protocol, options, timeout, isolate_searches, ..EngineSpec::new(program) }.sized_for(nodes)
    }
}
