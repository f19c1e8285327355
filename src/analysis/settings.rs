//! The `[analysis]` section of the config file.

use std::collections::BTreeMap;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use engine_adapters::{EngineSpec, Protocol};
use serde::{Deserialize, Deserializer};

use super::duration;
use crate::verdicts::Effort;

/// The `[analysis]` section of the config file. The command line overrides it.
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// `builtin`, or an engine's program.
    pub engine: Option<PathBuf>,
    /// The protocol to speak.
    pub protocol: Option<Protocol>,
    /// The engine's options.
    #[serde(deserialize_with = "option_values")]
    pub options: BTreeMap<String, String>,
    /// Clears the engine before every search.
    pub isolate_searches: Option<bool>,
    /// A named budget.
    pub effort: Option<Effort>,
    /// The mean nodes for a position, instead of `effort`.
    pub nodes: Option<NonZeroU64>,
    /// How many engines run at once.
    pub jobs: Option<NonZeroUsize>,
    /// See [`EngineSpec::timeout`].
    #[serde(deserialize_with = "duration::deserialize")]
    pub timeout: Duration,
    /// How long a queued game stays with a worker that has gone silent.
    #[serde(deserialize_with = "duration::deserialize")]
    pub lease: Duration,
    /// The time between log lines when there is no terminal.
    #[serde(deserialize_with = "duration::deserialize")]
    pub log_every: Duration,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            engine: None,
            protocol: None,
            options: BTreeMap::new(),
            isolate_searches: None,
            effort: None,
            nodes: None,
            jobs: None,
            timeout: EngineSpec::TIMEOUT,
            lease: Duration::from_secs(15),
            log_every: Duration::from_secs(60),
        }
    }
}

/// Lets `Hash = 64` and `Ponder = false` be written without quotes.
fn option_values<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<String, String>, D::Error> {
    let text = |value: toml::Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let values = BTreeMap::<String, toml::Value>::deserialize(deserializer)?;
    Ok(values.into_iter().map(|(name, value)| (name, text(value))).collect())
}
