//! Past runs, records and best splits.

use std::path::PathBuf;
use std::str::FromStr;

use rusqlite::types::Type;
use rusqlite::{Row, named_params};

use super::{Store, StoreError};
use crate::rules::{Ticks, Word, words};
use crate::run_file::{Category, Header, Millis, Origin, Times};
use crate::sim::{Ending, Outcome, View};

words! {
    Fate, "ending":
    Escaped = "escaped", Conquered = "conquered", Died = "died", Retreated = "retreated", Abandoned = "abandoned", Unfinished = "unfinished",
}

impl Fate {
    pub fn of(view: View) -> Self {
        match view.outcome() {
            Some(Outcome::Won(Ending::Escaped)) => Self::Escaped,
            Some(Outcome::Won(Ending::Conquered)) => Self::Conquered,
            Some(Outcome::Died(_)) => Self::Died,
            Some(Outcome::Retreated) => Self::Retreated,
            None => Self::Unfinished,
        }
    }

    /// `won`, `died` or `unfinished`.
    pub fn outcome(self) -> &'static str {
        match self {
            Self::Escaped | Self::Conquered => "won",
            Self::Died => "died",
            Self::Retreated | Self::Abandoned | Self::Unfinished => "unfinished",
        }
    }
}

/// How a run stands, for the index.
pub struct Standing<'a> {
    pub header: &'a Header,
    pub view: View<'a>,
    pub times: &'a Times,
    pub fate: Fate,
}

#[derive(Clone, Debug)]
pub struct PastRun {
    pub file: PathBuf,
    pub header: Header,
    /// The fingerprint of its rules.
    pub rules: String,
    pub is_ranked: bool,
    /// The fastest of its category and ending or, among deaths and retreats, the highest score.
    pub is_a_record: bool,
    pub fate: Fate,
    pub level: u32,
    pub ticks: Ticks,
    pub time: Millis,
    pub wall: Millis,
    pub score: i64,
    pub splits: Vec<Millis>,
}

impl PastRun {
    /// A hidden seed is kept back while its run can still be resumed.
    pub fn seed(&self) -> Option<String> {
        (self.fate != Fate::Unfinished || !self.header.hides_seed()).then(|| self.header.seed.to_string())
    }

    /// Of its file.
    pub fn name(&self) -> String {
        self.file.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// What a run is up against: the other ranked runs of its category.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bests {
    /// Whether the run itself is ranked.
    pub is_ranked: bool,
    /// Of the run that got furthest, and of those the fastest.
    pub splits: Vec<Millis>,
    /// The best for each level, from any run.
    pub segments: Vec<Millis>,
    /// The fastest time for each way of winning.
    pub wins: Vec<(Fate, Millis)>,
}

/// Only the first attempt at a daily is ranked, and having played its seed by name counts as one.
const BEGIN: &str = "
    INSERT INTO runs (file, started, origin, ranked, mode, difficulty, clock, tempo, first_ingredient,
        second_ingredient, rules, seed_kind, seed, ending, level, ticks, time, wall, score)
    VALUES (:file, :started, :origin,
        :official AND :origin IN ('local', 'hosted') AND NOT (:seed_kind = 'daily' AND EXISTS (SELECT 1 FROM runs WHERE seed = :seed)),
        :mode, :difficulty, :clock, :tempo, :first, :second, :rules, :seed_kind, :seed, 'unfinished', 1, 0, 0, 0, 0)
    ON CONFLICT (file) DO NOTHING";

/// A run that is over cannot be scored again.
const UPDATE: &str = "
    UPDATE runs SET ending = :ending, level = :level, ticks = :ticks, time = :time, wall = :wall, score = :score
    WHERE file = :file AND ending = 'unfinished'";

const RIVALS: &str = "
    WITH rivals AS (SELECT * FROM runs WHERE ranked AND file != ?1 AND category = (SELECT category FROM runs WHERE file = ?1))";

const PAST_RUNS: &str = "
    SELECT *,
        ranked AND ending IN ('escaped', 'conquered', 'died', 'retreated') AND 1 = row_number() OVER (
            PARTITION BY category, ending, ranked ORDER BY iif(ending IN ('died', 'retreated'), -score, time), time, id
        ) AS record,
        (SELECT json_group_array(splits.time ORDER BY splits.level) FROM splits WHERE run = id) AS splits
    FROM runs ORDER BY id DESC";

impl Store {
    /// Adds a run to the index, or brings its entry up to date.
    pub fn index(&self, file: &str, standing: &Standing) -> Result<(), StoreError> {
        let Standing { header, view, times, fate } = *standing;
        let category = header.category;
        self.query(|database| {
            let change = database.transaction_with_behavior(rusqlite::TransactionBehavior::Immediate)?;
            let begin = named_params! {
                ":official": view.rules().are_official(), ":file": file, ":started": header.started, ":origin": header.origin.id(), ":mode": category.mode.id(),
                ":difficulty": category.difficulty.id(), ":clock": category.clock.id(), ":tempo": category.tempo,
                ":first": category.start[0].id(), ":second": category.start[1].id(), ":rules": view.rules().fingerprint(),
                ":seed_kind": category.seed_kind.id(), ":seed": header.seed.to_string(),
            };
            change.execute(BEGIN, begin)?;
            let update = named_params! {
                ":file": file, ":ending": fate.id(), ":level": view.deepest() as i64,
                ":ticks": view.elapsed().0, ":time": times.ranked(view).0, ":wall": times.wall.0, ":score": view.tally().score,
            };
            if change.execute(UPDATE, update)? > 0 {
                let split = "INSERT OR REPLACE INTO splits SELECT id, ?2, ?3, ?4 FROM runs WHERE file = ?1";
                for ((level, time), segment) in (1..).zip(&times.splits).zip(times.segments()) {
                    change.execute(split, (file, level, time.0, segment.0))?;
                }
            }
            change.commit()
        })
    }

