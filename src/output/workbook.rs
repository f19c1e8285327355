//! Excel workbooks.

use std::io::{self, Write};

use rust_xlsxwriter::{
    DocProperties, ExcelDateTime, Format, FormatAlign, FormatBorder, Workbook, Worksheet, XlsxError,
};

use super::table::{Cell, Column, Encoder, Kind, Table};

/// Excel's limit, less the headings.
const MOST_ROWS: u32 = 1_048_575;
/// A cell keeps all its decimals; this many show.
const SHOWN_DECIMALS: usize = 3;
const WIDEST_COLUMN: usize = 50;
/// Room beside a heading for its filter button.
const BUTTON_WIDTH: usize = 3;

/// Writes one workbook with a sheet for each table.
pub fn write_workbook(tables: &[Table], out: &mut dyn Write) -> io::Result<()> {
    let sheet = |table: &Table| {
        let mut sheet = Sheet::new(table.name, &table.columns)?;
        table.rows.iter().try_for_each(|row| sheet.row(row))?;
        sheet.finish()
    };
    save(tables.iter().map(sheet).collect::<Result<_, _>>().map_err(to_io)?, out)
}

/// A workbook of one sheet.
pub(super) struct SheetRows<'a> {
    sheet: Sheet<'a>,
    out: &'a mut dyn Write,
}

impl<'a> SheetRows<'a> {
    pub fn new(name: &str, columns: &'a [Column], out: &'a mut dyn Write) -> io::Result<Self> {
        Ok(Self { sheet: Sheet::new(name, columns).map_err(to_io)?, out })
    }
}

impl Encoder for SheetRows<'_> {
    fn row(&mut self, cells: &[Cell]) -> io::Result<()> {
        self.sheet.row(cells).map_err(to_io)
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        save(vec![self.sheet.finish().map_err(to_io)?], self.out)
    }
}

struct Sheet<'a> {
    sheet: Worksheet,
    columns: &'a [Column],
    widths: Vec<usize>,
    rows: u32,
}

impl<'a> Sheet<'a> {
    fn new(name: &str, columns: &'a [Column]) -> Result<Self, XlsxError> {
        let mut sheet = Worksheet::new();
        sheet.set_name(name)?;
        let heading = Format::new().set_bold().set_background_color(0xF0_EBE3).set_border_bottom(FormatBorder::Thin);
        for (index, column) in (0..).zip(columns) {
            let number_format = match column.decimals().min(SHOWN_DECIMALS) {
                _ if column.kind == Kind::Text => "@".to_owned(),
                0 => "0".to_owned(),
                decimals => format!("0.{}", "0".repeat(decimals)),
            };
            // Numbers and their heading end at one line, three digits clear of the filter button. LibreOffice draws an
            // indent for only the first of a run of numbers, so the room is in the number format.
            let (align, room) =
                if column.kind == Kind::Text { (FormatAlign::Left, "") } else { (FormatAlign::Right, "_0_0_0") };
            sheet.set_column_format(index, &Format::new().set_align(align).set_num_format(number_format + room))?;
            let heading = heading.clone().set_align(align).set_num_format(format!("@{room}"));
            sheet.write_string_with_format(0, index, column.name, &heading)?;
        }
        let widths = columns.iter().map(|column| text_width(column.name) + BUTTON_WIDTH).collect();
        Ok(Self { sheet, columns, widths, rows: 0 })
    }

    fn row(&mut self, cells: &[Cell]) -> Result<(), XlsxError> {
        self.rows += 1;
        for (((index, cell), column), widest) in (0..).zip(cells).zip(self.columns).zip(&mut self.widths) {
            let number = match cell {
                Cell::Empty => continue,
                Cell::Text(text) => {
                    *widest = text_width(text).max(*widest);
                    self.sheet.write_string(self.rows, index, text.as_ref())?;
                    continue;
                }
                Cell::Integer(number) => *number as f64,
                Cell::Real(number) => column.round(*number),
            };
            let digits = (number.abs() as u64).checked_ilog10().unwrap_or(0) as usize + 1;
            *widest = (digits + column.decimals().min(SHOWN_DECIMALS) + "-.".len() + BUTTON_WIDTH).max(*widest);
            self.sheet.write_number(self.rows, index, number)?;
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Worksheet, XlsxError> {
        for (index, width) in (0..).zip(&self.widths) {
            self.sheet.set_column_width(index, (width + 1).min(WIDEST_COLUMN) as f64)?;
        }
        // The columns up to the first text say whose row it is.
        let naming = self.columns.iter().position(|column| column.kind == Kind::Text).map_or(0, |index| index + 1);
        self.sheet.set_freeze_panes(1, naming as u16)?;
        self.sheet.autofilter(0, 0, self.rows, self.columns.len().saturating_sub(1) as u16)?;
        // `&A` prints the sheet's name.
        self.sheet.set_repeat_rows(0, 0)?.set_header("&C&A").set_landscape().set_print_fit_to_pages(1, 0);
        Ok(self.sheet)
    }
}

/// The width in digits. The crate's autofit takes a Chinese character for one, and cuts names off.
fn text_width(text: &str) -> usize {
    text.chars().map(|character| if character >= '\u{2e80}' { 2 } else { 1 }).sum()
}

fn save(sheets: Vec<Worksheet>, out: &mut dyn Write) -> io::Result<()> {
    let mut workbook = Workbook::new();
    // With the clock's time, the same data would not be the same bytes.
    let created = ExcelDateTime::from_ymd(2000, 1, 1).map_err(to_io)?;
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&created));
    sheets.into_iter().for_each(|sheet| workbook.push_worksheet(sheet));
    out.write_all(&workbook.save_to_buffer().map_err(to_io)?)
}

fn to_io(error: XlsxError) -> io::Error {
    match error {
        XlsxError::RowColumnLimitError => {
            io::Error::other(format!("a sheet holds at most {MOST_ROWS} rows; use --format csv or parquet"))
        }
        other => io::Error::other(other),
    }
}
