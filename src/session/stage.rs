//! What lies beneath the screens, and how each launch sets it up.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::autosave::Autosave;
use super::game::{Attempt, Game, Kind, Run};
use super::ghost::Ghost;
use super::launch::{Joining, Launch, LaunchError, NamedRun, Rival, Seeding};
use super::lobby::{Invitation, Joined, Place, Plan, Seat, Withheld};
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
use crate::sim::{Commands, Event, World};
use crate::store::{Fate, PastRun, Store, StoreError, day, last_written};
use crate::ui::screens::{GatheringScreen, Pause, Title, Visitor};
use crate::ui::words::game_time;
use crate::ui::{OwnParty, Preferences, Screen};

#[derive(Default)]
pub enum Stage {
    /// Beneath the title.
    #[default]
    Empty,
    Game(Box<Game>),
    Replay(Box<Replay>),
    Watching(Box<Spectator>),
    /// Beneath the screen of a party that has yet to set out.
    Gathering(Invitation),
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
                let spectator = Spectator::new(self.seat()?.watch(&name)?, from_the_lobby);
                return Ok((Stage::Watching(Box::new(spectator)), None));
            }
            Launch::By(rules, launch) => return Launcher { rules: &rules, ..self }.open(*launch),
            Launch::Resume => match self.party_to_continue() {
                Some(party) => return self.party(Joining::Code(party.code)),
                None => return self.resume(self.player.store().and_then(Store::last_unfinished)),
            },
            Launch::Party(joining) => return self.party(joining),
            Launch::Cup(name) => return self.cup(name.as_deref()),
            Launch::Run(Seeding::Daily, rival) => return self.daily(rival),
            Launch::Run(seeding, rival) => self.new_run(seeding, rival)?,
            Launch::TakeOver(run, tick, clock) => self.take_over(&run, tick, clock)?,
            Launch::Moment(run, tick) => self.moment(run, tick)?,
            Launch::Practice(practice) => {
                let options = &self.player.options;
                let presentation = Presentation::of_practice(practice.world.clone(), options.preferences.clock);
                let category = options.category_of_practice(practice.world.setup());
                self.game(Kind::Practice(Box::new(Attempt::new(*practice, category, &options.profile))), presentation)
            }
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

    fn seat(&self) -> Result<&Seat, LaunchError> {
        self.player.seat().ok_or(LaunchError::NoServer)
    }

    fn origin(&self) -> Origin {
        if self.player.seat().is_some() { Origin::Hosted } else { Origin::Local }
    }

    fn title(&self) -> Title {
        let (store, seat) = (self.player.store(), self.player.seat());
        let is_a_newcomer = (store.is_some() || seat.is_some()) && self.player.options.profile.discoveries.is_empty();
        let visitor = seat.map(|seat| Visitor { name: seat.name().to_owned(), is_a_guest: seat.is_a_guest() });
        let party =
            self.party_to_continue().map(|party| format!("Your party's run with {}.", party.friends.join(", ")));
        Title::new(party.or_else(|| store.and_then(what_would_continue)), is_a_newcomer, visitor, self.now)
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

    /// If it was played later than any run of the player's own.
    fn party_to_continue(&self) -> Option<OwnParty> {
        let party = self.player.seat()?.parties().into_iter().next()?;
        let own = self.player.store().and_then(Store::last_unfinished);
        own.is_none_or(|own| last_written(&own) <= party.played).then_some(party)
    }

    fn party(mut self, joining: Joining) -> Result<Opened, LaunchError> {
        let mut open = |seed: Option<Seed>, shot_clock, again: Option<&str>| {
            let mut header = self.header(self.rules, seed.map_or(Seeding::Random, Seeding::Chosen));
            header.category.terms.party = 2;
            self.rules.terms.allow(header.category.mode, header.category.terms).map_err(LaunchError::Terms)?;
            header.category.terms.party = 1;
            let (plan, Player { options, seeds, .. }) =
                (Plan { rules: Arc::clone(self.rules), header, shot_clock }, &mut *self.player);
            Ok::<_, LaunchError>(options.seat.as_ref().ok_or(LaunchError::NoServer)?.open_a_party(plan, again, seeds)?)
        };
        let joined = match joining {
            Joining::Open { seed, shot_clock } => open(seed, shot_clock, None)?,
            Joining::Again { code, shot_clock } => open(None, shot_clock, Some(&code))?,
            Joining::Code(code) => self.seat()?.join_a_party(&code, self.player.date(self.now), self.now)?,
        };
        Ok(match joined {
            Joined::Playing(place) => self.take(place),
            Joined::Gathering(invitation) => {
                let screen = GatheringScreen::new(invitation.muster());
                (Stage::Gathering(invitation), Some(Box::new(screen)))
            }
        })
    }

    pub fn take(&mut self, place: Place) -> Opened {
        self.player.options.adopt(&place.party.header);
        self.begin(Game::of_a_party(place, self.player.seat().is_some_and(Seat::is_a_guest), self.now))
    }

    /// An attempt that is unfinished is gone on with.
    fn cup(mut self, name: Option<&str>) -> Result<Opened, LaunchError> {
        let cup = self.seat()?.open_cup(name, self.player.date(self.now))?;
        let mut attempts = self.player.store().map_or(Ok(Vec::new()), Store::past_runs)?;
        attempts.retain(|run| cup.has_an_attempt_in(&run.header));
        if let Some(unfinished) = attempts.iter().find(|run| run.fate == Fate::Unfinished && run.file.exists()) {
            return self.resume(Some(unfinished.file.clone()));
        } else if attempts.len() >= cup.attempts as usize {
            return Err(LaunchError::NoAttempts(cup.attempts));
        }
        let news = format!("The cup {}: attempt {} of {}.", cup.name, attempts.len() + 1, cup.attempts);
        let mut game = self.new_run(Seeding::Cup(cup), None)?;
        game.hint(&news);
        Ok(self.begin(game))
    }

    /// What a retry opens. A cup's seed cannot be had any other way.
    fn again(&self, header: &Header, rival: Option<Rival>) -> Launch {
        let mut cups = self.player.seat().into_iter().flat_map(|seat| seat.registry().cups());
        match cups.find(|cup| cup.has_an_attempt_in(header)) {
            Some(cup) => Launch::Cup(Some(cup.name)),
            None => Launch::Run(Seeding::Chosen(header.seed.clone()), rival),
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

    fn header(&mut self, rules: &Rules, seeding: Seeding) -> Header {
        let (options, started, origin) = (&self.player.options, self.player.date(self.now), self.origin());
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
            Seeding::Cup(cup) => return Header { seed: cup.seed, category: cup.category, origin, started },
        };
        let Preferences { mode, difficulty, terms, clock } = preferences;
        let setup = Setup { seed, mode, difficulty, start, terms };
        Header { category: Category::new(&setup, clock, tempo.0, seed_kind), seed: setup.seed, origin, started }
    }

    fn new_run(&mut self, seeding: Seeding, rival: Option<Rival>) -> Result<Game, LaunchError> {
        self.player.seat().map_or(Ok(()), Seat::may_begin)?;
        let rules = &Arc::clone(match &rival {
            // By any other rules its seed would be another dungeon.
            Some(Rival::Run(run)) => &run.file.rules,
            _ => self.rules,
        });
        let mut header = self.header(rules, seeding);
        if rival.is_some() {
            // A ghost shows the way, so with one the dungeon is no longer unseen.
            header.category.seed_kind = SeedKind::Chosen;
        }
        let Category { mode, terms, clock, tempo, .. } = header.category;
        rules.terms.allow(mode, terms).map_err(LaunchError::Terms)?;
        let world = World::new(Arc::clone(rules), header.setup());
        let ghost = rival.as_ref().map(|rival| self.ghost_of(rival, &header, &world)).transpose()?;

        let autosave = self.named(Autosave::of_a_new_run(header.clone(), rules));
        let run =
            Run::new(autosave, self.again(&header, rival), ghost, self.player.seat().is_some_and(Seat::is_a_guest));
        Ok(Game::new(Kind::Run(Box::new(run)), Presentation::new(world, clock), Percent(tempo), self.now))
    }

    /// On a server, the file says whose it is.
    fn named(&self, mut autosave: Autosave) -> Autosave {
        self.player.seat().inspect(|seat| autosave.recorder().name(0, seat.name()));
        autosave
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
        run.require_an_open_lone_run()?;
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
        let (autosave, presentation, file) =
            Autosave::resume((store, &path), self.origin(), self.player.date(self.now), |_, _, _| {})?;
        if file.header.category.terms.party > 1 {
            return Err(LaunchError::OfAParty(path));
        }
        self.player.options.adopt(&file.header);
        let is_carried_on = file.carried_on_from.is_some() || autosave.header().origin != file.header.origin;
        let run = Run::resumed(self.named(autosave), self.again(&file.header, None), is_carried_on);
        let game = self.game(Kind::Run(Box::new(run)), presentation);
        let pause = game.is_timed().then(|| Box::new(Pause::default()) as Box<dyn Screen>);
        let (stage, screen) = self.begin(game);
        Ok((stage, screen.or(pause)))
    }

    /// The new file starts with the old one's commands, so that it too replays from the first tick.
    fn take_over(&self, run: &NamedRun, tick: Ticks, clock: Clock) -> Result<Game, LaunchError> {
        self.player.seat().map_or(Ok(()), Seat::may_begin)?;
        run.require_an_open_lone_run()?;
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

/// For a run that is played outside any session.
pub fn new_header(rules: &Arc<Rules>, options: Options, seeding: Seeding, origin: Origin) -> Header {
    let mut launcher = Launcher { rules, player: &mut Player::new(options, None), now: Duration::ZERO };
    Header { origin, ..launcher.header(rules, seeding) }
}

/// A run just after a tick, without any pause that followed it. `watch` sees each tick, and the pause before it.
fn stopped_at(
    run: &NamedRun,
    tick: Ticks,
    mut watch: impl FnMut(Millis, Commands, &Presentation, &[Event]),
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
