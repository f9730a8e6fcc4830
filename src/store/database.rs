//! A SQLite file that the game can do without. It is open only for the moment: queries are rare, a server has hundreds
//! of them, and one that has been removed or replaced is then noticed.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags, Row, TransactionBehavior};

use super::StoreError;
use super::files::name_of;

/// For another program's lock. A game is waiting, and whatever is not written now will be later.
const PATIENCE: Duration = Duration::from_millis(10);

pub struct Database {
    pub path: PathBuf,
    /// Its `user_version` is how many of these it has had. A released one is never edited.
    pub migrations: &'static [&'static str],
}

#[derive(Debug, thiserror::Error)]
pub enum DatabaseError {
    #[error("it was made by a newer Crowfoot: its version is {found}, and this one knows up to {known}")]
    Newer { found: usize, known: usize },
    #[error("it is locked")]
    Busy,
    /// The disk is full, say, or read-only.
    #[error("it cannot be used just now ({0}); no result is lost by that")]
    Unavailable(rusqlite::Error),
    #[error("it is damaged")]
    Damaged,
}

impl From<rusqlite::Error> for DatabaseError {
    fn from(error: rusqlite::Error) -> Self {
        use ErrorCode::*;
        match error.sqlite_error_code() {
            Some(DatabaseBusy | DatabaseLocked | FileLockingProtocolFailed) => Self::Busy,
            Some(ReadOnly | PermissionDenied | CannotOpen | DiskFull | SystemIoFailure | OutOfMemory) => {
                Self::Unavailable(error)
            }
            _ => Self::Damaged,
        }
    }
}

impl Database {
    /// Creates and migrates nothing, so `work` may find the tables of an older version. It may also find them half
    /// written, since a lock is not waited for: what it reads has to be checked.
    pub fn read<T: Default>(&self, work: impl Fn(&Connection) -> rusqlite::Result<T>) -> Result<T, DatabaseError> {
        if !self.path.exists() {
            return Ok(T::default());
        }
        let read = |database: Connection| -> Result<T, DatabaseError> {
            database.busy_timeout(PATIENCE)?;
            // This lets SQLite read what is left of a file that has been cut short.
            database.pragma_update(None, "writable_schema", true)?;
            Ok(if self.version(&database)? == 0 { T::default() } else { work(&database)? })
        };
        let usual = Connection::open_with_flags(&self.path, OpenFlags::SQLITE_OPEN_READ_WRITE);
        match usual.map_err(DatabaseError::from).and_then(read) {
            Err(error @ (DatabaseError::Busy | DatabaseError::Unavailable(_))) => {
                self.open_past_locks().ok().and_then(|database| read(database).ok()).ok_or(error)
            }
            result => result,
        }
    }

    fn open_past_locks(&self) -> rusqlite::Result<Connection> {
        let path: String = self.path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02x}")).collect();
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
        Connection::open_with_flags(format!("file:{path}?immutable=1"), flags)
    }

    /// All or nothing, with the file made or migrated first.
    pub fn write(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<()>) -> Result<(), DatabaseError> {
        let mut database = Connection::open(&self.path)?;
        database.busy_timeout(PATIENCE)?;
        database.pragma_update(None, "foreign_keys", true)?;
        let change = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
        for (done, migration) in (1..).zip(self.migrations).skip(self.version(&change)?) {
            change.execute_batch(migration)?;
            change.pragma_update(None, "user_version", done)?;
        }
        work(&change)?;
        Ok(change.commit()?)
    }

    fn version(&self, database: &Connection) -> Result<usize, DatabaseError> {
        let found: i64 = database.pragma_query_value(None, "user_version", |row| row.get(0))?;
        let (found, known) = (usize::try_from(found).map_err(|_| DatabaseError::Damaged)?, self.migrations.len());
        if found <= known { Ok(found) } else { Err(DatabaseError::Newer { found, known }) }
    }

    /// Makes way for a new file in place of a damaged one. Returns what to say about it.
    pub fn set_aside(&self) -> StoreError {
        let aside = self.path.with_added_extension("damaged");
        StoreError::with(&self.path)(match fs::rename(&self.path, &aside) {
            Ok(()) => {
                format!("it was damaged, so it is rebuilt from the run files; {} can be removed", name_of(&aside))
            }
            Err(error) => format!("it is damaged and cannot be moved ({error}); remove it, and it will be rebuilt"),
        })
    }
}

/// The rows of a query, as far as they can be read.
pub fn salvage<T>(database: &Connection, query: &str, read: impl Fn(&Row) -> Option<T>) -> Vec<T> {
    let Ok(mut query) = database.prepare(query) else { return Vec::new() };
    let rows = query.query_map([], |row| Ok(read(row)));
    rows.map(|rows| rows.map_while(Result::ok).flatten().collect()).unwrap_or_default()
}
