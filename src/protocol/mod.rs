//! Every JSON object that a command prints. Programs read these, so a field may be added but never renamed, removed or
//! given another type. A run's `Category` is printed as its file's header has it.

mod agent;
mod catalogue;
mod records;
mod run;
mod runners;
mod scenario_report;

pub use agent::{AgentEvent, Observation};
pub use catalogue::Catalogue;
pub use records::{CupResults, HostedRecords, Leaderboard, LeaderboardRow, Records, RunEntry};
pub use run::{BotRun, Flag, Input, Proof, RunResult, Story};
pub use runners::{FoundSeed, LevelSplit, Splits};
pub use scenario_report::Report;
#[cfg(test)]
pub use scenario_report::{EventJson, Standing, Who};
