//! How a run came out, as `bot` and `verify` print it. The field names are public.

use serde::Serialize;

use crate::rules::Ticks;
use crate::sim::{Outcome, World};
use crate::store::Fate;
use crate::ui::words::source_name;

#[derive(Serialize)]
pub struct RunResult {
    pub seed: String,
    pub outcome: &'static str,
    pub ending: Fate,
    pub ticks: Ticks,
    pub score: i64,
    pub hash: String,
    pub level: usize,
    pub health: i32,
    pub kills: u32,
    pub killed_by: Option<String>,
}

impl RunResult {
    pub fn of(world: &World) -> Self {
        let view = world.view();
        Self {
            seed: view.setup().seed.to_string(),
            outcome: Fate::of(view).outcome(),
            ending: Fate::of(view),
            ticks: view.elapsed(),
            score: view.tally().score,
            hash: format!("{:016x}", world.checkpoint()),
            level: view.deepest(),
            health: view.player().health,
            kills: view.tally().kills,
            killed_by: if let Some(Outcome::Died(source)) = view.outcome() {
                Some(source_name(view, source))
            } else {
                None
            },
        }
    }

    /// `died on level 2, killed by the spikes`.
    pub fn story(&self) -> String {
        match (self.ending, &self.killed_by) {
            (_, Some(killer)) => format!("died on level {}, killed by {killer}", self.level),
            (Fate::Escaped, _) => format!("won, leaving after level {}", self.level),
            (Fate::Retreated, _) => format!("retreated, having reached level {}", self.level),
            (Fate::Conquered, _) => "won, beating the last boss".to_owned(),
            _ => format!("unfinished, on level {}", self.level),
        }
    }
}
