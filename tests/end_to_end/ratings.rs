//! End-to-end tests: ratings.
