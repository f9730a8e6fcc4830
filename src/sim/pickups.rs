//! Picking things up.

use super::event::Event;
use super::world::World;
use crate::grid::Point;
use crate::rules::Prize;

impl World {
    /// `has_moved` is whether the player has just come onto this tile.
    pub(super) fn pick_up_prizes(&mut self, has_moved: bool) {
        let here = self.player().body.at;
        self.take_healing(|at| at == here);
        if self.room.prizes.contains(&(here, Prize::Orb)) {
            self.room.prizes.retain(|&(_, prize)| prize != Prize::Orb);
            self.take_orb();
        }
        if has_moved && !self.offer().is_empty() {
            self.emit(Event::Offered);
        }
        if has_moved {
            self.come_upon_finds();
        }
    }

    pub(super) fn take_healing(&mut self, is_in_reach: impl Fn(Point) -> bool) {
        while self.belt.healing < self.rules.combat.healing.most
            && let Some(index) =
                self.room.prizes.iter().position(|&(at, prize)| prize == Prize::Healing && is_in_reach(at))
        {
            self.room.prizes.remove(index);
            self.belt.healing += 1;
            self.emit(Event::PickedUp(Prize::Healing));
        }
    }
}
