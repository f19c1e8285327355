//! The `scoring` stage.