    /// For a run that is in the index.
    pub fn bests(&self, file: &str) -> Result<Bests, StoreError> {
        self.query(|database| {
            let times = |query: &str| -> rusqlite::Result<Vec<Millis>> {
                database.prepare(&format!("{RIVALS} {query}"))?.query_map([file], |row| row.get(0).map(Millis))?.collect()
            };
            let furthest = "SELECT run FROM splits JOIN rivals ON run = id ORDER BY splits.level DESC, splits.time LIMIT 1";
            let wins = format!("{RIVALS} SELECT ending, min(time) FROM rivals WHERE ending IN ('escaped', 'conquered') GROUP BY ending");
            let win = |row: &Row| Ok((word(row, "ending")?, Millis(row.get(1)?)));
            Ok(Bests {
                is_ranked: database.query_row("SELECT ranked FROM runs WHERE file = ?", [file], |row| row.get(0))?,
                splits: times(&format!("SELECT time FROM splits WHERE run = ({furthest}) ORDER BY level"))?,
                segments: times("SELECT min(segment) FROM splits JOIN rivals ON run = id GROUP BY splits.level ORDER BY splits.level")?,
                wins: database.prepare(&wins)?.query_map([file], win)?.collect::<Result<_, _>>()?,
            })
        })
    }

    /// The newest first.
    pub fn past_runs(&self) -> Result<Vec<PastRun>, StoreError> {
        let mut runs: Vec<PastRun> =
            self.look_up(|database| database.prepare(PAST_RUNS)?.query_map([], past_run)?.collect())?;
        runs.iter_mut().for_each(|run| run.file = self.path_of(&run.file.to_string_lossy()));
        Ok(runs)
    }

    /// The file of the best run of a seed by some rules: of those that got furthest, the fastest to get there.
    pub fn best_run_of(&self, header: &Header, rules: &str) -> Result<Option<PathBuf>, StoreError> {
        let mut runs = self.past_runs()?;
        runs.retain(|run| {
            run.header.setup() == header.setup()
                && run.rules == rules
                && run.header.origin != Origin::Practice
                && run.fate != Fate::Unfinished
        });
        let merit = |run: &PastRun| {
            let same_clock = run.header.category.clock == header.category.clock;
            (same_clock, run.splits.len(), run.splits.last().map_or(run.score, |time| -time.0))
        };
        Ok(runs.into_iter().max_by_key(merit).map(|run| run.file))
    }
}

pub(super) fn word<T: FromStr<Err: ToString>>(row: &Row, column: &str) -> rusqlite::Result<T> {
    let unknown = |cause: T::Err| rusqlite::Error::FromSqlConversionFailure(0, Type::Text, cause.to_string().into());
    row.get::<_, String>(column)?.parse().map_err(unknown)
}

fn past_run(row: &Row) -> rusqlite::Result<PastRun> {
    let category = Category {
        mode: word(row, "mode")?,
        difficulty: word(row, "difficulty")?,
        clock: word(row, "clock")?,
        tempo: row.get("tempo")?,
        start: [word(row, "first_ingredient")?, word(row, "second_ingredient")?],
        seed_kind: word(row, "seed_kind")?,
    };
    let splits: Vec<i64> = serde_json::from_str(&row.get::<_, String>("splits")?).unwrap_or_default();
    Ok(PastRun {
        file: row.get::<_, String>("file")?.into(),
        header: Header {
            seed: word(row, "seed")?,
            category,
            origin: word(row, "origin")?,
            started: row.get("started")?,
        },
        rules: row.get("rules")?,
        is_ranked: row.get("ranked")?,
        is_a_record: row.get("record")?,
        fate: word(row, "ending")?,
        level: row.get("level")?,
        ticks: Ticks(row.get("ticks")?),
        time: Millis(row.get("time")?),
        wall: Millis(row.get("wall")?),
        score: row.get("score")?,
        splits: splits.into_iter().map(Millis).collect(),
    })
}
