//! Reading games, players and rejects.

use rusqlite::{OptionalExtension, Row};
use serde::{Deserialize, Serialize};
use xiangqi::BySide;

use super::{GameId, Line, LineKey, Player, PlayerId, Players, Result, Status, Store, StoreError};
use crate::records::{Date, GameResult, Record};

/// What the boards need to know of a game, without its moves or any text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct GameRow {
    /// The game's id.
    pub id: GameId,
    /// The key of its moves and analyses.
    pub line: LineKey,
    /// The number of moves by both sides.
    pub plies: u32,
    /// `None` for a side that is unidentified.
    pub players: BySide<Option<PlayerId>>,
    /// The majority's result, or the correction's.
    pub result: GameResult,
    /// As much of the date as is certain.
    pub date: Option<Date>,
    /// Whether the boards may use it.
    pub status: Status,
}

/// A game with its moves and texts.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StoredGame {
    /// The ids, players, result and date.
    pub row: GameRow,
    /// The start and the moves; [`Line::game`] replays them.
    pub line: Line,
    /// How many records were merged into it.
    pub copies: u32,
    /// The event, or the title of a record without one; may be empty.
    pub event: String,
    /// May be empty.
    pub round: String,
    /// May be empty.
    pub site: String,
    /// The names as they were read.
    pub raw_names: BySide<String>,
    /// The file of the record that gave the moves.
    pub source: String,
}

/// A record or file that could not be read.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct StoredReject {
    /// The file, with the path inside it if it is an archive.
    pub source: String,
    /// Which game of the file, from 1; `None` when the whole file is bad.
    pub game: Option<u32>,
    /// The ply at fault, from 1.
    pub ply: Option<u32>,
    /// What is wrong.
    pub reason: String,
}

/// The size of the library.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    /// Files and archives that were read.
    pub sources: u64,
    /// Records, copies included.
    pub records: u64,
    /// Records and files that could not be read.
    pub rejects: u64,
    /// Games, whatever their status.
    pub games: u64,
    /// Players with a game.
    pub players: u64,
    /// Games with [`Status::Unidentified`].
    pub unidentified: u64,
    /// Games with [`Status::SetPosition`].
    pub set_positions: u64,
    /// Games with [`Status::Excluded`].
    pub excluded: u64,
    /// Cases that `players` lists for a decision.
    pub doubts: u64,
}

pub(super) const COUNTS: &str = "counts";

const ROWS: &str = "SELECT id, line, plies, red, black, result, played_on, status FROM games";
const GAMES: &str = "
    SELECT games.id, line, plies, red, black, result, played_on, status, start, moves, copies,
        (SELECT text FROM texts WHERE id = event), (SELECT text FROM texts WHERE id = round),
        (SELECT text FROM texts WHERE id = site), (SELECT text FROM texts WHERE id = red_raw),
        (SELECT text FROM texts WHERE id = black_raw), (SELECT name FROM sources WHERE id = source),
        (SELECT text FROM texts WHERE id = member)
    FROM games CROSS JOIN lines ON key = line";

impl StoredGame {
    /// The game as a record with resolved names, for the PGN writer. An unidentified side keeps its raw name.
    pub fn to_record(&self, players: &Players) -> Result<Record> {
        let name = |side| match players.name(self.row.players[side]) {
            "" => self.raw_names[side].clone(),
            name => name.to_owned(),
        };
        Ok(Record {
            event: self.event.clone(),
            round: self.round.clone(),
            site: self.site.clone(),
            date: self.row.date.map(|date| date.to_string()).unwrap_or_default(),
            players: BySide::from_fn(name),
            result: self.row.result,
            game: self.line.game()?,
            ..Record::default()
        })
    }
}

impl Store {
    /// The size of the library. It is saved at import, so it costs nothing.
    pub fn counts(&self) -> Result<Counts> {
        Ok(self.setting(COUNTS)?.unwrap_or_default())
    }

    /// Every game without moves or texts, in id order.
    pub fn game_rows(&self) -> Result<Vec<GameRow>> {
        self.all_rows(&format!("{ROWS} ORDER BY id"), [], read_row)
    }

    /// Calls `visit` with every game, in id order, holding one in memory at a time.
    pub fn each_game<E: From<StoreError>>(&self, mut visit: impl FnMut(StoredGame) -> Result<(), E>) -> Result<(), E> {
        self.each_row(&format!("{GAMES} ORDER BY games.id"), [], |row| visit(read_game(row).map_err(StoreError::from)?))
    }

    /// The game with this id, or the one into which it was merged.
    pub fn game(&self, id: GameId) -> Result<Option<StoredGame>> {
        let sql = format!("{GAMES} WHERE games.id = coalesce((SELECT game FROM merged_ids WHERE id = ?1), ?1)");
        Ok(self.connection.prepare_cached(&sql)?.query_row([id], read_game).optional()?)
    }

    /// The start and moves with this key. Keys in ascending order are the fastest to fetch.
    pub fn line(&self, key: LineKey) -> Result<Option<Line>> {
        let mut select = self.connection.prepare_cached("SELECT start, moves FROM lines WHERE key = ?1")?;
        Ok(select.query_row([key], |row| Ok(Line { start: row.get(0)?, moves: row.get(1)? })).optional()?)
    }

    /// Each id that a merge replaced, in order, with the id of its game.
    pub fn merged_ids(&self) -> Result<Vec<(GameId, GameId)>> {
        self.all_rows("SELECT id, game FROM merged_ids ORDER BY id", [], |row| row.try_into())
    }

    /// Everyone who has a stored game.
    pub fn players(&self) -> Result<Players> {
        let details = self.all_rows("SELECT details FROM players", [], |row| row.get::<_, String>(0))?;
        let list: serde_json::Result<Vec<Player>> = details.iter().map(|json| serde_json::from_str(json)).collect();
        Ok(Players::new(list?))
    }

    /// Every record and file that could not be read, by source and game.
    pub fn rejects(&self) -> Result<Vec<StoredReject>> {
        let sql = "SELECT name, text, number, ply, reason
                   FROM rejects JOIN sources ON sources.id = source JOIN texts ON texts.id = member";
        let mut rejects = self.all_rows(sql, [], |row| {
            let source = place(row.get(0)?, row.get_ref(1)?.as_str()?);
            Ok(StoredReject { source, game: row.get(2)?, ply: row.get(3)?, reason: row.get(4)? })
        })?;
        rejects.sort_unstable();
        Ok(rejects)
    }
}

/// The name of a file, or of a member of an archive.
pub(crate) fn place(source: String, member: &str) -> String {
    if member.is_empty() { source } else { format!("{source}/{member}") }
}

pub(super) fn read_row(row: &Row<'_>) -> rusqlite::Result<GameRow> {
    Ok(GameRow {
        id: row.get(0)?,
        line: row.get(1)?,
        plies: row.get(2)?,
        players: BySide([row.get(3)?, row.get(4)?]),
        result: row.get(5)?,
        date: row.get(6)?,
        status: row.get(7)?,
    })
}

fn read_game(row: &Row<'_>) -> rusqlite::Result<StoredGame> {
    Ok(StoredGame {
        row: read_row(row)?,
        line: Line { start: row.get(8)?, moves: row.get(9)? },
        copies: row.get(10)?,
        event: row.get(11)?,
        round: row.get(12)?,
        site: row.get(13)?,
        raw_names: BySide([row.get(14)?, row.get(15)?]),
        source: place(row.get(16)?, row.get_ref(17)?.as_str()?),
    })
}
