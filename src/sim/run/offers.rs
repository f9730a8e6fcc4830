//! Chests of charms, and catalysts to choose from.

use crate::rules::{CatalystId, CharmId, Prize};
use crate::sim::event::Event;
use crate::sim::hero::HeroId;
use crate::sim::world::World;

fn is_standing_on(world: &World, hero: HeroId, prize: Prize) -> bool {
    world.room().prizes().contains(&(world[hero.actor()].body.at, prize))
}

/// While a hero stands on a chest: the first few of its seeded order that they qualify for. So that a build can come
/// together, the first of the family that they have most of may take the last place.
pub fn on_offer(world: &World, hero: HeroId) -> Vec<CharmId> {
    if !is_standing_on(world, hero, Prize::Charms) {
        return Vec::new();
    }
    let (charms, order) = (&world.rules().charms, Vec::from_iter(qualifying(world, hero)));
    let kinship = |&charm: &CharmId| charms[charm].family().map_or(0, |it| world[hero].build().count_in(charms, it));
    let mut kin: Vec<CharmId> = order.iter().copied().filter(|charm| kinship(charm) > 0).collect();
    kin.sort_by_key(|charm| -kinship(charm));
    let offered = (charms.offered - world.heat().fewer_charms.0).max(1);
    kin.truncate(charms.kin_offered.0.min(offered) as usize);
    let others = order.iter().copied().filter(|charm| !kin.contains(charm)).take(offered as usize - kin.len());
    others.chain(kin.iter().copied()).collect()
}

/// A later chest in one room begins further along its order.
pub fn qualifying(world: &World, hero: HeroId) -> impl Iterator<Item = CharmId> {
    let order = world.plan().map_or(&[][..], |plan| &plan.charms);
    let passed = world.progress().map_or(0, |progress| progress.deals()) * world.rules().charms.offered as usize;
    order.iter().copied().cycle().skip(passed).take(order.len()).filter(move |&charm| world[hero].qualifies_for(charm))
}

pub fn open_the_chest(world: &mut World, hero: HeroId, charm: CharmId) {
    let here = world[hero.actor()].body.at;
    world.room_mut().remove_prizes(|at, prize| (at, prize) == (here, Prize::Charms));
    take_charm(world, hero, charm);
    if let Some(progress) = world.progress_mut() {
        progress.deal_afresh();
    }
}

pub fn take_charm(world: &mut World, hero: HeroId, charm: CharmId) {
    let (state, actor) = world.hero_and_actor(hero);
    let woken = state.add_charm(actor, charm);
    world.emit(Event::Chose { actor: hero.actor(), charm });
    if let Some(family) = woken {
        world.emit(Event::Woke { actor: hero.actor(), family });
    }
}

/// The first few of this room's seeded order that a hero does not hold, wherever they stand.
pub fn catalysts_here(world: &World, hero: HeroId) -> impl Iterator<Item = CatalystId> {
    let (order, offered) =
        (world.plan().map_or(&[][..], |plan| &plan.catalysts), world.rules().catalysts.offered.0 as usize);
    let order =
        order.iter().copied().cycle().skip(world.progress().map_or(0, |it| it.deals()) * offered).take(order.len());
    order.filter(move |catalyst| !world[hero].belt().catalysts().contains(catalyst)).take(offered)
}

pub fn catalysts_on_offer(world: &World, hero: HeroId) -> Vec<CatalystId> {
    if is_standing_on(world, hero, Prize::Catalyst) { catalysts_here(world, hero).collect() } else { Vec::new() }
}

pub fn take_catalyst(world: &mut World, hero: HeroId, catalyst: CatalystId) {
    let (rules, here) = (world.shared_rules(), world[hero.actor()].body.at);
    world.room_mut().remove_prizes(|at, prize| (at, prize) == (here, Prize::Catalyst));
    world.hero_mut(hero).belt_mut().add_catalyst(&rules, catalyst);
    world.emit(Event::TookCatalyst { actor: hero.actor(), catalyst });
}
