//! Small named values, kept as JSON.

use rusqlite::OptionalExtension;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Result, Store};
use crate::identity::{Corrections, Doubt, Notices, Roster};

const ROSTER: &str = "roster";
const CORRECTIONS: &str = "corrections";
pub(super) const DOUBTS: &str = "doubts";
pub(super) const NOTICES: &str = "notices";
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
        self.change_setting(name, value).map(drop)
    }

    /// Saves a value, and says whether it differs from the last.
    fn change_setting<T: Serialize + ?Sized>(&self, name: &str, value: &T) -> Result<bool> {
        let sql = "INSERT INTO settings VALUES (?1, ?2) ON CONFLICT DO UPDATE SET value = ?2 WHERE value != ?2";
        Ok(self.connection.prepare_cached(sql)?.execute((name, serde_json::to_string(value)?))? > 0)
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
        self.atomically(|| if self.remember(Some(roster), None)? { self.derive() } else { Ok(()) })
    }

    /// The remembered corrections; empty if none were given.
    pub fn corrections(&self) -> Result<Corrections> {
        Ok(self.setting(CORRECTIONS)?.unwrap_or_default())
    }

    /// The names that need a decision.
    pub fn doubts(&self) -> Result<Vec<Doubt>> {
        Ok(self.setting(DOUBTS)?.unwrap_or_default())
    }

    /// What else the user may want to correct.
    pub fn notices(&self) -> Result<Notices> {
        Ok(self.setting(NOTICES)?.unwrap_or_default())
    }

    /// Saves what is given, and says whether that changed anything. If so, [`Self::derive`] must follow.
    pub(crate) fn remember(&self, roster: Option<&Roster>, corrections: Option<&Corrections>) -> Result<bool> {
        let new_roster = roster.map_or(Ok(false), |roster| self.change_setting(ROSTER, roster))?;
        Ok(corrections.map_or(Ok(false), |corrections| self.change_setting(CORRECTIONS, corrections))? || new_roster)
    }
}
