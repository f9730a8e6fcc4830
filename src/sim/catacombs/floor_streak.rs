//! The reason not to climb back: a floor pays for each one that was won before it without coming up for air.

use crate::rules::FLOORS;
use crate::sim::event::Event;
use crate::sim::world::World;

impl World {
    fn streak_pay_on(&self, floor: usize) -> i32 {
        self.expedition.floors_in_a_row * self.rules.catacombs.floors.nerve.at(floor as i32)
    }

    /// What the next floor to be won will pay, unless the player climbs first.
    pub(in crate::sim) fn streak_pay(&self) -> i32 {
        let Some(progress) = &self.progress else { return 0 };
        match (progress.here().number, progress.has_beaten(progress.level)) {
            (floor, false) => self.streak_pay_on(floor),
            (floor, true) if floor % FLOORS == 0 => 0,
            (floor, true) => self.streak_pay_on(floor + 1),
        }
    }

    pub(in crate::sim) fn count_the_floor(&mut self, floor: usize) {
        if self.sky().is_some() {
            let coins = self.streak_pay_on(floor);
            self.expedition.floors_in_a_row += 1;
            if coins > 0 {
                self.emit(Event::StreakPaid(self.expedition.floors_in_a_row));
                self.gain_coins(coins);
            }
        }
    }

    pub(in crate::sim) fn reset_streak(&mut self) {
        self.expedition.floors_in_a_row = 0;
    }
}
