//! One run being played: the clock that drives it, and what the player is in the middle of.

use std::collections::BTreeSet;
use std::time::Duration;

use super::autosave::Autosave;
use super::ghost::Ghost;
use super::input::buffer::InputBuffer;
use super::input::intent::Intent;
use super::input::repeat_guard::RepeatGuard;
use super::launch::Launch;
use super::lobby::{Broadcast, Lane};
use super::presentation::Presentation;
use super::tick_timer::TickTimer;
use crate::bot::{Destination, Journey};
use crate::grid::{Dir, Point};
use crate::rules::{Percent, Potion, Rgb, RoomKind, Tick};
use crate::run_file::{Clock, Millis, Origin};
use crate::scenario::{Npc, Role};
use crate::sim::{ActorId, Command, Event, View, World};
use crate::store::Store;
use crate::term::Key;
use crate::ui::play::{Overlay, Scene};
use crate::ui::{Cue, Race, Runner, Tag, Whereabouts};

/// More commands than any level takes to cross.
const LONGEST_JOURNEY: usize = 2000;
/// A pause is written down in pieces of at least this length.
const PAUSE_WORTH_NOTING: Millis = Millis(200);

pub struct Game {
    pub presentation: Presentation,
    /// A scenario has none.
    pub autosave: Option<Autosave>,
    pub ghost: Option<Ghost>,
    /// Where the ghost is, or the others in a race.
    pub runners: Vec<Runner>,
    pub lane: Option<Lane>,
    pub broadcast: Option<Broadcast>,
    /// For the death screen, the last first.
    pub moments: Vec<World>,
    /// What a retry opens.
    pub again: Launch,
    tick_timer: TickTimer,
    pub now: Duration,
    /// Time spent paused that has not been counted yet.
    pausing: Millis,

    pub input: InputBuffer,
    pub repeat_guard: RepeatGuard,
    journey: Option<Journey>,
    pub overlay: Overlay,
    /// Chosen with Tab. Otherwise the target is whoever is nearest.
    pub chosen_target: Option<ActorId>,
    pub last_step: Dir,
    pub last_slot: usize,
    /// Potions that have left the belt or joined it, the newest first.
    pub recent_brews: Vec<Potion>,
    pub notice: Option<String>,
    pub hovered: Option<Point>,
    /// Motion has not been reduced.
    pub is_lively: bool,
    pub cape: Option<Rgb>,
    pub npcs: Vec<Npc>,
    /// Whoever the player has just walked into.
    pub spoken_to: Option<Role>,
    pub cues: BTreeSet<Cue>,
    /// The deal that has just been struck, for the pointer to stay on.
    pub last_deal: usize,
    /// The screen of charms or of deals is to be opened.
    pub is_being_offered: bool,
}

impl Game {
    pub fn new(
        mut presentation: Presentation,
        autosave: Option<Autosave>,
        tempo: Percent,
        again: Launch,
        now: Duration,
    ) -> Self {
        let is_being_offered = presentation.view().dealing().is_some();
        presentation.effects.advance(now, true);
        Self {
            presentation,
            autosave,
            ghost: None,
            runners: Vec::new(),
            lane: None,
            broadcast: None,
            moments: Vec::new(),
            again,
            tick_timer: TickTimer::new(tempo, now),
            now,
            pausing: Millis(0),
            input: InputBuffer::default(),
            repeat_guard: RepeatGuard::default(),
            journey: None,
            overlay: Overlay::None,
            chosen_target: None,
            last_step: Dir::E,
            last_slot: 0,
            recent_brews: Vec::new(),
            notice: None,
            hovered: None,
            is_lively: true,
            cape: None,
            npcs: Vec::new(),
            spoken_to: None,
            cues: BTreeSet::new(),
            last_deal: 0,
            is_being_offered,
        }
    }

