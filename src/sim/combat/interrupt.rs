//! Breaking off a wind-up.

use crate::sim::actor::{Actor, ActorId};
use crate::sim::event::Event;
use crate::sim::world::World;

/// Withdraws an actor's marks. Returns whether it was winding up.
pub fn call_off(world: &mut World, id: ActorId) -> bool {
    let was_winding_up = world.actor_mut(id).ai_mut().and_then(|ai| ai.wind_up.take()).is_some();
    if was_winding_up {
        world.room_mut().take_marks(|mark| mark.is_held_by(id));
    }
    was_winding_up
}

pub fn call_off_the_dead(world: &mut World) {
    let is_meant = |actor: &&Actor| !actor.is_alive() && actor.wind_up().is_some();
    while let Some(id) = { world.room().active().find(is_meant).map(|dead| dead.id) } {
        call_off(world, id);
    }
}

pub fn interrupt(world: &mut World, id: ActorId) {
    if call_off(world, id) {
        world.emit(Event::Interrupted { actor: id });
        let until = world.now() + world.rules().combat.busy.interrupted;
        world.actor_mut(id).rest_until(until);
    }
}

pub fn if_disabled(world: &mut World, id: ActorId) {
    let (rules, actor) = (world.rules(), &world[id]);
    if actor.move_in_hand(rules).is_some_and(|in_hand| !actor.is_able_to(rules, in_hand)) {
        interrupt(world, id);
    }
}

/// Those who keep their distance pause when hit, or a blade could never catch them twice.
pub fn flinch(world: &mut World, id: ActorId) {
    let actor = &world[id];
    if actor.ai().is_some_and(|ai| ai.wind_up.is_none()) {
        world.actor_mut(id).free_at = actor.free_at.max(world.now() + world.rules().bestiary[actor.kind].flinch);
    }
}
