//! Picking things up.

use super::{offers, party};
use crate::grid::Point;
use crate::rules::{Element, Prize};
use crate::sim::event::Event;
use crate::sim::hero::{HeroId, Orb, OrbState};
use crate::sim::world::World;

/// `has_moved` is whether the hero has just come onto this tile.
pub fn take_those_underfoot(world: &mut World, hero: HeroId, has_moved: bool) {
    let here = world[hero.actor()].body.at;
    if world.room().prizes().iter().all(|&(at, _)| at != here) {
        return;
    }
    take_healing(world, hero, here);
    if world.room().prizes().contains(&(here, Prize::Orb)) {
        world.room_mut().remove_prizes(|_, prize| prize == Prize::Orb);
        world.heroes().for_each(|hero| take_orb(world, hero));
    }
    world.room_mut().take_prize(|at, prize| (at, prize) == (here, Prize::Purse));
    if world.room_mut().take_prize(|at, prize| (at, prize) == (here, Prize::Socket)) {
        give_a_socket(world);
    }
    if world.room_mut().take_prize(|at, prize| (at, prize) == (here, Prize::Ingredient))
        && let Some(ingredient) = world.plan().and_then(|plan| plan.hoard.ingredient)
    {
        give_an_ingredient(world, ingredient);
    }
    let is_on_cards = [Prize::Charms, Prize::Catalyst].iter().any(|&it| world.room().prizes().contains(&(here, it)));
    party::share_out(world, |at| at == here);
    if has_moved && is_on_cards && offers::has_cards(world, hero) {
        world.emit(Event::Offered { actor: hero.actor() });
    }
}

fn take_healing(world: &mut World, hero: HeroId, here: Point) {
    while world[hero].belt().healing() < world.rules().combat.healing.most
        && world.room_mut().take_prize(|at, prize| (at, prize) == (here, Prize::Healing))
    {
        world.hero_mut(hero).belt_mut().add_healing(1);
        world.emit(Event::PickedUp { actor: hero.actor(), prize: Prize::Healing });
    }
}

/// Each goes to whoever has the fewest.
pub fn share_healing(world: &mut World) {
    let fewest = |world: &World| world.heroes().min_by_key(|&hero| world[hero].belt().healing());
    while let Some(hero) =
        fewest(world).filter(|&hero| world[hero].belt().healing() < world.rules().combat.healing.most)
        && world.room_mut().take_prize(|_, prize| prize == Prize::Healing)
    {
        world.hero_mut(hero).belt_mut().add_healing(1);
        world.emit(Event::PickedUp { actor: hero.actor(), prize: Prize::Healing });
    }
}

pub fn pay(world: &mut World, hero: HeroId, coins: i32) {
    if coins > 0 {
        world.hero_mut(hero).add_coins(coins);
        world.emit(Event::Paid { actor: hero.actor(), coins });
    }
}

pub fn pay_everyone(world: &mut World, coins: i32) {
    world.heroes().for_each(|hero| pay(world, hero, coins));
}

/// To every hero.
pub fn give_a_socket(world: &mut World) {
    match world.heroes().filter(|&hero| world.hero_mut(hero).belt_mut().add_socket()).count() {
        0 => pay_everyone(world, world.rules().side_rooms.consolation.0),
        _ => world.emit(Event::SocketFound),
    }
}

/// To every hero.
pub fn give_an_ingredient(world: &mut World, ingredient: Element) {
    if world.heroes().all(|hero| world[hero].belt().has(ingredient)) {
        return pay_everyone(world, world.rules().side_rooms.consolation.0);
    }
    for hero in world.heroes() {
        world.hero_mut(hero).belt_mut().add_ingredient(ingredient);
    }
    world.emit(Event::Found(ingredient));
}

pub fn take_orb(world: &mut World, hero: HeroId) {
    put_orb_in_hand(world, hero);
    world.emit(Event::PickedUp { actor: hero.actor(), prize: Prize::Orb });
}

pub fn put_orb_in_hand(world: &mut World, hero: HeroId) {
    let orb = Orb::new(OrbState::InHand, world[hero.actor()].body.at, world.now());
    world.hero_mut(hero).set_orb(orb);
}
