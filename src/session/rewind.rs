//! The last few seconds of a run, for the death screen and for watchers. It is a world and the commands since, which
//! costs far less to keep than a world for each tick.

use std::sync::Arc;

use crate::rules::Ticks;
use crate::sim::{Commands, World};

/// It reaches back at least this many ticks, and at most twice as many.
const REACH: usize = 50;

#[derive(Clone)]
pub struct Rewind {
    pub start: Arc<World>,
    /// The next start, and how many of the commands lead up to it.
    midway: (Arc<World>, usize),
    commands: Vec<Commands>,
}

impl Rewind {
    pub fn new(world: &World) -> Self {
        let start = Arc::new(world.clone());
        Self { midway: (Arc::clone(&start), 0), start, commands: Vec::new() }
    }

    /// To be called after each tick.
    pub fn note(&mut self, commands: Commands, world: &World) {
        self.commands.push(commands);
        if self.commands.len() == self.midway.1 + REACH {
            let (start, spent) = std::mem::replace(&mut self.midway, (Arc::new(world.clone()), REACH));
            self.start = start;
            self.commands.drain(..spent);
        }
    }

    /// Becomes a copy of what it was once copied from, by copying only what is new.
    pub fn follow(&mut self, original: &Self) {
        match original.commands.get(self.commands.len()..) {
            Some(new) if Arc::ptr_eq(&self.midway.0, &original.midway.0) => self.commands.extend(new),
            _ => *self = original.clone(),
        }
    }

    /// What brings a world of this run up to date, unless it is too far behind.
    pub fn since(&self, elapsed: Ticks) -> Option<&[Commands]> {
        self.commands.get(elapsed.0.checked_sub(self.start.view().elapsed().0)? as usize..)
    }

    /// The world after each of the latest ticks, the present one first.
    pub fn moments(&self) -> Vec<World> {
        let mut world = World::clone(&self.start);
        let after = |&command| {
            world.tick(command);
            world.clone()
        };
        let mut moments: Vec<World> = self.commands.iter().map(after).collect();
        moments.reverse();
        moments.truncate(REACH);
        moments
    }
}

#[test]
fn a_copy_that_follows_stays_the_same_as_its_original_however_seldom_it_looks() {
    use crate::dungeon::Setup;
    use crate::grid::Dir;
    use crate::rng::Seed;
    use crate::rules::Rules;
    use crate::sim::Command;

    for every in [1, 7, REACH, 3 * REACH] {
        let mut world = World::new(Rules::built_in(), Setup::new(Seed::from(1)));
        let mut original = Rewind::new(&world);
        let mut copy = original.clone();
        for tick in 1..=4 * REACH {
            let commands = Commands::from(Some(Command::Step(Dir::ALL[tick % 7])));
            world.tick(commands);
            original.note(commands, &world);
            if tick % every == 0 {
                copy.follow(&original);
                assert!(Arc::ptr_eq(&copy.start, &original.start), "at tick {tick}");
                assert_eq!(copy.commands, original.commands);
            }
        }
    }
}
