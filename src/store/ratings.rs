//! The ratings tables.

pub(super) const SCHEMA: &str = "";
