//! The site's folder, updated so that a reader sees the old site or the new one and never a mixture.
//!
//! A data file is named after what it holds and never changes. New ones are added beside the old, `index.html` is then
//! replaced in one step, and only after that are the files that it no longer names removed.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::page::to_json;
use crate::output::atomic;

const INDEX: &str = "index.html";
const DATA: &str = "data";
const LOCK: &str = ".lock";
const NAME_DIGITS: usize = 20;

/// The path of a data file, as a page asks for it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct DataFile(String);

impl DataFile {
    /// The file whose contents follow from `inputs` alone.
    pub fn of(inputs: &[u8]) -> Self {
        Self(format!("{DATA}/{}.js", &blake3::hash(inputs).to_hex()[..NAME_DIGITS]))
    }
}

/// What a build did.
#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub struct Report {
    /// The page to open.
    pub index: PathBuf,
    /// The files of the site.
    pub files: usize,
    /// Their size.
    pub bytes: u64,
    /// The files that had to be written.
    pub written_files: usize,
    /// Their size.
    pub written_bytes: u64,
}

#[derive(Default)]
struct Ledger {
    used: FxHashSet<DataFile>,
    report: Report,
}

pub struct Folder {
    root: PathBuf,
    ledger: Mutex<Ledger>,
    /// Held throughout, or two builds would remove each other's files.
    _lock: File,
}

impl Folder {
    /// Opens or makes the folder, waiting for any other build of it to end.
    pub fn open(root: &Path) -> io::Result<Self> {
        let lock = fs::create_dir_all(root.join(DATA)).and_then(|()| File::create(root.join(LOCK)));
        let lock = lock.map_err(|error| atomic::cannot_write(root, error))?;
        // A file system without locks can still hold a site.
        let _ = lock.lock();
        Ok(Self { root: root.to_owned(), ledger: Mutex::default(), _lock: lock })
    }

    /// Makes `file` part of the new site if an earlier build wrote it.
    pub fn keep(&self, file: &DataFile) -> bool {
        let size = fs::metadata(self.root.join(&file.0)).map_or(0, |found| found.len());
        if size > 0 {
            self.count(Some(file), size, false);
        }
        size > 0
    }

    /// Writes `file` as a script that hands `json` to the page.
    pub fn write(&self, file: &DataFile, json: &str) -> io::Result<()> {
        // The byte-order mark outranks any character set that a web server claims.
        let script = format!("\u{feff}xqrankData({json});\n");
        atomic::write(&self.root.join(&file.0), script.as_bytes())?;
        self.count(Some(file), script.len() as u64, true);
        Ok(())
    }

    /// The file that holds `value`, written only if it is new.
    pub fn put(&self, value: &impl Serialize) -> io::Result<DataFile> {
        let json = to_json(value);
        let file = DataFile::of(json.as_bytes());
        if !self.keep(&file) {
            self.write(&file, &json)?;
        }
        Ok(file)
    }

    /// Switches to the new site and removes what only the old one used.
    pub fn publish(self, page: &str) -> io::Result<Report> {
        let (index, page) = (self.root.join(INDEX), format!("\u{feff}{page}"));
        let changed = !fs::read(&index).is_ok_and(|old| old == page.as_bytes());
        if changed {
            atomic::write(&index, page.as_bytes())?;
        }
        self.count(None, page.len() as u64, changed);

        let Ledger { used, report } = std::mem::take(&mut *self.ledger.lock().expect("counting does not panic"));
        let data = self.root.join(DATA);
        for entry in fs::read_dir(&data).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if is_ours(&name) && !used.contains(&DataFile(format!("{DATA}/{name}"))) {
                // The site is whole either way, and the next build tries again.
                let _ = fs::remove_file(entry.path());
            }
        }
        atomic::sweep(&self.root);
        atomic::sweep(&data);
        Ok(Report { index, ..report })
    }

    fn count(&self, file: Option<&DataFile>, bytes: u64, written: bool) {
        let Ledger { used, report } = &mut *self.ledger.lock().expect("counting does not panic");
        if file.is_none_or(|file| used.insert(file.clone())) {
            report.files += 1;
            report.bytes += bytes;
        }
        if written {
            report.written_files += 1;
            report.written_bytes += bytes;
        }
    }
}

fn is_ours(name: &str) -> bool {
    name.strip_suffix(".js")
        .is_some_and(|stem| stem.len() == NAME_DIGITS && stem.bytes().all(|b| b.is_ascii_hexdigit()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build(root: &Path, value: u32) -> (DataFile, Report) {
        let folder = Folder::open(root).unwrap();
        let file = folder.put(&value).unwrap();
        let report = folder.publish(&file.0).unwrap();
        (file, report)
    }

    #[test]
    fn the_same_site_again_writes_nothing() {
        let root = tempfile::tempdir().unwrap();
        assert_eq!(build(root.path(), 1).1.written_files, 2);
        let (_, again) = build(root.path(), 1);
        assert_eq!((again.files, again.written_files), (2, 0));
    }

    #[test]
    fn an_abandoned_build_leaves_the_old_site_whole_and_the_next_one_clears_up() {
        let root = tempfile::tempdir().unwrap();
        let exists = |file: &DataFile| root.path().join(&file.0).exists();
        let (old, report) = build(root.path(), 1);
        let abandoned = Folder::open(root.path()).unwrap().put(&2).unwrap();
        assert!(fs::read_to_string(&report.index).unwrap().ends_with(&old.0) && exists(&old));

        let foreign = DataFile("data/notes.js".into());
        fs::write(root.path().join(&foreign.0), "mine").unwrap();
        let (new, _) = build(root.path(), 3);
        assert_eq!([&old, &abandoned, &new, &foreign].map(exists), [false, false, true, true]);
    }
}
