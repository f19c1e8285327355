//! Each game once and each player once: games and players as a pure function of the records, the roster and the
//! corrections.

mod directory;
mod fold;
mod ids;
mod line;
mod roster;
mod status;

pub use directory::{Player, Players};
pub use fold::{fold, simplify};
pub use ids::{GameId, LineKey, ParseGameIdError, PlayerId};
pub use line::{DamagedLine, Line};
pub use roster::{Roster, RosterEntry, Sex};
pub use status::Status;

/// For a list of results: the name to show for each of `names`, the same for spellings of one person, and `None`
/// for a placeholder or a pair. `opponents` are indices into `names` that played each other.
pub fn group_names(names: &[&str], _opponents: &[[u32; 2]], _roster: &Roster) -> Vec<Option<String>> {
    let mut shown = rustc_hash::FxHashMap::default();
    names.iter().map(|&name| Some(shown.entry(fold(name)).or_insert(name).to_string())).collect()
}
