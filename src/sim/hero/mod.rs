//! What a hero has besides a body: the belt, charms, the orb, the combo, coins and training.

mod belt;
mod build;
mod combo;
mod habits;
mod orb;

use std::sync::Arc;

pub use belt::Belt;
pub use build::Build;
pub(super) use build::Concern;
pub use combo::Combo;
pub use orb::{Orb, OrbState};

use self::habits::Habits;
use crate::rules::{
    Blade, Boost, CharmId, Charms, FASTEST, FamilyId, Percent, Prize, Rules, STRONGEST, Stat, TOUGHEST, Tick, Ticks,
    Vial, Word,
};
use crate::sim::actor::{Actor, ActorId};
use crate::sim::command::{Command, Commands};

/// A place in the world's list of heroes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeroId(pub(super) u16);

impl Commands {
    pub fn of(self, hero: HeroId) -> Option<Command> {
        self.0[hero.index()]
    }
}

impl HeroId {
    pub const FIRST: Self = Self(0);

    /// Counted from 0.
    pub fn at(place: usize) -> Self {
        Self(place as u16)
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The heroes are the first actors of every room, in their order.
    pub const fn actor(self) -> ActorId {
        ActorId(self.0)
    }
}

#[derive(Clone, Debug)]
pub struct Hero {
    rules: Arc<Rules>,
    belt: Belt,
    /// Shared between copies of a world until one of them gains a charm.
    build: Arc<Build>,
    blade: Blade,
    habits: Habits,
    allowance: Allowance,
    /// Once it has been found.
    orb: Option<Orb>,
    combo: Combo,
    coins: i32,
    /// Of training in each stat, and how many a Tome of the Vile has taken.
    ranks: [i32; 4],
    ranks_lost: [i32; 4],
    base_stats: BaseStats,
    /// In hundredths of a point.
    stolen_life: i64,
    /// In a party, the oldest first.
    shares: Vec<Share>,
    /// By friends, since they fell.
    tended_for: Ticks,
}

/// A choice of cards that a hero has yet to make: what from, and where in which room's order they begin.
#[derive(Clone, Copy, Debug)]
pub(super) struct Share {
    pub prize: Prize,
    pub level: usize,
    pub room: usize,
    pub deals: usize,
}

/// How much healing and how many shields charms have given in this fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Allowance {
    pub healed: i32,
    pub shields: i32,
}

impl Allowance {
    /// Returns as much of it as is left.
    pub fn take_healing(&mut self, wanted: i32, most: i32) -> i32 {
        take(&mut self.healed, wanted, most)
    }

    pub fn take_shields(&mut self, wanted: i32, most: i32) -> i32 {
        take(&mut self.shields, wanted, most)
    }
}

fn take(used: &mut i32, wanted: i32, most: i32) -> i32 {
    let given = wanted.min(most - *used).max(0);
    *used += given;
    given
}

/// Before charms and training.
#[derive(Clone, Copy, Debug)]
struct BaseStats {
    attack: i32,
    defense: i32,
    speed: i32,
}

impl Hero {
    pub(super) fn new(rules: Arc<Rules>, belt: Belt, &Actor { attack, defense, speed, .. }: &Actor) -> Self {
        Self {
            rules,
            belt,
            build: Arc::default(),
            blade: Blade::default(),
            habits: Habits::default(),
            allowance: Allowance::default(),
            orb: None,
            combo: Combo::default(),
            coins: 0,
            shares: Vec::new(),
            tended_for: Ticks(0),
            ranks: [0; 4],
            ranks_lost: [0; 4],
            base_stats: BaseStats { attack, defense, speed },
            stolen_life: 0,
        }
    }

    pub fn belt(&self) -> &Belt {
        &self.belt
    }

    pub(super) fn belt_mut(&mut self) -> &mut Belt {
        &mut self.belt
    }

    pub(super) fn blade(&self) -> Blade {
        self.blade
    }

    pub(super) fn take_up(&mut self, blade: Blade) {
        self.blade = blade;
    }

    pub fn habits(&self) -> &Habits {
        &self.habits
    }

    pub(super) fn habits_mut(&mut self) -> &mut Habits {
        &mut self.habits
    }

    pub fn orb(&self) -> Option<Orb> {
        self.orb
    }

    pub(super) fn holds_the_orb(&self) -> bool {
        self.orb.is_some_and(|orb| orb.state() == OrbState::InHand)
    }

    pub(super) fn set_orb(&mut self, orb: Orb) {
        self.orb = Some(orb);
    }

    pub(super) fn share(&self) -> Option<Share> {
        self.shares.first().copied()
    }

    pub fn share_count(&self) -> usize {
        self.shares.len()
    }

    pub(super) fn add_a_share(&mut self, share: Share) {
        self.shares.push(share);
    }

    /// Returns whether there was one.
    pub(super) fn take_a_share(&mut self) -> bool {
        self.shares.drain(..self.shares.len().min(1)).count() > 0
    }

    pub fn tended_for(&self) -> Ticks {
        self.tended_for
    }

    pub(super) fn set_tended_for(&mut self, time: Ticks) {
        self.tended_for = time;
    }

    pub fn coins(&self) -> i32 {
        self.coins
    }

    /// Fewer than none to spend them.
    pub(super) fn add_coins(&mut self, coins: i32) {
        self.coins = self.coins.saturating_add(coins);
    }

    pub fn ranks(&self, stat: Stat) -> i32 {
        self.ranks[stat.index()]
    }

    pub fn ranks_lost(&self, stat: Stat) -> i32 {
        self.ranks_lost[stat.index()]
    }

