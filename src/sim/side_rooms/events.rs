//! A room's event: accepting its terms, and judging each tick by them.

use crate::rules::{EventGoal, Forbidden, Prize, RoomEvent};
use crate::sim::actor::{ActorId, Side};
use crate::sim::catacombs::{finds, squad};
use crate::sim::combat::{terrain, traps};
use crate::sim::command::Refusal;
use crate::sim::event::{Event, Source};
use crate::sim::hero::HeroId;
use crate::sim::room::{Attempt, Stake};
use crate::sim::run::waves;
use crate::sim::world::World;

pub fn event(world: &World) -> Option<&RoomEvent> {
    Some(&world.rules().side_rooms[world.plan()?.event?])
}

/// Nobody can stake all the health that they have.
pub fn may_accept(world: &World, hero: HeroId) -> Result<(), Refusal> {
    let stake = event(world).ok_or(Refusal::NoOffer)?.stake;
    (stake.health.0 < world[hero.actor()].health).then_some(()).ok_or(Refusal::TooWeak)
}

pub fn begin(world: &mut World, hero: HeroId) {
    let rules = world.shared_rules();
    let Some((id, plan)) = world.plan().and_then(|plan| Some((plan.event?, plan))) else { return };
    let (event, spots, guards) = (&rules.side_rooms[id], plan.hoard.spots.clone(), plan.hoard.guards.clone());
    world.actor_mut(hero.actor()).health -= event.stake.health.0;
    *world.room_mut().attempt_mut() = Some(Attempt { began: world.now(), count: 0, is_won: None });
    if let Some(laid) = &event.lays {
        terrain::change(world, spots.iter().map(|&at| (at, laid.get())).collect());
    }
    for at in spots.into_iter().filter(|_| event.goal == EventGoal::Gather) {
        world.room_mut().add_prize(at, Prize::Purse);
    }
    if let Some(ally) = &event.ally {
        squad::add_ally(world, hero, ally.get());
    }
    if !guards.is_empty() {
        waves::begin_fight(world, guards, Stake::Nothing, true);
    }
}

/// What `Attempt::count` has to reach, where there is something to count.
pub fn target(world: &World) -> Option<i32> {
    match event(world)?.goal {
        EventGoal::Reactions(count) | EventGoal::Falls(count) => Some(count.0),
        EventGoal::Hit(amount) => Some(world.growth().health.of(amount.0)),
        _ => None,
    }
}

/// Once a tick. A prize waits for the end of the fight.
pub fn judge(world: &mut World) {
    let (rules, Some(mut attempt)) = (world.shared_rules(), world.room().attempt()) else { return };
    let Some(event) = world.plan().and_then(|plan| plan.event).map(|id| &rules.side_rooms[id]) else { return };
    if attempt.is_won.is_none() {
        attempt.count = count(world, event.goal, attempt.count);
        attempt.is_won = verdict(world, event, attempt);
        if let Some(is_won) = attempt.is_won {
            world.emit(Event::Judged { is_won });
            if matches!(event.goal, EventGoal::Survive | EventGoal::Hit(_)) {
                waves::call_off_the_fight(world);
            }
        }
    }
    let is_over = attempt.is_won.is_some() && !world.room().fight().is_on();
    *world.room_mut().attempt_mut() = Some(attempt).filter(|_| !is_over);
    if is_over {
        traps::still_all(world);
        world.room_mut().remove_prizes(|_, prize| prize == Prize::Purse);
        if attempt.is_won == Some(true) {
            finds::take_hoard(world, squad::leader(world), world.room().leader().body.at);
        }
    }
}

fn count(world: &World, goal: EventGoal, before: i32) -> i32 {
    let is_an_enemy = |id: ActorId| world[id].side == Side::Enemy;
    world.events().iter().fold(before, |count, event| match (goal, event) {
        (EventGoal::Reactions(_), &Event::Reacted { target, .. }) | (EventGoal::Falls(_), &Event::Fell { target }) => {
            count + i32::from(is_an_enemy(target))
        }
        (EventGoal::Hit(_), &Event::Damaged { target, amount, .. }) if is_an_enemy(target) => count.max(amount),
        _ => count,
    })
}

/// None while it is still open.
fn verdict(world: &World, event: &RoomEvent, attempt: Attempt) -> Option<bool> {
    let (room, hoard) = (world.room(), &world.plan()?.hoard);
    let (is_late, is_fighting) =
        (event.within.is_some_and(|within| attempt.began + within <= world.now()), room.fight().is_on());
    if event.forbids.is_some_and(|forbidden| world.events().iter().any(|it| breaks(world, forbidden, it))) {
        return Some(false);
    }
    let poured = |wanted: bool| {
        world.events().iter().any(|event| {
            matches!(event, Event::Burst { potion, tiles, .. }
                if (Some(potion.pair) == hoard.brew) == wanted && tiles.iter().any(|tile| hoard.spots.contains(tile)))
        })
    };
    let is_laid = |&at: &_| event.lays.as_ref().is_some_and(|laid| room.terrain_id(at) == laid.get());
    let (is_met, is_lost) = match event.goal {
        EventGoal::Pay => (true, false),
        EventGoal::Clear => (!is_fighting, false),
        EventGoal::Survive => (is_late || !is_fighting, false),
        EventGoal::Brew => (poured(true), poured(false)),
        EventGoal::Undo => (!hoard.spots.iter().any(is_laid), false),
        EventGoal::Gather => (room.prizes().iter().all(|&(_, prize)| prize != Prize::Purse), false),
        EventGoal::Reactions(_) | EventGoal::Falls(_) | EventGoal::Hit(_) => {
            (target(world).is_some_and(|target| attempt.count >= target), !is_fighting)
        }
    };
    (is_met || is_lost || is_late).then_some(is_met)
}

fn breaks(world: &World, forbidden: Forbidden, event: &Event) -> bool {
    match (forbidden, event) {
        (Forbidden::Wounds, &Event::Damaged { target, source, .. }) => {
            world[target].is_a_hero() && (source.is_hit() || source == Source::Fall)
        }
        (Forbidden::Potions, &Event::Used { actor, .. }) | (Forbidden::Strikes, &Event::Swung { actor, .. }) => {
            world[actor].is_a_hero()
        }
        (Forbidden::Losses, &Event::Died { target }) => {
            world[target].is_an_ally() && !world.rules().bestiary[world[target].kind].lures
        }
        _ => false,
    }
}
