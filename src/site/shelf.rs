//! Sorted entries cut into packs, so that a page loads little and a night's changes rewrite little.
//!
//! Where a pack ends depends on the entries there and not on their position in the list. An insertion therefore
//! changes its own pack, and seldom the next.

use std::io;

use rayon::prelude::*;
use serde::Serialize;

use super::folder::{DataFile, Folder};

/// A pack's first key, last key and file.
#[derive(Debug, Serialize)]
pub struct Pack(pub String, pub String, pub DataFile);

/// Runs of about `mean` entries. `mark` is a hash of what never changes in an entry.
pub fn cut<T>(entries: &[T], mean: usize, mark: impl Fn(&T) -> u64) -> Vec<&[T]> {
    let (least, most) = (mean / 2, mean * 3);
    let mut length = 0;
    let ends_run = |entry: &T| {
        length += 1;
        let ends = length >= most || length >= least && mark(entry).is_multiple_of(least as u64);
        length *= usize::from(!ends);
        ends
    };
    entries.split_inclusive(ends_run).collect()
}

/// A mark for the entry of this name.
pub fn mark_of(name: &str) -> u64 {
    let hash = blake3::hash(name.as_bytes());
    u64::from_le_bytes(std::array::from_fn(|index| hash.as_bytes()[index]))
}

/// Writes each run as a list of keys with their values. `describe` must give keys in code-point order.
pub fn write<'a, T: Sync, K: Into<String> + PartialEq + Serialize + Clone, V: Serialize>(
    folder: &Folder,
    runs: Vec<&'a [T]>,
    describe: impl Fn(&'a T) -> (K, V) + Sync,
) -> io::Result<Vec<Pack>> {
    let pack = |run: &'a [T]| {
        let mut groups: Vec<(K, Vec<V>)> = Vec::new();
        for (key, value) in run.iter().map(&describe) {
            match groups.last_mut() {
                Some((last, values)) if *last == key => values.push(value),
                _ => groups.push((key, vec![value])),
            }
        }
        Ok(Pack(groups[0].0.clone().into(), groups[groups.len() - 1].0.clone().into(), folder.put(&groups)?))
    };
    runs.into_par_iter().map(pack).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_cover_the_entries_within_bounds_and_an_insertion_changes_few() {
        let mut random = fastrand::Rng::with_seed(7);
        let entries: Vec<u64> = (0..20_000).map(|_| random.u64(..)).collect();
        let before = cut(&entries, 100, |&entry| entry);
        assert_eq!(before.concat(), entries);
        assert!(before[..before.len() - 1].iter().all(|run| (50..=300).contains(&run.len())));

        let mut changed = 0;
        for _ in 0..50 {
            let mut grown = entries.clone();
            grown.insert(random.usize(..entries.len()), random.u64(..));
            changed += cut(&grown, 100, |&entry| entry).iter().filter(|run| !before.contains(run)).count();
        }
        assert!(changed < 60, "50 insertions changed {changed} runs");
    }
}
