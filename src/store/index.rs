//! The index: what each run file comes to when it is replayed, kept so that it need not be replayed again.
//!
//! It is compared with the folders whenever it is read. When nothing has changed, that opens no run file and writes
//! nothing.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use rayon::prelude::*;
use rusqlite::{Connection, Row, named_params};

use super::database::{Database, DatabaseError};
use super::files::{Listed, Stamp};
use super::{Fate, PastRun, Store, StoreError, read_run};
use crate::rules::{Terms, Ticks, Word};
use crate::run_file::{Category, Header, Millis, Origin, Times, Verified};
use crate::sim::View;

const MIGRATIONS: [&str; 4] = [
    include_str!("migrations/1_runs.sql"),
    include_str!("migrations/2_profile.sql"),
    include_str!("migrations/3_checksums.sql"),
    include_str!("migrations/4_terms.sql"),
];

const SELECT: &str = "
    SELECT *, (SELECT json_group_array(splits.time ORDER BY splits.level) FROM splits WHERE run = id) AS splits
    FROM runs";

const INSERT: &str = "
    INSERT INTO runs (file, started, origin, ranked, mode, difficulty, clock, tempo, first_ingredient,
        second_ingredient, rules, seed_kind, seed, ending, level, ticks, time, wall, score, checksum, heat, endless,
        apothecary, party)
    VALUES (:file, :started, :origin, :ranked, :mode, :difficulty, :clock, :tempo, :first,
        :second, :rules, :seed_kind, :seed, :ending, :level, :ticks, :time, :wall, :score, :checksum, :heat, :endless,
        :apothecary, :party)";

/// How a run stands, for the index.
pub struct Standing<'a> {
    pub header: &'a Header,
    pub view: View<'a>,
    pub times: &'a Times,
    pub fate: Fate,
}

/// One run, as yet unranked against the others.
#[derive(Clone)]
pub(super) struct Entry {
    run: PastRun,
    checksum: u32,
}

/// By the name of the run file. A row that cannot be read has no entry.
type Rows = BTreeMap<String, Option<Entry>>;

fn checksum(run: &PastRun, stamp: Stamp) -> u32 {
    let PastRun { file: _, is_a_record: _, header, rules, is_ranked, fate, level, ticks, time, wall, score, splits } =
        run;
    let facts = (stamp, run.name(), header, rules, is_ranked, fate, level, ticks, time, wall, score, splits);
    crc32fast::hash(&serde_json::to_vec(&facts).expect("these types always encode"))
}

fn word<T: FromStr>(row: &Row, column: &str) -> Option<T> {
    row.get::<_, String>(column).ok()?.parse().ok()
}

impl PastRun {
    pub(super) fn standing_so(file: PathBuf, &Standing { header, view, times, fate }: &Standing) -> Self {
        Self {
            file,
            header: header.clone(),
            rules: view.rules().fingerprint(),
            is_ranked: view.rules().are_official()
                && matches!(header.origin, Origin::Local | Origin::Hosted)
                && !times.leans_on_the_bot(view),
            is_a_record: false,
            fate,
            level: view.deepest() as u32,
            ticks: view.elapsed(),
            time: times.ranked(view),
            wall: times.wall,
            score: view.score(),
            splits: times.splits.clone(),
        }
    }

    /// As yet unranked against any other.
    pub fn of(path: &Path, Verified { file, world, times }: &Verified) -> Self {
        let standing = Standing { header: &file.header, view: world.view(), times, fate: Fate::of(world.view()) };
        Self::standing_so(path.to_owned(), &standing)
    }
}

impl Entry {
    fn new(run: PastRun, stamp: Stamp) -> Self {
        Self { checksum: checksum(&run, stamp), run }
    }

    fn replayed(file: &Listed) -> Result<Self, StoreError> {
        let run = Verified::new(read_run(&file.path)?).map_err(StoreError::with(&file.path))?;
        Ok(Self::new(PastRun::of(&file.path, &run), file.stamp))
    }

