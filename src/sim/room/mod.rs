//! The room being played. Everything here but the heroes and their allies is left behind at the door.

mod bodies;
mod features;
mod fight;
mod marks;
mod routes;
mod terrain;
mod traps;
mod waiting;
mod zones;

use std::sync::Arc;

pub use bodies::{MOST_ACTORS, Passage};
pub use fight::Arrival;
pub(super) use fight::{Entrant, Fight, Stake};
pub use marks::{Form, Mark};
pub(super) use terrain::Timer;
pub use waiting::{Then, Until, Waiting};
pub(super) use zones::{Patch, Storm};

use self::bodies::Bodies;
use self::features::Features;
use self::routes::Route;
use self::traps::Trap;
use crate::grid::{Dir, Going, Grid, Point, Tally, disc};
use crate::rng::Stream;
use crate::rules::{Prize, Rules, Tick, Tile};
use crate::sim::actor::{Actor, ActorId, Dose};
use crate::sim::command::Order;

#[derive(Clone, Debug)]
pub(super) struct Room {
    rules: Arc<Rules>,
    entered: Tick,
    /// For bolts, critical hits and charms.
    luck: Stream,

    tiles: Grid<Tile>,
    features: Features,
    /// Lines of sight and routes ask about these far more often than they change.
    solids: Arc<Tally>,
    /// For each size of body, the going if only what is solid counted.
    bare_goings: Vec<(i32, Arc<Grid<Going>>)>,
    timers: Vec<Timer>,
    traps: Vec<Trap>,
    /// Forgotten when the terrain changes.
    routes: Vec<Route>,

    actors: Vec<Actor>,
    /// All of them but the dead who are at rest, in the same order.
    active: Bodies,
    /// The living only.
    occupants: Grid<Option<ActorId>>,

    /// These are large and seldom change, so copies of a world share them until they do.
    ground: Arc<Grid<Option<Patch>>>,
    clouds: Arc<Grid<Option<Patch>>>,
    /// No zone on the ground, and no cloud, lasts beyond these. Most of the time that saves looking.
    ground_ends: Tick,
    clouds_end: Tick,
    storms: Vec<Storm>,

    marks: Vec<Mark>,
    missiles_fired: u32,
    bombs: Vec<Bomb>,
    waiting: Vec<Waiting>,
    prizes: Vec<(Point, Prize)>,
    fight: Fight,
    attempt: Option<Attempt>,
    order: Option<Order>,
}

/// At the room's event.
#[derive(Clone, Copy, Debug)]
pub(super) struct Attempt {
    pub began: Tick,
    /// Of whatever its goal counts.
    pub count: i32,
    /// None while it is still open.
    pub is_won: Option<bool>,
}

#[derive(Clone, Debug)]
pub struct Bomb {
    pub dose: Dose,
    pub at: Point,
    pub(super) heading: Dir,
    /// What is left of its way, the next tile last.
    pub(super) way: Vec<Point>,
    /// The last body that it has gone through.
    pub(super) pierced: Option<ActorId>,
}

impl Bomb {
    pub fn tiles_to_go(&self) -> usize {
        self.way.len()
    }
}

impl Room {
    pub fn new(rules: Arc<Rules>, tiles: Grid<Tile>, prizes: Vec<(Point, Prize)>, entered: Tick, luck: Stream) -> Self {
        let (features, no_zones) = (Features::of(&rules.terrain, &tiles), Arc::new(Grid::filled(tiles.size(), None)));
        Self {
            entered,
            luck,
            features,
            solids: terrain::solids_of(&rules, &tiles),
            bare_goings: Vec::new(),
            timers: Vec::new(),
            traps: if features.traps { Trap::find_all(&rules, &tiles) } else { Vec::new() },
            routes: Vec::new(),
            actors: Vec::new(),
            active: Bodies::new(),
            occupants: tiles.map(|_| None),
            ground: Arc::clone(&no_zones),
            clouds: no_zones,
            ground_ends: Tick(0),
            clouds_end: Tick(0),
            storms: Vec::new(),
            marks: Vec::new(),
            missiles_fired: 0,
            bombs: Vec::new(),
            waiting: Vec::new(),
            prizes,
            fight: Fight::default(),
            attempt: None,
            order: None,
            tiles,
            rules,
        }
    }

