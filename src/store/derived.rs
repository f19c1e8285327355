//! Bringing games and players up to date with the facts.
//!
//! They are derived afresh from all records, which takes seconds for a million and cannot depend on the store's
//! history. Only the rows that differ are written.

use rusqlite::{Row, Statement, ToSql, params};

use super::games::COUNTS;
use super::settings::{DOUBTS, NOTICES, REVISION};
use super::{Counts, GameId, PlayerId, Result, Status, Store, StoreError};
use crate::identity::{self, MergedGame};

/// A row of a derived table, whose first column is its `id`.
trait DerivedRow: PartialEq + Sized {
    const TABLE: &str;
    const COLUMNS: usize;
    type Id: Ord + ToSql;

    fn id(&self) -> Self::Id;
    fn read(row: &Row<'_>) -> rusqlite::Result<Self>;
    fn write(&self, replace: &mut Statement<'_>) -> rusqlite::Result<usize>;
}

impl Store {
    /// Derives games and players again. Call it in the transaction that changed the facts.
    pub(crate) fn derive(&self) -> Result<()> {
        let derived = identity::derive(self.facts()?, &self.roster()?, &self.corrections()?);
        let players = derived.players.iter().map(|player| Ok((player.id, serde_json::to_string(player)?)));
        let players = players.collect::<Result<Vec<_>>>()?;
        if self.make_equal(&derived.games)? | self.make_equal(&derived.merged_ids)? | self.make_equal(&players)? {
            self.set_setting(REVISION, &(self.revision()? + 1))?;
        }
        let with_status = |status| derived.games.iter().filter(|game| game.status == status).count() as u64;
        let totals = "SELECT count(*), coalesce(sum(records), 0), coalesce(sum(rejects), 0) FROM sources WHERE records OR rejects";
        let (sources, records, rejects) =
            self.connection.query_row(totals, [], |row| <(u32, u32, u32)>::try_from(row))?;
        let counts = Counts {
            sources: sources.into(),
            records: records.into(),
            rejects: rejects.into(),
            games: derived.games.len() as u64,
            players: players.len() as u64,
            unidentified: with_status(Status::Unidentified),
            set_positions: with_status(Status::SetPosition),
            excluded: with_status(Status::Excluded),
            doubts: derived.doubts.len() as u64,
        };
        self.set_setting(COUNTS, &counts)?;
        self.set_setting(DOUBTS, &derived.doubts)?;
        self.set_setting(NOTICES, &derived.notices)
    }

    /// Makes a table hold exactly `wanted`, which is in id order, and says whether that changed it.
    fn make_equal<T: DerivedRow>(&self, wanted: &[T]) -> Result<bool> {
        let (mut stale, mut fresh) = (Vec::new(), Vec::new());
        let mut wanted = wanted.iter().peekable();
        self.each_row::<StoreError>(&format!("SELECT * FROM {} ORDER BY id", T::TABLE), [], |row| {
            let stored = T::read(row)?;
            fresh.extend(std::iter::from_fn(|| wanted.next_if(|row| row.id() < stored.id())));
            match wanted.next_if(|row| row.id() == stored.id()) {
                Some(row) => fresh.extend((*row != stored).then_some(row)),
                None => stale.push(stored.id()),
            }
            Ok(())
        })?;
        fresh.extend(wanted);
        let mut delete = self.connection.prepare(&format!("DELETE FROM {} WHERE id = ?1", T::TABLE))?;
        stale.iter().try_for_each(|id| delete.execute([id]).map(drop))?;
        let places = vec!["?"; T::COLUMNS].join(", ");
        let mut replace = self.connection.prepare(&format!("REPLACE INTO {} VALUES ({places})", T::TABLE))?;
        fresh.iter().try_for_each(|row| row.write(&mut replace).map(drop))?;
        Ok(!stale.is_empty() || !fresh.is_empty())
    }
}

impl DerivedRow for MergedGame {
    const TABLE: &str = "games";
    const COLUMNS: usize = 16;
    type Id = GameId;

    fn id(&self) -> GameId {
        self.id
    }

    fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            id: row.get(0)?,
            line: row.get(1)?,
            plies: row.get(2)?,
            players: [row.get(3)?, row.get(4)?],
            result: row.get(5)?,
            date: row.get(6)?,
            status: row.get(7)?,
            copies: row.get(8)?,
            event: row.get(9)?,
            round: row.get(10)?,
            site: row.get(11)?,
            raw_names: [row.get(12)?, row.get(13)?],
            source: row.get(14)?,
            member: row.get(15)?,
        })
    }

    #[rustfmt::skip]
    fn write(&self, replace: &mut Statement<'_>) -> rusqlite::Result<usize> {
        replace.execute(params![
            self.id, self.line, self.plies, self.players[0], self.players[1], self.result, self.date, self.status,
            self.copies, self.event, self.round, self.site, self.raw_names[0], self.raw_names[1], self.source, self.member,
        ])
    }
}

/// Implements [`DerivedRow`] for an id and one value.
macro_rules! pair_row {
    ($table:literal, $id:ty, $value:ty) => {
        impl DerivedRow for ($id, $value) {
            const TABLE: &str = $table;
            const COLUMNS: usize = 2;
            type Id = $id;

            fn id(&self) -> $id {
                self.0
            }

            fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
                row.try_into()
            }

            fn write(&self, replace: &mut Statement<'_>) -> rusqlite::Result<usize> {
                replace.execute((&self.0, &self.1))
            }
        }
    };
}

pair_row!("merged_ids", GameId, GameId);
pair_row!("players", PlayerId, String);
