//! What waits for a game's thread. Putting something in never blocks, and it cannot grow without limit.

use std::time::Instant;

use parking_lot::{Condvar, Mutex};
use ratatui::layout::Size;

const MOST_BYTES: usize = 1 << 16;

/// Why a visit is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopReason {
    Quit,
    /// The client has no more to send, but is still listening.
    NoMoreKeys,
    HungUp,
    TakenOver,
    Idle,
    Flooded,
    Stalled,
    Closing,
}

#[derive(Default)]
pub struct Pending {
    pub bytes: Vec<u8>,
    /// When the first of them came.
    pub arrived: Option<Instant>,
    pub size: Option<Size>,
    pub stop_reason: Option<StopReason>,
    has_changed: bool,
}

#[derive(Default)]
pub struct InputQueue {
    pending: Mutex<Pending>,
    changed: Condvar,
}

impl InputQueue {
    fn put(&self, change: impl FnOnce(&mut Pending)) {
        let mut pending = self.pending.lock();
        change(&mut pending);
        pending.has_changed = true;
        drop(pending);
        self.changed.notify_one();
    }

    pub fn wake(&self) {
        self.put(|_| {});
    }

    pub fn deliver(&self, bytes: &[u8]) {
        self.put(|pending| match pending.stop_reason {
            Some(_) => {}
            None if pending.bytes.len() + bytes.len() > MOST_BYTES => {
                (pending.bytes, pending.stop_reason) = (Vec::new(), Some(StopReason::Flooded))
            }
            None => {
                pending.bytes.extend(bytes);
                pending.arrived.get_or_insert_with(Instant::now);
            }
        });
    }

    pub fn resize(&self, size: Size) {
        self.put(|pending| pending.size = Some(size));
    }

    /// The first real reason stands.
    pub fn end(&self, stop_reason: StopReason) {
        self.put(|pending| {
            pending.stop_reason =
                pending.stop_reason.filter(|&first| first != StopReason::NoMoreKeys).or(Some(stop_reason));
            if stop_reason == StopReason::Flooded {
                pending.bytes.clear();
            }
        });
    }

    pub fn stop_reason(&self) -> Option<StopReason> {
        self.pending.lock().stop_reason
    }

    /// Waits until there is something, or until a deadline.
    pub fn collect(&self, deadline: Instant) -> Pending {
        let mut pending = self.pending.lock();
        self.changed.wait_while_until(
            &mut pending,
            |pending| !pending.has_changed && pending.stop_reason.is_none(),
            deadline,
        );
        let stop_reason = pending.stop_reason;
        std::mem::replace(&mut pending, Pending { stop_reason, ..Pending::default() })
    }
}
