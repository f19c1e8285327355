//! A small league of random games, analysed once and copied for each test.

use std::fmt::Write;
use std::sync::OnceLock;

use xiangqi::Game;

use crate::support::Sandbox;

pub const GAMES: usize = 36;
pub const PLAYERS: [&str; 4] = ["紅龍", "Bot B", "Bot C", "Bot D"];

/// Games 0 to 11 are from 2020, 12 to 23 from 2021, and the rest undated. Game 0 is a draw of 24 plies.
fn pgn() -> String {
    let (mut random, mut pgn) = (fastrand::Rng::with_seed(5), String::new());
    for number in 0..GAMES {
        let mut game = Game::default();
        while game.moves().len() < 24 + 2 * number {
            match random.choice(game.end().legal_moves().iter().copied()) {
                Some(mv) => game.push(mv).unwrap(),
                None => game = Game::default(),
            }
        }
        let (red, black) = (PLAYERS[number % 4], PLAYERS[(number + 1 + number / 4 % 3) % 4]);
        let result = ["1/2-1/2", "1-0", "0-1"][number % 3];
        let date = if number < 24 { format!("{}.03.{:02}", 2020 + number / 12, number + 1) } else { String::new() };
        for (tag, value) in [("Event", "=1+1"), ("Date", &date), ("Red", red), ("Black", black), ("Result", result)] {
            writeln!(pgn, "[{tag} \"{value}\"]").unwrap();
        }
        let moves: Vec<_> = game.moves().iter().map(ToString::to_string).collect();
        writeln!(pgn, "\n{} {result}\n", moves.join(" ")).unwrap();
    }
    pgn + "[Red \"Bot B\"]\n[Black \"Bot C\"]\n\nh2e2 h9g7 a0a5 *\n"
}

/// A sandbox whose store has the league analysed but not ranked, and one rejected record.
pub fn analysed() -> Sandbox {
    static FILES: OnceLock<Vec<(String, Vec<u8>)>> = OnceLock::new();
    let files = FILES.get_or_init(|| {
        let sandbox = Sandbox::new();
        sandbox.write("league.pgn", pgn());
        sandbox.ok(&["import", "league.pgn"]);
        sandbox.ok(&["analyze", "--nodes", "50"]);
        let files = std::fs::read_dir(sandbox.path("xqrank-data")).unwrap().map(Result::unwrap);
        files.map(|file| (file.file_name().into_string().unwrap(), std::fs::read(file.path()).unwrap())).collect()
    });
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, bytes)| sandbox.write(&format!("xqrank-data/{name}"), bytes));
    sandbox
}
