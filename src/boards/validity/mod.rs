//! Whether the boards measure the players or the noise, judged by splitting the games into random halves.

mod correlation;
mod lichess;
mod strength;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Serialize;
use statrs::statistics::Statistics;
use xiangqi::{BySide, Side};

use self::correlation::{pearson, spearman};
use super::{Board, Boards, Error, Ranking, Rules, Style};
use crate::metrics::{Outcome, PlayerIndex, ScoredGame};
use crate::scoring::Phase;
use crate::store::analyses::StoredProfile;
use crate::store::{LineKey, Store};

/// One split is itself noisy, so figures are means over as many as fit this many games.
const GAMES_OVER_ALL_SPLITS: usize = 600_000;
const MOST_SPLITS: usize = 20;

/// The report. A figure is `None` where there are too few players, or no differences, to correlate.
#[derive(Debug, Clone, Serialize)]
pub struct Validity {
    /// The games that count.
    pub games: usize,
    /// How many random splits the figures are the mean of.
    pub splits: usize,
    /// The six boards.
    pub boards: Vec<BoardValidity>,
    /// The players' mean of the Lichess accuracy formula on the same analyses, as a yardstick for the overall board.
    pub lichess_accuracy: Agreement,
    /// The rank correlation of strength between the halves, which limits how high validity can be.
    pub strength_agreement: Option<f64>,
    /// The correlation of a game's excitement with a side's score in it.
    pub excitement_with_score: Option<f64>,
    /// The standard deviation of the excitement term on the overall board.
    pub excitement_term_spread: Option<f64>,
    /// The standard deviation of quality on the overall board.
    pub quality_spread: Option<f64>,
    /// The rank correlation of the overall board with and without the excitement term.
    pub agreement_without_term: Option<f64>,
}

/// One board's figures.
#[derive(Debug, Clone, Serialize)]
pub struct BoardValidity {
    /// The board's name.
    pub board: &'static str,
    /// Its listed players, over whom the correlations run.
    pub players: usize,
    /// Of the players' plain means, or for volatility their standard deviations.
    pub plain: Agreement,
    /// Of the value that the board ranks by, computed on each half by the full rules.
    pub ranked: Agreement,
}

/// How well a figure for each player holds up.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Agreement {
    /// The correlation between the halves, stepped up to the whole by Spearman-Brown.
    pub reliability: Option<f64>,
    /// The rank correlation of one half's figure with Bradley-Terry strength from the other half's results.
    pub validity: Option<f64>,
}

/// A figure for each [`PlayerIndex`] who has one.
type Figures = Vec<Option<f64>>;

/// Everything that is measured on half of the games.
struct Half {
    /// By board: the plain figure and the ranked one.
    boards: Vec<[Figures; 2]>,
    accuracy: Figures,
    strength: Figures,
}

impl Validity {
    /// Measures a ranking that was made from this store with this profile.
    pub fn measure(store: &Store, profile: &StoredProfile, ranking: &Ranking) -> Result<Self, Error> {
        let (boards, period) = (&ranking.boards, ranking.request.period);
        let counts = |game: &ScoredGame| {
            game.scores.is_some() && boards.rules.admits(&game.game) && period.holds(game.game.date)
        };
        let games = ranking.games.games.iter().filter(|game| counts(game)).collect_vec();
        let lines = games.iter().map(|game| game.game.line).sorted_unstable().dedup().collect_vec();
        let accuracies = store.map_analyses(profile, &lines, lichess::accuracy)?.into_iter().collect();

        let splits = (GAMES_OVER_ALL_SPLITS / games.len().max(1)).clamp(1, MOST_SPLITS);
        // A game's id is a hash of its content, so each of its low bits is a fair and repeatable coin.
        let half = |split: usize, side: i64| {
            Half::new(ranking, &accuracies, |game| counts(game) && (game.game.id.0 >> split) & 1 == side)
        };
        let both_halves = |split: usize| {
            let (first, second) = rayon::join(|| half(split, 0), || half(split, 1));
            Ok::<_, Error>([first?, second?])
        };
        let halves: Vec<_> = (0..splits).map(both_halves).try_collect()?;

        let board = |(index, board): (usize, Board)| {
            let listed = boards.order(board);
            let [plain, ranked] = [0, 1].map(|kind| agreement(&halves, &listed, |half| &half.boards[index][kind]));
            BoardValidity { board: board.name(), players: listed.len(), plain, ranked }
        };
        let (listed, rows) = (boards.order(Board::Quality(Phase::Overall)), &boards.quality(Phase::Overall).rows);
        let strengths = halves.iter().map(|[a, b]| spearman(&paired(&listed, &a.strength, &b.strength)));
        let sides = games.iter().flat_map(|game| Side::ALL.map(|side| game.row(Phase::Overall, side))).flatten();
        Ok(Self {
            games: games.len(),
            splits,
            boards: Board::ALL.into_iter().enumerate().map(board).collect(),
            lichess_accuracy: agreement(&halves, &listed, |half| &half.accuracy),
            strength_agreement: mean(strengths),
            excitement_with_score: pearson(&sides.map(|row| (row.excitement, row.score)).collect_vec()),
            excitement_term_spread: finite(rows.iter().map(|row| row.excitement_term).std_dev()),
            quality_spread: finite(rows.iter().map(|row| row.quality).std_dev()),
            agreement_without_term: spearman(&rows.iter().map(|row| (row.quality, row.shrunk)).collect_vec()),
        })
    }
}

