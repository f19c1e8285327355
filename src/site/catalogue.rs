//! Every game in order of date, and the two ways to one: by its id, and from a player's list.

use std::io;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;
use xiangqi::{BySide, Side};

use super::folder::Folder;
use super::opening::Opening;
use super::pack::{Heading, Seat};
use super::shelf::{self, Pack};
use crate::boards::Ranking;
use crate::identity::{GameId, Line, Status};
use crate::metrics::{Outcome, ScoredGame};
use crate::scoring::Phase;
use crate::store::{self, Store, StoredGame};

const OUTINGS_PER_PACK: usize = 192;
const IDS_PER_PACK: usize = 1024;

/// One game.
pub struct Entry<'a> {
    /// The date, a space and the id. New games have recent dates, so they land together at the end.
    pub key: String,
    pub scored: &'a ScoredGame,
    pub line: Line,
    event: String,
    raw_names: BySide<String>,
    opening: Option<Opening>,
}

impl Entry<'_> {
    pub fn date(&self) -> &str {
        self.key.split_once(' ').map_or("", |(date, _)| date)
    }

    fn id(&self) -> &str {
        self.key.split_once(' ').map_or("", |(_, id)| id)
    }

    /// An id is already a hash.
    pub fn mark(&self) -> u64 {
        self.scored.game.id.0.cast_unsigned()
    }
}

/// One game as one of its players had it.
#[derive(Serialize)]
struct Outing<'a> {
    id: &'a str,
    date: &'a str,
    event: &'a str,
    opponent: &'a str,
    side: &'static str,
    result: &'static str,
    opening: Option<Opening>,
    excluded: Option<&'static str>,
    score: Option<f64>,
    errors: Option<u32>,
}

pub struct Catalogue<'a> {
    ranking: &'a Ranking,
    /// In order of key.
    pub entries: Vec<Entry<'a>>,
}

impl<'a> Catalogue<'a> {
    pub fn read(store: &Store, ranking: &'a Ranking) -> store::Result<Self> {
        let ranked = &ranking.games.games;
        let mut entries = Vec::with_capacity(ranked.len());
        store.each_game(|StoredGame { row, line, event, raw_names, .. }| -> store::Result<()> {
            // A game that another process imported after the ranking waits for the next build.
            if let Ok(index) = ranked.binary_search_by_key(&row.id, |scored| scored.game.id) {
                let key = row.date.map_or_else(|| format!(" {}", row.id), |date| format!("{date} {}", row.id));
                let opening = Opening::of(&line);
                entries.push(Entry { key, scored: &ranked[index], line, event, raw_names, opening });
            }
            Ok(())
        })?;
        entries.par_sort_unstable_by(|a, b| a.key.cmp(&b.key));
        Ok(Self { ranking, entries })
    }

    pub fn heading(&'a self, entry: &'a Entry) -> Heading<'a> {
        Heading {
            id: entry.id(),
            red: self.seat(entry, Side::Red),
            black: self.seat(entry, Side::Black),
            result: entry.scored.game.result.as_str(),
            date: entry.date(),
            event: &entry.event,
            opening: entry.opening,
            excluded: self.exclusion(entry.scored, Side::Red),
        }
    }

    fn seat(&self, entry: &'a Entry, side: Side) -> Seat<'a> {
        match entry.scored.players[side] {
            Some(player) => Seat { name: self.ranking.boards.name(player), known: true },
            None => Seat { name: &entry.raw_names[side], known: false },
        }
    }

    /// Why the overall board does not count this side of the game.
    fn exclusion(&self, scored: &ScoredGame, side: Side) -> Option<&'static str> {
        match (scored.row(Phase::Overall, side), scored.game.status) {
            (Some(row), _) => self.ranking.boards.rules.exclusion(&row).map(|reason| reason.name()),
            (None, status @ (Status::SetPosition | Status::Excluded)) => Some(status.as_str()),
            (None, _) if scored.awaits_analysis() && scored.game.plies > 0 => Some("not-analysed"),
            (None, _) => Some("short-game"),
        }
    }

    fn outing(&'a self, entry: &'a Entry, side: Side) -> Outing<'a> {
        let row = entry.scored.row(Phase::Overall, side);
        Outing {
            id: entry.id(),
            date: entry.date(),
            event: &entry.event,
            opponent: self.seat(entry, !side).name,
            side: side.name(),
            result: Outcome::of(entry.scored.game.result, side).name(),
            opening: entry.opening,
            excluded: self.exclusion(entry.scored, side),
            score: row.map(|row| row.score),
            errors: row.map(|row| row.errors),
        }
    }

    /// Each player's games in order of date. Nothing in them depends on other games, so old packs stay.
    pub fn shelve_careers(&self, folder: &Folder) -> io::Result<Vec<Pack>> {
        let seats =
            |entry: &'_ Entry<'a>| Side::ALL.map(|side| entry.scored.players[side].map(|player| (player, side)));
        let mut sides: Vec<_> = (self.entries.iter())
            .flat_map(|entry| seats(entry).into_iter().flatten().map(move |(player, side)| (player, entry, side)))
            .collect();
        sides.par_sort_by_key(|&(player, ..)| player);
        let runs = shelf::cut(&sides, OUTINGS_PER_PACK, |(_, entry, _)| entry.mark());
        shelf::write(folder, runs, |&(player, entry, side)| {
            (self.ranking.boards.name(player), self.outing(entry, side))
        })
    }

    /// The key of the game of each id, also of the ids that merges replaced.
    pub fn shelve_dates(&self, folder: &Folder, merged: &[(GameId, GameId)]) -> io::Result<Vec<Pack>> {
        let keys: FxHashMap<_, _> =
            self.entries.iter().map(|entry| (entry.scored.game.id, entry.key.as_str())).collect();
        let replaced = merged.iter().filter_map(|(old, id)| Some((*old, *keys.get(id)?)));
        let mut ids: Vec<_> = keys.iter().map(|(&id, &key)| (id, key)).chain(replaced).collect();
        ids.par_sort_unstable();
        let runs = shelf::cut(&ids, IDS_PER_PACK, |(id, _)| id.0.cast_unsigned());
        shelf::write(folder, runs, |&(id, key)| (id.to_string(), key))
    }
}
