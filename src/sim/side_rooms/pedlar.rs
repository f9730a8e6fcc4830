//! The pedlar's stall.

use crate::rules::{CatalystId, CharmId};
use crate::sim::command::Refusal;
use crate::sim::hero::HeroId;
use crate::sim::progress::Progress;
use crate::sim::run::{offers, pickups};
use crate::sim::world::World;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goods {
    Charm(CharmId),
    Catalyst(CatalystId),
    Socket,
    /// Other charms and catalysts in place of these.
    NewDeal,
}

/// The first few of the room's seeded orders that a hero could use.
pub fn stock(world: &World, hero: HeroId) -> Vec<Goods> {
    let charms = offers::qualifying(world, hero).take(world.rules().charms.offered as usize).map(Goods::Charm);
    charms
        .chain(offers::catalysts_here(world, hero).map(Goods::Catalyst))
        .chain([Goods::Socket, Goods::NewDeal])
        .collect()
}

pub fn price(world: &World, hero: HeroId, goods: Goods) -> Result<i32, Refusal> {
    let rule = world.rules().side_rooms.pedlar.as_ref().ok_or(Refusal::NoOffer)?;
    let first = match goods {
        Goods::Charm(_) => rule.charm,
        Goods::Catalyst(_) => rule.catalyst,
        Goods::Socket if !world[hero].belt().has_room_for_a_socket() => return Err(Refusal::SoldOut),
        Goods::Socket => rule.socket,
        Goods::NewDeal => return Ok(world.heat().prices.of(rule.new_deal.0)),
    };
    let purchases_each = world.progress().map_or(0, Progress::purchases) / world.heroes().count() as i32;
    Ok(world.heat().prices.of(first.0 + rule.rises_by.0 * purchases_each))
}

pub fn sell(world: &mut World, hero: HeroId, goods: Goods) {
    match goods {
        Goods::Charm(charm) => offers::take_charm(world, hero, charm),
        Goods::Catalyst(catalyst) => offers::take_catalyst(world, hero, catalyst),
        Goods::Socket => pickups::give_a_socket(world),
        Goods::NewDeal => {}
    }
    if let Some(progress) = world.progress_mut() {
        if goods == Goods::NewDeal { progress.deal_afresh() } else { progress.note_a_purchase() }
    }
}
