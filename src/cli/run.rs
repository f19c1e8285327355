//! `xqrank run`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::ensure;

use super::{Context, analyze, import, is_closed_pipe, rank, site, status};
use crate::analysis::status::Status;
use crate::analysis::{LastRun, Stop};
use crate::store::{Kind, Store};
use crate::{demo, ratings};

const EXAMPLES: &str = "\
Examples:
  xqrank run --demo                             try everything on a generated league
  xqrank run games/ --for 6h                    the nightly job
  xqrank run games/ --engine ./pikafish --effort quick --no-site";

/// How long the last run took to publish, which `--for` must leave room for.
const PUBLISHING_TIME: &str = "run.publishing-time";

/// Import, analyze, rank and write the site: the nightly job
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files, folders and archives to import; - is standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Leave the site as it is
    #[arg(long)]
    no_site: bool,
    /// At the end, write the store's status to this file in Prometheus's text format
    #[arg(long, value_name = "FILE")]
    prometheus: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Import options")]
    import: import::Options,
    #[command(flatten)]
    analyze: analyze::Options,
    #[command(flatten, next_help_heading = "Board options")]
    rank: rank::Options,
    #[command(flatten, next_help_heading = "Site options")]
    site: site::Options,
}

pub fn run(context: &Context, args: Args) -> anyhow::Result<()> {
    let (started, stop) = (Instant::now(), Stop::on_signals()?);
    ensure!(!context.demo || args.paths.is_empty(), "the demo is never mixed with real games: leave out --demo");
    let store = if context.demo || !args.paths.is_empty() {
        Store::open_or_create(&context.store, Kind::of(context.demo))?
    } else {
        Store::open_for_writing(&context.store)?
    };
    let reserve: Duration = store.setting(PUBLISHING_TIME)?.unwrap_or_default();
    let outcome = all_steps(context, &store, &args, &stop.with_deadline(args.analyze.deadline(started, reserve)));
    if outcome.is_err() {
        LastRun::note_failure(&store);
    }
    let report = |file: &PathBuf| anyhow::Ok(status::write_prometheus(&Status::of(&store)?, file)?);
    outcome.and(args.prometheus.as_ref().map_or(Ok(()), report))
}

fn all_steps(context: &Context, store: &Store, args: &Args, stop: &Stop) -> anyhow::Result<()> {
    let imported = if context.demo {
        let imported = import::import_demo(store, demo::GAMES, demo::ROSTER)?;
        ratings::load_demo(store, &context.config.ratings, demo::RESULTS, demo::ROSTER)?.save(&context.out)?;
        imported
    } else {
        import::import(context, store, &args.paths, &args.import)?
    };
    if store.counts()?.games == 0 {
        imported.check_strict(context.strict)?;
        anyhow::bail!("the store has no games");
    }
    let selected = analyze::select(context, store, &args.analyze)?;
    let profile = selected.stored.key;
    let analysed = analyze::analyze(context, store, selected, &args.analyze, stop);
    // What was done before a fault is still worth publishing.
    let is_worth_publishing = analysed.is_ok() || store.coverage(profile).is_ok_and(|coverage| coverage.analysed > 0);
    let published = if is_worth_publishing { publish(context, store, args) } else { Ok(()) };
    analysed.and(imported.check_strict(context.strict)).and(published)
}

fn publish(context: &Context, store: &Store, args: &Args) -> anyhow::Result<()> {
    let started = Instant::now();
    // `xqrank run | head` must still write the site.
    let despite_closed_pipe =
        |step: anyhow::Result<()>| step.or_else(|error| is_closed_pipe(&error).then_some(()).ok_or(error));
    despite_closed_pipe(rank::rank(context, store, &args.rank))?;
    if !args.no_site {
        despite_closed_pipe(site::build(context, store, &args.site))?;
    }
    Ok(store.set_setting(PUBLISHING_TIME, &started.elapsed())?)
}
