//! Picking things up.

use super::offers;
use crate::grid::Point;
use crate::rules::Prize;
use crate::sim::event::Event;
use crate::sim::hero::{HeroId, Orb, OrbState};
use crate::sim::world::World;

/// `has_moved` is whether the hero has just come onto this tile.
pub fn take_those_underfoot(world: &mut World, hero: HeroId, has_moved: bool) {
    let here = world[hero.actor()].body.at;
    take_healing(world, hero, |at| at == here);
    if world.room().prizes().contains(&(here, Prize::Orb)) {
        world.room_mut().remove_prizes(|_, prize| prize == Prize::Orb);
        take_orb(world, hero);
    }
    if has_moved && !(offers::on_offer(world, hero).is_empty() && offers::catalysts_on_offer(world, hero).is_empty()) {
        world.emit(Event::Offered { actor: hero.actor() });
    }
}

pub fn take_healing(world: &mut World, hero: HeroId, is_in_reach: impl Fn(Point) -> bool) {
    while world[hero].belt().healing() < world.rules().combat.healing.most
        && world.room_mut().take_prize(|at, prize| prize == Prize::Healing && is_in_reach(at))
    {
        world.hero_mut(hero).belt_mut().add_healing(1);
        world.emit(Event::PickedUp { actor: hero.actor(), prize: Prize::Healing });
    }
}

pub fn take_orb(world: &mut World, hero: HeroId) {
    put_orb_in_hand(world, hero);
    world.emit(Event::PickedUp { actor: hero.actor(), prize: Prize::Orb });
}

pub fn put_orb_in_hand(world: &mut World, hero: HeroId) {
    let orb = Orb::new(OrbState::InHand, world[hero.actor()].body.at, world.now());
    world.hero_mut(hero).set_orb(orb);
}
