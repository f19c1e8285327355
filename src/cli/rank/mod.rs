//! `xqrank rank`.

pub(super) mod report;

use std::io;
use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::Context;
use crate::boards::{Ranking, RatingList, Request, Rules};
use crate::export;
use crate::metrics::{Cache, Period};
use crate::records::Date;
use crate::store::Store;

const EXAMPLES: &str = "\
Examples:
  xqrank rank                                   publish the boards in xqrank-out
  xqrank rank --min-games 20 --top 30           a club's boards
  xqrank rank --year 2010                       one year, in xqrank-out/since-2010-until-2010
  xqrank rank --metrics metrics.parquet --ratings ratings.csv";

fn after_help() -> String {
    format!(
        "{EXAMPLES}\n\nThe published rules, as a --config file:\n  [boards]\n  {}",
        Rules::default().lines().join("\n  ")
    )
}

/// Recompute and publish the six boards
#[derive(Debug, clap::Args)]
#[command(after_help = after_help())]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    options: Options,
}

/// Where the rows come from.
#[derive(Debug, clap::Args)]
#[group(skip)]
pub struct Source {
    /// Rank this metrics table (CSV or Parquet) instead of the store, taking names as they are
    #[arg(long, value_name = "FILE", conflicts_with_all = ["profile", "since", "until", "year"])]
    pub metrics: Option<PathBuf>,
}

/// What `rank` and `run` take.
#[derive(Debug, clap::Args)]
#[group(skip)]
pub struct Options {
    #[command(flatten)]
    settings: Settings,
    /// How many players of each board to print
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    /// Score every stored analysis again, without the cache of scores; it needs no engine
    #[arg(long)]
    rescore: bool,
}

/// The options that decide what the boards say.
#[derive(Debug, clap::Args)]
#[group(skip)]
pub struct Settings {
    /// Use this profile's analyses; `xqrank profiles` lists them
    #[arg(long, value_name = "P")]
    pub profile: Option<String>,
    /// Take ratings from this table of player and rating, instead of the store's hero list
    #[arg(long, value_name = "FILE")]
    ratings: Option<PathBuf>,
    /// List players from this many games [published rule: 71]
    #[arg(long, value_name = "N")]
    min_games: Option<u32>,
    /// Use only games from this year, month or day on
    #[arg(long, value_name = "DATE")]
    since: Option<Date>,
    /// Use only games up to and including this year, month or day
    #[arg(long, value_name = "DATE")]
    until: Option<Date>,
    /// Use only this year's games
    #[arg(long, value_name = "YYYY", value_parser = year, conflicts_with_all = ["since", "until"])]
    year: Option<Date>,
}

fn year(text: &str) -> Result<Date, &'static str> {
    text.parse().ok().filter(|date: &Date| date.month().is_none()).ok_or("expected a year, such as 2026")
}

impl Settings {
    /// The config file's rules, with these options on top.
    pub fn request(&self, context: &Context) -> anyhow::Result<Request> {
        let rules = context.config.boards;
        self.over(Request { rules, configured: Some(rules), ..Request::default() })
    }

    /// The settings of the live boards, with the config file's rules, if it has any, and these options on top.
    pub fn amending_last(&self, context: &Context, store: &Store) -> anyhow::Result<Request> {
        let (last, rules) = (Request::last(store, &context.config.boards)?, context.config.boards);
        // A config file that is passed to every command must not undo the last ranking's --min-games.
        let is_new = rules != Rules::default() && rules != last.configured.unwrap_or(last.rules);
        self.over(if is_new { Request { rules, ..last } } else { last })
    }

    /// Each option's name, and whether it was given.
    pub fn given(&self) -> [(&'static str, bool); 6] {
        [
            ("--profile", self.profile.is_some()),
            ("--ratings", self.ratings.is_some()),
            ("--min-games", self.min_games.is_some()),
            ("--since", self.since.is_some()),
            ("--until", self.until.is_some()),
            ("--year", self.year.is_some()),
        ]
    }

    /// The dates asked for.
    pub fn period(&self) -> anyhow::Result<Period> {
        if let (Some(since), Some(until)) = (self.since, self.until) {
            ensure!(since.first_day() <= until.last_day(), "--since {since} is after --until {until}");
        }
        Ok(Period { since: self.since.or(self.year), until: self.until.or(self.year) })
    }

    fn over(&self, base: Request) -> anyhow::Result<Request> {
        Ok(Request {
            rules: Rules { min_games: self.min_games.unwrap_or(base.rules.min_games), ..base.rules },
            profile: self.profile.clone().or(base.profile),
            ratings: self.ratings.as_deref().map(RatingList::read).transpose()?.or(base.ratings),
            period: self.period()?,
            ..base
        })
    }

    /// Boards that are not to be published: from a metrics file, or else as the live ones but for these options.
    pub fn ranking(&self, context: &Context, metrics: Option<&Path>) -> anyhow::Result<Ranking> {
        let ranking = match metrics {
            Some(path) => Ranking::of_file(path, &self.request(context)?)?,
            None => {
                let store = Store::open(&context.store)?;
                Ranking::of_store(&store, &self.amending_last(context, &store)?)?
            }
        };
        if self.ratings.is_some() {
            report::unmatched(&ranking, &mut io::stderr())?;
        }
        report::undated(&ranking.counts(), &mut io::stderr())?;
        Ok(ranking)
    }
}

pub fn run(context: &Context, args: Args) -> anyhow::Result<()> {
    match &args.source.metrics {
        Some(path) => {
            let ranking = Ranking::of_file(path, &args.options.settings.request(context)?)?;
            publish(context, &ranking, &args.options, || Ok(()))
        }
        None => rank(context, &Store::open(&context.store)?, &args.options),
    }
}

/// Ranks the store's games, publishes the boards and prints their top.
pub fn rank(context: &Context, store: &Store, options: &Options) -> anyhow::Result<()> {
    let cache = if options.rescore { Cache::Rebuild } else { Cache::Use };
    let request = Request { cache, ..options.settings.request(context)? };
    let ranking = Ranking::of_store(store, &request)?;
    publish(context, &ranking, options, || {
        if !request.period.is_all_time() {
            return Ok(());
        }
        let last = Request::last(store, &request.rules)?;
        ranking.remember(store)?;
        Ok(report::lapsed(&last, &request, &mut io::stderr())?)
    })
}

/// Everything is saved before anything is printed, as the reader of standard output may go away.
fn publish(
    context: &Context,
    ranking: &Ranking,
    options: &Options,
    once_published: impl FnOnce() -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let period = &ranking.request.period;
    let folder = if period.is_all_time() { context.out.clone() } else { context.out.join(period.label()) };
    let changes = export::publish(ranking, &folder)?;
    once_published()?;
    report::unmatched(ranking, &mut io::stderr())?;
    Ok(report::boards(ranking, &changes, options.top, &folder, &mut io::stdout().lock())?)
}
