//! One recompute of the boards: what was asked for, and what they were made from.

use std::cell::LazyCell;
use std::path::Path;

use itertools::Itertools;
use polars::prelude::PolarsError;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::rating_list::Matched;
use super::{Boards, RatingList, RatingSource, Rules};
use crate::metrics::{Cache, Games, Metrics, Period, Placement, PlayerIndex, ScoredGame};
use crate::store::analyses::StoredProfile;
use crate::store::{Players, Store, StoreError};
use crate::{identity, ratings, tabular};

const LAST_RANKING: &str = "last-ranking";

/// Why boards could not be computed.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Ratings(#[from] ratings::Error),
    #[error(transparent)]
    File(#[from] tabular::Error),
    #[error("{0} has no rows that name a player")]
    NoRows(String),
    #[error("the ratings file rates {player} more than once: {entries}; keep one")]
    RatedTwice { player: String, entries: String },
    #[error("cannot compute the boards: {0}")]
    Compute(String),
}

impl From<PolarsError> for Error {
    fn from(error: PolarsError) -> Self {
        Self::Compute(error.to_string())
    }
}

/// The settings of a ranking.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// The rule numbers.
    pub rules: Rules,
    /// The config file's rules, before any option changed them.
    pub configured: Option<Rules>,
    /// Whose analyses to use; by default those of the profile in service.
    pub profile: Option<String>,
    /// Ratings to use in place of the store's hero list.
    pub ratings: Option<RatingList>,
    /// The games to rank. The live boards have all of them, so a period is never remembered.
    #[serde(skip)]
    pub period: Period,
    /// Whether to trust the cache of scores.
    #[serde(skip)]
    pub cache: Cache,
}

impl Request {
    /// The settings of the live boards; before the first ranking, just `rules`.
    pub fn last(store: &Store, rules: &Rules) -> Result<Self, StoreError> {
        Ok(store.setting(LAST_RANKING)?.unwrap_or_else(|| Self { rules: *rules, ..Self::default() }))
    }
}

/// What became of the stored games.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct GameCounts {
    /// Games that gave rows.
    pub scored: u32,
    /// Games that the profile has not analysed.
    pub not_analysed: u32,
    /// Games from a set position, or excluded by the corrections.
    pub set_aside: u32,
    /// Games from outside the period.
    pub outside_period: u32,
    /// Games left out of a period for having no date, or one too vague to place.
    pub undated: u32,
}

impl GameCounts {
    /// Sorts `games` into the counts.
    pub fn of<'a>(games: impl IntoIterator<Item = &'a ScoredGame>, period: &Period) -> Self {
        let mut counts = Self::default();
        for game in games {
            *match period.place(game.game.date) {
                Placement::Outside => &mut counts.outside_period,
                Placement::Undated => &mut counts.undated,
                Placement::Inside if game.scores.is_some() => &mut counts.scored,
                Placement::Inside if game.awaits_analysis() => &mut counts.not_analysed,
                Placement::Inside => &mut counts.set_aside,
            } += 1;
        }
        counts
    }
}

/// The boards, and what they were made from.
#[derive(Debug)]
pub struct Ranking {
    /// The six boards.
    pub boards: Boards,
    /// The settings that were used.
    pub request: Request,
    /// Whose analyses were used; `None` for a metrics file.
    pub profile: Option<StoredProfile>,
    /// Every stored game, also those outside the period; none for a metrics file.
    pub games: Games,
    /// Where the ratings came from, if there were any.
    pub rating_source: Option<RatingSource>,
    /// Everyone's rating, listed or not, by [`PlayerIndex`].
    pub ratings: Vec<Option<f64>>,
    /// The rated names that mean no one player.
    pub unmatched: Vec<String>,
    /// The players whom the hero list rates more than once, and who so have no rating, with those entries.
    pub rated_twice: Vec<(PlayerIndex, String)>,
}

