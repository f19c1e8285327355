//! Exact sums in polars, and the way from a column to plain numbers.

use polars::prelude::{DataFrame, DataType, Expr, PolarsResult, col, lit};

use crate::metrics::UNITS;

/// A column as real numbers, so that dividing it keeps the fraction.
pub(super) fn real(name: &str) -> Expr {
    col(name).cast(DataType::Float64)
}

/// The mean of the values that the column `total` adds up in [`UNITS`], over the column `games`.
pub(super) fn mean(total: &str) -> Expr {
    real(total) / lit(UNITS) / real("games")
}

/// The sum of `values`, each cut to a whole number of `step`s first so that their order cannot matter.
pub(super) fn exact_sum(values: Expr, step: f64) -> Expr {
    (values / lit(step)).cast(DataType::Int64).sum().cast(DataType::Float64) * lit(step)
}

/// A column's values, NaN where it has none.
pub(super) fn reals(frame: &DataFrame, name: &str) -> PolarsResult<Vec<f64>> {
    let column = frame.column(name)?.cast(&DataType::Float64)?;
    Ok(column.f64()?.iter().map(|value| value.unwrap_or(f64::NAN)).collect())
}

/// The values of a column of whole numbers that has no gaps.
pub(super) fn integers(frame: &DataFrame, name: &str) -> PolarsResult<Vec<i64>> {
    let column = frame.column(name)?.cast(&DataType::Int64)?;
    Ok(column.i64()?.downcast_iter().flat_map(|chunk| chunk.values().iter().copied()).collect())
}
