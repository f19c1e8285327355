//! `xqrank engine`.

use super::Context;

/// Run the built-in engine, speaking UCI or UCCI on standard input and output
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_context: &Context, _args: Args) -> anyhow::Result<()> {
    anyhow::bail!("not implemented yet")
}
