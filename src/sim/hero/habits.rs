//! Which brew a hero has leant on, for the heat at which that one goes stale.

use std::collections::BTreeMap;

use crate::rules::Pair;

#[derive(Clone, Debug, Default)]
pub struct Habits {
    /// On this level.
    uses: BTreeMap<Pair, u32>,
    stale: Option<Pair>,
}

impl Habits {
    /// The one that was used most on the level before.
    pub fn stale(&self) -> Option<Pair> {
        self.stale
    }

    pub(in crate::sim) fn note(&mut self, brew: Pair) {
        *self.uses.entry(brew).or_default() += 1;
    }

    pub(in crate::sim) fn begin_a_level(&mut self) {
        self.stale = std::mem::take(&mut self.uses).into_iter().max_by_key(|&(_, uses)| uses).map(|(brew, _)| brew);
    }
}
