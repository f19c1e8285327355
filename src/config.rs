//! The `--config` file: every rule number and engine setting.

use std::path::Path;

use anyhow::Context;
use serde::Deserialize;

/// All settings. A key that is left out keeps its default; an unknown key is an error.
#[derive(Debug, Default, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// The engine and its budget.
    pub analysis: crate::analysis::Settings,
    /// The rules of the quality boards.
    pub boards: crate::boards::Rules,
    /// The rules of the rating lists.
    pub ratings: crate::ratings::Rules,
    /// The site's title and language.
    pub site: crate::site::Settings,
}

impl Config {
    /// Reads a TOML file, in whichever encoding an editor saved it.
    pub fn load(path: &Path) -> anyhow::Result<Self> {
        let read = || -> anyhow::Result<Self> {
            let bytes = std::fs::read(path)?;
            Ok(toml::from_str(&crate::records::detect(&bytes, true).decode(&bytes).0)?)
        };
        read().with_context(|| format!("cannot read the config file {}", path.display()))
    }
}
