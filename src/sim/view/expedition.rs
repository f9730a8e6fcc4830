//! How an expedition stands.

use super::View;
use crate::rules::{Kind, Prize, Verdict};
use crate::sim::catacombs::gravekeeper::{self, Bounty};
use crate::sim::catacombs::{squad, streak};
use crate::sim::command::{Order, Refusal};
use crate::sim::deals::{self, Deal, Dealing};
use crate::sim::expedition::Sky;

impl<'a> View<'a> {
    /// None outside the Catacombs.
    pub fn sky(self) -> Option<Sky> {
        self.world.expedition().sky(self.elapsed())
    }

    pub fn ally_from(self, prize: Prize) -> Option<Kind> {
        squad::ally_from(self.rules(), prize)
    }

    pub fn order(self) -> Option<Order> {
        self.here().order()
    }

    pub fn squad_is_full(self) -> bool {
        squad::is_full(self.world)
    }

    pub fn dealing(self) -> Option<Dealing> {
        deals::dealing(self.world, self.hero)
    }

    pub fn price(self, deal: Deal) -> Result<i32, Refusal> {
        deals::price(self.world, self.hero, deal)
    }

    pub fn bounties(self) -> Vec<Bounty> {
        gravekeeper::bounties(self.world)
    }

    pub fn is_owed_a_bounty(self) -> bool {
        self.bounties().iter().any(|bounty| bounty.is_earned && !bounty.is_paid)
    }

    /// What the next floor to be won will pay, unless the party climbs first.
    pub fn streak_pay(self) -> i32 {
        streak::next_pay(self.world)
    }

    pub fn has_beaten_every_lord(self) -> bool {
        self.sky().is_some() && deals::has_beaten_every_lord(self.world)
    }

    /// The encounter level that would be a fair fight.
    pub fn strength(self) -> i32 {
        squad::strength(self.world, self.hero)
    }

    /// How an encounter level stands against that.
    pub fn verdict(self, level: i32) -> Option<&'a Verdict> {
        let above = level - self.strength();
        self.rules().catacombs.strength.verdicts.iter().rfind(|verdict| verdict.from.0 <= above)
    }
}
