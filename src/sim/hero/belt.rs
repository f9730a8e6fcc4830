//! A hero's potions, their cooldowns and catalysts, and the ingredients to brew others.

use crate::rules::{
    Arrangement, BELT_SLOTS, CatalystId, Element, MOST_SOCKETS, Potion, Rules, Sockets, Tick, Ticks, Vial,
};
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
    /// All that are held, in the order they were found, whether or not they are in a socket.
    catalysts: Vec<CatalystId>,
    arrangement: Arrangement,
    /// How many sockets each slot has.
    sockets: [usize; BELT_SLOTS],
}

impl Belt {
    pub(in crate::sim) fn new(potions: [Option<Potion>; BELT_SLOTS], ingredients: Vec<Element>, healing: i32) -> Self {
        let (slot_cooldowns, room_cooldown, catalysts, arrangement) = Default::default();
        Self {
            potions,
            ingredients,
            healing,
            last_used: 0,
            slot_cooldowns,
            room_cooldown,
            catalysts,
            arrangement,
            sockets: [1; _],
        }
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
        self.cooldown_of(slot, self.potions[slot])
    }

    /// If that were brewed there.
    pub fn cooldown_of(&self, slot: usize, potion: Option<Potion>) -> Cooldown {
        let (own, shared) = (self.slot_cooldowns[slot], self.room_cooldown);
        let is_room_wide = potion.is_some_and(|potion| potion.vial == Vial::Room);
        if is_room_wide && shared.ends > own.ends { shared } else { own }
    }

    pub fn room_wide_ready(&self) -> Tick {
        self.room_cooldown.ends
    }

    pub fn catalysts(&self) -> &[CatalystId] {
        &self.catalysts
    }

    pub fn arrangement(&self) -> Arrangement {
        self.arrangement
    }

    pub fn sockets(&self, slot: usize) -> Sockets {
        self.arrangement[slot]
    }

    pub fn socket_count(&self, slot: usize) -> usize {
        self.sockets[slot]
    }

    /// Whether it uses only catalysts that are held, each once, and only sockets that there are.
    pub(in crate::sim) fn allows(&self, arrangement: &Arrangement) -> bool {
        let used: Vec<CatalystId> = arrangement.iter().flatten().flatten().copied().collect();
        (0..BELT_SLOTS).all(|slot| arrangement[slot][self.sockets[slot]..].iter().all(Option::is_none))
            && used.iter().enumerate().all(|(place, one)| self.catalysts.contains(one) && !used[..place].contains(one))
    }

    pub(in crate::sim) fn arrange(&mut self, arrangement: Arrangement) {
        self.arrangement = arrangement;
    }

    /// For a fixed room: every socket that is used is there.
    pub(in crate::sim) fn fit_out(&mut self, arrangement: Arrangement) {
        self.catalysts = arrangement.iter().flatten().flatten().copied().collect();
        self.catalysts.sort_unstable();
        self.catalysts.dedup();
        self.sockets = arrangement.map(|sockets| sockets.iter().rposition(Option::is_some).map_or(1, |last| last + 1));
        self.arrangement = arrangement;
    }

    /// It goes into an empty socket if there is one, and for choice that of a potion which it fits.
    pub(in crate::sim) fn add_catalyst(&mut self, rules: &Rules, catalyst: CatalystId) {
        self.catalysts.push(catalyst);
        let sockets = (0..BELT_SLOTS).flat_map(|slot| (0..self.sockets[slot]).map(move |socket| (slot, socket)));
        let fits = |slot: usize| self.potions[slot].is_some_and(|it| rules.catalysts[catalyst].fit(it.vial).is_some());
        let empty = sockets.filter(|&(slot, socket)| self.arrangement[slot][socket].is_none());
        if let Some((slot, socket)) = empty.min_by_key(|&(slot, _)| !fits(slot)) {
            self.arrangement[slot][socket] = Some(catalyst);
        }
    }

    pub fn has_room_for_a_socket(&self) -> bool {
        self.sockets.iter().any(|&count| count < MOST_SOCKETS)
    }

    /// To the first slot that can have another. Returns whether one could.
    pub(in crate::sim) fn add_socket(&mut self) -> bool {
        let Some(slot) = self.sockets.iter().position(|&count| count < MOST_SOCKETS) else { return false };
        let spare = self.catalysts.iter().find(|&&held| !self.arrangement.as_flattened().contains(&Some(held)));
        self.arrangement[slot][self.sockets[slot]] = spare.copied();
        self.sockets[slot] += 1;
        true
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

    /// The slot that was used last is ready again.
    pub(in crate::sim) fn refund(&mut self) {
        self.slot_cooldowns[self.last_used] = Cooldown::default();
        if self.last_brew().is_some_and(|potion| potion.vial == Vial::Room) {
            self.room_cooldown = Cooldown::default();
        }
    }

    pub(in crate::sim) fn end_cooldowns(&mut self) {
        (self.slot_cooldowns, self.room_cooldown) = Default::default();
    }
}
