//! Feeding a file's commands back to a world, and checking that it goes as the file says.

use std::sync::Arc;

use super::read::{RunFile, RunFileError};
use super::record::{Fact, Summary};
use super::{Clock, Millis, Times};
use crate::rules::Ticks;
use crate::sim::{Commands, Event, World};

/// Whatever a file is played back into.
pub trait Replayed {
    fn world_and_times(&mut self) -> (&World, &mut Times);
}

/// A place in a run file.
#[derive(Clone, Debug)]
pub struct Playback {
    pub file: Arc<RunFile>,
    next: usize,
}

impl Playback {
    /// With the world before its first tick.
    pub fn start(file: Arc<RunFile>) -> (Self, World) {
        let world = World::new(Arc::clone(&file.rules), file.header.setup());
        (Self { file, next: 0 }, world)
    }

    /// Plays on until a tick, or the end of the run. `tick` must give the command to the world, and note any split.
    pub fn play_to<R: Replayed>(
        &mut self,
        run: &mut R,
        until: Ticks,
        mut tick: impl FnMut(&mut R, Commands),
    ) -> Result<(), RunFileError> {
        loop {
            let (world, times) = run.world_and_times();
            self.settle(world, times)?;
            if world.view().elapsed() >= until {
                return Ok(());
            }
            let Some(command) = self.cue(world, times) else { return Ok(()) };
            tick(run, command);
        }
    }

    /// Takes in all that the file says about the present tick.
    fn settle(&mut self, world: &World, times: &mut Times) -> Result<(), RunFileError> {
        let (view, entries) = (world.view(), &self.file.entries);
        while let Some(entry) = entries.get(self.next).filter(|entry| entry.ticks <= view.elapsed()) {
            let agrees = match entry.fact {
                _ if entry.ticks < view.elapsed() => false,
                Fact::Checkpoint(hash) => hash == world.checkpoint().to_le_bytes(),
                Fact::Summary(summary) => Summary::of(world) == Some(summary),
                Fact::Command(..) => break,
                _ => true,
            };
            if !agrees {
                return Err(RunFileError::Diverges(entry.ticks));
            }
            if let Fact::Paused { ms } = entry.fact {
                times.paused += Millis(ms.into());
            }
            if let Fact::StandIn { hero, is_on } = entry.fact {
                times.is_stood_in[hero] = is_on;
            }
            times.resumes += u32::from(entry.fact == Fact::Resumed);
            times.wall = entry.wall;
            self.next += 1;
        }
        match entries.get(self.next) {
            Some(entry) if view.outcome().is_some() => Err(RunFileError::Diverges(entry.ticks)),
            _ => Ok(()),
        }
    }

    /// What to give the next tick, once settled. None at the end of the run.
    fn cue(&mut self, world: &World, times: &mut Times) -> Option<Commands> {
        let (view, category) = (world.view(), self.file.header.category);
        match self.file.entries.get(self.next) {
            _ if view.outcome().is_some() => None,
            None if category.clock == Clock::Realtime || category.terms.party > 1 || view.player_is_free() => None,
            _ => {
                let mut commands = Commands::default();
                for entry in self.file.entries[self.next..].iter().take_while(|entry| entry.ticks == view.elapsed()) {
                    match entry.fact {
                        Fact::Command(hero, command) if commands.0[hero].is_none() => commands.0[hero] = Some(command),
                        Fact::Time if category.terms.party > 1 => {}
                        _ => break,
                    }
                    (self.next, times.wall) = (self.next + 1, entry.wall);
                }
                Some(commands)
            }
        }
    }
}

/// A run that has been replayed to its end.
pub struct Verified {
    pub file: Arc<RunFile>,
    pub world: World,
    pub times: Times,
}

impl Verified {
    pub fn new(file: Arc<RunFile>) -> Result<Self, RunFileError> {
        Self::watching(file, |_, _| {})
    }

    /// `watch` sees the world before the first tick and after each, with its events.
    pub fn watching(file: Arc<RunFile>, mut watch: impl FnMut(&World, &[Event])) -> Result<Self, RunFileError> {
        let (mut playback, world) = Playback::start(Arc::clone(&file));
        let mut run = Self { file, world, times: Times::default() };
        watch(&run.world, &[]);
        playback.play_to(&mut run, Ticks(u32::MAX), |run, command| {
            let events = run.world.tick(command);
            run.times.note_tick(run.world.view());
            watch(&run.world, &events);
        })?;
        Ok(run)
    }
}

impl Replayed for Verified {
    fn world_and_times(&mut self) -> (&World, &mut Times) {
        (&self.world, &mut self.times)
    }
}
