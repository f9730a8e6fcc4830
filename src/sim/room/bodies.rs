//! Who is in the room, and who may stand where.

use std::ops::Index;

use smallvec::SmallVec;

use super::Room;
use crate::grid::{Dir, Point, Square, cuts_corner};
use crate::sim::actor::{Actor, ActorId, Side};

/// In one room, the heroes and the dead included.
pub const MOST_ACTORS: usize = 1000;

pub(super) type Bodies = SmallVec<[ActorId; 12]>;

/// What a body would meet by moving somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Passage {
    Open,
    Pit,
    Taken,
    Solid,
}

impl Index<ActorId> for Room {
    type Output = Actor;
    fn index(&self, id: ActorId) -> &Actor {
        &self.actors[id.index()]
    }
}

impl Room {
    pub fn actors(&self) -> &[Actor] {
        &self.actors
    }

    pub fn actor_mut(&mut self, id: ActorId) -> &mut Actor {
        &mut self.actors[id.index()]
    }

    pub fn ids(&self) -> impl Iterator<Item = ActorId> + use<> {
        (0..self.actors.len() as u16).map(ActorId)
    }

    /// Those whom a tick can do anything to. In a long fight they are few of the whole list.
    pub fn active(&self) -> impl Iterator<Item = &Actor> {
        self.active.iter().map(|&id| &self[id])
    }

    /// As they are now, whoever comes in meanwhile.
    pub fn active_ids(&self) -> impl Iterator<Item = ActorId> + use<> {
        Bodies::from_slice(&self.active).into_iter()
    }

    /// For the end of a tick.
    pub fn lay_the_dead_to_rest(&mut self) {
        self.active.retain(|&mut id| !self.actors[id.index()].is_at_rest(&self.rules));
        debug_assert!(
            self.actors.iter().all(|actor| !actor.is_alive() || self.active.binary_search(&actor.id).is_ok())
        );
    }

    pub fn next_id(&self) -> ActorId {
        ActorId(self.actors.len() as u16)
    }

    /// Onto tiles that are known to be free. It is given the next id.
    pub fn add(&mut self, actor: Actor) -> ActorId {
        let (id, at) = (self.next_id(), actor.body.at);
        self.actors.push(Actor { id, ..actor });
        self.active.push(id);
        self.place(id, at);
        id
    }

    pub fn living(&self, side: Side) -> impl Iterator<Item = &Actor> {
        self.active().filter(move |actor| actor.side == side && actor.is_alive())
    }

    pub fn living_ids(&self, side: Side) -> Vec<ActorId> {
        self.living(side).map(|actor| actor.id).collect()
    }

    /// The heroes who are standing, or else all of them, so that it is never empty.
    pub fn party(&self) -> impl Iterator<Item = &Actor> {
        let heroes = || self.actors.iter().take_while(|actor| actor.is_a_hero());
        let have_all_fallen = !heroes().any(Actor::is_alive);
        heroes().filter(move |hero| hero.is_alive() || have_all_fallen)
    }

    /// The first of the party.
    pub fn leader(&self) -> &Actor {
        self.party().next().unwrap_or(&self.actors[0])
    }

    pub fn nearest_hero(&self, body: Square) -> &Actor {
        self.party().min_by_key(|hero| hero.body.gap_to(body)).unwrap_or(&self.actors[0])
    }

    pub fn nearest_foe(&self, of: Side, body: Square) -> Option<ActorId> {
        self.living(of.other()).min_by_key(|foe| foe.body.gap_to(body)).map(|foe| foe.id)
    }

    /// Whether no more can come in.
    pub fn is_full(&self) -> bool {
        self.actors.len() + self.fight.arrivals().len() >= MOST_ACTORS
    }

    pub fn gap_to_a_hero(&self, body: Square) -> i32 {
        self.nearest_hero(body).body.gap_to(body)
    }

    pub fn allies(&self) -> impl Iterator<Item = &Actor> {
        self.living(Side::Player).filter(|actor| actor.is_an_ally())
    }

    pub fn occupant(&self, tile: Point) -> Option<ActorId> {
        self.occupants.get(tile).copied().flatten()
    }

    pub fn has_a_foe_on(&self, of: Side, tile: Point) -> bool {
        self.occupant(tile).is_some_and(|id| self[id].side != of)
    }

    /// Everyone on some tiles, each once, in the order of the room's list.
    pub fn bodies_on(&self, tiles: impl IntoIterator<Item = Point>) -> Bodies {
        let mut found = Bodies::new();
        tiles.into_iter().filter_map(|tile| self.occupant(tile)).for_each(|id| found.push(id));
        found.sort_unstable();
        found.dedup();
        found
    }

    pub fn foes_on(&self, of: Side, tiles: impl IntoIterator<Item = Point>) -> Bodies {
        let mut found = self.bodies_on(tiles);
        found.retain(|&mut id| self[id].side != of);
        found
    }