    /// Fewer than none to lose them.
    pub(super) fn add_ranks(&mut self, actor: &mut Actor, stat: Stat, ranks: i32) {
        self.ranks[stat.index()] += ranks.max(0);
        self.ranks_lost[stat.index()] -= ranks.min(0);
        if stat == Stat::Health {
            let more = ranks * self.rules.catacombs.training[stat].each_rank.0;
            actor.full_health = (actor.full_health + more).max(1);
            actor.health = (actor.health + more.max(0)).min(actor.full_health);
        }
        self.refresh_stats(actor);
    }

    /// In the order they were taken, one entry for each.
    pub fn charms(&self) -> &[CharmId] {
        self.build.held()
    }

    pub fn build(&self) -> &Build {
        &self.build
    }

    pub fn qualifies_for(&self, id: CharmId) -> bool {
        let (charms, needs) = (&self.rules.charms, &self.rules.charms[id].needs);
        self.build.count_of(id) < charms[id].most
            && needs.charm.as_ref().is_none_or(|needed| self.build.count_of(needed.get()) > 0)
            && needs.ingredient.is_none_or(|needed| self.belt.has(needed))
            && (!needs.orb || self.orb.is_some())
            && needs.families.iter().all(|family| self.build.count_in(charms, family.get()) > 0)
    }

    /// Returns the family that it has woken, if it has.
    pub(super) fn add_charm(&mut self, actor: &mut Actor, charm: CharmId) -> Option<FamilyId> {
        self.change_build(actor, |build, charms| build.take(charms, charm))
    }

    /// Those that every hero of a run has, and some more.
    pub(super) fn learn_knacks(&mut self, actor: &mut Actor, more: &[CharmId]) {
        self.change_build(actor, |build, charms| build.learn_knacks(charms, more));
    }

    /// In place of that of the last region.
    pub(super) fn learn_the_region_s_knack(&mut self, actor: &mut Actor, knack: Option<CharmId>) {
        self.change_build(actor, |build, charms| build.set_the_region_s(charms, knack));
    }

    fn change_build<T>(&mut self, actor: &mut Actor, change: impl FnOnce(&mut Build, &Charms) -> T) -> T {
        let before = self.boost(Boost::Health);
        let result = change(Arc::make_mut(&mut self.build), &self.rules.charms);
        let more = self.boost(Boost::Health) - before;
        if more != 0 {
            (actor.health, actor.full_health) = ((actor.health + more).max(1), (actor.full_health + more).max(1));
        }
        self.refresh_stats(actor);
        result
    }

    pub(super) fn boost(&self, boost: Boost) -> i32 {
        self.build.boost(boost, || self.tiers_reached())
    }

    pub(super) fn allowance(&self) -> Allowance {
        self.allowance
    }

    pub(super) fn allowance_mut(&mut self) -> &mut Allowance {
        &mut self.allowance
    }

    pub fn cooldown_of(&self, vial: Vial) -> Ticks {
        self.shortened(self.rules.alchemy.vials[vial].cooldown, Boost::Cooling)
    }

    pub fn roll_cooldown(&self) -> Ticks {
        self.shortened(self.rules.combat.roll.cooldown, Boost::RollCooling)
    }

    fn shortened(&self, usual: Ticks, by: Boost) -> Ticks {
        let limits = self.rules.combat.limits.cooldowns;
        usual * Percent((Percent::WHOLE.0 - self.boost(by)).clamp(limits.least, limits.most))
    }

    /// The whole points of health that a hit's damage has earned. The rest is kept for the next.
    pub(super) fn steal_life(&mut self, damage: i32) -> i32 {
        self.stolen_life += i64::from(damage) * i64::from(self.boost(Boost::LifeSteal).max(0));
        let whole = self.stolen_life / i64::from(Percent::WHOLE.0);
        self.stolen_life %= i64::from(Percent::WHOLE.0);
        whole.try_into().unwrap_or(i32::MAX)
    }

    pub fn combo(&self) -> Combo {
        self.combo
    }

    pub fn tiers_reached(&self) -> usize {
        self.rules.combat.combo.tiers.iter().filter(|tier| tier.hits <= self.combo.hits).count()
    }

    /// Returns whether that reached a new tier.
    pub(super) fn extend_combo(&mut self, actor: &mut Actor, now: Tick) -> bool {
        let window = self.rules.combat.combo.window.0.saturating_add_signed(self.boost(Boost::ComboWindow));
        let tiers = self.tiers_reached();
        self.combo = self.combo.extended(now + Ticks(window));
        let is_a_new_tier = self.tiers_reached() > tiers;
        if is_a_new_tier {
            self.refresh_stats(actor);
        }
        is_a_new_tier
    }

    pub(super) fn break_combo(&mut self, actor: &mut Actor) {
        self.combo.hits = 0;
        self.refresh_stats(actor);
    }

    /// What a Tome of the Vile has taken comes off last, so that no surplus of bonuses can make up for it.
    fn refresh_stats(&self, actor: &mut Actor) {
        let stat = |stat: Stat, base: i32, most: i32| {
            let each = self.rules.catacombs.training[stat].each_rank.0;
            let raised = (base + self.ranks(stat) * each + self.boost(stat.boost())).clamp(1, most);
            (raised - self.ranks_lost(stat) * each).max(1)
        };
        actor.attack = stat(Stat::Attack, self.base_stats.attack, STRONGEST);
        actor.defense = stat(Stat::Defense, self.base_stats.defense, TOUGHEST);
        actor.speed = stat(Stat::Speed, self.base_stats.speed, FASTEST);
    }
}
