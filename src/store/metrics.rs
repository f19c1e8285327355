//! The metrics tables.

pub(super) const SCHEMA: &str = "";
