//! Parquet, one row group at a time.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use polars::prelude::{
    ChunkedBuilder, DataFrame, Float64Type, Int64Type, IntoColumn, PolarsResult, PrimitiveChunkedBuilder,
    StringChunkedBuilder,
};
use polars_io::parquet::write::{BatchedWriter, ParquetWriter};

use super::table::{Cell, Column, Encoder, Kind};

const ROWS_PER_GROUP: usize = 1 << 18;

pub(super) struct ParquetRows<'a> {
    columns: &'a [Column],
    out: &'a mut dyn Write,
    writer: BatchedWriter<Encoded>,
    encoded: Encoded,
    builders: Vec<Builder>,
    pending: usize,
}

/// What polars has written. It never gets the real output, as it would call a full disk a file "out of specification".
#[derive(Default, Clone)]
struct Encoded(Rc<RefCell<Vec<u8>>>);

impl Write for Encoded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

enum Builder {
    Text(StringChunkedBuilder),
    Integer(PrimitiveChunkedBuilder<Int64Type>),
    Real(PrimitiveChunkedBuilder<Float64Type>),
}

impl<'a> ParquetRows<'a> {
    pub fn new(columns: &'a [Column], out: &'a mut dyn Write) -> io::Result<Self> {
        let empty = frame(builders(columns)).map_err(io::Error::other)?;
        let encoded = Encoded::default();
        let writer = ParquetWriter::new(encoded.clone()).batched(empty.schema()).map_err(io::Error::other)?;
        Ok(Self { columns, out, writer, encoded, builders: builders(columns), pending: 0 })
    }

    fn write_group(&mut self) -> io::Result<()> {
        self.pending = 0;
        let full = std::mem::replace(&mut self.builders, builders(self.columns));
        frame(full).and_then(|group| self.writer.write_batch(&group)).map_err(io::Error::other)?;
        self.out.write_all(&self.encoded.0.take())
    }
}

impl Encoder for ParquetRows<'_> {
    fn row(&mut self, cells: &[Cell]) -> io::Result<()> {
        for ((builder, column), cell) in self.builders.iter_mut().zip(self.columns).zip(cells) {
            match (builder, cell) {
                (Builder::Text(texts), Cell::Text(text)) => texts.append_value(text),
                (Builder::Integer(numbers), Cell::Integer(number)) => numbers.append_value(*number),
                (Builder::Real(numbers), Cell::Integer(number)) => numbers.append_value(*number as f64),
                (Builder::Real(numbers), Cell::Real(number)) => numbers.append_value(column.round(*number)),
                (Builder::Text(texts), Cell::Empty) => texts.append_null(),
                (Builder::Integer(numbers), Cell::Empty) => numbers.append_null(),
                (Builder::Real(numbers), Cell::Empty) => numbers.append_null(),
                _ => return Err(io::Error::other(format!("the column {} cannot hold {cell:?}", column.name))),
            }
        }
        self.pending += 1;
        if self.pending == ROWS_PER_GROUP { self.write_group() } else { Ok(()) }
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        if self.pending > 0 {
            self.write_group()?;
        }
        self.writer.finish().map_err(io::Error::other)?;
        self.out.write_all(&self.encoded.0.take())
    }
}

fn builders(columns: &[Column]) -> Vec<Builder> {
    let builder = |column: &Column| match column.kind {
        Kind::Text => Builder::Text(StringChunkedBuilder::new(column.name.into(), 0)),
        Kind::Integer => Builder::Integer(PrimitiveChunkedBuilder::new(column.name.into(), 0)),
        Kind::Real(_) => Builder::Real(PrimitiveChunkedBuilder::new(column.name.into(), 0)),
    };
    columns.iter().map(builder).collect()
}

fn frame(builders: Vec<Builder>) -> PolarsResult<DataFrame> {
    let finish = |builder| match builder {
        Builder::Text(texts) => texts.finish().into_column(),
        Builder::Integer(numbers) => numbers.finish().into_column(),
        Builder::Real(numbers) => numbers.finish().into_column(),
    };
    DataFrame::new_infer_height(builders.into_iter().map(finish).collect())
}
