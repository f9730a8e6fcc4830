//! Another run of the same seed to race. It is worked out beforehand, and never meets the simulation.

use std::sync::Arc;

use crate::bot::{Bot, Skill};
use crate::rules::Ticks;
use crate::run_file::{RunFile, RunFileError, Times, Verified};
use crate::sim::World;
use crate::ui::Whereabouts;

/// Where it was after each tick.
#[derive(Clone)]
pub struct Ghost(Arc<[Whereabouts]>);

/// A ghost runs tick for tick, so its pauses are left out.
fn untimed(world: &World) -> Whereabouts {
    Whereabouts::of(world.view(), &Times::default())
}

impl Ghost {
    pub fn of_run(file: Arc<RunFile>) -> Result<Self, RunFileError> {
        let mut track = Vec::new();
        Verified::watching(file, |world, _| track.push(untimed(world)))?;
        Ok(Self(track.into()))
    }

    pub fn of_the_bot(mut world: World) -> Self {
        let mut track = vec![untimed(&world)];
        Bot::new(world.setup().seed.clone(), Skill::Expert, true)
            .play(&mut world, |_, world, _| track.push(untimed(world)));
        Self(track.into())
    }

    pub fn after(&self, elapsed: Ticks) -> Whereabouts {
        match (self.0.get(elapsed.0 as usize), self.0[self.0.len() - 1]) {
            (Some(&at), _) => at,
            (None, Whereabouts::In { .. }) => Whereabouts::Away,
            (None, end) => end,
        }
    }
}
