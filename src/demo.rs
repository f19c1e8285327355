//! The demo: a generated league between bots of known strength and style, described in `datasets/README.md`.

/// The league's games, as PGN.
pub const GAMES: &[u8] = include_bytes!("../datasets/demo-games.pgn");
/// The same games as a results file.
pub const RESULTS: &[u8] = include_bytes!("../datasets/demo-results.csv");
/// The bots' teams and starting ratings.
pub const ROSTER: &[u8] = include_bytes!("../datasets/demo-players.csv");
/// The demo's budget for each position: the bots' lapses are large, so a short search finds them.
pub const NODES: u64 = 600;
