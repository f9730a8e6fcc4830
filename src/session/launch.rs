//! The ways into a game or a replay.

use std::path::PathBuf;
use std::sync::Arc;

use super::autosave::Autosave;
use super::game::Game;
use super::ghost::Ghost;
use super::lobby::{Seat, Withheld};
use super::presentation::Presentation;
use super::replay::Replay;
use super::{Session, Stage};
use crate::dungeon::Setup;
use crate::rng::Seed;
use crate::rules::{DataError, Mode, Percent, Ticks};
use crate::run_file::{Category, Clock, Header, Millis, Origin, Recorder, RunFile, RunFileError, SeedKind};
use crate::scenario::Scenario;
use crate::sim::World;
use crate::store::{Fate, PastRun, Store, StoreError, day, read_run};
use crate::ui::screens::{Title, Visitor};

#[derive(Clone)]
pub enum Launch {
    Title,
    Run(Seeding, Option<Rival>),
    Resume,
    Hub,
    /// Counted from 0.
    Lesson(usize),
    Scenario(Box<Scenario>),
    Replay(NamedRun),
    /// Goes on from a tick of a file, as practice.
    TakeOver(NamedRun, Ticks, Clock),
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
    Race(Seed),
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
}

impl NamedRun {
    pub fn read(path: PathBuf) -> Result<Self, StoreError> {
        Ok(Self { file: read_run(&path)?, path })
    }

    fn to_launch_error(&self) -> impl Fn(RunFileError) -> LaunchError {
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
    #[error("there is no unfinished run to resume")]
    NothingToResume,
    #[error("there is no past run of this seed, difficulty, start and rules to race")]
    NoBest,
    #[error("{}: its ghost ran the seed `{seed}`, and can race only that", path.display())]
    OtherSeed { path: PathBuf, seed: Seed },
}

impl Session {
    pub(super) fn open(&mut self, launch: Launch) -> Result<(), LaunchError> {
        self.stage = match launch.clone() {
            Launch::Title => {
                let is_a_newcomer = (self.store.is_some() || self.options.seat.is_some())
                    && self.options.profile.discoveries.is_empty();
                let visitor = self
                    .options
                    .seat
                    .as_ref()
                    .map(|seat| Visitor { name: seat.name().to_owned(), is_a_guest: seat.is_a_guest() });
                Stage::Title(Title::new(self.store.as_ref().and_then(what_would_continue), is_a_newcomer, visitor))
            }
            Launch::Hub => Stage::Game(Box::new(self.enter_hub()?)),
            Launch::Lesson(number) => Stage::Game(Box::new(self.begin_lesson(number)?)),
            Launch::Run(Seeding::Daily, _) if self.unfinished_daily()?.is_some() => {
                return self.resume(self.unfinished_daily()?);
            }
            Launch::Run(Seeding::Daily, Some(_)) if self.daily_attempts()?.is_some_and(|runs| runs.is_empty()) => {
                return Err(Withheld::Spoiler.into());
            }
            Launch::Watch { name, from_the_lobby } => Stage::Watching(Box::new(self.tune_in(&name, from_the_lobby)?)),
            Launch::Run(seeding, rival) => Stage::Game(Box::new(self.new_run(seeding, rival)?)),
            Launch::Resume => return self.resume(self.store.as_ref().and_then(Store::last_unfinished)),
            Launch::Replay(run) => Stage::Replay(
                Box::new(Replay::open(Arc::clone(&run.file), self.now).map_err(run.to_launch_error())?),
                run.clone(),
            ),
            Launch::TakeOver(run, tick, clock) => Stage::Game(Box::new(self.take_over(&run, tick, clock)?)),
            Launch::Scenario(scenario) => {
                let presentation = Presentation::staged(*scenario, self.options.preferences.clock);
                Stage::Game(Box::new(Game::new(presentation, None, self.options.tempo, launch, self.now)))
            }
        };
        self.screens.clear();
        self.left_lobby = None;
        self.heed_the_world();
        Ok(())
    }

    pub(super) fn date(&self) -> i64 {
        self.options.date + self.now.as_secs() as i64
    }

    /// A server's have enough digits that nobody can find one by trying them all against what they see.
    pub(super) fn random_seed(&mut self) -> Seed {
        Seed::spoken(&self.rules.descent.seed_words, if self.options.seat.is_some() { 8 } else { 2 }, &mut self.seeds)
    }

    fn salted_daily(&self) -> Option<Seed> {
        self.options.seat.as_ref()?.daily(self.date(), self.options.preferences.mode)
    }

    /// The player's runs of today's salted daily, if there is one.
    fn daily_attempts(&self) -> Result<Option<Vec<PastRun>>, StoreError> {
        let Some((seed, store)) = self.salted_daily().zip(self.store.as_ref()) else { return Ok(None) };
        Ok(Some(store.past_runs()?.into_iter().filter(|run| run.header.seed == seed).collect()))
    }

    /// A second try at a server's daily would show the dungeon while the ranked one could still be resumed.
    fn unfinished_daily(&self) -> Result<Option<PathBuf>, StoreError> {
        let attempts = self.daily_attempts()?.into_iter().flatten();
        Ok(attempts.filter(|run| run.seed().is_none()).map(|run| run.file).find(|file| file.exists()))
    }

    /// A race against a run's ghost, in its category.
    pub(super) fn against(&mut self, run: NamedRun) -> Launch {
        self.options.adopt(&run.file.header);
        Launch::Run(Seeding::Chosen(run.file.header.seed.clone()), Some(Rival::Run(run)))
    }

