//! Real games, as `xqrank export games` writes them, divided into those to learn from and those held out.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::Deserialize;
use xiangqi::{Game, Move};

/// From this ply on, two games that share a position are taken for copies or near-copies.
const TELLING_PLY: usize = 30;
/// One game in this many is held out.
const HELD_OUT_EVERY: u64 = 20;

const RESULTS: [(&str, f32); 3] = [("1-0", 1.0), ("1/2-1/2", 0.5), ("0-1", 0.0)];

#[derive(Debug, clap::Args)]
pub struct Source {
    /// Games, from `xqrank export games`
    #[arg(long, value_name = "CSV")]
    games: PathBuf,
    /// Games to leave out, with their mirror images and all that share a middlegame position with them
    #[arg(long, value_name = "CSV")]
    exclude: Vec<PathBuf>,
}

pub struct PlayedGame {
    pub game: Game,
    /// Red's score.
    pub result: Option<f32>,
}

impl PlayedGame {
    /// The game as PGN in ICCS, with these tags and its result.
    pub fn to_pgn(&self, tags: &[(&str, &str)]) -> String {
        let result = self.result_text();
        let tags: String =
            tags.iter().chain(&[("Result", result)]).map(|(tag, text)| format!("[{tag} \"{text}\"]\n")).collect();
        let moves: String = self.game.moves().iter().map(|mv| format!("{mv} ")).collect();
        format!("{tags}{moves}{result}\n\n")
    }

    pub fn result_text(&self) -> &'static str {
        RESULTS.into_iter().find(|(_, score)| Some(*score) == self.result).map_or("*", |(text, _)| text)
    }
}

pub struct Split {
    pub training: Vec<PlayedGame>,
    /// In a fixed random order.
    pub held_out: Vec<PlayedGame>,
}

impl Source {
    pub fn load(&self) -> anyhow::Result<Split> {
        let mut excluded = HashSet::new();
        for path in &self.exclude {
            excluded.extend(read(path)?.iter().flat_map(|played| telling_positions(&played.game)));
        }
        let mut games = read(&self.games)?;
        games.retain(|played| !telling_positions(&played.game).any(|hash| excluded.contains(&hash)));
        let (mut held_out, training): (Vec<_>, _) = games.into_iter().partition(|played| {
            let position = played.game.position_after(TELLING_PLY);
            position.hash().min(position.mirrored().hash()).is_multiple_of(HELD_OUT_EVERY)
        });
        fastrand::Rng::with_seed(0).shuffle(&mut held_out);
        Ok(Split { training, held_out })
    }
}

/// Prints the held-out games as PGN.
pub fn print_held_out(source: &Source) -> anyhow::Result<()> {
    let mut stdout = std::io::stdout().lock();
    for played in source.load()?.held_out {
        stdout.write_all(played.to_pgn(&[("Event", "Held out of training")]).as_bytes())?;
    }
    Ok(())
}

fn telling_positions(game: &Game) -> impl Iterator<Item = u64> {
    game.positions().skip(TELLING_PLY).flat_map(|position| [position.hash(), position.mirrored().hash()])
}

#[derive(Deserialize)]
struct Row {
    result: String,
    start_fen: String,
    moves: String,
}

/// The games from the standard start that reach a middlegame, in an order that depends on their moves alone.
fn read(path: &Path) -> anyhow::Result<Vec<PlayedGame>> {
    let mut games = Vec::new();
    let mut reader = csv::Reader::from_path(path).with_context(|| format!("cannot open {}", path.display()))?;
    for (index, row) in reader.deserialize().enumerate() {
        let parse = |row: Row| -> anyhow::Result<PlayedGame> {
            let result = RESULTS.into_iter().find(|(text, _)| *text == row.result);
            let game = replay(row.start_fen.parse()?, &row.moves)?;
            Ok(PlayedGame { game, result: result.map(|(_, score)| score) })
        };
        let played = row.map_err(Into::into).and_then(parse);
        games.push(played.with_context(|| format!("{}, line {}", path.display(), index + 2))?);
    }
    games.retain(|played| played.game.start().is_standard_start() && played.game.moves().len() >= TELLING_PLY);
    games.sort_by(|a, b| a.game.moves().cmp(b.game.moves()));
    games.dedup_by(|a, b| a.game == b.game);
    anyhow::ensure!(!games.is_empty(), "{} has no game of {TELLING_PLY} plies", path.display());
    Ok(games)
}

/// The game of ICCS moves separated by spaces.
pub fn replay(start: xiangqi::Position, moves: &str) -> anyhow::Result<Game> {
    let moves: Vec<Move> = moves.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    Game::from_moves(start, moves).map_err(|(ply, fault)| anyhow::anyhow!("ply {ply}: {fault}"))
}
