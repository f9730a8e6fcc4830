//! The lowest layer of a scene: terrain and zones, their light, and the rooms next door.

use super::camera::Window;
use crate::grid::{Grid, Point, disc};
use crate::rules::{self, Rgb, Rules, Status, Terrain, Zone};
use crate::sim::View;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Tile {
    /// None deep in a wall, and where no room is known.
    pub ground: Option<Terrain>,
    pub zone: Option<(Zone, Rgb)>,
    pub is_lit: bool,
}

/// The same for a place every time, and unlike its neighbours'. It picks variants, and scatters particles.
pub fn scatter(at: Point, salt: usize) -> usize {
    let mixed = (at.x as u32).wrapping_mul(0x9e37_79b1) ^ (at.y as u32).wrapping_mul(0x85eb_ca77);
    let mixed = (mixed ^ (salt as u32).wrapping_mul(0xc2b2_ae3d)).wrapping_mul(0x27d4_eb2f);
    ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 12) as usize
}

/// This is much of the time that a frame takes, so what holds for the whole room is asked once.
pub fn tiles(view: View, window: Window) -> Grid<Tile> {
    let (kinds, room, is_dark, has_zones) = (&view.rules().terrain, view.tiles(), view.is_dark(), view.has_zones());
    let walls = [kinds.wall, kinds.door, kinds.locked_door, kinds.cracked_wall];
    let ground_of = |room: &Grid<rules::Tile>, at: Point| {
        let is_in_the_wall = |at| room.get(at).is_none_or(|tile| walls.contains(&tile.terrain));
        Some(room.get(at)?.terrain).filter(|&it| it != kinds.wall || !at.neighbours().all(is_in_the_wall))
    };
    let is_wider = !room.contains(window.origin) || !room.contains(window.origin + window.size - Point::new(1, 1));
    let next_door = if is_wider { view.rooms_next_door() } else { Vec::new() };
    let colour = |at, zone| match view.trail(at) {
        Some(brew) => view.rules().recipe(brew).colour,
        None => view.rules().alchemy.zones[zone].colour,
    };
    Grid::from_fn(window.size, |at| {
        let at = at + window.origin;
        if !room.contains(at) {
            let ground = next_door.iter().find_map(|&(corner, other)| ground_of(other, at - corner));
            return Tile { ground, zone: None, is_lit: false };
        }
        let ground = ground_of(room, at);
        let zone = if has_zones && ground.is_some() { view.top_zone(at) } else { None };
        Tile { ground, zone: zone.map(|zone| (zone, colour(at, zone))), is_lit: !is_dark || view.is_lit(at) }
    })
}

pub fn firelight(rules: &Rules, tiles: &Grid<Tile>, window: Window) -> Vec<(Point, i32)> {
    let burns = |tile: &Tile| {
        let glows = |status: Option<Status>| status.is_some_and(|status| rules.status(status).glows);
        tile.ground.is_some_and(|it| tile.is_lit && glows(rules.terrain[it].status))
            || tile.zone.is_some_and(|(it, _)| glows(rules.zone(it).status))
    };
    let is_fire = tiles.map_runs(burns);
    if !is_fire.values().any(|&it| it) {
        return Vec::new();
    }
    let mut light = Grid::filled(tiles.size(), 0u8);
    for fire in is_fire.places_of(|&it| it) {
        for at in disc(fire, 2).filter(|&at| is_fire.get(at) == Some(&false)) {
            light[at] = light[at].max(if at.steps_to(fire) == 1 { 13 } else { 6 });
        }
    }
    let mut lit = Vec::with_capacity(light.values().filter(|&&percent| percent > 0).count());
    lit.extend(light.places_of(|&percent| percent > 0).map(|at| (at + window.origin, light[at].into())));
    lit
}
