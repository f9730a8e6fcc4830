//! How many may play without holding each other up, going by how the server is faring.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use parking_lot::Mutex;

/// In percent of all the cores. The rest is for many fights that begin at once, and for other programs.
const BUSIEST: u64 = 65;
/// A newcomer's load takes some seconds to show, so the room that is left is given out over this many judgements.
const FILLS_OVER: u64 = 8;
/// Ticks as late as this are not yet noticed, but are a sign that something else has the processor.
const STRAINED: Duration = Duration::from_millis(10);
/// Late ticks count as this busy, so that the server stays shut for some seconds after them.
const BUSY_WHEN_STRAINED: u64 = 90;
/// Fewer ticks than this say more about one player than about the server.
const FEWEST_JUDGED: u64 = 200;

pub struct Load {
    cores: u64,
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

fn busy(before: u64, now: u64, [ticks, strained]: [u64; 2]) -> u64 {
    let is_strained = ticks >= FEWEST_JUDGED && strained * 50 > ticks;
    now.min(100).max(before.saturating_sub(2)).max(if is_strained { BUSY_WHEN_STRAINED } else { 0 })
}

fn most_players(players: usize, busy: u64, ticks: u64) -> usize {
    if ticks < FEWEST_JUDGED {
        usize::MAX
    } else if busy >= BUSIEST {
        0
    } else {
        players + (players as u64 * (BUSIEST - busy)).div_ceil(busy.max(1) * FILLS_OVER) as usize
    }
}

impl Load {
    pub fn new(cores: usize) -> Self {
        let last =
            Judgement { at: Instant::now(), processor_time: processor_time(), busy: 0, most_players: usize::MAX };
        Self { cores: cores as u64, lately: Default::default(), last: last.into() }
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
        let busy = busy(last.busy, (100.0 * share) as u64 / self.cores, [ticks, strained]);
        *last = Judgement { at, processor_time, busy, most_players: most_players(players, busy, ticks) };
    }

    /// Until the next judgement.
    pub fn most_players(&self) -> usize {
        self.last.lock().most_players
    }
}

#[test]
fn fewer_are_let_in_as_the_processor_fills() {
    assert_eq!([10, 35, 60, 64, 65].map(|busy| most_players(400, busy, 2000)), [675, 443, 405, 401, 0]);
    assert_eq!(most_players(2, 100, 10), usize::MAX, "one player's long replay shuts nobody out");
}

#[test]
fn nobody_is_let_in_for_some_time_after_many_ticks_have_run_late() {
    let calm = |&before: &u64| Some(busy(before, 10, [2000, 20]));
    let shut = |ticks| std::iter::successors(Some(busy(0, 10, ticks)), calm).take_while(|&it| it >= BUSIEST).count();
    assert_eq!([[2000, 100], [2000, 20], [10, 10]].map(shut), [13, 0, 0]);
}
