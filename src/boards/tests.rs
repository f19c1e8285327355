//! Cases worked by hand from the published rules, and simulations with known skill.

use itertools::Itertools;
use statrs::distribution::{Continuous, ContinuousCDF, Normal};
use statrs::statistics::Distribution;

use super::*;
use crate::metrics::{Batch, Metrics, Outcome, PlayerIndex, Row};
use crate::scoring::Phase;

const A: PlayerIndex = PlayerIndex(0);
const B: PlayerIndex = PlayerIndex(1);
const C: PlayerIndex = PlayerIndex(2);

fn win(player: PlayerIndex, score: f64, excitement: f64) -> Row {
    Row {
        player: Some(player),
        has_opponent: true,
        phase: Phase::Overall,
        outcome: Outcome::Win,
        plies: 60,
        phase_plies: 60,
        score,
        errors: 1,
        excitement,
    }
}

fn draw(player: PlayerIndex, score: f64, excitement: f64) -> Row {
    Row { outcome: Outcome::Draw, ..win(player, score, excitement) }
}

fn everyone_listed() -> Rules {
    Rules { min_games: 1, ..Rules::default() }
}

fn compute(rows: &[Row], ratings: &[Option<f64>], rules: &Rules) -> Boards {
    let players = rows.iter().filter_map(|row| row.player).max().map_or(0, |last| last.0 + 1);
    let names = (0..players).map(|number| format!("Bot {number:04}")).collect();
    let batches = rows.chunks(1000).map(|rows| rows.iter().copied().collect::<Batch>());
    Boards::compute(&Metrics::new(names, batches).unwrap(), ratings, rules).unwrap()
}

fn overall(boards: &Boards, player: PlayerIndex) -> QualityRow {
    *boards.quality(Phase::Overall).rows.iter().find(|row| row.player == player).unwrap()
}

#[track_caller]
fn assert_close(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 1e-7, "{actual} is not {expected}");
}

#[test]
fn each_filter_drops_a_row_just_below_its_threshold_and_keeps_one_on_it() {
    let (won, drawn) = (win(A, 8.0, 30.0), draw(A, 8.0, 30.0));
    let cases = [
        (Row { plies: 19, ..won }, Some(Exclusion::ShortGame)),
        (Row { plies: 20, ..won }, None),
        (Row { plies: 19, ..drawn }, Some(Exclusion::ShortGame)),
        (Row { plies: 27, ..drawn }, Some(Exclusion::ShortDraw)),
        (Row { plies: 28, ..drawn }, None),
        (Row { plies: 27, outcome: Outcome::Loss, ..won }, None),
        (Row { phase: Phase::Endgame, phase_plies: 9, ..won }, Some(Exclusion::ShortPhase)),
        (Row { phase: Phase::Endgame, phase_plies: 10, ..won }, None),
        (Row { outcome: Outcome::Unknown, ..won }, Some(Exclusion::NoResult)),
        (Row { outcome: Outcome::Unknown, has_opponent: false, phase_plies: 9, ..won }, Some(Exclusion::ShortPhase)),
        (Row { has_opponent: false, ..won }, Some(Exclusion::Unidentified)),
        (Row { player: None, ..won }, Some(Exclusion::Unidentified)),
    ];
    for (row, expected) in cases {
        let boards = compute(&[row], &[], &everyone_listed());
        let library = &boards.quality(row.phase).library;
        let reasons = library.dropped.iter().filter(|(_, rows)| *rows > 0).collect_vec();
        assert_eq!(reasons, expected.map(|reason| (reason, 1)).as_slice(), "{row:?}");
        assert_eq!(library.rows, u32::from(expected.is_none()), "{row:?}");
        assert_eq!(everyone_listed().exclusion(&row), expected, "{row:?}");
    }
}

#[test]
fn a_player_is_listed_from_71_rows_but_counts_in_the_library_before() {
    let rows = [vec![win(A, 9.0, 30.0); 71], vec![win(B, 6.0, 30.0); 70], vec![Row { plies: 19, ..win(B, 1.0, 30.0) }]];
    let boards = compute(&rows.concat(), &[], &Rules::default());
    for board in Board::ALL {
        assert_eq!(boards.order(board), if board.phase() == Phase::Overall { vec![A] } else { vec![] });
    }
    let mean = (71.0 * 9.0 + 70.0 * 6.0) / 141.0;
    assert_close(overall(&boards, A).quality, (71.0 * 9.0 + 100.0 * mean) / 171.0);
    let library = &boards.quality(Phase::Overall).library;
    assert_eq!((library.games_of(B), library.dropped_of(B).total()), (70, 1));
}

