//! Day and night, and the garrison that each nightfall brings to the graveyard.

use crate::dungeon::{Encounter, Wave, level_of};
use crate::rules::Ticks;
use crate::sim::event::Event;
use crate::sim::waves::Stake;
use crate::sim::world::World;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sky {
    /// This night, or the one just past. The first is 0.
    pub night: u32,
    pub is_dark: bool,
    pub changes_in: Ticks,
}

impl World {
    /// None where there is no garrison to make it matter.
    pub(in crate::sim) fn sky(&self) -> Option<Sky> {
        self.progress.as_ref()?.dungeon.levels[0].rooms[0].is_garrisoned.then(|| {
            let (time, lasts) =
                (self.view().elapsed().0 + self.expedition.waited.0, self.rules.catacombs.night.lasts.0);
            Sky { night: time / lasts / 2, is_dark: time / lasts % 2 == 0, changes_in: Ticks(lasts - time % lasts) }
        })
    }

    /// The night whose garrison stands between the player and the door.
    pub(in crate::sim) fn barring_night(&self) -> Option<u32> {
        let sky = self.sky().filter(|_| self.plan().is_some_and(|plan| plan.is_garrisoned))?;
        (sky.is_dark && self.expedition.settled != Some(sky.night)).then_some(sky.night)
    }

    pub(in crate::sim) fn garrison(&self) -> Vec<Wave> {
        self.barring_night().map_or(Vec::new(), |night| Encounter::garrison(&self.rules, &self.setup, night))
    }

    /// What beating a garrison would pay.
    pub(in crate::sim) fn pay_for(&self, waves: &[Wave]) -> i32 {
        level_of(waves).unwrap_or(0) * self.rules.catacombs.night.pay_a_level.0
    }

    /// Each tick, once the tick's time has passed.
    pub(in crate::sim) fn advance_night(&mut self) {
        let Some(sky) = self.sky() else { return };
        if sky.changes_in == self.rules.catacombs.night.lasts {
            self.emit(Event::SkyChanged);
        }
        if !sky.is_dark && matches!(self.room.fight.stake, Stake::Garrison | Stake::Ambush) {
            self.call_off_the_fight();
        }
        let is_waiting = self.barring_night().is_some() && !self.room.fight.is_on;
        match (is_waiting, self.expedition.attacks_at) {
            (true, None) => {
                self.expedition.attacks_at = Some(self.now + self.rules.catacombs.night.patience);
                self.set_doors();
                self.emit(Event::Offered);
            }
            (true, Some(due)) if due <= self.now => self.face_the_garrison(),
            (false, Some(_)) => {
                self.expedition.attacks_at = None;
                self.set_doors();
            }
            _ => {}
        }
    }

    pub(super) fn face_the_garrison(&mut self) {
        let scores = self.expedition.garrisons_faced < self.rules.catacombs.night.scoring_garrisons.0;
        self.expedition.garrisons_faced += 1;
        self.begin_fight(self.garrison(), Stake::Garrison, scores);
    }

    pub(super) fn wait_for_dawn(&mut self) {
        let ambush = |night| Encounter::on_the_surface(&self.rules, &self.setup, self.strength()).ambush(night);
        match self.barring_night().and_then(ambush) {
            Some(waves) => {
                self.emit(Event::Ambushed);
                self.begin_fight(waves, Stake::Ambush, false);
            }
            None => self.see_the_night_out(),
        }
    }

    pub(in crate::sim) fn see_the_night_out(&mut self) {
        if let Some(sky) = self.sky().filter(|sky| sky.is_dark) {
            self.expedition.waited.0 += sky.changes_in.0;
            self.emit(Event::SkyChanged);
        }
    }

    pub(in crate::sim) fn beat_the_garrison(&mut self) {
        self.expedition.settled = self.sky().map(|sky| sky.night);
        self.gain_coins(self.pay_for(&self.room.fight.waves));
    }
}
