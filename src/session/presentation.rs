//! A run as it appears, whether it is being played or replayed: the world, its times, and the telling of it.

use std::sync::Arc;

use super::rewind::Rewind;
use crate::rules::Ticks;
use crate::run_file::{Clock, Playback, Replayed, RunFile, RunFileError, Times};
use crate::scenario::Scenario;
use crate::sim::{ActorId, Commands, Event, HeroId, View, World};
use crate::store::Discoveries;
use crate::ui::play::PlayState;
use crate::ui::{Company, Effects, Log, Race};

/// In hurrying through a file, only this many of the last ticks are given their effects.
const SEEN: u32 = 10;

#[derive(Clone)]
pub struct Presentation {
    pub world: World,
    /// Whose eyes it is seen through.
    pub hero: HeroId,
    pub company: Company,
    pub clock: Clock,
    pub times: Times,
    pub name: Option<String>,
    pub hides_seed: bool,
    pub discoveries: Discoveries,
    pub log: Log,
    pub effects: Effects,
    pub recent: Rewind,
    /// The world as this room was entered.
    pub arrival: Option<Arc<World>>,
}

impl Presentation {
    pub fn new(world: World, clock: Clock) -> Self {
        Self::unannounced(world, clock).greeted()
    }

    pub fn greeted(mut self) -> Self {
        self.log.greet(self.world.view_of(self.hero), self.clock);
        self
    }

    pub fn seen_by(mut self, hero: HeroId, names: &[String]) -> Self {
        self.hero = hero;
        self.set_names(names);
        self
    }

    /// Of those who play each hero.
    pub fn set_names(&mut self, names: &[String]) {
        (self.company.names, self.log.names) = (names.to_vec(), names.to_vec());
    }

    pub fn unannounced(world: World, clock: Clock) -> Self {
        Self {
            recent: Rewind::new(&world),
            arrival: None,
            world,
            hero: HeroId::FIRST,
            company: Company::default(),
            clock,
            times: Times::default(),
            name: None,
            hides_seed: false,
            discoveries: Discoveries::default(),
            log: Log::default(),
            effects: Effects::default(),
        }
    }

    /// Where a scenario's script ends.
    pub fn staged(mut scenario: Scenario, clock: Clock) -> Self {
        let mut presentation = Self::new(scenario.world.clone(), clock);
        if let Some(about) = &scenario.about {
            presentation.announce(about);
        }
        scenario.play(|world, events| presentation.log.hear(world.view(), &events));
        (presentation.world, presentation.name, presentation.log.standing_hint) =
            (scenario.world, scenario.name, scenario.hint);
        presentation.recent = Rewind::new(&presentation.world);
        presentation
    }

    /// Its timer starts from nothing, however far into a run its world is.
    pub fn of_practice(world: World, clock: Clock) -> Self {
        let mut presentation = Self::unannounced(world, clock);
        presentation.times.began = presentation.view().elapsed().into();
        presentation.log.greet_for_practice(presentation.world.view());
        presentation
    }

    /// Before the first tick of a file.
    pub fn of(file: Arc<RunFile>) -> (Self, Playback) {
        let (playback, world) = Playback::start(file);
        (Self::new(world, playback.file.header.category.clock).seen_by(HeroId::FIRST, &playback.file.names), playback)
    }

    pub fn view(&self) -> View<'_> {
        self.world.view_of(self.hero)
    }

    pub fn tick_unseen(&mut self, commands: Commands) -> Vec<Event> {
        if commands.of(self.hero).is_some() {
            self.log.turn_began = self.view().now();
        }
        let events = self.world.tick(commands);
        let view = self.world.view_of(self.hero);
        self.recent.note(commands, &self.world);
        if events.contains(&Event::EnteredRoom) && view.terms().party == 1 {
            self.arrival = Some(Arc::new(self.world.clone()));
        }
        self.times.note_tick(view);
        self.log.hear(view, &events);
        self.discoveries.hear(view, &events);
        self.effects.traces.note(view, &events);
        self.company.note_tick(view, &events);
        events
    }

    pub fn tick(&mut self, commands: Commands) -> Vec<Event> {
        let events = self.tick_unseen(commands);
        self.effects.hear(self.world.view_of(self.hero), &events);
        if commands.any() {
            self.effects.wake();
        }
        events
    }

    /// Plays one tick of a file. Returns whether there was one.
    pub fn replay_tick(&mut self, playback: &mut Playback) -> Result<bool, RunFileError> {
        let next = Ticks(self.view().elapsed().0 + 1);
        playback.play_to(self, next, |run, command| drop(run.tick(command)))?;
        Ok(self.view().elapsed() == next)
    }

    /// Hurries through a file to a tick, or to its end, showing `watch` each tick on the way.
    pub fn skip_to(
        &mut self,
        playback: &mut Playback,
        until: Ticks,
        mut watch: impl FnMut(Commands, &Self, &[Event]),
    ) -> Result<(), RunFileError> {
        let seen_from = Ticks(until.min(playback.file.last_tick()).0.saturating_sub(SEEN));
        playback.play_to(self, until, |run, command| {
            run.effects.cut_short();
            let events = if run.view().elapsed() < seen_from { run.tick_unseen(command) } else { run.tick(command) };
            watch(command, run, &events);
        })?;
        self.effects.finish();
        Ok(())
    }

    pub fn announce(&mut self, news: &str) {
        self.log.set_the_scene(self.world.view_of(self.hero), news);
    }

    pub fn warn(&mut self, warning: String) {
        self.log.warn(self.world.view_of(self.hero), warning);
    }

    pub fn nearest_enemy(&self) -> Option<ActorId> {
        let (view, here) = (self.view(), self.view().player().body);
        let nearest = view.enemies().min_by_key(|enemy| {
            let offset = here.offset_to(enemy.body);
            (!view.in_the_open(here.at, here.at + offset), offset.dot(offset))
        });
        nearest.map(|enemy| enemy.id)
    }

    pub fn play_state(&self) -> PlayState<'_> {
        let plain = PlayState::plain(self.view(), &self.log, &self.effects, &self.times);
        let race = Race { seed: Some(&self.world.setup().seed).filter(|_| !self.hides_seed), ..plain.race };
        PlayState {
            race,
            clock: self.clock,
            target: self.nearest_enemy(),
            name: self.name.as_deref(),
            company: &self.company,
            ..plain
        }
    }
}

impl Replayed for Presentation {
    fn world_and_times(&mut self) -> (&World, &mut Times) {
        (&self.world, &mut self.times)
    }
}
