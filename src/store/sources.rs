//! The files that were read, and taking their records out again.

use rusqlite::OptionalExtension;
use rustc_hash::FxHashMap;

use super::{GameId, Result, Store};

pub type SourceId = u32;

/// How many of a source's records were kept and rejected.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Tallies {
    pub records: u32,
    pub rejects: u32,
}

/// A source as it was when last read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SourceState {
    /// The name to show.
    pub name: String,
    pub stamp: Option<i64>,
    /// The one that the user asked for.
    pub encoding: Option<String>,
    pub tallies: Tallies,
}

/// Every change here must be followed by [`Store::derive`] in the same transaction.
impl Store {
    /// Every source by its path, in the operating system's bytes.
    pub(crate) fn sources(&self) -> Result<FxHashMap<Vec<u8>, (SourceId, SourceState)>> {
        let sources =
            self.all_rows("SELECT path, id, name, stamp, encoding, records, rejects FROM sources", [], |row| {
                let tallies = Tallies { records: row.get(5)?, rejects: row.get(6)? };
                let state = SourceState { name: row.get(2)?, stamp: row.get(3)?, encoding: row.get(4)?, tallies };
                Ok((row.get(0)?, (row.get(1)?, state)))
            })?;
        Ok(sources.into_iter().collect())
    }

    /// An id under which to write the records of a source, until [`Self::save_source`] or [`Self::drop_source`].
    pub(crate) fn unused_source_id(&self) -> Result<SourceId> {
        let mut select = self.connection.prepare_cached("SELECT coalesce(max(id), 0) + 1 FROM sources")?;
        Ok(select.query_row([], |row| row.get(0))?)
    }

    /// Makes the records written under `id` those of `path`, in place of its earlier ones, which are counted.
    pub(crate) fn save_source(&self, id: SourceId, path: &[u8], state: &SourceState) -> Result<Tallies> {
        let mut select = self.connection.prepare_cached("SELECT id FROM sources WHERE path = ?1")?;
        let earlier = select.query_row([path], |row| row.get(0)).optional()?;
        let replaced = earlier.map_or(Ok(Tallies::default()), |earlier| self.drop_source(earlier))?;
        let SourceState { name, stamp, encoding, tallies } = state;
        let mut insert = self.connection.prepare_cached("INSERT INTO sources VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)")?;
        insert.execute((id, path, name, stamp, encoding, tallies.records, tallies.rejects))?;
        Ok(replaced)
    }

    /// Forgets a source, and returns what it had. Their lines stay, for the sake of their analyses.
    pub(crate) fn drop_source(&self, id: SourceId) -> Result<Tallies> {
        let delete = |sql| self.connection.prepare_cached(sql)?.execute([id]);
        delete("DELETE FROM sources WHERE id = ?1")?;
        let rejects = delete("DELETE FROM rejects WHERE source = ?1")? as u32;
        Ok(Tallies { records: delete("DELETE FROM records WHERE source = ?1")? as u32, rejects })
    }

    /// Deletes the records of the game with this current id, and returns how many. Their files count as changed.
    pub(crate) fn drop_game(&self, id: GameId) -> Result<usize> {
        let delete =
            "DELETE FROM records WHERE id = ?1 OR id IN (SELECT id FROM merged_ids WHERE game = ?1) RETURNING source";
        let sources: Vec<SourceId> = self.all_rows(delete, [id], |row| row.get(0))?;
        for source in &sources {
            self.connection
                .execute("UPDATE sources SET stamp = NULL, records = records - 1 WHERE id = ?1", [source])?;
        }
        Ok(sources.len())
    }
}
