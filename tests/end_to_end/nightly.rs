//! End-to-end tests: nightly.
