//! What only a party has: raising the fallen, and a share of every chest for each hero.

use crate::grid::Point;
use crate::rules::{Percent, Prize, Ticks};
use crate::sim::event::Event;
use crate::sim::hero::{HeroId, Share};
use crate::sim::progress::Progress;
use crate::sim::run::{offers, waves};
use crate::sim::world::World;

pub fn is_one(world: &World) -> bool {
    world.heroes().nth(1).is_some()
}

/// Once a tick.
pub fn look_after(world: &mut World) {
    if !is_one(world) {
        return;
    }
    for hero in world.heroes() {
        if !world[hero.actor()].is_alive() {
            tend(world, hero);
        }
        if world[hero].share().is_some() && !offers::has_cards(world, hero) {
            world.hero_mut(hero).take_a_share();
        }
    }
}

/// A friend's time beside them is never lost. With no enemy left they get up by themselves.
fn tend(world: &mut World, fallen: HeroId) {
    let (rules, id, body) = (world.shared_rules(), fallen.actor(), world[fallen.actor()].body);
    let Some(rule) = &rules.terms.party else { return };
    let friend = world.living_heroes().map(HeroId::actor).find(|&it| world[it].body.gap_to(body) <= 1);
    let tended = Ticks(world[fallen].tended_for().0 + u32::from(friend.is_some()));
    world.hero_mut(fallen).set_tended_for(tended);
    let is_over = waves::is_clear(world) && !world.room().fight().is_on();
    let Some(at) = world.room().nearest_clear(None, body).filter(|_| is_over || tended >= rule.raising_takes) else {
        return;
    };
    // No mark that is on the floor was timed for them.
    let (now, last_mark) = (world.now(), world.room().marks().iter().map(|mark| mark.lands).max());
    let actor = world.actor_mut(id);
    actor.health = Percent(rule.raised_health.0).of(actor.full_health).max(1);
    (actor.free_at, actor.left_no_body, actor.immune_until) =
        (now, false, last_mark.unwrap_or(now).max(now + Ticks::SECOND));
    world.room_mut().place(id, at);
    world.hero_mut(fallen).set_tended_for(Ticks(0));
    world.emit(Event::Raised { actor: id, by: friend.filter(|_| !is_over) });
}

/// Takes chests and boxes off the floor, and gives each hero a share of them, to choose from when they like.
pub fn share_out(world: &mut World, is_in_reach: impl Fn(Point) -> bool) {
    for prize in [Prize::Charms, Prize::Catalyst] {
        while is_one(world) && world.room_mut().take_prize(|at, other| other == prize && is_in_reach(at)) {
            let Some(progress) = world.progress_mut() else { return };
            let (level, room, deals) = (progress.level(), progress.room(), progress.deals());
            for hero in world.heroes() {
                world.hero_mut(hero).add_a_share(Share { prize, level, room, deals: deals + hero.index() });
            }
            world.heroes().for_each(|_| world.progress_mut().into_iter().for_each(Progress::deal_afresh));
            world.emit(Event::Shared(prize));
        }
    }
}
