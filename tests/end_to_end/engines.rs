//! End-to-end tests: engines.
