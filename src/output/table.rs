//! A table's shape and values, whatever the format.

use std::borrow::Cow;
use std::io::{self, Write};

use super::Output;
use super::parquet::ParquetRows;
use super::text::{BYTE_ORDER_MARK, CsvRows, JsonRows};
use super::workbook::SheetRows;

const ITEMS_PER_PART: usize = 64;

/// A file format for tables.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// Comma-separated UTF-8.
    Csv,
    /// An array with one object for each row.
    Json,
    /// Apache Parquet.
    Parquet,
    /// An Excel workbook.
    Xlsx,
}

/// What a column holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Text, which no format lets a spreadsheet run as a formula.
    Text,
    /// Whole numbers.
    Integer,
    /// Numbers that every format rounds to this many decimals.
    Real(u8),
}

/// A heading and its kind of values.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Column {
    /// The heading.
    pub name: &'static str,
    /// The kind of values.
    pub kind: Kind,
}

impl Column {
    /// A column of text.
    pub const fn text(name: &'static str) -> Self {
        Self { name, kind: Kind::Text }
    }

    /// A column of whole numbers.
    pub const fn integer(name: &'static str) -> Self {
        Self { name, kind: Kind::Integer }
    }

    /// A column of numbers with this many decimals.
    pub const fn real(name: &'static str, decimals: u8) -> Self {
        Self { name, kind: Kind::Real(decimals) }
    }

    /// `value` as this column states it: rounded, and never a negative zero.
    pub(super) fn round(&self, value: f64) -> f64 {
        let scale = 10_u64.pow(self.decimals() as u32) as f64;
        (value * scale).round_ties_even() / scale + 0.0
    }

    pub(super) fn decimals(&self) -> usize {
        if let Kind::Real(decimals) = self.kind { decimals.into() } else { 0 }
    }
}

/// One value. Strings, numbers and options of them convert with `into()`.
#[derive(Debug, Clone, PartialEq)]
pub enum Cell<'a> {
    /// No value.
    Empty,
    /// Text.
    Text(Cow<'a, str>),
    /// A whole number.
    Integer(i64),
    /// Any other number.
    Real(f64),
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        if text.is_empty() { Self::Empty } else { Self::Text(text.into()) }
    }
}

impl From<String> for Cell<'_> {
    fn from(text: String) -> Self {
        if text.is_empty() { Self::Empty } else { Self::Text(text.into()) }
    }
}

impl From<f64> for Cell<'_> {
    fn from(number: f64) -> Self {
        if number.is_finite() { Self::Real(number) } else { Self::Empty }
    }
}

macro_rules! cell_from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Cell<'_> {
            fn from(number: $integer) -> Self {
                Self::Integer(number as i64)
            }
        }
    )*};
}
cell_from_integers!(u8, u16, u32, usize, i16, i32, i64);

impl<'a, T: Into<Cell<'a>>> From<Option<T>> for Cell<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// Takes the rows of one part of a table.
pub struct Rows<'a>(pub(super) &'a mut dyn FnMut(&[Cell]) -> io::Result<()>);

impl Rows<'_> {
    /// Adds a row with one cell for each column.
    pub fn row(&mut self, cells: &[Cell]) -> io::Result<()> {
        self.0(cells)
    }
}

pub(super) type Fill<'a> = dyn Fn(usize, &mut Rows) -> io::Result<()> + Sync + 'a;

/// One format's way to write rows.
pub(super) trait Encoder {
    fn row(&mut self, cells: &[Cell]) -> io::Result<()>;
    fn finish(self: Box<Self>) -> io::Result<()>;

    /// Adds the rows of `count` parts in order. A format may have several parts filled at once.
    fn parts(&mut self, count: usize, fill: &Fill) -> io::Result<()> {
        (0..count).try_for_each(|part| fill(part, &mut Rows(&mut |cells| self.row(cells))))
    }
}

/// Writes a table of any length, row by row.
pub struct RowWriter<'a>(Box<dyn Encoder + 'a>);

impl<'a> RowWriter<'a> {
    /// Starts the table `name`. CSV that begins a file gets the mark by which Excel knows UTF-8.
    pub fn new(name: &str, columns: &'a [Column], format: Format, out: &'a mut Output) -> io::Result<Self> {
        if format == Format::Csv && out.starts_file() {
            out.write_all(BYTE_ORDER_MARK)?;
        }
        Ok(Self(match format {
            Format::Csv => Box::new(CsvRows::new(columns, out)?),
            Format::Json => Box::new(JsonRows::new(columns, out)?),
            Format::Parquet => Box::new(ParquetRows::new(columns, out)?),
            Format::Xlsx => Box::new(SheetRows::new(name, columns, out)?),
        }))
    }

    /// Adds a row with one cell for each column.
    pub fn row(&mut self, cells: &[Cell]) -> io::Result<()> {
        self.0.row(cells)
    }

    /// Adds the rows that `fill` gives for each item, in order. CSV is encoded on all cores, and held until all is done.
    pub fn in_parts<T: Sync>(
        &mut self,
        items: &[T],
        fill: impl Fn(&T, &mut Rows) -> io::Result<()> + Sync,
    ) -> io::Result<()> {
        let parts: Vec<_> = items.chunks(ITEMS_PER_PART).collect();
        self.0.parts(parts.len(), &|part, rows| parts[part].iter().try_for_each(|item| fill(item, rows)))
    }

    /// Ends the table. The [`Output`] still has to be finished.
    pub fn finish(self) -> io::Result<()> {
        self.0.finish()
    }
}

/// A table that is small enough to hold.
#[derive(Debug, Clone, PartialEq)]
pub struct Table<'a> {
    /// The name of its sheet in a workbook.
    pub name: &'a str,
    /// Its headings.
    pub columns: Vec<Column>,
    /// Its rows, each with one cell for each column.
    pub rows: Vec<Vec<Cell<'a>>>,
}

impl Table<'_> {
    /// Writes the table and finishes `out`.
    pub fn write(&self, format: Format, mut out: Output) -> io::Result<()> {
        self.encode(RowWriter::new(self.name, &self.columns, format, &mut out)?)?;
        out.finish()
    }

    /// The table as the contents of a CSV file.
    pub fn to_csv(&self) -> io::Result<Vec<u8>> {
        let mut bytes = BYTE_ORDER_MARK.to_vec();
        self.encode(RowWriter(Box::new(CsvRows::new(&self.columns, &mut bytes)?)))?;
        Ok(bytes)
    }

    fn encode(&self, mut writer: RowWriter) -> io::Result<()> {
        self.rows.iter().try_for_each(|row| writer.row(row))?;
        writer.finish()
    }
}
