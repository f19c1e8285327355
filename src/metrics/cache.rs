//! Scores of analysed lines, and the cache that spares a night's run from scoring the whole library again.
//!
//! The cache is a file beside the database, replaced whole, so that ranking never waits for the writer. Scores are a
//! pure function of line, profile and scoring version, so an entry cannot go stale and the file may be deleted at will.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use itertools::Itertools;
use xiangqi::Game;

use super::Scores;
use crate::output::atomic::{self, AtomicFile};
use crate::scoring;
use crate::store::analyses::StoredProfile;
use crate::store::{LineKey, Result, Store};
use crate::verdicts::Analysis;

const KEY_BYTES: usize = size_of::<LineKey>();
const ENTRY_BYTES: usize = KEY_BYTES + Scores::BYTES;

/// Whether to trust the cache of scores.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Cache {
    /// Score only what it lacks.
    #[default]
    Use,
    /// Score every analysis again.
    Rebuild,
}

impl Cache {
    /// The scores of those of `lines`, which are in order, that the profile has analysed.
    pub(super) fn scores(
        self,
        store: &Store,
        profile: &StoredProfile,
        lines: &[LineKey],
    ) -> Result<Vec<(LineKey, Scores)>> {
        let file = CacheFile::of(store, profile)?;
        let analysed = store.analysed_lines(profile.key)?;
        let wanted = analysed.iter().merge_join_by(lines, Ord::cmp).filter_map(|line| Some(*line.both()?.0));
        let cached = if self == Self::Use { file.read() } else { Vec::new() };

        let (mut scores, mut missing) = (Vec::with_capacity(lines.len()), Vec::new());
        for pair in wanted.merge_join_by(cached, |line, (cached, _)| line.cmp(cached)) {
            match pair.left_and_right() {
                (Some(_), Some(entry)) => scores.push(entry),
                (Some(line), None) => missing.push(line),
                (None, _) => {}
            }
        }
        if !missing.is_empty() {
            let score = |game: &Game, analysis: &Analysis| {
                Scores::from(&scoring::score_game(game, analysis, profile.calibration))
            };
            scores.extend(store.map_analyses(profile, &missing, score)?);
            scores.sort_by_key(|(line, _)| *line);
            atomic::sweep(store.dir());
            // Without the cache, on a full disk for one, the next run is slower and no less right.
            let _ = file.write(&scores);
        }
        Ok(scores)
    }
}

/// Entries in line order, then a hash of what they were made with and of themselves.
struct CacheFile {
    path: PathBuf,
    seal: blake3::Hasher,
}

impl CacheFile {
    fn of(store: &Store, profile: &StoredProfile) -> Result<Self> {
        let mut seal = blake3::Hasher::new();
        serde_json::to_writer(&mut seal, &(scoring::VERSION, ENTRY_BYTES, &profile.profile, profile.calibration))?;
        Ok(Self { path: store.dir().join(format!("scores-{}.cache", profile.profile.id())), seal })
    }

    /// Nothing from a file that is missing, damaged or of another scoring version.
    fn read(&self) -> Vec<(LineKey, Scores)> {
        let bytes = fs::read(&self.path).unwrap_or_default();
        let is_sealed = |(entries, seal): &(&[u8], &[u8; 32])| self.seal.clone().update(entries).finalize() == **seal;
        let entries = bytes.split_last_chunk().filter(is_sealed).map_or(&[][..], |(entries, _)| entries);
        let entry = |bytes: &[u8; ENTRY_BYTES]| {
            let key = LineKey(i64::from_le_bytes(std::array::from_fn(|index| bytes[index])));
            (key, Scores::from_bytes(&std::array::from_fn(|index| bytes[KEY_BYTES + index])))
        };
        entries.as_chunks().0.iter().map(entry).collect()
    }

    fn write(mut self, entries: &[(LineKey, Scores)]) -> std::io::Result<()> {
        let mut bytes = Vec::with_capacity(entries.len() * ENTRY_BYTES);
        for (line, scores) in entries {
            bytes.extend_from_slice(&line.0.to_le_bytes());
            bytes.extend_from_slice(&scores.to_bytes());
        }
        let mut file = AtomicFile::create(&self.path)?;
        file.write_all(&bytes)?;
        file.write_all(self.seal.update(&bytes).finalize().as_bytes())?;
        file.commit()
    }
}
