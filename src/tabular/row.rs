//! One row, and its cells as text, numbers and yes or no.

use unicode_normalization::UnicodeNormalization;

use super::{Error, Source, Table};

const NO_VALUE: [&str; 8] = ["", "-", "--", "—", "/", "n/a", "无", "無"];
const UNITS: [&str; 11] = ["元", "yuan", "分钟", "分鐘", "分", "minutes", "min", "局", "轮", "輪", "年"];
const YES: [&str; 9] = ["yes", "y", "true", "1", "是", "√", "✓", "官方", "有"];
const NO: [&str; 8] = ["no", "n", "false", "0", "否", "不是", "×", "非官方"];
const LONGEST_QUOTE: usize = 60;

/// A row of a [`Table`]. A column is named by its index in the list that the table was opened with.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    table: &'a Table<'a>,
    line: u64,
}

impl<'a> Row<'a> {
    pub(super) fn new(table: &'a Table<'a>, line: u64) -> Self {
        Self { table, line }
    }

    /// The row's number, as an editor or a spreadsheet shows it.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The file, the sheet and the row, for a message.
    pub fn place(&self) -> String {
        match &self.table.source {
            Source::Delimited(_) => format!("{}, row {}", self.table.name, self.line),
            Source::Workbook(book) => format!("{}, sheet {}, row {}", self.table.name, book.sheet().name, self.line),
        }
    }

    /// The cell without the spaces around it; empty when the file lacks the column.
    pub fn text(&self, column: usize) -> &'a str {
        let position = self.table.source.layout().position(column);
        let Some(cell) = position.and_then(|position| self.table.record.get(position)) else { return "" };
        // After a space, the csv crate takes quotation marks as text.
        let quoted = cell.strip_prefix(" \"").and_then(|rest| rest.trim_end().strip_suffix('"'));
        quoted.unwrap_or(cell).trim()
    }

    /// The cell, which must not be empty.
    pub fn required(&self, column: usize) -> Result<&'a str, Error> {
        Some(self.text(column)).filter(|text| !text.is_empty()).ok_or_else(|| self.error(column, "is empty"))
    }

    /// The cell as a finite number, which may have thousands marks, a decimal comma or a unit; `None` when empty.
    pub fn number(&self, column: usize) -> Result<Option<f64>, Error> {
        let text = self.text(column);
        if text.is_empty() {
            return Ok(None);
        }
        let has_semicolons = matches!(&self.table.source, Source::Delimited(text) if text.separator == b';');
        let number = text.parse().map(Some).or_else(|_| typed_number(text, has_semicolons));
        match number.map_err(|why| self.error(column, why))? {
            Some(number) if !f64::is_finite(number) => Err(self.error(column, "is not a number")),
            number => Ok(number),
        }
    }

    /// The cell as a whole number; `None` when empty.
    pub fn integer<T: TryFrom<i64>>(&self, column: usize) -> Result<Option<T>, Error> {
        let Some(number) = self.number(column)? else { return Ok(None) };
        if number.fract() != 0.0 {
            return Err(self.error(column, "is not a whole number"));
        }
        let exact = (number.abs() < 2f64.powi(53)).then_some(number as i64);
        exact.and_then(|n| T::try_from(n).ok()).map(Some).ok_or_else(|| self.error(column, "is out of range"))
    }

    /// The cell as yes or no; `None` when empty.
    pub fn flag(&self, column: usize) -> Result<Option<bool>, Error> {
        match folded(self.text(column)).trim_end_matches(".0").trim_end_matches(['.', '。']) {
            word if NO_VALUE.contains(&word) => Ok(None),
            word if YES.contains(&word) => Ok(Some(true)),
            word if NO.contains(&word) => Ok(Some(false)),
            _ => Err(self.error(column, "is neither yes nor no")),
        }
    }

    /// An error that names this cell and its value. `why` continues the sentence: "is not a date".
    pub fn error(&self, column: usize, why: impl std::fmt::Display) -> Error {
        let (name, text) = (self.table.columns[column].name, self.text(column));
        let value: String = text.chars().take(LONGEST_QUOTE).collect();
        let cause = if text.is_empty() { format!("{name} {why}") } else { format!("{name} {value:?} {why}") };
        Error { place: self.place(), cause }
    }
}

fn folded(text: &str) -> String {
    text.nfkc().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase).collect()
}

fn typed_number(text: &str, has_semicolons: bool) -> Result<Option<f64>, &'static str> {
    let text = folded(text).replace('\u{2212}', "-");
    if NO_VALUE.contains(&text.as_str()) {
        return Ok(None);
    }
    let text = text.trim_start_matches('¥');
    let text = UNITS.iter().find_map(|unit| text.strip_suffix(unit)).unwrap_or(text);
    let (text, exponent) = text.strip_suffix(['万', '萬']).map_or((text, ""), |digits| (digits, "e4"));

    let is_grouped = |whole: &str, mark: char| {
        let mut groups = whole.trim_start_matches('-').split(mark);
        let first = groups.next().unwrap_or_default();
        (1..=3).contains(&first.len()) && !first.starts_with('0') && groups.all(|group| group.len() == 3)
    };
    let plain = match text.rsplit_once(',') {
        None => text.to_owned(),
        Some(_) if is_grouped(text.split('.').next().unwrap_or_default(), ',') && text.find('.') > text.rfind(',') => {
            text.replace(',', "")
        }
        Some((whole, _)) if !text.contains('.') && is_grouped(text, ',') => {
            if has_semicolons && !whole.contains(',') {
                return Err(
                    "could have a decimal comma or a thousands mark; use a decimal point and no thousands mark",
                );
            }
            text.replace(',', "")
        }
        Some((whole, fraction)) if !whole.contains('.') || is_grouped(whole, '.') => {
            format!("{}.{fraction}", whole.replace('.', ""))
        }
        Some(_) => text.to_owned(),
    };
    (plain + exponent).parse().map(Some).map_err(|_| "is not a number")
}
