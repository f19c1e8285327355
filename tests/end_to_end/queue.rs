//! End-to-end tests: queue.
