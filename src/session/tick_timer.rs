//! When the real-time clock's ticks fall.

use std::time::Duration;

use crate::rules::Percent;

/// In milliseconds, for each hit of a quick succession.
const HIT_STOPS: [u64; 4] = [120, 60, 30, 10];
const HIT_STOP_RETURNS: Duration = Duration::from_secs(1);

pub fn period(tempo: Percent) -> Duration {
    Duration::from_secs(10) / tempo.0.max(1) as u32
}

#[derive(Clone, Copy, Debug)]
pub struct TickTimer {
    period: Duration,
    pub due: Duration,
    /// When the last hit landed, and how many had come in quick succession before it.
    last_hit: Option<(Duration, usize)>,
    stopped_until: Duration,
}

impl TickTimer {
    pub fn new(tempo: Percent, now: Duration) -> Self {
        Self { period: period(tempo), due: now + period(tempo), last_hit: None, stopped_until: now }
    }

    /// Whether a tick is to run now. Missed ticks are never caught up.
    pub fn beat(&mut self, now: Duration) -> bool {
        let is_due = self.due <= now;
        if is_due {
            self.due = Some(self.due + self.period).filter(|&next| next > now).unwrap_or(now + self.period);
        }
        is_due
    }

    /// Whether the next tick may run early, which it may if the last one's own time has come. Later ticks keep
    /// their schedule, so the world is never more than one tick ahead.
    pub fn pull_forward(&mut self, now: Duration) -> bool {
        let may = self.due <= now + self.period;
        if may {
            self.due += self.period;
        }
        may
    }

    /// Holds the clock for a landed hit, and returns for how long.
    pub fn hit_stop(&mut self, now: Duration) -> Duration {
        let before =
            self.last_hit.filter(|&(then, _)| now < then + HIT_STOP_RETURNS).map_or(0, |(_, before)| before + 1);
        let length = Duration::from_millis(HIT_STOPS.get(before).copied().unwrap_or(0));
        (self.last_hit, self.stopped_until, self.due) = (Some((now, before)), now + length, self.due + length);
        length
    }

    /// A key never waits for one.
    pub fn end_hit_stop(&mut self, now: Duration) {
        self.due -= std::mem::replace(&mut self.stopped_until, now).saturating_sub(now);
    }

    /// While the world is stopped, the next tick stays a whole period away.
    pub fn hold(&mut self, now: Duration) {
        self.due = self.due.max(now + self.period);
    }
}
