//! The `analysis` stage.

/// The `[analysis]` section of the config file.
#[derive(Debug, Default, Clone, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {}
