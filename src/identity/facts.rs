//! What the store knows, loaded for deriving games and players.

use super::{GameId, Line, LineKey};
use crate::records::{Date, GameResult};

/// An index into [`Facts::texts`]; 0 is the empty text. The numbers depend on import order, so they are only ever
/// compared for equality.
pub type TextId = u32;

/// One record. Pairs are Red's, then Black's.
#[derive(Debug, Clone, Copy)]
pub struct Fact {
    pub id: GameId,
    /// An index into [`Facts::lines`].
    pub line: u32,
    pub result: GameResult,
    pub date: Option<Date>,
    pub names: [TextId; 2],
    pub teams: [TextId; 2],
    /// The names that the title states.
    pub stated_names: [TextId; 2],
    /// See [`Headline::shorter_red`](crate::records::Headline::shorter_red).
    pub shorter_red: TextId,
    /// The result that the title states.
    pub stated_result: GameResult,
    pub title: TextId,
    pub event: TextId,
    pub round: TextId,
    pub site: TextId,
    /// An index into [`Facts::sources`].
    pub source: u32,
    pub member: TextId,
}

impl Fact {
    /// The result tag; or else the title's, if the title is all that describes the game.
    pub fn known_result(&self) -> GameResult {
        if self.result == GameResult::Unknown && self.names == [0, 0] { self.stated_result } else { self.result }
    }
}

/// Every record, with the texts and lines that it refers to.
#[derive(Debug, Default)]
pub struct Facts {
    pub texts: Vec<String>,
    /// The name of each source.
    pub sources: Vec<String>,
    /// In key order.
    pub lines: Vec<(LineKey, Line)>,
    pub records: Vec<Fact>,
}

impl Facts {
    pub fn text(&self, id: TextId) -> &str {
        &self.texts[id as usize]
    }

    pub fn line(&self, index: u32) -> &Line {
        &self.lines[index as usize].1
    }

    /// Orders the records by content, so that nothing that follows can depend on the order of import.
    pub(super) fn sort(&mut self) {
        use rayon::slice::ParallelSliceMut;
        let place = |fact: &Fact| (&self.sources[fact.source as usize], &self.texts[fact.member as usize], fact.result);
        self.records.par_sort_unstable_by(|a, b| a.id.cmp(&b.id).then_with(|| place(a).cmp(&place(b))));
    }
}
