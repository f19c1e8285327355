//! `xqrank remove`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::Context;
use super::import::describe_library;
use crate::import::{Removed, remove};
use crate::store::Store;
use crate::terminal::count;

const EXAMPLES: &str = "\
Examples:
  xqrank remove games/2019/          everything that was imported from a folder
  xqrank remove 3f09c2d17be84a55     one game, with all its copies

Importing the files again brings the records back.
To keep a game off the boards for good, exclude it with `import --corrections`.";

/// Take records out of the store; their analyses are kept
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// An imported file, archive or folder, - for all of standard input, or a game's id
    #[arg(value_name = "SOURCE|GAME_ID", required = true)]
    targets: Vec<PathBuf>,
}

pub fn run(context: &Context, args: Args) -> anyhow::Result<()> {
    let Removed { records, before, after } = remove(&Store::open_for_writing(&context.store)?, &args.targets)?;
    writeln!(io::stderr(), "Removed {}. {}", count(records, "record"), describe_library(&before, &after))?;
    Ok(())
}
