//! `xqrank profiles`.

use super::Context;

/// List the analysis profiles and how far each has got
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_context: &Context, _args: Args) -> anyhow::Result<()> {
    anyhow::bail!("not implemented yet")
}
