//! The six boards and the rating list, as the page reads them.

use std::collections::BTreeMap;
use std::io;

use itertools::Itertools;
use serde::Serialize;

use super::folder::{DataFile, Folder};
use super::people::Directory;
use super::shelf::{self, Pack};
use crate::boards::{Board, Boards, Change, QualityRow, RankChanges, StyleRow};
use crate::metrics::PlayerIndex;
use crate::ratings::{Entry, Status};
use crate::scoring::Phase;

const PLAYERS_PER_STRATA_PACK: usize = 16;
const PLAIN_ROWS: usize = 100;

/// What every list has.
#[derive(Serialize)]
struct Listing<'a, Figures> {
    rank: u32,
    moved: Option<i32>,
    new: bool,
    player: &'a str,
    team: Option<&'a str>,
    sex: Option<&'static str>,
    #[serde(flatten)]
    figures: Figures,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct QualityFigures {
    value: f64,
    games: u32,
    interval: [f64; 2],
    ranks: [u32; 2],
    raw_mean: f64,
    adjusted: f64,
    shrunk: f64,
    residual: Option<f64>,
    draw_rate: f64,
    errors: f64,
    plies: f64,
    mean_excitement: f64,
    rating: Option<f64>,
}

impl From<&QualityRow> for QualityFigures {
    fn from(row: &QualityRow) -> Self {
        Self {
            value: short(row.quality),
            games: row.games,
            interval: [row.plausible.low, row.plausible.high].map(short),
            ranks: [row.plausible.best_rank, row.plausible.worst_rank],
            raw_mean: short(row.raw_mean),
            adjusted: short(row.adjusted),
            shrunk: short(row.shrunk),
            residual: row.residual.map(short),
            draw_rate: short(row.draw_rate),
            errors: short(row.errors_per_game),
            plies: short(row.mean_plies),
            mean_excitement: short(row.mean_excitement),
            rating: row.rating,
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct StyleFigures {
    value: Option<f64>,
    games: u32,
    mean_excitement: f64,
}

impl From<&StyleRow> for StyleFigures {
    fn from(row: &StyleRow) -> Self {
        Self { value: row.value.map(short), games: row.games, mean_excitement: short(row.mean_excitement) }
    }
}

#[derive(Serialize)]
struct RatingFigures {
    value: f64,
    games: u32,
    change: Option<f64>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LibraryFigures {
    mean_score: f64,
    mean_excitement: f64,
    strata: Vec<StratumFigures>,
}

#[derive(Serialize)]
struct StratumFigures {
    draw: bool,
    bucket: u8,
    weight: f64,
    mean: Option<f64>,
}

/// Six decimals, as in the exported boards.
fn short(value: f64) -> f64 {
    (value * 1e6).round_ties_even() / 1e6
}

pub struct Lists<'a> {
    pub boards: &'a Boards,
    pub changes: &'a RankChanges,
    pub directory: &'a Directory<'a>,
}

impl<'a> Lists<'a> {
    /// Writes each list, and returns the files by the list's name.
    pub fn write(&self, folder: &Folder) -> io::Result<BTreeMap<&'static str, DataFile>> {
        let mut files = BTreeMap::new();
        for board in Board::ALL {
            let file = match board {
                Board::Quality(phase) => {
                    let listed = |row: &QualityRow| self.on(board, row.rank, row.player, QualityFigures::from(row));
                    folder.put(&self.boards.quality(phase).rows.iter().map(listed).collect_vec())
                }
                Board::Style(style) => {
                    let listed = |row: &StyleRow| self.on(board, row.rank, row.player, StyleFigures::from(row));
                    folder.put(&self.boards.style(style).iter().map(listed).collect_vec())
                }
            };
            files.insert(board.name(), file?);
        }
        let rated = |&(name, entry): &(&'a str, &Entry)| {
            let change = if entry.status == Status::New { Change::New } else { Change::Unknown };
            let figures = RatingFigures { value: entry.rating, games: entry.games, change: entry.change };
            Some(self.listing(entry.rank?, name, change, figures))
        };
        files.insert("ratings", folder.put(&self.directory.rated.iter().filter_map(rated).collect_vec())?);
        Ok(files)
    }

    fn on<Figures>(&self, board: Board, rank: u32, player: PlayerIndex, figures: Figures) -> Listing<'a, Figures> {
        let name = self.boards.name(player);
        self.listing(rank, name, self.changes.of(board, name), figures)
    }

    fn listing<Figures>(&self, rank: u32, player: &'a str, change: Change, figures: Figures) -> Listing<'a, Figures> {
        let person = &self.directory.people[player];
        let moved = if let Change::Moved(places) = change { Some(places) } else { None };
        Listing { rank, moved, new: change == Change::New, player, team: person.team, sex: person.sex, figures }
    }

    pub fn libraries(&self) -> BTreeMap<&'static str, LibraryFigures> {
        let figures = |phase: Phase| {
            let library = &self.boards.quality(phase).library;
            let strata = library.strata.iter().map(|stratum| StratumFigures {
                draw: stratum.drawn,
                bucket: stratum.bucket,
                weight: short(stratum.weight),
                mean: stratum.library.mean().map(short),
            });
            let (mean_score, mean_excitement) = (short(library.mean_score), short(library.mean_excitement));
            (phase.name(), LibraryFigures { mean_score, mean_excitement, strata: strata.collect() })
        };
        Phase::ALL.into_iter().map(figures).collect()
    }

    /// Each listed player's games and mean score in each stratum of each board.
    pub fn shelve_strata(&self, folder: &Folder) -> io::Result<Vec<Pack>> {
        let rows = Phase::ALL.into_iter().flat_map(|phase| &self.boards.quality(phase).rows);
        let listed = rows.map(|row| row.player).sorted_unstable().dedup().collect_vec();
        let runs = shelf::cut(&listed, PLAYERS_PER_STRATA_PACK, |&player| shelf::mark_of(self.boards.name(player)));
        shelf::write(folder, runs, |&player| {
            let samples = |phase: Phase| {
                let samples = self.boards.quality(phase).library.strata_of(player);
                (phase.name(), samples.iter().map(|sample| (sample.games, sample.mean().map(short))).collect_vec())
            };
            (self.boards.name(player), BTreeMap::from(Phase::ALL.map(samples)))
        })
    }

    /// The top of the overall board, for readers without scripts.
    pub fn plain_rows(&self) -> Vec<Vec<String>> {
        let cells = |row: &QualityRow| {
            vec![row.rank.to_string(), self.boards.name(row.player).to_owned(), format!("{:.3}", row.quality)]
        };
        self.boards.quality(Phase::Overall).rows.iter().take(PLAIN_ROWS).map(cells).collect()
    }
}
