//! The command line: one file for each command, and the one place where errors become exit codes.

mod analyze;
mod completions;
mod engine;
mod explain;
mod export;
mod import;
mod players;
mod profiles;
mod rank;
mod rate;
mod remove;
mod review;
mod run;
mod site;
mod status;
mod validate;
mod worker;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::config::Config;
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  xqrank run --demo              try everything on a generated league
  xqrank run games/ --for 6h     the nightly job
  xqrank explain 吕钦            why a player has their rank
  xqrank review game.pgn         one game, move by move";

/// Leaderboards of how well people play xiangqi
#[derive(Debug, Parser)]
#[command(name = "xqrank", version, after_help = EXAMPLES)]
struct Cli {
    /// The folder that keeps games and analyses [default: xqrank-data]
    #[arg(long, global = true, value_name = "DIR", help_heading = "Global options")]
    store: Option<PathBuf>,
    /// The folder for boards, lists and the site [default: xqrank-out]
    #[arg(long, global = true, value_name = "DIR", help_heading = "Global options")]
    out: Option<PathBuf>,
    /// A TOML file of rule numbers and engine settings; give it to every run
    #[arg(long, global = true, value_name = "FILE", help_heading = "Global options")]
    config: Option<PathBuf>,
    /// Exit with status 1 when any record was rejected
    #[arg(long, global = true, help_heading = "Global options")]
    strict: bool,
    /// Use the generated demo league, with xqrank-demo-data and xqrank-demo-out as the default folders
    #[arg(long, global = true, help_heading = "Global options")]
    demo: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    Run(Box<run::Args>),
    Import(import::Args),
    Remove(remove::Args),
    #[command(alias = "analyse")]
    Analyze(analyze::Args),
    Rank(rank::Args),
    Export(export::Args),
    Rate(rate::Args),
    Review(review::Args),
    Explain(explain::Args),
    Validate(validate::Args),
    Site(site::Args),
    Players(players::Args),
    Profiles(profiles::Args),
    Status(status::Args),
    Worker(worker::Args),
    Engine(engine::Args),
    Completions(completions::Args),
}

/// The global options, resolved.
#[derive(Debug)]
struct Context {
    store: PathBuf,
    out: PathBuf,
    config: Config,
    strict: bool,
    demo: bool,
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    match dispatch(parse_arguments()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            for line in format!("error: {error:#}").lines() {
                // With standard error gone there is nobody left to tell.
                let _ = writeln!(io::stderr(), "{}", terminal::plain(line));
            }
            ExitCode::FAILURE
        }
    }
}

/// Every choice, such as a table or a format, may be typed in any letter case.
fn parse_arguments() -> Cli {
    let any_case = |arg: clap::Arg| if arg.get_action().takes_values() { arg.ignore_case(true) } else { arg };
    let matches = Cli::command().mut_subcommands(|command| command.mut_args(any_case)).get_matches();
    Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}

fn dispatch(cli: Cli) -> anyhow::Result<()> {
    let prefix = if cli.demo { "xqrank-demo" } else { "xqrank" };
    let context = Context {
        store: cli.store.unwrap_or_else(|| format!("{prefix}-data").into()),
        out: cli.out.unwrap_or_else(|| format!("{prefix}-out").into()),
        config: cli.config.as_deref().map(Config::load).transpose()?.unwrap_or_default(),
        strict: cli.strict,
        demo: cli.demo,
    };
    match cli.command {
        Command::Run(args) => run::run(&context, *args),
        Command::Import(args) => import::run(&context, args),
        Command::Remove(args) => remove::run(&context, args),
        Command::Analyze(args) => analyze::run(&context, args),
        Command::Rank(args) => rank::run(&context, args),
        Command::Export(args) => export::run(&context, args),
        Command::Rate(args) => rate::run(&context, args),
        Command::Review(args) => review::run(&context, args),
        Command::Explain(args) => explain::run(&context, args),
        Command::Validate(args) => validate::run(&context, args),
        Command::Site(args) => site::run(&context, args),
        Command::Players(args) => players::run(&context, args),
        Command::Profiles(args) => profiles::run(&context, args),
        Command::Status(args) => status::run(&context, args),
        Command::Worker(args) => worker::run(&context, args),
        Command::Engine(args) => engine::run(&context, args),
        Command::Completions(args) => completions::run(&context, args),
    }
}

/// Whether the reader of standard output went away, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
