//! `xqrank players`.

use super::Context;

/// List who was recognised, and what needs a decision
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_context: &Context, _args: Args) -> anyhow::Result<()> {
    anyhow::bail!("not implemented yet")
}
