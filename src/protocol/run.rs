//! How a run came out, as `bot` and `verify` print it.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::rules::{Ticks, words};
use crate::run_file::{Category, Millis, Origin, Timeline};

#[derive(Serialize)]
pub struct RunResult {
    /// None while it is still hidden from its player.
    pub seed: Option<String>,
    pub outcome: &'static str,
    pub ending: &'static str,
    pub ticks: Ticks,
    pub score: i64,
    pub hash: String,
    pub level: usize,
    pub health: i32,
    pub kills: u32,
    pub killed_by: Option<String>,
    /// How many heroes there were.
    pub party: u8,
}

impl RunResult {
    /// Such as `died on level 2, killed by the spikes`.
    pub fn in_words(&self) -> String {
        match (self.ending, &self.killed_by) {
            (_, Some(killer)) => format!("died on level {}, killed by {killer}", self.level),
            ("escaped", _) => format!("won, leaving after level {}", self.level),
            ("retreated", _) => format!("retreated, having reached level {}", self.level),
            ("conquered", _) => "won, beating the last boss".to_owned(),
            _ => format!("unfinished, on level {}", self.level),
        }
    }

    pub fn seed_in_words(&self) -> &str {
        self.seed.as_deref().unwrap_or("hidden until the run is over")
    }
}

/// How one of the bot's runs went, beyond its result.
#[derive(Default, Serialize)]
pub struct Story {
    /// The template of the room that it ended in.
    pub room: String,
    /// The kind of enemy that killed the bot, or else what did.
    pub killer: Option<String>,
    /// How often each was used, by its id.
    pub potions: BTreeMap<String, u32>,
    pub charms: Vec<String>,
    /// Health lost, by the kind of enemy or else by what it was.
    pub wounds: BTreeMap<String, u32>,
    pub catalysts: Vec<String>,
    /// The kinds of enemy that it fought.
    pub met: BTreeSet<String>,
    /// The id of each region that it entered, and of each boss that it met, in order.
    pub route: Vec<String>,
    pub bosses: Vec<String>,
    /// What it did besides fighting: `bought`, `vaults`, `events` and `events_won`.
    pub side_rooms: BTreeMap<&'static str, u32>,
    pub biggest_hit: i32,
    pub best_combo: u32,
    pub fight_ticks: u32,
    /// Of those, the ones spent waiting or doing nothing.
    pub idle_ticks: u32,
    /// How many potions it used in them.
    pub fight_potions: u32,
}

/// A line of `bot --json`.
#[derive(Serialize)]
pub struct BotRun {
    #[serde(flatten)]
    pub result: RunResult,
    #[serde(flatten)]
    pub story: Story,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
}

words! {
    /// The way that a run's commands came in. `mixed` is a person's, with some that came or may have come otherwise.
    Input, "input":
    Person = "person", Program = "program", Mixed = "mixed",
}

/// Something that a file says of itself, and that cannot be true.
#[derive(Serialize)]
pub struct Flag {
    pub id: &'static str,
    pub says: String,
}

/// A line of `verify --json`.
#[derive(Serialize)]
pub struct Proof {
    pub file: String,
    pub valid: bool,
    pub origin: Origin,
    pub carried_on_from: Option<Origin>,
    pub official: bool,
    pub rules: String,
    #[serde(flatten)]
    pub result: RunResult,
    pub category: Category,
    pub time_ms: Millis,
    pub paused_ms: Millis,
    pub wall_ms: Millis,
    pub splits_ms: Vec<Millis>,
    pub resumes: u32,
    pub torn_bytes: usize,
    /// On a server, the name of each hero's player.
    pub players: Vec<String>,
    /// How long the bot held each hero's seat.
    pub stand_in_ms: Vec<Millis>,
    /// The fingerprint of the key.
    pub signed_by: Option<String>,
    /// In UTC. The bot's files do not say.
    pub started: Option<String>,
    pub input: Input,
    #[serde(flatten)]
    pub timeline: Timeline,
    pub flags: Vec<Flag>,
    /// How far all this can be trusted, in words.
    pub proves: &'static str,
}

impl Proof {
    /// For a file that is not valid. It has every field of a proof, with no value, and the error.
    pub fn refusal(file: String, error: &str) -> serde_json::Value {
        const RESULTS: &str = "origin carried_on_from rules seed outcome ending ticks score hash level health kills killed_by \
                               category time_ms paused_ms wall_ms splits_ms resumes torn_bytes party players stand_in_ms \
                               signed_by started input pauses resumed slowdowns flags proves";
        let mut refusal = serde_json::json!({ "file": file, "valid": false, "error": error, "official": false });
        for field in RESULTS.split(' ') {
            refusal[field] = serde_json::Value::Null;
        }
        refusal
    }
}