impl Ranking {
    /// Ranks the store's games. It works while another process writes to the store.
    pub fn of_store(store: &Store, request: &Request) -> Result<Self, Error> {
        let profile = store.board_profile(request.profile.as_deref())?;
        let games = Games::load(store, &profile, request.cache)?;
        let list = request.ratings.clone().map_or_else(|| hero_list(store, &games.players), |list| Ok(Some(list)))?;
        let resolve = |name: &str| games.index_of(games.players.resolve(name)?.id);
        let matched = match_ratings(list.as_ref(), &games.names, resolve)?;
        let metrics = games.metrics(|game| request.period.holds(game.game.date))?;
        Ok(Self { profile: Some(profile), games, ..Self::new(&metrics, request, list.as_ref(), matched)? })
    }

    /// Ranks the rows of a metrics file.
    pub fn of_file(path: &Path, request: &Request) -> Result<Self, Error> {
        let metrics = Metrics::read(path)?;
        let players = metrics.players();
        if players.is_empty() {
            return Err(Error::NoRows(path.display().to_string()));
        }
        let by_folded = LazyCell::new(|| players.iter().map(|name| identity::fold(name)).zip(0..).into_group_map());
        let resolve = |name: &str| match by_folded.get(&identity::fold(name))?[..] {
            [index] => Some(PlayerIndex(index)),
            _ => None,
        };
        let matched = match_ratings(request.ratings.as_ref(), players, resolve)?;
        Self::new(&metrics, request, request.ratings.as_ref(), matched)
    }

    fn new(metrics: &Metrics, request: &Request, list: Option<&RatingList>, matched: Matched) -> Result<Self, Error> {
        Ok(Self {
            boards: Boards::compute(metrics, &matched.ratings, &request.rules)?,
            request: request.clone(),
            profile: None,
            games: Games::default(),
            rating_source: list.map(|list| list.source.clone()),
            ratings: matched.ratings,
            unmatched: matched.unmatched,
            rated_twice: matched.conflicts,
        })
    }

    /// Makes these the settings of the live boards, which `export`, `explain` and the site then follow.
    pub fn remember(&self, store: &Store) -> Result<(), StoreError> {
        let profile = self.profile.as_ref().map(|stored| stored.profile.id().to_string());
        let request = Request { profile, cache: Cache::default(), ..self.request.clone() };
        // Most nights change nothing, and then need not queue behind the writer.
        let is_known = store.setting::<Request>(LAST_RANKING)?.is_some_and(|last| last == request);
        if is_known { Ok(()) } else { store.set_setting(LAST_RANKING, &request) }
    }

    /// What became of the stored games.
    pub fn counts(&self) -> GameCounts {
        GameCounts::of(&self.games.games, &self.request.period)
    }

    /// Whether the ratings were estimated from the imported games.
    pub fn ratings_are_estimates(&self) -> bool {
        matches!(self.rating_source, Some(RatingSource::HeroList { estimate: true, .. }))
    }
}

/// The store's latest hero list, each player under the first of their names that the games know.
fn hero_list(store: &Store, players: &Players) -> Result<Option<RatingList>, ratings::Error> {
    let Some(list) = ratings::hero_list(store)? else { return Ok(None) };
    let aliases: FxHashMap<_, _> = list.entries.iter().map(|entry| (entry.player.as_str(), &entry.aliases)).collect();
    let entry = |(name, rating): (&str, f64)| {
        let mut names = std::iter::once(name).chain(aliases[name].iter().map(String::as_str));
        (names.find(|name| players.resolve(name).is_some()).unwrap_or(name).to_owned(), rating)
    };
    let source = RatingSource::HeroList { month: list.month.to_string(), estimate: list.is_estimate };
    Ok(Some(RatingList { source, entries: list.ratings().map(entry).collect() }))
}

fn match_ratings(
    list: Option<&RatingList>,
    players: &[String],
    resolve: impl Fn(&str) -> Option<PlayerIndex>,
) -> Result<Matched, Error> {
    let Some(list) = list else { return Ok(Matched { ratings: vec![None; players.len()], ..Matched::default() }) };
    let matched = list.assign(players, resolve);
    match matched.conflicts.first() {
        Some((player, entries)) if list.source == RatingSource::File => {
            Err(Error::RatedTwice { player: players[player.get()].clone(), entries: entries.clone() })
        }
        _ => Ok(matched),
    }
}
