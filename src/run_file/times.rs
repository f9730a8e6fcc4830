//! The times of a run that the simulation does not know.

use std::ops::{Add, AddAssign};

use serde::Serialize;

use crate::rules::{MOST_HEROES, Ticks};
use crate::sim::View;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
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
    pub resumes: u32,
    /// For each hero: whether the bot is holding their seat, and for how long it has in all.
    pub is_stood_in: [bool; MOST_HEROES],
    pub stood_in: [Ticks; MOST_HEROES],
}

impl Times {
    /// What records go by: ticks, and in real time the pauses too.
    pub fn ranked(&self, view: View) -> Millis {
        Millis::from(view.elapsed()) + self.paused
    }

    /// For more than a tenth of the run, in any one seat. Such a run is not ranked.
    pub fn leans_on_the_bot(&self, view: View) -> bool {
        self.stood_in.iter().any(|time| time.0 > view.elapsed().0 / 10)
    }

    /// To be called after each tick.
    pub fn note_tick(&mut self, view: View) {
        self.stood_in.iter_mut().zip(self.is_stood_in).for_each(|(time, is_on)| time.0 += u32::from(is_on));
        if view.progress().is_some_and(|progress| progress.splits().len() > self.splits.len()) {
            self.splits.push(self.ranked(view));
        }
    }

    /// How long each finished level took.
    pub fn segments(&self) -> impl Iterator<Item = Millis> {
        let starts = [Millis(0)].into_iter().chain(self.splits.iter().copied());
        self.splits.iter().zip(starts).map(|(end, start)| end.since(start))
    }
}
