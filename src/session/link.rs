//! How much a terminal can be sent. Ticks and keys always get a frame, and animations take what is left.

use std::time::Duration;

/// Bytes a second, over a network.
#[cfg(any(test, server))]
pub const REMOTE_RATE: u32 = 16_000;
/// So much of that may be used ahead of time, so that a short burst of motion is smooth.
const CREDIT: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct Link {
    /// When all that has been sent will have been paid for.
    paid_at: Duration,
    /// It has been slow to take a frame, and is left alone for twice as long again.
    rests_until: Duration,
}

impl Link {
    pub fn note(&mut self, bytes: usize, rate: Option<u32>, [began, ended]: [Duration; 2]) {
        let cost = rate.map_or(Duration::ZERO, |rate| Duration::from_secs(bytes as u64) / rate);
        // A new room is a large frame, and must not cost its first fight every animation.
        self.paid_at = (self.paid_at.max(began) + cost).min(began + 3 * CREDIT);
        self.rests_until = ended + 2 * (ended - began);
    }

    pub fn rest_until(&mut self, time: Duration) {
        self.rests_until = self.rests_until.max(time);
    }

    pub fn is_free_at(&self) -> Duration {
        self.rests_until.max(self.paid_at.saturating_sub(CREDIT))
    }
}

#[test]
fn an_animation_waits_for_a_link_that_is_full_or_slow_and_for_no_other() {
    let ms = Duration::from_millis;
    let wait = |bytes, rate, took: u64| {
        let mut link = Link::default();
        link.note(bytes, rate, [ms(5000), ms(5000 + took)]);
        link.is_free_at() - ms(5000)
    };
    assert_eq!([wait(90_000, None, 0), wait(2000, Some(10_000), 0)], [ms(0); 2]);
    assert_eq!(
        [wait(6000, Some(10_000), 0), wait(90_000, Some(10_000), 0), wait(1, None, 50)],
        [200, 800, 150].map(ms)
    );
}