    /// A copy with no bombs, waiting potions, storms, marks or waves.
    pub fn without_what_is_under_way(&self) -> Self {
        Self {
            rules: Arc::clone(&self.rules),
            luck: self.luck.clone(),
            tiles: self.tiles.clone(),
            solids: Arc::clone(&self.solids),
            bare_goings: self.bare_goings.clone(),
            timers: self.timers.clone(),
            traps: self.traps.clone(),
            routes: Vec::new(),
            actors: self.actors.clone(),
            active: self.active.clone(),
            occupants: self.occupants.clone(),
            ground: Arc::clone(&self.ground),
            clouds: Arc::clone(&self.clouds),
            storms: Vec::new(),
            marks: Vec::new(),
            bombs: Vec::new(),
            waiting: Vec::new(),
            prizes: Vec::new(),
            fight: Fight::default(),
            ..*self
        }
    }

    pub fn entered(&self) -> Tick {
        self.entered
    }

    pub fn attempt(&self) -> Option<Attempt> {
        self.attempt
    }

    pub fn attempt_mut(&mut self) -> &mut Option<Attempt> {
        &mut self.attempt
    }

    pub fn order(&self) -> Option<Order> {
        self.order
    }

    pub fn give_order(&mut self, order: Order) {
        self.order = Some(order);
    }

    pub fn luck(&mut self) -> &mut Stream {
        &mut self.luck
    }

    pub fn peek_at_luck(&self) -> u64 {
        self.luck.peek()
    }

    pub fn bombs(&self) -> &[Bomb] {
        &self.bombs
    }

    pub fn add_bomb(&mut self, bomb: Bomb) {
        self.bombs.push(bomb);
    }

    pub fn take_bombs(&mut self) -> Vec<Bomb> {
        std::mem::take(&mut self.bombs)
    }

    pub fn prizes(&self) -> &[(Point, Prize)] {
        &self.prizes
    }

    /// The nearest bare tile on which something can be left, and if possible not behind a wall.
    pub fn spare_tile(&self, near: Point) -> Option<Point> {
        let is_bare = |at: Point| {
            self.is_bare_floor(at) && self.occupant(at).is_none() && self.prizes.iter().all(|&(taken, _)| taken != at)
        };
        self.nearest_tile(near, is_bare)
    }

    /// Of those that suit, the nearest, and if possible not behind a wall. Of equals, the first in reading order.
    fn nearest_tile(&self, to: Point, suits: impl Fn(Point) -> bool) -> Option<Point> {
        let close_by = disc(to, 2).filter(|&at| self.tiles.contains(at) && suits(at) && self.in_the_open(to, at));
        close_by.min_by_key(|at| at.distance_squared(to)).or_else(|| {
            let mut places = Vec::from_iter(self.tiles.points().filter(|&at| suits(at)));
            places.sort_by_key(|at| at.distance_squared(to));
            places.iter().find(|&&at| self.in_the_open(to, at)).or(places.first()).copied()
        })
    }

    pub fn add_prize(&mut self, at: Point, prize: Prize) {
        self.prizes.push((at, prize));
    }

    /// Every one that `is_meant`.
    pub fn remove_prizes(&mut self, is_meant: impl Fn(Point, Prize) -> bool) {
        self.prizes.retain(|&(at, prize)| !is_meant(at, prize));
    }

    /// The first that `is_meant`. Returns whether there was one.
    pub fn take_prize(&mut self, is_meant: impl Fn(Point, Prize) -> bool) -> bool {
        let index = self.prizes.iter().position(|&(at, prize)| is_meant(at, prize));
        index.map(|index| self.prizes.remove(index)).is_some()
    }
}
