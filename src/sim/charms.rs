//! Charms at work. Triggers are read off the tick's own events, so a hit that was refused, which reports no damage,
//! can never pay.

use super::actor::{ActorId, Side};
use super::event::{Event, Source};
use super::potion::Splash;
use super::world::World;
use crate::grid::{Point, line};
use crate::rules::{
    Boost, CharmId, Effect, FASTEST, Percent, Potion, Prize, STRONGEST, Stat, StatusApplication, TOUGHEST, Ticks,
    Trigger, When, Word,
};

/// Edited charms could set each other off for ever.
const MOST_EVENTS: usize = 10_000;

/// The player's own stats, before charms.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BaseStats {
    pub attack: i32,
    pub defense: i32,
    pub speed: i32,
}

impl World {
    pub(super) fn boost(&self, boost: Boost) -> i32 {
        let share = |&charm: &CharmId| {
            let charm = &self.rules.charms[charm];
            let from_the_combo = charm.each_tier.get(&boost).map_or(0, |each| each.0 * self.tier() as i32);
            charm.boosts.get(&boost).map_or(0, |amount| amount.0) + from_the_combo
        };
        self.belt.charms.iter().map(share).sum()
    }

    /// A boost that only the player has.
    pub(super) fn boost_for(&self, id: ActorId, boost: Boost) -> i32 {
        if id == ActorId::PLAYER { self.boost(boost) } else { 0 }
    }

    pub(super) fn lengthened(&self, id: ActorId, usual: Ticks, by: Boost) -> Ticks {
        usual * Percent((Percent::WHOLE.0 + self.boost_for(id, by)).max(0))
    }

    pub(super) fn shortened(&self, usual: Ticks, by: Boost) -> Ticks {
        usual * Percent((Percent::WHOLE.0 - self.boost(by)).clamp(10, 400))
    }

    /// What a Tome of the Vile has taken comes off last, so that no surplus of bonuses can make up for it.
    pub(super) fn refresh_stats(&mut self) {
        let stat = |stat: Stat, base_stats: i32, most: i32| {
            let (each, index) = (self.rules.catacombs.training[stat].each_rank.0, stat.index());
            let raised = (base_stats + self.belt.ranks[index] * each + self.boost(stat.boost())).clamp(1, most);
            (raised - self.belt.ranks_lost[index] * each).max(1)
        };
        let BaseStats { attack, defense, speed } = self.belt.base_stats;
        let stats = (
            stat(Stat::Attack, attack, STRONGEST),
            stat(Stat::Defense, defense, TOUGHEST),
            stat(Stat::Speed, speed, FASTEST),
        );
        let player = self.actor(ActorId::PLAYER);
        (player.attack, player.defense, player.speed) = stats;
    }

    pub(super) fn held(&self, charm: CharmId) -> i32 {
        self.belt.charms.iter().filter(|&&held| held == charm).count() as i32
    }

    /// While the player stands on a chest: the first few of its seeded order that they qualify for.
    pub(super) fn offer(&self) -> Vec<CharmId> {
        let is_on_a_chest = self.room.prizes.contains(&(self.player().body.at, Prize::Charms));
        self.qualifying().take(if is_on_a_chest { self.rules.charms.offered as usize } else { 0 }).collect()
    }

    /// A later chest in one room begins further along its order.
    pub(super) fn qualifying(&self) -> impl Iterator<Item = CharmId> {
        let qualifies = |&id: &CharmId| {
            let charm = &self.rules.charms[id];
            self.held(id) < charm.most
                && charm.needs.charm.as_ref().is_none_or(|needed| self.held(needed.get()) > 0)
                && charm.needs.ingredient.is_none_or(|needed| self.belt.ingredients.contains(&needed))
                && (!charm.needs.orb || self.orb.is_some())
        };
        let order = self.plan().map_or(&[][..], |plan| &plan.charms);
        let opened = self.progress.as_ref().map_or(0, |progress| progress.visits()[progress.room].chests_opened);
        order
            .iter()
            .copied()
            .cycle()
            .skip(opened * self.rules.charms.offered as usize)
            .take(order.len())
            .filter(qualifies)
    }

    pub(super) fn choose(&mut self, choice: usize) {
        if let Some(&charm) = self.offer().get(choice) {
            let chest = (self.player().body.at, Prize::Charms);
            self.room.prizes.retain(|&prize| prize != chest);
            self.take_charm(charm);
            self.emit(Event::Chose(charm));
            self.progress.iter_mut().for_each(|progress| progress.visit().chests_opened += 1);
        } else {
            self.strike_a_deal(choice);
        }
    }

    pub(crate) fn take_charm(&mut self, charm: CharmId) {
        let more = self.rules.charms[charm].boosts.get(&Boost::Health).map_or(0, |health| health.0);
        let player = self.actor(ActorId::PLAYER);
        (player.health, player.full_health) = ((player.health + more).max(1), (player.full_health + more).max(1));
        self.belt.charms.push(charm);
        self.refresh_stats();
    }