    /// False if the file has changed since the entry was made, or the entry has.
    pub fn describes(&self, file: &Listed) -> bool {
        self.checksum == checksum(&self.run, file.stamp)
    }

    /// Only its folder says whether a run that has no ending was given up.
    fn into_run(self, file: &Listed) -> PastRun {
        let fate = match self.run.fate {
            Fate::Unfinished | Fate::Abandoned if file.is_shelved => Fate::Abandoned,
            Fate::Abandoned => Fate::Unfinished,
            fate => fate,
        };
        PastRun { file: file.path.clone(), fate, ..self.run }
    }

    fn of_row(row: &Row) -> Option<Self> {
        let category = Category {
            mode: word(row, "mode")?,
            difficulty: word(row, "difficulty")?,
            clock: word(row, "clock")?,
            tempo: row.get("tempo").ok()?,
            start: [word(row, "first_ingredient")?, word(row, "second_ingredient")?],
            seed_kind: word(row, "seed_kind")?,
            // A database that has not been migrated yet has none of these.
            terms: Terms {
                heat: row.get("heat").unwrap_or_default(),
                endless: row.get("endless").unwrap_or_default(),
                apothecary: word(row, "apothecary").unwrap_or(Terms::default().apothecary),
                party: row.get("party").unwrap_or(Terms::default().party),
            },
        };
        let started = row.get("started").ok()?;
        let splits: Vec<i64> = serde_json::from_str(&word::<String>(row, "splits")?).ok()?;
        let run = PastRun {
            file: word(row, "file")?,
            header: Header { seed: word(row, "seed")?, category, origin: word(row, "origin")?, started },
            rules: word(row, "rules").filter(|rules: &String| rules.bytes().all(|digit| digit.is_ascii_hexdigit()))?,
            is_ranked: row.get("ranked").ok()?,
            is_a_record: false,
            fate: word(row, "ending")?,
            level: row.get("level").ok()?,
            ticks: Ticks(row.get("ticks").ok()?),
            time: Millis(row.get("time").ok()?),
            wall: Millis(row.get("wall").ok()?),
            score: row.get("score").ok()?,
            splits: splits.into_iter().map(Millis).collect(),
        };
        Some(Self { run, checksum: row.get("checksum").ok()? })
    }

    fn insert(&self, database: &Connection) -> rusqlite::Result<()> {
        let (run, Header { seed, category, origin, started }) = (&self.run, &self.run.header);
        let values = named_params! {
            ":file": run.name(), ":started": started, ":origin": origin.id(), ":ranked": run.is_ranked,
            ":mode": category.mode.id(), ":difficulty": category.difficulty.id(), ":clock": category.clock.id(),
            ":tempo": category.tempo, ":first": category.start[0].id(), ":second": category.start[1].id(),
            ":rules": run.rules, ":seed_kind": category.seed_kind.id(), ":seed": seed.to_string(),
            ":ending": run.fate.id(), ":level": run.level, ":ticks": run.ticks.0, ":time": run.time.0,
            ":wall": run.wall.0, ":score": run.score, ":checksum": self.checksum, ":heat": category.terms.heat,
            ":endless": category.terms.endless, ":apothecary": category.terms.apothecary.id(),
            ":party": category.terms.party,
        };
        database.execute(INSERT, values)?;
        let id = database.last_insert_rowid();
        for ((level, time), segment) in (1..).zip(&run.splits).zip(run.segments()) {
            database.execute("INSERT INTO splits VALUES (?, ?, ?, ?)", (id, level, time.0, segment.0))?;
        }
        Ok(())
    }
}

impl Store {
    pub(super) fn database(&self) -> Database {
        Database { path: self.home.join("crowfoot.db"), migrations: &MIGRATIONS }
    }

