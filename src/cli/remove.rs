//! `xqrank remove`.

use super::Context;

/// Take a source or a game out of the store; its analyses are kept
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_context: &Context, _args: Args) -> anyhow::Result<()> {
    anyhow::bail!("not implemented yet")
}
