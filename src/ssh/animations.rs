//! Sharing out the frames that only animate. Ticks and keys always get theirs, so a crowded server is less smooth and
//! no less prompt.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

/// At about 0.1 ms each, with their sending, these take a fifth of it.
const FRAMES_A_SECOND_FOR_A_CORE: usize = 2000;
/// A little over a tick, so that on the turn clock an animation still runs to its end.
const LONGEST_GAP: Duration = Duration::from_millis(150);

pub struct Animations {
    cores: usize,
    players: AtomicUsize,
}

impl Animations {
    pub fn new(cores: usize) -> Self {
        Self { cores, players: AtomicUsize::new(0) }
    }

    pub fn share_among(&self, players: usize) {
        self.players.store(players, Relaxed);
    }

    pub fn between_frames(&self) -> Duration {
        let each = Duration::from_secs(1) / (self.cores * FRAMES_A_SECOND_FOR_A_CORE) as u32;
        LONGEST_GAP.min(each * self.players.load(Relaxed) as u32)
    }
}

#[test]
fn more_players_get_fewer_frames_down_to_a_floor() {
    let gap = |players| Animations { cores: 2, players: AtomicUsize::new(players) }.between_frames().as_millis();
    assert_eq!([1, 100, 400, 5000].map(gap), [0, 25, 100, 150]);
}
