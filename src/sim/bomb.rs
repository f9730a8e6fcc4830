//! Bombs in flight.

use super::actor::ActorId;
use super::command::Aim;
use super::event::Source;
use super::potion::Splash;
use super::world::World;
use crate::grid::{Dir, Point, Square, clear_between, ray};
use crate::rules::{Boost, Potion, Vial};

const WIDEST_BURST: i32 = 12;

#[derive(Clone, Debug)]
pub struct Bomb {
    pub potion: Potion,
    pub at: Point,
    pub(super) owner: ActorId,
    pub(super) heading: Dir,
    /// What is left of its way, the next tile last.
    pub(super) way: Vec<Point>,
}

/// Where a bomb would go if nobody moved.
pub struct Throw {
    pub path: Vec<Point>,
    pub centre: Point,
    pub heading: Dir,
    pub burst: Vec<Point>,
}

impl World {
    pub(super) fn range_of(&self, id: ActorId, vial: Vial) -> i32 {
        (self.rules.alchemy.vials[vial].range + self.boost_for(id, Boost::BombRange)).max(0)
    }

    pub(super) fn radius_of(&self, id: ActorId, vial: Vial) -> i32 {
        let more = if vial.is_bomb() { self.boost_for(id, Boost::BombRadius) } else { 0 };
        (self.rules.alchemy.vials[vial].radius + more).clamp(0, WIDEST_BURST)
    }

    pub(super) fn heading(&self, id: ActorId, aim: Aim) -> Dir {
        match aim {
            Aim::Ahead => self[id].facing,
            Aim::Along(dir) => dir,
            Aim::At(tile) => Dir::nearest(tile - self[id].body.middle()).unwrap_or(self[id].facing),
        }
    }

    /// The tiles of a straight flight, up to the last before a wall.
    pub(super) fn flight(&self, from: Point, bearing: Point) -> impl Iterator<Item = Point> {
        let mut last = from;
        ray(from, bearing).take_while(move |&tile| {
            !self.is_solid(tile) && clear_between(std::mem::replace(&mut last, tile), tile, |at| self.is_solid(at))
        })
    }

    fn way_of(&self, id: ActorId, potion: Potion, aim: Aim) -> Vec<Point> {
        let (from, range) = (self[id].body.middle(), self.range_of(id, potion.vial));
        let (bearing, length) = match aim {
            Aim::At(tile) => (tile - from, range.min(from.steps_to(tile))),
            _ => (self.heading(id, aim).offset(), range),
        };
        self.flight(from, bearing).take(length as usize).collect()
    }

    fn stops_bomb_of(&self, owner: ActorId, tile: Point) -> bool {
        self.occupant(tile).is_some_and(|id| self[id].side != self[owner].side)
    }

    pub(super) fn foresee_throw(&self, id: ActorId, potion: Potion, aim: Aim) -> Throw {
        let mut path = self.way_of(id, potion, aim);
        if let Some(first_body) = path.iter().position(|&tile| self.stops_bomb_of(id, tile)) {
            path.truncate(first_body + 1);
        }
        let centre = path.last().copied().unwrap_or(self[id].body.middle());
        Throw {
            path,
            centre,
            heading: self.heading(id, aim),
            burst: self.blast(Square::tile(centre), self.radius_of(id, potion.vial)),
        }
    }

    pub(super) fn throw(&mut self, owner: ActorId, potion: Potion, aim: Aim) {
        let mut way = self.way_of(owner, potion, aim);
        way.reverse();
        let (at, heading) = (self[owner].body.middle(), self.heading(owner, aim));
        self.room.bombs.push(Bomb { potion, at, owner, heading, way });
    }

    pub(super) fn fly_bombs(&mut self) {
        for mut bomb in std::mem::take(&mut self.room.bombs) {
            // Its own tile counts too, or someone walking towards it would pass straight through.
            let has_arrived =
                |world: &Self, bomb: &Bomb| bomb.way.is_empty() || world.stops_bomb_of(bomb.owner, bomb.at);
            for _ in 0..self.rules.alchemy.bomb_speed {
                if !has_arrived(self, &bomb) {
                    bomb.at = bomb.way.pop().unwrap_or(bomb.at);
                }
            }
            if has_arrived(self, &bomb) {
                let (centre, source) = (Square::tile(bomb.at), Source::Potion(bomb.owner, bomb.potion));
                let tiles = self.blast(centre, self.radius_of(bomb.owner, bomb.potion.vial));
                self.burst(bomb.owner, bomb.potion, Splash::from_a_side(source, centre, bomb.heading), &tiles);
            } else {
                self.room.bombs.push(bomb);
            }
        }
    }
}
