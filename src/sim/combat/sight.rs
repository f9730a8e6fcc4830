//! Who can see whom.

use crate::grid::line;
use crate::sim::actor::{Actor, ActorId};
use crate::sim::world::World;

pub fn is_in_a_cloud(world: &World, actor: &Actor) -> bool {
    actor.body.tiles().any(|tile| world.room().cloud(tile, world.now()).is_some())
}

pub fn cloud_hides(world: &World, from: &Actor, other: &Actor) -> bool {
    let is_behind_one = || {
        let goal = other.body.nearest_to(from.body.at);
        line(from.body.nearest_to(goal), goal).any(|tile| world.room().cloud(tile, world.now()).is_some())
    };
    world.room().may_have_clouds(world.now()) && other.revealed_until <= world.now() && is_behind_one()
}

pub fn sees(world: &World, from: &Actor, other: &Actor) -> bool {
    let goal = other.body.nearest_to(from.body.at);
    world.room().in_the_open(from.body.nearest_to(goal), goal) && !cloud_hides(world, from, other)
}

/// In a run, whoever attacks from a cloud shows where they are.
pub fn reveal(world: &mut World, id: ActorId) {
    if let Some(pace) = world.pace().filter(|_| world[id].is_a_hero()) {
        world.actor_mut(id).revealed_until = world.now() + pace.revealed_for;
    }
}
