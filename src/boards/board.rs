//! The six boards as plain values.

use std::cmp::Reverse;

use polars::prelude::{DataFrame, PolarsResult};
use rayon::prelude::*;

use super::columns::{integers, reals};
use super::{Library, Plausible, Rules, formulas, uncertainty};
use crate::metrics::{Metrics, PlayerIndex};
use crate::scoring::Phase;

/// One of the six boards.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Board {
    /// How well people play.
    Quality(Phase),
    /// How they play.
    Style(Style),
}

/// What a style board ranks by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Style {
    /// Mean excitement, shrunk.
    Excitement,
    /// The standard deviation of excitement.
    Volatility,
}

impl Board {
    /// All six, in the published order.
    pub const ALL: [Self; 6] = [
        Self::Quality(Phase::Overall),
        Self::Quality(Phase::Opening),
        Self::Quality(Phase::Middlegame),
        Self::Quality(Phase::Endgame),
        Self::Style(Style::Excitement),
        Self::Style(Style::Volatility),
    ];

    /// The name of its file and table.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Quality(phase) => phase.name(),
            Self::Style(Style::Excitement) => "excitement",
            Self::Style(Style::Volatility) => "volatility",
        }
    }

    /// The phase whose library it uses.
    pub const fn phase(self) -> Phase {
        match self {
            Self::Quality(phase) => phase,
            Self::Style(_) => Phase::Overall,
        }
    }
}

/// A listed player's line on a quality board.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct QualityRow {
    /// From 1; ties are broken, never shared.
    pub rank: u32,
    /// Whose line it is.
    pub player: PlayerIndex,
    /// `shrunk + excitement_term`.
    pub quality: f64,
    /// The 95% interval and range of ranks.
    pub plausible: Plausible,
    /// The plain mean of the scores.
    pub raw_mean: f64,
    /// How far `adjusted` is above the `band_level`, shrunk.
    pub residual: Option<f64>,
    /// The rows that count.
    pub games: u32,
    /// Draws, in per cent.
    pub draw_rate: f64,
    /// Mistakes and blunders a game.
    pub errors_per_game: f64,
    /// The mean length of the whole games.
    pub mean_plies: f64,
    /// The rating, if any.
    pub rating: Option<f64>,
    /// The mean of `adjusted` in the player's rating band; `None` when unrated or alone in it.
    pub band_level: Option<f64>,
    /// The mean score, reweighted to the library's mix of strata.
    pub adjusted: f64,
    /// `adjusted`, pulled towards the library's mean.
    pub shrunk: f64,
    /// What excitement adds or takes away.
    pub excitement_term: f64,
    /// The plain mean of the excitement.
    pub mean_excitement: f64,
    /// `mean_excitement`, pulled towards the library's mean.
    pub shrunk_excitement: f64,
    /// The standard deviation of the excitement; `None` for a single game.
    pub volatility: Option<f64>,
}

/// A listed player's line on a style board.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct StyleRow {
    /// From 1.
    pub rank: u32,
    /// Whose line it is.
    pub player: PlayerIndex,
    /// What the board ranks by; `None` only for the volatility of a single game.
    pub value: Option<f64>,
    /// The rows that count.
    pub games: u32,
    /// The plain mean of the excitement.
    pub mean_excitement: f64,
}

/// A quality board and the library behind it.
#[derive(Debug, Clone)]
pub struct QualityBoard {
    /// Every row that counts, also for players who are not listed.
    pub library: Library,
    /// The listed players, best first.
    pub rows: Vec<QualityRow>,
}

/// The six boards.
#[derive(Debug, Clone)]
pub struct Boards {
    /// Everyone's name, listed or not, by [`PlayerIndex`].
    pub players: Vec<String>,
    /// The rules that were applied.
    pub rules: Rules,
    /// A hash of all that the boards depend on but the rules, whatever the order or the source of the rows.
    pub input_digest: String,
    quality: Vec<QualityBoard>,
    style: [Vec<StyleRow>; 2],
}

impl Boards {
    /// Applies the rules. `ratings` is by [`PlayerIndex`], and may be empty.
    pub fn compute(metrics: &Metrics, ratings: &[Option<f64>], rules: &Rules) -> PolarsResult<Self> {
        let mut boards = Self::without_intervals(metrics, ratings, rules)?;
        boards.quality.par_iter_mut().for_each(|board| uncertainty::assess(&mut board.rows, &board.library, rules));
        Ok(boards)
    }

