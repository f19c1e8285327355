//! How domain values are kept in columns.

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};

use super::{GameId, LineKey, PlayerId, Status};
use crate::records::{Date, GameResult};

/// Keeps a type as an integer, given the conversions to and from one.
macro_rules! integer_column {
    ($type:ty, $encode:expr, $decode:expr) => {
        impl ToSql for $type {
            fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
                let encode: fn($type) -> i64 = $encode;
                column.assign_int(encode(*self))
            }
        }

        impl FromSql for $type {
            #[inline]
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                let (number, decode): (i64, fn(i64) -> Option<Self>) = (value.as_i64()?, $decode);
                decode(number).ok_or(FromSqlError::OutOfRange(number))
            }
        }
    };
}

const RESULTS: [GameResult; 4] = [GameResult::Draw, GameResult::Unknown, GameResult::RedWin, GameResult::BlackWin];

fn code_of<T: PartialEq>(value: T, all: &[T]) -> i64 {
    all.iter().take_while(|&other| *other != value).count() as i64
}

fn pack_date(date: Date) -> i64 {
    let part = |part: Option<i8>| i64::from(part.unwrap_or(0));
    i64::from(date.year()) * 10_000 + part(date.month()) * 100 + part(date.day())
}

fn unpack_date(packed: i64) -> Option<Date> {
    let part = |number: i64| Some((number % 100) as i8).filter(|&part| part != 0);
    Date::new((packed / 10_000).try_into().ok()?, part(packed / 100), part(packed))
}

integer_column!(GameId, |id| id.0, |number| Some(GameId(number)));
integer_column!(LineKey, |key| key.0, |number| Some(LineKey(number)));
integer_column!(PlayerId, |id| id.0, |number| Some(PlayerId(number)));
integer_column!(Date, pack_date, unpack_date);
integer_column!(GameResult, |result| code_of(result, &RESULTS), |code| RESULTS.get(code as usize).copied());
integer_column!(Status, |status| code_of(status, &Status::ALL), |code| Status::ALL.get(code as usize).copied());
