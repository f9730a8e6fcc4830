//! The lowest layer of a scene: terrain and zones, their light, and the rooms next door.

use super::camera::Window;
use crate::grid::{Grid, Point, disc};
use crate::rules::{self, Rgb, Rules, Status, Terrain, Terrains, Zone};
use crate::sim::View;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Tile {
    /// None deep in a wall, and where no room is known.
    pub ground: Option<Terrain>,
    pub zone: Option<(Zone, Rgb)>,
    pub is_lit: bool,
}

const DEEP_IN_A_WALL: Tile = Tile { ground: None, zone: None, is_lit: true };
const USUAL_KINDS: usize = 16;

/// The same for a place every time, and unlike its neighbours'. It picks variants, and scatters particles.
pub fn scatter(at: Point, salt: usize) -> usize {
    let mixed = (at.x as u32).wrapping_mul(0x9e37_79b1) ^ (at.y as u32).wrapping_mul(0x85eb_ca77);
    let mixed = (mixed ^ (salt as u32).wrapping_mul(0xc2b2_ae3d)).wrapping_mul(0x27d4_eb2f);
    ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 12) as usize
}

/// The tiles of a window. They are of few kinds, so whatever follows from a tile is worked out once for each kind.
pub struct Ground {
    pub kinds: Vec<Tile>,
    /// Which of them each tile is.
    pub numbers: Grid<u32>,
}

impl Ground {
    /// This is much of the time that a frame takes, so what holds for the whole room is asked once.
    pub fn new(view: View, window: Window) -> Self {
        let (terrains, room) = (&view.rules().terrain, view.tiles());
        let is_wider = !room.contains(window.origin) || !room.contains(window.origin + window.size - Point::new(1, 1));
        let next_door = if is_wider { view.rooms_next_door() } else { Vec::new() };
        let (mut kinds, mut by_terrain) = (Vec::with_capacity(USUAL_KINDS), [0; 1 << u8::BITS]);
        kinds.push(DEEP_IN_A_WALL);
        let mut numbers = Grid::filled(window.size, 0);
        for (y, numbers) in (window.origin.y..).zip(numbers.rows_mut()) {
            let row = room.row(y);
            for (x, number) in (window.origin.x..).zip(numbers) {
                let at = Point::new(x, y);
                let Some(&rules::Tile { terrain, .. }) = row.get(x as usize) else {
                    let beyond = |&(corner, other): &(Point, _)| in_sight(terrains, other, at - corner);
                    let ground = next_door.iter().find_map(beyond);
                    *number = number_of(Tile { ground, zone: None, is_lit: false }, &mut kinds);
                    continue;
                };
                if terrain != terrains.wall || has_a_face(terrains, room, at) {
                    let known = &mut by_terrain[terrain.index()];
                    if *known == 0 {
                        *known = number_of(Tile { ground: Some(terrain), zone: None, is_lit: true }, &mut kinds);
                    }
                    *number = *known;
                }
            }
        }
        let mut ground = Self { kinds, numbers };
        ground.add_zones(view, window);
        ground.add_darkness(view, window);
        ground
    }

    fn add_zones(&mut self, view: View, window: Window) {
        let colour = |at, zone| match view.trail(at) {
            Some(brew) => view.rules().recipe(brew).colour,
            None => view.rules().alchemy.zones[zone].colour,
        };
        view.for_each_zone(|at, zone| {
            let is_bare = |tile: &&Tile| tile.ground.is_some() && tile.zone.is_none();
            if let Some(&tile) = self.get(at - window.origin).filter(is_bare) {
                let tile = Tile { zone: Some((zone, colour(at, zone))), ..tile };
                self.numbers[at - window.origin] = number_of(tile, &mut self.kinds);
            }
        });
    }

    fn add_darkness(&mut self, view: View, window: Window) {
        if view.is_dark() {
            for (at, number) in self.numbers.points().map(|at| at + window.origin).zip(self.numbers.values_mut()) {
                if !view.is_lit(at) && view.tiles().contains(at) {
                    *number = number_of(Tile { is_lit: false, ..self.kinds[*number as usize] }, &mut self.kinds);
                }
            }
        }
    }

    /// Places are counted from the window's top left.
    pub fn get(&self, at: Point) -> Option<&Tile> {
        self.numbers.get(at).map(|&number| &self.kinds[number as usize])
    }

    pub fn iter(&self) -> impl Iterator<Item = (Point, &Tile)> {
        self.numbers.iter().map(|(at, &number)| (at, &self.kinds[number as usize]))
    }

    /// Each tile near a fire, and how strongly that lights it, in percent.
    pub fn firelight(&self, rules: &Rules, window: Window) -> Vec<(Point, i32)> {
        let burns = |tile: &Tile| {
            let glows = |status: Option<Status>| status.is_some_and(|status| rules.status(status).glows);
            tile.ground.is_some_and(|it| tile.is_lit && glows(rules.terrain[it].status))
                || tile.zone.is_some_and(|(it, _)| glows(rules.zone(it).status))
        };
        if !self.kinds.iter().any(burns) {
            return Vec::new();
        }
        let burning = Vec::from_iter(self.kinds.iter().map(burns));
        let (is_fire, mut light) = (self.numbers.map(|&it| burning[it as usize]), Grid::filled(window.size, 0u8));
        for fire in is_fire.places_of(|&it| it) {
            for at in disc(fire, 2).filter(|&at| is_fire.get(at) == Some(&false)) {
                light[at] = light[at].max(if at.steps_to(fire) == 1 { 13 } else { 6 });
            }
        }
        let mut lit = Vec::with_capacity(light.values().filter(|&&percent| percent > 0).count());
        lit.extend(light.places_of(|&percent| percent > 0).map(|at| (at + window.origin, light[at].into())));
        lit
    }
}

/// It is added if it is new.
#[inline(never)]
fn number_of(tile: Tile, kinds: &mut Vec<Tile>) -> u32 {
    let number = kinds.iter().rposition(|&kind| kind == tile).unwrap_or(kinds.len());
    kinds.extend((number == kinds.len()).then_some(tile));
    number as u32
}

/// A room's terrain, unless it is deep in a wall.
fn in_sight(kinds: &Terrains, room: &Grid<rules::Tile>, at: Point) -> Option<Terrain> {
    Some(room.get(at)?.terrain).filter(|&it| it != kinds.wall || has_a_face(kinds, room, at))
}

#[inline]
fn has_a_face(kinds: &Terrains, room: &Grid<rules::Tile>, wall: Point) -> bool {
    let walls = [kinds.wall, kinds.door, kinds.locked_door, kinds.cracked_wall];
    let is_open = |tile: &rules::Tile| !walls.contains(&tile.terrain);
    // The tile towards the middle of the room nearly always settles it.
    let inwards = room.middle() - wall;
    room.get(wall + Point::new(inwards.x.signum(), inwards.y.signum())).is_some_and(is_open)
        || room.rows_round(wall).any(|row| row.iter().any(is_open))
}
