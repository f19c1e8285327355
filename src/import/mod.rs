//! Putting records into the store and taking them out again.
//!
//! Each import or removal is one transaction that ends by deriving games and players, so readers never see half of
//! one, and one that is killed leaves the store as it was.
//!
//! ```
//! use xqrank::import::Import;
//! use xqrank::store::{Kind, Store};
//!
//! let folder = tempfile::tempdir()?;
//! let file = folder.path().join("game.pgn");
//! std::fs::write(&file, "[Red \"Bot A\"]\n[Black \"Bot B\"]\n\n1. h2e2 h9g7 1/2-1/2")?;
//! let store = Store::open_or_create(&folder.path().join("store"), Kind::Real)?;
//! Import::default().files(&store, &[file], |event| eprintln!("{event:?}"))?;
//! assert_eq!(store.players()?.resolve("bot a").map(|player| player.games), Some(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod intake;
mod remove;

use std::io;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use self::intake::Intake;
pub use self::remove::{RemoveError, Removed, remove};
use crate::identity::{Corrections, Roster, digest};
use crate::records::{self, Content, Item, Source};
use crate::store::{Counts, Result, SourceState, Store, StoredReject};

/// How to import.
#[derive(Debug, Default)]
pub struct Import {
    /// Replaces the remembered roster.
    pub roster: Option<Roster>,
    /// Replaces the remembered corrections.
    pub corrections: Option<Corrections>,
    /// The encoding of every file; `None` detects each one's.
    pub encoding: Option<&'static Encoding>,
    /// A folder that is not searched when it lies inside one that is: the output, whose games came from the store.
    pub output: Option<PathBuf>,
}

/// What happens during an import.
#[derive(Debug)]
pub enum Event<'a> {
    /// So many records have been read.
    Progress(u64),
    /// A record or file is bad.
    Rejected(&'a StoredReject),
    /// A path could not be read. If it was imported before, its records stay.
    Unreadable(&'a Path, &'a io::Error),
}

/// What an import did.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Report {
    /// New and changed files and archives.
    pub files_read: u64,
    /// Files that were not read again.
    pub files_unchanged: u64,
    /// Files, also inside archives, that hold no games.
    pub files_skipped: u64,
    /// Paths that could not be read.
    pub unreadable: u64,
    /// Records in the files read.
    pub records: u64,
    /// Bad records in the files read.
    pub rejects: u64,
    /// Records that changed files had before.
    pub replaced: u64,
    /// Records in the unchanged files.
    pub earlier_records: u64,
    /// Bad records in the unchanged files.
    pub earlier_rejects: u64,
    /// The library before.
    pub before: Counts,
    /// The library after.
    pub after: Counts,
}

impl Import {
    /// Imports files, folders, archives, and standard input for `-`. Unchanged files are not opened.
    pub fn files(&self, store: &Store, paths: &[PathBuf], mut observe: impl FnMut(Event)) -> Result<Report> {
        let mut listing = records::list_sources(paths);
        listing.errors.iter().for_each(|error| observe(Event::Unreadable(&error.path, &error.cause)));
        let named: Vec<PathBuf> = paths.iter().filter_map(|path| path.canonicalize().ok()).collect();
        for own in [Some(store.dir()), self.output.as_deref()].into_iter().flatten().flat_map(Path::canonicalize) {
            if !named.iter().any(|path| path.starts_with(&own)) {
                listing.sources.retain(|source| !source.path.starts_with(&own));
            }
        }
        let report = self.transaction(store, &listing.sources, &mut observe, |sources, intake| {
            records::read_sources(sources, self.encoding, |item| intake.take(&sources[item.source], item))
        })?;
        Ok(Report { unreadable: report.unreadable + listing.errors.len() as u64, ..report })
    }

    /// Imports a file that is in memory, under a name that stands for its path.
    pub fn bytes(&self, store: &Store, name: &str, bytes: &[u8], mut observe: impl FnMut(Event)) -> Result<Report> {
        let source = Source { path: name.into(), stamp: Some(digest([bytes]).cast_unsigned()) };
        self.transaction(store, &[source], &mut observe, |changed, intake| {
            let Some(source) = changed.first() else { return Ok(()) };
            let contents: Vec<Content> = match records::read_bytes(bytes, self.encoding) {
                Ok(outcomes) => {
                    outcomes.into_iter().zip(1..).map(|(outcome, number)| Content::Game { number, outcome }).collect()
                }
                Err(cause) => vec![Content::Unreadable(cause)],
            };
            let mut items =
                contents.into_iter().chain([Content::End]).map(|content| Item { source: 0, member: None, content });
            items.try_for_each(|item| intake.take(source, item))
        })
    }

    /// Has `read` give the intake those of `sources` that changed, and then derives.
    fn transaction(
        &self,
        store: &Store,
        sources: &[Source],
        observe: &mut dyn FnMut(Event),
        read: impl FnOnce(&[Source], &mut Intake) -> Result<()>,
    ) -> Result<Report> {
        store.atomically(|| {
            let mut report = Report { before: store.counts()?, ..Report::default() };
            let known = store.sources()?;
            let mut changed = Vec::new();
            for source in sources {
                match known.get(source.path.as_os_str().as_encoded_bytes()) {
                    Some((_, state)) if self.is_current(source, state) => {
                        report.files_unchanged += 1;
                        report.earlier_records += u64::from(state.tallies.records);
                        report.earlier_rejects += u64::from(state.tallies.rejects);
                    }
                    _ => changed.push(source.clone()),
                }
            }
            let mut intake = Intake::new(store, self.encoding, &mut report, observe)?;
            read(&changed, &mut intake)?;
            let has_changed = intake.has_changed_store();
            if store.remember(self.roster.as_ref(), self.corrections.as_ref())? || has_changed {
                store.derive()?;
            }
            Ok(Report { after: store.counts()?, ..report })
        })
    }

    fn is_current(&self, source: &Source, state: &SourceState) -> bool {
        source.stamp.is_some_and(|stamp| state.stamp == Some(stamp.cast_signed()))
            && self.encoding.is_none_or(|encoding| state.encoding.as_deref() == Some(encoding.name()))
    }
}
