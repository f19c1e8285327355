//! Takes the files out of gzip, tar and zip archives, in any nesting, without writing them to disk by name.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::sync::Arc;

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use super::{Reject, detect, limits};

/// Files below this size are handed over whole.
const SMALL_FILE_BYTES: usize = 256 << 10;

/// The path of a file inside its archives; `None` for the source itself.
pub type Member = Option<Arc<str>>;

/// A file that is not itself an archive.
pub enum Unpacked<'a> {
    Small(Vec<u8>),
    Large(&'a mut dyn Read),
    /// An office document, which is a zip archive only technically.
    Document,
    Refused(Reject),
}

type Visit<'a> = &'a mut dyn FnMut(&Member, Unpacked) -> io::Result<()>;

/// Visits each file in `input`, which may be a plain file. `file` is the same input if it can be read out of order.
pub fn unpack(input: impl Read, file: Option<&File>, visit: Visit) -> io::Result<()> {
    let allowance = Cell::new(limits::EXPANSION_BYTES);
    Unpacker { allowance: &allowance, visit }.file(&mut Packed { input, allowance: &allowance }, file, &None, 0)
}

#[derive(Clone, Copy)]
enum Packing {
    Gzip,
    Tar,
    Zip,
    Unsupported(&'static str),
}

impl Packing {
    fn of(head: &[u8]) -> Option<Self> {
        Some(match head {
            [0x1f, 0x8b, 8, ..] => Self::Gzip,
            [b'P', b'K', 3, 4, ..] => Self::Zip,
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Self::Unsupported("xz"),
            [b'7', b'z', 0xbc, 0xaf, ..] => Self::Unsupported("7z"),
            [b'R', b'a', b'r', b'!', 0x1a, ..] => Self::Unsupported("RAR"),
            [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..] => Self::Unsupported("bzip2"),
            [0x28, 0xb5, 0x2f, 0xfd, ..] => Self::Unsupported("Zstandard"),
            _ if matches!(head.get(257..263), Some(b"ustar\0" | b"ustar ")) => Self::Tar,
            _ => return None,
        })
    }
}

struct Unpacker<'a> {
    /// Bytes that may still come out of decompression.
    allowance: &'a Cell<u64>,
    visit: Visit<'a>,
}

