//! Finds the wanted columns among a file's headings.

use csv::StringRecord;
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::Fault;

/// Other headings for `player`.
pub const PLAYER: &[&str] =
    &["name", "player name", "full name", "姓名", "棋手", "棋手姓名", "选手", "选手姓名", "名字", "运动员"];
/// Other headings for `rating`.
pub const RATING: &[&str] = &["elo", "rtg", "等级分", "当前等级分"];
/// Other headings for `event`.
pub const EVENT: &[&str] =
    &["event name", "tournament", "competition", "赛事", "比赛", "赛事名称", "比赛名称", "赛事名"];
/// Other headings for `date`.
pub const DATE: &[&str] = &["game date", "played", "日期", "比赛日期", "对局日期", "比赛时间", "时间"];
/// Other headings for `round`.
pub const ROUND: &[&str] = &["rd", "rnd", "轮次", "轮", "轮数", "场次"];
/// Other headings for `red`.
pub const RED: &[&str] = &[
    "white",
    "red player",
    "red name",
    "white player",
    "红方",
    "红方姓名",
    "红方棋手",
    "红方选手",
    "红",
    "先手",
    "先方",
    "白方",
];
/// Other headings for `black`.
pub const BLACK: &[&str] =
    &["black player", "black name", "黑方", "黑方姓名", "黑方棋手", "黑方选手", "黑", "后手", "后方"];
/// Other headings for `result`.
pub const RESULT: &[&str] = &["outcome", "结果", "比赛结果", "对局结果", "赛果", "胜负", "成绩", "比分", "score"];

/// The headings are looked for among this many rows at the top.
pub(super) const SEARCHED_ROWS: usize = 50;
/// Longer cells are titles, and not worth folding.
const LONGEST_HEADING: usize = 120;
const TOTAL_LABELS: [&str; 6] = ["Total", "TOTAL", "Totals", "合计", "总计", "合計"];

/// A column that the caller wants.
///
/// Headings match whatever their letter case, spacing, width or script, with a remark in brackets, or in two languages
/// at once (`红方 Red`). When several match, the name wins over a synonym, and an earlier synonym over a later one.
#[derive(Debug, Clone, Copy)]
pub struct Column {
    pub(super) name: &'static str,
    synonyms: &'static [&'static str],
    is_required: bool,
}

