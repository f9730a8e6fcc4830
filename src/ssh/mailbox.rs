//! What waits for a game's thread. Putting something in never blocks, and it cannot grow without limit.

use std::time::Instant;

use parking_lot::{Condvar, Mutex};
use ratatui::layout::Size;

const MOST_BYTES: usize = 1 << 16;

/// Why a visit is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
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
pub struct Post {
    pub bytes: Vec<u8>,
    /// When the first of them came.
    pub arrived: Option<Instant>,
    pub size: Option<Size>,
    pub ending: Option<Ending>,
    is_rung: bool,
}

#[derive(Default)]
pub struct Mailbox {
    post: Mutex<Post>,
    bell: Condvar,
}

impl Mailbox {
    fn put(&self, change: impl FnOnce(&mut Post)) {
        let mut post = self.post.lock();
        change(&mut post);
        post.is_rung = true;
        drop(post);
        self.bell.notify_one();
    }

    pub fn ring(&self) {
        self.put(|_| {});
    }

    pub fn deliver(&self, bytes: &[u8]) {
        self.put(|post| match post.ending {
            Some(_) => {}
            None if post.bytes.len() + bytes.len() > MOST_BYTES => {
                (post.bytes, post.ending) = (Vec::new(), Some(Ending::Flooded))
            }
            None => {
                post.bytes.extend(bytes);
                post.arrived.get_or_insert_with(Instant::now);
            }
        });
    }

    pub fn resize(&self, size: Size) {
        self.put(|post| post.size = Some(size));
    }

    /// The first real reason stands.
    pub fn end(&self, ending: Ending) {
        self.put(|post| {
            post.ending = post.ending.filter(|&first| first != Ending::NoMoreKeys).or(Some(ending));
            if ending == Ending::Flooded {
                post.bytes.clear();
            }
        });
    }

    pub fn ending(&self) -> Option<Ending> {
        self.post.lock().ending
    }

    /// Waits until there is something, or until a deadline.
    pub fn collect(&self, deadline: Instant) -> Post {
        let mut post = self.post.lock();
        self.bell.wait_while_until(&mut post, |post| !post.is_rung && post.ending.is_none(), deadline);
        let ending = post.ending;
        std::mem::replace(&mut post, Post { ending, ..Post::default() })
    }
}
