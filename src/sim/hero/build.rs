//! A hero's charms, and what they add up to.

use crate::rules::{Boost, CharmId, Charms, FamilyId, Moment, Percent, Word};

type Boosts = [i32; Boost::ALL.len()];

/// What may be asked of a build's traits.
#[derive(Clone, Copy)]
pub(in crate::sim) enum Concern {
    Trigger(Moment),
    Deals,
    Takes,
    /// Immunities, resistances, and whatever makes damage less.
    Wards,
}

impl Concern {
    fn bit(self) -> u32 {
        match self {
            Self::Deals => 1,
            Self::Takes => 2,
            Self::Wards => 4,
            Self::Trigger(moment) => 8 << moment.index(),
        }
    }
}

/// The sums are kept, since every hit asks for them.
#[derive(Clone, Debug, Default)]
pub struct Build {
    /// In the order they were taken, one entry for each.
    held: Vec<CharmId>,
    /// Each that is at work, once, with its count. Knacks and families' bonuses are among them.
    working: Vec<(CharmId, i32)>,
    /// For each of those, a bit for each `Concern` that it has.
    concerns: Vec<u32>,
    boosts: Boosts,
    each_tier: Boosts,
    any_concerns: u32,
    /// Families wake only for a hero who has the knacks, so that a bare scenario keeps the fixed numbers.
    has_knacks: bool,
    the_region_s: Option<CharmId>,
}

impl Build {
    pub fn held(&self) -> &[CharmId] {
        &self.held
    }

    pub fn working(&self) -> &[(CharmId, i32)] {
        &self.working
    }

    pub fn count_of(&self, charm: CharmId) -> i32 {
        self.working.iter().find(|&&(other, _)| other == charm).map_or(0, |&(_, count)| count)
    }

    pub fn count_in(&self, charms: &Charms, family: FamilyId) -> i32 {
        self.held.iter().filter(|&&charm| charms[charm].family() == Some(family)).count() as i32
    }

    pub(super) fn boost(&self, boost: Boost, tiers: impl FnOnce() -> usize) -> i32 {
        match self.each_tier[boost.index()] {
            0 => self.boosts[boost.index()],
            each => self.boosts[boost.index()] + each * tiers() as i32,
        }
    }

    pub(in crate::sim) fn listens_for(&self, moment: Moment) -> bool {
        self.any_concerns & Concern::Trigger(moment).bit() != 0
    }

    /// Those of `working` that have something to say.
    pub(in crate::sim) fn concerned_with(&self, concern: Concern) -> impl Iterator<Item = (CharmId, i32)> {
        let all = self.working.iter().zip(&self.concerns);
        all.filter(move |&(_, bits)| bits & concern.bit() != 0).map(|(&charm, _)| charm)
    }

    /// Returns the family that it has woken, if it has.
    pub(super) fn take(&mut self, charms: &Charms, charm: CharmId) -> Option<FamilyId> {
        self.held.push(charm);
        self.grant(charms, charm);
        let is_due = |&family: &FamilyId| self.has_knacks && self.count_in(charms, family) == charms[family].wakes_at.0;
        let woken = charms[charm].family().filter(is_due)?;
        self.grant(charms, charms[woken].bonus.get());
        Some(woken)
    }

    pub(super) fn learn_knacks(&mut self, charms: &Charms, more: &[CharmId]) {
        self.has_knacks = true;
        charms.knacks().chain(more.iter().copied()).for_each(|knack| self.grant(charms, knack));
    }

    pub(super) fn set_the_region_s(&mut self, charms: &Charms, knack: Option<CharmId>) {
        let last = std::mem::replace(&mut self.the_region_s, knack);
        (self.boosts, self.each_tier, self.concerns, self.any_concerns) = Default::default();
        for (charm, count) in std::mem::take(&mut self.working) {
            (0..count - i32::from(Some(charm) == last)).for_each(|_| self.grant(charms, charm));
        }
        if let Some(knack) = knack {
            self.grant(charms, knack);
        }
    }

    fn grant(&mut self, charms: &Charms, id: CharmId) {
        let (charm, traits) = (&charms[id], &charms[id].traits);
        let scales = [(Concern::Deals, &traits.deals), (Concern::Takes, &traits.takes)];
        let scales = scales.into_iter().filter(|(_, list)| !list.is_empty()).map(|(concern, _)| concern);
        let triggers = traits.triggers.iter().map(|trigger| Concern::Trigger(trigger.when));
        let lessens = traits.deals.iter().chain(&traits.takes).any(|scaling| scaling.times.0 < Percent::WHOLE.0);
        let wards = (lessens || !traits.immune.is_empty() || !traits.resists.is_empty()).then_some(Concern::Wards);
        let concerns = scales.chain(wards).chain(triggers).fold(0, |bits, concern| bits | concern.bit());
        match self.working.iter_mut().find(|(other, _)| *other == id) {
            Some((_, count)) => *count += 1,
            None => {
                self.working.push((id, 1));
                self.concerns.push(concerns);
            }
        }
        self.any_concerns |= concerns;
        for (boost, amount) in &charm.boosts {
            self.boosts[boost.index()] += amount.0;
        }
        for (boost, amount) in &charm.each_tier {
            self.each_tier[boost.index()] += amount.0;
        }
    }
}
