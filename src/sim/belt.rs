//! What the player carries.

use super::charms::BaseStats;
use crate::rules::{BELT_SLOTS, CharmId, Element, Potion, Rules, Tick, Ticks, Vial};

#[derive(Clone, Copy, Debug, Default)]
pub struct Cooldown {
    pub ends: Tick,
    pub length: Ticks,
}

#[derive(Clone, Debug)]
pub struct Belt {
    pub potions: [Option<Potion>; BELT_SLOTS],
    /// In the order they were found.
    pub ingredients: Vec<Element>,
    pub healing: i32,
    /// In the order they were taken, one entry for each.
    pub charms: Vec<CharmId>,
    pub last_used: usize,
    pub coins: i32,
    /// Of training in each stat, and how many a Tome of the Vile has taken.
    pub ranks: [i32; 4],
    pub ranks_lost: [i32; 4],
    pub(super) base_stats: BaseStats,
    /// In hundredths of a point.
    pub(super) stolen_life: i64,
    /// The cooldown belongs to the slot, so rebrewing does not dodge it.
    pub(super) slot_cooldowns: [Cooldown; BELT_SLOTS],
    pub(super) room_cooldown: Cooldown,
}

impl Belt {
    pub(super) fn new(rules: &Rules, potions: [Option<Potion>; BELT_SLOTS], ingredients: &[Element]) -> Self {
        Self {
            potions,
            ingredients: ingredients.to_vec(),
            healing: rules.combat.healing.at_start,
            charms: Vec::new(),
            last_used: 0,
            coins: 0,
            ranks: [0; 4],
            ranks_lost: [0; 4],
            base_stats: BaseStats::default(),
            stolen_life: 0,
            slot_cooldowns: Default::default(),
            room_cooldown: Cooldown::default(),
        }
    }

    pub fn cooldown(&self, slot: usize) -> Cooldown {
        let (own, shared) = (self.slot_cooldowns[slot], self.room_cooldown);
        let is_room_wide = self.potions[slot].is_some_and(|potion| potion.vial == Vial::Room);
        if is_room_wide && shared.ends > own.ends { shared } else { own }
    }

    pub(super) fn start_cooldown(&mut self, slot: usize, vial: Vial, now: Tick, length: Ticks) {
        self.slot_cooldowns[slot] = Cooldown { ends: now + length, length };
        if vial == Vial::Room {
            self.room_cooldown = self.slot_cooldowns[slot];
        }
    }

    /// What the orb and some charms carry.
    pub fn last_brew(&self) -> Option<Potion> {
        self.potions[self.last_used]
    }

    pub(super) fn recharge(&mut self, by: Ticks) {
        for cooldown in self.slot_cooldowns.iter_mut().chain([&mut self.room_cooldown]) {
            cooldown.ends.0 = cooldown.ends.0.saturating_sub(by.0);
        }
    }

    pub(super) fn end_cooldowns(&mut self) {
        (self.slot_cooldowns, self.room_cooldown) = Default::default();
    }
}
