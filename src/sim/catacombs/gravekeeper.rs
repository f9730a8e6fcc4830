//! The Gravekeeper: his bounties, his wares, his training, and the fight for all that he holds.

use super::finds;
use crate::dungeon::Encounter;
use crate::rules::{HIGHEST_LEVEL, Item, Loot, Prize, Stat};
use crate::sim::command::Refusal;
use crate::sim::event::Event;
use crate::sim::hero::HeroId;
use crate::sim::room::Stake;
use crate::sim::run::{offers, waves};
use crate::sim::world::World;

#[derive(Clone, Copy, Debug)]
pub struct Bounty {
    /// The level whose boss it is for.
    pub level: usize,
    pub loot: Loot,
    pub is_earned: bool,
    pub is_paid: bool,
}

pub fn bounties(world: &World) -> Vec<Bounty> {
    let Some(progress) = world.progress() else { return Vec::new() };
    let bounty = |level: usize| {
        let (loot, is_paid) = (progress.dungeon().level(level).bounty?, world.expedition().has_paid(level));
        Some(Bounty { level, loot, is_earned: progress.has_beaten(level), is_paid })
    };
    (0..progress.dungeon().level_count()).filter_map(bounty).collect()
}

/// Those that have been earned, or with `all` every one that he still holds.
pub fn pay_bounties(world: &mut World, hero: HeroId, all: bool) {
    for bounty in bounties(world).into_iter().filter(|bounty| !bounty.is_paid && (all || bounty.is_earned)) {
        world.expedition_mut().note_paid(bounty.level);
        finds::take_loot(world, hero, bounty.loot, world.rules().catacombs.surface.fountain);
    }
}

/// His encounter level: the highest while he holds every bounty, and lower as he pays them out.
pub fn level(world: &World) -> i32 {
    let bounties = bounties(world);
    let coins = |bounty: &Bounty| bounty.loot.coins as u32;
    let held: u32 = bounties.iter().filter(|bounty| !bounty.is_paid).map(coins).sum();
    ((HIGHEST_LEVEL as u32 * held).div_ceil(bounties.iter().map(coins).sum::<u32>().max(1)) as i32).max(1)
}

pub fn attack(world: &mut World) {
    let rule = &world.rules().catacombs.gravekeeper;
    let encounter = Encounter::on_the_surface(world.rules(), world.setup(), level(world));
    let fight = encounter.led_by(rule.kind.get(), rule.helpers, &mut world.stream("helpers", 0));
    world.room_mut().remove_prizes(|_, prize| prize == Prize::Gravekeeper);
    waves::begin_fight(world, fight, Stake::Gravekeeper, true);
}

pub fn price_of_training(world: &World, hero: HeroId, stat: Stat) -> Result<i32, Refusal> {
    let (rule, ranks) = (&world.rules().catacombs.training[stat], world[hero].ranks(stat));
    (ranks < rule.ranks.0).then_some(rule.price.0 + rule.rises_by.0 * ranks).ok_or(Refusal::SoldOut)
}

pub fn price_of_ware(world: &World, hero: HeroId, index: usize) -> Result<i32, Refusal> {
    let (ware, sold) =
        (&world.rules().catacombs.gravekeeper.wares.get_ref()[index], world.expedition().times_sold(index));
    let is_of_use = match ware.item {
        Item::Orb => world[hero].orb().is_none(),
        Item::Socket => world[hero].belt().has_room_for_a_socket(),
        Item::Catalyst => offers::catalysts_here(world, hero).next().is_some(),
        _ => true,
    };
    (sold < ware.stock.0 && is_of_use)
        .then_some(world.heat().prices.of(ware.price.0 + ware.rises_by.0 * sold))
        .ok_or(Refusal::SoldOut)
}

pub fn train(world: &mut World, hero: HeroId, stat: Stat) {
    let (state, actor) = world.hero_and_actor(hero);
    state.add_ranks(actor, stat, 1);
    world.emit(Event::Trained { actor: hero.actor(), stat });
}

pub fn sell(world: &mut World, hero: HeroId, index: usize) {
    world.expedition_mut().note_sold(index);
    let catacombs = &world.rules().catacombs;
    let loot = Loot { coins: 0, item: Some(catacombs.gravekeeper.wares.get_ref()[index].item) };
    finds::take_loot(world, hero, loot, catacombs.surface.fountain);
}
