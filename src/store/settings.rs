//! Small named values, kept as JSON.

use rusqlite::OptionalExtension;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Result, Store};
use crate::identity::Roster;

pub(super) const ROSTER: &str = "roster";
pub(super) const REVISION: &str = "revision";

impl Store {
    /// The value last saved under this name.
    pub fn setting<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let mut select = self.connection.prepare_cached("SELECT value FROM settings WHERE name = ?1")?;
        let json: Option<String> = select.query_row([name], |row| row.get(0)).optional()?;
        Ok(json.map(|json| serde_json::from_str(&json)).transpose()?)
    }

    /// Saves a value under this name.
    pub fn set_setting<T: Serialize + ?Sized>(&self, name: &str, value: &T) -> Result<()> {
        let mut replace = self.connection.prepare_cached("REPLACE INTO settings VALUES (?1, ?2)")?;
        replace.execute((name, serde_json::to_string(value)?))?;
        Ok(())
    }

    /// A count that rises whenever games or players change, for caches. It depends on this store's history, so it
    /// belongs in nothing that is published.
    pub fn revision(&self) -> Result<u64> {
        Ok(self.setting(REVISION)?.unwrap_or(0))
    }

    /// The remembered roster; empty if none was given.
    pub fn roster(&self) -> Result<Roster> {
        Ok(self.setting(ROSTER)?.unwrap_or_default())
    }

    /// Remembers a roster in place of the last one, and identifies the players of the stored games again.
    pub fn set_roster(&self, roster: &Roster) -> Result<()> {
        self.set_setting(ROSTER, roster)
    }
}
