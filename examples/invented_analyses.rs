//! `invented_analyses STORE` gives every game that lacks one an analysis that no engine made, under the profile in
//! service. It is for benchmarks: never run it on a store that matters.

use std::path::Path;

use anyhow::Context;
use itertools::Itertools;
use rayon::prelude::*;
use xiangqi::Game;
use xqrank::store::{Line, LineKey, Store};
use xqrank::verdicts::{Analysis, Verdict};

const LINES_PER_COMMIT: usize = 100_000;
/// The share of moves that are not the engine's choice.
const DEPARTURES: f64 = 0.45;

fn main() -> anyhow::Result<()> {
    let folder = std::env::args_os().nth(1).context("usage: invented_analyses STORE")?;
    let store = Store::open_for_writing(Path::new(&folder))?;
    let profile = store.board_profile(None)?.key;
    let mut lines = store.game_rows()?.into_iter().map(|game| game.line).sorted_unstable().dedup().collect_vec();
    // Analyses arrive over many nights, so they are not stored in the order of their keys.
    fastrand::Rng::with_seed(0).shuffle(&mut lines);
    for keys in lines.chunks(LINES_PER_COMMIT) {
        let lines: Vec<_> = keys.iter().map(|&key| store.line(key)?.context("a game has no line")).try_collect()?;
        let invent = |(line, key): (&Line, &LineKey)| Ok((*key, analysis(&line.game()?, key.0 as u64)));
        let analyses: Vec<_> = lines.par_iter().zip(keys).map(invent).collect::<anyhow::Result<_>>()?;
        store.atomically(|| {
            analyses.iter().try_for_each(|(key, analysis)| store.save_analysis(profile, *key, analysis))
        })?;
    }
    Ok(())
}

fn analysis(game: &Game, seed: u64) -> Analysis {
    let (mut random, mut standing) = (fastrand::Rng::with_seed(seed), 0_i16);
    let verdicts = game.positions().zip(game.moves()).map(|(position, &played)| {
        let other = (random.f64() < DEPARTURES).then(|| random.choice(position.legal_moves().iter()).copied());
        let best = other.flatten().unwrap_or(played);
        let loss = if best == played { 0 } else { (120.0 * random.f64().powi(4)) as i16 };
        let verdict = Verdict { best, best_cp: standing, played_cp: standing - loss, is_forced: false };
        standing = -verdict.played_cp;
        verdict
    });
    Analysis::new(verdicts.collect())
}
