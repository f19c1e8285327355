//! The `site` stage.

/// The `[site]` section of the config file.
#[derive(Debug, Default, Clone, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {}
