//! The static site: one page that draws the boards, players and games from packed data files beside it.
//!
//! The browser's side is in `scripts/`, where `types.js` describes the data that this side writes.

mod bundle;
mod catalogue;
mod folder;
mod games;
mod lists;
mod opening;
mod pack;
mod page;
mod people;
mod settings;
mod shelf;
mod spellings;

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use serde::Serialize;

pub use folder::Report;
pub use settings::{Language, Settings};

use self::catalogue::Catalogue;
use self::folder::{DataFile, Folder};
use self::lists::Lists;
use self::opening::Opening;
use self::pack::{GamePack, Heading, Seat};
use self::page::Kind;
use self::people::Directory;
use crate::boards::{self, RankChanges, Ranking, Request, Rules};
use crate::identity::{GameId, Line};
use crate::review::Review;
use crate::store::{Store, StoreError};
use crate::verdicts::{InvalidAnalysis, Profile};
use crate::{ratings, scoring};

/// Why the site could not be built. The site that was there is left as it was.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Boards(#[from] boards::Error),
    #[error(transparent)]
    Ratings(#[from] ratings::Error),
    #[error("the stored analysis of game {0} is damaged ({1}); restore the store from a backup")]
    Analysis(GameId, InvalidAnalysis),
    #[error(transparent)]
    Write(#[from] io::Error),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Overview<'a> {
    files: BTreeMap<&'static str, DataFile>,
    totals: Totals<'a>,
    libraries: BTreeMap<&'static str, lists::LibraryFigures>,
    rules: Rules,
    profile: Ruler<'a>,
    scoring_version: u32,
    rating_list: Option<RatingListFacts>,
    board_ratings_estimated: bool,
}

#[derive(Serialize)]
struct Totals<'a> {
    games: usize,
    analysed: u32,
    players: usize,
    latest: &'a str,
}

#[derive(Serialize)]
struct Ruler<'a> {
    engine: &'a str,
    nodes: u64,
    id: String,
}

impl<'a> From<&'a Profile> for Ruler<'a> {
    fn from(profile: &'a Profile) -> Self {
        Self { engine: &profile.engine, nodes: profile.nodes, id: profile.id() }
    }
}

#[derive(Serialize)]
struct RatingListFacts {
    month: String,
    estimate: bool,
    provisional: bool,
}

/// Brings the site in `out/site` up to date with the boards that `request` gives. Rank changes are measured against
/// the boards published in `out`.
pub fn build(store: &Store, request: &Request, settings: &Settings, out: &Path) -> Result<Report, Error> {
    let folder = Folder::open(&out.join("site"))?;
    let ranking = Ranking::of_store(store, request)?;
    let profile = ranking.profile.as_ref().expect("a store's ranking has a profile");
    let catalogue = Catalogue::read(store, &ranking)?;
    let (rating_list, histories) = (ratings::hero_list(store)?, ratings::hero_histories(store)?);
    let directory = Directory::new(&ranking, rating_list.as_ref());
    let changes = RankChanges::read(out, &ranking.boards);
    let lists = Lists { boards: &ranking.boards, changes: &changes, directory: &directory };

    let shelves = BTreeMap::from([
        ("games", games::shelve(&folder, store, profile, &catalogue)?),
        ("dates", catalogue.shelve_dates(&folder, &store.merged_ids()?)?),
        ("careers", catalogue.shelve_careers(&folder)?),
        ("people", directory.shelve(&folder)?),
        ("histories", directory.shelve_histories(&folder, &histories)?),
        ("strata", lists.shelve_strata(&folder)?),
    ]);
    let mut files = lists.write(&folder)?;
    files.insert("spellings", folder.put(&directory.spellings())?);
    files.insert("shelves", folder.put(&shelves)?);

    let overview = Overview {
        files,
        totals: Totals {
            games: catalogue.entries.len(),
            analysed: ranking.counts().scored,
            players: ranking.games.names.len(),
            latest: catalogue.entries.last().map_or("", |entry| entry.date()),
        },
        libraries: lists.libraries(),
        rules: ranking.boards.rules,
        profile: (&profile.profile).into(),
        scoring_version: scoring::VERSION,
        rating_list: rating_list.as_ref().map(|list| RatingListFacts {
            month: list.month.to_string(),
            estimate: list.is_estimate,
            provisional: !list.is_published && !list.is_estimate,
        }),
        board_ratings_estimated: ranking.ratings_are_estimates(),
    };
    Ok(folder.publish(&page::render(Kind::Site, settings, &overview, &lists.plain_rows()))?)
}

/// One self-contained page with the site's game viewer.
pub fn review_page(review: &Review, settings: &Settings) -> String {
    #[derive(Serialize)]
    struct Data<'a> {
        pack: GamePack<'a>,
        profile: Ruler<'a>,
    }

    let record = &review.record;
    let date = record.played_on().map(|date| date.to_string()).unwrap_or_default();
    let [red, black] = record.players.0.each_ref().map(|name| Seat { name, known: false });
    let opening = Opening::of(&Line::of(&record.game));
    let (result, event) = (record.result.as_str(), review.occasion());
    let mut pack = GamePack::default();
    let heading = Heading { id: "", red, black, result, date: &date, event, opening, excluded: None };
    pack.push(heading, &record.game, Some((&review.analysis, &review.score)));
    page::render(Kind::Review, settings, &Data { pack, profile: (&review.profile).into() }, &[])
}
