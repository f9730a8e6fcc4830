//! The room being played, and who may stand where in it.

use super::actor::{ActorId, Side};
use super::ai::Routes;
use super::bomb::Bomb;
use super::event::Event;
use super::mark::Mark;
use super::storm::Storm;
use super::traps::Trap;
use super::waves::Fight;
use super::world::World;
use super::zones::Patch;
use crate::grid::{Dir, Grid, Point, Square, clear_between, cuts_corner};
use crate::rng::Stream;
use crate::rules::{Prize, Rules, TerrainRule, Tick, Tile};

/// Everything here is left behind at the door.
#[derive(Clone, Debug)]
pub(super) struct Room {
    pub tiles: Grid<Tile>,
    pub entered: Tick,
    /// The living only.
    pub occupants: Grid<Option<ActorId>>,
    pub ground: Grid<Option<Patch>>,
    /// When the fog on each tile lifts.
    pub fog: Grid<Tick>,
    pub storms: Vec<Storm>,
    /// For bolts, critical hits and charms.
    pub luck: Stream,
    pub bombs: Vec<Bomb>,
    pub marks: Vec<Mark>,
    pub missiles_fired: u32,
    pub prizes: Vec<(Point, Prize)>,
    /// Tiles that will change by themselves, and when each became what it is.
    pub timers: Vec<(Point, Tick)>,
    pub fight: Fight,
    pub traps: Vec<Trap>,
    pub routes: Routes,
}

impl Room {
    pub fn new(rules: &Rules, tiles: Grid<Tile>, entered: Tick, luck: Stream) -> Self {
        Self {
            entered,
            occupants: tiles.map(|_| None),
            ground: tiles.map(|_| None),
            fog: tiles.map(|_| Tick(0)),
            storms: Vec::new(),
            luck,
            bombs: Vec::new(),
            marks: Vec::new(),
            missiles_fired: 0,
            prizes: Vec::new(),
            timers: Vec::new(),
            fight: Fight::default(),
            traps: Trap::find_all(rules, &tiles),
            routes: Routes::default(),
            tiles,
        }
    }
}

/// What a body would meet by moving somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Passage {
    Open,
    Pit,
    Taken,
    Solid,
}

impl World {
    /// Beyond the room's edge all is wall.
    pub(super) fn terrain(&self, tile: Point) -> &TerrainRule {
        &self.rules.terrain[self.room.tiles.get(tile).map_or(self.rules.terrain.wall, |tile| tile.terrain)]
    }

    pub(super) fn is_solid(&self, tile: Point) -> bool {
        self.terrain(tile).solid
    }

    pub(super) fn in_the_open(&self, from: Point, to: Point) -> bool {
        !self.is_solid(to) && clear_between(from, to, |tile| self.is_solid(tile))
    }

    pub(super) fn occupant(&self, tile: Point) -> Option<ActorId> {
        self.room.occupants.get(tile).copied().flatten()
    }

    /// Everyone on some tiles, each once, in the order of the room's list.
    pub(super) fn bodies_on(&self, tiles: impl IntoIterator<Item = Point>) -> Vec<ActorId> {
        let mut found: Vec<ActorId> = tiles.into_iter().filter_map(|tile| self.occupant(tile)).collect();
        found.sort_unstable();
        found.dedup();
        found
    }

    pub(super) fn foes_on(&self, of: Side, tiles: impl IntoIterator<Item = Point>) -> Vec<ActorId> {
        let mut found = self.bodies_on(tiles);
        found.retain(|&id| self[id].side != of);
        found
    }

    /// The worst thing under a body. Its owner, if it has one yet, is not in its own way.
    pub(super) fn footing_for(&self, owner: Option<ActorId>, body: Square) -> Passage {
        let under = |tile| match self.terrain(tile) {
            terrain if terrain.solid => Passage::Solid,
            _ if self.occupant(tile).is_some_and(|other| Some(other) != owner) => Passage::Taken,
            terrain if terrain.pit => Passage::Pit,
            _ => Passage::Open,
        };
        body.tiles().map(under).max().unwrap_or(Passage::Open)
    }

    /// The one test of a move by one tile, whether walked, rolled, charged or pushed.
    pub(super) fn passage(&self, id: ActorId, from: Square, dir: Dir) -> Passage {
        let scrapes = |corner: Point| from.moved_to(corner).tiles().any(|tile| self.is_solid(tile));
        if cuts_corner(from.at, from.at + dir, scrapes) {
            Passage::Solid
        } else {
            self.footing_for(Some(id), from.shifted(dir))
        }
    }

    /// The same for a step, which may trade places with an ally.
    pub(super) fn step_passage(&self, id: ActorId, from: Square, dir: Dir) -> Passage {
        match self.trading_partner(id, from, dir) {
            Some(ally) => self.footing_for(Some(ally), from.shifted(dir)),
            None => self.passage(id, from, dir),
        }
    }

    /// The places a body passes in a straight line before anything solid, and what it meets at each.
    pub(super) fn lane(&self, id: ActorId, from: Square, dir: Dir) -> impl Iterator<Item = (Square, Passage)> {
        let places = std::iter::successors(Some(from), move |body| Some(body.shifted(dir)));
        places
            .map(move |body| (body.shifted(dir), self.passage(id, body, dir)))
            .take_while(|&(_, passage)| passage != Passage::Solid)
    }

    pub(super) fn is_clear_for(&self, owner: Option<ActorId>, body: Square) -> bool {
        self.footing_for(owner, body) == Passage::Open && body.tiles().all(|tile| self.terrain(tile).is_safe())
    }

    /// The nearest place to `wanted` that is free and safe, and if possible not behind a wall.
    pub(super) fn nearest_clear(&self, owner: Option<ActorId>, wanted: Square) -> Option<Point> {
        if self.is_clear_for(owner, wanted) {
            return Some(wanted.at);
        }
        let mut places: Vec<Point> =
            self.room.tiles.points().filter(|&at| self.is_clear_for(owner, wanted.moved_to(at))).collect();
        places.sort_by_key(|at| at.distance_squared(wanted.at));
        places.iter().find(|&&at| self.in_the_open(wanted.at, at)).or(places.first()).copied()
    }

    pub(super) fn vacate(&mut self, id: ActorId) {
        for tile in self[id].body.tiles() {
            if self.occupant(tile) == Some(id) {
                self.room.occupants[tile] = None;
            }
        }
    }

    pub(super) fn place(&mut self, id: ActorId, at: Point) {
        self.vacate(id);
        self.actor(id).body.at = at;
        if self[id].is_alive() {
            self[id].body.tiles().for_each(|tile| self.room.occupants[tile] = Some(id));
        }
    }

    /// Moves a body further than a step, all at once.
    pub(super) fn dash(&mut self, id: ActorId, to: Point) {
        let from = self[id].body.at;
        if from != to {
            self.place(id, to);
            self.emit(Event::Dashed { actor: id, from });
        }
    }
}
