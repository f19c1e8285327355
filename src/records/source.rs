//! Finds the files to read, and tells cheaply whether each has changed.

use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use itertools::Itertools;
use rayon::prelude::*;
use walkdir::WalkDir;

/// The path that means standard input.
const STDIN: &str = "-";

/// One file, archive or stream.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Source {
    /// Absolute, or `-` for standard input.
    pub path: PathBuf,
    /// Changes whenever the file does. Streams have none.
    pub stamp: Option<u64>,
}

impl Source {
    /// Whether this is standard input.
    pub fn is_stdin(&self) -> bool {
        self.path == Path::new(STDIN)
    }
}

/// A file or folder that cannot be reached.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
#[allow(missing_docs)]
pub struct SourceError {
    pub path: PathBuf,
    pub cause: io::Error,
}

/// What [`list_sources`] found.
#[derive(Debug, Default)]
pub struct Listing {
    /// Each once, in the order of the given paths and by name within a folder.
    pub sources: Vec<Source>,
    /// The paths that had to be left out.
    pub errors: Vec<SourceError>,
}

/// The files that `paths` name, and those in the folders that they name. Hidden subfolders such as `.git` are left out.
pub fn list_sources(paths: &[PathBuf]) -> Listing {
    let (files, mut errors): (Vec<_>, Vec<_>) = paths.iter().flat_map(|path| files_under(path)).partition_result();
    let files = if paths.len() > 1 { files.into_iter().unique().collect() } else { files };
    let stamped: Vec<_> = files.into_par_iter().map(stamped).collect();
    let (sources, unreachable): (_, Vec<_>) = stamped.into_iter().partition_result();
    errors.extend(unreachable);
    Listing { sources, errors }
}

fn files_under(path: &Path) -> Vec<Result<PathBuf, SourceError>> {
    if path == Path::new(STDIN) {
        return vec![Ok(path.to_owned())];
    }
    // A pipe has no canonical path, and a missing file is reported when it is stamped.
    let root = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if !root.is_dir() {
        return vec![Ok(root)];
    }
    let entries = WalkDir::new(&root).follow_links(true).sort_by_file_name().into_iter().filter_entry(|entry| {
        entry.depth() == 0 || !entry.file_type().is_dir() || !entry.file_name().as_encoded_bytes().starts_with(b".")
    });
    let files = entries.filter_map(|entry| match entry {
        Ok(entry) => entry.file_type().is_file().then(|| Ok(entry.into_path())),
        // A link back to a folder above has nothing new, and is the only error without a cause.
        Err(error) => {
            let path = error.path().unwrap_or(&root).to_owned();
            error.into_io_error().map(|cause| Err(SourceError { path, cause }))
        }
    });
    files.collect()
}

fn stamped(path: PathBuf) -> Result<Source, SourceError> {
    let source = Source { path, stamp: None };
    if source.is_stdin() {
        return Ok(source);
    }
    match fs::metadata(&source.path) {
        Ok(metadata) => Ok(Source { stamp: stamp(&metadata), ..source }),
        Err(cause) => Err(SourceError { path: source.path, cause }),
    }
}

fn stamp(metadata: &Metadata) -> Option<u64> {
    let modified = metadata.modified().ok().filter(|_| metadata.is_file())?.duration_since(UNIX_EPOCH).ok()?;
    let mut hasher = blake3::Hasher::new();
    hasher.update(&metadata.len().to_le_bytes()).update(&modified.as_nanos().to_le_bytes());
    // Copying tools can keep the modification time of a changed file, but not its change time.
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        hasher.update(&metadata.ctime().to_le_bytes()).update(&metadata.ctime_nsec().to_le_bytes());
    }
    hasher.finalize().as_bytes().first_chunk().copied().map(u64::from_le_bytes)
}
