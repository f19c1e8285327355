//! Tables in every format, written to standard output or to files that appear whole.

pub mod atomic;
mod parquet;
mod screen;
mod table;
mod target;
mod text;
mod workbook;

pub use table::{Cell, Column, Format, Kind, RowWriter, Rows, Table};
pub use target::Output;
pub use workbook::write_workbook;
