//! The combo and the score.

use super::actor::ActorId;
use super::event::Event;
use super::world::World;
use crate::rules::{Boost, Percent, Tick, Ticks};

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub score: i64,
    pub kills: u32,
    /// Landed hits, each soon after the last.
    pub combo: u32,
    pub best_combo: u32,
    /// The last tick on which another hit will add to it.
    pub combo_ends: Tick,
}

impl World {
    /// How many of the combo's tiers have been reached.
    pub(super) fn tier(&self) -> usize {
        self.rules.combat.combo.tiers.iter().filter(|tier| tier.hits <= self.tally.combo).count()
    }

    pub(super) fn extend_combo(&mut self) {
        let (tier, window) =
            (self.tier(), self.rules.combat.combo.window.0.saturating_add_signed(self.boost(Boost::ComboWindow)));
        self.tally.combo += 1;
        self.tally.best_combo = self.tally.best_combo.max(self.tally.combo);
        self.tally.combo_ends = self.now + Ticks(window);
        if self.tier() > tier {
            self.emit(Event::TierReached);
            self.refresh_stats();
        }
    }

    pub(super) fn break_combo(&mut self) {
        self.tally.combo = 0;
        self.refresh_stats();
    }

    /// At the end of each tick.
    pub(super) fn keep_score(&mut self) {
        if self.tally.combo > 0 && self.tally.combo_ends <= self.now {
            self.break_combo();
        }
        let (rule, fight) = (&self.rules.combat.score, &mut self.room.fight);
        let age = self.room.entered.until(self.now).0;
        if fight.is_on && fight.scores && age > 0 && age.is_multiple_of(Ticks::SECOND.0) {
            let points = rule.a_second.min(rule.most_for_time - fight.paid_for_time);
            fight.paid_for_time += points;
            self.tally.score += i64::from(points);
        }
    }

    pub(super) fn score_kill(&mut self, id: ActorId) {
        let actor = &self[id];
        let by_variants = actor.variants().map(|variant| self.rules.variants[variant].worth);
        let worth = by_variants
            .chain([actor.worth])
            .fold(self.rules.bestiary[actor.kind].worth, |worth, by: Percent| by.of(worth));
        self.tally.kills += 1;
        self.tally.score += i64::from(worth);
    }
}
