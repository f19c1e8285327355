//! A table for the terminal.

use std::fmt;

use comfy_table::{CellAlignment, presets};

use super::{Cell, Column, Kind, Table};
use crate::terminal;

impl fmt::Display for Table<'_> {
    /// Aligned columns under their headings, without a final line break.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut screen = comfy_table::Table::new();
        screen.load_style(presets::NOTHING).set_header(self.columns.iter().map(|column| column.name));
        screen.add_rows(self.rows.iter().map(|row| self.columns.iter().zip(row).map(shown)));
        for (aligned, column) in screen.column_iter_mut().zip(&self.columns) {
            aligned.set_padding((2, 0));
            if column.kind != Kind::Text {
                aligned.set_cell_alignment(CellAlignment::Right);
            }
        }
        f.write_str(&screen.trim_fmt())
    }
}

fn shown((column, cell): (&Column, &Cell)) -> String {
    match cell {
        Cell::Empty => String::new(),
        Cell::Text(text) => terminal::plain(text),
        Cell::Integer(number) => number.to_string(),
        Cell::Real(number) => format!("{:.*}", column.decimals(), column.round(*number)),
    }
}
