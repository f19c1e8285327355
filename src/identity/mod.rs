//! The `identity` stage.
