//! The times of a run that the simulation does not know.

use std::iter::Sum;
use std::ops::{Add, AddAssign};

use serde::{Deserialize, Serialize};

use super::splits::{SplitRoom, Stay};
use crate::rules::{MOST_HEROES, Ticks};
use crate::sim::View;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Millis(pub i64);

impl From<Ticks> for Millis {
    fn from(ticks: Ticks) -> Self {
        Self(i64::from(ticks.0) * 100)
    }
}

impl Add for Millis {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Millis {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sum for Millis {
    fn sum<I: Iterator<Item = Self>>(times: I) -> Self {
        times.fold(Self(0), Add::add)
    }
}

impl Millis {
    /// Negative if this is the earlier.
    pub fn since(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }

    /// In tenths of a second, ignoring the sign.
    pub fn tenths(self) -> Ticks {
        Ticks((self.0.unsigned_abs() / 100).try_into().unwrap_or(u32::MAX))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Times {
    /// While the run was open in a game.
    pub wall: Millis,
    /// With the real-time clock stopped by a pause or a menu.
    pub paused: Millis,
    /// The ranked time at the end of each finished level.
    pub splits: Vec<Millis>,
    pub stays: Vec<Stay>,
    pub resumes: u32,
    /// The game time at which the timer started, which is later than 0 only in practice.
    pub began: Millis,
    /// For each hero: whether the bot is holding their seat, and for how long it has in all.
    pub is_stood_in: [bool; MOST_HEROES],
    pub stood_in: [Ticks; MOST_HEROES],
}

impl Times {
    /// What records go by: ticks, and in real time the pauses too.
    pub fn ranked(&self, view: View) -> Millis {
        Millis::from(view.elapsed()).since(self.began) + self.paused
    }

    /// For more than a tenth of the run, in any one seat. Such a run is not ranked.
    pub fn leans_on_the_bot(&self, view: View) -> bool {
        self.stood_in.iter().any(|time| time.0 > view.elapsed().0 / 10)
    }

    /// To be called after each tick.
    pub fn note_tick(&mut self, view: View) {
        self.stood_in.iter_mut().zip(self.is_stood_in).for_each(|(time, is_on)| time.0 += u32::from(is_on));
        let (Some(progress), now) = (view.progress(), self.ranked(view)) else { return };
        if progress.splits().len() > self.splits.len() {
            self.splits.push(now);
        }
        let (split, level, room) = (self.splits.len(), progress.level(), progress.room());
        let here = SplitRoom { split, level, room, number: progress.level_number(), kind: progress.room_kind() };
        match self.stays.last_mut() {
            None => self.stays.push(Stay { room: here, began: Millis(0), ended: now }),
            Some(last) => {
                last.ended = now;
                if last.room != here {
                    self.stays.push(Stay { room: here, began: now, ended: now });
                }
            }
        }
    }

    /// How long each finished level took.
    pub fn segments(&self) -> impl Iterator<Item = Millis> {
        let starts = [Millis(0)].into_iter().chain(self.splits.iter().copied());
        self.splits.iter().zip(starts).map(|(end, start)| end.since(start))
    }
}