    /// The worst thing under a body. Its owner, if it has one yet, is not in its own way.
    pub fn footing_for(&self, owner: Option<ActorId>, body: Square) -> Passage {
        let under = |tile| match self.terrain(tile) {
            terrain if terrain.solid => Passage::Solid,
            _ if self.occupant(tile).is_some_and(|other| Some(other) != owner) => Passage::Taken,
            terrain if terrain.pit => Passage::Pit,
            _ => Passage::Open,
        };
        if body.size == 1 { under(body.at) } else { body.tiles().map(under).max().unwrap_or(Passage::Open) }
    }

    /// The one test of a move by one tile, whether walked, rolled, charged or pushed.
    pub fn passage(&self, id: ActorId, from: Square, dir: Dir) -> Passage {
        let scrapes = |corner: Point| from.moved_to(corner).has_a_tile(|tile| self.is_solid(tile));
        if cuts_corner(from.at, from.at + dir, scrapes) {
            Passage::Solid
        } else {
            self.footing_for(Some(id), from.shifted(dir))
        }
    }

    /// The same for a step, which may trade places with an ally.
    pub fn step_passage(&self, id: ActorId, from: Square, dir: Dir) -> Passage {
        match self.trading_partner(id, from, dir) {
            Some(ally) => self.footing_for(Some(ally), from.shifted(dir)),
            None => self.passage(id, from, dir),
        }
    }

    /// The ally whom a hero's step would change places with. No status stops that, so that nobody can be shut in a
    /// corridor by a frozen friend. Another hero is moved only while no enemy or mark could make that a harm.
    pub fn trading_partner(&self, id: ActorId, from: Square, dir: Dir) -> Option<ActorId> {
        let other = self.occupant(from.at + dir).filter(|_| self[id].is_a_hero())?;
        let is_calm = || self.marks.is_empty() && self.living(Side::Enemy).next().is_none();
        let gives_way =
            if self[other].is_a_hero() { is_calm() } else { self[other].is_an_ally() && self[other].body.size == 1 };
        (gives_way && self.passage(id, from, dir) == Passage::Taken).then_some(other)
    }

    /// The places a body passes in a straight line before anything solid, and what it meets at each.
    pub fn lane(&self, id: ActorId, from: Square, dir: Dir) -> impl Iterator<Item = (Square, Passage)> {
        let places = std::iter::successors(Some(from), move |body| Some(body.shifted(dir)));
        places
            .map(move |body| (body.shifted(dir), self.passage(id, body, dir)))
            .take_while(|&(_, passage)| passage != Passage::Solid)
    }

    /// The farthest free tile within reach, through bodies and over pits.
    pub fn farthest_landing(&self, id: ActorId, from: Square, dir: Dir, reach: i32) -> Option<Point> {
        let worst = if self[id].is_airborne(&self.rules) { Passage::Pit } else { Passage::Open };
        let within_reach = self.lane(id, from, dir).take(reach as usize);
        within_reach.filter(|&(_, passage)| passage <= worst).last().map(|(body, _)| body.at)
    }

    pub fn is_clear_for(&self, owner: Option<ActorId>, body: Square) -> bool {
        self.footing_for(owner, body) == Passage::Open && body.tiles().all(|tile| self.terrain(tile).is_safe())
    }

    /// The nearest place to `wanted` that is free and safe, and if possible not behind a wall.
    pub fn nearest_clear(&self, owner: Option<ActorId>, wanted: Square) -> Option<Point> {
        if self.is_clear_for(owner, wanted) {
            return Some(wanted.at);
        }
        self.nearest_tile(wanted.at, |at| self.is_clear_for(owner, wanted.moved_to(at)))
    }

    /// Where a companion appears: behind someone, unless that is a doorway.
    pub fn tile_beside(&self, id: ActorId) -> Option<Point> {
        let near = |dir: Dir| self.nearest_clear(None, Square::tile(self[id].body.at + dir));
        let behind = near(self[id].facing.opposite()).filter(|&at| self.terrain_id(at) != self.rules.terrain.door);
        behind.or_else(|| near(self[id].facing))
    }

    pub fn place(&mut self, id: ActorId, at: Point) {
        self.vacate(id);
        self.actor_mut(id).body.at = at;
        if self[id].is_alive() {
            for tile in self[id].body.tiles() {
                self.occupants[tile] = Some(id);
            }
        }
    }

    /// It stays where it fell, in nobody's way.
    pub fn mark_dead(&mut self, id: ActorId) {
        self.actor_mut(id).health = 0;
        self.vacate(id);
    }

    fn vacate(&mut self, id: ActorId) {
        for tile in self[id].body.tiles() {
            if self.occupant(tile) == Some(id) {
                self.occupants[tile] = None;
            }
        }
    }
}
