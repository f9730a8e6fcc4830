//! Getting about a level as fast as a player could by hand, rolls included. The player's own travel uses this too.

use std::collections::VecDeque;

use crate::dungeon::{HALL, Leads, Stair};
use crate::grid::{Dir, DistanceMap, Going, Grid, Point};
use crate::rules::{Prize, RoomKind};
use crate::sim::{Command, KnownRoom, View};

/// More commands than any level takes to cross.
pub const LONGEST_JOURNEY: usize = 2000;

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
    /// Whatever opened under the player works only if it is stepped onto afresh.
    must_step_off: bool,
    /// The way across the present room.
    leg: Option<(usize, DistanceMap)>,
}

impl Destination {
    /// Something in this room that is all gain.
    pub fn to_a_prize(view: View) -> Option<Self> {
        let is_gain = |prize: Prize| match prize {
            // A chest with nothing left to offer is still there when it is stood on.
            Prize::Charms => view.has_charms_to_offer(),
            Prize::Catalyst => view.has_catalysts_to_offer(),
            Prize::Orb | Prize::Remains => true,
            Prize::Fountain => view.allies().chain([view.player()]).any(|one| one.health < one.full_health),
            Prize::Gravekeeper => view.is_owed_a_bounty(),
            _ => view.ally_from(prize).is_some() && !view.squad_is_full(),
        };
        let is_in_reach = |at: Point| DistanceMap::new(&going(view), [at]).at(view.player().body.at).is_some();
        let is_wanted = |&&(at, prize): &&(Point, Prize)| match prize {
            Prize::Ingredient | Prize::Socket => is_in_reach(at),
            _ => is_gain(prize),
        };
        let purses = view.prizes().iter().filter(|(_, prize)| *prize == Prize::Purse);
        let purse = purses.min_by_key(|(at, _)| at.steps_to(view.player().body.at));
        purse.or_else(|| view.prizes().iter().rfind(is_wanted)).map(|&(at, _)| Self::Tile(at))
    }

    /// A prize in this room, or else the way down, or else the nearest new room, with the level's last one last.
    pub fn deeper(view: View) -> Option<Self> {
        let kinds = &view.rules().terrain;
        let is_onwards = |stair: &&Stair| is_onwards(view, stair);
        let is_the_only_way =
            |stair: &&Stair| stair.terrain == kinds.way_up && view.progress().is_some_and(|it| it.room() > 0);
        let stairs = view.stairs().find(is_onwards).or_else(|| view.stairs().find(is_the_only_way));
        if let Some(here) = Self::to_a_prize(view).or(stairs.map(|stair| Self::Tile(stair.at))) {
            return Some(here);
        }
        let rooms = view.known_rooms();
        let by_distance = reachable(&rooms, view.progress()?.room());
        let nearest = |wanted: fn(&KnownRoom) -> bool| by_distance.iter().find(|(room, _)| wanted(room));
        let new_room = nearest(|room| !room.is_visited && !room.kind.is_some_and(RoomKind::is_last));
        new_room.or(nearest(|room| room.kind.is_some_and(RoomKind::is_last))).map(|(room, _)| Self::Room(room.index))
    }
}

pub fn obstacle_to_travel(view: View) -> Option<&'static str> {
    if view.is_in_a_fight() || view.outcome().is_some() {
        Some("You cannot travel during a fight.")
    } else if view.is_among_traps() {
        Some("You will have to cross these traps by hand.")
    } else {
        None
    }
}

fn is_onwards(view: View, stair: &Stair) -> bool {
    let is_down = stair.terrain == view.rules().terrain.stairs || view.progress().is_some_and(|it| it.level() < HALL);
    matches!(stair.leads, Leads::To { .. }) && is_down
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
        Self { to, began_in: None, must_step_off: true, leg: None }
    }

    pub fn is_over(&self, view: View) -> bool {
        let here = place(view);
        match (self.to, self.began_in) {
            (_, Some((level, _))) if level != here.0 => true,
            (Destination::Room(room), _) => room == here.1,
            (Destination::Tile(tile), began) => {
                let reach = i32::from(view.terrain(tile).solid);
                let is_there = view.player().body.at.steps_to(tile) <= reach && (reach > 0 || !self.must_step_off);
                began.is_some_and(|began| began != here) || is_there
            }
        }
    }

    /// The commands that lead onwards, the best first. None do if there is no way.
    pub fn wishes(&mut self, view: View) -> Vec<Command> {
        let (_, here) = place(view);
        self.began_in.get_or_insert(place(view));
        self.must_step_off &= self.to == Destination::Tile(view.player().body.at);
        if self.must_step_off {
            let is_bare = |&dir: &Dir| {
                view.terrain(view.player().body.at + dir).is_safe() && view.check(Command::Step(dir)).is_ok()
            };
            return Dir::ALL.into_iter().filter(is_bare).map(Command::Step).collect();
        }
        if self.leg.as_ref().is_none_or(|(room, _)| *room != here) {
            let going = going(view);
            let goal: Vec<Point> = match self.to {
                Destination::Tile(tile) if view.terrain(tile).solid => {
                    tile.neighbours().filter(|&next| matches!(going.get(next), Some(Going::Open(_)))).collect()
                }
                Destination::Tile(tile) => vec![tile],
                Destination::Room(to) => reachable(&view.known_rooms(), here)
                    .iter()
                    .filter(|(room, _)| room.index == to)
                    .flat_map(|&(_, door)| door)
                    .collect(),
            };
            self.leg = Some((here, DistanceMap::surveyed(&going, goal)));
        }
        self.leg.as_ref().map_or(Vec::new(), |(_, map)| approaches(view, map, true))
    }
}

fn place(view: View) -> (usize, usize) {
    view.progress().map_or((0, 0), |progress| (progress.level(), progress.room()))
}

/// An exit is never on the way to anywhere else, and fire, a ground zone or a question is worth a detour.
pub(super) fn going(view: View) -> Grid<Going> {
    let terrain = &view.rules().terrain;
    Grid::from_fn(view.tiles().size(), |tile| match view.terrain(tile).going() {
        _ if terrain.is_an_exit(view.tiles()[tile].terrain) => Going::Gap,
        Going::Open(_) if view.prizes().iter().any(|&(at, prize)| at == tile && prize.asks_a_question()) => {
            Going::Open(9)
        }
        Going::Open(_) if view.is_harmful(tile) => Going::Open(9),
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
        if view.enemy_on(at + dir).is_none() {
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
