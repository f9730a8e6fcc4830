//! Another run of the same seed to race. It is worked out beforehand, and never meets the simulation.

use std::sync::Arc;

use crate::bot::{Bot, Skill};
use crate::rules::Ticks;
use crate::run_file::{RunFile, RunFileError, Times, Verified};
use crate::sim::World;
use crate::ui::Whereabouts;

pub struct Ghost {
    /// Where it was after each tick.
    track: Vec<Whereabouts>,
    pub times: Times,
}

/// A ghost runs tick for tick, so its pauses are left out.
fn untimed(world: &World) -> Whereabouts {
    Whereabouts::of(world.view(), &Times::default())
}

impl Ghost {
    pub fn of_run(file: Arc<RunFile>) -> Result<Self, RunFileError> {
        let mut track = Vec::new();
        let Verified { times, .. } = Verified::watching(file, |world, _| track.push(untimed(world)))?;
        Ok(Self { track, times })
    }

    pub fn of_the_bot(mut world: World) -> Self {
        let (mut track, mut times) = (vec![untimed(&world)], Times::default());
        Bot::new(world.setup().seed.clone(), Skill::Expert, true).play(&mut world, |_, world, _| {
            track.push(untimed(world));
            times.note_tick(world.view());
        });
        Self { track, times }
    }

    pub fn after(&self, elapsed: Ticks) -> Whereabouts {
        match (self.track.get(elapsed.0 as usize), self.track[self.track.len() - 1]) {
            (Some(&at), _) => at,
            (None, Whereabouts::In { .. }) => Whereabouts::Away,
            (None, end) => end,
        }
    }
}
