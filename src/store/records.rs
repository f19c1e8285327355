//! Writing records as they were read, and reading them back.

use rusqlite::{OptionalExtension, Statement, params};
use rustc_hash::FxHashMap;
use xiangqi::BySide;

use super::{GameId, Line, LineKey, Result, SourceId, Store, StoreError, place};
use crate::identity::{Fact, Facts, TextId};
use crate::records::{GameResult, Record, Reject};

/// Enough for the `lines` of a million games, which arrive in no order.
const IMPORT_CACHE: &str = "PRAGMA cache_size = -400000";
const CACHED_TEXTS: usize = 1 << 20;

/// One record of a game, as it was read.
#[derive(Debug, Clone, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct StoredRecord {
    /// The game that it is part of.
    pub game: GameId,
    pub source: String,
    /// Which game of its file, from 1.
    pub number: u32,
    pub players: BySide<String>,
    pub result: GameResult,
    pub date: String,
    /// The event, or else the title.
    pub event: String,
    pub line: Line,
}

/// Adds records and rejects inside a transaction.
pub struct RecordWriter<'a> {
    store: &'a Store,
    texts: FxHashMap<String, TextId>,
    insert_line: Statement<'a>,
    insert_record: Statement<'a>,
}

impl<'a> RecordWriter<'a> {
    pub fn new(store: &'a Store) -> Result<Self> {
        store.connection.execute_batch(IMPORT_CACHE)?;
        let insert_record = format!("INSERT INTO records VALUES ({})", ["?"; 20].join(", "));
        Ok(Self {
            store,
            texts: FxHashMap::default(),
            insert_line: store.connection.prepare("INSERT OR IGNORE INTO lines VALUES (?1, ?2, ?3)")?,
            insert_record: store.connection.prepare(&insert_record)?,
        })
    }

    /// Adds a record, and returns its id. The result is no part of the id, so that it can be put right in the file.
    pub fn record(&mut self, source: SourceId, member: &str, number: u32, record: &Record) -> Result<GameId> {
        let line = Line::of(&record.game);
        let key = line.key();
        self.insert_line.execute((key, &line.start, &line.moves))?;
        let Record { title, event, round, site, date, players: BySide([red, black]), teams: BySide(teams), .. } =
            record;
        let tags = [red, black, &teams[0], &teams[1], title, event, round, site, date].map(String::as_str);
        let id = GameId::of(key, tags);
        let mut texts = [0; 9];
        for (id, tag) in texts.iter_mut().zip(tags) {
            *id = self.text(tag)?;
        }
        let (mut stated, mut stated_result) = ([0; 3], GameResult::Unknown);
        if let Some(headline) = record.headline() {
            let BySide([red, black]) = &headline.players;
            stated = [self.text(red)?, self.text(black)?, self.text(headline.shorter_red.as_deref().unwrap_or(""))?];
            stated_result = headline.result;
        }
        let ([red, black, red_team, black_team, title, event, round, site, date], member) = (texts, self.text(member)?);
        #[rustfmt::skip]
        self.insert_record.execute(params![
            source, member, number, id, key, record.result, stated_result, record.played_on(), red, black, red_team,
            black_team, stated[0], stated[1], stated[2], title, event, round, site, date,
        ])?;
        Ok(id)
    }

    /// Adds a reject; `number` is `None` when the whole file is bad.
    pub fn reject(&mut self, source: SourceId, member: &str, number: Option<u32>, reject: &Reject) -> Result<()> {
        let row = (source, self.text(member)?, number, reject.ply.map(|ply| ply as u32), &reject.reason);
        self.store.connection.prepare_cached("INSERT INTO rejects VALUES (?1, ?2, ?3, ?4, ?5)")?.execute(row)?;
        Ok(())
    }