    fn new_run(&mut self, seeding: Seeding, rival: Option<Rival>) -> Result<Game, LaunchError> {
        let (seed, seed_kind) = match seeding.clone() {
            Seeding::Chosen(seed) => (seed, SeedKind::Chosen),
            Seeding::Daily => (
                self.salted_daily().unwrap_or(Seed::daily(&day(self.date(), self.options.preferences.mode))),
                SeedKind::Daily,
            ),
            Seeding::Race(seed) => (seed, SeedKind::Race),
            Seeding::Random => (self.random_seed(), SeedKind::Random),
        };
        // A ghost shows the way, so with one the dungeon is no longer unseen.
        let seed_kind = if rival.is_some() { SeedKind::Chosen } else { seed_kind };
        let (preferences, tempo) = (self.options.preferences, self.options.tempo);
        let setup = Setup {
            seed: seed.clone(),
            mode: preferences.mode,
            difficulty: preferences.difficulty,
            start: self.options.start,
        };
        let category = Category::new(&setup, preferences.clock, tempo.0, seed_kind);
        let origin = if self.options.seat.is_some() { Origin::Hosted } else { Origin::Local };
        let header = Header { seed: seed.clone(), category, origin, started: self.date() };
        let world = World::new(Arc::clone(&self.rules), setup);
        let ghost = rival.as_ref().map(|rival| self.ghost_of(rival, &header, &world)).transpose()?;

        let mut autosave = Autosave::new(header.clone(), &self.rules, Recorder::new(&header, &self.rules), None);
        autosave.is_a_guests = self.options.seat.as_ref().is_some_and(Seat::is_a_guest);
        let again = Launch::Run(Seeding::Chosen(seed), rival);
        let mut game = Game::new(Presentation::new(world, preferences.clock), Some(autosave), tempo, again, self.now);
        game.race_against(ghost);
        Ok(game)
    }

    fn ghost_of(&self, rival: &Rival, header: &Header, world: &World) -> Result<Ghost, LaunchError> {
        let run = match rival {
            Rival::Bot => return Ok(Ghost::of_the_bot(world.clone())),
            Rival::Run(run) => run.clone(),
            Rival::Best => NamedRun::read(
                self.store
                    .as_ref()
                    .ok_or(LaunchError::NoBest)?
                    .best_run_of(header, &self.rules.fingerprint())?
                    .ok_or(LaunchError::NoBest)?,
            )?,
        };
        if run.file.header.seed != header.seed {
            return Err(LaunchError::OtherSeed { seed: run.file.header.seed.clone(), path: run.path });
        }
        Ghost::of_run(Arc::clone(&run.file)).map_err(run.to_launch_error())
    }

    fn resume(&mut self, path: Option<PathBuf>) -> Result<(), LaunchError> {
        let (store, path) = self.store.as_ref().zip(path).ok_or(LaunchError::NothingToResume)?;
        let (live, file) = store.reopen(&path)?;
        let (mut presentation, mut playback) = Presentation::of(Arc::clone(&file));
        presentation.replay_to(&mut playback, Ticks(u32::MAX), |_, _, _| {}).map_err(StoreError::with(&path))?;

        self.options.adopt(&file.header);
        let autosave = Autosave::new(
            file.header.clone(),
            &file.rules,
            Recorder::continuing(&file, &presentation.world),
            Some(live),
        );
        let again = Launch::Run(Seeding::Chosen(file.header.seed.clone()), None);
        self.stage =
            Stage::Game(Box::new(Game::new(presentation, Some(autosave), self.options.tempo, again, self.now)));
        self.screens.clear();
        self.heed_the_world();
        self.pause();
        Ok(())
    }

    /// The new file starts with the old one's commands, so that it too replays from the first tick.
    fn take_over(&mut self, run: &NamedRun, tick: Ticks, clock: Clock) -> Result<Game, LaunchError> {
        let (old, again) = (&run.file.header, Launch::TakeOver(run.clone(), tick, clock));
        let category = Category::new(&old.setup(), clock, old.category.tempo, old.category.seed_kind);
        let header = Header { category, origin: Origin::Practice, started: self.date(), ..old.clone() };
        let (mut recorder, mut paused) = (Recorder::new(&header, &run.file.rules), Millis(0));
        let (mut presentation, mut playback) = Presentation::of(Arc::clone(&run.file));
        let record = |command, presentation: &Presentation, events: &[_]| {
            let pause = presentation.times.paused.since(std::mem::replace(&mut paused, presentation.times.paused));
            if pause > Millis(0) {
                recorder.paused(Ticks(presentation.view().elapsed().0 - 1), presentation.times.wall, pause);
            }
            recorder.note(command, &presentation.world, events, presentation.times.wall);
        };
        presentation.replay_to(&mut playback, tick, record).map_err(run.to_launch_error())?;
        (presentation.times.paused, presentation.clock) = (paused, clock);
        recorder.has_commands = false;
        Ok(Game::new(
            presentation,
            Some(Autosave::new(header, &run.file.rules, recorder, None)),
            Percent(category.tempo),
            again,
            self.now,
        ))
    }
}

/// Which run `Continue` would bring back, in words.
fn what_would_continue(store: &Store) -> Option<String> {
    let (last, runs) = (store.last_unfinished()?, store.past_runs().unwrap_or_default());
    let others = runs.iter().filter(|run| run.fate == Fate::Unfinished && run.file != last).count();
    let others = if others > 0 { format!(" {others} more after it.") } else { String::new() };
    let about = |run: &PastRun| {
        format!(
            "Your {}, on level {}.{others}",
            if run.header.category.mode == Mode::Run { "run" } else { "expedition" },
            run.level
        )
    };
    Some(runs.iter().find(|run| run.file == last).map_or("Your unfinished run.".to_owned(), about))
}