    /// Goes through the events that have not been paid for yet, and those that paying brings about.
    pub(super) fn run_triggers(&mut self) {
        while self.events_seen < self.events.len().min(MOST_EVENTS) && self.player().is_alive() {
            self.events_seen += 1;
            let you = ActorId::PLAYER;
            match self.events[self.events_seen - 1] {
                Event::Damaged { target, source, .. } if target == you && source.is_hit() => {
                    self.break_combo();
                    self.trigger(Trigger::Hurt, source.actor(), None);
                }
                Event::Damaged { target, amount, source, is_critical, .. }
                    if source.is_hit() && source.actor() == Some(you) =>
                {
                    self.extend_combo();
                    self.steal_life(amount);
                    let kind = if matches!(source, Source::Blade(_)) { Trigger::Strike } else { Trigger::PotionHit };
                    let triggers = [Trigger::Hit, kind].into_iter().chain(is_critical.then_some(Trigger::Critical));
                    triggers.for_each(|trigger| self.trigger(trigger, Some(target), None));
                }
                Event::Died { target } if self.is_an_enemy(target) => self.trigger(Trigger::Kill, Some(target), None),
                Event::Reacted { target, .. } if self.is_an_enemy(target) => {
                    self.trigger(Trigger::Reaction, Some(target), None)
                }
                Event::Rolled { from } => self.trigger(Trigger::Roll, None, Some(Detail::From(from))),
                Event::Dodged => self.trigger(Trigger::Dodge, None, None),
                Event::Brewed { potion, .. } => self.trigger(Trigger::Brew, None, Some(Detail::Brew(potion))),
                Event::WaveCalled => self.trigger(Trigger::Wave, None, None),
                Event::TierReached => self.trigger(Trigger::Tier, None, None),
                _ => {}
            }
        }
    }

    fn steal_life(&mut self, damage: i32) {
        self.belt.stolen_life += i64::from(damage) * i64::from(self.boost(Boost::LifeSteal).max(0));
        let whole = self.belt.stolen_life / i64::from(Percent::WHOLE.0);
        self.belt.stolen_life %= i64::from(Percent::WHOLE.0);
        self.mend(ActorId::PLAYER, whole.try_into().unwrap_or(i32::MAX));
    }

    fn trigger(&mut self, trigger: Trigger, victim: Option<ActorId>, detail: Option<Detail>) {
        let rules = self.rules.clone();
        for index in 0..self.belt.charms.len() {
            let charm = self.belt.charms[index];
            let is_the_first = !self.belt.charms[..index].contains(&charm);
            let Some(when) = rules.charms[charm].when.as_ref().filter(|when| when.on == trigger && is_the_first) else {
                continue;
            };
            let count = self.held(charm);
            if when.victim_has.is_none_or(|status| victim.is_some_and(|victim| self[victim].has(status)))
                && when.chance.is_none_or(|chance| self.room.luck.chance(chance.0 * count))
            {
                self.take_effect(charm, when, if when.chance.is_some() { 1 } else { count }, victim, detail);
            }
        }
    }

    fn take_effect(
        &mut self,
        charm: CharmId,
        when: &When,
        times: i32,
        victim: Option<ActorId>,
        detail: Option<Detail>,
    ) {
        let you = ActorId::PLAYER;
        let brew = if let Some(Detail::Brew(potion)) = detail { Some(potion) } else { self.belt.last_brew() };
        match (when.does, victim, brew.map(Potion::as_coating), detail) {
            (Effect::Inflict(status), Some(victim), ..) => {
                _ = self.apply_status(victim, self.rules.chemistry.usual_application(status))
            }
            (Effect::Wound(amount), Some(victim), ..) => self.raw(victim, amount.0 * times, Source::Charm(charm)),
            (Effect::Spread(radius), Some(victim), ..) => {
                let left = |ends| self.now.until(ends);
                let applications: Vec<StatusApplication> = self[victim]
                    .statuses
                    .iter()
                    .map(|held| StatusApplication { status: held.status, lasts: left(held.ends) })
                    .collect();
                for near in self.foes_on(Side::Player, self.blast(self[victim].body, radius.0)) {
                    applications
                        .iter()
                        .filter(|_| near != victim)
                        .for_each(|&application| _ = self.apply_status(near, application));
                }
            }
            (Effect::Splash(radius), _, Some(brew), _) => {
                let centre = self[victim.unwrap_or(you)].body;
                let splash = Splash::round(Source::Potion(you, brew), centre, self.player().facing);
                let tiles = self.blast(centre, radius.0);
                self.emit(Event::Burst { potion: brew, centre: centre.at, tiles: tiles.clone() });
                let (targets, hit) = (self.foes_on(Side::Player, tiles), self.rules.recipe(brew).hit.clone());
                let struck = self.strike_all(splash, &targets, &hit);
                self.knock_back_all(splash, &struck, hit.knockback);
            }
            (Effect::Trail, _, Some(brew), Some(Detail::From(from))) => {
                self.lay_trail(brew, &line(self.player().body.at, from).collect::<Vec<_>>());
            }
            (Effect::Heal(amount), ..) => self.mend(you, amount.0 * times),
            (Effect::Shield(count), ..) => self.actor(you).shields = self.player().shields.max(count.0 * times),
            (Effect::Recharge(ticks), ..) => self.belt.recharge(ticks * times as usize),
            // It has no victim or brew to work with.
            (Effect::Inflict(_) | Effect::Wound(_) | Effect::Spread(_) | Effect::Splash(_) | Effect::Trail, ..) => {}
        }
    }
}

/// What some triggers know besides their victim.
#[derive(Clone, Copy)]
enum Detail {
    From(Point),
    Brew(Potion),
}
