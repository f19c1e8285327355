//! The `ratings` stage.

/// The `[ratings]` section of the config file.
#[derive(Debug, Default, Clone, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {}
