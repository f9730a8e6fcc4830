//! What a server keeps about all its players: their names, their results and the secret behind its daily seeds.
//! Everything else of a player's is in a store of their own, which only their key leads to.

use std::collections::BTreeMap;
use std::fs::DirBuilder;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use rusqlite::{Connection, OptionalExtension, Row};
use sha2::{Digest, Sha256};

use super::index::word;
use super::{Fate, PastRun, Store, StoreError, database};
use crate::rng::Seed;
use crate::rules::Word;
use crate::run_file::{Header, Millis, Origin, SeedKind, hex};

const MIGRATIONS: [&str; 1] = [include_str!("migrations/server_1.sql")];
const FILE: &str = "server.db";
const LONGEST_NAME: usize = 16;

/// No player's name begins with this.
pub const GUEST: &str = "guest";

/// Each player's best for each ending, ten of them, on the thirty latest boards of each kind of seed.
const BOARDS: &str = "
    WITH boards AS (
        SELECT board, max(id) AS latest, row_number() OVER (PARTITION BY seed_kind ORDER BY max(id) DESC) AS age
        FROM results WHERE board IS NOT NULL GROUP BY board, seed_kind
    ), runs AS (
        SELECT *, iif(ending IN ('died', 'retreated'), -score, time) AS demerit FROM results JOIN boards USING (board) WHERE age <= 30
    ), bests AS (
        SELECT *, row_number() OVER (PARTITION BY board, ending, player ORDER BY demerit, time, id) AS own FROM runs
    ), ranked AS (
        SELECT *, row_number() OVER (PARTITION BY board, ending ORDER BY demerit, time, id) AS rank
        FROM bests WHERE own = 1
    )
    SELECT * FROM ranked JOIN players ON player = key WHERE rank <= 10
    ORDER BY latest DESC, ending = 'died', ending = 'retreated', ending, rank";

pub struct Registry {
    folder: PathBuf,
    database: Mutex<Connection>,
    salt: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    key: String,
    pub name: String,
}

/// The runs of one category.
#[derive(Clone, Debug)]
pub struct Board {
    /// Of any one of them.
    pub header: Header,
    pub rules: String,
    pub placings: Vec<Placing>,
}

#[derive(Clone, Debug)]
pub struct Placing {
    pub id: i64,
    /// Among those with the same ending.
    pub rank: u32,
    pub name: String,
    pub fate: Fate,
    pub level: u32,
    pub time: Millis,
    pub score: i64,
}

fn is_plain(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "_-".contains(letter)
}

fn check_name(name: &str) -> Result<(), String> {
    if !(1..=LONGEST_NAME).contains(&name.len()) || !name.chars().all(is_plain) || name.starts_with('-') {
        Err(format!("a name is 1 to {LONGEST_NAME} letters, digits, `_` and `-`, and does not begin with `-`"))
    } else if name.to_lowercase().starts_with(GUEST) {
        Err(format!("names that begin with `{GUEST}` are kept for guests"))
    } else {
        Ok(())
    }
}

