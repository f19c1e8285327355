//! `xqrank import`, and the import step of `run`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;
use encoding_rs::Encoding;
use indicatif::ProgressBar;
use itertools::Itertools;

use super::Context;
use crate::identity::{Corrections, Roster};
use crate::import::{Event, Import, Report};
use crate::records;
use crate::store::{Counts, Kind, Store, StoredReject};
use crate::terminal::{count, plain};

const EXAMPLES: &str = "\
Examples:
  xqrank import games/ old.zip           read what is new or changed
  xqrank import --players roster.csv     apply a roster to the stored games
  cat today.pgn | xqrank import -        read standard input";

/// Of rejects and of game ids, more than this many are counted and not shown.
const SHOWN: usize = 20;

/// Read game records into the store
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files, folders and archives; - is standard input
    #[arg(value_name = "PATH", required_unless_present_any = ["players", "corrections"])]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
}

/// The options that `run` shares.
#[derive(Debug, clap::Args)]
#[group(id = "import")]
pub struct Options {
    /// A roster (CSV or xlsx) that says who is who; the store keeps a copy, so give it again after a change
    #[arg(long, value_name = "FILE")]
    players: Option<PathBuf>,
    /// Results, players and exclusions (CSV or xlsx) that override the records; kept like the roster
    #[arg(long, value_name = "FILE")]
    corrections: Option<PathBuf>,
    /// The encoding of the records, such as utf-8, gbk or big5 [default: detected for each file]
    #[arg(long, value_name = "E", value_parser = records::parse_encoding)]
    encoding: Option<&'static Encoding>,
}

/// What decides the exit status, once everything else is done.
#[derive(Debug)]
#[must_use]
pub struct Outcome {
    report: Report,
    has_paths: bool,
    idle_corrections: usize,
}

pub fn run(context: &Context, args: Args) -> anyhow::Result<()> {
    let store = if args.paths.is_empty() {
        Store::open_for_writing(&context.store)?
    } else {
        ensure!(!context.demo, "the demo is never mixed with real games: leave out --demo");
        Store::open_or_create(&context.store, Kind::Real)?
    };
    let outcome = import(context, &store, &args.paths, &args.options)?;
    outcome.check_strict(context.strict)?;
    ensure!(outcome.usable() > 0 || args.paths.is_empty(), "no game records were found");
    Ok(())
}

/// Imports `paths`, if any, applies the roster and the corrections, and says what happened.
pub fn import(context: &Context, store: &Store, paths: &[PathBuf], options: &Options) -> anyhow::Result<Outcome> {
    let import = Import {
        roster: options.players.as_deref().map(Roster::open).transpose()?,
        corrections: options.corrections.as_deref().map(Corrections::open).transpose()?,
        encoding: options.encoding,
        output: Some(context.out.clone()),
    };
    let mut watcher = Watcher::new();
    let report = import.files(store, paths, |event| watcher.show(event))?;
    watcher.finish(store, report, !paths.is_empty())
}

/// Imports the demo league.
pub fn import_demo(store: &Store, games: &[u8], roster: &[u8]) -> anyhow::Result<Outcome> {
    let import = Import { roster: Some(Roster::from_bytes("the demo's roster", roster)?), ..Import::default() };
    let mut watcher = Watcher::new();
    let report = import.bytes(store, "demo league", games, |event| watcher.show(event))?;
    watcher.finish(store, report, true)
}

impl Outcome {
    /// Fails if a path could not be read or held nothing usable, and with `strict` if any record was rejected.
    /// An empty folder beside a filled store is only a night without games.
    pub fn check_strict(&self, strict: bool) -> anyhow::Result<()> {
        let report = &self.report;
        let rejects = report.rejects + report.earlier_rejects;
        ensure!(report.unreadable == 0, "{} could not be read", count(report.unreadable, "path"));
        let is_quiet_night = rejects == 0 && report.after.games > 0;
        ensure!(self.usable() > 0 || !self.has_paths || is_quiet_night, "no usable game records were found");
        ensure!(!strict || rejects == 0, "{} rejected, and --strict was given", count(rejects, "record"));
        ensure!(!strict || self.idle_corrections == 0, "some corrections match nothing, and --strict was given");
        Ok(())
    }