/// The library has 4 calm wins (mean 8), 2 calm draws (mean 9.5) and 2 wild wins (mean 5): μ = 7.625, μx = 20.
fn three_strata() -> [Row; 8] {
    let a = [win(A, 9.0, 10.0), draw(A, 10.0, 10.0), win(A, 6.0, 50.0), win(A, 8.0, 10.0)];
    let b = [win(B, 7.0, 10.0), win(B, 8.0, 10.0), win(B, 4.0, 50.0)];
    [a[0], a[1], a[2], a[3], b[0], b[1], b[2], draw(C, 9.0, 10.0)]
}

#[test]
fn with_every_stratum_played_adjusted_is_the_reweighted_mean() {
    let a = overall(&compute(&three_strata(), &[], &everyone_listed()), A);
    assert_close(a.adjusted, 0.5 * 8.5 + 0.25 * 10.0 + 0.25 * 6.0);
    assert_close(a.shrunk, (4.0 * 8.25 + 100.0 * 7.625) / 104.0);
    assert_eq!((a.games, a.raw_mean, a.draw_rate, a.errors_per_game, a.mean_plies), (4, 8.25, 25.0, 1.0, 60.0));
    assert_close(a.quality, a.shrunk);
    assert_close(a.volatility.unwrap(), 20.0);
}

#[test]
fn an_empty_stratum_neither_rewards_nor_punishes() {
    let boards = compute(&three_strata(), &[], &everyone_listed());
    let (b, c) = (overall(&boards, B), overall(&boards, C));
    assert_close(b.adjusted, 7.625 + (0.5 * (7.5 - 8.0) + 0.25 * (4.0 - 5.0)) / 0.75);
    assert_close(b.quality - b.shrunk, 0.02 * 3.0 / 103.0 * (70.0 / 3.0 - 20.0));
    assert_close(b.shrunk_excitement, (70.0 + 100.0 * 20.0) / 103.0);
    assert_close(c.adjusted, 7.625 + (9.0 - 9.5));
    assert_eq!(boards.order(Board::Style(Style::Volatility)), [B, A, C]);
    assert_eq!(c.volatility, None);
}

#[test]
fn tied_excitement_shares_a_bucket() {
    let occupied = |values: &[f64]| {
        let boards = compute(&values.iter().map(|&x| win(A, 8.0, x)).collect_vec(), &[], &everyone_listed());
        boards.quality(Phase::Overall).library.strata[..8].iter().map(|stratum| stratum.library.games).collect_vec()
    };
    assert_eq!(occupied(&[30.0; 9]), [9, 0, 0, 0, 0, 0, 0, 0]);
    // Rows below each: 0, 1, 1, 1, 4, 5, 5, 7.
    assert_eq!(occupied(&[1.0, 2.0, 2.0, 2.0, 3.0, 4.0, 4.0, 5.0]), [1, 3, 0, 0, 1, 2, 0, 1]);
    // floor(8 × 1 / 3) = 2 and floor(8 × 2 / 3) = 5.
    assert_eq!(occupied(&[7.0, 9.0, 8.0]), [1, 0, 1, 0, 0, 1, 0, 0]);
}

#[test]
fn the_residual_compares_listed_players_within_a_band() {
    let [d, e, unlisted] = [3, 4, 5].map(PlayerIndex);
    let games = [(A, 9.0, 3), (B, 7.0, 2), (C, 8.0, 2), (d, 8.0, 2), (e, 8.0, 2), (unlisted, 1.0, 1)];
    let rows = games.into_iter().flat_map(|(player, score, n)| vec![win(player, score, 30.0); n]).collect_vec();
    let ratings = [Some(2450.0), Some(2499.0), Some(2500.0), None, None, Some(2510.0)];
    let boards = compute(&rows, &ratings, &Rules { min_games: 2, ..Rules::default() });
    let level = (3.0 * 9.0 + 2.0 * 7.0) / 5.0;
    assert_close(overall(&boards, A).residual.unwrap(), 3.0 / 103.0 * (9.0 - level));
    assert_close(overall(&boards, B).residual.unwrap(), 2.0 / 102.0 * (7.0 - level));
    assert_eq!([C, d, e].map(|player| overall(&boards, player).residual), [None; 3]);
}

#[test]
fn equal_values_go_by_games_and_then_by_name() {
    let rows = [vec![win(A, 8.0, 33.33); 2], vec![win(B, 8.0, 33.33); 7], vec![win(C, 8.0, 33.33); 2]].concat();
    let boards = compute(&rows, &[], &everyone_listed());
    for board in [Board::Quality(Phase::Overall), Board::Style(Style::Excitement), Board::Style(Style::Volatility)] {
        assert_eq!(boards.order(board), [B, A, C]);
    }
}

