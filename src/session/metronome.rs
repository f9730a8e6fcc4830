//! When the real-time clock's ticks fall.

use std::time::Duration;

use crate::rules::Percent;

pub fn period(tempo: Percent) -> Duration {
    Duration::from_secs(10) / tempo.0.max(1) as u32
}

#[derive(Clone, Copy, Debug)]
pub struct Metronome {
    period: Duration,
    pub due: Duration,
}

impl Metronome {
    pub fn new(tempo: Percent, now: Duration) -> Self {
        Self { period: period(tempo), due: now + period(tempo) }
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

    /// While the world is stopped, the next tick stays a whole period away.
    pub fn hold(&mut self, now: Duration) {
        self.due = self.due.max(now + self.period);
    }
}
