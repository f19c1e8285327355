//! Taking sources and games out of the store.

use std::collections::BTreeSet;
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};

use crate::store::{Counts, GameId, Store, StoreError};

/// Why nothing was removed.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum RemoveError {
    #[error("{0} is neither an imported file, archive or folder nor a game's id, so nothing was removed")]
    Unknown(PathBuf),
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// What a removal did.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Removed {
    /// Records taken out.
    pub records: u64,
    /// The library before.
    pub before: Counts,
    /// The library after. A game with a copy in another source stays.
    pub after: Counts,
}

/// Removes the records of each target: a game's id, a file, or a folder of files, which need not exist any more.
/// Analyses are kept, and importing the files again brings the records back.
pub fn remove(store: &Store, targets: &[PathBuf]) -> Result<Removed, RemoveError> {
    store.atomically(|| {
        let (known, before) = (store.sources()?, store.counts()?);
        let (mut sources, mut games) = (BTreeSet::new(), BTreeSet::new());
        for target in targets {
            let resolved = resolve(target);
            let path = resolved.as_os_str().as_encoded_bytes();
            let separator = MAIN_SEPARATOR_STR.as_bytes();
            let folder = [path.strip_suffix(separator).unwrap_or(path), separator].concat();
            let mut found: Vec<_> =
                known.iter().filter(|(stored, _)| *stored == path || stored.starts_with(&folder)).collect();
            if found.is_empty() {
                found.extend(known.iter().filter(|(_, (_, state))| Path::new(&state.name) == target));
            }
            let id = target.to_str().and_then(|text| text.parse::<GameId>().ok());
            match id.map(|id| store.game(id)).transpose()?.flatten() {
                Some(game) => games.extend([game.row.id]),
                None if found.is_empty() => return Err(RemoveError::Unknown(target.clone())),
                None => sources.extend(found.into_iter().map(|(_, &(id, _))| id)),
            }
        }
        let mut records = 0;
        for game in games {
            records += store.drop_game(game)? as u64;
        }
        for source in sources {
            records += u64::from(store.drop_source(source)?.records);
        }
        store.derive()?;
        Ok(Removed { records, before, after: store.counts()? })
    })
}

/// The path as import saved it, with links followed as far as it still exists.
fn resolve(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let existing = absolute.ancestors().find_map(|ancestor| {
        let mut resolved = ancestor.canonicalize().ok()?;
        resolved.extend(absolute.strip_prefix(ancestor).ok()?);
        Some(resolved)
    });
    existing.unwrap_or(absolute)
}
