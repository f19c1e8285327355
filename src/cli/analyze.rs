//! `xqrank analyze`.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use engine_adapters::Protocol;
use xiangqi::Game;

use super::Context;
use crate::analysis::{self, Backlog, LastRun, Ledger, Request, Selected, Settings, Stop};
use crate::queue;
use crate::store::Store;
use crate::verdicts::{Analysis, Budget, Calibration, Effort, EngineChoice, Profile};

const EXAMPLES: &str = "\
Examples:
  xqrank analyze                               go on with the store's engine and budget
  xqrank analyze --effort quick --for 6h
  xqrank analyze --engine ./pikafish --option EvalFile=pikafish.nnue
  xqrank analyze --queue nats://10.0.0.5:4222  let workers do it";

/// Analyse the games that are still missing
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    options: Options,
}

/// Which engine to run.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Analysis options")]
pub struct EngineOptions {
    /// `builtin`, or a UCI or UCCI program [default: the store's, or builtin]
    #[arg(long, value_name = "builtin|PATH")]
    engine: Option<PathBuf>,
    /// The engine's protocol [default: ask the engine]
    #[arg(long, value_name = "uci|ucci")]
    protocol: Option<Protocol>,
    /// Set an engine option; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = name_and_value)]
    options: Vec<(String, String)>,
}

/// The engine and its budget.
#[derive(Debug, clap::Args)]
pub struct ProfileOptions {
    #[command(flatten)]
    engine: EngineOptions,
    /// A named budget [default: the store's, or standard]
    #[arg(long, conflicts_with = "nodes")]
    effort: Option<Effort>,
    /// The mean nodes for each position
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    nodes: Option<u64>,
    /// Clear the engine before every search, so that one that crashes often can still finish games
    #[arg(long)]
    isolate_searches: bool,
}

/// The options that `run` shares.
#[derive(Debug, clap::Args)]
#[group(id = "analysis")]
pub struct Options {
    #[command(flatten)]
    profile: ProfileOptions,
    /// How many engines run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = job_count)]
    jobs: Option<NonZeroUsize>,
    /// Stop within this time, such as 90m or 6h, and keep what is done
    #[arg(long = "for", value_name = "TIME", value_parser = analysis::duration::parse)]
    time_limit: Option<Duration>,
    /// Also try the games that failed in three runs
    #[arg(long)]
    retry_failed: bool,
    /// Accept that the store's engine has changed, and analyse everything again
    #[arg(long)]
    new_profile: bool,
    #[command(flatten)]
    queue: queue::Access,
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) =
        text.split_once('=').filter(|(name, _)| !name.trim().is_empty()).ok_or("expected NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

pub(super) fn job_count(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().ok().filter(|jobs: &NonZeroUsize| jobs.get() <= 1_024).ok_or("expected a number from 1 to 1024")
}

/// The number of engines to run.
pub(super) fn jobs(given: Option<NonZeroUsize>, settings: &Settings) -> NonZeroUsize {
    given.or(settings.jobs).or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
}

impl EngineOptions {
    /// The command line laid over the config file, whose engine settings do not carry over to another engine.
    pub(super) fn request(&self, settings: &Settings) -> Request {
        let named = |engine: &Option<PathBuf>| engine.as_deref().map(EngineChoice::named);
        let mut request = Request { engine: self.engine.clone(), timeout: settings.timeout, ..Request::default() };
        if self.engine.is_none() || settings.engine.is_none() || named(&self.engine) == named(&settings.engine) {
            request.engine = request.engine.or_else(|| settings.engine.clone());
            (request.protocol, request.isolate_searches) = (settings.protocol, settings.isolate_searches);
            request.options.extend(settings.options.clone());
        }
        request.protocol = self.protocol.or(request.protocol);
        request.options.extend(self.options.iter().cloned());
        request
    }
}

impl ProfileOptions {
    fn request(&self, settings: &Settings) -> Request {
        let of = |effort: Option<Effort>| effort.map(|effort| Budget::from(effort).nodes());
        let nodes = self.nodes.or(of(self.effort)).or(settings.nodes.map(NonZeroU64::get)).or(of(settings.effort));
        let request = self.engine.request(settings);
        Request {
            nodes,
            isolate_searches: self.isolate_searches.then_some(true).or(request.isolate_searches),
            ..request
        }
    }

    /// Whether the command line says anything about the engine or the budget.
    pub fn is_given(&self) -> bool {
        let EngineOptions { engine, protocol, options } = &self.engine;
        let names_engine = engine.is_some() || protocol.is_some() || !options.is_empty() || self.isolate_searches;
        names_engine || self.effort.is_some() || self.nodes.is_some()
    }

    /// Analyses a game without touching the store. What the options leave open is as on the store's boards.
    pub fn analyse_one(&self, context: &Context, game: &Game) -> anyhow::Result<(Analysis, Calibration, Profile)> {
        let store = Store::exists(&context.store).then(|| Store::open(&context.store)).transpose()?;
        let remembered = store.and_then(|store| store.board_profile(None).ok());
        Ok(analysis::analyse_one(&self.request(&context.config.analysis), remembered.as_ref(), game)?)
    }
}

impl Options {
    /// When analysis must end, for a command that began at `started` and needs `reserve` afterwards.
    pub(super) fn deadline(&self, started: Instant, reserve: Duration) -> Option<Instant> {
        self.time_limit.and_then(|limit| started.checked_add(limit - reserve.min(limit / 2)))
    }
}

pub fn run(context: &Context, args: Args) -> anyhow::Result<()> {
    let stop = Stop::on_signals()?.with_deadline(args.options.deadline(Instant::now(), Duration::ZERO));
    let store = Store::open_for_writing(&context.store)?;
    select(context, &store, &args.options)
        .and_then(|selected| analyze(context, &store, selected, &args.options, &stop))
        .inspect_err(|_| LastRun::note_failure(&store))
}

/// Starts the engine and settles the profile.
pub(super) fn select(context: &Context, store: &Store, options: &Options) -> anyhow::Result<Selected> {
    let mut request = options.profile.request(&context.config.analysis);
    (request.new_profile, request.is_for_queue) = (options.new_profile, options.queue.is_given());
    if context.demo && store.active_profile()?.is_none() {
        request.nodes.get_or_insert(crate::demo::NODES);
    }
    Ok(analysis::select(store, &request)?)
}

/// Fills the selected profile, here or through the queue.
pub(super) fn analyze(
    context: &Context,
    store: &Store,
    Selected { stored, engine }: Selected,
    options: &Options,
    stop: &Stop,
) -> anyhow::Result<()> {
    let settings = &context.config.analysis;
    let backlog = Backlog::of(store, stored.key, |game| context.config.boards.admits(game), options.retry_failed)?;
    let mut ledger = Ledger::new(store, &stored, backlog, settings.log_every)?;
    let outcome: anyhow::Result<()> = if options.queue.is_given() {
        drop(engine);
        queue::coordinate(&mut ledger, &options.queue, settings.lease, stop).map_err(Into::into)
    } else {
        let jobs = jobs(options.jobs, settings);
        analysis::analyse_locally(&mut ledger, engine, jobs, settings.timeout, stop).map_err(Into::into)
    };
    let closed = ledger.close(stop, outcome.is_err());
    outcome?;
    let failed = closed?.failed;
    analysis::promote_if_caught_up(store, &stored)?;
    anyhow::ensure!(failed == 0 || store.coverage(stored.key)?.analysed > 0, "the engine failed on every game");
    Ok(())
}
