//! Storing what the readers find, one source after another.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::{Event, Report};
use crate::records::{Content, Item, Reject, Source};
use crate::store::{RecordWriter, Result, SourceId, SourceState, Store, StoredReject, Tallies, place};

/// The name of every stream. Streams are told apart by content, so that one night's does not replace another's.
pub const STREAM: &str = "-";
const PROGRESS_EVERY: u64 = 1024;

/// The source that is being read.
struct Current {
    id: SourceId,
    tallies: Tallies,
    contents: blake3::Hasher,
    is_unreadable: bool,
}

impl Current {
    fn new(id: SourceId) -> Self {
        Self { id, tallies: Tallies::default(), contents: blake3::Hasher::new(), is_unreadable: false }
    }
}

pub struct Intake<'a> {
    store: &'a Store,
    writer: RecordWriter<'a>,
    encoding: Option<&'static Encoding>,
    report: &'a mut Report,
    observe: &'a mut dyn FnMut(Event),
    working_folder: Option<PathBuf>,
    current: Current,
    has_changed_store: bool,
}

impl<'a> Intake<'a> {
    pub fn new(
        store: &'a Store,
        encoding: Option<&'static Encoding>,
        report: &'a mut Report,
        observe: &'a mut dyn FnMut(Event),
    ) -> Result<Self> {
        let (writer, current) = (RecordWriter::new(store)?, Current::new(store.unused_source_id()?));
        let working_folder = Path::new(".").canonicalize().ok().filter(|folder| folder.parent().is_some());
        Ok(Self { store, writer, encoding, report, observe, working_folder, current, has_changed_store: false })
    }

    /// Whether any record or reject came or went.
    pub fn has_changed_store(self) -> bool {
        self.has_changed_store
    }

    pub fn take(&mut self, source: &Source, item: Item) -> Result<()> {
        let member = item.member.as_deref().unwrap_or("");
        match item.content {
            Content::Game { number, outcome: Ok(record) } => {
                let id = self.writer.record(self.current.id, member, number, &record)?;
                self.current.contents.update(&id.0.to_le_bytes()).update(record.result.as_str().as_bytes());
                self.current.tallies.records += 1;
                let read = self.report.records + u64::from(self.current.tallies.records);
                if read.is_multiple_of(PROGRESS_EVERY) {
                    (self.observe)(Event::Progress(read));
                }
            }
            Content::Game { number, outcome: Err(reject) } => self.reject(source, member, Some(number), reject)?,
            Content::Damaged(reject) => self.reject(source, member, None, reject)?,
            Content::Skipped => self.report.files_skipped += 1,
            Content::Unreadable(cause) => {
                (self.observe)(Event::Unreadable(&source.path, &cause));
                self.current.is_unreadable = true;
            }
            Content::End => self.finish(source)?,
        }
        Ok(())
    }

    fn reject(&mut self, source: &Source, member: &str, game: Option<u32>, reject: Reject) -> Result<()> {
        self.writer.reject(self.current.id, member, game, &reject)?;
        self.current.contents.update(reject.reason.as_bytes());
        self.current.tallies.rejects += 1;
        let (source, ply) = (place(self.name(source), member), reject.ply.map(|ply| ply as u32));
        (self.observe)(Event::Rejected(&StoredReject { source, game, ply, reason: reject.reason }));
        Ok(())
    }

    fn finish(&mut self, source: &Source) -> Result<()> {
        let next = Current::new(self.current.id + 1);
        let Current { id, tallies, contents, is_unreadable } = std::mem::replace(&mut self.current, next);
        if is_unreadable {
            self.report.unreadable += 1;
            return self.store.drop_source(id).map(drop);
        }
        let path = match source.stamp {
            Some(_) => source.path.as_os_str().as_encoded_bytes().to_vec(),
            None => format!("{STREAM}{}", contents.finalize()).into_bytes(),
        };
        let (stamp, encoding) = (source.stamp.map(u64::cast_signed), self.encoding.map(|e| e.name().to_owned()));
        let earlier =
            self.store.save_source(id, &path, &SourceState { name: self.name(source), stamp, encoding, tallies })?;
        self.has_changed_store |= tallies != Tallies::default() || earlier != Tallies::default();
        self.report.files_read += 1;
        self.report.records += u64::from(tallies.records);
        self.report.rejects += u64::from(tallies.rejects);
        self.report.replaced += u64::from(earlier.records);
        Ok(())
    }

    /// The same however the path was typed: relative to the working folder if it lies there, or else absolute.
    fn name(&self, source: &Source) -> String {
        let relative = self.working_folder.as_ref().and_then(|folder| source.path.strip_prefix(folder).ok());
        if source.stamp.is_some() { relative.unwrap_or(&source.path).display().to_string() } else { STREAM.to_owned() }
    }
}
