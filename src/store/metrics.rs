//! Scores of analysed lines, and the cache that spares a night's run from scoring the whole library again.
//!
//! The cache is a file beside the database, replaced whole, so that ranking never waits for the writer. Scores are a
//! pure function of line, profile and scoring version, so an entry cannot go stale and the file may be deleted at will.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use itertools::Itertools;
use rayon::prelude::*;
use xiangqi::Game;

use super::analyses::StoredProfile;
use super::{LineKey, Result, Store};
use crate::analysis::method::Analysis;
use crate::export::atomic::{self, AtomicFile};
use crate::metrics::Scores;
use crate::scoring;

const KEY_BYTES: usize = size_of::<LineKey>();
const ENTRY_BYTES: usize = KEY_BYTES + Scores::BYTES;
/// Each thread opens the store anew for this many lines.
const LINES_PER_TASK: usize = 2048;
/// Hardly any page is read twice, and filling a large page cache for each task took a third of a full rescoring.
const TASK_CACHE_KIB: i32 = 2048;

/// Whether to trust the cache of scores.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Cache {
    /// Score only what it lacks.
    #[default]
    Use,
    /// Score every analysis again.
    Rebuild,
}

impl Store {
    /// The scores of those of `lines`, which are in order, that the profile has analysed.
    pub fn scores(&self, profile: &StoredProfile, lines: &[LineKey], cache: Cache) -> Result<Vec<(LineKey, Scores)>> {
        let file = CacheFile::of(self, profile)?;
        let analysed = self.analysed_lines(profile.key)?;
        let wanted = analysed.iter().merge_join_by(lines, Ord::cmp).filter_map(|line| Some(*line.both()?.0));
        let cached = if cache == Cache::Use { file.read() } else { Vec::new() };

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
            scores.extend(self.map_analyses(profile, &missing, score)?);
            scores.sort_by_key(|(line, _)| *line);
            atomic::sweep(self.dir());
            // Without the cache, on a full disk for one, the next run is slower and no less right.
            let _ = file.write(&scores);
        }
        Ok(scores)
    }

    /// Applies `map`, on all cores, to each of `lines` that the profile has analysed. The order is kept.
    pub fn map_analyses<T: Send>(
        &self,
        profile: &StoredProfile,
        lines: &[LineKey],
        map: impl Fn(&Game, &Analysis) -> T + Sync,
    ) -> Result<Vec<(LineKey, T)>> {
        let dir = self.dir();
        let task = |lines: &[LineKey]| {
            let store = Store::open(dir)?;
            store.connection.pragma_update(None, "cache_size", -TASK_CACHE_KIB)?;
            let _snapshot = store.snapshot()?;
            let mut mapped = Vec::with_capacity(lines.len());
            for &key in lines {
                let Some(line) = store.line(key)? else { continue };
                let game = line.game()?;
                mapped.extend(store.analysis(profile.key, key, &game)?.map(|analysis| (key, map(&game, &analysis))));
            }
            Ok(mapped)
        };
        let done: Vec<_> = lines.par_chunks(LINES_PER_TASK).with_max_len(1).map(task).collect::<Result<_>>()?;
        Ok(done.into_iter().flatten().collect())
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