impl Half {
    fn new(
        ranking: &Ranking,
        accuracies: &FxHashMap<LineKey, BySide<f64>>,
        holds: impl Fn(&ScoredGame) -> bool + Sync,
    ) -> Result<Self, Error> {
        let players = ranking.boards.players.len();
        let rules = Rules { min_games: 1, ..ranking.boards.rules };
        let boards = Boards::without_intervals(&ranking.games.metrics(&holds)?, &[], &rules)?;
        let (mut totals, mut results) = (vec![(0.0, 0.0); players], Vec::new());
        for game in ranking.games.games.iter().filter(|game| holds(game)) {
            let BySide([Some(red), Some(black)]) = game.players else { continue };
            results.push((red, black, Outcome::of(game.game.result, Side::Red)));
            for (player, accuracy) in
                accuracies.get(&game.game.line).into_iter().flat_map(|a| [red, black].into_iter().zip(a.0))
            {
                totals[player.get()].0 += accuracy;
                totals[player.get()].1 += 1.0;
            }
        }
        Ok(Self {
            boards: Board::ALL.map(|board| figures(&boards, board)).into(),
            accuracy: totals.into_iter().map(|(total, games)| finite(total / games)).collect(),
            strength: strength::fit(players, &results),
        })
    }
}

fn figures(boards: &Boards, board: Board) -> [Figures; 2] {
    let [mut plain, mut ranked] = [(); 2].map(|()| vec![None; boards.players.len()]);
    for row in &boards.quality(board.phase()).rows {
        (plain[row.player.get()], ranked[row.player.get()]) = match board {
            Board::Quality(_) => (Some(row.raw_mean), Some(row.quality)),
            Board::Style(Style::Excitement) => (Some(row.mean_excitement), Some(row.shrunk_excitement)),
            Board::Style(Style::Volatility) => (row.volatility, row.volatility),
        };
    }
    [plain, ranked]
}

fn agreement(splits: &[[Half; 2]], listed: &[PlayerIndex], figure: impl Fn(&Half) -> &Figures) -> Agreement {
    let between_halves = mean(splits.iter().map(|[a, b]| pearson(&paired(listed, figure(a), figure(b)))));
    let both_ways = splits.iter().flat_map(|[a, b]| [(a, b), (b, a)]);
    Agreement {
        // Spearman-Brown has no meaning for halves that disagree.
        reliability: between_halves.map(|r| if r > 0.0 { 2.0 * r / (1.0 + r) } else { r }),
        validity: mean(both_ways.map(|(own, other)| spearman(&paired(listed, figure(own), &other.strength)))),
    }
}

fn paired(players: &[PlayerIndex], first: &Figures, second: &Figures) -> Vec<(f64, f64)> {
    players.iter().filter_map(|player| first[player.get()].zip(second[player.get()])).collect()
}

fn mean(values: impl Iterator<Item = Option<f64>>) -> Option<f64> {
    finite(values.flatten().mean())
}

fn finite(value: f64) -> Option<f64> {
    value.is_finite().then_some(value)
}
