//! What lies beneath the screens, and how each launch sets it up.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::game::{Autosave, Game, Kind, Run};
use super::ghost::Ghost;
use super::launch::{Launch, LaunchError, NamedRun, Rival, Seeding};
use super::lobby::{Seat, Withheld};
use super::options::Options;
use super::player::Player;
use super::presentation::Presentation;
use super::replay::Replay;
use super::spectator::Spectator;
use crate::dungeon::Setup;
use crate::rng::Seed;
use crate::rules::{Mode, Percent, Rules, Ticks};
use crate::run_file::{Category, Clock, Header, Millis, Origin, Recorder, SeedKind};
use crate::scenario::{hub, lessons};
use crate::sim::{Command, Event, World};
use crate::store::{Fate, PastRun, Store, StoreError, day};
use crate::ui::screens::{Pause, Title, Visitor};
use crate::ui::words::game_time;
use crate::ui::{Preferences, Screen};

#[derive(Default)]
pub enum Stage {
    /// Beneath the title.
    #[default]
    Empty,
    Game(Box<Game>),
    Replay(Box<Replay>),
    Watching(Box<Spectator>),
}

impl Stage {
    pub fn game(&self) -> Option<&Game> {
        if let Self::Game(game) = self { Some(game) } else { None }
    }

    pub fn game_mut(&mut self) -> Option<&mut Game> {
        if let Self::Game(game) = self { Some(game) } else { None }
    }
}

/// A stage, and the screen that it begins under.
pub type Opened = (Stage, Option<Box<dyn Screen>>);

pub struct Launcher<'a> {
    pub rules: &'a Arc<Rules>,
    pub player: &'a mut Player,
    pub now: Duration,
}

