//! The rating lists' values. One can hold millions of results, so it is kept in pieces.

use postcard::ser_flavors::Flavor;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Result, Store, StoreError};

pub(super) const SCHEMA: &str = "CREATE TABLE rating_values (name TEXT NOT NULL, piece INTEGER NOT NULL, bytes BLOB NOT NULL, PRIMARY KEY (name, piece));";

const PIECE_BYTES: usize = 1 << 20;

fn damaged(error: postcard::Error) -> StoreError {
    StoreError::Damaged(format!("a rating list: {error}"))
}

impl Store {
    /// The value last saved under this name.
    pub(crate) fn rating_value<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let count = "SELECT count(*) FROM rating_values WHERE name = ?1";
        let pieces: u32 = self.connection.query_row(count, [name], |row| row.get(0))?;
        let mut bytes = Vec::with_capacity(pieces as usize * PIECE_BYTES);
        self.each_row("SELECT bytes FROM rating_values WHERE name = ?1 ORDER BY piece", [name], |row| {
            bytes.extend_from_slice(row.get_ref(0)?.as_blob().map_err(rusqlite::Error::from)?);
            Ok::<_, StoreError>(())
        })?;
        (!bytes.is_empty()).then(|| postcard::from_bytes(&bytes).map_err(damaged)).transpose()
    }

    /// Saves a value, writing only the pieces that changed.
    pub(crate) fn set_rating_value(&self, name: &str, value: &impl Serialize) -> Result<()> {
        self.atomically(|| {
            let mut pieces = Pieces { store: self, name, bytes: Vec::new(), written: 0, failure: None };
            let outcome = postcard::serialize_with_flavor(value, &mut pieces);
            pieces.failure.map_or(outcome.map_err(damaged), Err)?;
            self.connection
                .execute("DELETE FROM rating_values WHERE name = ?1 AND piece >= ?2", (name, pieces.written))?;
            Ok(())
        })
    }
}

/// Writes each piece as it fills, so that a large value is never in memory twice.
struct Pieces<'a> {
    store: &'a Store,
    name: &'a str,
    bytes: Vec<u8>,
    written: u32,
    /// postcard's errors cannot carry a cause.
    failure: Option<StoreError>,
}

impl Pieces<'_> {
    #[cold]
    fn write(&mut self) -> postcard::Result<()> {
        let upsert =
            "INSERT INTO rating_values VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET bytes = ?3 WHERE bytes != ?3";
        if let Err(error) = self.store.connection.execute(upsert, (self.name, self.written, &self.bytes)) {
            self.failure = Some(error.into());
            return Err(postcard::Error::SerializeBufferFull);
        }
        self.bytes.clear();
        self.written += 1;
        Ok(())
    }
}

impl Flavor for &mut Pieces<'_> {
    type Output = ();

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.bytes.push(byte);
        if self.bytes.len() < PIECE_BYTES { Ok(()) } else { self.write() }
    }

    fn finalize(self) -> postcard::Result<()> {
        self.write()
    }
}

#[cfg(test)]
mod tests {
    use crate::store::{Kind, Store};

    #[test]
    fn a_value_of_several_pieces_comes_back_and_can_shrink() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open_or_create(folder.path(), Kind::of(false)).unwrap();
        assert_eq!(store.rating_value::<String>("list").unwrap(), None);
        for length in [2 * super::PIECE_BYTES + 5, super::PIECE_BYTES - 3, 7] {
            let value: String = ('a'..='w').cycle().take(length).collect();
            store.set_rating_value("list", &value).unwrap();
            assert!(store.rating_value("list").unwrap() == Some(value));
        }
    }
}
