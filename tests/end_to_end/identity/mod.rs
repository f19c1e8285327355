//! Each game once and each player once.

pub mod archive;
mod copies;
mod corpus;
mod corrections;
mod players;
mod roster;
