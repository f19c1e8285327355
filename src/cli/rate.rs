//! `xqrank rate`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::Context;
use crate::identity::Roster;
use crate::ratings::{self, DateOrder, Filter, Input, List, ListKind, Month, Pace, Request, System};
use crate::store::{Kind, Store};
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  xqrank rate results.csv --system hero --players players.csv --events events.csv
  xqrank rate --publish 2026-10                 freeze the months up to October
  xqrank rate --search 吕钦                     find a player, listed or not
  xqrank rate rapid.xlsx --system fide --list rapid
  xqrank rate --from-games                      estimate a list from the imported games
  xqrank export rating-ledger --player 吕钦     the working of every game";

/// Compute a rating list from results
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// CSV or xlsx files with event, date, round, red, black, result; they add to what the store holds for this list
    #[arg(value_name = "RESULTS")]
    results: Vec<PathBuf>,
    /// The rating system
    #[arg(long, value_enum, default_value_t)]
    system: System,
    /// Which of FIDE's lists [default: standard]
    #[arg(long, value_enum)]
    list: Option<Pace>,
    /// The roster, with this list's starting ratings; it is remembered
    #[arg(long, value_name = "FILE")]
    players: Option<PathBuf>,
    /// Count only events that this file shows to be eligible and complete
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// The last month of games to include [default: the month published now, or else the last with results]
    #[arg(long, value_name = "YYYY-MM")]
    as_of: Option<Month>,
    /// Freeze every month up to this one, which must have ended
    #[arg(long, value_name = "YYYY-MM")]
    publish: Option<Month>,
    /// Compute the published months again, with late results, corrections and today's roster and rules
    #[arg(long)]
    recompute: bool,
    /// Derive the hero list's first ratings from its first calendar year; it is remembered
    #[arg(long, overrides_with = "no_bootstrap")]
    bootstrap: bool,
    /// Undo --bootstrap
    #[arg(long)]
    no_bootstrap: bool,
    /// Forget the results that were loaded before; published months stay until --recompute
    #[arg(long, requires = "results")]
    replace: bool,
    /// How to read 01/02/2026, where the file's other dates do not show it
    #[arg(long, value_enum, value_name = "ORDER")]
    date_order: Option<DateOrder>,
    /// Estimate the list from the imported games, for an archive without official results
    #[arg(long, conflicts_with_all = ["results", "events", "publish", "recompute", "replace", "date_order"])]
    from_games: bool,
    /// How many players to print
    #[arg(long, value_name = "N", default_value_t = 20, help_heading = "What is printed (the file has everyone)")]
    top: usize,
    #[command(flatten, next_help_heading = "What is printed (the file has everyone)")]
    filter: Filter,
}

pub fn run(context: &Context, args: Args) -> anyhow::Result<()> {
    let request = Request {
        kind: ListKind::new(args.system, args.list)?,
        results: args.results.iter().map(|path| Input::Path(path)).collect(),
        from_games: args.from_games,
        roster: args.players.as_deref().map(Roster::open).transpose()?,
        events: args.events.as_deref().map(Input::Path),
        date_order: args.date_order,
        replace: args.replace,
        bootstrap: (args.bootstrap || args.no_bootstrap).then_some(args.bootstrap),
        recompute: args.recompute,
        publish: args.publish,
        as_of: args.as_of,
        filter: args.filter,
    };
    let store = if !request.results.is_empty() {
        Store::open_or_create(&context.store, Kind::of(context.demo))?
    } else if request.from_games || Store::exists(&context.store) {
        Store::open_for_writing(&context.store)?
    } else {
        anyhow::bail!("name a results file, or pass --from-games");
    };
    let report = ratings::rate(&store, &context.config.ratings, &request)?;
    let path = report.list.save(&context.out)?;

    let mut stderr = io::BufWriter::new(io::stderr().lock());
    for note in &report.notes {
        writeln!(stderr, "{}", terminal::plain(note))?;
    }
    writeln!(stderr, "wrote {}", terminal::plain(&path.display().to_string()))?;
    stderr.flush()?;
    Ok(print(report.shown, &request.filter, args.top)?)
}

fn print(mut list: List, filter: &Filter, top: usize) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    let standing = match (list.is_estimate, list.is_published) {
        (true, _) => "an estimate from the imported games",
        (false, true) => "published",
        (false, false) => "provisional",
    };
    let ranked = list.entries.iter().filter(|entry| entry.rank.is_some()).count();
    let hidden = list.entries.len() - ranked;
    writeln!(stdout, "{} list for {}, {standing}: {ranked} ranked, {hidden} not ranked", list.kind, list.month)?;
    list.entries.truncate(if filter.search.is_some() { top } else { top.min(ranked) });
    if !list.entries.is_empty() {
        writeln!(stdout, "\n{}", list.table())?;
    } else if filter.search.is_none() && ranked == 0 {
        if list.kind.system == System::Hero {
            writeln!(stdout, "Entry needs rated opponents: give starting ratings in --players, or pass --bootstrap.")?;
        }
        writeln!(stdout, "Nobody is ranked. --search NAME shows any player, and export rating-ledger their games.")?;
    }
    Ok(())
}