/// A simulated player. Scores fall with excitement, and draws are cleaner and steadier than decisive games.
struct Simulated {
    skill: f64,
    excitement: Normal,
}

impl Simulated {
    fn expected_score(&self, is_draw: bool, excitement: f64) -> f64 {
        6.0 + self.skill - 0.02 * (excitement - 45.0) + if is_draw { 0.5 } else { 0.0 }
    }

    /// The quality that they would reach after endless games, against the strata of this library.
    fn true_level(&self, library: &Library) -> f64 {
        let (mean, variance) = (self.excitement.mean().unwrap(), self.excitement.variance().unwrap());
        let weighted_score = |stratum: &Stratum| {
            let (from, to) = (stratum.above.unwrap_or(f64::NEG_INFINITY), stratum.up_to.unwrap_or(f64::INFINITY));
            let share = self.excitement.cdf(to) - self.excitement.cdf(from);
            let truncated_mean = mean + variance * (self.excitement.pdf(from) - self.excitement.pdf(to)) / share;
            stratum.weight * self.expected_score(stratum.drawn, truncated_mean)
        };
        library.strata.iter().map(weighted_score).sum::<f64>() + 0.02 * (mean - library.mean_excitement)
    }
}

/// Players who differ in skill by `spread`, and in style, steadiness, share of draws and number of games.
fn league(seed: u64, players: u32, spread: f64) -> (Vec<Row>, Vec<Simulated>) {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut normal = || Normal::standard().inverse_cdf(random.f64().max(1e-12));
    let (mut rows, mut league) = (Vec::new(), Vec::new());
    for index in (0..players).map(PlayerIndex) {
        let (style, noise, drawishness) = (45.0 + 4.0 * normal(), 0.7 * (0.15 * normal()).exp(), 0.4 * normal() - 0.5);
        let player = Simulated { skill: spread * normal(), excitement: Normal::new(style, 11.0).unwrap() };
        for _ in 0..71 + (60.0 * (0.9 * normal()).exp()) as u32 {
            let (excitement, is_draw) = ((style + 11.0 * normal()).clamp(0.0, 100.0), normal() < drawishness);
            let score = player.expected_score(is_draw, excitement) + noise * normal() * if is_draw { 0.8 } else { 1.1 };
            rows.push(if is_draw { draw(index, score, excitement) } else { win(index, score, excitement) });
        }
        league.push(player);
    }
    (rows, league)
}

/// `XQRANK_LEAGUES=10` simulates ten times as many leagues; `--nocapture` shows the coverage.
#[test]
fn intervals_cover_the_true_level_95_times_in_100() {
    let times: u32 = std::env::var("XQRANK_LEAGUES").map_or(1, |times| times.parse().unwrap());
    for (players, leagues, spread) in [(500, 4, 0.03), (500, 4, 0.1), (500, 4, 0.4), (60, 30, 0.15), (12, 100, 0.7)] {
        let (leagues, mut covered) = (leagues * times, [0, 0]);
        for seed in 0..leagues {
            let (rows, league) = league(seed.into(), players, spread);
            let boards = compute(&rows, &[], &Rules::default());
            let board = boards.quality(Phase::Overall);
            let levels = league.iter().map(|player| player.true_level(&board.library)).collect_vec();
            for row in &board.rows {
                let (Plausible { low, high, best_rank, worst_rank }, level) = (row.plausible, levels[row.player.get()]);
                assert!((low..=high).contains(&row.quality) && (best_rank..=worst_rank).contains(&row.rank));
                let true_rank = levels.iter().filter(|&&other| other >= level).count() as u32;
                covered[0] += u32::from((low..=high).contains(&level));
                covered[1] += u32::from((best_rank..=worst_rank).contains(&true_rank));
            }
        }
        let [levels, ranks] = covered.map(|count| f64::from(count) / f64::from(players * leagues));
        println!("{leagues} leagues of {players}, skill spread {spread}: levels {levels:.3}, ranks {ranks:.3}");
        assert!((0.93..=0.97).contains(&levels) && ranks >= 0.93);
    }
}

#[test]
fn the_order_of_rows_changes_no_bit() {
    let (mut rows, _) = league(7, 40, 0.3);
    let ratings = (0..40).map(|player| Some(2300.0 + 7.0 * f64::from(player))).collect_vec();
    let before = compute(&rows, &ratings, &Rules::default());
    fastrand::Rng::with_seed(1).shuffle(&mut rows);
    let after = compute(&rows, &ratings, &Rules::default());
    assert_eq!(before.quality(Phase::Overall).rows, after.quality(Phase::Overall).rows);
    assert_eq!(before.input_digest, after.input_digest);
    rows[0].score += 0.01;
    assert_ne!(before.input_digest, compute(&rows, &ratings, &Rules::default()).input_digest);
}
