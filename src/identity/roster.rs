//! The user's list of players, which overrides what the records suggest.

use std::path::Path;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::fold;
use crate::tabular::{self, Column, Row, Table, headings};

/// A player's sex, for the filters of the lists.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Sex {
    Male,
    Female,
}

impl Sex {
    /// `M` or `F`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Male => "M",
            Self::Female => "F",
        }
    }

    /// Reads the usual spellings in English, Chinese and Vietnamese.
    pub fn parse(text: &str) -> Option<Self> {
        match fold(text).as_str() {
            "m" | "male" | "man" | "men" | "男" | "男子" | "男性" | "nam" => Some(Self::Male),
            "f" | "w" | "female" | "woman" | "women" | "女" | "女子" | "女性" | "nữ" => Some(Self::Female),
            _ => None,
        }
    }
}

/// One row of the roster.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct RosterEntry {
    /// The name to show.
    pub name: String,
    /// The organiser's id. Rows with one name and different ids are different people.
    pub id: Option<String>,
    /// Other spellings, and the names or ids of rows that are the same person.
    pub aliases: Vec<String>,
    /// The team; may be empty.
    pub team: String,
    /// For the filters of the lists.
    pub sex: Option<Sex>,
    /// For FIDE's junior rule.
    pub birth_year: Option<i16>,
    /// The rating before the first result.
    pub rating: Option<f64>,
    /// The games played before the first result.
    pub games: Option<u32>,
    /// The highest rating before the first result.
    pub peak: Option<f64>,
}

/// The rows of a roster, in the order of the file.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    /// The rows.
    pub entries: Vec<RosterEntry>,
}

const COLUMNS: &[Column] = &[
    Column::required("player", headings::PLAYER),
    Column::optional("id", &["player id", "编号", "棋手编号", "会员号", "注册号"]),
    Column::optional("aliases", &["alias", "other names", "aka", "别名", "曾用名", "其他写法"]),
    Column::optional("team", &["club", "federation", "单位", "队伍", "队名", "代表队", "俱乐部", "所属单位"]),
    Column::optional("sex", &["gender", "性别"]),
    Column::optional("birth_year", &["born", "year of birth", "出生年", "出生年份", "生年"]),
    Column::optional("rating", headings::RATING),
    Column::optional("games", &["games played", "对局数", "局数", "总局数"]),
    Column::optional("peak", &["peak rating", "highest rating", "最高分", "最高等级分"]),
];
const PLAYER: usize = 0;
const ID: usize = 1;
const ALIASES: usize = 2;
const TEAM: usize = 3;
const SEX: usize = 4;
const BIRTH_YEAR: usize = 5;
const RATING: usize = 6;
const GAMES: usize = 7;
const PEAK: usize = 8;

impl Roster {
    /// Reads a CSV or xlsx file.
    pub fn open(path: &Path) -> Result<Self, tabular::Error> {
        Self::read(Table::open(path, COLUMNS)?)
    }

    /// Reads a file's contents; `name` is for messages.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, tabular::Error> {
        Self::read(Table::from_bytes(name, bytes, COLUMNS)?)
    }

    fn read(mut table: Table) -> Result<Self, tabular::Error> {
        let mut entries: Vec<RosterEntry> = Vec::new();
        let mut owners: FxHashMap<String, usize> = FxHashMap::default();
        while let Some(row) = table.next_row()? {
            let is_ruling = (0..COLUMNS.len()).all(|column| row.text(column).chars().all(|c| c.is_ascii_punctuation()));
            if is_ruling {
                continue;
            }
            let entry = read_entry(&row)?;
            for alias in &entry.aliases {
                let owner = entries.get(*owners.entry(fold(alias)).or_insert(entries.len()));
                // Namesakes may share an alias, as they share their name.
                if let Some(owner) =
                    owner.filter(|owner| fold(&owner.name) != fold(&entry.name) && !is_linked(owner, &entry))
                {
                    return Err(row.error(ALIASES, format!("{alias} is already an alias of {}", owner.name)));
                }
            }
            entries.push(entry);
        }
        Ok(Self { entries })
    }
}

/// A program that took ids for numbers may have saved 1001 as 1001.0.
fn without_point(id: &str) -> &str {
    id.strip_suffix(".0").filter(|whole| whole.bytes().all(|b| b.is_ascii_digit())).unwrap_or(id)
}

/// Whether two rows say that they are one person.
fn is_linked(a: &RosterEntry, b: &RosterEntry) -> bool {
    let lists =
        |row: &RosterEntry, other: &RosterEntry| row.aliases.iter().any(|alias| fold(alias) == fold(&other.name));
    a.id.is_some() && a.id == b.id || lists(a, b) || lists(b, a)
}

fn read_entry(row: &Row) -> Result<RosterEntry, tabular::Error> {
    let sex = match row.text(SEX) {
        "" => None,
        text => Some(Sex::parse(text).ok_or_else(|| row.error(SEX, "write M, F, 男 or 女"))?),
    };
    Ok(RosterEntry {
        name: row.required(PLAYER)?.to_owned(),
        id: Some(without_point(row.text(ID))).filter(|id| !id.is_empty()).map(str::to_owned),
        aliases: split_aliases(row.text(ALIASES), row.text(PLAYER)),
        team: row.text(TEAM).to_owned(),
        sex,
        birth_year: row.integer(BIRTH_YEAR)?,
        rating: row.number(RATING)?,
        games: row.integer(GAMES)?,
        peak: row.number(PEAK)?,
    })
}

/// Commas and slashes separate aliases too, unless the cell has a clearer separator or is the name with its
/// surname first (`Smith, John`).
fn split_aliases(cell: &str, name: &str) -> Vec<String> {
    const SEPARATORS: [char; 5] = [';', '；', '|', '、', '\n'];
    let is_inverted = cell.split_once(',').is_some_and(|(last, first)| fold(name) == fold(&[first, last].concat()));
    let keeps_commas = is_inverted || cell.contains(SEPARATORS);
    let aliases =
        cell.split(|c| SEPARATORS.contains(&c) || !keeps_commas && matches!(c, ',' | '，' | '/')).map(str::trim);
    aliases.filter(|alias| !alias.is_empty()).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_aliases_and_rulings_are_read_as_meant() {
        let text = "player,id,aliases\n---,---,---\nJohn Smith,7.0,\"Smith, John\"\nBot A,v1.0,\"a1, a2\"\nBot B,,\"B, Bot the;\"\n";
        let entries = Roster::from_bytes("roster.csv", text.as_bytes()).unwrap().entries;
        let read: Vec<_> = entries.iter().map(|entry| (entry.id.as_deref(), entry.aliases.join("|"))).collect();
        assert_eq!(
            read,
            [(Some("7"), "Smith, John".into()), (Some("v1.0"), "a1|a2".into()), (None, "B, Bot the".into())]
        );
    }
}
