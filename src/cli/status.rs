//! `xqrank status`.

use super::Context;

/// Show what is imported, analysed, excluded and failed
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_context: &Context, _args: Args) -> anyhow::Result<()> {
    anyhow::bail!("not implemented yet")
}
