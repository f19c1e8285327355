//! Reads every visible sheet that has the wanted headings.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, Dimensions, Reader, SheetType, SheetVisible, Sheets};
use csv::StringRecord;

use super::Fault;
use super::headings::{Candidate, Column, Layout, SEARCHED_ROWS};

const MAX_UNPACKED_BYTES: u128 = 1 << 30;
const MAX_COLUMNS: u32 = 1024;

/// A row's cells that are not empty, with their column numbers, from left to right.
type Cells = Vec<(u32, Box<str>)>;
type Grid = BTreeMap<u32, Cells>;

pub(super) struct Sheet {
    pub(super) name: String,
    pub(super) layout: Layout,
    rows: Grid,
}

pub(super) struct Workbook {
    sheets: Vec<Sheet>,
    current: usize,
}

impl Workbook {
    pub(super) fn new(bytes: &[u8], columns: &[Column]) -> Result<Self, Fault> {
        let unpacked = zip::ZipArchive::new(Cursor::new(bytes)).ok().and_then(|archive| archive.decompressed_size());
        if unpacked > Some(MAX_UNPACKED_BYTES) {
            return Err(Fault::File("the workbook unpacks to more than 1 GiB; save it as CSV".into()));
        }
        let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?;
        let is_shown =
            |sheet: &&calamine::Sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet;
        let names: Vec<_> = book.sheets_metadata().iter().filter(is_shown).map(|sheet| sheet.name.clone()).collect();

        let mut sheets = Vec::new();
        let mut other_sheets = Vec::new();
        for name in names {
            let mut rows = read_grid(&mut book, &name)?;
            let candidates = rows.iter().take(SEARCHED_ROWS).map(|(&row, cells)| {
                let mut record = StringRecord::new();
                spread(cells, &mut record);
                Candidate::new(columns, record, u64::from(row) + 1)
            });
            let Some(headings) = candidates.min_by_key(Candidate::shortfall) else { continue };
            // A sheet that lacks just one of many columns holds data, and skipping it would lose that silently.
            if headings.is_complete() || (headings.shortfall().0 == 1 && headings.found() >= 4) {
                let rows = rows.split_off(&(headings.line() as u32));
                let layout = headings.into_layout().map_err(|fault| Fault::File(format!("sheet {name}: {fault}")))?;
                sheets.push(Sheet { name, layout, rows });
            } else {
                other_sheets.push(headings);
            }
        }
        if sheets.is_empty() {
            let closest = other_sheets.into_iter().min_by_key(Candidate::shortfall);
            let fault = closest.and_then(|headings| headings.into_layout().err());
            return Err(fault.unwrap_or_else(|| Fault::File("the workbook is empty".into())));
        }
        Ok(Self { sheets, current: 0 })
    }

    pub(super) fn sheet(&self) -> &Sheet {
        &self.sheets[self.current]
    }

    /// Reads the next row and gives its number.
    pub(super) fn read(&mut self, record: &mut StringRecord) -> Option<u64> {
        while self.sheet().rows.is_empty() && self.current + 1 < self.sheets.len() {
            self.current += 1;
        }
        let (row, cells) = self.sheets[self.current].rows.pop_first()?;
        spread(&cells, record);
        Some(u64::from(row) + 1)
    }
}

fn spread(cells: &Cells, record: &mut StringRecord) {
    record.clear();
    for (column, text) in cells {
        while record.len() < *column as usize {
            record.push_field("");
        }
        record.push_field(text);
    }
}

fn read_grid(book: &mut Sheets<Cursor<&[u8]>>, name: &str) -> Result<Grid, calamine::Error> {
    let mut grid = Grid::new();
    let mut add = |(row, column): (u32, u32), value: &Data| {
        if column < MAX_COLUMNS && *value != Data::Empty {
            set(grid.entry(row).or_default(), column, text_of(value).into());
        }
    };
    if let Sheets::Xlsx(xlsx) = book {
        // Cell by cell: a range is dense, so one stray cell far away would fill the memory.
        let mut cells = xlsx.worksheet_cells_reader(name)?;
        while let Some(cell) = cells.next_cell()? {
            add(cell.get_position(), &cell.get_value().clone().into());
        }
    } else {
        let range = book.worksheet_range(name)?;
        let (top, left) = range.start().unwrap_or_default();
        range.used_cells().for_each(|(row, column, value)| add((top + row as u32, left + column as u32), value));
    }
    let merged = match book {
        Sheets::Xlsx(xlsx) => xlsx.merge_cells_by_sheet_name(name)?,
        Sheets::Xls(xls) => xls.merge_cells_by_sheet_name(name)?,
        _ => Vec::new(),
    };
    merged.into_iter().for_each(|area| fill_down(&mut grid, area));
    Ok(grid)
}

fn set(cells: &mut Cells, column: u32, text: Box<str>) {
    if let Err(place) = cells.binary_search_by_key(&column, |cell| cell.0) {
        cells.insert(place, (column, text));
    }
}

/// A cell merged over several rows, as an event's name often is, holds for each of them.
fn fill_down(grid: &mut Grid, Dimensions { start: (top, column), end: (bottom, _) }: Dimensions) {
    let Some((_, text)) = grid.get(&top).and_then(|cells| cells.iter().find(|cell| cell.0 == column)).cloned() else {
        return;
    };
    grid.range_mut(top..=bottom.max(top)).for_each(|(_, cells)| set(cells, column, text.clone()));
}

fn text_of(value: &Data) -> String {
    match value {
        Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
            let minutes = (time.as_f64() * 24.0 * 60.0).round() as i64;
            format!("{}:{:02}", minutes / 60, minutes % 60)
        }
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}")
        }
        other => other.to_string(),
    }
}
