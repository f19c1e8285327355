//! Which engine to run, and how.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use crate::Protocol;

/// An engine's code.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Program {
    /// The engine that is part of xqrank, run in process.
    Builtin,
    /// A path, or a name to look for on `PATH`.
    External(PathBuf),
}

/// Everything needed to start an engine.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct EngineSpec {
    /// The engine's code.
    pub program: Program,
    /// The protocol to speak; `None` tries UCI and then UCCI.
    pub protocol: Option<Protocol>,
    /// Options to set, by name.
    pub options: BTreeMap<String, String>,
    /// The hash size in MiB, unless `options` has one. It is raised to the engine's minimum.
    pub hash_mib: u32,
    /// The wait for any answer. A search gets as much again for each 100,000 nodes.
    pub timeout: Duration,
    /// Clears the engine before every search, so that one that often crashes can go on where it stopped.
    pub isolate_searches: bool,
}

impl EngineSpec {
    /// The default of [`Self::timeout`].
    pub const TIMEOUT: Duration = Duration::from_secs(10);

    /// A program with default settings.
    pub fn new(program: Program) -> Self {
        let (options, timeout) = (BTreeMap::new(), Self::TIMEOUT);
        Self { program, protocol: None, options, hash_mib: 1, timeout, isolate_searches: false }
    }

    /// The same engine with a hash that holds one game at this mean budget for each position. A larger one would
    /// only take longer to clear.
    #[must_use]
    pub fn sized_for(self, nodes: u64) -> Self {
        const NODES_PER_MIB: u64 = 4_000;
        const LARGEST_MIB: u64 = 256;
        Self { hash_mib: (nodes / NODES_PER_MIB).min(LARGEST_MIB).next_power_of_two() as u32, ..self }
    }
}
