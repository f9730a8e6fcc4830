//! What an expedition adds to the world. Nothing here asks which mode is being played: each part acts where the
//! dungeon has put its thing, be that a garrisoned room, a Gravekeeper or a sarcophagus.

mod deals;
mod finds;
mod floor_streak;
mod gravekeeper;
mod night;
mod squad;

pub use deals::{Deal, Dealing, Occasion};
pub use gravekeeper::Bounty;
pub use night::Sky;

use super::world::World;
use crate::rng::StableHash;
use crate::rules::{HIGHEST_LEVEL, Tick, Ticks, Verdict};

/// In a run, none of this ever changes.
#[derive(Clone, Debug, Default)]
pub(super) struct Expedition {
    /// How far the sky is ahead of the game's clock, from waiting for dawn.
    waited: Ticks,
    /// The last night whose garrison no longer bars the door.
    settled: Option<u32>,
    garrisons_faced: i32,
    /// How many floors have been won since the last climb.
    floors_in_a_row: i32,
    /// When the garrison that is barring the door will attack.
    attacks_at: Option<Tick>,
    /// The levels whose bounties have been paid.
    paid: Vec<usize>,
    /// The place in his list of each ware that has been sold.
    sold: Vec<usize>,
}

impl Expedition {
    pub fn add_to(&self, hash: &mut StableHash) {
        let facts =
            [self.waited.0, self.settled.map_or(0, |night| night + 1), self.attacks_at.map_or(0, |tick| tick.0)];
        let lists = self.paid.iter().chain(&self.sold).map(|&entry| entry as u32);
        facts
            .into_iter()
            .chain(lists)
            .chain([self.garrisons_faced as u32, self.floors_in_a_row as u32])
            .for_each(|fact| hash.number(fact));
    }
}

impl World {
    /// The encounter level that would be a fair fight for the player and the squad.
    pub(super) fn strength(&self) -> i32 {
        let (rule, belt) = (&self.rules.catacombs.strength, &self.belt);
        let ranks = belt.ranks.iter().sum::<i32>() - belt.ranks_lost.iter().sum::<i32>();
        let hundredths = rule.at_start.0
            + rule.each_rank.0 * ranks
            + rule.each_charm.0 * belt.charms.len() as i32
            + rule.each_ingredient.0 * (belt.ingredients.len() as i32 - 2)
            + rule.each_ally.0 * self.allies().count() as i32;
        (hundredths / 100).clamp(1, HIGHEST_LEVEL)
    }

    pub(super) fn verdict(&self, level: i32) -> Option<&Verdict> {
        self.rules.catacombs.strength.verdicts.iter().rfind(|verdict| verdict.from.0 <= level - self.strength())
    }
}
