//! What a player has found, earned and chosen, from run to run.

use std::collections::BTreeSet;

use rusqlite::{Connection, Row};
use serde::{Deserialize, Serialize};

use super::database::{DatabaseError, salvage};
use super::{Discoveries, Store, StoreError, read_run};
use crate::rules::{Start, Starter, words};
use crate::run_file::{Category, Millis};

pub const FILE: &str = "profile.jsonl";

words! {
    Find, "kind of discovery":
    Ingredient = "ingredient", Enemy = "enemy", Brew = "brew", Challenge = "challenge", Lesson = "lesson",
}

pub type Discovery = (Find, String);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Profile {
    pub discoveries: BTreeSet<Discovery>,
    pub start: Option<Start>,
    /// The id of the challenge that it was won by.
    pub cape: Option<String>,
    /// The best of each kind.
    pub boss_times: Vec<BossTime>,
}

/// How long a boss took in practice. It is compared with others of its category and rules, whatever the build.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BossTime {
    pub boss: String,
    pub category: Category,
    /// Their fingerprint.
    pub rules: String,
    pub time_ms: Millis,
}

impl BossTime {
    fn is_like(&self, other: &Self) -> bool {
        (&self.boss, self.category, &self.rules) == (&other.boss, other.category, &other.rules)
    }
}

impl Profile {
    pub fn has(&self, kind: Find, id: &str) -> bool {
        self.discoveries.contains(&(kind, id.to_owned()))
    }

    pub fn best_like(&self, time: &BossTime) -> Option<Millis> {
        self.boss_times.iter().find(|best| best.is_like(time)).map(|best| best.time_ms)
    }

    /// Returns whether it is a new best.
    pub fn note_a_boss_time(&mut self, time: BossTime) -> bool {
        let is_the_best = self.best_like(&time).is_none_or(|best| time.time_ms < best);
        if is_the_best {
            self.boss_times.retain(|other| !other.is_like(&time));
            self.boss_times.push(time);
        }
        is_the_best
    }
}

/// A line of the journal.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Entry {
    Found(Find, String),
    Chose {
        start: Option<[Starter; 2]>,
        cape: Option<String>,
    },
    Beat(BossTime),
    /// Whatever was kept before there was a journal has been copied into it.
    Imported,
}

impl Entry {
    fn choices(profile: &Profile) -> Self {
        Self::Chose { start: profile.start.map(Start::elements), cape: profile.cape.clone() }
    }
}

impl FromIterator<Entry> for Profile {
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        let mut profile = Self::default();
        for entry in entries {
            match entry {
                Entry::Found(kind, id) => _ = profile.discoveries.insert((kind, id)),
                Entry::Chose { start, cape } => {
                    profile.start = start.map(|[a, b]| Start::new(a, b)).filter(|pair| !pair.is_pure());
                    profile.cape = cape;
                }
                Entry::Beat(time) => _ = profile.note_a_boss_time(time),
                Entry::Imported => {}
            }
        }
        profile
    }
}

/// The first release kept the profile in the database.
fn entries_in(database: &Connection) -> Vec<Entry> {
    let pair = |row: &Row| Some((row.get::<_, String>(0).ok()?, row.get::<_, String>(1).ok()?));
    let found = salvage(database, "SELECT kind, id FROM discoveries", pair).into_iter();
    let mut entries: Vec<Entry> = found.filter_map(|(kind, id)| Some(Entry::Found(kind.parse().ok()?, id))).collect();
    let choices = salvage(database, "SELECT name, value FROM choices WHERE value != ''", pair);
    let choice = |wanted| choices.iter().find(|(name, _)| name == wanted).map(|(_, value)| value);
    if !choices.is_empty() {
        let start = choice("start").and_then(|start| start.split_once(','));
        let start = start.and_then(|(a, b)| Some([a.parse().ok()?, b.parse().ok()?]));
        entries.push(Entry::Chose { start, cape: choice("cape").cloned() });
    }
    entries
}

impl Store {
    /// Writes what the profile has held back for want of room.
    pub fn retry_the_profile(&self) {
        let _ = self.profile.lock().append([]);
    }

    pub fn profile(&self) -> Result<Profile, StoreError> {
        let mut entries = self.profile.lock().read()?;
        if !entries.iter().any(|entry| matches!(entry, Entry::Imported)) {
            let imported = self.import_profile(&entries);
            // Until this can be written, it is imported afresh each time.
            let _ = self.profile.lock().append(imported.clone());
            entries.extend(imported);
        }
        Ok(entries.into_iter().collect())
    }

    /// What to add to the journal. Nothing, if there is nothing to import from or it cannot be read just now.
    fn import_profile(&self, journal: &[Entry]) -> Vec<Entry> {
        let mut entries = match self.database().read(|database| Ok(Some(entries_in(database)))) {
            Ok(Some(entries)) => entries,
            Ok(None) if self.run_files().is_ok_and(|files| files.is_empty()) => return Vec::new(),
            Ok(None) | Err(DatabaseError::Damaged) => Vec::new(),
            Err(_) => return Vec::new(),
        };
        if !journal.iter().chain(&entries).any(|entry| matches!(entry, Entry::Found(..))) {
            entries.extend(self.discoveries_in_runs().into_iter().map(|(kind, id)| Entry::Found(kind, id)));
        }
        let is_a_choice = |entry: &Entry| matches!(entry, Entry::Chose { .. });
        if journal.iter().any(is_a_choice) {
            entries.retain(|entry| !is_a_choice(entry));
        }
        entries.push(Entry::Imported);
        entries
    }

    /// Lessons and choices leave no trace in a run file, but the rest of a lost profile does.
    fn discoveries_in_runs(&self) -> BTreeSet<Discovery> {
        let files = self.run_files().unwrap_or_default().into_values();
        files.filter_map(|file| Discoveries::made_in(read_run(&file.path).ok()?)).flatten().collect()
    }

    pub fn remember(&self, discoveries: &[Discovery]) -> Result<(), StoreError> {
        self.profile.lock().append(discoveries.iter().map(|(kind, id)| Entry::Found(*kind, id.clone())))
    }

    pub fn keep_a_boss_time(&self, time: BossTime) -> Result<(), StoreError> {
        self.profile.lock().append([Entry::Beat(time)])
    }

    pub fn keep_choices(&self, profile: &Profile) -> Result<(), StoreError> {
        self.profile.lock().append([Entry::choices(profile)])
    }
}
