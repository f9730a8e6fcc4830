//! Chests of charms.

use crate::rules::{CharmId, Prize};
use crate::sim::event::Event;
use crate::sim::hero::HeroId;
use crate::sim::world::World;

/// While a hero stands on a chest: the first few of its seeded order that they qualify for.
pub fn on_offer(world: &World, hero: HeroId) -> Vec<CharmId> {
    let is_on_a_chest = world.room().prizes().contains(&(world[hero.actor()].body.at, Prize::Charms));
    qualifying(world, hero).take(if is_on_a_chest { world.rules().charms.offered as usize } else { 0 }).collect()
}

/// A later chest in one room begins further along its order.
pub fn qualifying(world: &World, hero: HeroId) -> impl Iterator<Item = CharmId> {
    let order = world.plan().map_or(&[][..], |plan| &plan.charms);
    let passed =
        world.progress().map_or(0, |progress| progress.chests_opened()) * world.rules().charms.offered as usize;
    order.iter().copied().cycle().skip(passed).take(order.len()).filter(move |&charm| world[hero].qualifies_for(charm))
}

pub fn open_the_chest(world: &mut World, hero: HeroId, charm: CharmId) {
    let here = world[hero.actor()].body.at;
    world.room_mut().remove_prizes(|at, prize| (at, prize) == (here, Prize::Charms));
    take_charm(world, hero, charm);
    if let Some(progress) = world.progress_mut() {
        progress.open_a_chest();
    }
}

pub fn take_charm(world: &mut World, hero: HeroId, charm: CharmId) {
    let (state, actor) = world.hero_and_actor(hero);
    state.add_charm(actor, charm);
    world.emit(Event::Chose { actor: hero.actor(), charm });
}
