//! The analyses tables.

pub(super) const SCHEMA: &str = "";
