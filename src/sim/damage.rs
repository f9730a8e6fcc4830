//! Damage is taken through exactly two functions: `hit`, which can be refused, and `raw`, which cannot.

use super::actor::{Actor, ActorId, Side};
use super::event::{Block, Event, Source};
use super::world::{Outcome, World};
use crate::grid::Dir;
use crate::rules::{Boost, Hit, Part, Percent, Rules, Status, StatusApplication};

impl World {
    /// Damage, then statuses. Returns whether it landed, which is when knockback and other on-hit effects are due.
    /// `side` is where it comes from as the target sees it, unless it comes from all round.
    pub(super) fn hit(&mut self, target: ActorId, hit: &Hit, source: Source, side: Option<Dir>) -> bool {
        let (actor, now) = (&self[target], self.now);
        if !actor.is_alive() {
            return false;
        }
        if now < actor.rolling_until {
            if !std::mem::replace(&mut self.has_dodged, true) {
                self.emit(Event::Dodged);
            }
            return false;
        }
        let immune = now < actor.immune_until;
        if immune && actor.side == Side::Player {
            return false;
        }
        let power = self.power_of(source);
        let amount = damage_to(&self.rules, actor, hit, &[power]);
        let lands = amount > 0 && !immune;
        let immune_until = now + self.rules.bestiary[actor.kind].immunity;
        if let Some(by) = self.block(actor, side).or((lands && actor.shields > 0).then_some(Block::Shield)) {
            if by == Block::Shield {
                let actor = self.actor(target);
                (actor.shields, actor.immune_until) = (actor.shields - 1, immune_until);
            }
            self.emit(Event::Blocked { target, by });
            return false;
        }

        if lands {
            let critical = self.roll_for_critical(source);
            let amount =
                critical.map_or(amount, |critical| damage_to(&self.rules, &self[target], hit, &[power, critical]));
            self.actor(target).immune_until = immune_until;
            self.lose_health(target, amount, source, critical.is_some());
            self.flinch(target);
            self.infect(target, source);
        } else if hit.damage() > 0 {
            self.emit(Event::Unharmed { target, thanks_to: shield_against(&self.rules, &self[target], hit) });
        }
        self.apply_statuses_of(target, hit, source);
        lands
    }

    fn block(&self, target: &Actor, side: Option<Dir>) -> Option<Block> {
        let is_armoured = target.statuses.iter().any(|held| held.armours);
        is_armoured
            .then_some(Block::Armour)
            .or(side.filter(|&side| target.guards(&self.rules, side)).map(|_| Block::Guard))
    }

    pub(super) fn power_of(&self, source: Source) -> Percent {
        let more = if let Source::Potion(owner, _) = source { self.boost_for(owner, Boost::PotionDamage) } else { 0 };
        Percent((Percent::WHOLE.0 + more).max(1))
    }

    /// There are none without charms, and no dice are thrown.
    fn roll_for_critical(&mut self, source: Source) -> Option<Percent> {
        let chance = self.boost_for(source.actor()?, Boost::CriticalChance);
        let damage =
            (self.rules.combat.combo.critical_damage.0 + self.boost(Boost::CriticalDamage)).max(Percent::WHOLE.0);
        (chance > 0 && self.room.luck.chance(chance)).then_some(Percent(damage))
    }

    pub(super) fn raw(&mut self, target: ActorId, amount: i32, source: Source) {
        if amount > 0 && self[target].is_alive() {
            self.lose_health(target, amount, source, false);
        }
    }

    pub(super) fn heal(&mut self, target: ActorId, most: i32) {
        let actor = self.actor(target);
        if actor.is_alive() {
            let amount = most.min(actor.full_health - actor.health);
            actor.health += amount;
            self.emit(Event::Healed { target, amount });
        }
    }

    /// Healing that is not worth a mention when there is nothing to heal.
    pub(super) fn mend(&mut self, target: ActorId, most: i32) {
        if most > 0 && self[target].health < self[target].full_health {
            self.heal(target, most);
        }
    }

    fn lose_health(&mut self, target: ActorId, amount: i32, source: Source, is_critical: bool) {
        self.emit(Event::Damaged { target, at: self[target].body.middle(), amount, source, is_critical });
        let actor = self.actor(target);
        actor.health = (actor.health - amount).max(0);
        if !actor.is_alive() {
            self.die(target, source);
        }
    }

    fn die(&mut self, target: ActorId, of: Source) {
        self.remove(target);
        if target == ActorId::PLAYER {
            self.outcome = Some(Outcome::Died(of));
        } else if self.is_an_enemy(target) {
            self.count_kill(target, of);
        }
    }

    pub(super) fn remove(&mut self, target: ActorId) {
        self.actor(target).health = 0;
        self.vacate(target);
        self.emit(Event::Died { target });
    }

    /// A neighbour whose hit lands catches what its victim drank.
    fn infect(&mut self, victim: ActorId, source: Source) {
        if let Some(attacker) = source.actor().filter(|&id| self[id].body.gap_to(self[victim].body) <= 1) {
            let catching = self[victim].statuses.iter().filter_map(|held| held.catching);
            for application in catching.collect::<Vec<StatusApplication>>() {
                self.apply_status(attacker, application);
            }
        }
    }
}

/// Each part times its modifiers, added up, times what Defense lets through, and rounded up once.
pub(super) fn damage_to(rules: &Rules, target: &Actor, hit: &Hit, more: &[Percent]) -> i32 {
    let whole = Percent::WHOLE.0 as u128;
    let effects = || target.statuses.iter().map(|held| rules.status(held.status));
    let modified = |part: &Part| {
        let modifiers = effects().map(|effect| part.element.and_then(|element| effect.modifiers.get(&element)));
        modifiers.fold(part.amount as u128, |amount, by| amount * by.map_or(whole, |by| by.0 as u128))
    };
    let mut top: u128 = hit.parts.iter().map(modified).sum();
    let mut bottom = whole.pow(target.statuses.len() as u32);

    let boss = rules.bestiary[target.kind].boss.as_ref();
    let weakness = boss.filter(|boss| boss.weak_while.iter().any(|&status| target.has(status)));
    let defense = Percent(Percent::WHOLE.0 - target.defense);
    let overall = effects().map(|effect| effect.hits_taken).chain(weakness.map(|boss| boss.weakness));
    for by in overall.chain([defense]).chain(more.iter().copied()).filter(|&by| by != Percent::WHOLE) {
        (top, bottom) = (top.saturating_mul(by.0 as u128), bottom.saturating_mul(whole));
    }
    top.div_ceil(bottom).min(i32::MAX as u128) as i32
}

/// The status that brings a whole blow to nothing, if one does.
pub(super) fn shield_against(rules: &Rules, target: &Actor, hit: &Hit) -> Option<Status> {
    let element = hit.parts.iter().find_map(|part| part.element).filter(|_| damage_to(rules, target, hit, &[]) == 0)?;
    target.status_that(rules, |effect| effect.modifiers.get(&element) == Some(&Percent(0)))
}
