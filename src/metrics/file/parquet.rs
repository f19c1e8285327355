//! Metrics from Parquet, a row group to a thread.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use polars::prelude::{ArrowDataType, ArrowSchema, Column, DataFrame, DataType, PolarsResult};
use polars_io::SerReader;
use polars_io::parquet::metadata::FileMetadataRef;
use polars_io::parquet::read::{ParallelStrategy, ParquetReader, infer_schema};
use rayon::prelude::*;

use super::{Cells, Field, NAMES, Part, in_file};
use crate::tabular::Error;

/// The fields before this one are text, the rest numbers.
const FIRST_NUMBER: usize = Field::Plies as usize;
/// This many rows are converted at a time, to stay in the processor's cache.
const BLOCK: usize = 1 << 12;

pub(super) fn read(path: &Path) -> Result<Vec<Part>, Error> {
    let unreadable = |error| in_file(path, format!("cannot read it as Parquet: {error}"));
    let (metadata, found) = describe(path).map_err(unreadable)?;
    let heading = |name: &str| match found.iter_values().find(|field| field.name.trim().eq_ignore_ascii_case(name)) {
        Some(field) if is_readable(&field.dtype) => Ok(field.name.to_string()),
        Some(field) => Err(in_file(
            path,
            format!("the column {name} is {:?}; save it as text or 32- or 64-bit numbers", field.dtype),
        )),
        None => Err(in_file(path, format!("no column {name}; it has {}", found.iter_names().join(", ")))),
    };
    let headings: Vec<String> = NAMES.into_iter().map(heading).try_collect()?;

    let mut next = 0;
    let span = |rows: usize| {
        next += rows;
        (next - rows, rows)
    };
    let spans = metadata.row_groups.iter().map(|group| group.num_rows()).map(span).collect_vec();
    let read_span = |&(first, rows): &(usize, usize)| {
        let frame = read_group(path, &metadata, &headings, (first, rows)).map_err(unreadable)?;
        let mut part = Part::default();
        for offset in (0..rows).step_by(BLOCK) {
            let columns = typed_columns(&frame.slice(offset as i64, BLOCK), &headings).map_err(unreadable)?;
            let block = Block::new(path, first + offset, &columns).map_err(unreadable)?;
            (0..block.texts[0].len()).try_for_each(|index| part.add(&(&block, index)))?;
        }
        Ok(part)
    };
    // Collected whole first, so that the fault reported is the first in the file.
    spans.par_iter().with_max_len(1).map(read_span).collect::<Vec<_>>().into_iter().collect()
}

/// The file's layout and its columns.
fn describe(path: &Path) -> PolarsResult<(FileMetadataRef, ArrowSchema)> {
    let mut metadata = ParquetReader::new(File::open(path)?).get_metadata()?.as_ref().clone();
    // Without the writer's notes on types, a categorical column reads as plain text.
    metadata.key_value_metadata = None;
    let columns = infer_schema(&metadata)?;
    Ok((Arc::new(metadata), columns))
}

/// Each other type needs a feature of polars, and some panic without it.
fn is_readable(kind: &ArrowDataType) -> bool {
    use ArrowDataType::{Float32, Float64, Int32, Int64, LargeUtf8, Null, UInt32, UInt64, Utf8, Utf8View};
    matches!(kind, Null | Utf8 | LargeUtf8 | Utf8View | Int32 | Int64 | UInt32 | UInt64 | Float32 | Float64)
}

fn read_group(
    path: &Path,
    metadata: &FileMetadataRef,
    headings: &[String],
    span: (usize, usize),
) -> PolarsResult<DataFrame> {
    let mut reader = ParquetReader::new(File::open(path)?);
    reader.set_metadata(metadata.clone());
    reader.with_columns(Some(headings.to_vec())).with_slice(Some(span)).read_parallel(ParallelStrategy::None).finish()
}

fn typed_columns(frame: &DataFrame, headings: &[String]) -> PolarsResult<Vec<Column>> {
    let typed = |(field, heading): (usize, &String)| {
        let kind = if field < FIRST_NUMBER { DataType::String } else { DataType::Float64 };
        frame.column(heading)?.strict_cast(&kind)
    };
    headings.iter().enumerate().map(typed).collect()
}

struct Block<'a> {
    path: &'a Path,
    first_row: usize,
    texts: Vec<Vec<&'a str>>,
    /// NaN for no value, as pandas has it.
    numbers: Vec<Vec<f64>>,
}

impl<'a> Block<'a> {
    fn new(path: &'a Path, first_row: usize, columns: &'a [Column]) -> PolarsResult<Self> {
        let (mut texts, mut numbers) = (Vec::new(), Vec::new());
        for column in &columns[..FIRST_NUMBER] {
            let mut values = Vec::with_capacity(column.len());
            for chunk in column.str()?.downcast_iter() {
                values.extend(chunk.iter().map(Option::unwrap_or_default));
            }
            texts.push(values);
        }
        for column in &columns[FIRST_NUMBER..] {
            let mut values = Vec::with_capacity(column.len());
            for chunk in column.f64()?.downcast_iter() {
                values.extend(chunk.iter().map(|value| value.map_or(f64::NAN, |value| *value)));
            }
            numbers.push(values);
        }
        Ok(Self { path, first_row, texts, numbers })
    }
}

impl<'a> Cells<'a> for (&Block<'a>, usize) {
    #[inline]
    fn text(&self, field: Field) -> &'a str {
        self.0.texts[field as usize][self.1]
    }

    #[inline]
    fn number(&self, field: Field) -> Result<Option<f64>, Error> {
        Ok(Some(self.0.numbers[field as usize - FIRST_NUMBER][self.1]).filter(|number| !number.is_nan()))
    }

    #[cold]
    fn error(&self, field: Field, why: &str) -> Error {
        let (block, index) = *self;
        let value = match (field as usize).checked_sub(FIRST_NUMBER).map(|column| block.numbers[column][index]) {
            Some(number) if number.is_nan() => String::new(),
            Some(number) => format!(" {number}"),
            None => format!(" {:.60?}", self.text(field)),
        };
        let place = format!("{}, row {}", block.path.display(), block.first_row + index + 1);
        Error { place, cause: format!("{}{value} {why}", NAMES[field as usize]) }
    }
}