impl Column {
    /// A column without which the file is refused. Chinese synonyms are given in simplified characters.
    pub const fn required(name: &'static str, synonyms: &'static [&'static str]) -> Self {
        Self { name, synonyms, is_required: true }
    }

    /// A column whose cells read as empty when the file lacks it.
    pub const fn optional(name: &'static str, synonyms: &'static [&'static str]) -> Self {
        Self { name, synonyms, is_required: false }
    }

    /// The cells that head this column best; more than one is a tie.
    fn best_cells(&self, cells: &[Vec<String>]) -> Vec<usize> {
        let keys: Vec<_> = [self.name].iter().chain(self.synonyms).map(|heading| key(heading)).collect();
        let fit = |readings: &Vec<String>| {
            readings.iter().enumerate().find_map(|(loose, text)| Some((loose, keys.iter().position(|k| k == text)?)))
        };
        let fits = cells.iter().enumerate().filter_map(|(cell, readings)| Some((cell, fit(readings)?)));
        fits.min_set_by_key(|&(_, fit)| fit).into_iter().map(|(cell, _)| cell).collect()
    }
}

fn key(heading: &str) -> String {
    heading.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The ways to read a heading, strictest first.
fn readings(cell: &str) -> Vec<String> {
    if cell.len() > LONGEST_HEADING {
        return Vec::new();
    }
    let mut text: String = cell.nfkc().collect();
    if !text.is_ascii() {
        text = hanconv::t2s(&text);
    }
    let bare = key(text.split(['(', '[', '【']).next().unwrap_or_default());
    let (latin, chinese): (String, String) = bare.chars().partition(char::is_ascii);
    // `红方 Red` is one heading twice; `红方ID` is another column.
    let is_bilingual = latin.len() > 2 && text.trim().contains([' ', '/', '\n']);
    let mut readings = vec![key(&text), bare];
    readings.extend(is_bilingual.then_some(chinese));
    readings
}

/// One row tried as the headings.
pub(super) struct Candidate<'a> {
    columns: &'a [Column],
    headings: StringRecord,
    line: u64,
    cells: Vec<Vec<usize>>,
}

impl<'a> Candidate<'a> {
    pub(super) fn new(columns: &'a [Column], headings: StringRecord, line: u64) -> Self {
        let readings: Vec<_> = headings.iter().map(readings).collect();
        Self { columns, headings, line, cells: columns.iter().map(|column| column.best_cells(&readings)).collect() }
    }

    pub(super) fn line(&self) -> u64 {
        self.line
    }

    fn missing(&self) -> impl Iterator<Item = &Column> {
        self.columns.iter().zip(&self.cells).filter(|(c, cells)| c.is_required && cells.is_empty()).map(|(c, _)| c)
    }

    /// How many of the wanted columns the row names.
    pub(super) fn found(&self) -> usize {
        self.cells.iter().filter(|cells| !cells.is_empty()).count()
    }

    /// Whether the row names every required column.
    pub(super) fn is_complete(&self) -> bool {
        self.found() > 0 && self.missing().next().is_none()
    }

    /// Smaller is better.
    pub(super) fn shortfall(&self) -> (usize, usize) {
        (self.missing().count(), self.columns.len() - self.found())
    }

    pub(super) fn into_layout(self) -> Result<Layout, Fault> {
        let names = |column: &Column| match column.synonyms.iter().find(|synonym| !synonym.is_ascii()) {
            Some(chinese) => format!("{} ({chinese})", column.name),
            None => column.name.to_owned(),
        };
        if self.found() == 0 {
            let has_required = self.missing().next().is_some();
            let wanted = self.columns.iter().filter(|c| c.is_required || !has_required).map(names).join(", ");
            return Err(Fault::File(format!(
                "no row of headings in the first {SEARCHED_ROWS} rows; expected {wanted}"
            )));
        }
        let fault = |cause| Err(Fault::Row { line: self.line, cause });
        if !self.is_complete() {
            return fault(format!("the headings lack {}", self.missing().map(names).join(", ")));
        }
        if let Some((column, cells)) = self.columns.iter().zip(&self.cells).find(|(_, cells)| cells.len() > 1) {
            let numbers = cells.iter().map(|cell| cell + 1).join(" and ");
            return fault(format!("columns {numbers} are both headed {}; rename or remove one", column.name));
        }
        Ok(Layout {
            positions: self.cells.iter().map(|cells| cells.first().copied()).collect(),
            headings: self.headings,
        })
    }
}

/// Where the wanted columns are.
pub(super) struct Layout {
    positions: Vec<Option<usize>>,
    headings: StringRecord,
}

impl Layout {
    pub(super) fn position(&self, column: usize) -> Option<usize> {
        self.positions[column]
    }

    pub(super) fn width(&self) -> usize {
        self.headings.len()
    }

    /// False for an empty row (dashes and the end of a pasted code block are no content), the headings again, and a row of totals.
    pub(super) fn is_data(&self, record: &StringRecord) -> bool {
        let mut cells = record.iter().map(str::trim).filter(|cell| !matches!(*cell, "" | "-" | "```"));
        let Some(first) = cells.next() else { return false };
        if TOTAL_LABELS.contains(&first) && cells.all(|cell| cell.parse::<f64>().is_ok()) {
            return false;
        }
        // A file pasted below another brings its byte-order mark along.
        let is_heading =
            |&cell: &usize| record.get(cell).map(|text| text.trim_start_matches('\u{feff}')) == self.headings.get(cell);
        !self.positions.iter().flatten().all(is_heading)
    }
}
