//! What an expedition into the Catacombs keeps count of. In a run, none of it ever changes.

use crate::rng::StableHash;
use crate::rules::{Tick, Ticks};

#[derive(Clone, Debug, Default)]
pub(super) struct Expedition {
    /// How long a night lasts, and a day. None where there is no garrison to make it matter.
    night_lasts: Option<Ticks>,
    /// How far the sky is ahead of the game's clock, from waiting for dawn.
    waited: Ticks,
    nights_waited: usize,
    /// The last night whose garrison no longer bars the door.
    settled: Option<u32>,
    garrisons_faced: i32,
    /// When the garrison that is barring the door will attack.
    attacks_at: Option<Tick>,
    /// How many floors have been won since the last climb.
    streak: i32,
    /// The levels whose bounties have been paid.
    paid: Vec<usize>,
    /// The place in the Gravekeeper's list of each ware that has been sold.
    sold: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sky {
    /// This night, or the one just past. The first is 0.
    pub night: u32,
    pub is_dark: bool,
    pub changes_in: Ticks,
}

impl Expedition {
    pub fn with_nights_of(length: Ticks) -> Self {
        Self { night_lasts: Some(length), ..Self::default() }
    }

    pub fn sky(&self, elapsed: Ticks) -> Option<Sky> {
        let (time, lasts) = (elapsed.0 + self.waited.0, self.night_lasts?.0);
        Some(Sky { night: time / lasts / 2, is_dark: time / lasts % 2 == 0, changes_in: Ticks(lasts - time % lasts) })
    }

    /// This night, if its garrison is still to be dealt with.
    pub fn unsettled_night(&self, elapsed: Ticks) -> Option<u32> {
        self.sky(elapsed).filter(|sky| sky.is_dark && self.settled != Some(sky.night)).map(|sky| sky.night)
    }

    pub fn settle_the_night(&mut self, elapsed: Ticks) {
        self.settled = self.sky(elapsed).map(|sky| sky.night);
    }

    pub fn wait(&mut self, ticks: Ticks) {
        self.waited.0 += ticks.0;
        self.nights_waited += 1;
    }

    pub fn nights_waited(&self) -> usize {
        self.nights_waited
    }

    pub fn attacks_at(&self) -> Option<Tick> {
        self.attacks_at
    }

    pub fn set_attack(&mut self, at: Option<Tick>) {
        self.attacks_at = at;
    }

    /// Returns how many have now been faced.
    pub fn face_a_garrison(&mut self) -> i32 {
        self.garrisons_faced += 1;
        self.garrisons_faced
    }

    pub fn streak(&self) -> i32 {
        self.streak
    }

    pub fn extend_streak(&mut self) {
        self.streak += 1;
    }

    pub fn reset_streak(&mut self) {
        self.streak = 0;
    }

    pub fn has_paid(&self, level: usize) -> bool {
        self.paid.contains(&level)
    }

    pub fn note_paid(&mut self, level: usize) {
        self.paid.push(level);
    }

    pub fn times_sold(&self, ware: usize) -> i32 {
        self.sold.iter().filter(|&&sold| sold == ware).count() as i32
    }

    pub fn note_sold(&mut self, ware: usize) {
        self.sold.push(ware);
    }

    /// Its part of a checkpoint.
    pub fn add_to(&self, hash: &mut StableHash) {
        let night =
            [self.waited.0, self.settled.map_or(0, |night| night + 1), self.attacks_at.map_or(0, |tick| tick.0)];
        let lists = self.paid.iter().chain(&self.sold).map(|&entry| entry as u32);
        for fact in night.into_iter().chain(lists).chain([self.garrisons_faced as u32, self.streak as u32]) {
            hash.number(fact);
        }
    }
}
