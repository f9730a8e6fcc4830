//! What waits for a game. Putting something in never blocks, and it cannot grow without limit.

use std::time::Instant;

use parking_lot::Mutex;
use ratatui::layout::Size;
use tokio::sync::Notify;
use tokio::time::timeout_at;

const ESC: u8 = 0x1b;
const MOST_BYTES: usize = 1 << 18;

/// Why a login is over.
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
    Kicked,
    /// Their key has been banned, or taken off the list.
    Barred,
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
    changed: Notify,
}

/// Leaves out each whole report of the mouse's moving that has another sequence straight after it.
fn without_mouse_movement(bytes: &[u8]) -> Vec<u8> {
    const MOVED: u8 = 32;
    let is_movement = |sequence: &[u8]| match sequence {
        [ESC, b'[', b'M', button, _, _] => button.wrapping_sub(b' ') & MOVED != 0,
        [ESC, b'[', b'<', numbers @ .., b'M'] if numbers.iter().all(|&byte| byte.is_ascii_digit() || byte == b';') => {
            let button = str::from_utf8(numbers).ok().and_then(|numbers| numbers.split(';').next()?.parse().ok());
            button.is_some_and(|button: u8| button & MOVED != 0)
        }
        _ => false,
    };
    let mut sequences = bytes.chunk_by(|_, &next| next != ESC);
    let last = sequences.next_back();
    sequences.filter(|sequence| !is_movement(sequence)).chain(last).flatten().copied().collect()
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
        self.put(|pending| {
            if pending.stop_reason.is_some() {
                return;
            }
            pending.bytes.extend(bytes);
            pending.arrived.get_or_insert_with(Instant::now);
            // While a slow link holds the game up, a mouse goes on reporting.
            if pending.bytes.len() > MOST_BYTES {
                pending.bytes = without_mouse_movement(&pending.bytes);
                if pending.bytes.len() > MOST_BYTES / 2 {
                    (pending.bytes, pending.stop_reason) = (Vec::new(), Some(StopReason::Flooded));
                }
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
    pub async fn collect(&self, deadline: Instant) -> Pending {
        let is_empty = |pending: &Pending| !pending.has_changed && pending.stop_reason.is_none();
        while is_empty(&self.pending.lock()) && Instant::now() < deadline {
            let _ = timeout_at(deadline.into(), self.changed.notified()).await;
        }
        let mut pending = self.pending.lock();
        let stop_reason = pending.stop_reason;
        std::mem::replace(&mut pending, Pending { stop_reason, ..Pending::default() })
    }
}

#[tokio::test]
async fn a_game_that_is_held_up_loses_mouse_movement_but_no_key_and_only_keys_can_flood_it() {
    let queue = InputQueue::default();
    for key in ["d", "\x1b[<0;5;3M", "\x1b[A"] {
        queue.deliver(key.as_bytes());
        queue.deliver("\x1b[<35;10;10M\x1b[MC!!".repeat(MOST_BYTES / 16).as_bytes());
    }
    let pending = queue.collect(Instant::now()).await;
    let kept = String::from_utf8(pending.bytes).unwrap().replace("\x1b[MC!!", "");
    assert_eq!((kept.as_str(), pending.stop_reason), ("d\x1b[<0;5;3M\x1b[A", None));
    queue.deliver(&vec![b'd'; MOST_BYTES + 1]);
    assert_eq!(queue.stop_reason(), Some(StopReason::Flooded));
}
