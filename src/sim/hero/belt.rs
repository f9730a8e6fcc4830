//! A hero's potions and their cooldowns, and the ingredients to brew others.

use crate::rules::{BELT_SLOTS, Element, Potion, Tick, Ticks, Vial};
use crate::sim::command::Refusal;

#[derive(Clone, Copy, Debug, Default)]
pub struct Cooldown {
    pub ends: Tick,
    pub length: Ticks,
}

#[derive(Clone, Debug)]
pub struct Belt {
    potions: [Option<Potion>; BELT_SLOTS],
    ingredients: Vec<Element>,
    healing: i32,
    last_used: usize,
    /// The cooldown belongs to the slot, so rebrewing does not dodge it.
    slot_cooldowns: [Cooldown; BELT_SLOTS],
    room_cooldown: Cooldown,
}

impl Belt {
    pub(in crate::sim) fn new(potions: [Option<Potion>; BELT_SLOTS], ingredients: Vec<Element>, healing: i32) -> Self {
        let (slot_cooldowns, room_cooldown) = Default::default();
        Self { potions, ingredients, healing, last_used: 0, slot_cooldowns, room_cooldown }
    }

    pub fn potions(&self) -> [Option<Potion>; BELT_SLOTS] {
        self.potions
    }

    pub(in crate::sim) fn potion_in(&self, slot: usize) -> Result<Potion, Refusal> {
        self.potions.get(slot).copied().flatten().ok_or(Refusal::EmptySlot)
    }

    /// In the order they were found.
    pub fn ingredients(&self) -> &[Element] {
        &self.ingredients
    }

    pub fn has(&self, ingredient: Element) -> bool {
        self.ingredients.contains(&ingredient)
    }

    /// How many healing potions there are.
    pub fn healing(&self) -> i32 {
        self.healing
    }

    /// What the orb and some charms carry.
    pub fn last_brew(&self) -> Option<Potion> {
        self.potions[self.last_used]
    }

    pub fn cooldown(&self, slot: usize) -> Cooldown {
        let (own, shared) = (self.slot_cooldowns[slot], self.room_cooldown);
        let is_room_wide = self.potions[slot].is_some_and(|potion| potion.vial == Vial::Room);
        if is_room_wide && shared.ends > own.ends { shared } else { own }
    }

    pub(in crate::sim) fn brew(&mut self, slot: usize, potion: Potion) {
        self.potions[slot] = Some(potion);
    }

    pub(in crate::sim) fn add_ingredient(&mut self, ingredient: Element) {
        self.ingredients.push(ingredient);
    }

    /// Fewer than none to drink them.
    pub(in crate::sim) fn add_healing(&mut self, count: i32) {
        self.healing += count;
    }

    pub(in crate::sim) fn start_cooldown(&mut self, slot: usize, now: Tick, length: Ticks) {
        self.last_used = slot;
        self.slot_cooldowns[slot] = Cooldown { ends: now + length, length };
        if self.potions[slot].is_some_and(|potion| potion.vial == Vial::Room) {
            self.room_cooldown = self.slot_cooldowns[slot];
        }
    }

    pub(in crate::sim) fn recharge(&mut self, by: Ticks) {
        for cooldown in self.slot_cooldowns.iter_mut().chain([&mut self.room_cooldown]) {
            cooldown.ends.0 = cooldown.ends.0.saturating_sub(by.0);
        }
    }

    pub(in crate::sim) fn end_cooldowns(&mut self) {
        (self.slot_cooldowns, self.room_cooldown) = Default::default();
    }
}
