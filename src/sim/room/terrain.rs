//! The room's tiles: what they are, and what they stand in the way of.

use std::sync::Arc;

use super::Room;
use super::features::Features;
use super::routes::bearing_on_routes;
use crate::grid::{Grid, Point, Square, Tally, clear_between, ray, within_radius};
use crate::rules::{Rules, Terrain, TerrainRule, Tick, Tile};

/// A tile that will change by itself.
#[derive(Clone, Copy, Debug)]
pub(in crate::sim) struct Timer {
    pub tile: Point,
    pub spreads: Option<Tick>,
    pub fades: Option<Tick>,
}

pub(super) fn solids_of(rules: &Rules, tiles: &Grid<Tile>) -> Arc<Tally> {
    Arc::new(Tally::of(tiles, |tile| rules.terrain[tile.terrain].solid))
}

impl Room {
    pub fn tiles(&self) -> &Grid<Tile> {
        &self.tiles
    }

    pub(in crate::sim) fn features(&self) -> Features {
        self.features
    }

    /// As they are now.
    pub fn solids(&self) -> Arc<Tally> {
        Arc::clone(&self.solids)
    }

    /// Beyond the room's edge all is wall.
    pub fn terrain_id(&self, tile: Point) -> Terrain {
        self.tiles.get(tile).map_or(self.rules.terrain.wall, |tile| tile.terrain)
    }

    pub fn terrain(&self, tile: Point) -> &TerrainRule {
        &self.rules.terrain[self.terrain_id(tile)]
    }

    pub fn is_solid(&self, tile: Point) -> bool {
        self.terrain(tile).solid
    }

    pub fn is_bare_floor(&self, tile: Point) -> bool {
        self.terrain_id(tile) == self.rules.terrain.floor
    }

    #[inline]
    pub fn is_over_a_pit(&self, body: Square) -> bool {
        self.features.pits && body.has_a_tile(|tile| self.terrain(tile).pit)
    }

    pub fn open_tiles(&self) -> Vec<Point> {
        let mut open = Vec::with_capacity(self.tiles.values().count());
        open.extend(self.tiles.iter().filter(|(_, tile)| !self.rules.terrain[tile.terrain].solid).map(|(at, _)| at));
        open
    }

    #[inline]
    pub fn in_the_open(&self, from: Point, to: Point) -> bool {
        !self.solids.meets_or_overhangs_between(from, to)
            || (!self.is_solid(to) && clear_between(from, to, |tile| self.is_solid(tile)))
    }

    /// The tiles within a radius that no wall or pillar shelters.
    pub fn blast(&self, centre: Square, radius: i32) -> Vec<Point> {
        let mut reached = Vec::with_capacity(centre.grown(radius).size.pow(2) as usize);
        let is_unsheltered = !self.solids.meets_or_overhangs(centre.grown(radius));
        for row in centre.rows_within(radius) {
            if is_unsheltered {
                reached.extend(row);
            } else {
                reached.extend(row.filter(|&tile| self.in_the_open(centre.nearest_to(tile), tile)));
            }
        }
        reached
    }

    /// Whether a `blast` would have any of a body's tiles.
    pub fn blast_reaches(&self, centre: Square, radius: i32, body: Square) -> bool {
        body.has_a_tile(|tile| {
            let from = centre.nearest_to(tile);
            within_radius(tile - from, radius) && self.in_the_open(from, tile)
        })
    }

    /// The solid tiles within a radius whose faces a burst reaches.
    pub fn walls_round(&self, centre: Square, radius: i32) -> Vec<Point> {
        if self.solids.within(centre.grown(radius)) == 0 {
            return Vec::new();
        }
        let is_reached = |&tile: &Point| {
            self.tiles.contains(tile)
                && self.is_solid(tile)
                && clear_between(centre.nearest_to(tile), tile, |at| self.is_solid(at))
        };
        centre.surroundings(radius).filter(is_reached).collect()
    }

    /// The tiles of a straight flight, up to the last before a wall.
    pub fn flight(&self, from: Point, bearing: Point) -> impl Iterator<Item = Point> {
        let mut last = from;
        ray(from, bearing).take_while(move |&tile| {
            !self.is_solid(tile) && clear_between(std::mem::replace(&mut last, tile), tile, |at| self.is_solid(at))
        })
    }

    /// Returns the tiles that really changed. `combat::terrain::change` does this and all that follows from it.
    pub fn set_terrain(&mut self, changes: impl IntoIterator<Item = (Point, Terrain)>) -> Vec<Point> {
        let (mut changed, [mut alters_solids, mut alters_routes, mut alters_traps]) = (Vec::new(), [false; 3]);
        for (tile, terrain) in changes {
            let (old, new) = (&self.rules.terrain[self.tiles[tile].terrain], &self.rules.terrain[terrain]);
            // Edited rules could otherwise wall someone in.
            let is_possible = !new.solid || self.occupant(tile).is_none();
            if is_possible && std::mem::replace(&mut self.tiles[tile].terrain, terrain) != terrain {
                changed.push(tile);
                self.features = self.features.with(new);
                alters_solids |= old.solid != new.solid;
                alters_routes |= bearing_on_routes(old) != bearing_on_routes(new);
                alters_traps |= old.rhythm.is_some() || new.rhythm.is_some();
            }
        }
        if alters_solids {
            (self.solids, self.bare_goings) = (solids_of(&self.rules, &self.tiles), Vec::new());
        }
        if alters_routes {
            self.routes.clear();
        }
        if alters_traps {
            self.recount_traps();
        }
        if !changed.is_empty() {
            self.drop_marks_of_lost_traps();
        }
        changed
    }

    pub(in crate::sim) fn timers(&self) -> &[Timer] {
        &self.timers
    }

    pub fn restart_timers(&mut self, tiles: &[Point], now: Tick) {
        self.timers.retain(|timer| !tiles.contains(&timer.tile));
        for &tile in tiles {
            let rule = self.terrain(tile);
            let spreads = rule.spreads.as_ref().map(|spreads| now + spreads.after);
            let fades = rule.fades.as_ref().map(|fades| now + fades.after);
            if spreads.is_some() || fades.is_some() {
                self.timers.push(Timer { tile, spreads, fades });
            }
        }
    }
}
