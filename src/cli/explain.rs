//! `xqrank explain`.

use super::Context;

/// Show every step from a player's games to their rank
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_context: &Context, _args: Args) -> anyhow::Result<()> {
    anyhow::bail!("not implemented yet")
}
