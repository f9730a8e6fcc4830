//! All the state of a run.

use std::sync::Arc;

use super::actor::{Actor, ActorId, Controller, Side};
use super::ai::Ai;
use super::belt::Belt;
use super::catacombs::Expedition;
use super::charms::BaseStats;
use super::event::{Event, Source};
use super::fixed_room::Goal;
use super::orb::Orb;
use super::progress::Progress;
use super::room::Room;
use super::score::Tally;
use super::view::View;
use crate::dungeon::{Dungeon, Setup};
use crate::grid::{Grid, Point};
use crate::rng::Stream;
use crate::rules::{Bestiary, DifficultyRule, Kind, Rules, Tick, Tile, words};

/// In one room, the player and the dead included.
pub const MOST_ACTORS: usize = 1000;

words! {
    /// The two ways to win: by the way out, or by killing the last boss.
    Ending, "ending":
    Escaped = "escaped", Conquered = "conquered",
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won(Ending),
    Died(Source),
    /// Out of the Catacombs alive, but with a lord still standing.
    Retreated,
}

#[derive(Clone, Debug)]
pub struct World {
    pub(super) rules: Arc<Rules>,
    pub(super) setup: Setup,
    /// The tick that is running, or is about to.
    pub(super) now: Tick,
    pub(super) actors: Vec<Actor>,
    pub(super) belt: Belt,
    /// Once it has been found.
    pub(super) orb: Option<Orb>,
    pub(super) room: Room,
    /// A staged room belongs to no dungeon.
    pub(super) progress: Option<Progress>,
    pub(super) expedition: Expedition,
    pub(super) goal: Option<Goal>,
    pub(super) tally: Tally,
    pub(super) outcome: Option<Outcome>,
    pub(super) events: Vec<Event>,
    /// How many of them charms and the combo have seen.
    pub(super) events_seen: usize,
    /// The last roll has already refused a hit.
    pub(super) has_dodged: bool,
}

impl World {
    /// A run, before its first tick.
    pub fn new(rules: Arc<Rules>, setup: Setup) -> Self {
        let potions = rules.alchemy.starting_belt(setup.start).map_or([None; _], |belt| belt.map(Some));
        let belt = Belt::new(&rules, potions, &setup.start.elements());
        let dungeon = Dungeon::generate(&rules, setup.clone());
        let tiles = dungeon.levels[0].rooms[0].tiles.clone();
        let at = tiles.middle();
        let mut world = Self::with_room(rules, setup, belt, tiles, at);
        world.progress = Some(Progress::new(dungeon));
        world.enter_level(0, None);
        world.advance_night();
        world.events.clear();
        world
    }

    pub(super) fn with_room(rules: Arc<Rules>, setup: Setup, belt: Belt, tiles: Grid<Tile>, at: Point) -> Self {
        let now = Tick(1);
        let mut world = Self {
            room: Room::new(&rules, tiles, now, setup.seed.stream("luck", &[])),
            actors: vec![Actor::new(&rules, ActorId::PLAYER, Bestiary::PLAYER, at, Controller::Player)],
            rules,
            setup,
            now,
            belt,
            orb: None,
            progress: None,
            goal: None,
            expedition: Expedition::default(),
            events_seen: 0,
            has_dodged: false,
            tally: Tally::default(),
            outcome: None,
            events: Vec::new(),
        };
        world.place(ActorId::PLAYER, at);
        world.note_base_stats();
        world
    }

    pub(super) fn note_base_stats(&mut self) {
        let Actor { attack, defense, speed, .. } = *self.player();
        self.belt.base_stats = BaseStats { attack, defense, speed };
    }

    pub fn shared_rules(&self) -> Arc<Rules> {
        Arc::clone(&self.rules)
    }

    pub fn view(&self) -> View<'_> {
        View(self)
    }

    pub(super) fn player(&self) -> &Actor {
        &self[ActorId::PLAYER]
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = ActorId> + use<> {
        (0..self.actors.len() as u16).map(ActorId)
    }

    pub(super) fn living(&self, side: Side) -> impl Iterator<Item = &Actor> {
        self.actors.iter().filter(move |actor| actor.side == side && actor.is_alive())
    }

    pub(super) fn is_an_enemy(&self, id: ActorId) -> bool {
        self[id].side == Side::Enemy
    }

    pub(super) fn difficulty(&self) -> &DifficultyRule {
        &self.rules.descent.difficulties[self.setup.difficulty]
    }

    /// The stream for one purpose in this room, which nothing done elsewhere can have touched.
    pub(super) fn stream(&self, name: &str, number: usize) -> Stream {
        let (level, room) = self.progress.as_ref().map_or((0, 0), |progress| (progress.level, progress.room));
        self.setup.seed.stream(name, &[level, room, number])
    }

    /// Adds someone with a mind of its own, on tiles known to be free.
    pub(super) fn add_actor(&mut self, kind: Kind, at: Point, side: Side) -> ActorId {
        let id = ActorId(self.actors.len() as u16);
        let ai = Ai::new(&self.rules.bestiary[kind], self.stream("minds", id.index()), self.player().body.at);
        self.actors.push(Actor { side, ..Actor::new(&self.rules, id, kind, at, Controller::Ai(Box::new(ai))) });
        self.place(id, at);
        id
    }

    pub(super) fn emit(&mut self, event: Event) {
        self.events.push(event);
    }
}