impl Launcher<'_> {
    pub fn open(mut self, launch: Launch) -> Result<Opened, LaunchError> {
        let game = match launch {
            Launch::Title => return Ok((Stage::Empty, Some(Box::new(self.title())))),
            Launch::Replay(run) => return Ok((Stage::Replay(Box::new(Replay::open(run, self.now)?)), None)),
            Launch::Watch { name, from_the_lobby } => {
                let channel = self.player.seat().and_then(|seat| seat.tune_in(&name));
                let spectator = Spectator::new(channel.ok_or(LaunchError::NotPlaying(name))?, from_the_lobby);
                return Ok((Stage::Watching(Box::new(spectator)), None));
            }
            Launch::By(rules, launch) => return Launcher { rules: &rules, ..self }.open(*launch),
            Launch::Resume => return self.resume(self.player.store().and_then(Store::last_unfinished)),
            Launch::Run(Seeding::Daily, rival) => return self.daily(rival),
            Launch::Run(seeding, rival) => self.new_run(seeding, rival)?,
            Launch::TakeOver(run, tick, clock) => self.take_over(&run, tick, clock)?,
            Launch::Moment(run, tick) => self.moment(run, tick)?,
            Launch::Hub => self.hub(None)?,
            Launch::Lesson(number) => self.lesson(number)?,
            Launch::Scenario(scenario) => {
                let presentation = Presentation::staged((*scenario).clone(), self.player.options.preferences.clock);
                self.game(Kind::Scenario(scenario), presentation)
            }
        };
        Ok(self.begin(game))
    }

    fn begin(&self, game: Game) -> Opened {
        let screen = game.first_screen(self.now);
        (Stage::Game(Box::new(game)), screen)
    }

    fn game(&self, kind: Kind, presentation: Presentation) -> Game {
        Game::new(kind, presentation, self.player.options.tempo, self.now)
    }

    fn origin(&self) -> Origin {
        if self.player.seat().is_some() { Origin::Hosted } else { Origin::Local }
    }

    fn title(&self) -> Title {
        let (store, seat) = (self.player.store(), self.player.seat());
        let is_a_newcomer = (store.is_some() || seat.is_some()) && self.player.options.profile.discoveries.is_empty();
        let visitor = seat.map(|seat| Visitor { name: seat.name().to_owned(), is_a_guest: seat.is_a_guest() });
        Title::new(store.and_then(what_would_continue), is_a_newcomer, visitor, self.now)
    }

    fn hub(&self, news: Option<&str>) -> Result<Game, LaunchError> {
        let (mut scenario, mut npcs) = hub(self.rules)?;
        if let Some(last) = self.player.store().and_then(|store| store.past_runs().ok()?.into_iter().next()) {
            let (level, time) = (last.level.to_string(), game_time(last.time.tenths()));
            for npc in &mut npcs {
                let remark = npc.remarks.get(last.fate.outcome());
                npc.remark = remark.map(|remark| remark.replace("{level}", &level).replace("{time}", &time));
            }
        }
        scenario.world.equip(self.player.options.start, &self.player.known_ingredients());
        let mut presentation = Presentation::staged(scenario, self.player.options.preferences.clock);
        if let Some(news) = news {
            presentation.announce(news);
        }
        Ok(self.game(Kind::Hub(npcs), presentation))
    }

    /// Always on the turn clock, so that there is time to read. After the last comes the hub.
    fn lesson(&self, number: usize) -> Result<Game, LaunchError> {
        match lessons(self.rules)?.into_iter().nth(number) {
            Some(lesson) => Ok(self.game(Kind::Lesson(number), Presentation::staged(lesson, Clock::Turn))),
            None => self.hub(Some("That was the last lesson. This is the hub: nothing here is needed to play.")),
        }
    }

    fn salted_daily(&self) -> Option<Seed> {
        self.player.seat()?.daily(self.player.date(self.now), self.player.options.preferences.mode)
    }

    /// A server's daily is a secret until a player's ranked attempt is over. A ghost or a second try would show it.
    fn daily(mut self, rival: Option<Rival>) -> Result<Opened, LaunchError> {
        if let Some((seed, store)) = self.salted_daily().zip(self.player.store()) {
            let attempts: Vec<PastRun> = store.past_runs()?.into_iter().filter(|run| run.header.seed == seed).collect();
            if let Some(unfinished) = attempts.iter().find(|run| run.seed().is_none() && run.file.exists()) {
                return self.resume(Some(unfinished.file.clone()));
            } else if attempts.is_empty() && rival.is_some() {
                return Err(Withheld::Spoiler.into());
            }
        }
        let game = self.new_run(Seeding::Daily, rival)?;
        Ok(self.begin(game))
    }

    fn new_run(&mut self, seeding: Seeding, rival: Option<Rival>) -> Result<Game, LaunchError> {
        let rules = &Arc::clone(match &rival {
            // By any other rules its seed would be another dungeon.
            Some(Rival::Run(run)) => &run.file.rules,
            _ => self.rules,
        });
        let (options, started) = (&self.player.options, self.player.date(self.now));
        let (preferences, tempo, start) = match &seeding {
            // Everyone races on the same terms.
            Seeding::Race(race) => (race.terms, Percent::WHOLE, Options::default().start),
            _ => (options.preferences, options.tempo, options.start),
        };
        let (seed, seed_kind) = match seeding {
            Seeding::Chosen(seed) => (rules.typed_seed(seed), SeedKind::Chosen),
            Seeding::Daily => {
                (self.salted_daily().unwrap_or(Seed::daily(&day(started, preferences.mode))), SeedKind::Daily)
            }
            Seeding::Race(race) => (race.seed, SeedKind::Race),
            Seeding::Random => (self.player.random_seed(rules), SeedKind::Random),
        };
        // A ghost shows the way, so with one the dungeon is no longer unseen.
        let seed_kind = if rival.is_some() { SeedKind::Chosen } else { seed_kind };
        let Preferences { mode, difficulty, terms, .. } = preferences;
        rules.terms.allow(mode, terms).map_err(LaunchError::Terms)?;
        let setup = Setup { seed: seed.clone(), mode, difficulty, start, terms };
        let category = Category::new(&setup, preferences.clock, tempo.0, seed_kind);
        let header = Header { seed: seed.clone(), category, origin: self.origin(), started };
        let world = World::new(Arc::clone(rules), setup);
        let ghost = rival.as_ref().map(|rival| self.ghost_of(rival, &header, &world)).transpose()?;

        let autosave = Autosave::new(header.clone(), rules, Recorder::new(&header, rules), None);
        let again = Launch::Run(Seeding::Chosen(seed), rival);
        let run = Run::new(autosave, again, ghost, self.player.seat().is_some_and(Seat::is_a_guest));
        Ok(Game::new(Kind::Run(Box::new(run)), Presentation::new(world, preferences.clock), tempo, self.now))
    }

    fn ghost_of(&self, rival: &Rival, header: &Header, world: &World) -> Result<Ghost, LaunchError> {
        let run = match rival {
            Rival::Bot => return Ok(Ghost::of_the_bot(world.clone())),
            Rival::Run(run) => run.clone(),
            Rival::Best => {
                let store = self.player.store().ok_or(LaunchError::NoBest)?;
                NamedRun::read(store.best_run_of(header, &self.rules.fingerprint())?.ok_or(LaunchError::NoBest)?)?
            }
        };
        run.require_an_open_seed()?;
        if run.file.header.seed != header.seed {
            return Err(LaunchError::OtherSeed { seed: run.file.header.seed.clone(), path: run.path });
        } else if run.file.header.category.mode != header.category.mode {
            return Err(LaunchError::OtherMode { mode: run.file.header.category.mode, path: run.path });
        }
        Ghost::of_run(Arc::clone(&run.file)).map_err(run.to_launch_error())
    }

    /// In real time it begins paused.
    fn resume(&mut self, path: Option<PathBuf>) -> Result<Opened, LaunchError> {
        let (store, path) = self.player.store().zip(path).ok_or(LaunchError::NothingToResume)?;
        let (live, file) = store.reopen(&path)?;
        let (mut presentation, mut playback) = Presentation::of(Arc::clone(&file));
        presentation.skip_to(&mut playback, Ticks(u32::MAX), |_, _, _| {}).map_err(StoreError::with(&path))?;

        self.player.options.adopt(&file.header);
        let (recorder, header) = Recorder::continuing(&file, &presentation.world, self.origin());
        let is_carried_on = file.carried_on_from.is_some() || header.origin != file.header.origin;
        let autosave = Autosave::new(header, &file.rules, recorder, Some(live));
        let again = Launch::Run(Seeding::Chosen(file.header.seed.clone()), None);
        let game = self.game(Kind::Run(Box::new(Run::resumed(autosave, again, is_carried_on))), presentation);
        let pause = game.is_timed().then(|| Box::new(Pause::default()) as Box<dyn Screen>);
        let (stage, screen) = self.begin(game);
        Ok((stage, screen.or(pause)))
    }

    /// The new file starts with the old one's commands, so that it too replays from the first tick.
    fn take_over(&self, run: &NamedRun, tick: Ticks, clock: Clock) -> Result<Game, LaunchError> {
        run.require_an_open_seed()?;
        let old = &run.file.header;
        let category = Category::new(&old.setup(), clock, old.category.tempo, old.category.seed_kind);
        let header = Header { category, origin: Origin::Practice, started: self.player.date(self.now), ..old.clone() };
        let mut recorder = Recorder::new(&header, &run.file.rules);
        let mut presentation = stopped_at(run, tick, |pause, command, Presentation { world, times, .. }, events| {
            if pause > Millis(0) {
                recorder.paused(Ticks(world.view().elapsed().0 - 1), times.wall, pause);
            }
            recorder.note(command, world, events, times.wall);
        })?;
        (presentation.clock, recorder.has_commands) = (clock, false);
        let autosave = Autosave::new(header, &run.file.rules, recorder, None);
        let practice = Run::new(autosave, Launch::TakeOver(run.clone(), tick, clock), None, false);
        Ok(Game::new(Kind::Run(Box::new(practice)), presentation, Percent(category.tempo), self.now))
    }

    fn moment(&self, run: NamedRun, tick: Option<Ticks>) -> Result<Game, LaunchError> {
        let presentation = stopped_at(&run, tick.unwrap_or(Ticks(u32::MAX)), |_, _, _, _| {})?;
        let (reached, tempo) = (presentation.view().elapsed(), Percent(run.file.header.category.tempo));
        if let Some(Ticks(tick)) = tick.filter(|&tick| tick > reached) {
            return Err(
                StoreError::with(&run.path)(format!("it has no tick {tick}: it ends at tick {}", reached.0)).into()
            );
        }
        Ok(Game::new(Kind::Moment(run, reached), presentation, tempo, self.now))
    }
}

/// A run just after a tick, without any pause that followed it. `watch` sees each tick, and the pause before it.
fn stopped_at(
    run: &NamedRun,
    tick: Ticks,
    mut watch: impl FnMut(Millis, Option<Command>, &Presentation, &[Event]),
) -> Result<Presentation, LaunchError> {
    let ((mut presentation, mut playback), mut paused) = (run.start(), Millis(0));
    let watch = |command, presentation: &Presentation, events: &[Event]| {
        let pause = presentation.times.paused.since(std::mem::replace(&mut paused, presentation.times.paused));
        watch(pause, command, presentation, events);
    };
    presentation.skip_to(&mut playback, tick, watch).map_err(run.to_launch_error())?;
    presentation.times.paused = paused;
    Ok(presentation)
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
