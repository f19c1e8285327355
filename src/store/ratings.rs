//! The rating lists' values. One can hold millions of results, so it is kept in pieces.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Result, Store, StoreError};

pub(super) const SCHEMA: &str =
    "CREATE TABLE rating_values (name TEXT NOT NULL, piece INTEGER NOT NULL, bytes BLOB NOT NULL, PRIMARY KEY (name, piece));";

const PIECE_BYTES: usize = 1 << 20;

fn damaged(error: postcard::Error) -> StoreError {
    StoreError::Damaged(format!("a rating list: {error}"))
}

impl Store {
    /// The value last saved under this name.
    pub(crate) fn rating_value<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let mut bytes = Vec::new();
        self.each_row("SELECT bytes FROM rating_values WHERE name = ?1 ORDER BY piece", [name], |row| {
            bytes.extend_from_slice(row.get_ref(0)?.as_blob().map_err(rusqlite::Error::from)?);
            Ok::<_, StoreError>(())
        })?;
        (!bytes.is_empty()).then(|| postcard::from_bytes(&bytes).map_err(damaged)).transpose()
    }

    /// Saves a value, writing only the pieces that changed.
    pub(crate) fn set_rating_value(&self, name: &str, value: &impl Serialize) -> Result<()> {
        let bytes = postcard::to_stdvec(value).map_err(damaged)?;
        self.atomically(|| {
            let mut upsert = self.connection.prepare_cached(
                "INSERT INTO rating_values VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET bytes = ?3 WHERE bytes != ?3",
            )?;
            for (piece, bytes) in (0_i64..).zip(bytes.chunks(PIECE_BYTES)) {
                upsert.execute((name, piece, bytes))?;
            }
            let pieces = bytes.len().div_ceil(PIECE_BYTES) as i64;
            self.connection.execute("DELETE FROM rating_values WHERE name = ?1 AND piece >= ?2", (name, pieces))?;
            Ok(())
        })
    }
}
