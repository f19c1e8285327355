//! Tables on their way out: every format, written to standard output or to files that appear whole.

pub mod atomic;
mod board_tables;
mod output;
mod parquet;
mod publish;
mod screen;
pub mod store_tables;
mod table;
mod text;
mod workbook;

pub use board_tables::{Headings, board_table};
pub use output::Output;
pub use publish::publish;
pub use table::{Cell, Column, Format, Kind, RowWriter, Table};
pub use workbook::write_workbook;
