//! CSV and JSON.

use std::io::{self, Write};

use rayon::prelude::*;

use super::table::{Cell, Column, Encoder, Fill, Rows};

/// Without it, Excel reads CSV in the system's code page: GBK on a Chinese system.
pub(super) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// Lines wait until there are about this many bytes of them.
const BATCH_BYTES: usize = 1 << 16;

pub(super) struct CsvRows<'a> {
    lines: CsvLines<'a>,
    out: &'a mut dyn Write,
}

impl<'a> CsvRows<'a> {
    pub fn new(columns: &'a [Column], out: &'a mut dyn Write) -> io::Result<Self> {
        let mut lines = CsvLines::new(columns);
        lines.csv.write_record(columns.iter().map(|column| column.name))?;
        Ok(Self { lines, out })
    }

    fn flush(&mut self) -> io::Result<()> {
        let fresh = CsvLines::new(self.lines.columns);
        self.out.write_all(&std::mem::replace(&mut self.lines, fresh).into_bytes()?)
    }
}

impl Encoder for CsvRows<'_> {
    fn row(&mut self, cells: &[Cell]) -> io::Result<()> {
        self.lines.push(cells)?;
        if self.lines.csv.get_ref().len() < BATCH_BYTES { Ok(()) } else { self.flush() }
    }

    fn parts(&mut self, count: usize, fill: &Fill) -> io::Result<()> {
        self.flush()?;
        let columns = self.lines.columns;
        let encode = |part| {
            let mut lines = CsvLines::new(columns);
            fill(part, &mut Rows(&mut |cells| lines.push(cells)))?;
            lines.into_bytes()
        };
        let parts: Vec<_> = (0..count).into_par_iter().map(encode).collect::<io::Result<_>>()?;
        parts.iter().try_for_each(|part| self.out.write_all(part))
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        self.flush()
    }
}

/// Some lines of CSV in memory.
struct CsvLines<'a> {
    columns: &'a [Column],
    csv: csv::Writer<Vec<u8>>,
    field: Vec<u8>,
    record: csv::ByteRecord,
}

impl<'a> CsvLines<'a> {
    fn new(columns: &'a [Column]) -> Self {
        Self { columns, csv: csv::Writer::from_writer(Vec::new()), field: Vec::new(), record: csv::ByteRecord::new() }
    }

    fn push(&mut self, cells: &[Cell]) -> io::Result<()> {
        self.record.clear();
        for (column, cell) in self.columns.iter().zip(cells) {
            self.field.clear();
            match cell {
                Cell::Empty => {}
                Cell::Text(text) => write_inert(text, &mut self.field),
                Cell::Integer(number) => self.field.extend_from_slice(itoa::Buffer::new().format(*number).as_bytes()),
                Cell::Real(number) => write_decimal(*number, column, &mut self.field),
            }
            self.record.push_field(&self.field);
        }
        // A whole record takes the crate's fast path.
        Ok(self.csv.write_byte_record(&self.record)?)
    }

    fn into_bytes(self) -> io::Result<Vec<u8>> {
        self.csv.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}

/// Writes text so that neither a spreadsheet nor a terminal acts on it.
fn write_inert(text: &str, field: &mut Vec<u8>) {
    if text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        field.push(b'\'');
    }
    // The first bytes of the control and direction characters: most text has none, and is not looked at twice.
    if text.bytes().any(|byte| matches!(byte, ..b' ' | 0x7f | 0xc2 | 0xe2)) {
        field.extend(crate::terminal::plain(text).bytes());
    } else {
        field.extend_from_slice(text.as_bytes());
    }
}

/// Goes through an integer, which is several times faster than formatting a float to a fixed precision.
fn write_decimal(number: f64, column: &Column, field: &mut Vec<u8>) {
    let decimals = column.decimals();
    let scale = 10_u64.pow(decimals as u32);
    let units = (number.abs() * scale as f64).round_ties_even() as u64;
    if number < 0.0 && units > 0 {
        field.push(b'-');
    }
    let mut digits = itoa::Buffer::new();
    field.extend_from_slice(digits.format(units / scale).as_bytes());
    if decimals > 0 {
        // The leading 1 keeps the fraction's zeros.
        field.push(b'.');
        field.extend_from_slice(&digits.format(scale + units % scale).as_bytes()[1..]);
    }
}

pub(super) struct JsonRows<'a> {
    columns: &'a [Column],
    out: &'a mut dyn Write,
    line: Vec<u8>,
}

impl<'a> JsonRows<'a> {
    pub fn new(columns: &'a [Column], out: &'a mut dyn Write) -> io::Result<Self> {
        out.write_all(b"[")?;
        Ok(Self { columns, out, line: Vec::new() })
    }
}

impl Encoder for JsonRows<'_> {
    fn row(&mut self, cells: &[Cell]) -> io::Result<()> {
        let mut separator: &[u8] = if self.line.is_empty() { b"\n{" } else { b",\n{" };
        self.line.clear();
        for (column, cell) in self.columns.iter().zip(cells) {
            self.line.extend_from_slice(std::mem::replace(&mut separator, b","));
            serde_json::to_writer(&mut self.line, column.name)?;
            self.line.push(b':');
            match cell {
                Cell::Empty => self.line.extend_from_slice(b"null"),
                Cell::Text(text) => serde_json::to_writer(&mut self.line, text)?,
                Cell::Integer(number) => serde_json::to_writer(&mut self.line, number)?,
                Cell::Real(number) => serde_json::to_writer(&mut self.line, &column.round(*number))?,
            }
        }
        self.line.push(b'}');
        self.out.write_all(&self.line)
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        self.out.write_all(b"\n]\n")
    }
}

#[cfg(test)]
mod tests {
    use crate::output::{Column, Table};

    fn csv_line(text: &str, number: f64) -> String {
        let columns = vec![Column::text("player"), Column::real("residual", 3)];
        let table = Table { name: "test", columns, rows: vec![vec![text.into(), number.into()]] };
        let csv = String::from_utf8(table.to_csv().unwrap()).unwrap();
        csv.strip_prefix("\u{feff}player,residual\n").unwrap().trim_end().to_owned()
    }

    #[test]
    fn text_is_never_a_formula_or_a_control_code() {
        assert_eq!(csv_line("=1+1", 1.0), "'=1+1,1.000");
        assert_eq!(csv_line(" @SUM(A1,A2)", 1.0), "\"' @SUM(A1,A2)\",1.000");
        assert_eq!(csv_line("呂欽\x1b[2J", 1.0), "呂欽\u{fffd}[2J,1.000");
    }

    #[test]
    fn numbers_are_rounded_and_keep_their_sign() {
        assert_eq!(csv_line("a", -0.0416), "a,-0.042");
        assert_eq!(csv_line("a", -0.0004), "a,0.000");
        assert_eq!(csv_line("a", 9.9996), "a,10.000");
        assert_eq!(csv_line("a", f64::NAN), "a,");
    }
}
