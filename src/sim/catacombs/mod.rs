//! What an expedition adds to a run. The rest of the simulation reaches it only through the hooks here, and through
//! `deals` for a choice. None asks which mode is being played: each acts where the dungeon has put its thing, be that a
//! garrisoned room, a Gravekeeper or a sarcophagus.

pub(super) mod finds;
pub(super) mod gravekeeper;
pub(super) mod night;
pub(super) mod squad;
pub(super) mod streak;

use crate::sim::hero::HeroId;
use crate::sim::room::Stake;
use crate::sim::world::World;

/// A hero has just come onto a tile.
pub(super) fn on_step(world: &mut World, hero: HeroId) {
    finds::come_upon(world, hero);
}

/// A fight is won, and its doors are about to open.
pub(super) fn on_fight_won(world: &mut World, stake: Stake) {
    match stake {
        Stake::Nothing => {}
        Stake::Room => streak::count_a_room(world),
        Stake::Hoard(at) => finds::take_hoard(world, squad::leader(world), at),
        Stake::Garrison => night::beat_the_garrison(world),
        Stake::Ambush => night::skip_to_dawn(world),
        Stake::Gravekeeper => gravekeeper::pay_bounties(world, squad::leader(world), true),
    }
}

/// The party has gone through an exit.
pub(super) fn on_new_room(world: &mut World) {
    streak::reset_on_the_surface(world);
}

/// The clock has moved on to the next tick.
pub(super) fn on_time_passed(world: &mut World) {
    night::advance(world);
}
