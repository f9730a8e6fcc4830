//! How well the real-time clocks are keeping up, for the log and the queue.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// In milliseconds. A tick whose frame leaves later than this is counted as late.
const LATE: usize = 20;
const LATEST_COUNTED: usize = 1000;

/// Ticks as late as this are not yet noticed, but are a sign that the processor is nearly full.
const STRAINED: Duration = Duration::from_millis(10);
/// Fewer ticks than this say more about one player's link than about the server.
const FEWEST_JUDGED: u64 = 200;

pub struct TickStats {
    /// How many ticks were late by each number of milliseconds, rounded up.
    ticks: Vec<AtomicU64>,
    in_fights: AtomicU64,
    /// Since the last judgement: all ticks, and those that were strained.
    lately: [AtomicU64; 2],
    is_strained: AtomicBool,
}

impl Default for TickStats {
    fn default() -> Self {
        let (in_fights, lately, is_strained) = Default::default();
        Self { ticks: (0..=LATEST_COUNTED).map(|_| AtomicU64::new(0)).collect(), in_fights, lately, is_strained }
    }
}

impl TickStats {
    pub fn note_a_tick(&self, lateness: Duration, is_in_a_fight: bool) {
        self.ticks[(lateness.as_micros().div_ceil(1000) as usize).min(LATEST_COUNTED)].fetch_add(1, Relaxed);
        self.in_fights.fetch_add(is_in_a_fight.into(), Relaxed);
        self.lately[0].fetch_add(1, Relaxed);
        self.lately[1].fetch_add((lateness > STRAINED).into(), Relaxed);
    }

    /// To be called at short intervals.
    pub fn judge(&self) {
        let [ticks, strained] = self.lately.each_ref().map(|count| count.swap(0, Relaxed));
        self.is_strained.store(ticks >= FEWEST_JUDGED && strained * 50 > ticks, Relaxed);
    }

    /// Whether one more player might hold up the others.
    pub fn is_strained(&self) -> bool {
        self.is_strained.load(Relaxed)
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

#[test]
fn a_server_is_strained_only_while_many_players_ticks_run_late() {
    let stats = TickStats::default();
    let verdicts = [(10, 10), (990, 10), (950, 50), (1000, 0)].map(|(prompt, late)| {
        (0..prompt).for_each(|_| stats.note_a_tick(Duration::ZERO, true));
        (0..late).for_each(|_| stats.note_a_tick(2 * STRAINED, true));
        stats.judge();
        stats.is_strained()
    });
    assert_eq!(verdicts, [false, false, true, false]);
}
