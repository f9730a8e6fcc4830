//! How many may play without holding each other up, going by how the server is faring.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use parking_lot::Mutex;

/// A newcomer's whole load takes half a minute to show. So the room that is left is given out over this many judgements
/// on an idle server, and over ever more as it nears its limit.
const FILLS_OVER: u64 = 5;
/// Ticks as late as this are not yet noticed, but are a sign that something else has the processor.
const STRAINED: Duration = Duration::from_millis(10);
/// Late ticks count as this far over the limit, so that the server stays shut for some seconds after them.
const OVER_WHEN_STRAINED: u64 = 20;
/// Fewer ticks than this say more about one player than about the server.
const FEWEST_JUDGED: u64 = 200;

pub struct Load {
    cores: u64,
    /// In percent of all the cores.
    busiest: u64,
    /// Since the last judgement: all ticks, and those that were strained.
    lately: [AtomicU64; 2],
    last: Mutex<Judgement>,
}

struct Judgement {
    at: Instant,
    processor_time: Duration,
    /// In percent of all the cores. It falls slowly, so that a lull lets nobody in.
    busy: u64,
    most_players: usize,
}

fn processor_time() -> Duration {
    let used = getrusage(UsageWho::RUSAGE_SELF).map(|it| (it.user_time() + it.system_time()).num_microseconds());
    Duration::from_micros(used.unwrap_or(0) as u64)
}

impl Load {
    pub fn new(cores: usize, busiest: u8) -> Self {
        let last =
            Judgement { at: Instant::now(), processor_time: processor_time(), busy: 0, most_players: usize::MAX };
        Self { cores: cores as u64, busiest: busiest.into(), lately: Default::default(), last: last.into() }
    }

    pub fn note_a_tick(&self, lateness: Duration) {
        self.lately[0].fetch_add(1, Relaxed);
        self.lately[1].fetch_add((lateness > STRAINED).into(), Relaxed);
    }

    /// To be called at short intervals.
    pub fn judge(&self, players: usize) {
        let (at, processor_time, mut last) = (Instant::now(), processor_time(), self.last.lock());
        let share = processor_time.saturating_sub(last.processor_time).div_duration_f64(at - last.at);
        let [ticks, strained] = self.lately.each_ref().map(|count| count.swap(0, Relaxed));
        let busy = self.busy(last.busy, (100.0 * share) as u64 / self.cores, [ticks, strained]);
        *last = Judgement { at, processor_time, busy, most_players: self.room_for(players, busy, ticks) };
    }

    /// Until the next judgement.
    pub fn most_players(&self) -> usize {
        self.last.lock().most_players
    }

    fn busy(&self, before: u64, now: u64, [ticks, strained]: [u64; 2]) -> u64 {
        let is_strained = ticks >= FEWEST_JUDGED && strained * 50 > ticks;
        now.min(100).max(before.saturating_sub(2)).max(if is_strained { self.busiest + OVER_WHEN_STRAINED } else { 0 })
    }

    fn room_for(&self, players: usize, busy: u64, ticks: u64) -> usize {
        if ticks < FEWEST_JUDGED {
            usize::MAX
        } else if busy >= self.busiest {
            0
        } else {
            let spare = self.busiest - busy;
            players + (players as u64 * spare * spare).div_ceil(busy.max(1) * self.busiest * FILLS_OVER) as usize
        }
    }
}

#[test]
fn fewer_are_let_in_as_the_processor_fills() {
    let (usual, generous) = (Load::new(2, 60), Load::new(2, 90));
    assert_eq!([10, 30, 50, 59, 60].map(|busy| usual.room_for(400, busy, 2000)), [734, 440, 403, 401, 0]);
    assert_eq!(generous.room_for(400, 60, 2000), 414);
    assert_eq!(usual.room_for(2, 100, 10), usize::MAX, "one player's long replay shuts nobody out");
}

#[test]
fn nobody_is_let_in_for_some_time_after_many_ticks_have_run_late() {
    for load in [Load::new(2, 60), Load::new(2, 100)] {
        let calm = |&before: &u64| Some(load.busy(before, 10, [2000, 20]));
        let from = |ticks| std::iter::successors(Some(load.busy(0, 10, ticks)), calm);
        let shut = |ticks| from(ticks).take_while(|&busy| load.room_for(400, busy, 2000) == 0).count();
        assert_eq!([[2000, 100], [2000, 20], [10, 10]].map(shut), [11, 0, 0]);
    }
}
