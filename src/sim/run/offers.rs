//! Chests of charms, and catalysts to choose from.

use crate::dungeon::Room;
use crate::rules::{CatalystId, CharmId, Prize};
use crate::sim::event::Event;
use crate::sim::hero::HeroId;
use crate::sim::world::World;

/// By a share of it, or else by standing on it.
fn has_open(world: &World, hero: HeroId, prize: Prize) -> bool {
    match world[hero].share() {
        Some(share) => share.prize == prize,
        None => world.room().prizes().contains(&(world[hero.actor()].body.at, prize)),
    }
}

/// The room whose seeded orders a hero's cards come from, and how many deals along them.
fn deck(world: &World, hero: HeroId) -> (Option<&Room>, usize) {
    match world[hero].share().zip(world.progress()) {
        Some((share, progress)) => (Some(&progress.dungeon().level(share.level).rooms[share.room]), share.deals),
        None => (world.plan(), world.progress().map_or(0, |progress| progress.deals())),
    }
}

pub fn has_cards(world: &World, hero: HeroId) -> bool {
    (has_open(world, hero, Prize::Charms) && qualifying(world, hero).next().is_some())
        || !catalysts_on_offer(world, hero).is_empty()
}

/// While a hero stands on a chest: the first few of its seeded order that they qualify for. So that a build can come
/// together, the first of the family that they have most of may take the last place.
pub fn on_offer(world: &World, hero: HeroId) -> Vec<CharmId> {
    if !has_open(world, hero, Prize::Charms) {
        return Vec::new();
    }
    let (charms, order) = (&world.rules().charms, Vec::from_iter(qualifying(world, hero)));
    let kinship = |&charm: &CharmId| charms[charm].family().map_or(0, |it| world[hero].build().count_in(charms, it));
    let mut kin: Vec<CharmId> = order.iter().copied().filter(|charm| kinship(charm) > 0).collect();
    kin.sort_by_cached_key(|charm| -kinship(charm));
    let offered = (charms.offered - world.heat().fewer_charms.0).max(1);
    kin.truncate(charms.kin_offered.0.min(offered) as usize);
    let others = order.iter().copied().filter(|charm| !kin.contains(charm)).take(offered as usize - kin.len());
    others.chain(kin.iter().copied()).collect()
}

/// A later chest in one room begins further along its order.
pub fn qualifying(world: &World, hero: HeroId) -> impl Iterator<Item = CharmId> {
    let (room, deals) = deck(world, hero);
    let (order, passed) = (room.map_or(&[][..], |room| &room.charms), deals * world.rules().charms.offered as usize);
    order.iter().copied().cycle().skip(passed).take(order.len()).filter(move |&charm| world[hero].qualifies_for(charm))
}

pub fn open_the_chest(world: &mut World, hero: HeroId, charm: CharmId) {
    if world.hero_mut(hero).take_a_share() {
        return take_charm(world, hero, charm);
    }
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
    let ((room, deals), offered) = (deck(world, hero), world.rules().catalysts.offered.0 as usize);
    let order = room.map_or(&[][..], |room| &room.catalysts);
    let order = order.iter().copied().cycle().skip(deals * offered).take(order.len());
    order.filter(move |catalyst| !world[hero].belt().catalysts().contains(catalyst)).take(offered)
}

pub fn catalysts_on_offer(world: &World, hero: HeroId) -> Vec<CatalystId> {
    if has_open(world, hero, Prize::Catalyst) { catalysts_here(world, hero).collect() } else { Vec::new() }
}

pub fn take_catalyst(world: &mut World, hero: HeroId, catalyst: CatalystId) {
    let (rules, here) = (world.shared_rules(), world[hero.actor()].body.at);
    if !world.hero_mut(hero).take_a_share() {
        world.room_mut().remove_prizes(|at, prize| (at, prize) == (here, Prize::Catalyst));
    }
    world.hero_mut(hero).belt_mut().add_catalyst(&rules, catalyst);
    world.emit(Event::TookCatalyst { actor: hero.actor(), catalyst });
}
