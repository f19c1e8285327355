//! Tests of the real binary, each in a scratch folder.

mod boards;
mod demo;
mod engine;
mod engines;
mod export;
mod identity;
mod import;
mod layers;
mod nightly;
mod queue;
mod ratings;
mod records;
mod review;
mod site;
mod support;
mod upgrade;
