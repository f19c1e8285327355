//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

const DRAFT_PREFIX: &str = ".xqrank-draft-";

/// A file that takes its name at [`commit`](Self::commit). Dropped before that, it leaves nothing behind.
///
/// Its errors name the file.
#[derive(Debug)]
pub struct AtomicFile {
    draft: BufWriter<NamedTempFile>,
    path: PathBuf,
}

impl AtomicFile {
    /// Starts a replacement for `path`, making its folder if need be.
    pub fn create(path: &Path) -> io::Result<Self> {
        // Renaming over a symbolic link would replace the link and leave its target stale.
        let path = if path.is_symlink() { fs::canonicalize(path) } else { Ok(path.to_owned()) }
            .map_err(|error| cannot_write(path, error))?;
        let draft = draft_for(&path).map_err(|error| cannot_write(&path, error))?;
        Ok(Self { draft: BufWriter::with_capacity(1 << 16, draft), path })
    }

    /// Puts everything written so far on the disk, so that a full disk shows before any file of a set is replaced.
    pub fn sync(&mut self) -> io::Result<()> {
        self.flush()?;
        self.draft.get_ref().as_file().sync_data().map_err(|error| cannot_write(&self.path, error))
    }

    /// Replaces the file.
    pub fn commit(mut self) -> io::Result<()> {
        self.sync()?;
        let (draft, _flushed) = self.draft.into_parts();
        draft.persist(&self.path).map(drop).map_err(|failure| cannot_write(&self.path, failure.error))
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes).map_err(|error| cannot_write(&self.path, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush().map_err(|error| cannot_write(&self.path, error))
    }
}

/// Replaces one file.
pub fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(contents)?;
    file.commit()
}

/// Removes the drafts that killed processes left in `folder`. A draft that is still being written is locked, and stays.
pub fn sweep(folder: &Path) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX)) {
        if File::open(entry.path()).is_ok_and(|draft| draft.try_lock().is_ok()) {
            // A draft that cannot be removed harms nothing.
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn draft_for(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Opened like any new file: tempfile's own mode would hide it from a web server.
    let draft = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, |name| File::create_new(name))?;
    // Where the file system has no locks, `sweep` cannot take one either.
    let _ = draft.as_file().try_lock();
    if let Ok(replaced) = fs::metadata(path)
        && replaced.is_file()
    {
        draft.as_file().set_permissions(replaced.permissions())?;
    }
    Ok(draft)
}

/// Adds the path to an error, keeping its kind.
pub(crate) fn cannot_write(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_old_contents_stay_until_the_commit() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/board.csv");
        write(&path, b"old").unwrap();
        let mut file = AtomicFile::create(&path).unwrap();
        file.write_all(b"new").unwrap();
        file.sync().unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old");
        file.commit().unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
    }

    #[test]
    fn a_sweep_takes_abandoned_drafts_and_spares_live_ones() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(format!("{DRAFT_PREFIX}abandoned")), "half").unwrap();
        let live = AtomicFile::create(&folder.path().join("board.csv")).unwrap();
        sweep(folder.path());
        live.commit().unwrap();
        let names: Vec<_> = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().file_name()).collect();
        assert_eq!(names, ["board.csv"]);
    }

    #[test]
    fn a_new_file_is_as_readable_as_any_other() {
        let folder = tempfile::tempdir().unwrap();
        let [plain, atomic] = ["plain", "atomic"].map(|name| folder.path().join(name));
        fs::write(&plain, "").unwrap();
        write(&atomic, b"").unwrap();
        assert_eq!(fs::metadata(atomic).unwrap().permissions(), fs::metadata(plain).unwrap().permissions());
    }
}
