//! What an actor knows of those round it, and what others can tell of it.

use crate::grid::{Square, within_radius};
use crate::rules::{MoveId, Tick};
use crate::sim::actor::{Actor, ActorId, AiState, Side, WindUp};
use crate::sim::combat::sight;
use crate::sim::world::World;

/// What an enemy can be seen to be doing. A feint looks like the real thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    WindingUp { with: MoveId, lands: Tick },
    Resting,
    Searching,
    Roaming,
}

pub fn intent(world: &World, id: ActorId) -> Option<Intent> {
    let ai = world[id].ai()?;
    Some(match ai.wind_up {
        Some(WindUp { with, lands, .. }) => Intent::WindingUp { with, lands },
        None if world.now() < ai.resting_until => Intent::Resting,
        None if cloud_hides_target(world, id) => Intent::Searching,
        None => Intent::Roaming,
    })
}

pub fn target(world: &World, id: ActorId) -> &Actor {
    world[id].ai().map_or_else(|| world.room().leader(), |ai| &world[ai.target])
}

pub fn cloud_hides_target(world: &World, id: ActorId) -> bool {
    sight::cloud_hides(world, &world[id], target(world, id))
}

pub fn sees_target(world: &World, id: ActorId) -> bool {
    sight::sees(world, &world[id], target(world, id))
}

/// Where it would aim. In a run, one that has lost its target in a cloud strikes at where it last saw them.
pub fn goal(world: &World, id: ActorId) -> Square {
    let guess = world[id].ai().filter(|_| world.pace().is_some() && cloud_hides_target(world, id));
    let guess = guess.map(|ai| ai.last_seen).filter(|&at| !world.room().is_solid(at) && !world[id].body.contains(at));
    guess.map_or(target(world, id).body, Square::tile)
}

pub fn can_aim(world: &World, id: ActorId) -> bool {
    let is_at_its_guess = |ai: &AiState| {
        goal(world, id).at == ai.last_seen
            && world.room().in_the_open(world[id].body.nearest_to(ai.last_seen), ai.last_seen)
    };
    sees_target(world, id) || (world.pace().is_some() && world[id].ai().is_some_and(is_at_its_guess))
}

/// The others of its side within a radius, the nearest first. Its own kind is left out, or two healers could keep
/// each other alive for ever.
pub fn comrades(world: &World, id: ActorId, radius: i32) -> Vec<ActorId> {
    let actor = &world[id];
    let is_near = |other: &&Actor| other.kind != actor.kind && within_radius(actor.body.offset_to(other.body), radius);
    let mut found = Vec::from_iter(world.room().living(actor.side).filter(is_near).map(|other| other.id));
    found.sort_by_key(|&other| actor.body.gap_to(world[other].body));
    found
}

/// The enemy dead that it could raise, the nearest first. Its own kind stay dead, and so do bosses.
pub fn corpses(world: &World, id: ActorId) -> Vec<ActorId> {
    let can_rise = |dead: &&Actor| {
        let species = &world.rules().bestiary[dead.kind];
        !dead.is_alive()
            && !dead.is_spent
            && dead.is_an_enemy()
            && dead.kind != world[id].kind
            && species.cost > 0
            && species.boss.is_none()
    };
    let mut found: Vec<&Actor> = world.actors().iter().filter(can_rise).collect();
    found.sort_by_key(|dead| dead.body.gap_to(world[id].body));
    found.into_iter().map(|dead| dead.id).collect()
}

/// How many more a summoner may call.
pub fn room_for_minions(world: &World, most: i32) -> usize {
    let others = world.room().living(Side::Enemy).count().saturating_sub(1) + world.room().fight().arrivals().len();
    (most as usize).saturating_sub(others)
}
