//! Another run of the same seed to race. It is worked out beforehand, and never meets the simulation.

use std::sync::Arc;

use crate::bot::{Bot, Skill};
use crate::rules::Ticks;
use crate::run_file::{Flaw, RunFile, Times, Verified};
use crate::sim::{Outcome, View, World};
use crate::ui::Whereabouts;

/// Where it was after each tick.
#[derive(Clone)]
pub struct Ghost(Arc<[Whereabouts]>);

pub fn whereabouts(view: View, times: &Times) -> Whereabouts {
    let (level, room) = view.progress().map_or((0, 0), |progress| (progress.level, progress.room));
    match view.outcome() {
        None => Whereabouts::In { level, room, at: view.player().body.at },
        Some(Outcome::Won(_)) => Whereabouts::Won(times.ranked(view)),
        Some(Outcome::Died(_)) => Whereabouts::Died { level },
    }
}

/// A ghost runs tick for tick, so its pauses are left out.
fn untimed(world: &World) -> Whereabouts {
    whereabouts(world.view(), &Times::default())
}

impl Ghost {
    pub fn of_run(file: Arc<RunFile>) -> Result<Self, Flaw> {
        let mut track = Vec::new();
        Verified::watching(file, |world| track.push(untimed(world)))?;
        Ok(Self(track.into()))
    }

    pub fn of_the_bot(mut world: World) -> Self {
        let mut track = vec![untimed(&world)];
        Bot::new(Skill::Expert, true).play(&mut world, |_, world, _| track.push(untimed(world)));
        Self(track.into())
    }

    pub fn after(&self, elapsed: Ticks) -> Whereabouts {
        match (self.0.get(elapsed.0 as usize), self.0[self.0.len() - 1]) {
            (Some(&at), _) => at,
            (None, Whereabouts::In { level, .. }) => Whereabouts::Away { level },
            (None, end) => end,
        }
    }
}
