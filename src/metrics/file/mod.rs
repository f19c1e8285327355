//! Reads the `metrics` table from a file, taking names as they are.

mod parquet;

use std::fs::File;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Batch, Metrics, Outcome, PlayerIndex, Row};
use crate::scoring::Phase;
use crate::tabular::{self, Column, Error, headings};

/// The columns that the boards need, in the order of [`Field`].
const NAMES: [&str; 9] =
    ["player", "opponent", "phase", "result", "plies", "phase_plies", "score", "errors", "excitement"];
const COUNTS: RangeInclusive<f64> = 0.0..=1e6;

#[derive(Debug, Clone, Copy)]
enum Field {
    Player,
    Opponent,
    Phase,
    Result,
    Plies,
    PhasePlies,
    Score,
    Errors,
    Excitement,
}

/// One row of a file, in whichever format.
trait Cells<'a> {
    /// Empty for no value.
    fn text(&self, field: Field) -> &'a str;
    fn number(&self, field: Field) -> Result<Option<f64>, Error>;
    /// `why` continues a sentence that begins with the cell.
    fn error(&self, field: Field, why: &str) -> Error;
}

/// Rows whose players are numbered in order of appearance.
#[derive(Default)]
struct Part {
    batch: Batch,
    players: FxHashMap<Box<str>, PlayerIndex>,
}

impl Metrics {
    /// Reads a Parquet file, a CSV file or a workbook, told apart by content.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let mut parts = if is_parquet(path) { parquet::read(path)? } else { vec![read_text(path)?] };
        let names = parts.iter().flat_map(|part| part.players.keys());
        let players: Vec<String> = names.sorted_unstable().dedup().map(|name| name.to_string()).collect();
        parts.par_iter_mut().for_each(|part| {
            let in_order_of_appearance = part.players.iter().sorted_unstable_by_key(|(_, index)| **index);
            let indices = in_order_of_appearance.filter_map(|(name, _)| PlayerIndex::find(&players, name));
            part.batch.renumber(&indices.collect_vec());
        });
        Self::new(players, parts.into_iter().map(|part| part.batch)).map_err(|error| in_file(path, error))
    }
}

fn is_parquet(path: &Path) -> bool {
    let mut signature = [0; 4];
    // Reading from a pipe would take its first bytes away.
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut signature)).is_ok()
        && &signature == b"PAR1"
}

fn in_file(path: &Path, cause: impl ToString) -> Error {
    Error { place: path.display().to_string(), cause: cause.to_string() }
}

fn read_text(path: &Path) -> Result<Part, Error> {
    let columns = NAMES.map(|name| Column::required(name, if name == "player" { headings::PLAYER } else { &[] }));
    let (mut table, mut part) = (tabular::Table::open(path, &columns)?, Part::default());
    while let Some(row) = table.next_row()? {
        part.add(&row)?;
    }
    Ok(part)
}

impl<'a> Cells<'a> for tabular::Row<'a> {
    fn text(&self, field: Field) -> &'a str {
        tabular::Row::text(self, field as usize)
    }

    fn number(&self, field: Field) -> Result<Option<f64>, Error> {
        tabular::Row::number(self, field as usize)
    }

    fn error(&self, field: Field, why: &str) -> Error {
        tabular::Row::error(self, field as usize, why)
    }
}

impl Part {
    #[inline]
    fn add<'a>(&mut self, cells: &impl Cells<'a>) -> Result<(), Error> {
        let row = Row {
            player: self.player(cells.text(Field::Player)),
            has_opponent: !cells.text(Field::Opponent).is_empty(),
            phase: word(cells, Field::Phase, Phase::ALL, Phase::name)?,
            outcome: word(cells, Field::Result, Outcome::ALL, Outcome::name)?,
            plies: count(cells, Field::Plies)?,
            phase_plies: count(cells, Field::PhasePlies)?,
            score: number(cells, Field::Score, 1.0..=10.0)?,
            errors: count(cells, Field::Errors)?,
            excitement: number(cells, Field::Excitement, 0.0..=100.0)?,
        };
        self.batch.push(&row);
        Ok(())
    }

    #[inline]
    fn player(&mut self, name: &str) -> Option<PlayerIndex> {
        if name.is_empty() {
            return None;
        }
        let next = PlayerIndex(self.players.len() as u32);
        Some(self.players.get(name).copied().unwrap_or_else(|| *self.players.entry(name.into()).or_insert(next)))
    }
}

/// Always inlined, like [`number`]: with constant choices the comparisons need no call.
#[inline(always)]
fn word<'a, T: Copy>(
    cells: &impl Cells<'a>,
    field: Field,
    choices: [T; 4],
    name: impl Fn(T) -> &'static str,
) -> Result<T, Error> {
    let text = cells.text(field);
    match choices.iter().position(|&choice| name(choice) == text) {
        Some(index) => Ok(choices[index]),
        None => loosely_spelt(cells, field, choices.map(name)).map(|index| choices[index]),
    }
}

#[cold]
fn loosely_spelt<'a>(cells: &impl Cells<'a>, field: Field, names: [&str; 4]) -> Result<usize, Error> {
    let found = names.iter().position(|name| name.eq_ignore_ascii_case(cells.text(field).trim()));
    found.ok_or_else(|| cells.error(field, &format!("is not one of {}", names.join(", "))))
}

#[inline(always)]
fn number<'a>(cells: &impl Cells<'a>, field: Field, range: RangeInclusive<f64>) -> Result<f64, Error> {
    match cells.number(field)? {
        Some(number) if range.contains(&number) => Ok(number),
        Some(_) => Err(out_of_range(cells, field, range)),
        None => Err(cells.error(field, "has no value; a phase that was not reached has no row")),
    }
}

#[cold]
fn out_of_range<'a>(cells: &impl Cells<'a>, field: Field, range: RangeInclusive<f64>) -> Error {
    cells.error(field, &format!("is not between {} and {}", range.start(), range.end()))
}

#[inline(always)]
fn count<'a>(cells: &impl Cells<'a>, field: Field) -> Result<u32, Error> {
    let number = number(cells, field, COUNTS)?;
    let whole = number as u32;
    if f64::from(whole) == number { Ok(whole) } else { Err(cells.error(field, "is not a whole number")) }
}
