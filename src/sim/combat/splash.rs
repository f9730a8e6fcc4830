//! One hit on several targets, and the lightning that hops on from them.

use super::damage;
use crate::grid::{Dir, Square, within_radius};
use crate::rules::Hit;
use crate::sim::actor::ActorId;
use crate::sim::event::{Event, Source};
use crate::sim::world::World;

/// Where a hit comes from. Knockback runs away from the centre, or along the heading at the centre itself.
#[derive(Clone, Copy)]
pub struct Splash {
    pub source: Source,
    pub centre: Square,
    pub heading: Dir,
    /// No guard arc can be turned to it.
    pub is_all_round: bool,
}

impl Splash {
    pub fn from_a_side(source: Source, centre: Square, heading: Dir) -> Self {
        Self { source, centre, heading, is_all_round: false }
    }

    pub fn round(source: Source, centre: Square, heading: Dir) -> Self {
        Self { source, centre, heading, is_all_round: true }
    }

    pub fn away(self, body: Square) -> Dir {
        Dir::nearest(self.centre.offset_to(body)).unwrap_or(self.heading)
    }

    /// The side of a body that it strikes.
    pub fn side_of(self, body: Square) -> Option<Dir> {
        (!self.is_all_round).then(|| self.away(body).opposite())
    }
}

/// Someone on whom a hit landed.
#[derive(Clone, Copy)]
pub struct Struck {
    pub id: ActorId,
    /// Before the hit: the hovering that air brings comes too late to save anyone from a pit.
    pub was_airborne: bool,
}

impl Struck {
    pub fn as_it_stands(world: &World, id: ActorId) -> Self {
        Self { id, was_airborne: world[id].is_airborne(world.rules()) }
    }
}

/// Knockback is left to the caller, since terrain and zones come before it.
pub fn strike_all(world: &mut World, splash: Splash, targets: &[ActorId], hit: &Hit) -> Vec<Struck> {
    let mut struck: Vec<Struck> = targets.iter().map(|&id| Struck::as_it_stands(world, id)).collect();
    struck.retain(|victim| damage::hit(world, victim.id, hit, splash.source, splash.side_of(world[victim.id].body)));
    if hit.chains {
        let spark = world.rules().alchemy.chained_part_of(hit);
        let mut reached = targets.to_vec();
        for victim in &struck {
            let mut from = victim.id;
            while let Some(next) = next_in_chain(world, from, &reached) {
                world.emit(Event::Hopped { from: world[from].body.middle(), to: world[next].body.middle() });
                damage::hit(world, next, &spark, splash.source, None);
                reached.push(next);
                from = next;
            }
        }
    }
    struck
}

fn next_in_chain(world: &World, from: ActorId, reached: &[ActorId]) -> Option<ActorId> {
    let (alchemy, from) = (&world.rules().alchemy, &world[from]);
    (world.room().living(from.side))
        .filter(|actor| actor.has(alchemy.chains_to))
        .map(|actor| (actor.id, from.body.offset_to(actor.body)))
        .filter(|&(id, offset)| within_radius(offset, alchemy.chain_radius) && !reached.contains(&id))
        .min_by_key(|&(_, offset)| offset.dot(offset))
        .map(|(id, _)| id)
}
