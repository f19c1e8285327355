//! `xqrank rank`.

use super::Context;

/// Recompute and publish the six boards
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_context: &Context, _args: Args) -> anyhow::Result<()> {
    anyhow::bail!("not implemented yet")
}
