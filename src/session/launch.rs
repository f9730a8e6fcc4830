//! The ways into a game or a replay.

use std::path::PathBuf;
use std::sync::Arc;

use super::lobby::{RaceStart, Withheld};
use super::presentation::Presentation;
use crate::dungeon::Dungeon;
use crate::rng::Seed;
use crate::rules::{DataError, Mode, Rules, Ticks};
use crate::run_file::{Clock, Playback, RunFile, RunFileError, Verified};
use crate::scenario::{Practice, Scenario, Target};
use crate::sim::{Event, HeroId, Progress, World};
use crate::store::{Cup, StoreError, read_run, withholds_its_seed};

#[derive(Clone)]
pub enum Launch {
    Title,
    Run(Seeding, Option<Rival>),
    /// By other rules than the session's.
    By(Arc<Rules>, Box<Launch>),
    Resume,
    /// By its name, or the only one that is open.
    Cup(Option<String>),
    Party(Joining),
    Hub,
    /// Counted from 0.
    Lesson(usize),
    Scenario(Box<Scenario>),
    Practice(Box<Practice>),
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
pub enum Joining {
    /// A new party. With no seed, a random one.
    Open {
        seed: Option<Seed>,
        shot_clock: Option<u32>,
    },
    Code(String),
    /// The party that had this code, once its run is over.
    Again {
        code: String,
        shot_clock: Option<u32>,
    },
}

#[derive(Clone)]
pub enum Seeding {
    Random,
    Chosen(Seed),
    Daily,
    Race(RaceStart),
    Cup(Cup),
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
    /// Whose eyes it is seen through.
    pub hero: HeroId,
}

impl NamedRun {
    pub fn read(path: PathBuf) -> Result<Self, StoreError> {
        read_run(&path).map(|file| Self::new(path, file))
    }

    pub fn new(path: PathBuf, file: Arc<RunFile>) -> Self {
        Self { withholds_its_seed: withholds_its_seed(&path, &file), path, file, hero: HeroId::FIRST }
    }

    /// Counted from 1.
    pub fn seen_from(self, seat: u8) -> Result<Self, StoreError> {
        match self.file.header.category.terms.party {
            most if (1..=most).contains(&seat) => Ok(Self { hero: HeroId::at(usize::from(seat) - 1), ..self }),
            most => Err(StoreError::with(&self.path)(format!("it has no seat {seat}: its last is {most}"))),
        }
    }

    pub fn require_an_open_seed(&self) -> Result<(), LaunchError> {
        if self.withholds_its_seed { Err(LaunchError::HiddenSeed(self.path.clone())) } else { Ok(()) }
    }

    /// Whether it can be gone on from, or raced. That would give a hidden seed away.
    pub(super) fn require_an_open_lone_run(&self) -> Result<(), LaunchError> {
        self.require_an_open_seed()?;
        match self.file.header.category.terms.party {
            1 => Ok(()),
            _ => Err(LaunchError::OfAParty(self.path.clone())),
        }
    }

    /// From the moment that it first came to a place, with all that it held then.
    pub fn practice_of(&self, target: &Target) -> Result<Practice, LaunchError> {
        self.require_an_open_lone_run()?;
        let lacking = |place| StoreError::with(&self.path)(format!("it never came to {place}"));
        let (rules, setup) = (&self.file.rules, self.file.header.setup());
        let places = target.find_in(rules, &Dungeon::generate(rules, setup)).map_err(lacking)?;
        let mut arrival = None;
        let watch = |world: &World, _: &[Event]| {
            let is_there = |it: &Progress| places.contains(&(it.level(), it.room()));
            if arrival.is_none() && world.view().progress().is_some_and(is_there) {
                arrival = Some(world.clone());
            }
        };
        Verified::watching(Arc::clone(&self.file), watch).map_err(self.to_launch_error())?;
        Ok(Practice::from_here(arrival.ok_or_else(|| lacking(target.in_words(rules)))?, target.stretch()))
    }

    /// Before its first tick.
    pub(super) fn start(&self) -> (Presentation, Playback) {
        let (mut presentation, playback) = Presentation::of(Arc::clone(&self.file));
        (presentation.hides_seed, presentation.hero) = (self.withholds_its_seed, self.hero);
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
    #[error("that needs a server")]
    NoServer,
    #[error("you have had all {0} of your attempts at this cup")]
    NoAttempts(u32),
    #[error("{}: it is a party's run, which one player cannot race or take over", .0.display())]
    OfAParty(PathBuf),
    #[error("{0}")]
    Terms(String),
    #[error("{0}")]
    NoSuchPlace(String),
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
