//! Past runs and leaderboards, as `records` prints them.

use serde::Serialize;

use crate::rules::Ticks;
use crate::run_file::{Category, Millis, Origin};

#[derive(Serialize)]
pub struct RunEntry {
    /// On a server, what `download` takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<i64>,
    pub file: String,
    pub started: String,
    pub seed: Option<String>,
    pub category: Category,
    pub origin: Origin,
    pub rules: String,
    pub rule_set: Option<usize>,
    pub ranked: bool,
    pub record: bool,
    pub outcome: &'static str,
    pub ending: &'static str,
    pub level: u32,
    pub ticks: Ticks,
    pub score: i64,
    pub time_ms: Millis,
    pub wall_ms: Millis,
    pub splits_ms: Vec<Millis>,
}

#[derive(Serialize)]
pub struct Records {
    pub records: Vec<RunEntry>,
    pub runs: Vec<RunEntry>,
}

/// What a server answers.
#[derive(Serialize)]
pub struct HostedRecords {
    pub name: String,
    #[serde(flatten)]
    pub own: Records,
    pub leaderboards: Vec<Leaderboard>,
}

#[derive(Serialize)]
pub struct Leaderboard {
    pub category: Category,
    pub rules: String,
    pub rule_set: Option<usize>,
    pub seed: Option<String>,
    pub date: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cup: Option<String>,
    pub placings: Vec<LeaderboardRow>,
}

#[derive(Serialize)]
pub struct CupResults {
    pub name: String,
    pub state: &'static str,
    /// Once it has closed.
    pub seed: Option<String>,
    pub category: Category,
    pub opens: String,
    pub closes: String,
    pub attempts: u32,
    pub placings: Vec<LeaderboardRow>,
}

#[derive(Serialize)]
pub struct LeaderboardRow {
    pub id: i64,
    pub rank: u32,
    pub name: String,
    pub ending: &'static str,
    pub level: u32,
    pub time_ms: Millis,
    pub score: i64,
}
