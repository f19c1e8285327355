//! One SQLite file of facts (records, roster, corrections, analyses) and of what is derived from them.
//!
//! One process at a time may hold the writer lock. Any number may read meanwhile.

pub mod analyses;
mod columns;
mod derived;
mod games;
mod open;
pub mod ratings;
mod records;
mod settings;
mod sources;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, Transaction, TransactionBehavior};

pub(crate) use self::games::place;
pub use self::games::{Counts, GameRow, StoredGame, StoredReject};
pub use self::open::{FORMAT_VERSION, Kind};
pub(crate) use self::records::RecordWriter;
pub use self::records::StoredRecord;
pub(crate) use self::sources::{SourceId, SourceState, Tallies};
pub use crate::identity::{GameId, Line, LineKey, Player, PlayerId, Players, Status};

/// Why the store could not be opened, read or written.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum StoreError {
    #[error("there is no store in {0}: import games first, or name another folder with --store")]
    Missing(PathBuf),
    #[error(
        "another xqrank is writing to the store in {0}: wait for it to finish; status, rank and export work meanwhile"
    )]
    Locked(PathBuf),
    #[error(
        "the store in {dir} has format {found}, from a newer xqrank than this one (format {FORMAT_VERSION}): upgrade xqrank"
    )]
    Newer { dir: PathBuf, found: i32 },
    #[error("{0} is not an xqrank store")]
    Foreign(PathBuf),
    #[error("the store in {0} holds the demo league, which is never mixed with real games: name another with --store")]
    HoldsDemo(PathBuf),
    #[error("the store in {0} is for real games, which are never mixed with the demo: name another with --store")]
    HoldsRealGames(PathBuf),
    #[error("no game has been analysed yet: run `xqrank analyze` first")]
    NothingAnalysed,
    #[error("there is no profile {0}: `xqrank profiles` lists them")]
    UnknownProfile(String),
    #[error("several profiles start with {0:?}: `xqrank profiles` lists them")]
    AmbiguousProfile(String),
    #[error("cannot use the store in {dir}")]
    Folder { dir: PathBuf, source: io::Error },
    #[error("cannot open the store {file}: {cause}")]
    Unopenable { file: PathBuf, cause: rusqlite::Error },
    #[error("the disk that holds the store is full: free some space and run again; all that was saved is intact")]
    DiskFull,
    #[error("the store is damaged: {0}")]
    Damaged(String),
    #[error("cannot read or write the store: {0}")]
    Sql(rusqlite::Error),
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(rusqlite::ErrorCode::DiskFull) => Self::DiskFull,
            _ => Self::Sql(error),
        }
    }
}

impl From<crate::identity::DamagedLine> for StoreError {
    fn from(error: crate::identity::DamagedLine) -> Self {
        Self::Damaged(error.to_string())
    }
}

impl From<serde_json::Error> for StoreError {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

/// The result of a store operation.
pub type Result<T, E = StoreError> = std::result::Result<T, E>;

/// An open store. It may move between threads but not be shared: open another for each thread that reads.
#[derive(Debug)]
pub struct Store {
    connection: Connection,
    dir: PathBuf,
    /// After the connection, so that it is released last.
    _writer_lock: Option<File>,
}

/// While this lives, every read sees the store as it was at the first one.
#[derive(Debug)]
pub struct Snapshot<'a> {
    _transaction: Option<Transaction<'a>>,
}

impl Store {
    /// The store's folder.
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// Makes several reads consistent while another process writes. Drop it before writing.
    pub fn snapshot(&self) -> Result<Snapshot<'_>> {
        let outermost = self.connection.is_autocommit();
        Ok(Snapshot { _transaction: outermost.then(|| self.connection.unchecked_transaction()).transpose()? })
    }

    /// Runs `change` as one transaction: all of it is saved, or none. A call inside another joins that one.
    pub fn atomically<T, E: From<StoreError>>(&self, change: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        if !self.connection.is_autocommit() {
            return change();
        }
        let transaction = Transaction::new_unchecked(&self.connection, TransactionBehavior::Immediate);
        let transaction = transaction.map_err(StoreError::from)?;
        let outcome = change()?;
        transaction.commit().map_err(StoreError::from)?;
        Ok(outcome)
    }

    /// Calls `visit` with each row of a query.
    fn each_row<E: From<StoreError>>(
        &self,
        sql: &str,
        params: impl rusqlite::Params,
        mut visit: impl FnMut(&rusqlite::Row<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut statement = self.connection.prepare_cached(sql).map_err(StoreError::from)?;
        let mut rows = statement.query(params).map_err(StoreError::from)?;
        while let Some(row) = rows.next().map_err(StoreError::from)? {
            visit(row)?;
        }
        Ok(())
    }

    /// Every row of a query, as `read` converts it.
    fn all_rows<T>(
        &self,
        sql: &str,
        params: impl rusqlite::Params,
        read: impl FnMut(&rusqlite::Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.connection.prepare_cached(sql)?.query_map(params, read)?.collect::<rusqlite::Result<_>>()?)
    }
}
