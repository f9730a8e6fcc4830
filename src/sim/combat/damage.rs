//! Damage is taken through exactly two functions: `hit`, which can be refused, and `raw`, which cannot.

use super::{death, interrupt, status, traits, triggers};
use crate::grid::Dir;
use crate::rules::{Boost, Hit, Means, Moment, Part, Percent, Rules, Status, StatusApplication, StatusRule};
use crate::sim::actor::{Actor, ActorId, Side};
use crate::sim::cause::Cause;
use crate::sim::event::{Block, Event, Source, Stimulus};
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
    let cause = source.cause_of(hit);
    // Most hits of a chain of bursts fall on the immune, of whom it matters only whether there would have been harm.
    let scaling = if is_immune { traits::least_scaling } else { traits::scaling };
    let (power, scaling) = (power_of(world, source), scaling(world, source.actor(), target, cause));
    let amount = amount_to(world, actor, hit, &[power, scaling]);
    let lands = amount > 0 && !is_immune;
    let immune_until = now + rules.bestiary[actor.kind].immunity;
    let is_shielded = lands && actor.shields > 0 && !hit.pierces;
    if let Some(by) = block(rules, actor, side.filter(|_| !hit.pierces)).or(is_shielded.then_some(Block::Shield)) {
        if by == Block::Shield {
            let actor = world.actor_mut(target);
            (actor.shields, actor.immune_until) = (actor.shields - 1, immune_until);
        }
        world.emit(Event::Blocked { target, by });
        return false;
    }

    if lands {
        let critical = source.actor().and_then(|attacker| roll_for_critical(world, attacker));
        let amount =
            critical.map_or(amount, |critical| amount_to(world, &world[target], hit, &[power, scaling, critical]));
        world.actor_mut(target).immune_until = immune_until;
        lose_health(world, target, amount, source, critical.is_some(), cause);
        interrupt::flinch(world, target);
        infect(world, target, source);
    } else if hit.damage() > 0 {
        let thanks_to = status_that_cancels(world, actor, hit);
        let shrugs = amount == 0 && thanks_to.is_none();
        world.emit(if shrugs { Event::Shrugged { target } } else { Event::Unharmed { target, thanks_to } });
    }
    if !hit.brew.is_some_and(|pair| pair.elements().iter().any(|&one| world[target].is_proof_against(one))) {
        status::apply_those_of(world, target, hit, source);
    }
    if hit.brew.is_some() {
        touch(world, target, source.actor(), cause);
    }
    lands
}

/// A brew has reached someone, whether or not it did any harm.
pub fn touch(world: &mut World, actor: ActorId, other: Option<ActorId>, cause: Cause) {
    if triggers::listens(world, actor, Moment::Touched) {
        world.notice(Stimulus { moment: Moment::Touched, actor, other, cause });
    }
}

pub fn raw(world: &mut World, target: ActorId, amount: i32, source: Source) {
    if amount > 0 && world[target].is_alive() {
        let (mut amount, mut critical) = (raw_amount(world, target, amount, source), None);
        if let Some(dealer) = dealer_of_raw(world, target).filter(|_| matches!(source, Source::Reaction(_)))
            && world.boost(dealer, Boost::CriticalReactions) > 0
        {
            critical = roll_for_critical(world, dealer);
            amount = critical.unwrap_or_default().of_damage(amount);
        }
        if amount > 0 {
            lose_health(world, target, amount, source, critical.is_some(), Cause::default());
        }
    }
}

/// Only a trait that names reactions or statuses changes their damage.
pub fn raw_amount(world: &World, target: ActorId, amount: i32, source: Source) -> i32 {
    let cause = match source {
        Source::Status(status) => Cause::of_status(status).by(Means::Status),
        Source::Reaction(id) => Cause::of_status(world.rules().chemistry[id].receives).by(Means::Reaction),
        _ => return amount,
    };
    traits::scaling(world, dealer_of_raw(world, target), target, cause).of_damage(amount)
}

