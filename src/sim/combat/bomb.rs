//! Bombs in flight.

use super::potion;
use super::splash::Splash;
use crate::grid::{Dir, Point, Square};
use crate::rules::{Boost, Potion, Vial};
use crate::sim::actor::{Actor, ActorId};
use crate::sim::command::Aim;
use crate::sim::event::Source;
use crate::sim::room::Bomb;
use crate::sim::world::World;

/// Where a bomb would go if nobody moved.
pub struct Throw {
    pub path: Vec<Point>,
    pub centre: Point,
    pub heading: Dir,
    pub burst: Vec<Point>,
}

pub fn range_of(world: &World, id: ActorId, vial: Vial) -> i32 {
    (world.rules().alchemy.vials[vial].range + world.boost(id, Boost::BombRange)).max(0)
}

pub fn radius_of(world: &World, id: ActorId, vial: Vial) -> i32 {
    let (rules, more) = (world.rules(), if vial.is_bomb() { world.boost(id, Boost::BombRadius) } else { 0 });
    (rules.alchemy.vials[vial].radius + more).clamp(0, rules.combat.limits.burst_radius.0)
}

pub fn heading(actor: &Actor, aim: Aim) -> Dir {
    match aim {
        Aim::Ahead => actor.facing,
        Aim::Along(dir) => dir,
        Aim::At(tile) => Dir::nearest(tile - actor.body.middle()).unwrap_or(actor.facing),
    }
}

fn way_of(world: &World, id: ActorId, potion: Potion, aim: Aim) -> Vec<Point> {
    let (from, range) = (world[id].body.middle(), range_of(world, id, potion.vial));
    let (bearing, length) = match aim {
        Aim::At(tile) => (tile - from, range.min(from.steps_to(tile))),
        _ => (heading(&world[id], aim).offset(), range),
    };
    world.room().flight(from, bearing).take(length as usize).collect()
}

pub fn foresee(world: &World, id: ActorId, potion: Potion, aim: Aim) -> Throw {
    let (mut path, room) = (way_of(world, id, potion, aim), world.room());
    if let Some(first_body) = path.iter().position(|&tile| room.has_a_foe_on(world[id].side, tile)) {
        path.truncate(first_body + 1);
    }
    let centre = path.last().copied().unwrap_or(world[id].body.middle());
    let burst = room.blast(Square::tile(centre), radius_of(world, id, potion.vial));
    Throw { path, centre, heading: heading(&world[id], aim), burst }
}

pub fn throw(world: &mut World, owner: ActorId, potion: Potion, aim: Aim) {
    let mut way = way_of(world, owner, potion, aim);
    way.reverse();
    let (at, heading) = (world[owner].body.middle(), heading(&world[owner], aim));
    world.room_mut().add_bomb(Bomb { potion, at, owner, heading, way });
}

pub fn fly_all(world: &mut World) {
    for mut bomb in world.room_mut().take_bombs() {
        // Its own tile counts too, or someone walking towards it would pass straight through.
        let has_arrived =
            |bomb: &Bomb| bomb.way.is_empty() || world.room().has_a_foe_on(world[bomb.owner].side, bomb.at);
        for _ in 0..world.rules().alchemy.bomb_speed {
            if !has_arrived(&bomb) {
                bomb.at = bomb.way.pop().unwrap_or(bomb.at);
            }
        }
        if has_arrived(&bomb) {
            burst_at(world, bomb.owner, bomb.potion, bomb.at, bomb.heading);
        } else {
            world.room_mut().add_bomb(bomb);
        }
    }
}

pub fn burst_at(world: &mut World, owner: ActorId, potion: Potion, at: Point, heading: Dir) {
    let splash = Splash::from_a_side(Source::Potion(owner, potion), Square::tile(at), heading);
    let tiles = world.room().blast(splash.centre, radius_of(world, owner, potion.vial));
    potion::burst(world, owner, potion, splash, &tiles);
}
