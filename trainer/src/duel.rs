//! Matches between two settings of the built-in engine at equal nodes, so that load on the machine cannot bias them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use engine::eval::{Instructions, Network};
use engine::{Limits, Searcher, Tuning};
use xiangqi::{BySide, Game};

use crate::games::Source;
use crate::referee::{self, Choice};

const OPENING_PLIES: usize = 16;

/// Play a changed engine against the shipped one, from the openings of held-out games with both colours
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The challenger's network
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// The defender's network
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// A search constant of the challenger
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// Nodes for each move
    #[arg(long, default_value_t = 2000)]
    nodes: u64,
    /// Pairs of games
    #[arg(long, default_value_t = 500)]
    pairs: usize,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let tuning: Tuning = toml::from_str(&args.set.join("\n"))?;
    let mut challenger = searcher(args.network.as_deref(), tuning)?;
    let mut defender = searcher(args.against.as_deref(), Tuning::default())?;
    let games = args.source.load()?.held_out;
    let limits = Limits::nodes(args.nodes);
    let pairs: Vec<f64> = (games.iter().take(args.pairs))
        .map(|played| {
            let opening = played.game.prefix(OPENING_PLIES);
            let as_red = play(BySide([&mut challenger, &mut defender]), opening.clone(), &limits);
            (as_red + 1.0 - play(BySide([&mut defender, &mut challenger]), opening, &limits)) / 2.0
        })
        .collect();

    let count = pairs.len() as f64;
    let mean = pairs.iter().sum::<f64>() / count;
    let margin = 1.96 * (pairs.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / (count - 1.0) / count).sqrt();
    let [low, elo, high] = [mean - margin, mean, mean + margin].map(|share| 400.0 * (share / (1.0 - share)).log10());
    println!("{elo:+.0} Elo (95%: {low:+.0} to {high:+.0}) in {} games", 2 * pairs.len());
    Ok(())
}

fn searcher(network: Option<&Path>, tuning: Tuning) -> anyhow::Result<Searcher> {
    let network = match network {
        Some(path) => Arc::new(Network::from_bytes(&std::fs::read(path)?)?),
        None => Network::embedded(),
    };
    Ok(Searcher::custom(network, Instructions::Vector, tuning))
}

/// Red's score.
fn play(mut players: BySide<&mut Searcher>, mut game: Game, limits: &Limits) -> f64 {
    players.0.iter_mut().for_each(|player| player.clear());
    referee::play_out(&mut game, referee::BRISK, |game| {
        players[game.end().turn()].search(game, limits, |_| ()).map(Choice::from)
    })
    .into()
}
