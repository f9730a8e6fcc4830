//! Another run of the same seed to race. It is worked out beforehand, and never meets the simulation.

use std::sync::Arc;

use crate::bot::{Bot, Skill};
use crate::rules::Ticks;
use crate::run_file::{Flaw, RunFile, Verified};
use crate::sim::World;
use crate::ui::Whereabouts;

/// Where it was after each tick.
#[derive(Clone)]
pub struct Ghost(Arc<[Whereabouts]>);

fn whereabouts(world: &World) -> Whereabouts {
    let view = world.view();
    match view.progress() {
        Some(progress) if view.outcome().is_none() => {
            Whereabouts::In { level: progress.level, room: progress.room, at: view.player().body.at }
        }
        _ => Whereabouts::Gone,
    }
}

impl Ghost {
    pub fn of_run(file: Arc<RunFile>) -> Result<Self, Flaw> {
        let mut track = Vec::new();
        Verified::watching(file, |world| track.push(whereabouts(world)))?;
        Ok(Self(track.into()))
    }

    pub fn of_the_bot(mut world: World) -> Self {
        let mut track = vec![whereabouts(&world)];
        Bot::new(Skill::Expert, true).play(&mut world, |_, world, _| track.push(whereabouts(world)));
        Self(track.into())
    }

    pub fn after(&self, elapsed: Ticks) -> Whereabouts {
        self.0.get(elapsed.0 as usize).copied().unwrap_or(Whereabouts::Gone)
    }
}
