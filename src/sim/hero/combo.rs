//! Landed hits, each soon after the last.

use crate::rules::Tick;

#[derive(Clone, Copy, Debug, Default)]
pub struct Combo {
    pub hits: u32,
    pub best: u32,
    /// The last tick on which another hit will add to it.
    pub ends: Tick,
}

impl Combo {
    pub(super) fn extended(self, ends: Tick) -> Self {
        Self { hits: self.hits + 1, best: self.best.max(self.hits + 1), ends }
    }
}
