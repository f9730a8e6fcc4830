//! Doors and stairs, which are shut for as long as a fight is on.

use super::terrain;
use crate::dungeon::Door;
use crate::sim::event::Event;
use crate::sim::world::World;

/// Locks or unlocks every door that is not still a cracked wall, and hides or shows the stairs.
pub fn refresh(world: &mut World) {
    let Some(plan) = world.plan() else { return };
    let (kinds, room) = (&world.rules().terrain, world.room());
    let is_shut = room.fight().is_on() || world.barring_night().is_some();
    let doors = plan.doors.iter().filter(|door| room.terrain_id(door.at) != kinds.cracked_wall);
    let ways = doors.map(|door| (door.at, kinds.door)).chain(plan.stairs.iter().map(|stair| (stair.at, stair.terrain)));
    let shut = |open| if open == kinds.door { kinds.locked_door } else { kinds.floor };
    terrain::change(world, ways.map(|(at, open)| (at, if is_shut { shut(open) } else { open })).collect());
}

/// A secret door whose wall has just been broken becomes a door like any other.
pub fn show_broken_ones(world: &mut World) {
    let is_broken = |door: &Door| door.is_secret && world.room().is_bare_floor(door.at);
    if world.plan().is_some_and(|plan| plan.doors.iter().any(is_broken)) {
        world.emit(Event::SecretFound);
        refresh(world);
    }
}
