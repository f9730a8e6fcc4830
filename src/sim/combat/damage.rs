//! Damage is taken through exactly two functions: `hit`, which can be refused, and `raw`, which cannot.

use super::{death, interrupt, status};
use crate::grid::Dir;
use crate::rules::{Boost, Hit, Part, Percent, Rules, Status, StatusApplication, StatusRule};
use crate::sim::actor::{Actor, ActorId, Side};
use crate::sim::event::{Block, Event, Source};
use crate::sim::world::World;

/// Damage, then statuses. Returns whether it landed, which is when knockback and other on-hit effects are due.
/// `side` is where it comes from as the target sees it, unless it comes from all round.
pub fn hit(world: &mut World, target: ActorId, hit: &Hit, source: Source, side: Option<Dir>) -> bool {
    let (rules, actor, now) = (world.rules(), &world[target], world.now());
    if !actor.is_alive() {
        return false;
    }
    if now < actor.rolling_until {
        if !std::mem::replace(&mut world.actor_mut(target).has_dodged, true) {
            world.emit(Event::Dodged { actor: target });
        }
        return false;
    }
    let is_immune = now < actor.immune_until;
    if is_immune && actor.side == Side::Player {
        return false;
    }
    let power = power_of(world, source);
    let amount = amount_to(rules, actor, hit, &[power]);
    let lands = amount > 0 && !is_immune;
    let immune_until = now + rules.bestiary[actor.kind].immunity;
    if let Some(by) = block(rules, actor, side).or((lands && actor.shields > 0).then_some(Block::Shield)) {
        if by == Block::Shield {
            let actor = world.actor_mut(target);
            (actor.shields, actor.immune_until) = (actor.shields - 1, immune_until);
        }
        world.emit(Event::Blocked { target, by });
        return false;
    }

    if lands {
        let critical = roll_for_critical(world, source);
        let amount =
            critical.map_or(amount, |critical| amount_to(world.rules(), &world[target], hit, &[power, critical]));
        world.actor_mut(target).immune_until = immune_until;
        lose_health(world, target, amount, source, critical.is_some());
        interrupt::flinch(world, target);
        infect(world, target, source);
    } else if hit.damage() > 0 {
        world.emit(Event::Unharmed { target, thanks_to: status_that_cancels(rules, actor, hit) });
    }
    status::apply_those_of(world, target, hit, source);
    lands
}

pub fn raw(world: &mut World, target: ActorId, amount: i32, source: Source) {
    if amount > 0 && world[target].is_alive() {
        lose_health(world, target, amount, source, false);
    }
}

pub fn heal(world: &mut World, target: ActorId, most: i32) {
    let actor = world.actor_mut(target);
    if actor.is_alive() {
        let amount = most.min(actor.full_health - actor.health);
        actor.health += amount;
        world.emit(Event::Healed { target, amount });
    }
}

/// Healing that is not worth a mention when there is nothing to heal.
pub fn mend(world: &mut World, target: ActorId, most: i32) {
    if most > 0 && world[target].health < world[target].full_health {
        heal(world, target, most);
    }
}

fn block(rules: &Rules, target: &Actor, side: Option<Dir>) -> Option<Block> {
    let is_armoured = target.statuses.iter().any(|held| held.armours);
    is_armoured.then_some(Block::Armour).or(side.filter(|&side| target.guards(rules, side)).map(|_| Block::Guard))
}

pub fn power_of(world: &World, source: Source) -> Percent {
    let more = if let Source::Potion(owner, _) = source { world.boost(owner, Boost::PotionDamage) } else { 0 };
    Percent((Percent::WHOLE.0 + more).max(1))
}

/// There are none without charms, and no dice are thrown.
fn roll_for_critical(world: &mut World, source: Source) -> Option<Percent> {
    let attacker = source.actor()?;
    let chance = world.boost(attacker, Boost::CriticalChance);
    let damage = world.rules().combat.combo.critical_damage.0 + world.boost(attacker, Boost::CriticalDamage);
    (chance > 0 && world.room_mut().luck().chance(chance)).then_some(Percent(damage).max(Percent::WHOLE))
}

fn lose_health(world: &mut World, target: ActorId, amount: i32, source: Source, is_critical: bool) {
    world.emit(Event::Damaged { target, at: world[target].body.middle(), amount, source, is_critical });
    let actor = world.actor_mut(target);
    actor.health = (actor.health - amount).max(0);
    if !actor.is_alive() {
        death::die(world, target, source);
    }
}

/// A neighbour whose hit lands catches what its victim drank.
fn infect(world: &mut World, victim: ActorId, source: Source) {
    if let Some(attacker) = source.actor().filter(|&id| world[id].body.gap_to(world[victim].body) <= 1) {
        let catching: Vec<StatusApplication> = world[victim].statuses.iter().filter_map(|held| held.catching).collect();
        for application in catching {
            status::apply(world, attacker, application);
        }
    }
}

/// Each part times its modifiers, added up, times what Defense lets through, and rounded up once.
pub fn amount_to(rules: &Rules, target: &Actor, hit: &Hit, more: &[Percent]) -> i32 {
    let times = |amount: u128, by: Percent| amount.saturating_mul(by.0 as u128);
    let modifier = |effect: &StatusRule, part: &Part| effect.modifiers.get(&part.element?).copied();
    // Only the statuses that count are multiplied in, so that the fraction stays small however many are held.
    let modifying =
        || target.effects(rules).filter(|effect| hit.parts.iter().any(|part| modifier(effect, part).is_some()));
    let modified =
        |part| modifying().map(|effect| modifier(effect, part).unwrap_or_default()).fold(part.amount as u128, times);
    let mut top = hit.parts.iter().map(modified).fold(0, u128::saturating_add);
    let mut bottom = modifying().map(|_| Percent::WHOLE).fold(1, times);

    let boss = rules.bestiary[target.kind].boss.as_ref();
    let weakness = boss.filter(|boss| boss.weak_while.iter().any(|&status| target.has(status)));
    let defense = Percent(Percent::WHOLE.0 - target.defense);
    let overall = target.effects(rules).map(|effect| effect.hits_taken).chain(weakness.map(|boss| boss.weakness));
    for by in overall.chain([defense]).chain(more.iter().copied()).filter(|&by| by != Percent::WHOLE) {
        (top, bottom) = (times(top, by), times(bottom, Percent::WHOLE));
    }
    top.div_ceil(bottom).min(i32::MAX as u128) as i32
}

/// The status that brings a whole hit to nothing, if one does.
pub fn status_that_cancels(rules: &Rules, target: &Actor, hit: &Hit) -> Option<Status> {
    let element = hit.parts.iter().find_map(|part| part.element).filter(|_| amount_to(rules, target, hit, &[]) == 0)?;
    target.status_that(rules, |effect| effect.modifiers.get(&element) == Some(&Percent(0)))
}
