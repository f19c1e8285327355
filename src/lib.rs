//! Leaderboards of how well people play xiangqi.
//!
//! Data flows one way: [`records`] reads files, [`identity`] recognises players and copies, the [`store`] keeps the
//! facts, [`analysis`] asks an engine, [`scoring`] turns its answers into [`metrics`], and [`boards`] ranks them, with
//! [`ratings`] beside them, for [`export`] and the [`site`].
//!
//! `examples/score_game.rs` reads, analyses and scores a game with no store.

pub mod analysis;
pub mod boards;
pub mod cli;
pub mod config;
pub mod demo;
pub mod export;
pub mod identity;
pub mod import;
pub mod metrics;
pub mod output;
pub mod queue;
pub mod ratings;
pub mod records;
pub mod review;
pub mod scoring;
pub mod site;
pub mod store;
pub mod tabular;
pub mod terminal;
pub mod verdicts;
