//! Creating and opening a store: its format version, its kind and the writer lock.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};
use serde::{Deserialize, Serialize};

use super::{Result, Store, StoreError, analyses, ratings};

/// The layout of the tables, kept as SQLite's `user_version`.
pub const FORMAT_VERSION: i32 = 1;

const DATABASE: &str = "store.sqlite";
const LOCK: &str = "writer.lock";
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"xqrk");
const KIND: &str = "kind";

/// How long a short write, such as `rank` remembering its settings, waits for a transaction of the writer.
const BUSY_TIMEOUT: Duration = Duration::from_secs(120);

/// With a write-ahead log, `NORMAL` survives a kill at any moment; a power cut may lose the last commits, never more.
const SESSION_PRAGMAS: &str = "
    PRAGMA synchronous = NORMAL;
    PRAGMA cache_size = -65536;
    PRAGMA temp_store = MEMORY;
    PRAGMA journal_size_limit = 16777216;";

/// What a store is for. It is fixed when the store is made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// The user's games.
    Real,
    /// The generated league.
    Demo,
}

impl Kind {
    /// The kind that the `--demo` flag asks for.
    pub fn of(demo: bool) -> Self {
        if demo { Self::Demo } else { Self::Real }
    }
}

impl Store {
    /// Whether this folder has a store's file.
    pub fn exists(dir: &Path) -> bool {
        dir.join(DATABASE).is_file()
    }

    /// Opens an existing store without the writer lock: to read, and for short writes of settings and caches.
    pub fn open(dir: &Path) -> Result<Self> {
        if !Self::exists(dir) {
            return Err(StoreError::Missing(dir.to_owned()));
        }
        match connect(dir, OpenFlags::empty())? {
            (connection, Format::Current) => Ok(Self { connection, dir: dir.to_owned(), _writer_lock: None }),
            (_, Format::Blank) => Err(StoreError::Missing(dir.to_owned())),
        }
    }

    /// Opens an existing store of either kind as its one writer.
    pub fn open_for_writing(dir: &Path) -> Result<Self> {
        let store = Self::open(dir)?;
        let store = Self { _writer_lock: Some(lock(dir)?), ..store };
        // A backup made by `VACUUM INTO` has lost this mode, without which readers would block the writer.
        store.connection.execute_batch("PRAGMA journal_mode = WAL")?;
        Ok(store)
    }

    /// Opens a store of this kind as its one writer, making it if there is none.
    pub fn open_or_create(dir: &Path, kind: Kind) -> Result<Self> {
        let store = match Self::open_for_writing(dir) {
            Err(StoreError::Missing(_)) => Self::create(dir, kind)?,
            opened => opened?,
        };
        match store.kind()? {
            found if found == kind => Ok(store),
            Kind::Demo => Err(StoreError::HoldsDemo(dir.to_owned())),
            Kind::Real => Err(StoreError::HoldsRealGames(dir.to_owned())),
        }
    }

    /// Whether it holds real games or the demo.
    pub fn kind(&self) -> Result<Kind> {
        Ok(self.setting(KIND)?.unwrap_or(Kind::Real))
    }

    fn create(dir: &Path, kind: Kind) -> Result<Self> {
        fs::create_dir_all(dir).map_err(|source| StoreError::Folder { dir: dir.to_owned(), source })?;
        let writer_lock = lock(dir)?;
        let (connection, format) = connect(dir, OpenFlags::SQLITE_OPEN_CREATE)?;
        let store = Self { connection, dir: dir.to_owned(), _writer_lock: Some(writer_lock) };
        if format == Format::Blank {
            store.connection.execute_batch("PRAGMA page_size = 8192; PRAGMA journal_mode = WAL;")?;
            store.atomically(|| {
                for schema in [include_str!("schema.sql"), analyses::SCHEMA, ratings::SCHEMA] {
                    store.connection.execute_batch(schema)?;
                }
                store.connection.pragma_update(None, "application_id", APPLICATION_ID)?;
                store.connection.pragma_update(None, "user_version", FORMAT_VERSION)?;
                store.set_setting(KIND, &kind)
            })?;
        }
        Ok(store)
    }
}

#[derive(Debug, PartialEq, Eq)]
enum Format {
    /// A new file, or one whose creation was cut short.
    Blank,
    Current,
}

fn connect(dir: &Path, flags: OpenFlags) -> Result<(Connection, Format)> {
    let file = dir.join(DATABASE);
    let unopenable = |cause| StoreError::Unopenable { file: file.clone(), cause };
    let had_log = dir.join(format!("{DATABASE}-wal")).exists();
    let flags = flags | OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    // An absolute path, because SQLite reads a name that begins with `file:` as a URI.
    let absolute = std::path::absolute(&file).map_err(|source| StoreError::Folder { dir: dir.to_owned(), source })?;
    let connection = Connection::open_with_flags(absolute, flags).map_err(unopenable)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    let header = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                  FROM pragma_application_id, pragma_user_version";
    let header = connection.query_row(header, [], |row| <(i32, i32, i64)>::try_from(row)).map_err(unopenable)?;
    let format = match header {
        (APPLICATION_ID, FORMAT_VERSION, _) => Ok(Format::Current),
        (0, 0, 0) => Ok(Format::Blank),
        (APPLICATION_ID, found, _) if found > FORMAT_VERSION => Err(StoreError::Newer { dir: dir.to_owned(), found }),
        _ => Err(StoreError::Foreign(file)),
    };
    if format.is_err() {
        // Closing would otherwise fold a log that another version left behind into its file.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, had_log)?;
    } else {
        connection.execute_batch(SESSION_PRAGMAS)?;
        connection.set_prepared_statement_cache_capacity(64);
    }
    Ok((connection, format?))
}

/// The operating system releases this lock when the process ends, however it ends.
fn lock(dir: &Path) -> Result<File> {
    let unusable = |source| StoreError::Folder { dir: dir.to_owned(), source };
    let file = File::options().create(true).write(true).truncate(false).open(dir.join(LOCK)).map_err(unusable)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(StoreError::Locked(dir.to_owned())),
        Err(TryLockError::Error(source)) => Err(unusable(source)),
    }
}
