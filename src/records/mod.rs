//! Game records: from files, folders and archives in any supported format to [`Record`]s, and back to PGN.
//!
//! [`list_sources`] finds the files and [`read_sources`] streams their games. Each file is unpacked, recognised by its
//! content and parsed into [`Draft`]s, whose moves are then tried on a board.

mod archive;
mod date;
mod encoding;
mod formats;
mod headline;
pub mod limits;
mod pgn_writer;
mod read;
mod record;
mod result;
mod source;
#[cfg(test)]
mod tests;

pub use date::{Date, DateError};
pub use encoding::{UnknownEncoding, detect, parse_encoding};
pub use formats::{Draft, read_drafts};
pub use headline::Headline;
pub use pgn_writer::PgnWriter;
pub use read::{Content, Item, read_bytes, read_path, read_sources};
pub use record::{Record, Reject};
pub use result::GameResult;
pub use source::{Listing, Source, SourceError, list_sources};
