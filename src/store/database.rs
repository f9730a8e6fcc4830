//! Opening the database, and bringing it up to date.

use std::error::Error;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, TransactionBehavior};

use super::{Store, StoreError};

/// A database's `user_version` is how many of these it has had. A released one is never edited.
const MIGRATIONS: [&str; 2] = [include_str!("migrations/1_runs.sql"), include_str!("migrations/2_profile.sql")];
pub const FILE: &str = "crowfoot.db";

impl Store {
    /// The database is open only for the moment: queries are rare, and a server has hundreds of stores.
    pub(super) fn query<T>(&self, work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>) -> Result<T, StoreError> {
        let path = self.home.join(FILE);
        std::fs::create_dir_all(&self.home).map_err(StoreError::with(&path))?;
        work(&mut open(&path, &MIGRATIONS).map_err(StoreError::with(&path))?).map_err(StoreError::with(&path))
    }

    /// Looking must not create anything.
    pub(super) fn look_up<T: Default>(
        &self,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        if self.home.join(FILE).exists() { self.query(work) } else { Ok(T::default()) }
    }
}

pub fn open(path: &Path, migrations: &[&str]) -> Result<Connection, Box<dyn Error>> {
    let (mut database, known) = (Connection::open(path)?, migrations.len());
    // Another game may be writing.
    database.busy_timeout(Duration::from_secs(5))?;
    database.pragma_update(None, "foreign_keys", true)?;
    if version(&database, known)? < known {
        let change = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
        // Asked again under the lock, in case that other game has just done this.
        migrations[version(&change, known)?..].iter().try_for_each(|migration| change.execute_batch(migration))?;
        change.pragma_update(None, "user_version", known as i64)?;
        change.commit()?;
    }
    Ok(database)
}

fn version(database: &Connection, known: usize) -> Result<usize, Box<dyn Error>> {
    let found: i64 = database.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let newer =
        || format!("it was made by a newer Crowfoot: its version is {found}, and this one knows up to {known}").into();
    usize::try_from(found).ok().filter(|&found| found <= known).ok_or_else(newer)
}
