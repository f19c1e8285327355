//! `xqrank engine`.

use std::io;

use super::Context;

/// Run the built-in engine, speaking UCI or UCCI on standard input and output
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  printf 'uci\\nposition startpos moves h2e2\\ngo nodes 100000\\n' | xqrank engine")]
pub struct Args {}

pub fn run(_context: &Context, _args: Args) -> anyhow::Result<()> {
    Ok(engine::serve(io::stdin().lock(), io::stdout())?)
}
