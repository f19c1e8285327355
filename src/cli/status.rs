//! `xqrank status`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{Context, profiles};
use crate::analysis::status::Status;
use crate::analysis::{LastRun, RunState, duration};
use crate::output::{Column, Table, atomic};
use crate::store::{Counts, Store};
use crate::terminal::count;

const EXAMPLES: &str = "\
Examples:
  xqrank status
  xqrank status --json
  xqrank status --failed
  xqrank status --prometheus /var/lib/node_exporter/xqrank.prom";

/// Show what is imported, analysed, excluded and failed, and the time left
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// List the games on which the engine failed
    #[arg(long, conflicts_with = "json")]
    failed: bool,
    /// Also write the figures to this file in Prometheus's text format
    #[arg(long, value_name = "FILE")]
    prometheus: Option<PathBuf>,
}

pub fn run(context: &Context, args: Args) -> anyhow::Result<()> {
    let store = Store::open(&context.store)?;
    let status = Status::of(&store)?;
    if let Some(file) = &args.prometheus {
        write_prometheus(&status, file)?;
    }
    let mut stdout = io::stdout().lock();
    if args.json {
        writeln!(stdout, "{}", serde_json::to_string_pretty(&status)?)?;
    } else if args.failed {
        list_failures(&mut stdout, &store)?;
    } else {
        describe(&mut stdout, &status)?;
    }
    Ok(())
}

pub(super) fn write_prometheus(status: &Status, file: &Path) -> io::Result<()> {
    atomic::write(file, status.to_prometheus().as_bytes())
}

fn describe(out: &mut impl Write, status: &Status) -> io::Result<()> {
    let Counts { sources, records, rejects, games, players, unidentified, set_positions, excluded, doubts, .. } =
        status.counts;
    let hint = |count: u64, command: &str| if count > 0 { format!(" (see `xqrank {command}`)") } else { String::new() };
    let time_left = status.seconds_left.filter(|_| status.waiting > 0);
    let time_left = time_left.map(|seconds| format!(", about {} left", duration::rough(seconds))).unwrap_or_default();
    writeln!(
        out,
        "imported  {} from {} in {}",
        count(games, "game"),
        count(records, "record"),
        count(sources, "source")
    )?;
    writeln!(out, "rejected  {}{}", count(rejects, "record"), hint(rejects, "export rejects"))?;
    writeln!(out, "players   {players}, with {}{}", count(doubts, "open question"), hint(doubts, "players --doubts"))?;
    writeln!(
        out,
        "excluded  {excluded} by corrections, {set_positions} from a set position, {unidentified} with an unidentified player"
    )?;
    writeln!(out, "analysed  {}", count(status.analysed, "game"))?;
    writeln!(out, "failed    {}{}", count(status.failed, "game"), hint(status.failed, "status --failed"))?;
    writeln!(out, "waiting   {}{time_left}", count(status.waiting, "game"))?;
    if let Some(LastRun { state, updated, analysed, games_per_second, .. }) = &status.last_run {
        let state = match state {
            RunState::Running => "running",
            RunState::Complete => "complete",
            RunState::OutOfTime => "out of time",
            RunState::Interrupted => "interrupted",
            RunState::Failed => "ended with an error",
            RunState::Killed => "killed",
        };
        writeln!(
            out,
            "last run  {state} at {updated:.0}, {}, {games_per_second:.2} a second",
            count(*analysed, "game")
        )?;
    }
    if !status.profiles.is_empty() {
        writeln!(out, "\n{}", profiles::table(&status.profiles))?;
    }
    Ok(())
}

fn list_failures(out: &mut impl Write, store: &Store) -> anyhow::Result<()> {
    let failures =
        store.active_profile()?.map(|active| store.failed_games(active.key)).transpose()?.unwrap_or_default();
    if failures.is_empty() {
        return Ok(writeln!(io::stderr(), "no game has failed")?);
    }
    let columns = vec![Column::text("game_id"), Column::integer("runs"), Column::text("reason")];
    let rows =
        failures.into_iter().map(|game| vec![game.game.to_string().into(), game.runs.into(), game.reason.into()]);
    writeln!(out, "{}", Table { name: "failures", columns, rows: rows.collect() })?;
    Ok(writeln!(io::stderr(), "`xqrank analyze --retry-failed` tries them again")?)
}