    fn text(&mut self, text: &str) -> Result<TextId> {
        if text.is_empty() {
            return Ok(0);
        }
        if let Some(&id) = self.texts.get(text) {
            return Ok(id);
        }
        let connection = &self.store.connection;
        let known =
            connection.prepare_cached("SELECT id FROM texts WHERE text = ?1")?.query_row([text], |row| row.get(0));
        let id = match known.optional()? {
            Some(id) => id,
            None => connection.prepare_cached("INSERT INTO texts (text) VALUES (?1)")?.insert([text])? as TextId,
        };
        if self.texts.len() == CACHED_TEXTS {
            self.texts.clear();
        }
        self.texts.insert(text.to_owned(), id);
        Ok(id)
    }
}

impl Store {
    /// The records of the game with this current id, or of every game that has several, by game and source.
    pub fn records(&self, game: Option<GameId>) -> Result<Vec<StoredRecord>> {
        let sql = "
            SELECT games.id, (SELECT name FROM sources WHERE id = r.source), (SELECT text FROM texts WHERE id = r.member),
                number, (SELECT text FROM texts WHERE id = r.red), (SELECT text FROM texts WHERE id = r.black), r.result,
                (SELECT text FROM texts WHERE id = r.date),
                (SELECT text FROM texts WHERE id = iif(r.event, r.event, r.title)), start, moves
            FROM records AS r
            CROSS JOIN games ON games.id = coalesce((SELECT game FROM merged_ids WHERE id = r.id), r.id)
            CROSS JOIN lines ON key = r.line
            WHERE coalesce(games.id = ?1, copies > 1)";
        let mut records = self.all_rows(sql, [game], |row| {
            Ok(StoredRecord {
                game: row.get(0)?,
                source: place(row.get(1)?, row.get_ref(2)?.as_str()?),
                number: row.get(3)?,
                players: BySide([row.get(4)?, row.get(5)?]),
                result: row.get(6)?,
                date: row.get(7)?,
                event: row.get(8)?,
                line: Line { start: row.get(9)?, moves: row.get(10)? },
            })
        })?;
        records.sort_unstable_by(|a, b| (a.game, &a.source, a.number).cmp(&(b.game, &b.source, b.number)));
        Ok(records)
    }

    /// Every record, for deriving games and players.
    pub(super) fn facts(&self) -> Result<Facts> {
        let lines = self.all_rows("SELECT key, start, moves FROM lines ORDER BY key", [], |row| {
            Ok((row.get(0)?, Line { start: row.get(1)?, moves: row.get(2)? }))
        })?;
        let line_at: FxHashMap<LineKey, u32> = lines.iter().map(|&(key, _)| key).zip(0..).collect();
        let sql = "SELECT id, line, result, played_on, red, black, red_team, black_team, stated_red, stated_black,
                       shorter_red, stated_result, title, event, round, site, source, member FROM records";
        let records = self.all_rows(sql, [], |row| {
            let key: LineKey = row.get(1)?;
            Ok(Fact {
                id: row.get(0)?,
                line: *line_at.get(&key).ok_or(rusqlite::Error::IntegralValueOutOfRange(1, key.0))?,
                result: row.get(2)?,
                date: row.get(3)?,
                names: [row.get(4)?, row.get(5)?],
                teams: [row.get(6)?, row.get(7)?],
                stated_names: [row.get(8)?, row.get(9)?],
                shorter_red: row.get(10)?,
                stated_result: row.get(11)?,
                title: row.get(12)?,
                event: row.get(13)?,
                round: row.get(14)?,
                site: row.get(15)?,
                source: row.get(16)?,
                member: row.get(17)?,
            })
        })?;
        let texts = self.by_id("SELECT id, text FROM texts ORDER BY id")?;
        Ok(Facts { texts, sources: self.by_id("SELECT id, name FROM sources ORDER BY id")?, lines, records })
    }

    /// The texts of a query's second column, each at the index in its first.
    fn by_id(&self, sql: &str) -> Result<Vec<String>> {
        let mut texts = Vec::new();
        self.each_row::<StoreError>(sql, [], |row| {
            texts.resize(row.get::<_, u32>(0)? as usize, String::new());
            texts.push(row.get(1)?);
            Ok(())
        })?;
        Ok(texts)
    }
}
