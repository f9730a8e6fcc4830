//! How well the real-time clocks are keeping up, for the log.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// In milliseconds. A tick whose frame leaves later than this is counted as late.
const LATE: usize = 20;
const LATEST_COUNTED: usize = 1000;

pub struct TickStats {
    /// How many ticks were late by each number of milliseconds, rounded up.
    ticks: Vec<AtomicU64>,
    in_fights: AtomicU64,
}

impl Default for TickStats {
    fn default() -> Self {
        Self { ticks: (0..=LATEST_COUNTED).map(|_| AtomicU64::new(0)).collect(), in_fights: AtomicU64::new(0) }
    }
}

impl TickStats {
    pub fn note_a_tick(&self, lateness: Duration, is_in_a_fight: bool) {
        self.ticks[(lateness.as_micros().div_ceil(1000) as usize).min(LATEST_COUNTED)].fetch_add(1, Relaxed);
        self.in_fights.fetch_add(is_in_a_fight.into(), Relaxed);
    }

    /// Logs what has happened since the last report, if anything has.
    pub fn report(&self, players: usize, queued: usize) {
        let counts: Vec<u64> = self.ticks.iter().map(|count| count.swap(0, Relaxed)).collect();
        let Some(worst_ms) = counts.iter().rposition(|&count| count > 0) else { return };
        let later_than = |ms: usize| counts[ms + 1..].iter().sum::<u64>();
        let (ticks, in_fights) = (counts.iter().sum::<u64>(), self.in_fights.swap(0, Relaxed));
        let p99_ms = (0..=worst_ms).find(|&ms| later_than(ms) * 100 <= ticks);
        tracing::info!(players, queued, ticks, in_fights, late = later_than(LATE), p99_ms, worst_ms, "load");
    }
}
