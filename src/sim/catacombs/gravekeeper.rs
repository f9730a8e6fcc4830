//! The Gravekeeper: his bounties, his wares, his training, and the fight for all that he holds.

use crate::dungeon::Encounter;
use crate::rules::{HIGHEST_LEVEL, Item, Loot, Prize, Stat, Word};
use crate::sim::actor::ActorId;
use crate::sim::command::Refusal;
use crate::sim::event::Event;
use crate::sim::waves::Stake;
use crate::sim::world::World;

#[derive(Clone, Copy, Debug)]
pub struct Bounty {
    /// The level whose boss it is for.
    pub level: usize,
    pub loot: Loot,
    pub is_earned: bool,
    pub is_paid: bool,
}

impl World {
    pub(in crate::sim) fn bounties(&self) -> Vec<Bounty> {
        let Some(progress) = &self.progress else { return Vec::new() };
        let bounty = |level: usize| {
            let (loot, is_paid) = (progress.dungeon.levels[level].bounty?, self.expedition.paid.contains(&level));
            Some(Bounty { level, loot, is_earned: progress.has_beaten(level), is_paid })
        };
        (0..progress.dungeon.levels.len()).filter_map(bounty).collect()
    }

    /// Those that have been earned, or with `all` every one that he still holds.
    pub(in crate::sim) fn pay_bounties(&mut self, all: bool) {
        for bounty in self.bounties().into_iter().filter(|bounty| !bounty.is_paid && (all || bounty.is_earned)) {
            self.expedition.paid.push(bounty.level);
            self.take_loot(bounty.loot, self.rules.catacombs.surface.fountain);
        }
    }

    /// The highest while he holds every bounty, and lower as he pays them out.
    pub(in crate::sim) fn gravekeeper_s_level(&self) -> i32 {
        let bounties = self.bounties();
        let coins = |is_held: bool| {
            bounties.iter().filter(|it| !is_held || !it.is_paid).map(|it| it.loot.coins as u32).sum::<u32>()
        };
        ((HIGHEST_LEVEL as u32 * coins(true)).div_ceil(coins(false).max(1)) as i32).max(1)
    }

    pub(super) fn attack_the_gravekeeper(&mut self) {
        let rule = &self.rules.catacombs.gravekeeper;
        let encounter = Encounter::on_the_surface(&self.rules, &self.setup, self.gravekeeper_s_level());
        let waves = encounter.led_by(rule.kind.get(), rule.helpers, &mut self.stream("helpers", 0));
        self.room.prizes.retain(|&(_, prize)| prize != Prize::Gravekeeper);
        self.begin_fight(waves, Stake::Gravekeeper, true);
    }

    pub(super) fn price_of_training(&self, stat: Stat) -> Result<i32, Refusal> {
        let (rule, ranks) = (&self.rules.catacombs.training[stat], self.belt.ranks[stat.index()]);
        (ranks < rule.ranks.0).then_some(rule.price.0 + rule.rises_by.0 * ranks).ok_or(Refusal::SoldOut)
    }

    pub(super) fn price_of_ware(&self, index: usize) -> Result<i32, Refusal> {
        let ware = &self.rules.catacombs.gravekeeper.wares.get_ref()[index];
        let sold = self.expedition.sold.iter().filter(|&&sold| sold == index).count() as i32;
        let is_in_stock = sold < ware.stock.0 && (ware.item != Item::Orb || self.orb.is_none());
        is_in_stock.then_some(ware.price.0 + ware.rises_by.0 * sold).ok_or(Refusal::SoldOut)
    }

    pub(super) fn train(&mut self, stat: Stat) {
        self.belt.ranks[stat.index()] += 1;
        self.change_by_ranks(stat, 1);
        self.emit(Event::Trained(stat));
    }

    /// Health is kept as it goes, and the other stats are worked out afresh.
    pub(super) fn change_by_ranks(&mut self, stat: Stat, ranks: i32) {
        if stat == Stat::Health {
            let more = ranks * self.rules.catacombs.training[stat].each_rank.0;
            let player = self.actor(ActorId::PLAYER);
            player.full_health = (player.full_health + more).max(1);
            player.health = (player.health + more.max(0)).min(player.full_health);
        }
        self.refresh_stats();
    }

    pub(super) fn buy(&mut self, index: usize) {
        let rules = self.rules.clone();
        self.expedition.sold.push(index);
        let item = Some(rules.catacombs.gravekeeper.wares.get_ref()[index].item);
        self.take_loot(Loot { coins: 0, item }, rules.catacombs.surface.fountain);
    }
}
