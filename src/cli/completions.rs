//! `xqrank completions`.

use std::io::{self, Write};

use clap::CommandFactory;

use super::{Cli, Context};

/// Print a completion script for a shell
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  source <(xqrank completions bash)\n  xqrank completions powershell >> $PROFILE")]
pub struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

pub fn run(_context: &Context, args: Args) -> anyhow::Result<()> {
    // The generator panics on a failed write, so it does not get the pipe itself.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "xqrank", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
