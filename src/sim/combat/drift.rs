//! Being carried along by a gust or a belt. It is never unfair: a hero is left alone near any mark, and is carried onto
//! nothing that hurts.

use super::knockback;
use crate::grid::{Dir, Point};
use crate::sim::actor::{Actor, ActorId, Side};
use crate::sim::room::Passage;
use crate::sim::world::World;

/// The foremost first, so that each makes room for the next.
pub fn carry(world: &mut World, mut ids: Vec<ActorId>, dir: Dir, tiles: i32) {
    ids.sort_by_key(|&id| -world[id].body.at.dot(dir.offset()));
    for id in ids {
        for _ in 0..tiles {
            if is_loose(world, id, dir) {
                knockback::dash(world, id, world[id].body.at + dir);
                knockback::drop_if_unsupported(world, id);
            }
        }
    }
}

fn is_loose(world: &World, id: ActorId, dir: Dir) -> bool {
    let (rules, room, actor) = (world.rules(), world.room(), &world[id]);
    let (passage, to) = (room.passage(id, actor.body, dir), actor.body.shifted(dir));
    if !actor.is_alive() || actor.is_anchored(rules) || actor.wind_up().is_some() || actor.body.size > 1 {
        return false;
    }
    if actor.side == Side::Enemy {
        return passage <= Passage::Pit && !actor.is_a_boss(rules);
    }
    let is_near = |tile: &Point| tile.steps_to(actor.body.at) <= 1;
    let is_threatened = room.marks().iter().any(|mark| room.is_aimed_at(mark, actor) && mark.tiles.iter().any(is_near));
    let burns = room.ground_zone(to.at, world.now()).is_some_and(|patch| rules.zone(patch.zone).is_harmful());
    room.is_clear_for(Some(id), to) && !is_threatened && !burns
}

pub fn run_belts(world: &mut World) {
    let (room, age) = (world.room(), world.room().entered().until(world.now()).0);
    let is_on_a_belt = |actor: &Actor| actor.is_alive() && room.terrain(actor.body.at).carries.is_some();
    if !room.features().belts || !room.active().any(is_on_a_belt) {
        return;
    }
    let is_due = |id: &ActorId, east: bool| {
        let belt = room.terrain(room[*id].body.at).carries.as_ref();
        belt.is_some_and(|belt| belt.east == east && age.is_multiple_of(belt.every.0))
            && !room[*id].is_airborne(world.rules())
    };
    let riders = [true, false].map(|east| Vec::from_iter(room.ids().filter(|id| is_due(id, east))));
    if room.living(Side::Enemy).next().is_some() {
        for (riders, dir) in riders.into_iter().zip([Dir::E, Dir::W]) {
            carry(world, riders, dir, 1);
        }
    }
}
