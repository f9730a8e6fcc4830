//! `server.db`: a second copy of the ledger, with the results beside it for other programs to query. The server reads
//! it only as it starts, for whatever the journal lacks.

use std::path::Path;

use rusqlite::{Connection, Row, params};

use super::boards::Finished;
use super::ledger::{Entry, Ledger};
use super::rulings::Ruling;
use crate::rules::Word;
use crate::store::StoreError;
use crate::store::database::{Database, DatabaseError, salvage};

const MIGRATIONS: [&str; 2] = [include_str!("../migrations/server_1.sql"), include_str!("../migrations/server_2.sql")];

pub struct Mirror {
    database: Database,
    /// If not, it has missed a change, and the next one writes all of it.
    is_current: bool,
}

impl Mirror {
    pub fn at(folder: &Path) -> Self {
        Self { database: Database { path: folder.join("server.db"), migrations: &MIGRATIONS }, is_current: false }
    }

    /// As much as can be read. Only the file of a newer version is an error.
    pub fn entries(&self) -> Result<Vec<Entry>, StoreError> {
        let secret = |row: &Row| row.get(0).ok().map(Entry::Secret);
        let name = |row: &Row| Some(Entry::Name { key: row.get(0).ok()?, name: row.get(1).ok()? });
        let run = |row: &Row| Some(Entry::Run { id: row.get(0).ok()?, key: row.get(1).ok()?, file: row.get(2).ok()? });
        let ruling = |row: &Row| {
            let ruling = serde_json::from_str(&row.get::<_, String>(1).ok()?).ok()?;
            Some(Entry::Ruling { number: row.get(0).ok()?, ruling })
        };
        let entries = self.database.read(|database| {
            Ok([
                salvage(database, "SELECT salt FROM secret", secret),
                salvage(database, "SELECT key, name FROM players", name),
                salvage(database, "SELECT id, player, file FROM results", run),
                salvage(database, "SELECT number, ruling FROM rulings", ruling),
            ]
            .concat())
        });
        match entries {
            Err(error @ DatabaseError::Newer { .. }) => Err(StoreError::with(&self.database.path)(error)),
            entries => Ok(entries.unwrap_or_default()),
        }
    }

    /// Whether it is enough to `update` it.
    pub fn is_current(&self) -> bool {
        self.is_current && self.database.path.exists()
    }

    /// Writes one player's name and results. If that fails, the mirror is no longer current.
    pub fn update(&mut self, ledger: &Ledger, key: &str, results: &[Finished]) {
        self.is_current = self.database.write(|database| write_player(database, ledger, key, results)).is_ok();
    }

    pub fn add_ruling(&mut self, number: u32, ruling: &Ruling) {
        self.is_current =
            self.is_current() && self.database.write(|database| write_ruling(database, number, ruling)).is_ok();
    }

    /// Writes everything. Returns what an operator should hear of.
    pub fn rewrite(&mut self, ledger: &Ledger, players: &[(&str, &[Finished])]) -> Vec<StoreError> {
        let write = || {
            self.database.write(|database| {
                database.execute_batch("DELETE FROM results; DELETE FROM players; DELETE FROM secret")?;
                database.execute("INSERT INTO secret VALUES (?)", [ledger.secret])?;
                ledger.rulings.0.iter().try_for_each(|(&number, ruling)| write_ruling(database, number, ruling))?;
                players.iter().try_for_each(|(key, results)| write_player(database, ledger, key, results))
            })
        };
        let (mut written, mut warnings) = (write(), Vec::new());
        if matches!(written, Err(DatabaseError::Damaged)) {
            warnings.push(self.database.set_aside());
            written = write();
        }
        self.is_current = written.is_ok();
        let error = written.err().filter(|error| !matches!(error, DatabaseError::Busy));
        warnings.extend(error.map(StoreError::with(&self.database.path)));
        warnings
    }
}

fn write_ruling(database: &Connection, number: u32, ruling: &Ruling) -> rusqlite::Result<()> {
    let text = serde_json::json!(ruling).to_string();
    database.execute("INSERT OR REPLACE INTO rulings VALUES (?, ?)", (number, text)).map(drop)
}

fn write_player(database: &Connection, ledger: &Ledger, key: &str, results: &[Finished]) -> rusqlite::Result<()> {
    // Their results go with them.
    database.execute("DELETE FROM players WHERE key = ?", [key])?;
    database.execute("INSERT INTO players VALUES (?, ?)", (key, ledger.shown_name(key)))?;
    let mut insert = database.prepare("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    for Finished { id, board, run, .. } in results {
        let (header, kind) = (serde_json::json!(run.header).to_string(), run.header.category.seed_kind.id());
        let (fate, time) = (run.fate.id(), run.time.0);
        insert.execute(params![
            id,
            key,
            run.name(),
            board,
            header,
            kind,
            run.rules,
            fate,
            run.level,
            time,
            run.score
        ])?;
    }
    Ok(())
}
