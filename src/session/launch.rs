//! The ways into a game or a replay.

use std::path::PathBuf;
use std::sync::Arc;

use super::lobby::{RaceStart, Withheld};
use super::presentation::Presentation;
use crate::rng::Seed;
use crate::rules::{DataError, Mode, Rules, Ticks};
use crate::run_file::{Clock, Playback, RunFile, RunFileError};
use crate::scenario::Scenario;
use crate::store::{StoreError, read_run, withholds_its_seed};

#[derive(Clone)]
pub enum Launch {
    Title,
    Run(Seeding, Option<Rival>),
    /// By other rules than the session's.
    By(Arc<Rules>, Box<Launch>),
    Resume,
    Hub,
    /// Counted from 0.
    Lesson(usize),
    Scenario(Box<Scenario>),
    Replay(NamedRun),
    /// Goes on from a tick of a file, as practice.
    TakeOver(NamedRun, Ticks, Clock),
    /// What a run's player saw after a tick, or at its end. Keys go on from there, and nothing is kept.
    Moment(NamedRun, Option<Ticks>),
    /// Someone else's game on the same server.
    Watch {
        name: String,
        from_the_lobby: bool,
    },
}

#[derive(Clone)]
pub enum Seeding {
    Random,
    Chosen(Seed),
    Daily,
    Race(RaceStart),
}

/// Whose ghost to race.
#[derive(Clone)]
pub enum Rival {
    Run(NamedRun),
    Best,
    Bot,
}

/// A run file, with its path for the sake of errors.
#[derive(Clone)]
pub struct NamedRun {
    pub path: PathBuf,
    pub file: Arc<RunFile>,
    pub withholds_its_seed: bool,
}

impl NamedRun {
    pub fn read(path: PathBuf) -> Result<Self, StoreError> {
        read_run(&path).map(|file| Self::new(path, file))
    }

    pub fn new(path: PathBuf, file: Arc<RunFile>) -> Self {
        Self { withholds_its_seed: withholds_its_seed(&path, &file), path, file }
    }

    /// Going on from it, or racing it, would give a hidden seed away.
    pub(super) fn require_an_open_seed(&self) -> Result<(), LaunchError> {
        if self.withholds_its_seed { Err(LaunchError::HiddenSeed(self.path.clone())) } else { Ok(()) }
    }

    /// Before its first tick.
    pub(super) fn start(&self) -> (Presentation, Playback) {
        let (mut presentation, playback) = Presentation::of(Arc::clone(&self.file));
        presentation.hides_seed = self.withholds_its_seed;
        (presentation, playback)
    }

    pub(super) fn to_launch_error(&self) -> impl Fn(RunFileError) -> LaunchError {
        |error| StoreError::with(&self.path)(error).into()
    }
}

#[derive(Debug, thiserror::Error)]
pub enum LaunchError {
    #[error(transparent)]
    StoreError(#[from] StoreError),
    #[error(transparent)]
    DataError(#[from] DataError),
    #[error(transparent)]
    Withheld(#[from] Withheld),
    #[error("`{0}` is not in a run just now")]
    NotPlaying(String),
    #[error("{0}")]
    Terms(String),
    #[error("there is no unfinished run to resume")]
    NothingToResume,
    #[error("there is no past run of this seed, difficulty, start and rules to race")]
    NoBest,
    #[error("{}: its seed is hidden until its run is over, so it cannot be raced or taken over yet", .0.display())]
    HiddenSeed(PathBuf),
    #[error("{}: its ghost ran the seed `{seed}`, and can race only that", path.display())]
    OtherSeed { path: PathBuf, seed: Seed },
    #[error("{}: its ghost played the mode `{mode}`, and can race only that", path.display())]
    OtherMode { path: PathBuf, mode: Mode },
}