    pub fn view(&self) -> View<'_> {
        self.presentation.view()
    }

    pub fn target(&self) -> Option<ActorId> {
        let is_a_mark = |&id: &ActorId| self.view().actor(id).is_alive() && self.view().is_seen(self.view().actor(id));
        self.chosen_target.filter(is_a_mark).or(self.presentation.nearest_enemy())
    }

    pub fn scene(&self) -> Scene<'_> {
        let (scene, autosave) = (self.presentation.scene(), self.autosave.as_ref());
        let tag = autosave.and_then(|autosave| match &autosave.bests {
            _ if autosave.error.is_some() => Some(Tag::Unsaved),
            _ if autosave.header.origin == Origin::Practice => Some(Tag::Practice),
            _ if autosave.is_a_guests => Some(Tag::Guest),
            bests => bests.as_ref().filter(|bests| !bests.is_ranked).map(|_| Tag::Unranked),
        });
        let hides_seed = autosave.is_some_and(|autosave| autosave.header.hides_seed());
        let race = Race {
            bests: autosave.and_then(|autosave| autosave.bests.as_ref()).unwrap_or(scene.race.bests),
            ghosts: &self.runners,
            hides_seed: hides_seed && (self.view().outcome().is_none() || self.is_being_raced()),
            tag,
            ..scene.race
        };
        Scene {
            target: self.target(),
            notice: self.notice.as_deref(),
            overlay: self.overlay,
            hovered: self.hovered,
            npcs: &self.npcs,
            cape: self.cape,
            race,
            ..scene
        }
    }

    pub fn scene_before(&self, ticks: usize) -> Scene<'_> {
        let scene = Scene { target: None, ..self.scene() };
        let Some(world) = self.moments.get(ticks) else { return scene };
        Scene { view: world.view(), race: Race { ghosts: &[], ..scene.race }, ..scene }
    }

    fn is_being_raced(&self) -> bool {
        self.lane.is_some() && self.runners.iter().any(|runner| matches!(runner.at, Whereabouts::In { .. }))
    }

    pub fn race_against(&mut self, ghost: Option<Ghost>) {
        self.ghost = ghost;
        self.move_the_ghost();
    }

    fn move_the_ghost(&mut self) {
        if let Some(ghost) = &self.ghost {
            self.runners = vec![Runner { name: "ghost".to_owned(), at: ghost.after(self.view().elapsed()) }];
        }
    }

    /// Returns whether the run has now been put among the finished ones.
    pub fn save(&mut self, store: &Store) -> bool {
        let Some(autosave) = self.autosave.as_mut().filter(|autosave| !autosave.is_shelved) else { return false };
        let known = autosave.complaint();
        autosave.save(store, &self.presentation);
        if let Some(complaint) = autosave.complaint().filter(|complaint| Some(complaint) != known.as_ref()) {
            self.presentation.log.warn(self.presentation.world.view(), complaint);
        }
        autosave.is_shelved
    }

    pub fn tick(&mut self, command: Option<Command>) -> Vec<Event> {
        self.count_the_pause();
        let events = self.presentation.tick(command);
        if let Some(autosave) = &mut self.autosave {
            autosave.recorder.note(command, &self.presentation.world, &events, self.presentation.times.wall);
        }
        self.feel(&events);
        self.move_the_ghost();
        self.last_deal = if let Some(Command::Choose(choice)) = command { choice } else { 0 };
        self.is_being_offered |= events.contains(&Event::Offered);
        if events.contains(&Event::EnteredRoom) {
            self.chosen_target = None;
            self.input.stop();
        }
        if events.iter().any(|event| matches!(event, Event::WaveCalled | Event::Arrived { .. })) {
            self.repeat_guard.raise();
        }
        events
    }

    fn feel(&mut self, events: &[Event]) {
        self.cues.extend(events.iter().filter_map(|event| Cue::of(self.presentation.view(), event)));
        let is_a_hit = |event: &Event| matches!(event, Event::Damaged { source, .. } if source.actor().is_some());
        if !self.is_lively {
            self.presentation.effects.finish();
        } else if self.presentation.clock == Clock::Realtime && events.iter().any(is_a_hit) {
            self.presentation.effects.shake(self.tick_timer.hit_stop(self.now));
        }
    }

    /// Gives an order on either clock.
    pub fn order(&mut self, order: Intent) {
        match self.presentation.clock {
            Clock::Turn => self.obey(order).into_iter().for_each(|command| self.take_turn(command)),
            Clock::Realtime => {
                self.input.take(order);
                self.hurry();
            }
        }
    }

    fn obey(&mut self, order: Intent) -> Option<Command> {
        if let Intent::Exactly(Command::Step(dir)) = order {
            self.spoken_to =
                self.npcs.iter().find(|npc| npc.at == self.view().player().body.at + dir).map(|npc| npc.role);
            let ahead = self.view().player().body.at + dir;
            self.is_being_offered |=
                self.view().terrain(ahead).solid && self.view().prizes().iter().any(|&(at, _)| at == ahead);
        }
        order.command(self.view(), self.target()).map_err(|notice| self.notice = notice).ok()
    }

    /// The turn clock: ticks run until the player can act again.
    fn take_turn(&mut self, command: Command) {
        self.wait_until_free();
        let covering = |view: View| -> Vec<(Tick, Tick)> {
            let marks = view.threats().filter(|mark| mark.tiles.contains(&view.player().body.at));
            marks.map(|mark| (mark.shown, mark.lands)).collect()
        };
        let known = covering(self.view());
        self.presentation.effects.cut_short();
        self.tick(Some(command));
        self.wait_until_free();
        if covering(self.view()).iter().any(|mark| !known.contains(mark)) {
            self.repeat_guard.raise();
        }
    }

    pub(super) fn wait_until_free(&mut self) {
        while !self.view().player_is_free() && self.view().outcome().is_none() {
            self.tick(None);
        }
    }

    /// Sets off walking, in real time.
    pub fn walk(&mut self, key: Key, dir: Dir) {
        self.input.walk(self.presentation.view(), key, dir);
        self.hurry();
    }

    /// A fresh key from an idle player does not wait for the timer.
    fn hurry(&mut self) {
        self.tick_timer.end_hit_stop(self.now);
        if self.view().player_is_free() && self.tick_timer.pull_forward(self.now) {
            self.beat();
        }
    }

    fn beat(&mut self) {
        let command = self.view().player_is_free().then(|| {
            let order = self.input.next(self.presentation.view());
            order.and_then(|order| self.obey(order)).or_else(|| self.next_leg())
        });
        self.tick(command.flatten());
    }

    /// `is_stopped` is whether something has covered the game since the last call.
    pub fn advance(&mut self, now: Duration, is_stopped: bool) {
        let is_stopped = is_stopped || self.overlay != Overlay::None;
        self.pass_time(now, is_stopped);
        self.presentation.effects.advance(now, self.presentation.clock == Clock::Turn);
        if is_stopped {
            self.tick_timer.hold(now);
        } else if self.presentation.clock == Clock::Realtime && self.tick_timer.beat(now) {
            self.beat();
        }
    }

    pub fn pass_time(&mut self, now: Duration, is_stopped: bool) {
        let passed = Millis((now.as_millis() - std::mem::replace(&mut self.now, now).as_millis()) as i64);
        if self.view().outcome().is_none() {
            self.presentation.times.wall += passed;
            if is_stopped && self.presentation.clock == Clock::Realtime {
                self.pausing += passed;
            }
        }
        if self.pausing >= PAUSE_WORTH_NOTING {
            self.count_the_pause();
        }
    }

    pub fn count_the_pause(&mut self) {
        let (pause, elapsed) = (std::mem::take(&mut self.pausing), self.view().elapsed());
        self.presentation.times.paused += pause;
        if let Some(autosave) = self.autosave.as_mut().filter(|_| pause > Millis(0)) {
            autosave.recorder.paused(elapsed, self.presentation.times.wall, pause);
        }
    }

    /// When the real-time clock next ticks, if it is running.
    pub fn next_tick(&self) -> Option<Duration> {
        (self.presentation.clock == Clock::Realtime && self.overlay == Overlay::None).then_some(self.tick_timer.due)
    }

    pub fn next_wake(&self) -> Option<Duration> {
        self.next_tick().into_iter().chain(self.presentation.effects.next_change()).min()
    }

    /// Nothing that was going on by itself survives a menu.
    pub fn let_go(&mut self) {
        self.input.let_go();
        self.presentation.effects.cut_short();
        self.journey = None;
    }

    pub fn can_travel(&self) -> bool {
        obstacle_to_travel(self.view()).is_none()
    }

    pub fn stop_travelling(&mut self) {
        self.journey = None;
    }

    pub fn travel(&mut self, to: Destination) {
        self.notice = obstacle_to_travel(self.view()).map(str::to_owned);
        self.input.stop();
        self.journey = Some(Journey::new(to));
        match self.presentation.clock {
            Clock::Realtime => self.hurry(),
            Clock::Turn => {
                for _ in 0..LONGEST_JOURNEY {
                    let Some(command) = self.next_leg() else { break };
                    self.take_turn(command);
                    if self.is_being_offered {
                        break;
                    }
                }
                self.journey = None;
                self.presentation.effects.cut_short();
            }
        }
    }

    fn next_leg(&mut self) -> Option<Command> {
        let view = self.presentation.view();
        let journey =
            self.journey.as_mut().filter(|journey| !journey.is_over(view) && obstacle_to_travel(view).is_none());
        let command = journey.and_then(|journey| journey.wishes(view).first().copied());
        if command.is_none() {
            self.journey = None;
        }
        command
    }
}

fn obstacle_to_travel(view: View) -> Option<&'static str> {
    if view.wave().is_some() || view.enemies().next().is_some() || view.outcome().is_some() {
        Some("You cannot travel during a fight.")
    } else if view.room().is_some_and(|room| room.kind == Some(RoomKind::Trap) && !room.is_beaten) {
        Some("You will have to cross these traps by hand.")
    } else {
        None
    }
}
