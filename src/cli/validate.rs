//! `xqrank validate`.

use super::Context;

/// Measure how reliable and valid the boards are
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_context: &Context, _args: Args) -> anyhow::Result<()> {
    anyhow::bail!("not implemented yet")
}
