//! Publishes a set of boards with its manifest.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use rayon::prelude::*;
use serde::Serialize;

use super::board_tables::{Headings, board_table, changes_table};
use crate::boards::{Board, GameCounts, RankChanges, Ranking, RatingSource, Rules};
use crate::metrics::Period;
use crate::output::atomic::{self, AtomicFile};
use crate::scoring;
use crate::verdicts::Profile;

const MANIFEST: &str = "manifest.json";
const CHANGES: &str = "rank-changes.csv";
const LOCK: &str = ".publish.lock";

/// All that a set of boards was made from. It has no time and no path, so a recompute gives the same bytes.
#[derive(Serialize)]
struct Manifest<'a> {
    xqrank: &'static str,
    #[serde(flatten)]
    analysis: Option<Analysed<'a>>,
    rules: &'a Rules,
    ratings: Option<&'a RatingSource>,
    input_digest: &'a str,
    boards: Vec<Listing>,
}

/// What only boards from a store have.
#[derive(Serialize)]
struct Analysed<'a> {
    profile_id: String,
    profile: &'a Profile,
    scoring_version: u32,
    period: Period,
    games: GameCounts,
}

#[derive(Serialize)]
struct Listing {
    file: String,
    blake3: String,
    listed: usize,
    rows: u32,
    dropped: BTreeMap<&'static str, u32>,
    mean_score: f64,
    mean_excitement: f64,
}

/// Replaces the boards in `folder`, and says how the ranks changed.
///
/// All files are on the disk before the first takes its name, and the manifest comes last.
pub fn publish(ranking: &Ranking, folder: &Path) -> io::Result<RankChanges> {
    let csv = |board| Ok((board, board_table(ranking, board, Headings::En).to_csv()?));
    let boards: Vec<(Board, Vec<u8>)> = Board::ALL.into_par_iter().map(csv).collect::<io::Result<_>>()?;
    let manifest = manifest(ranking, &boards)?;

    let _turn = wait_for_turn(folder).map_err(|error| atomic::cannot_write(folder, error))?;
    atomic::sweep(folder);
    let changes = RankChanges::read(folder, &ranking.boards);
    let mut files: Vec<_> = boards.into_iter().map(|(board, csv)| (file_name(board), csv)).collect();
    files.push((CHANGES.into(), changes_table(&ranking.boards, &changes).to_csv()?));
    files.push((RankChanges::FILE.into(), changes.to_json()?));
    files.push((MANIFEST.into(), manifest));

    let mut drafts = Vec::new();
    for (name, contents) in files {
        let path = folder.join(name);
        // An untouched file keeps its date, so mirrors and browsers need not fetch it again.
        if fs::read(&path).is_ok_and(|published| published == contents) {
            continue;
        }
        let mut draft = AtomicFile::create(&path)?;
        draft.write_all(&contents)?;
        draft.sync()?;
        drafts.push(draft);
    }
    drafts.into_iter().try_for_each(AtomicFile::commit)?;
    Ok(changes)
}

/// Keeps two publishers from mixing their sets.
fn wait_for_turn(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let lock = File::options().create(true).append(true).read(true).open(folder.join(LOCK))?;
    lock.lock()?;
    Ok(lock)
}

fn file_name(board: Board) -> String {
    format!("{}.csv", board.name())
}

fn manifest(ranking: &Ranking, files: &[(Board, Vec<u8>)]) -> serde_json::Result<Vec<u8>> {
    let listing = |(board, csv): &(Board, Vec<u8>)| {
        let quality = ranking.boards.quality(board.phase());
        Listing {
            file: file_name(*board),
            blake3: blake3::hash(csv).to_string(),
            listed: quality.rows.len(),
            rows: quality.library.rows,
            dropped: quality.library.dropped.iter().map(|(reason, rows)| (reason.name(), rows)).collect(),
            mean_score: quality.library.mean_score,
            mean_excitement: quality.library.mean_excitement,
        }
    };
    let manifest = Manifest {
        xqrank: env!("CARGO_PKG_VERSION"),
        analysis: ranking.profile.as_ref().map(|stored| Analysed {
            profile_id: stored.profile.id().to_string(),
            profile: &stored.profile,
            scoring_version: scoring::VERSION,
            period: ranking.request.period,
            games: ranking.counts(),
        }),
        rules: &ranking.boards.rules,
        ratings: ranking.rating_source.as_ref(),
        input_digest: &ranking.boards.input_digest,
        boards: files.iter().map(listing).collect(),
    };
    let mut json = serde_json::to_vec_pretty(&manifest)?;
    json.push(b'\n');
    Ok(json)
}