    fn usable(&self) -> u64 {
        self.report.records + self.report.earlier_records
    }
}

struct Watcher {
    /// Hidden unless standard error is a terminal.
    progress: ProgressBar,
    rejects: usize,
}

impl Watcher {
    fn new() -> Self {
        Self { progress: ProgressBar::new_spinner(), rejects: 0 }
    }

    fn show(&mut self, event: Event) {
        let message = match event {
            Event::Progress(records) => return self.progress.set_message(format!("{records} records read")),
            Event::Unreadable(path, cause) => format!("cannot read {}: {cause}", path.display()),
            Event::Rejected(StoredReject { source, game, ply, reason }) => {
                self.rejects += 1;
                if self.rejects > SHOWN {
                    return;
                }
                let part =
                    |word: &str, number: &Option<u32>| number.map(|n| format!(", {word} {n}")).unwrap_or_default();
                format!("rejected {source}{}{}: {reason}", part("game", game), part("ply", ply))
            }
        };
        // Losing standard error is no reason to lose the import.
        let _ = self.progress.suspend(|| writeln!(io::stderr(), "{}", plain(&message)));
    }

    fn finish(self, store: &Store, report: Report, has_paths: bool) -> anyhow::Result<Outcome> {
        self.progress.finish_and_clear();
        let mut lines = Vec::new();
        if has_paths {
            lines.push(describe_files(&report));
        }
        if self.rejects > SHOWN || report.earlier_rejects > 0 {
            let rejects = count(report.rejects + report.earlier_rejects, "rejected record");
            lines.push(format!("These files have {rejects}: see `xqrank export rejects`."));
        }
        lines.push(describe_library(&report.before, &report.after));
        let notices = store.notices()?;
        if report.after != report.before && report.after.doubts > 0 {
            lines.push(format!(
                "{} about names: see `xqrank players --doubts`.",
                count(report.after.doubts, "open question")
            ));
        }
        if report.records > 0 && !notices.tied_results.is_empty() {
            let (ties, ids) = (notices.tied_results.len(), notices.tied_results.iter().take(3).join(", "));
            let (games, more) = (count(ties as u64, "game"), if ties > 3 { ", ..." } else { "" });
            lines.push(format!("Copies conflict on the result of {games} and the vote is a tie, so it is unknown ({ids}{more}): see `xqrank players --ties`."));
        }
        if !notices.idle_corrections.is_empty() {
            let idle = notices.idle_corrections.iter().take(SHOWN).join(", ");
            lines.push(format!("warning: no stored game matches these corrections: {idle}"));
        }
        lines.iter().try_for_each(|line| writeln!(io::stderr(), "{}", plain(line)))?;
        Ok(Outcome { report, has_paths, idle_corrections: notices.idle_corrections.len() })
    }
}

fn describe_files(report: &Report) -> String {
    let remarks = [
        (report.rejects, format!("{} rejected", report.rejects)),
        (report.replaced, format!("{} replaced", count(report.replaced, "earlier record"))),
        (report.files_unchanged, format!("{} unchanged", count(report.files_unchanged, "file"))),
        (report.files_skipped, format!("{} skipped as not games", count(report.files_skipped, "file"))),
    ];
    let remarks = remarks.iter().filter(|(number, _)| *number > 0).map(|(_, remark)| format!("; {remark}")).join("");
    format!("Read {} from {}{remarks}.", count(report.records, "record"), count(report.files_read, "file"))
}

/// The size of the library, and how it changed.
pub fn describe_library(before: &Counts, after: &Counts) -> String {
    let change = after.games.cast_signed() - before.games.cast_signed();
    let remarks = [
        (after.unidentified, "with an unidentified player"),
        (after.set_positions, "from a set-up position"),
        (after.excluded, "excluded"),
    ];
    let remarks =
        remarks.iter().filter(|(games, _)| *games > 0).map(|(games, what)| format!("; {games} {what}")).join("");
    let (games, records, players) =
        (count(after.games, "game"), count(after.records, "record"), count(after.players, "player"));
    format!("The store has {games} ({change:+}) from {records}, and {players}{remarks}.")
}
