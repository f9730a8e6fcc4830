//! Health is lost through exactly two functions: `hit`, which can be refused, and `raw`, which cannot.

use super::actor::{Actor, ActorId, Side};
use super::event::{Event, Source};
use super::world::{Outcome, World};
use crate::rules::{Blow, Dose, Part, Percent, Rules, Status};

impl World {
    /// Damage, then statuses. Returns whether it landed, which is when knockback and other on-hit effects are due.
    pub(super) fn hit(&mut self, target: ActorId, blow: &Blow, source: Source) -> bool {
        let (actor, now) = (&self[target], self.now);
        if !actor.is_alive() {
            return false;
        }
        if now < actor.rolling_until || actor.statuses.iter().any(|held| held.armours) {
            self.emit(Event::Avoided { target });
            return false;
        }
        let immune = now < actor.immune_until;
        if immune && actor.side == Side::Player {
            return false;
        }
        let amount = damage_to(&self.rules, actor, blow);
        let landed = amount > 0 && !immune;
        if landed {
            self.actor(target).immune_until = now + self.rules.bestiary[self[target].kind].immunity;
            self.lose_health(target, amount, source);
            self.flinch(target);
            self.infect(target, source);
        } else if blow.damage() > 0 {
            self.emit(Event::Unharmed { target, thanks_to: shield_against(&self.rules, &self[target], blow) });
        }
        self.dose(target, blow);
        landed
    }

    pub(super) fn raw(&mut self, target: ActorId, amount: i32, source: Source) {
        if amount > 0 && self[target].is_alive() {
            self.lose_health(target, amount, source);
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

    fn lose_health(&mut self, target: ActorId, amount: i32, source: Source) {
        self.emit(Event::Damaged { target, at: self[target].body.middle(), amount, source });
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
        } else {
            self.count_kill(target);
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
            for dose in catching.collect::<Vec<Dose>>() {
                self.give(attacker, dose);
            }
        }
    }
}

/// Each part times its modifiers, added up, times what Defense lets through, and rounded up once.
pub(super) fn damage_to(rules: &Rules, target: &Actor, blow: &Blow) -> i32 {
    let whole = Percent::WHOLE.0 as u128;
    let effects = || target.statuses.iter().map(|held| rules.status(held.status));
    let modified = |part: &Part| {
        let modifiers = effects().map(|effect| part.element.and_then(|element| effect.modifiers.get(&element)));
        modifiers.fold(part.amount as u128, |amount, by| amount * by.map_or(whole, |by| by.0 as u128))
    };
    let mut top: u128 = blow.parts.iter().map(modified).sum();
    let mut bottom = whole.pow(target.statuses.len() as u32);

    let boss = rules.bestiary[target.kind].boss.as_ref();
    let weakness = boss.filter(|boss| boss.weak_while.iter().any(|&status| target.has(status)));
    let defense = Percent(Percent::WHOLE.0 - target.defense);
    let overall = effects().map(|effect| effect.hits_taken).chain(weakness.map(|boss| boss.weakness));
    for by in overall.chain([defense]).filter(|&by| by != Percent::WHOLE) {
        (top, bottom) = (top.saturating_mul(by.0 as u128), bottom.saturating_mul(whole));
    }
    top.div_ceil(bottom).min(i32::MAX as u128) as i32
}

/// The status that brings a whole blow to nothing, if one does.
pub(super) fn shield_against(rules: &Rules, target: &Actor, blow: &Blow) -> Option<Status> {
    let element = blow.parts.iter().find_map(|part| part.element).filter(|_| damage_to(rules, target, blow) == 0)?;
    target.status_that(rules, |effect| effect.modifiers.get(&element) == Some(&Percent(0)))
}
