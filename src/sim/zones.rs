//! Zones, and what they and the terrain do to whoever stands there.

use super::actor::{ActorId, Side};
use super::potion::Splash;
use super::world::World;
use crate::grid::{Point, Square};
use crate::rules::{Potion, StatusApplication, Terrain, Tick, Ticks, Zone};

/// A ground zone on one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patch {
    pub zone: Zone,
    pub ends: Tick,
    /// What a trail is of.
    pub brew: Option<Potion>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Underfoot {
    Terrain(Terrain),
    Zone(Patch),
}

/// Something an actor is standing in, and when it next takes effect.
#[derive(Clone, Copy, Debug)]
pub(super) struct Footing {
    what: Underfoot,
    pub next: Tick,
}

impl World {
    pub(super) fn patch(&self, tile: Point) -> Option<Patch> {
        self.room.ground.get(tile).copied().flatten().filter(|patch| self.now < patch.ends)
    }

    pub(super) fn is_foggy(&self, tile: Point) -> bool {
        self.room.fog.get(tile).is_some_and(|&lifts| self.now < lifts)
    }

    pub(super) fn lay_zone(&mut self, zone: Zone, tiles: &[Point]) {
        let ends = self.now + self.rules.alchemy.zones[zone].lasts;
        for &tile in tiles {
            if zone == Zone::Fog {
                self.room.fog[tile] = ends;
            } else if zone.is_on_the_ground() && !self.terrain(tile).pit {
                self.room.ground[tile] = Some(Patch { zone, ends, brew: None });
            }
        }
    }

    pub(super) fn lay_trail(&mut self, brew: Potion, tiles: &[Point]) {
        self.lay_zone(Zone::Trail, tiles);
        tiles.iter().for_each(|&tile| self.room.ground[tile].iter_mut().for_each(|patch| patch.brew = Some(brew)));
        if self.rules.recipe(brew).zone == Some(Zone::Fog) {
            self.lay_zone(Zone::Fog, tiles);
        }
    }

    pub(super) fn wipe_zones(&mut self, tiles: &[Point]) {
        for &tile in tiles {
            (self.room.ground[tile], self.room.fog[tile]) = (None, Tick(0));
        }
        self.wipe_storms(tiles);
    }

    pub(super) fn push_fog(&mut self, splash: Splash, tiles: &[Point], distance: i32) {
        let foggy = tiles.iter().copied().filter(|&tile| self.is_foggy(tile));
        let blown = |tile: Point| {
            let way = self.flight(tile, splash.away(Square::tile(tile)).offset());
            (tile, way.take(distance as usize).last().unwrap_or(tile), self.room.fog[tile])
        };
        let moves: Vec<(Point, Point, Tick)> = foggy.map(blown).collect();
        moves.iter().for_each(|&(from, ..)| self.room.fog[from] = Tick(0));
        moves.iter().for_each(|&(_, to, lifts)| self.room.fog[to] = self.room.fog[to].max(lifts));
    }

    /// Zones and terrain take effect when they appear under someone or are entered, and then once a second.
    pub(super) fn feel_the_ground(&mut self) {
        for id in self.ids() {
            self.drop_if_unsupported(id);
            let standing_in = self.underfoot(id);
            let before = std::mem::take(&mut self.actor(id).footing);
            for (what, application) in standing_in {
                let mut next = before.iter().find(|old| old.what == what).map_or(self.now, |old| old.next);
                if next <= self.now {
                    self.apply_status(id, application);
                    next = self.now + Ticks::SECOND;
                }
                self.actor(id).footing.push(Footing { what, next });
            }
        }
    }

    fn underfoot(&self, id: ActorId) -> Vec<(Underfoot, StatusApplication)> {
        let (actor, rules) = (&self[id], &self.rules);
        let mut found = Vec::new();
        if !actor.is_alive() || actor.is_airborne(rules) {
            return found;
        }
        for tile in actor.body.tiles() {
            let terrain = self.room.tiles[tile].terrain;
            let from_terrain = rules.terrain[terrain]
                .status
                .map(|status| (Underfoot::Terrain(terrain), rules.chemistry.usual_application(status)));
            let from_zone = self.patch(tile).into_iter().flat_map(|patch| {
                let spilt = patch.brew.filter(|_| actor.side == Side::Enemy).map(|brew| rules.recipe(brew));
                let status = rules.alchemy.zones[spilt.and_then(|recipe| recipe.zone).unwrap_or(patch.zone)].status;
                let own = status.map(|status| StatusApplication {
                    status,
                    lasts: rules.status(status).lasts * rules.alchemy.zone_statuses_last,
                });
                let applications =
                    own.into_iter().chain(spilt.into_iter().flat_map(|recipe| recipe.hit.applications.iter().copied()));
                applications.map(move |application| (Underfoot::Zone(patch), application))
            });
            for each in from_terrain.into_iter().chain(from_zone) {
                if !found.contains(&each) {
                    found.push(each);
                }
            }
        }
        found
    }
}
