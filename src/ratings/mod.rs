//! Rating lists from results: the xiangqi hero list, FIDE, the Chinese go list and Glicko-2.
//!
//! The store keeps a *book* for each list: the results as they were loaded, and a *stage* for each publication with
//! everything that its months depend on. A run resolves names, drafts a stage for the months after the last published
//! one, and *replays* all stages through the system's rules. Lists, histories and ledgers are never stored month by
//! month, so they cannot disagree.
//!
//! ```
//! use xqrank::ratings::{Input, ListKind, Request, Rules, System, rate};
//! use xqrank::store::{Kind, Store};
//!
//! let folder = tempfile::tempdir()?;
//! let store = Store::open_or_create(folder.path(), Kind::of(false))?;
//! let csv = b"event,date,red,black,result\nClub night,2026-03-04,Bot A,Bot B,1-0\n";
//! let kind = ListKind::new(System::Weiqi, None)?;
//! let request = Request { kind, results: vec![Input::Bytes("results.csv", csv)], ..Request::default() };
//! let list = rate(&store, &Rules::default(), &request)?.list;
//! assert_eq!(list.ratings().collect::<Vec<_>>(), [("Bot A", 2245.0), ("Bot B", 2235.0)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod book;
mod calendar;
mod card;
mod eligibility;
mod estimate;
mod frozen;
mod input;
mod interning;
mod kind;
mod list;
mod loading;
mod notes;
mod people;
mod points;
mod replay;
mod results;
mod splits;
mod stage;
mod stored;
mod systems;
mod tables;
#[cfg(test)]
mod tests;

pub use self::book::{Report, Request};
pub use self::calendar::{Month, ParseMonthError};
pub use self::input::{DateOrder, Input};
pub use self::kind::{ListKind, Pace, Rules, System};
pub use self::list::{Entry, Filter, History, List, Point, Status};
pub use self::stored::{hero_histories, hero_list, load_demo, rate};
pub use self::tables::{ExportOptions, ExportTable, export};

/// Why a list could not be computed or exported.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum Error {
    #[error(transparent)]
    Table(#[from] crate::tabular::Error),
    #[error(transparent)]
    Store(#[from] crate::store::StoreError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(
        "the store has no results for the {0} list: name a file of them, as in `xqrank rate results.csv`, or estimate a list with `xqrank rate --from-games`"
    )]
    NoResults(ListKind),
    #[error("no imported game has two known players, a result and a date, so nothing can be estimated")]
    NoGames,
    #[error("{0} has not ended, so it cannot be published yet")]
    NotEnded(Month),
    #[error("{month} cannot be published: the first period is {first}")]
    BeforeFirstPeriod { month: Month, first: Month },
    #[error("--list is only for --system fide")]
    PaceWithoutFide,
    #[error("--bootstrap is only for --system hero")]
    BootstrapWithoutHero,
    #[error("the roster gives {0} a rating of {1}, which is not between 0 and 10000")]
    StartingRating(String, f64),
    #[error("ratings.glicko2.{key} in the config file must be between {low} and {high}")]
    Glicko2Setting { key: &'static str, low: f64, high: f64 },
    #[error("the rating list has no player {0:?}{1}")]
    UnknownPlayer(String, String),
}
