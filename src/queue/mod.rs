//! The `queue` stage.
