//! Gaining, reacting, ticking and losing statuses.

use smallvec::SmallVec;

use super::{damage, interrupt, knockback, traits};
use crate::rules::{Boost, Hit, Moment, Percent, Reaction, ReactionId, Status, StatusApplication, Tick, Ticks};
use crate::sim::actor::{ActorId, Held};
use crate::sim::cause::Cause;
use crate::sim::event::{Event, Source, Stimulus};
use crate::sim::world::World;

pub fn apply_those_of(world: &mut World, target: ActorId, hit: &Hit, source: Source) {
    let hero = source.actor().filter(|&id| world[id].is_a_hero());
    if let Some(hero) = hero.filter(|_| world[target].is_an_enemy()) {
        credit_friends(world, hero, target, hit);
    }
    if hit.cleanses {
        cleanse(world, target);
    }
    for &StatusApplication { status, lasts } in &hit.applications {
        let lasts = source.actor().map_or(lasts, |giver| world.lengthened(giver, lasts, Boost::StatusTime));
        let gained = apply(world, target, StatusApplication { status, lasts });
        let held = world.actor_mut(target).statuses.iter_mut().find(|held| Some(held.status) == gained);
        held.into_iter().for_each(|held| held.giver = hero);
    }
}

/// For each status of a friend's that a hit reacts with, or is the stronger for. Each pays once.
fn credit_friends(world: &mut World, actor: ActorId, target: ActorId, hit: &Hit) {
    for place in 0..world[target].statuses.len() {
        let (rules, victim, held) = (world.rules(), &world[target], &world[target].statuses[place]);
        let Some(friend) = held.giver.filter(|&giver| giver != actor) else { continue };
        let mut reactions = hit.applications.iter().flat_map(|given| victim.reactions_to(rules, given.status));
        let mut shares = hit.parts.iter().filter_map(|part| rules.status(held.status).modifiers.get(&part.element?));
        let works = reactions.any(|(_, it)| it.has == held.status && it.ends_up != it.has)
            || shares.any(|&it| it > Percent::WHOLE);
        drop(reactions);
        if works {
            world.actor_mut(target).statuses[place].giver = None;
            world.emit(Event::Teamwork { actor, friend });
        }
    }
}

/// For its usual time.
pub fn apply_usual(world: &mut World, target: ActorId, status: Status) {
    apply(world, target, world.rules().chemistry.usual_application(status));
}

/// Returns what the target has come to hold by it, which after a reaction may be another status.
pub fn apply(world: &mut World, target: ActorId, given: StatusApplication) -> Option<Status> {
    let (rules, actor) = (world.shared_rules(), &world[target]);
    if !actor.is_alive() || given.lasts == Ticks(0) || traits::is_immune(world, actor, given.status) {
        return None;
    }
    let mut reactions = SmallVec::<[(ReactionId, &Reaction); 2]>::new();
    actor.reactions_to(&rules, given.status).for_each(|reaction| reactions.push(reaction));
    if reactions.iter().any(|(_, reaction)| reaction.ends_up == reaction.has) {
        return None;
    }
    let status = reactions.first().map_or(given.status, |(_, reaction)| reaction.ends_up);
    if rules.status(status).hold && world.now() < actor.respite_until && !actor.has(status) {
        world.emit(Event::Resisted { target, status });
        return None;
    }
    for (id, reaction) in reactions {
        take_away(world, target, reaction.has);
        world.emit(Event::Reacted { target, reaction: id });
        damage::raw(world, target, reaction.damage, Source::Reaction(id));
    }
    if traits::is_immune(world, &world[target], status) {
        return None;
    }
    gain(world, target, if status == given.status { given } else { rules.chemistry.usual_application(status) });
    Some(status)
}

fn gain(world: &mut World, target: ActorId, mut given: StatusApplication) {
    let (rules, now) = (world.rules(), world.now());
    let is_a_hold = rules.status(given.status).hold;
    if is_a_hold && world[target].is_a_boss(rules) {
        given.lasts.0 /= rules.chemistry.holds.boss_divisor as u32;
    }
    let learns = is_a_hold && world[target].is_an_enemy() && !world[target].has(given.status);
    if let Some(pace) = world.pace().filter(|_| learns) {
        let share = (0..world[target].times_held).fold(Percent::WHOLE.0, |share, _| pace.each_hold.of(share));
        given.lasts = (given.lasts * Percent(share).max(pace.shortest_hold)).max(Ticks::ONE);
        world.actor_mut(target).times_held += 1;
    }
    let actor = world.actor_mut(target);
    let is_alive = actor.is_alive();
    match actor.statuses.iter_mut().find(|held| held.status == given.status) {
        Some(_) if is_a_hold => {}
        Some(held) => held.ends = held.ends.max(now + given.lasts),
        None if !is_alive => {}
        None => {
            actor.statuses.push(Held::new(given, now));
            world.emit(Event::Gained { target, status: given.status });
            interrupt::if_disabled(world, target);
        }
    }
}

pub fn cleanse(world: &mut World, target: ActorId) {
    while let Some(&Held { status, .. }) = world[target].statuses.first() {
        take_away(world, target, status);
        world.notice(Stimulus { moment: Moment::Strip, actor: target, other: None, cause: Cause::of_status(status) });
    }
}

pub fn cure(world: &mut World, target: ActorId, status: Status) {
    take_away(world, target, status);
    knockback::drop_if_unsupported(world, target);
}

fn take_away(world: &mut World, target: ActorId, status: Status) {
    if world[target].has(status) {
        world.actor_mut(target).statuses.retain(|held| held.status != status);
        world.emit(Event::Lost { target, status });
    }
}

/// Every actor's statuses deal their damage and expire.
pub fn tick_all(world: &mut World) {
    if world.room().active().all(|actor| actor.statuses.is_empty()) {
        return;
    }
    let (rules, now) = (world.shared_rules(), world.now());
    for id in world.room().active_ids() {
        if !world[id].is_alive() {
            // Kept until now, so that whoever was killed by an equal made its move as it was.
            world.actor_mut(id).statuses.clear();
        }
        if world[id].statuses.is_empty() {
            continue;
        }
        let damage_due = |status, since: Tick| {
            let age = since.until(now).0;
            rules.status(status).damage.as_ref().filter(|damage| age > 0 && age.is_multiple_of(damage.every.0))
        };
        let acting = world[id].statuses.iter().filter(|it| it.ends <= now || damage_due(it.status, it.since).is_some());
        for held in SmallVec::<[_; 4]>::from_iter(acting.copied()) {
            if let Some(due) = damage_due(held.status, held.since) {
                damage::raw(world, id, due.amount, Source::Status(held.status));
            }
            if held.ends <= now {
                take_away(world, id, held.status);
                knockback::drop_if_unsupported(world, id);
                if rules.status(held.status).hold {
                    world.actor_mut(id).respite_until = now + rules.chemistry.holds.respite;
                }
            }
        }
    }
}
