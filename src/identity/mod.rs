//! Each game once and each player once: games and players as a pure function of the records, the roster and the
//! corrections.
//!
//! `derive` runs the steps in order:
//! 1. `seats` reads each record's names (`spelling`, `names`), with the roster (`listed`).
//! 2. `kinship` finds related lines, and `copies` sorts the records into games (`likeness`, `entry_dates`).
//! 3. `joins` mends cut-off and mistyped names from the copies (`resemblance`), and step 2 is repeated.
//! 4. `merge` makes each game from its records, and the `corrections` are applied.
//! 5. `namesakes` tells people of one name apart; `profiles` and `doubts` describe the outcome.

mod copies;
mod corrections;
mod derive;
mod directory;
mod doubts;
mod entry_dates;
mod facts;
mod fold;
mod ids;
mod joins;
mod kinship;
mod likeness;
mod line;
mod listed;
mod merge;
mod names;
mod namesakes;
mod profiles;
mod resemblance;
mod results;
mod roster;
mod seats;
mod spelling;
mod status;
mod tally;

pub use corrections::Corrections;
pub use derive::Notices;
pub(crate) use derive::derive;
pub use directory::{Player, Players};
pub use doubts::{Doubt, DoubtKind};
pub(crate) use facts::{Fact, Facts, TextId};
pub use fold::{fold, simplify};
pub(crate) use ids::digest;
pub use ids::{GameId, LineKey, ParseGameIdError, PlayerId};
pub use line::{DamagedLine, Line};
pub(crate) use merge::MergedGame;
pub use results::{Grouped, Grouping, group_names};
pub use roster::{Roster, RosterEntry, Sex};
pub use status::Status;