/// Nobody keeps count of who lit a fire, so what befalls an enemy is the nearest hero's doing.
fn dealer_of_raw(world: &World, target: ActorId) -> Option<ActorId> {
    world[target].is_an_enemy().then(|| world.room().nearest_hero(world[target].body).id)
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

/// In a run, a hero gets only so much of it in one fight.
pub fn mend_by_a_trait(world: &mut World, target: ActorId, most: i32) {
    let mut amount = most.min(world[target].full_health - world[target].health);
    if let Some((hero, pace)) = world.as_hero(target).zip(world.pace()) {
        let most = pace.most_healing.0;
        amount = world.hero_mut(hero).allowance_mut().take_healing(amount, most);
    }
    mend(world, target, amount);
}

fn block(rules: &Rules, target: &Actor, side: Option<Dir>) -> Option<Block> {
    let is_armoured = target.statuses.iter().any(|held| held.armours);
    is_armoured.then_some(Block::Armour).or(side.filter(|&side| target.guards(rules, side)).map(|_| Block::Guard))
}

/// What a hit would take from someone as they are now, short of being critical.
pub fn amount_of(world: &World, target: ActorId, hit: &Hit, source: Source) -> i32 {
    let scaling = traits::scaling(world, source.actor(), target, source.cause_of(hit));
    amount_to(world, &world[target], hit, &[power_of(world, source), scaling])
}

pub fn power_of(world: &World, source: Source) -> Percent {
    if source.actor().is_some_and(|id| world[id].is_an_enemy()) {
        return world.endless_growth().attack;
    }
    let more = if let Source::Potion(owner, _) = source { world.boost(owner, Boost::PotionDamage) } else { 0 };
    Percent((Percent::WHOLE.0 + more).max(1))
}

/// There are none without charms, and no dice are thrown.
fn roll_for_critical(world: &mut World, attacker: ActorId) -> Option<Percent> {
    let chance = world.boost(attacker, Boost::CriticalChance);
    let damage = world.rules().combat.combo.critical_damage.0 + world.boost(attacker, Boost::CriticalDamage);
    (chance > 0 && world.is_lucky(chance)).then_some(Percent(damage).max(Percent::WHOLE))
}

fn lose_health(world: &mut World, target: ActorId, amount: i32, source: Source, is_critical: bool, cause: Cause) {
    world.emit(Event::Damaged { target, at: world[target].body.middle(), amount, source, is_critical, cause });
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
fn amount_to(world: &World, target: &Actor, hit: &Hit, more: &[Percent]) -> i32 {
    let rules = world.rules();
    let times = |amount: u128, by: Percent| amount.saturating_mul(by.0 as u128);
    let modifier = |effect: &StatusRule, part: &Part| effect.modifiers.get(&part.element?).copied();
    // Only the statuses that count are multiplied in, so that the fraction stays small however many are held.
    let modifying =
        || target.effects(rules).filter(|effect| hit.parts.iter().any(|part| modifier(effect, part).is_some()));
    let modified = |part: &Part| {
        let resisted =
            times(part.amount as u128, part.element.map_or(Percent::WHOLE, |it| traits::resistance(world, target, it)));
        modifying().map(|effect| modifier(effect, part).unwrap_or_default()).fold(resisted, times)
    };
    let mut top = hit.parts.iter().map(modified).fold(0, u128::saturating_add);
    let mut bottom = modifying().map(|_| Percent::WHOLE).fold(Percent::WHOLE.0 as u128, times);

    let boss = rules.bestiary[target.kind].boss.as_ref();
    let weakness = boss.filter(|boss| boss.weak_while.iter().any(|&status| target.has(status)));
    let defense = Percent(Percent::WHOLE.0 - if hit.pierces { 0 } else { target.defense });
    let overall = target.effects(rules).map(|effect| effect.hits_taken).chain(weakness.map(|boss| boss.weakness));
    for by in overall.chain([defense]).chain(more.iter().copied()).filter(|&by| by != Percent::WHOLE) {
        (top, bottom) = (times(top, by), times(bottom, Percent::WHOLE));
    }
    top.div_ceil(bottom).min(i32::MAX as u128) as i32
}

/// The status that brings a whole hit to nothing, if one does.
pub fn status_that_cancels(world: &World, target: &Actor, hit: &Hit) -> Option<Status> {
    let element = hit.parts.iter().find_map(|part| part.element).filter(|_| amount_to(world, target, hit, &[]) == 0)?;
    target.status_that(world.rules(), |effect| effect.modifiers.get(&element) == Some(&Percent(0)))
}
