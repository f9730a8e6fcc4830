//! How a run came out, for the commands that report on one.

use std::path::Path;

use crate::protocol::RunResult;
use crate::rules::Word;
use crate::run_file::Verified;
use crate::sim::{Outcome, World};
use crate::store::{Fate, withholds_its_seed};
use crate::ui::words::source_name;

pub fn result_of_file(path: &Path, run: &Verified) -> RunResult {
    let result = result_of(&run.world);
    RunResult { seed: result.seed.filter(|_| !withholds_its_seed(path, &run.file)), ..result }
}

pub fn result_of(world: &World) -> RunResult {
    let view = world.view();
    RunResult {
        seed: Some(world.setup().seed.to_string()),
        outcome: Fate::of(view).outcome(),
        ending: Fate::of(view).id(),
        ticks: view.elapsed(),
        score: view.score(),
        hash: format!("{:016x}", world.checkpoint()),
        level: view.deepest(),
        health: view.player().health,
        kills: view.kills(),
        party: view.terms().party,
        killed_by: if let Some(Outcome::Died(source)) = view.outcome() {
            Some(source_name(view, source))
        } else {
            None
        },
    }
}