impl Registry {
    /// The folder is made if need be, for its owner's eyes only.
    pub fn open(folder: PathBuf) -> Result<Self, StoreError> {
        DirBuilder::new().recursive(true).mode(0o700).create(&folder).map_err(StoreError::with(&folder))?;
        let path = folder.join(FILE);
        let database = database::open(&path, &MIGRATIONS).map_err(StoreError::with(&path))?;
        let salt =
            database.query_row("SELECT salt FROM secret", [], |row| row.get(0)).map_err(StoreError::with(&path))?;
        Ok(Self { folder, database: Mutex::new(database), salt })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    fn query<T>(&self, work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>) -> Result<T, StoreError> {
        work(&mut self.database.lock()).map_err(StoreError::with(Path::new(FILE)))
    }

    /// The seed of a date such as `2026-12-25`, which cannot be worked out from any other day's.
    pub fn daily(&self, date: &str) -> Seed {
        let salted = Sha256::new().chain_update(&self.salt).chain_update(date).finalize();
        Seed::daily(&format!("{date}-{}", hex(&salted[..8])))
    }

    /// The owner of a key that has been proved. A new one gets the free name that is nearest to the suggestion.
    pub fn sign_in(&self, key_digest: &[u8], suggestion: &str) -> Result<Player, StoreError> {
        let key = hex(key_digest);
        let plain: String = suggestion.chars().filter(|&letter| is_plain(letter)).take(LONGEST_NAME).collect();
        let wanted = if check_name(&plain).is_ok() { &plain } else { "player" };
        self.query(|database| {
            for count in 1.. {
                let known = database.query_row("SELECT name FROM players WHERE key = ?", [&key], |row| row.get(0));
                if let Some(name) = known.optional()? {
                    return Ok(Player { key, name });
                }
                let suffix = if count == 1 { String::new() } else { count.to_string() };
                let name = format!("{wanted:.*}{suffix}", LONGEST_NAME - suffix.len());
                database.execute("INSERT OR IGNORE INTO players VALUES (?, ?)", (&key, name))?;
            }
            unreachable!("some name is free")
        })
    }

    pub fn rename(&self, player: &Player, name: &str) -> Result<(), String> {
        check_name(name)?;
        let rename = "UPDATE OR IGNORE players SET name = ? WHERE key = ?";
        match self.query(|database| database.execute(rename, (name, &player.key))) {
            Ok(0) => Err(format!("the name `{name}` is taken")),
            renamed => renamed.map(drop).map_err(|error| error.to_string()),
        }
    }

    pub fn store(&self, player: &Player) -> Store {
        self.store_of(&player.key)
    }

    fn store_of(&self, key: &str) -> Store {
        Store::at(self.folder.join("players").join(key))
    }

    /// Enters each of a player's runs that is over and is not here yet, so that a crash between the two databases
    /// is made good by the next call. Returns the id of each, by the name of its file.
    pub fn publish(&self, player: &Player) -> Result<BTreeMap<String, i64>, StoreError> {
        let runs = self.store(player).past_runs()?;
        self.query(|database| {
            let change = database.transaction()?;
            let mut ids: BTreeMap<String, i64> = change
                .prepare("SELECT file, id FROM results WHERE player = ?")?
                .query_map([&player.key], |row| Ok((row.get(0)?, row.get(1)?)))?
                .collect::<Result<_, _>>()?;
            for run in runs.iter().rev().filter(|run| run.fate != Fate::Unfinished) {
                if let std::collections::btree_map::Entry::Vacant(entry) = ids.entry(run.name()) {
                    let (header, kind) = (serde_json::json!(run.header).to_string(), run.header.category.seed_kind);
                    let (whose, how) = ((&player.key, entry.key()), (run.fate.id(), run.level, run.time.0, run.score));
                    change.execute(
                        "INSERT INTO results VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                        (whose.0, whose.1, board_of(run), header, kind.id(), &run.rules, how.0, how.1, how.2, how.3),
                    )?;
                    entry.insert(change.last_insert_rowid());
                }
            }
            change.commit().map(|()| ids)
        })
    }

    /// The one that was played on last comes first.
    pub fn boards(&self) -> Result<Vec<Board>, StoreError> {
        let placing = |row: &Row| {
            Ok::<_, rusqlite::Error>(Placing {
                id: row.get("id")?,
                rank: row.get("rank")?,
                name: row.get("name")?,
                fate: word(row, "ending")?,
                level: row.get("level")?,
                time: Millis(row.get("time")?),
                score: row.get("score")?,
            })
        };
        self.query(|database| {
            let (mut boards, mut query) = (Vec::<(String, Board)>::new(), database.prepare(BOARDS)?);
            let mut rows = query.query([])?;
            while let Some(row) = rows.next()? {
                let (name, placing): (String, _) = (row.get("board")?, placing(row)?);
                match boards.last_mut().filter(|(last, _)| *last == name) {
                    Some((_, board)) => board.placings.push(placing),
                    None => boards.push((
                        name,
                        Board { header: header(row)?, rules: row.get("rules")?, placings: vec![placing] },
                    )),
                }
            }
            Ok(boards.into_iter().map(|(_, board)| board).collect())
        })
    }

    /// The file and seed of a run that is over, if it is the asker's own or stands on a leaderboard.
    pub fn find(&self, id: i64, asker: Option<&Player>) -> Result<Option<(PathBuf, Seed)>, StoreError> {
        let found = |row: &Row| Ok((row.get::<_, String>("player")?, row.get::<_, String>("file")?, header(row)?));
        let query = "SELECT * FROM results WHERE id = ?";
        let Some((key, file, header)) = self.query(|database| database.query_row(query, [id], found).optional())?
        else {
            return Ok(None);
        };
        let is_placed = |board: &Board| board.placings.iter().any(|placing| placing.id == id);
        let is_open = asker.is_some_and(|asker| asker.key == key) || self.boards()?.iter().any(is_placed);
        Ok(is_open.then(|| (self.store_of(&key).path_of(&file), header.seed)))
    }
}

fn board_of(run: &PastRun) -> Option<String> {
    let Header { seed, category, origin, .. } = &run.header;
    let counts = run.is_ranked && *origin == Origin::Hosted && run.fate != Fate::Abandoned;
    let seed = (category.seed_kind != SeedKind::Random).then_some(seed);
    let (mode, difficulty, clock, kind) = (category.mode, category.difficulty, category.clock, category.seed_kind);
    counts.then(|| {
        serde_json::json!([mode, difficulty, clock, category.tempo, category.start, run.rules, kind, seed]).to_string()
    })
}

fn header(row: &Row) -> rusqlite::Result<Header> {
    serde_json::from_str(&row.get::<_, String>("header")?)
        .map_err(|cause| rusqlite::Error::FromSqlConversionFailure(0, rusqlite::types::Type::Text, cause.into()))
}
