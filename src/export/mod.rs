//! Tables on their way out: every format, written to standard output or to files that appear whole.

pub mod atomic;
mod output;
mod parquet;
mod table;
mod text;
mod workbook;

pub use output::Output;
pub use table::{Cell, Column, Format, Kind, RowWriter, Table};
pub use workbook::write_workbook;
