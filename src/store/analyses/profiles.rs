//! The profiles of a store: which one is being filled, and which one the boards use.

use crate::store::{Result, Store, StoreError};
use crate::verdicts::{Calibration, EngineChoice, Profile};

const ACTIVE: &str = "profile.active";
const BOARDS: &str = "profile.boards";

/// A profile's number in this store. It depends on the store's history, so it belongs in nothing that is published.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProfileKey(pub i64);

/// A profile, with what the store remembers about it.
#[derive(Debug, Clone, PartialEq)]
pub struct StoredProfile {
    /// Its number in this store.
    pub key: ProfileKey,
    /// All that its analyses depend on.
    pub profile: Profile,
    /// The scale of its engine.
    pub calibration: Calibration,
    /// How its engine was last started.
    pub engine: EngineChoice,
    /// The wall time that a ply took in its last run.
    pub seconds_per_ply: Option<f64>,
}

impl Store {
    /// Every profile, oldest first.
    pub fn profiles(&self) -> Result<Vec<StoredProfile>> {
        let sql = "SELECT key, profile, calibration, engine, seconds_per_ply FROM profiles ORDER BY key";
        let rows = self.all_rows(sql, [], |row| <(i64, String, String, String, Option<f64>)>::try_from(row))?;
        rows.into_iter()
            .map(|(key, profile, calibration, engine, seconds_per_ply)| {
                Ok(StoredProfile {
                    key: ProfileKey(key),
                    profile: serde_json::from_str(&profile)?,
                    calibration: serde_json::from_str(&calibration)?,
                    engine: serde_json::from_str(&engine)?,
                    seconds_per_ply,
                })
            })
            .collect()
    }

    /// The profile that `analyze` fills unless told otherwise.
    pub fn active_profile(&self) -> Result<Option<StoredProfile>> {
        self.profile_in(ACTIVE)
    }

    /// The profile whose id starts with `wanted`, or else the one that is in service for the boards.
    pub fn board_profile(&self, wanted: Option<&str>) -> Result<StoredProfile> {
        let Some(wanted) = wanted else { return self.profile_in(BOARDS)?.ok_or(StoreError::NothingAnalysed) };
        let (mut profiles, prefix) = (self.profiles()?, wanted.trim().to_ascii_lowercase());
        profiles.retain(|stored| stored.profile.id().starts_with(&prefix));
        match profiles.pop() {
            Some(stored) if profiles.is_empty() => Ok(stored),
            Some(_) => Err(StoreError::AmbiguousProfile(wanted.to_owned())),
            None => Err(StoreError::UnknownProfile(wanted.to_owned())),
        }
    }

    /// Makes a profile the active one, adding it if it is new. A store's first profile also serves the boards.
    pub fn activate(
        &self,
        profile: &Profile,
        calibration: Calibration,
        engine: &EngineChoice,
    ) -> Result<StoredProfile> {
        let upsert = "INSERT INTO profiles (id, profile, calibration, engine) VALUES (?1, ?2, ?3, ?4)
                      ON CONFLICT DO UPDATE SET engine = ?4 RETURNING key, calibration, seconds_per_ply";
        let (described, started) = (serde_json::to_string(profile)?, serde_json::to_string(engine)?);
        let values = (profile.id(), described, serde_json::to_string(&calibration)?, started);
        self.atomically(|| {
            let (key, calibration, seconds_per_ply): (i64, String, _) =
                self.connection.query_row(upsert, values, |row| row.try_into())?;
            self.set_setting(ACTIVE, &key)?;
            if self.setting::<i64>(BOARDS)?.is_none() {
                self.set_setting(BOARDS, &key)?;
            }
            let (profile, engine, calibration) = (profile.clone(), engine.clone(), serde_json::from_str(&calibration)?);
            Ok(StoredProfile { key: ProfileKey(key), profile, calibration, engine, seconds_per_ply })
        })
    }

    /// Makes a profile both the active one and that of the boards.
    pub fn switch_to(&self, profile: ProfileKey) -> Result<()> {
        self.atomically(|| [ACTIVE, BOARDS].into_iter().try_for_each(|role| self.set_setting(role, &profile.0)))
    }

    /// Remembers how fast a profile is being filled.
    pub fn set_pace(&self, profile: ProfileKey, seconds_per_ply: f64) -> Result<()> {
        let mut update = self.connection.prepare_cached("UPDATE profiles SET seconds_per_ply = ?2 WHERE key = ?1")?;
        update.execute((profile.0, seconds_per_ply))?;
        Ok(())
    }

    fn profile_in(&self, role: &str) -> Result<Option<StoredProfile>> {
        let key = self.setting(role)?.map(ProfileKey);
        Ok(self.profiles()?.into_iter().find(|stored| Some(stored.key) == key))
    }
}
