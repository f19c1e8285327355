//! The `records` stage.
