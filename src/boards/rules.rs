//! The rule numbers, and which rows count.

use std::num::{NonZeroU8, NonZeroU32};
use std::ops::Range;

use polars::prelude::{DataType, Expr, col, lit, when};
use serde::{Deserialize, Deserializer, Serialize};
use xiangqi::Side;

use crate::metrics::{NOBODY, Outcome, PlayerIndex, Row};
use crate::scoring::Phase;
use crate::store::{GameRow, Status};

/// The `[boards]` section of the config file. The defaults are the published rules.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// A game counts from this many plies.
    pub min_plies: u32,
    /// A draw counts from this many plies.
    pub min_draw_plies: u32,
    /// A phase counts from this many plies, both sides together.
    pub min_phase_plies: u32,
    /// A player is listed from this many rows in a board's library.
    pub min_games: u32,
    /// The library is cut into this many levels of excitement.
    pub excitement_buckets: NonZeroU8,
    /// Shrinkage adds this many games at the library's mean.
    pub prior_games: u32,
    /// The quality that one point of excitement above the library's mean is worth.
    #[serde(deserialize_with = "weight")]
    pub excitement_weight: f64,
    /// The width of the rating bands within which the residual compares players.
    pub rating_band: NonZeroU32,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            min_plies: 20,
            min_draw_plies: 28,
            min_phase_plies: 10,
            min_games: 71,
            excitement_buckets: const { NonZeroU8::new(8).unwrap() },
            prior_games: 100,
            excitement_weight: 0.02,
            rating_band: const { NonZeroU32::new(50).unwrap() },
        }
    }
}

fn weight<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    let weight = f64::deserialize(deserializer)?;
    if weight.abs() <= 1.0 { Ok(weight) } else { Err(serde::de::Error::custom("must be between -1 and 1")) }
}

/// Why a row does not count. When several reasons hold, the first is given.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Exclusion {
    /// The game is too short.
    ShortGame,
    /// The game is a quick draw.
    ShortDraw,
    /// The phase is too short.
    ShortPhase,
    /// The result is unknown.
    NoResult,
    /// The player or the opponent is unidentified.
    Unidentified,
}

impl Exclusion {
    /// Every reason, in the order in which they are tried.
    pub const ALL: [Self; 5] = [Self::ShortGame, Self::ShortDraw, Self::ShortPhase, Self::NoResult, Self::Unidentified];
    /// What [`Rules::exclusions`] gives a row that counts.
    pub(super) const NONE: u32 = Self::ALL.len() as u32;

    /// The name in reports.
    pub const fn name(self) -> &'static str {
        ["short-game", "short-draw", "short-phase", "no-result", "unidentified"][self as usize]
    }

    /// The reason in words.
    pub fn describe(self, rules: &Rules) -> String {
        match self {
            Self::ShortGame => format!("the game has fewer than {} plies", rules.min_plies),
            Self::ShortDraw => format!("a draw of fewer than {} plies", rules.min_draw_plies),
            Self::ShortPhase => format!("the phase has fewer than {} plies", rules.min_phase_plies),
            Self::NoResult => "the result is unknown".into(),
            Self::Unidentified => "a player is unidentified".into(),
        }
    }
}

/// How many rows each [`Exclusion`] dropped.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Dropped(pub(super) [u32; Exclusion::ALL.len()]);

impl Dropped {
    /// Each reason with its count, which may be 0.
    pub fn iter(&self) -> impl Iterator<Item = (Exclusion, u32)> + use<> {
        Exclusion::ALL.into_iter().zip(self.0)
    }

    /// All reasons together.
    pub fn total(&self) -> u32 {
        self.0.iter().sum()
    }
}

impl Rules {
    /// Each rule, as a line of the config file.
    pub fn lines(&self) -> Vec<String> {
        toml::to_string(self).expect("the rules are plain numbers").lines().map(str::to_owned).collect()
    }

    /// The [`lines`](Self::lines) that are not as published.
    pub fn departures(&self) -> Vec<String> {
        let published = Self::default().lines();
        self.lines().into_iter().filter(|line| !published.contains(line)).collect()
    }

    /// Whether any board could use this game, once it is analysed.
    pub fn admits(&self, game: &GameRow) -> bool {
        let overall = Row {
            player: game.players[Side::Red].map(|_| PlayerIndex(0)),
            has_opponent: game.players[Side::Black].is_some(),
            phase: Phase::Overall,
            outcome: Outcome::of(game.result, Side::Red),
            plies: game.plies,
            phase_plies: game.plies,
            score: 0.0,
            errors: 0,
            excitement: 0.0,
        };
        game.status == Status::Ok && self.exclusion(&overall).is_none()
    }

    /// Why one row does not count, if it does not.
    pub fn exclusion(&self, row: &Row) -> Option<Exclusion> {
        let holds = |reason: &Exclusion| match reason {
            Exclusion::ShortGame => row.plies < self.min_plies,
            Exclusion::ShortDraw => row.outcome == Outcome::Draw && row.plies < self.min_draw_plies,
            Exclusion::ShortPhase => row.phase_plies < self.min_phase_plies,
            Exclusion::NoResult => row.outcome == Outcome::Unknown,
            Exclusion::Unidentified => row.player.is_none() || !row.has_opponent,
        };
        Exclusion::ALL.into_iter().find(holds)
    }

    /// [`Self::exclusion`] for a whole frame, as the reason's number. A test holds the two together.
    pub(super) fn exclusions(&self) -> Expr {
        let holds = |reason| match reason {
            Exclusion::ShortGame => col("plies").lt(lit(self.min_plies)),
            Exclusion::ShortDraw => ended_in(Outcome::Draw).and(col("plies").lt(lit(self.min_draw_plies))),
            Exclusion::ShortPhase => col("phase_plies").lt(lit(self.min_phase_plies)),
            Exclusion::NoResult => ended_in(Outcome::Unknown),
            Exclusion::Unidentified => col("player").eq(lit(NOBODY)).or(col("has_opponent").not()),
        };
        let code = |code: u32| lit(code).cast(DataType::UInt32);
        let unless = |later, reason| when(holds(reason)).then(code(reason as u32)).otherwise(later);
        Exclusion::ALL.into_iter().rev().fold(code(Exclusion::NONE), unless)
    }

    /// The band of ratings that holds this one.
    pub fn band(&self, rating: f64) -> Range<i64> {
        let width = i64::from(self.rating_band.get());
        let start = (rating.floor() as i64).div_euclid(width) * width;
        start..start + width
    }

    /// Draws and decisive games, each at every level of excitement.
    pub(super) fn strata(&self) -> usize {
        2 * usize::from(self.excitement_buckets.get())
    }
}

pub(super) fn ended_in(outcome: Outcome) -> Expr {
    col("outcome").eq(lit(outcome as u32))
}
