//! Where an export goes.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::atomic::{self, AtomicFile};

/// Standard output, or a file that appears at [`finish`](Self::finish).
pub struct Output(Target);

enum Target {
    File(AtomicFile),
    Stream { stream: BufWriter<Box<dyn Write + Send>>, starts_file: bool },
}

impl Output {
    /// Opens `path`, or standard output without one or for `-`.
    pub fn open(path: Option<&Path>) -> io::Result<Self> {
        let stream = |stream: Box<dyn Write + Send>, starts_file| Target::Stream {
            stream: BufWriter::with_capacity(1 << 16, stream),
            starts_file,
        };
        Ok(Self(match path.filter(|path| *path != Path::new("-")) {
            None => stream(Box::new(io::stdout()), stdout_is_empty_file()),
            // A device or a named pipe must be written to, never replaced.
            Some(path) if path.exists() && !path.is_file() => {
                stream(Box::new(File::create(path).map_err(|error| atomic::cannot_write(path, error))?), false)
            }
            Some(path) => Target::File(AtomicFile::create(path)?),
        }))
    }

    /// Whether the output is a file of its own, as opposed to a pipe, a terminal or the tail of another file.
    pub(super) fn starts_file(&self) -> bool {
        matches!(self.0, Target::File(_) | Target::Stream { starts_file: true, .. })
    }

    /// Completes the output.
    pub fn finish(self) -> io::Result<()> {
        match self.0 {
            Target::File(file) => file.commit(),
            Target::Stream { mut stream, .. } => stream.flush(),
        }
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.0 {
            Target::File(file) => file,
            Target::Stream { stream, .. } => stream,
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

fn stdout_is_empty_file() -> bool {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    handle.and_then(|handle| File::from(handle).metadata()).is_ok_and(|file| file.is_file() && file.len() == 0)
}
