//! Makes the built-in engine's network, the calibration probes and the demo league. `docs/builtin-engine.md` has the recipe.

mod duel;
mod games;
mod label;
mod league;
mod probes;
mod referee;
mod train;
mod walk;

use clap::Parser;

/// Makes the network, the probes and the demo league of xqrank
#[derive(Debug, Parser)]
enum Command {
    Label(label::Args),
    Train(train::Args),
    Duel(duel::Args),
    /// Print the games that are held out of training, as PGN
    HeldOut(games::Source),
    League(league::Args),
    Probes(probes::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Label(args) => label::run(&args),
        Command::Train(args) => train::run(&args),
        Command::Duel(args) => duel::run(&args),
        Command::HeldOut(source) => games::print_held_out(&source),
        Command::League(args) => league::run(&args),
        Command::Probes(args) => probes::run(&args),
    }
}

/// Writes a file whole or not at all, so that a job can be killed at any moment and resumed.
fn write_whole(path: &std::path::Path, bytes: &[u8]) -> anyhow::Result<()> {
    let partial = path.with_added_extension("partial");
    std::fs::write(&partial, bytes)?;
    Ok(std::fs::rename(&partial, path)?)
}
