//! A small league of random games between placeholder names.

use std::fmt::Write;

use xiangqi::Game;

use crate::support::Sandbox;

pub const MARKUP: &str = "</script><img src=x onerror=alert(1)>";
const REGULARS: [&str; 4] = ["張三", "李四", "王五", "呂六"];
const ROSTER: &str = "name,sex,team\n张三,M,东队\n李四,F,东队\n王五,M,西队\n吕六,F,西队\n孙七,,\n";

/// A game as PGN. It opens with a central cannon against screen horses, and the rest follows from `seed`.
pub fn game(seed: u64, [red, black]: [&str; 2], date: &str, event: &str) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let opening = ["h2e2", "h9g7", "h0g2", "b9c7"].map(|mv| mv.parse().unwrap());
    let mut game = Game::from_moves(Default::default(), opening).unwrap();
    while game.moves().len() < 40 {
        match random.choice(game.end().legal_moves().iter().copied().collect::<Vec<_>>()) {
            Some(mv) => game.push(mv).unwrap(),
            None => game = game.prefix(opening.len()),
        }
    }
    let result = match (red == REGULARS[0], black == REGULARS[0]) {
        (true, _) => "1-0",
        (_, true) => "0-1",
        _ => ["1-0", "0-1", "1/2-1/2"][random.usize(..3)],
    };
    let mut text = String::new();
    for (tag, value) in [("Event", event), ("Date", date), ("Red", red), ("Black", black), ("Result", result)] {
        writeln!(text, "[{tag} \"{value}\"]").unwrap();
    }
    for (round, moves) in (1..).zip(game.moves().chunks(2)) {
        write!(text, "\n{round}. {} {}", moves[0], moves[1]).unwrap();
    }
    text + &format!(" {result}\n\n")
}

/// Games between the four regulars, in order of date from 2001.
pub fn season(numbers: std::ops::Range<usize>) -> String {
    let game = |number: usize| {
        let players = [number, number + 1 + number / 4 % 3].map(|seat| REGULARS[seat % 4]);
        game(number as u64, players, &format!("{}.{:02}.15", 2001 + number / 24, 1 + number / 2 % 12), "League")
    };
    numbers.map(game).collect()
}

/// A published site with the four regulars listed, and 孙七 three games short.
pub fn published() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("games.pgn", season(0..48));
    let guests = [game(900, ["孫七", "李四"], "2003.01.01", MARKUP), game(901, ["王五", "孫七"], "2003.01.02", "Open")];
    sandbox.write("guests.pgn", guests.concat());
    sandbox.write("roster.csv", ROSTER);
    sandbox.ok(&["run", "games.pgn", "guests.pgn", "--players", "roster.csv", "--nodes", "50", "--min-games", "5"]);
    sandbox
}

/// The rows of CSV text, each by its headings.
pub fn rows(csv: &str) -> Vec<std::collections::HashMap<String, String>> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}
