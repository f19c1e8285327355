//! The `metrics` stage.
