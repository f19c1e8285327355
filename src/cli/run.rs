//! `xqrank run`.

use super::Context;

/// Import, analyse, rank and build the site: the nightly job
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_context: &Context, _args: Args) -> anyhow::Result<()> {
    anyhow::bail!("not implemented yet")
}
