//! A month's list, and a player's history.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{ListKind, Month, System};
use crate::identity::{Sex, fold};
use crate::output::{Cell, Column, Table};

/// A player's standing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    /// On the list, with no mark.
    Listed,
    /// Gained a rating this month (新上榜).
    New,
    /// Rated, but hidden after a year without a game (不活跃).
    Inactive,
    /// Lost the rating this month (退榜).
    Delisted,
    /// Has no rating. Only a search shows such a player.
    Unrated,
}

impl Status {
    /// The word in the `status` column.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Listed => "",
            Self::New => "new",
            Self::Inactive => "inactive",
            Self::Delisted => "delisted",
            Self::Unrated => "unrated",
        }
    }

    /// Ranked players come first.
    fn section(self) -> u8 {
        match self {
            Self::Listed | Self::New => 0,
            Self::Inactive => 1,
            Self::Delisted => 2,
            Self::Unrated => 3,
        }
    }
}

/// One player on a list.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Equal ratings share a rank; hidden players have none.
    pub rank: Option<u32>,
    /// The name to show.
    pub player: String,
    /// For a delisted player, the rating that they fell to; 0 for an unrated one.
    pub rating: f64,
    /// Since the month before, or from the figure at which newcomers start.
    pub change: Option<f64>,
    /// The running total.
    pub games: u32,
    /// The mark.
    pub status: Status,
    /// From the roster.
    pub sex: Option<Sex>,
    /// From the roster; may be empty.
    pub team: String,
    /// From the roster.
    pub aliases: Vec<String>,
    /// Only in Glicko-2.
    pub deviation: Option<f64>,
}

/// The list of one month.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct List {
    /// Which list.
    pub kind: ListKind,
    /// The last month of games in it.
    pub month: Month,
    /// Whether it comes from game records instead of official results.
    pub is_estimate: bool,
    /// Whether the month is frozen; if not, it is provisional.
    pub is_published: bool,
    /// The ranked players, then the inactive, then the delisted.
    pub entries: Vec<Entry>,
}

/// One month in which a player's rating was worked out.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Point {
    /// The month.
    pub month: Month,
    /// The rating before; for a newcomer, the system's starting figure or FIDE's mean of the opponents.
    pub base: f64,
    /// What is added to `base` before rounding.
    pub sum: f64,
    /// The rating after.
    pub rating: f64,
    /// As on the list.
    pub change: Option<f64>,
    /// The running total.
    pub games: u32,
    /// Listed, new or delisted.
    pub status: Status,
    /// Only in Glicko-2.
    pub deviation: Option<f64>,
}

/// One player's ratings over time.
#[derive(Debug, Clone, PartialEq)]
pub struct History {
    /// The name on the latest list.
    pub player: String,
    /// The oldest first.
    pub points: Vec<Point>,
}

/// Which players of a list to show.
#[derive(Debug, Default, Clone, PartialEq, clap::Args)]
pub struct Filter {
    /// Only this sex (M or F), ranked among themselves
    #[arg(long, value_parser = parse_sex)]
    pub sex: Option<Sex>,
    /// Only names that contain this, hidden and unrated players too
    #[arg(long, value_name = "TEXT")]
    pub search: Option<String>,
}

fn parse_sex(text: &str) -> Result<Sex, &'static str> {
    Sex::parse(text).ok_or("write M, F, 男 or 女")
}

impl List {
    /// Everyone who holds a rating, inactive players too.
    pub fn ratings(&self) -> impl Iterator<Item = (&str, f64)> {
        let rated = self.entries.iter().filter(|entry| !matches!(entry.status, Status::Delisted | Status::Unrated));
        rated.map(|entry| (entry.player.as_str(), entry.rating))
    }

    pub(super) fn ranked(mut self) -> Self {
        self.entries.sort_unstable_by(|a, b| {
            let by_rating = a.status.section().cmp(&b.status.section()).then(b.rating.total_cmp(&a.rating));
            by_rating.then_with(|| a.player.cmp(&b.player))
        });
        let mut above = None;
        for (entry, place) in self.entries.iter_mut().filter(|entry| entry.status.section() == 0).zip(1..) {
            let (_, rank) = above.filter(|&(rating, _)| rating == entry.rating).unwrap_or((entry.rating, place));
            (entry.rank, above) = (Some(rank), Some((entry.rating, rank)));
        }
        self
    }

    /// The list as it is published, without the unrated.
    pub(super) fn listed(self) -> Self {
        self.filtered(&Filter::default())
    }

    pub(super) fn filtered(mut self, filter: &Filter) -> Self {
        if filter.sex.is_some() {
            self.entries.retain(|entry| entry.sex == filter.sex);
            self = self.ranked();
        }
        let wanted = filter.search.as_deref().map(fold);
        self.entries.retain(|entry| match &wanted {
            Some(wanted) => entry.aliases.iter().chain([&entry.player]).any(|name| fold(name).contains(wanted)),
            None => entry.status != Status::Unrated,
        });
        self
    }

    /// The list as a table to export.
    pub fn table(&self) -> Table<'_> {
        let decimals = self.kind.system.decimals();
        let mut columns = vec![
            Column::integer("rank"),
            Column::text("player"),
            rating_column("rating", decimals),
            rating_column("change", decimals),
            Column::integer("games"),
            Column::text("status"),
            Column::text("sex"),
        ];
        columns.extend(extra_columns(self.kind.system, self.is_estimate));
        let rows = self.entries.iter().map(|entry| {
            let mut row = vec![
                entry.rank.into(),
                entry.player.as_str().into(),
                rating_cell((entry.status != Status::Unrated).then_some(entry.rating), decimals),
                rating_cell(entry.change, decimals),
                entry.games.into(),
                entry.status.as_str().into(),
                entry.sex.map(Sex::as_str).into(),
            ];
            row.extend(entry.deviation.map(Cell::from));
            row.extend(estimate_cell(self.is_estimate));
            row
        });
        Table { name: "ratings", columns, rows: rows.collect() }
    }

    /// Writes `ratings-<system>.csv` in `folder`, and gives its path. FIDE's lists would overwrite each other there,
    /// so each is also written under its own name.
    pub fn save(&self, folder: &Path) -> io::Result<PathBuf> {
        let csv = self.table().to_csv()?;
        if self.kind.system == System::Fide {
            crate::output::atomic::write(&folder.join(format!("ratings-{}.csv", self.kind)), &csv)?;
        }
        let path = folder.join(format!("ratings-{}.csv", self.kind.system.as_str()));
        crate::output::atomic::write(&path, &csv)?;
        Ok(path)
    }
}

pub(super) fn rating_column(name: &'static str, decimals: u8) -> Column {
    if decimals == 0 { Column::integer(name) } else { Column::real(name, decimals) }
}

pub(super) fn rating_cell(rating: Option<f64>, decimals: u8) -> Cell<'static> {
    if decimals == 0 { rating.map(|rating| rating as i64).into() } else { rating.into() }
}

/// The columns that only Glicko-2 and only an estimate have.
pub(super) fn extra_columns(system: System, is_estimate: bool) -> impl Iterator<Item = Column> {
    let deviation = (system == System::Glicko2).then_some(Column::real("deviation", 2));
    deviation.into_iter().chain(estimate_column(is_estimate))
}

pub(super) fn estimate_column(is_estimate: bool) -> Option<Column> {
    is_estimate.then_some(Column::text("estimate"))
}

pub(super) fn estimate_cell(is_estimate: bool) -> Option<Cell<'static>> {
    is_estimate.then(|| "yes".into())
}
