//! The built-in xiangqi engine of xqrank: one thread, and the same answer on every machine under a node limit.
//!
//! ```
//! use xiangqi::Game;
//! use xqrank_engine::{Limits, Searcher};
//!
//! let game = Game::new("4k4/R8/9/9/9/9/9/9/8R/3K5 w".parse()?);
//! let report = Searcher::new().search(&game, &Limits::nodes(1000), |_| ()).expect("Red has moves");
//! assert_eq!(report.score.mate_plies(), Some(1));
//! # Ok::<(), xiangqi::FenError>(())
//! ```

pub mod cpu;
pub mod eval;
mod protocol;
mod score;
mod search;

pub use protocol::serve;
pub use score::Score;
pub use search::{Limits, Report, Searcher, Tuning};

/// The engine's name. What it does in fixed searches, not its name, tells one version from another.
pub fn identity() -> String {
    "xqrank built-in".to_owned()
}
