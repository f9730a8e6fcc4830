//! Getting about a level as fast as a player could by hand, rolls included. The player's own travel uses this too.

use std::collections::VecDeque;

use crate::grid::{Dir, DistanceMap, Going, Grid, Point};
use crate::rules::{Prize, RoomKind, Terrain, Zone};
use crate::sim::{Command, KnownRoom, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    Room(usize),
    /// In the room where the journey began.
    Tile(Point),
}

#[derive(Clone, Debug)]
pub struct Journey {
    to: Destination,
    /// The level and room that it set out from.
    began_in: Option<(usize, usize)>,
    /// The way across the present room.
    leg: Option<(usize, DistanceMap)>,
}

/// The stairs and the way out, where this room has them.
pub fn exits(view: View) -> Vec<(Point, Terrain)> {
    let terrain = &view.rules().terrain;
    let exits = view.tiles().iter().filter(|(_, tile)| [terrain.stairs, terrain.way_out].contains(&tile.terrain));
    exits.map(|(at, tile)| (at, tile.terrain)).collect()
}

impl Destination {
    /// A chest or the orb in this room, or else the stairs, or else the nearest new room, with the boss's last.
    pub fn deeper(view: View) -> Option<Self> {
        let prize = view.prizes().iter().rfind(|&&(_, prize)| prize != Prize::Healing).map(|&(at, _)| at);
        let stairs = exits(view).into_iter().find(|&(_, terrain)| terrain == view.rules().terrain.stairs);
        if let Some(tile) = prize.or(stairs.map(|(at, _)| at)) {
            return Some(Self::Tile(tile));
        }
        let rooms = view.known_rooms();
        let by_distance = reachable(&rooms, view.progress()?.room);
        let nearest = |wanted: fn(&KnownRoom) -> bool| by_distance.iter().find(|(room, _)| wanted(room));
        let new_room = nearest(|room| !room.is_visited && room.kind != Some(RoomKind::Boss));
        new_room.or(nearest(|room| room.kind == Some(RoomKind::Boss))).map(|(room, _)| Self::Room(room.index))
    }
}

/// The known rooms, nearest first, each with the door of the present room that leads towards it.
fn reachable(rooms: &[KnownRoom], here: usize) -> Vec<(&KnownRoom, Option<Point>)> {
    let mut found: Vec<(&KnownRoom, Option<Point>)> = Vec::new();
    let mut queue = VecDeque::from([(here, None)]);
    while let Some((index, first_door)) = queue.pop_front() {
        if let Some(room) = rooms.iter().find(|room| room.index == index)
            && found.iter().all(|(other, _)| other.index != index)
        {
            found.push((room, first_door));
            queue.extend(room.doors.iter().map(|door| (door.to, first_door.or(Some(door.at)))));
        }
    }
    found
}

impl Journey {
    pub fn new(to: Destination) -> Self {
        Self { to, began_in: None, leg: None }
    }

    pub fn is_over(&self, view: View) -> bool {
        let here = place(view);
        match (self.to, self.began_in) {
            (_, Some((level, _))) if level != here.0 => true,
            (Destination::Room(room), _) => room == here.1,
            (Destination::Tile(tile), began) => {
                began.is_some_and(|began| began != here) || view.player().body.at == tile
            }
        }
    }

    /// The commands that lead onwards, the best first. None do if there is no way.
    pub fn wishes(&mut self, view: View) -> Vec<Command> {
        let (_, here) = place(view);
        self.began_in.get_or_insert(place(view));
        if self.leg.as_ref().is_none_or(|(room, _)| *room != here) {
            let goal = match self.to {
                Destination::Tile(tile) => Some(tile),
                Destination::Room(to) => reachable(&view.known_rooms(), here)
                    .iter()
                    .find(|(room, _)| room.index == to)
                    .and_then(|&(_, door)| door),
            };
            self.leg = Some((here, DistanceMap::surveyed(&going(view), goal)));
        }
        self.leg.as_ref().map_or(Vec::new(), |(_, map)| approaches(view, map, true))
    }
}

fn place(view: View) -> (usize, usize) {
    view.progress().map_or((0, 0), |progress| (progress.level, progress.room))
}

/// An exit is never on the way to anywhere else, and fire or a ground zone is worth a detour.
pub(super) fn going(view: View) -> Grid<Going> {
    let terrain = &view.rules().terrain;
    Grid::from_fn(view.tiles().size(), |tile| match view.terrain(tile).going() {
        _ if [terrain.door, terrain.stairs, terrain.way_out].contains(&view.tiles()[tile].terrain) => Going::Gap,
        Going::Open(_) if view.terrain(tile).harmful || view.zones(tile).any(Zone::is_harmful) => Going::Open(9),
        going => going,
    })
}

/// The steps, and perhaps rolls, that get nearer on a map: the most ground for the time first.
pub(super) fn approaches(view: View, map: &DistanceMap, may_roll: bool) -> Vec<Command> {
    let at = view.player().body.at;
    let here = map.at(at).unwrap_or(u32::MAX);
    let mut options: Vec<(u32, i32, Command)> = Vec::new();
    for dir in Dir::ALL {
        // Of equal ways, the straightest looks the least like a machine's.
        let crooked = dir.offset().dot(dir.offset());
        if view.occupant(at + dir).is_none() {
            options.extend(
                map.at(at + dir).filter(|&left| left < here).map(|left| (2 * left + 2, crooked, Command::Step(dir))),
            );
        }
        let landing = view.roll_landing(at, dir).filter(|_| may_roll).and_then(|landing| map.at(landing));
        options.extend(landing.filter(|&left| left < here).map(|left| (2 * left + 3, crooked, Command::Roll(dir))));
    }
    options.sort_by_key(|&(time, crooked, _)| (time, crooked));
    options.into_iter().map(|(.., command)| command).filter(|&command| view.check(command).is_ok()).collect()
}
