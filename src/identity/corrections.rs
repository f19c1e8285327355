//! The user's word on single games and whole events, which overrides the records.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{GameId, fold};
use crate::records::GameResult;
use crate::tabular::{self, Column, Row, Table, headings};

/// The rows of a corrections file. Where two rows set the same thing, the later one wins.
#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Corrections {
    pub(super) games: Vec<GameCorrection>,
    pub(super) excluded_events: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct GameCorrection {
    /// The id of the game, or of any record in it.
    pub id: GameId,
    pub result: Option<GameResult>,
    pub players: [Option<String>; 2],
    pub is_excluded: bool,
}

const COLUMNS: &[Column] = &[
    Column::optional("game_id", &["game", "id", "对局", "对局编号", "棋谱编号"]),
    Column::optional("event", headings::EVENT),
    Column::optional("result", headings::RESULT),
    Column::optional("red", headings::RED),
    Column::optional("black", headings::BLACK),
    Column::optional("exclude", &["excluded", "排除", "剔除", "不计"]),
];
const GAME: usize = 0;
const EVENT: usize = 1;
const RESULT: usize = 2;
const PLAYERS: [usize; 2] = [3, 4];
const EXCLUDE: usize = 5;

impl Corrections {
    /// Reads a CSV or xlsx file.
    pub fn open(path: &Path) -> Result<Self, tabular::Error> {
        let mut table = Table::open(path, COLUMNS)?;
        let mut corrections = Self::default();
        while let Some(row) = table.next_row()? {
            corrections.add(&row)?;
        }
        Ok(corrections)
    }

    fn add(&mut self, row: &Row) -> Result<(), tabular::Error> {
        let cell = |column| Some(row.text(column)).filter(|text| !text.is_empty());
        let read_result =
            |text| GameResult::parse(text).ok_or_else(|| row.error(RESULT, "write 1-0, 0-1, 1/2-1/2 or *"));
        let (result, exclude) = (cell(RESULT).map(read_result).transpose()?, row.flag(EXCLUDE)?);
        let players = PLAYERS.map(|column| cell(column).map(str::to_owned));
        let sets_something = result.is_some() || players != [None, None];
        match (cell(GAME), cell(EVENT)) {
            (None, None) => return Err(row.error(GAME, "give a game's id, as `export games` shows it, or an event")),
            (None, Some(_)) if sets_something => return Err(row.error(GAME, "a result or a player needs a game's id")),
            _ if !sets_something && exclude.is_none() => {
                return Err(row.error(EXCLUDE, "the row changes nothing: give a result, a player, or yes to exclude"));
            }
            (Some(id), _) => {
                let id = id.parse().map_err(|_| row.error(GAME, "a game's id has 16 hexadecimal digits"))?;
                self.games.push(GameCorrection { id, result, players, is_excluded: exclude == Some(true) });
            }
            (None, Some(event)) => self.excluded_events.extend((exclude == Some(true)).then(|| event.to_owned())),
        }
        Ok(())
    }

    /// The names that the rows give.
    pub(super) fn spellings(&self) -> impl Iterator<Item = &str> {
        self.games.iter().flat_map(|game| game.players.iter().flatten()).map(String::as_str)
    }
}

/// The name of an excluded event. A `*` at its end stands for anything, as titles often go on after the event.
pub(super) struct EventPattern {
    key: String,
    is_open: bool,
}

impl EventPattern {
    pub fn new(text: &str) -> Self {
        let key = fold(text);
        Self { is_open: key.ends_with('*'), key: key.trim_end_matches('*').to_owned() }
    }

    pub fn matches(&self, folded_event: &str) -> bool {
        if self.is_open { folded_event.starts_with(&self.key) } else { folded_event == self.key }
    }
}
