//! The packs of games, which are nearly all of the site's size and work.
//!
//! A pack is named after what it is made from, so one that is already there is not even scored.

use rayon::prelude::*;

use super::Error;
use super::catalogue::{Catalogue, Entry};
use super::folder::{DataFile, Folder};
use super::pack::{self, GamePack};
use super::page::to_json;
use super::shelf::{self, Pack};
use crate::scoring::{self, score_game};
use crate::store::analyses::StoredProfile;
use crate::store::{self, Store, StoreError};
use crate::verdicts::{Analysis, Calibration};

const GAMES_PER_PACK: usize = 128;
/// Bounds the analyses in memory.
const PACKS_AT_ONCE: usize = 64;

pub fn shelve(
    folder: &Folder,
    store: &Store,
    profile: &StoredProfile,
    catalogue: &Catalogue,
) -> Result<Vec<Pack>, Error> {
    let analysed = store.analysed_lines(profile.key)?;
    let is_analysed = |entry: &Entry| analysed.binary_search(&entry.scored.game.line).is_ok();
    let ruler = (env!("CARGO_PKG_VERSION"), pack::FORMAT, scoring::VERSION, profile.profile.id(), profile.calibration);
    let file_of = |run: &&[Entry]| {
        let source = |entry| (catalogue.heading(entry), entry.scored.game.line, is_analysed(entry));
        DataFile::of(to_json(&(&ruler, run.iter().map(source).collect::<Vec<_>>())).as_bytes())
    };
    let runs = shelf::cut(&catalogue.entries, GAMES_PER_PACK, Entry::mark);
    let files: Vec<_> = runs.par_iter().map(file_of).collect();

    let missing: Vec<_> = runs.iter().zip(&files).filter(|(_, file)| !folder.keep(file)).collect();
    let read = |entry: &Entry| match is_analysed(entry) {
        true => store.analysis_bytes(profile.key, entry.scored.game.line),
        false => Ok(None),
    };
    for batch in missing.chunks(PACKS_AT_ONCE) {
        let analyses: Vec<Vec<_>> =
            batch.iter().map(|(run, _)| run.iter().map(read).collect()).collect::<store::Result<_>>()?;
        batch.par_iter().zip(analyses).try_for_each(|((run, file), analyses)| -> Result<(), Error> {
            Ok(folder.write(file, &to_json(&pack_of(catalogue, run, &analyses, profile.calibration)?))?)
        })?;
    }
    Ok(runs
        .iter()
        .zip(files)
        .map(|(run, file)| Pack(run[0].key.clone(), run[run.len() - 1].key.clone(), file))
        .collect())
}

fn pack_of<'a>(
    catalogue: &'a Catalogue,
    run: &'a [Entry],
    analyses: &[Option<Vec<u8>>],
    calibration: Calibration,
) -> Result<GamePack<'a>, Error> {
    let mut pack = GamePack::default();
    for (entry, bytes) in run.iter().zip(analyses) {
        let game = entry.line.game().map_err(StoreError::from)?;
        let analysis = bytes.as_ref().map(|bytes| Analysis::from_bytes(bytes, &game)).transpose();
        let analysis = analysis.map_err(|fault| Error::Analysis(entry.scored.game.id, fault))?;
        let score = analysis.as_ref().map(|analysis| score_game(&game, analysis, calibration));
        pack.push(catalogue.heading(entry), &game, analysis.as_ref().zip(score.as_ref()));
    }
    Ok(pack)
}
