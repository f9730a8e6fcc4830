//! The reason not to climb back: a floor pays for each one that was won before it since the last climb.

use super::squad;
use crate::rules::FLOORS;
use crate::sim::event::Event;
use crate::sim::run::pickups;
use crate::sim::world::World;

fn pay_on(world: &World, floor: usize) -> i32 {
    world.expedition().streak() * world.rules().catacombs.floors.nerve.at(floor as i32)
}

/// What the next floor to be won will pay, unless the party climbs first.
pub fn next_pay(world: &World) -> i32 {
    let Some(progress) = world.progress() else { return 0 };
    match (progress.this_level().number, progress.has_beaten(progress.level())) {
        (floor, false) => pay_on(world, floor),
        (floor, true) if floor % FLOORS == 0 => 0,
        (floor, true) => pay_on(world, floor + 1),
    }
}

/// A floor is won with its last room.
pub fn count_a_room(world: &mut World) {
    let Some(progress) = world.progress().filter(|progress| progress.plan().kind.is_last()) else { return };
    if world.expedition().sky(world.elapsed()).is_some() {
        let coins = pay_on(world, progress.this_level().number);
        world.expedition_mut().extend_streak();
        if coins > 0 {
            world.emit(Event::StreakPaid(world.expedition().streak()));
            pickups::pay(world, squad::leader(world), coins);
        }
    }
}

pub fn reset_on_the_surface(world: &mut World) {
    if world.progress().is_some_and(|progress| progress.this_level().number == 0) {
        world.expedition_mut().reset_streak();
    }
}