    /// Says how the run in the file of this name stands, which saves replaying it. All of it must be in the file.
    pub fn index(&self, file: &str, standing: &Standing) -> Result<(), StoreError> {
        let path = self.path_of(file);
        let stamp = fs::metadata(&path).map_err(StoreError::with(&path))?.into();
        self.unindexed.lock().insert(file.to_owned(), Entry::new(PastRun::standing_so(path, standing), stamp));
        self.write_index(&[])
    }

    /// Every run that has a file, in no order, but for one that is being played.
    pub(super) fn catch_up(&self, being_played: Option<&str>) -> Result<Vec<PastRun>, StoreError> {
        let (mut rows, mut files) = (self.rows()?, self.run_files()?);
        if let Some(name) = being_played {
            (_, _) = (rows.remove(name), files.remove(name));
        }
        let (mut runs, mut unknown) = (Vec::new(), Vec::new());
        for (name, file) in &files {
            let entries = [rows.remove(name).flatten(), self.unindexed.lock().get(name).cloned()];
            match entries.into_iter().flatten().find(|entry| entry.describes(file)) {
                Some(entry) => runs.push(entry.into_run(file)),
                None => unknown.push(file),
            }
        }
        // Threads take longer to start than one run does to replay.
        let replayed: Vec<_> = match unknown[..] {
            [] | [_] => unknown.iter().copied().map(Entry::replayed).collect(),
            _ => unknown.par_iter().copied().map(Entry::replayed).collect(),
        };
        let mut has_any_moved = false;
        for (file, entry) in unknown.into_iter().zip(replayed) {
            match entry {
                Ok(entry) => {
                    self.unindexed.lock().insert(entry.run.name(), entry.clone());
                    runs.push(entry.into_run(file));
                }
                // Another game has shelved or discarded it meanwhile.
                Err(_) if !file.path.exists() => has_any_moved = true,
                Err(why) => self.warn(StoreError { cause: format!("{}, so it is left out", why.cause), ..why }),
            }
        }
        self.write_index(&rows.into_keys().collect::<Vec<_>>())?;
        if has_any_moved { self.catch_up(being_played) } else { Ok(runs) }
    }

    /// The entries as they stand, stale ones included.
    pub(super) fn indexed(&self) -> BTreeMap<String, Entry> {
        self.rows().into_iter().flatten().filter_map(|(name, entry)| Some((name, entry?))).collect()
    }

    fn rows(&self) -> Result<Rows, StoreError> {
        let read = |row: &Row| Ok((row.get("file")?, Entry::of_row(row)));
        let rows = self.database().read(|database| database.prepare(SELECT)?.query_map([], read)?.collect());
        rows.or_else(|error| self.recover_from(error).map(|()| Rows::new()))
    }

    /// Adds what is waiting, and removes the rows of files that are gone.
    fn write_index(&self, gone: &[String]) -> Result<(), StoreError> {
        let mut waiting = self.unindexed.lock();
        if waiting.is_empty() && gone.is_empty() {
            return Ok(());
        }
        let write = || {
            self.database().write(|database| {
                for name in gone.iter().chain(waiting.keys()) {
                    database.execute("DELETE FROM runs WHERE file = ?", [name])?;
                }
                waiting.values().try_for_each(|entry| entry.insert(database))
            })
        };
        let written = match write() {
            Err(error @ DatabaseError::Damaged) => self.recover_from(error).map(|()| write())?,
            written => written,
        };
        written.map(|()| waiting.clear()).or_else(|error| self.recover_from(error))
    }

    /// Only the database of a newer version is an error, since its run files may not be understood either.
    fn recover_from(&self, error: DatabaseError) -> Result<(), StoreError> {
        let database = self.database();
        match error {
            DatabaseError::Newer { .. } => return Err(StoreError::with(&database.path)(error)),
            DatabaseError::Busy => {}
            DatabaseError::Unavailable(_) => self.warn(StoreError::with(&database.path)(error)),
            DatabaseError::Damaged => {
                // The last chance to copy a profile out of it.
                let _ = self.profile();
                self.warn(database.set_aside());
            }
        }
        Ok(())
    }
}