    /// Leaves every [`QualityRow::plausible`] at its default.
    pub(super) fn without_intervals(metrics: &Metrics, ratings: &[Option<f64>], rules: &Rules) -> PolarsResult<Self> {
        let board = |phase| -> PolarsResult<_> {
            let library = Library::new(metrics.frame(phase), metrics.players().len(), rules)?;
            let digest = digest_tallies(&library, metrics.players());
            let mut rows = quality_rows(&formulas::listed_players(&library, ratings, rules)?)?;
            rows.sort_unstable_by_key(|row| order(Some(row.quality), row.games, row.player));
            (1..).zip(&mut rows).for_each(|(rank, row)| row.rank = rank);
            Ok((QualityBoard { library, rows }, digest))
        };
        let boards: Vec<_> = Phase::ALL.into_par_iter().map(board).collect::<PolarsResult<_>>()?;
        let mut digest = blake3::Hasher::new();
        for (board, tallies) in &boards {
            digest.update(tallies.as_bytes());
            for row in board.rows.iter() {
                digest.update(&row.rating.map_or(u64::MAX, f64::to_bits).to_le_bytes());
            }
        }
        let quality: Vec<_> = boards.into_iter().map(|(board, _)| board).collect();
        let overall = &quality[Phase::Overall as usize].rows;
        let style = [style_rows(overall, |row| Some(row.shrunk_excitement)), style_rows(overall, |row| row.volatility)];
        let input_digest = digest.finalize().to_string();
        Ok(Self { players: metrics.players().to_vec(), rules: *rules, input_digest, quality, style })
    }

    /// One quality board.
    pub fn quality(&self, phase: Phase) -> &QualityBoard {
        &self.quality[phase as usize]
    }

    /// One style board, highest first.
    pub fn style(&self, style: Style) -> &[StyleRow] {
        &self.style[style as usize]
    }

    /// A player's name.
    pub fn name(&self, player: PlayerIndex) -> &str {
        &self.players[player.get()]
    }

    /// The players of a board, first to last.
    pub fn order(&self, board: Board) -> Vec<PlayerIndex> {
        match board {
            Board::Quality(phase) => self.quality(phase).rows.iter().map(|row| row.player).collect(),
            Board::Style(style) => self.style(style).iter().map(|row| row.player).collect(),
        }
    }
}

/// By the value to six decimals, then by games, then by name.
fn order(value: Option<f64>, games: u32, player: PlayerIndex) -> impl Ord {
    (Reverse(value.map(|value| (value * 1e6).round_ties_even() as i64)), Reverse(games), player)
}

fn quality_rows(frame: &DataFrame) -> PolarsResult<Vec<QualityRow>> {
    let (players, games) = (integers(frame, "player")?, integers(frame, "games")?);
    let column = |name| reals(frame, name);
    let (quality, raw_mean, adjusted) = (column("quality")?, column("raw_mean")?, column("adjusted")?);
    let (shrunk, excitement_term) = (column("shrunk")?, column("excitement_term")?);
    let (rating, band_level, residual) = (column("rating")?, column("band_level")?, column("residual")?);
    let (draw_rate, errors, plies) = (column("draw_rate")?, column("errors_per_game")?, column("mean_plies")?);
    let (mean_excitement, shrunk_excitement) = (column("mean_excitement")?, column("shrunk_excitement")?);
    let volatility = column("volatility")?;
    let present = |value: f64| Some(value).filter(|value| value.is_finite());
    let row = |index: usize| QualityRow {
        rank: 0,
        player: PlayerIndex(players[index] as u32),
        quality: quality[index],
        plausible: Plausible::default(),
        raw_mean: raw_mean[index],
        residual: present(residual[index]),
        games: games[index] as u32,
        draw_rate: draw_rate[index],
        errors_per_game: errors[index],
        mean_plies: plies[index],
        rating: present(rating[index]),
        band_level: present(band_level[index]),
        adjusted: adjusted[index],
        shrunk: shrunk[index],
        excitement_term: excitement_term[index],
        mean_excitement: mean_excitement[index],
        shrunk_excitement: shrunk_excitement[index],
        volatility: present(volatility[index]),
    };
    Ok((0..frame.height()).map(row).collect())
}

fn style_rows(overall: &[QualityRow], value: impl Fn(&QualityRow) -> Option<f64>) -> Vec<StyleRow> {
    let row = |row: &QualityRow| StyleRow {
        rank: 0,
        player: row.player,
        value: value(row),
        games: row.games,
        mean_excitement: row.mean_excitement,
    };
    let mut rows: Vec<_> = overall.iter().map(row).collect();
    rows.sort_unstable_by_key(|row| order(row.value, row.games, row.player));
    (1..).zip(&mut rows).for_each(|(rank, row)| row.rank = rank);
    rows
}

/// The exact sums of every player in every stratum say all that the rows say to a board, and have a fixed order.
fn digest_tallies(library: &Library, players: &[String]) -> blake3::Hash {
    let mut bytes = Vec::new();
    for tallies in library.tallies().chunk_by(|a, b| a.player == b.player) {
        let name = &players[tallies[0].player.get()];
        bytes.extend([name.len(), tallies.len()].map(|length| (length as u64).to_le_bytes()).as_flattened());
        bytes.extend(name.as_bytes());
        tallies.iter().flat_map(|tally| tally.to_bytes()).for_each(|sum| bytes.extend_from_slice(&sum));
    }
    blake3::hash(&bytes)
}