impl Unpacker<'_> {
    fn file(&mut self, input: &mut dyn Read, file: Option<&File>, member: &Member, depth: usize) -> io::Result<()> {
        let mut head = Vec::with_capacity(4096);
        let is_small = input.take(SMALL_FILE_BYTES as u64).read_to_end(&mut head)? < SMALL_FILE_BYTES;
        let packing = Packing::of(&head);
        if packing.is_none() && is_small {
            return (self.visit)(member, Unpacked::Small(head));
        }
        let mut input = head.as_slice().chain(input);
        let mut refuse = |reason: String| (self.visit)(member, Unpacked::Refused(Reject::new(reason)));
        match packing {
            Some(Packing::Unsupported(kind)) => refuse(format!("{kind} archives are not supported; unpack it first")),
            Some(_) if depth == limits::ARCHIVE_DEPTH => refuse(format!("archives are nested more than {depth} deep")),
            None => (self.visit)(member, Unpacked::Large(&mut input)),
            Some(Packing::Gzip) => {
                let mut input = Expanded { input: MultiGzDecoder::new(input), allowance: self.allowance };
                self.file(&mut input, None, member, depth + 1)
            }
            Some(Packing::Tar) => self.tar(&mut input, member, depth + 1),
            Some(Packing::Zip) => match file {
                Some(file) => {
                    earn(self.allowance, file.metadata()?.len().saturating_sub(head.len() as u64));
                    self.zip(file, member, depth + 1)
                }
                // The directory of a zip archive is at its end.
                None => {
                    let mut copy = tempfile::spooled_tempfile(limits::RECORD_BYTES);
                    io::copy(&mut input, &mut copy)?;
                    self.zip(copy, member, depth + 1)
                }
            },
        }
    }

    fn tar(&mut self, input: &mut dyn Read, archive: &Member, depth: usize) -> io::Result<()> {
        for entry in tar::Archive::new(&mut *input).entries()? {
            let entry = entry?;
            if entry.header().entry_type().is_file() {
                let member = inside(archive, &entry.path_bytes());
                let mut entry = Exact(entry.size(), entry);
                let outcome = self.file(&mut entry, None, &member, depth);
                self.settle(&member, outcome)?;
            }
        }
        // The checksum of a surrounding gzip stream comes after the last entry.
        io::copy(input, &mut io::sink()).map(drop)
    }

    fn zip(&mut self, input: impl Read + Seek, archive: &Member, depth: usize) -> io::Result<()> {
        let mut zip = ZipArchive::new(BufReader::new(input))?;
        if ["[Content_Types].xml", "mimetype"].iter().any(|name| zip.index_for_name(name).is_some()) {
            return (self.visit)(archive, Unpacked::Document);
        }
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index)?;
            let member = entry.is_file().then(|| inside(archive, entry.name_raw()));
            drop(entry);
            let Some(member) = member else { continue };
            let outcome = zip
                .by_index(index)
                .map_err(io::Error::from)
                .and_then(|input| self.file(&mut Expanded { input, allowance: self.allowance }, None, &member, depth));
            self.settle(&member, outcome)?;
        }
        Ok(())
    }

    /// Reports a damaged member so that the others can go on, unless the fault is the whole source's.
    fn settle(&mut self, member: &Member, outcome: io::Result<()>) -> io::Result<()> {
        match outcome {
            Err(error) if is_damage(&error) && self.allowance.get() > 0 => {
                (self.visit)(member, Unpacked::Refused(damaged(&error)))
            }
            outcome => outcome,
        }
    }
}

/// Whether the error lies in the bytes, and not in getting at them.
pub fn is_damage(error: &io::Error) -> bool {
    error.raw_os_error().is_none() && error.kind() != io::ErrorKind::BrokenPipe
}

pub fn damaged(error: &io::Error) -> Reject {
    Reject::new(format_args!("cannot be unpacked: {error}"))
}

fn inside(archive: &Member, name: &[u8]) -> Member {
    let name = &name[..name.len().min(limits::FIELD_BYTES)];
    let (name, ..) = detect(name, false).decode(name);
    let name = name.trim_start_matches("./");
    Some(archive.as_ref().map_or_else(|| name.into(), |archive| format!("{archive}/{name}").into()))
}

fn earn(allowance: &Cell<u64>, packed_bytes: u64) {
    allowance.set(allowance.get().saturating_add(packed_bytes.saturating_mul(limits::EXPANSION_RATIO)));
}

/// The source's own bytes, each of which allows some expansion.
struct Packed<'a, R> {
    input: R,
    allowance: &'a Cell<u64>,
}

impl<R: Read> Read for Packed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.read(buffer).inspect(|&count| earn(self.allowance, count as u64))
    }
}

/// Decompressed bytes, which use the allowance up.
struct Expanded<'a, R> {
    input: R,
    allowance: &'a Cell<u64>,
}

impl<R: Read> Read for Expanded<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        self.allowance.set(self.allowance.get().saturating_sub(count as u64));
        if self.allowance.get() == 0 {
            let (ratio, mebibytes) = (limits::EXPANSION_RATIO, limits::EXPANSION_BYTES >> 20);
            return Err(io::Error::other(format!("it expands past {mebibytes} MiB plus {ratio} times its size")));
        }
        Ok(count)
    }
}

/// A tar entry that fails if it ends early, where the tar reader would pass on the part as if it were whole.
struct Exact<R>(u64, R);

impl<R: Read> Read for Exact<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(missing, input) = self;
        let count = input.read(buffer)?;
        *missing = missing.saturating_sub(count as u64);
        if count == 0 && *missing > 0 && !buffer.is_empty() {
            Err(io::ErrorKind::UnexpectedEof.into())
        } else {
            Ok(count)
        }
    }
}
