//! The positions of known odds by which xqrank calibrates an engine.

use std::fmt::Write;
use std::path::PathBuf;

use engine::{Limits, Searcher};
use fastrand::Rng;
use xiangqi::Game;

use crate::league;

const PROBES: usize = 48;
const NODES: u64 = 300_000;
/// The built-in engine's centipawns for odds of e to 1, as fitted to deep analysis of master games.
const SCALE: i32 = 230;
/// Beyond this a game is decided, and no score counts.
const LARGEST_LEAD: i32 = 500;
/// A position whose score moves more than this over so many best moves is not understood well enough.
const LARGEST_DRIFT: i32 = 50;
const PLIES: usize = 4;

/// Find calm positions in generated games, and write each with its odds
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The file to write
    #[arg(long, value_name = "FILE", default_value = "src/analysis/method/probes.txt")]
    out: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (mut searcher, mut rng) = (Searcher::new(), Rng::with_seed(0));
    let (mut text, mut found) = (String::new(), 0);
    while found < PROBES {
        let played = league::casual_game(&mut searcher, &mut rng);
        let mut game =
            Game::new(played.position_after(rng.usize(12..80).min(played.moves().len())).with_counters(0, 1));
        // Every other probe has a clear lead, as level positions say nothing of the scale.
        let leads = if found % 2 == 0 { 0..LARGEST_LEAD } else { SCALE / 2..LARGEST_LEAD };
        let glance = searcher.search(&game, &Limits::nodes(NODES / 100), |_| ());
        if !glance.is_some_and(|report| leads.contains(&report.score.centipawns().abs())) {
            continue;
        }
        let mut scores = Vec::new();
        for sign in [1, -1].into_iter().cycle().take(PLIES) {
            let Some(report) = searcher.search(&game, &Limits::nodes(NODES), |_| ()) else { break };
            scores.push(sign * report.score.centipawns());
            game.push(report.best)?;
        }
        let is_steady = scores.iter().all(|score| (score - scores[0]).abs() <= LARGEST_DRIFT);
        if scores.len() == PLIES && is_steady && leads.contains(&scores[0].abs()) {
            writeln!(text, "{} {}", 100 * scores[0] / SCALE, game.start())?;
            found += 1;
        }
    }
    crate::write_whole(&args.out, text.as_bytes())
}
