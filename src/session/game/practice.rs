//! What only practice has: the moment to go back to, and a boss's best time.

use crate::run_file::{Category, Millis};
use crate::scenario::Practice;
use crate::session::presentation::Presentation;
use crate::sim::Outcome;
use crate::store::{Bests, BossTime, Fate, Profile};
use crate::ui::{Race, Tag};

pub struct Attempt {
    pub practice: Practice,
    category: Category,
    /// From before this attempt.
    bests: Bests,
    is_kept: bool,
}

impl Attempt {
    pub fn new(practice: Practice, category: Category, profile: &Profile) -> Self {
        let mut attempt = Self { practice, category, bests: Bests::default(), is_kept: false };
        if let Some(any) = attempt.boss_time(Millis(0)) {
            let best = profile.best_like(&any);
            let wins = Vec::from_iter(best.map(|best| (Fate::Conquered, best)));
            attempt.bests = Bests { is_ranked: true, splits: best.into_iter().collect(), segments: Vec::new(), wins };
        }
        attempt
    }

    fn boss_time(&self, time_ms: Millis) -> Option<BossTime> {
        let rules = self.practice.world.rules();
        let boss = rules.bestiary.id(self.practice.boss?).to_owned();
        Some(BossTime { boss, category: self.category, rules: rules.fingerprint(), time_ms })
    }

    pub(super) fn race<'a>(&'a self, bare: Race<'a>) -> Race<'a> {
        Race { bests: &self.bests, tag: Some(Tag::Practice), ..bare }
    }

    /// Once, when a boss has been beaten.
    pub(super) fn take_the_time(&mut self, presentation: &Presentation) -> Option<BossTime> {
        let (view, times) = (presentation.view(), &presentation.times);
        let is_new = matches!(view.outcome(), Some(Outcome::Won(_))) && !std::mem::replace(&mut self.is_kept, true);
        is_new.then(|| self.boss_time(times.ranked(view))).flatten()
    }
}
