//! Reads CSV files and workbooks as people save them.
//!
//! The caller names the columns it wants; the reader finds the separator, the encoding and the row of headings, and
//! skips titles, empty rows, repeated headings and totals.
//!
//! ```
//! use xqrank::tabular::{Column, Table, headings};
//!
//! const COLUMNS: &[Column] = &[Column::required("player", headings::PLAYER), Column::optional("games", &["局数"])];
//! let mut table = Table::from_bytes("list.csv", "Autumn list\n\n局数;姓名\n12;Bot A\n".as_bytes(), COLUMNS)?;
//! let row = table.next_row()?.unwrap();
//! assert_eq!((row.text(0), row.integer::<u32>(1)?), ("Bot A", Some(12)));
//! # Ok::<(), xqrank::tabular::Error>(())
//! ```

mod delimited;
pub mod headings;
mod row;
#[cfg(test)]
mod tests;
mod workbook;

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::Path;

use csv::StringRecord;

use self::delimited::Delimited;
pub use self::headings::Column;
use self::headings::Layout;
pub use self::row::Row;
use self::workbook::Workbook;

/// How a zip file (xlsx, ods) and a compound file (xls) start.
const WORKBOOK_SIGNATURES: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

/// Why a table cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct Error {
    /// The file, with the sheet and the row where they are known.
    pub place: String,
    /// What is wrong there.
    pub cause: String,
}

/// What is wrong with a file, before the file's name is added.
#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("cannot read the file: {0}")]
    Io(#[from] io::Error),
    #[error("cannot read the workbook: {0}")]
    Workbook(#[from] calamine::Error),
    #[error("{0}")]
    File(String),
    #[error("{cause}")]
    Row { line: u64, cause: String },
}

impl Fault {
    fn in_file(self, name: &str) -> Error {
        let place = match self {
            Self::Row { line, .. } => format!("{name}, row {line}"),
            _ => name.to_owned(),
        };
        Error { place, cause: self.to_string() }
    }
}

enum Source<'a> {
    Delimited(Box<Delimited<'a>>),
    Workbook(Workbook),
}

/// A table that is being read. Text files stream; a workbook is held in memory.
pub struct Table<'a> {
    name: String,
    columns: &'a [Column],
    source: Source<'a>,
    record: StringRecord,
}

impl<'a> Table<'a> {
    /// Opens a CSV file or a workbook, told apart by content. Cells are later asked for by their index in `columns`.
    pub fn open(path: &Path, columns: &'a [Column]) -> Result<Self, Error> {
        let name = path.display().to_string();
        let open = || {
            let mut file = File::open(path)?;
            if file.metadata()?.is_file() {
                return Source::new(file, columns);
            }
            // A pipe cannot be rewound.
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            Source::new(Cursor::new(bytes), columns)
        };
        Self::new(name, open(), columns)
    }

    /// Reads a table from memory; `name` stands for the file in messages.
    pub fn from_bytes(name: &str, bytes: &'a [u8], columns: &'a [Column]) -> Result<Self, Error> {
        Self::new(name.to_owned(), Source::new(Cursor::new(bytes), columns), columns)
    }

    fn new(name: String, source: Result<Source<'a>, Fault>, columns: &'a [Column]) -> Result<Self, Error> {
        let source = source.map_err(|fault| fault.in_file(&name))?;
        Ok(Self { name, columns, source, record: StringRecord::new() })
    }

    /// The file's name, as messages give it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether the file has this column.
    pub fn has(&self, column: usize) -> bool {
        self.source.layout().position(column).is_some()
    }

    /// The next row of data, or `None` at the end.
    pub fn next_row(&mut self) -> Result<Option<Row<'_>>, Error> {
        loop {
            let line = match &mut self.source {
                Source::Delimited(text) => text.read(&mut self.record).map_err(|fault| fault.in_file(&self.name))?,
                Source::Workbook(workbook) => workbook.read(&mut self.record),
            };
            let Some(line) = line else { return Ok(None) };
            if self.source.layout().is_data(&self.record) {
                return Ok(Some(Row::new(self, line)));
            }
        }
    }
}

impl<'a> Source<'a> {
    fn new(mut input: impl Read + Seek + Send + 'a, columns: &[Column]) -> Result<Self, Fault> {
        let mut bytes = Vec::new();
        input.by_ref().take(4).read_to_end(&mut bytes)?;
        if WORKBOOK_SIGNATURES.contains(&bytes.as_slice()) {
            input.read_to_end(&mut bytes)?;
            Ok(Self::Workbook(Workbook::new(&bytes, columns)?))
        } else {
            Ok(Self::Delimited(Box::new(Delimited::new(input, columns)?)))
        }
    }

    fn layout(&self) -> &Layout {
        match self {
            Self::Delimited(text) => &text.layout,
            Self::Workbook(workbook) => &workbook.sheet().layout,
        }
    }
}
