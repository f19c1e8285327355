//! Prints what the adapter learns about an engine: `probe PROGRAM [uci|ucci]`.

use std::error::Error;
use std::time::Instant;

use xiangqi::Game;
use xqrank_engine_adapters::{EngineSpec, Program, Query, launch_identified};

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let mut spec = EngineSpec::new(Program::External(args.next().ok_or("usage: probe PROGRAM [uci|ucci]")?.into()));
    spec.protocol = args.next().map(|name| name.parse()).transpose()?;
    let started = Instant::now();
    let (mut engine, identity) = launch_identified(&spec).map_err(|error| error.to_string())?;
    println!("{identity:?}\n{:?}\nready after {:?}", engine.capabilities(), started.elapsed());
    let (game, only) = (Game::default(), ["a0a1".parse()?]);
    for query in [Query::new(&game, 0, 1), Query { only: &only, ..Query::new(&game, 0, 5_000) }] {
        println!("{:?}", engine.search(&query)?);
    }
    Ok(())
}
