//! The seconds between a race being started and its first tick.

use std::time::Duration;

use super::races::RaceStart;

const SECONDS: u64 = 3;

pub struct Countdown {
    pub race: RaceStart,
    ends: Duration,
}

impl Countdown {
    pub fn new(race: RaceStart, now: Duration) -> Self {
        Self { race, ends: now + Duration::from_secs(SECONDS) }
    }

    /// Rounded up, so it is 0 only when the race is on.
    pub fn seconds_left(&self, now: Duration) -> u128 {
        self.ends.saturating_sub(now).as_nanos().div_ceil(Duration::from_secs(1).as_nanos())
    }

    pub fn next_change(&self, now: Duration) -> Option<Duration> {
        (0..SECONDS).map(|left| self.ends - Duration::from_secs(left)).rfind(|&change| change > now)
    }
}
