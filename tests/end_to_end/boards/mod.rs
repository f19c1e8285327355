//! `rank`, `explain` and `validate`.

mod from_file;
mod from_store;
pub mod league;

use std::collections::HashMap;

pub const BOARDS: [&str; 6] = ["overall", "opening", "middlegame", "endgame", "excitement", "volatility"];

/// The rows of a CSV text, each by heading.
pub fn records(csv: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// One column of a CSV text.
pub fn column(csv: &str, name: &str) -> Vec<String> {
    records(csv).into_iter().map(|row| row[name].clone()).collect()
}
