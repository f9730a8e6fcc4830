//! Finds that ask no question, and loot.

use super::squad;
use crate::grid::Point;
use crate::rules::{Item, Loot, Percent, Prize};
use crate::sim::event::Event;
use crate::sim::hero::HeroId;
use crate::sim::run::pickups;
use crate::sim::world::World;

/// What takes effect by itself, for a hero who has just come onto a tile.
pub fn come_upon(world: &mut World, hero: HeroId) {
    let (actor, here) = (hero.actor(), world[hero.actor()].body.at);
    let underfoot = world.room().prizes().iter().filter(|&&(at, _)| at == here).map(|&(_, prize)| prize);
    for prize in underfoot.collect::<Vec<_>>() {
        let is_spent = match (prize, squad::ally_from(world.rules(), prize)) {
            (_, Some(kind)) => squad::enlist(world, hero, kind),
            (Prize::Remains, _) => {
                take_hoard(world, hero, here);
                true
            }
            (Prize::Fountain, _) if !world.room().fight().is_on() => {
                squad::heal_all(world, Percent::WHOLE);
                world.emit(Event::PickedUp { actor, prize });
                false
            }
            _ => false,
        };
        if is_spent {
            world.room_mut().remove_prizes(|at, other| (at, other) == (here, prize));
        }
    }
}

pub fn take_hoard(world: &mut World, hero: HeroId, at: Point) {
    take_loot(world, hero, world.plan().map_or(Loot::default(), |plan| plan.hoard.loot), at);
}

/// Whatever cannot be taken at once is left on a tile of its own nearby.
pub fn take_loot(world: &mut World, hero: HeroId, Loot { coins, item }: Loot, near: Point) {
    pickups::pay(world, hero, coins);
    let Some(item) = item else { return };
    match item {
        Item::Orb => return pickups::take_orb(world, hero),
        Item::Socket => return pickups::give_a_socket(world),
        _ => {}
    }
    if squad::ally_from(world.rules(), item.into()).is_some_and(|kind| squad::enlist(world, hero, kind)) {
        return;
    }
    if let Some(at) = world.room().spare_tile(near) {
        world.room_mut().add_prize(at, item.into());
    }
    world.emit(Event::Dropped(item.into()));
}
