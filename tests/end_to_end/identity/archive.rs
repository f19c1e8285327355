//! Small archives written as PGN, and the games that come of them.

use std::collections::HashMap;

use itertools::Itertools;
use xiangqi::{Game, Move};

use crate::support::Sandbox;

/// A row of a CSV table, by heading.
pub type Row = HashMap<String, String>;

/// Random legal moves. A shorter line of one seed is the beginning of a longer one.
pub fn line(seed: u64, plies: usize) -> Vec<Move> {
    continued(&[], seed, plies)
}

/// `start`, and then random legal moves that end no game, up to `plies` in all.
pub fn continued(start: &[Move], seed: u64, plies: usize) -> Vec<Move> {
    let mut game = Game::from_moves(Default::default(), start.iter().copied()).unwrap();
    let mut rng = fastrand::Rng::with_seed(seed);
    while game.moves().len() < plies {
        let (mut next, moves) = (game.clone(), game.end().legal_moves());
        next.push(moves[rng.usize(..moves.len())]).unwrap();
        if next.end().legal_moves().len() > 2 {
            game = next;
        }
    }
    game.moves().to_vec()
}

/// One record. `tags` are `Name=value` and override the result 1-0.
pub fn record(red: &str, black: &str, moves: &[Move], tags: &[&str]) -> String {
    let tags = tags.iter().map(|tag| tag.split_once('=').unwrap());
    let tags = tags.chain([("Red", red), ("Black", black), ("Result", "1-0")]).unique_by(|&(name, _)| name);
    format!("{}\n{}\n\n", tags.map(|(name, value)| format!("[{name} \"{value}\"]\n")).join(""), moves.iter().join(" "))
}

/// Games with different moves between these players.
pub fn meetings(games: &[(&str, &str, &[&str])]) -> Vec<String> {
    games.iter().zip(1000..).map(|(&(red, black, tags), seed)| record(red, black, &line(seed, 44), tags)).collect()
}

pub fn parse(csv: &str) -> Vec<Row> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

pub fn games(sandbox: &Sandbox) -> Vec<Row> {
    parse(&sandbox.ok(&["export", "games"]).stdout)
}

/// A store of these records.
pub fn imported(records: &[String]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("games.pgn", records.concat());
    sandbox.ok(&["import", "games.pgn", "--strict"]);
    sandbox
}

/// These columns of every game, joined by `|`, in sorted order.
pub fn columns(sandbox: &Sandbox, names: &[&str]) -> Vec<String> {
    games(sandbox).iter().map(|game| names.iter().map(|&name| &game[name]).join("|")).sorted().collect()
}

/// Asserts the values of some columns, in any order of games.
#[track_caller]
pub fn assert_games(sandbox: &Sandbox, names: &[&str], expected: &[&str]) {
    assert_eq!(columns(sandbox, names), expected.iter().copied().sorted().collect_vec());
}
