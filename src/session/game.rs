//! One run being played: the world, the clock that drives it, and what has been shown of it.

use std::collections::VecDeque;
use std::time::Duration;

use super::guard::Guard;
use super::hands::Hands;
use super::metronome::Metronome;
use super::order::Order;
use crate::bot::{Destination, Journey};
use crate::grid::Dir;
use crate::rules::{Percent, Potion, RoomKind, Tick};
use crate::scenario::Scenario;
use crate::sim::{ActorId, Command, Event, View, World};
use crate::term::Key;
use crate::ui::play::{Overlay, Scene};
use crate::ui::{Clock, Effects, Log};

/// How many ticks the death screen can look back.
const LAST_MOMENTS: usize = 50;
/// More commands than any level takes to cross.
const LONGEST_JOURNEY: usize = 2000;

pub struct Game {
    world: World,
    /// For a retry.
    pub beginning: World,
    /// The latest last.
    pub moments: VecDeque<World>,
    pub clock: Clock,
    metronome: Metronome,
    pub now: Duration,
    hides_seed: bool,

    pub hands: Hands,
    pub guard: Guard,
    journey: Option<Journey>,
    pub overlay: Overlay,
    /// Chosen with Tab. Otherwise the target is whoever is nearest.
    pub chosen_target: Option<ActorId>,
    pub last_step: Dir,
    pub last_slot: usize,
    /// Potions that have left the belt or joined it, the newest first.
    pub recent_brews: Vec<Potion>,

    pub log: Log,
    effects: Effects,
    pub notice: Option<String>,
}

impl Game {
    pub fn new(world: World, clock: Clock, tempo: Percent, hides_seed: bool, now: Duration) -> Self {
        let mut game = Self {
            beginning: world.clone(),
            world,
            moments: VecDeque::new(),
            clock,
            metronome: Metronome::new(tempo, now),
            now,
            hides_seed,
            hands: Hands::default(),
            guard: Guard::default(),
            journey: None,
            overlay: Overlay::None,
            chosen_target: None,
            last_step: Dir::E,
            last_slot: 0,
            recent_brews: Vec::new(),
            log: Log::default(),
            effects: Effects::default(),
            notice: None,
        };
        game.log.greet(game.world.view(), clock);
        game.effects.advance(now, true);
        game
    }

    pub fn view(&self) -> View<'_> {
        self.world.view()
    }

    #[cfg(test)]
    pub fn checkpoint(&self) -> u64 {
        self.world.checkpoint()
    }

    pub fn target(&self) -> Option<ActorId> {
        let view = self.view();
        let here = view.player().body;
        let nearest = view.enemies().min_by_key(|enemy| {
            let offset = here.offset_to(enemy.body);
            (!view.in_the_open(here.at, here.at + offset), offset.dot(offset))
        });
        self.chosen_target.filter(|&id| view.actor(id).is_alive()).or(nearest.map(|enemy| enemy.id))
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene {
            view: self.view(),
            log: &self.log,
            effects: &self.effects,
            clock: self.clock,
            target: self.target(),
            notice: self.notice.as_deref(),
            hides_seed: self.hides_seed && self.view().outcome().is_none(),
            overlay: self.overlay,
        }
    }

    pub fn scene_before(&self, ticks: usize) -> Scene<'_> {
        let moment = self.moments.iter().rev().nth(ticks).unwrap_or(&self.world);
        Scene { view: moment.view(), target: None, ..self.scene() }
    }

    /// Plays a scenario's script in place of the player.
    pub fn follow(&mut self, scenario: &mut Scenario) {
        scenario.play(|view, events| self.log.hear(view, &events));
        self.world = scenario.world.clone();
    }

    pub fn tick(&mut self, command: Option<Command>) -> Vec<Event> {
        if command.is_some() {
            self.log.turn_began = self.world.view().now();
        }
        let events = self.world.tick(command);
        let view = self.world.view();
        self.log.hear(view, &events);
        self.effects.hear(view, &events);
        if events.contains(&Event::EnteredRoom) {
            self.chosen_target = None;
            self.hands.stop();
            self.moments.clear();
        }
        if events.iter().any(|event| matches!(event, Event::WaveCalled | Event::Arrived { .. })) {
            self.guard.raise();
        }
        if self.moments.len() == LAST_MOMENTS {
            self.moments.pop_front();
        }
        self.moments.push_back(self.world.clone());
        events
    }

    /// Gives an order on either clock.
    pub fn order(&mut self, order: Order) {
        match self.clock {
            Clock::Turn => self.obey(order).into_iter().for_each(|command| self.take_turn(command)),
            Clock::Realtime => {
                self.hands.take(order);
                self.hurry();
            }
        }
    }

    fn obey(&mut self, order: Order) -> Option<Command> {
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
        self.effects.cut_short();
        self.tick(Some(command));
        self.wait_until_free();
        if covering(self.view()).iter().any(|mark| !known.contains(mark)) {
            self.guard.raise();
        }
    }

    fn wait_until_free(&mut self) {
        while !self.view().player_is_free() && self.view().outcome().is_none() {
            self.tick(None);
        }
    }

    /// Sets off walking, in real time.
    pub fn walk(&mut self, key: Key, dir: Dir) {
        self.hands.walk(self.world.view(), key, dir);
        self.hurry();
    }

    /// A fresh key from an idle player does not wait for the timer.
    fn hurry(&mut self) {
        if self.view().player_is_free() && self.metronome.pull_forward(self.now) {
            self.beat();
        }
    }

    fn beat(&mut self) {
        let command = self.view().player_is_free().then(|| {
            let order = self.hands.next(self.world.view());
            order.and_then(|order| self.obey(order)).or_else(|| self.next_leg())
        });
        self.tick(command.flatten());
    }

    pub fn advance(&mut self, now: Duration) {
        if matches!(self.overlay, Overlay::Look(_)) {
            return self.hold(now);
        }
        self.now = now;
        self.effects.advance(now, self.clock == Clock::Turn);
        if self.clock == Clock::Realtime && self.metronome.beat(now) {
            self.beat();
        }
    }

    /// Time passes, but not in the world.
    pub fn hold(&mut self, now: Duration) {
        self.now = now;
        self.metronome.hold(now);
        self.effects.advance(now, false);
    }

    pub fn next_wake(&self) -> Option<Duration> {
        let is_ticking = self.clock == Clock::Realtime && self.overlay == Overlay::None;
        is_ticking.then_some(self.metronome.due).into_iter().chain(self.effects.next_change()).min()
    }

    pub fn finish_animations(&mut self) {
        self.effects.finish();
    }

    /// Nothing that was going on by itself survives a menu.
    pub fn let_go(&mut self) {
        self.hands.let_go();
        self.effects.cut_short();
        self.journey = None;
    }

    pub fn stop_travelling(&mut self) {
        self.journey = None;
    }

    pub fn travel(&mut self, to: Destination) {
        self.notice = obstacle_to_travel(self.view()).map(str::to_owned);
        self.hands.stop();
        self.journey = Some(Journey::new(to));
        match self.clock {
            Clock::Realtime => self.hurry(),
            Clock::Turn => {
                for _ in 0..LONGEST_JOURNEY {
                    let Some(command) = self.next_leg() else { break };
                    self.take_turn(command);
                }
                self.journey = None;
                self.effects.cut_short();
            }
        }
    }

    fn next_leg(&mut self) -> Option<Command> {
        let view = self.world.view();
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
