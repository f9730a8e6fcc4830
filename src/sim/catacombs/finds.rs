//! Finds that ask no question, and loot.

use crate::grid::{Point, Square};
use crate::rules::{Item, Loot, Percent, Prize};
use crate::sim::event::Event;
use crate::sim::world::World;

impl World {
    /// What takes effect by itself, for someone who has just come onto a tile.
    pub(in crate::sim) fn come_upon_finds(&mut self) {
        let here = self.player().body.at;
        for (at, prize) in self.room.prizes.clone().into_iter().filter(|&(at, _)| at == here) {
            let is_spent = match (prize, self.ally_from(prize)) {
                (_, Some(kind)) => self.enlist(kind),
                (Prize::Remains, _) => {
                    self.take_hoard(at);
                    true
                }
                (Prize::Fountain, _) if !self.room.fight.is_on => {
                    self.heal_the_squad(Percent::WHOLE);
                    self.emit(Event::PickedUp(prize));
                    false
                }
                _ => false,
            };
            self.room.prizes.retain(|&other| !is_spent || other != (at, prize));
        }
        if self.prize_in_reach().is_some_and(|(_, prize)| prize == Prize::Gravekeeper) {
            self.pay_bounties(false);
        }
        if self.prize_in_reach().is_some() && self.dealing().is_some() {
            self.emit(Event::Offered);
        }
    }

    pub(in crate::sim) fn take_hoard(&mut self, at: Point) {
        self.take_loot(self.plan().map_or(Loot::default(), |plan| plan.hoard.loot), at);
    }

    pub(super) fn gain_coins(&mut self, coins: i32) {
        self.belt.coins = self.belt.coins.saturating_add(coins);
        self.emit(Event::Paid(coins));
    }

    /// Whatever cannot be taken at once is left on a tile of its own nearby.
    pub(super) fn take_loot(&mut self, Loot { coins, item }: Loot, near: Point) {
        if coins > 0 {
            self.gain_coins(coins);
        }
        let Some(item) = item else { return };
        if item == Item::Orb {
            return self.take_orb();
        }
        if self.ally_from(item.into()).is_some_and(|kind| self.enlist(kind)) {
            return;
        }
        let is_bare = |&at: &Point| {
            self.room.tiles[at].terrain == self.rules.terrain.floor
                && self.is_clear_for(None, Square::tile(at))
                && self.room.prizes.iter().all(|&(taken, _)| taken != at)
        };
        let place = self
            .room
            .tiles
            .points()
            .filter(is_bare)
            .min_by_key(|&at| (!self.in_the_open(near, at), at.distance_squared(near)));
        self.room.prizes.extend(place.map(|at| (at, item.into())));
        self.emit(Event::Dropped(item.into()));
    }
}
