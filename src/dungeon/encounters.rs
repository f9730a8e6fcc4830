//! The fights of the Catacombs. Each is an encounter level: a budget of undead, who are also tougher the higher it is.

use super::waves::Muster;
use super::{Setup, Spawn, Wave};
use crate::rng::Stream;
use crate::rules::{HIGHEST_LEVEL, Kind, Percent, Rules, VariantId};

#[derive(Clone, Copy)]
pub struct Encounter<'a> {
    pub rules: &'a Rules,
    pub setup: &'a Setup,
    pub level: i32,
    pub taint: Option<VariantId>,
}

impl<'a> Encounter<'a> {
    pub fn on_the_surface(rules: &'a Rules, setup: &'a Setup, level: i32) -> Self {
        Self { rules, setup, level, taint: None }
    }

    fn budget(self, scale: Percent) -> i32 {
        let usual = self.rules.catacombs.encounters.budget.at(self.level);
        self.setup.budget(self.rules, scale.of(usual))
    }

    /// One wave, with a share of the budget of an ordinary one.
    pub(super) fn single_wave(self, share: Percent, dice: &mut Stream) -> Wave {
        self.wave(share.of(self.budget(Percent::WHOLE).min(self.rules.catacombs.encounters.wave_budget.0)), dice)
    }

    fn wave(self, budget: i32, dice: &mut Stream) -> Wave {
        let Self { rules, level, taint, .. } = self;
        let enemies = &Vec::from_iter(rules.catacombs.tier_of(level).enemies.get_ref());
        let elite_chance =
            rules.catacombs.encounters.elite_chance.at(level) + rules.terms.heat_of(self.setup.terms).more_elites.0;
        Muster { rules, enemies, modifier: taint, elite_chance, level: Some(level) }.spend(budget, dice)
    }

    /// Its budget, shared out evenly over as few waves as will hold it.
    pub fn waves(self, scale: Percent, dice: &mut Stream) -> Vec<Wave> {
        let budget = self.budget(scale).max(1);
        let count = (budget as u32).div_ceil(self.rules.catacombs.encounters.wave_budget.0 as u32) as i32;
        (0..count).map(|_| self.wave(budget / count, dice)).collect()
    }

    /// A boss, with a share of the budget for an escort.
    pub fn led_by(self, boss: Kind, escort: Percent, dice: &mut Stream) -> Vec<Wave> {
        let nobody = Wave { modifier: self.taint, spawns: Vec::new() };
        let mut wave = if escort.0 > 0 { self.wave(self.budget(escort), dice) } else { nobody };
        wave.spawns.insert(0, Spawn { level: Some(self.level), drops_healing: true, ..boss.into() });
        vec![wave]
    }

    /// The garrison of a night, counted from 0. Its level is the lower of two d20, however unfair.
    pub fn garrison(rules: &Rules, setup: &Setup, night: u32) -> Vec<Wave> {
        let mut dice = setup.seed.stream("garrison", &[night as usize]);
        let level = dice.between(1..=HIGHEST_LEVEL).min(dice.between(1..=HIGHEST_LEVEL));
        Encounter::on_the_surface(rules, setup, level).waves(Percent::WHOLE, &mut dice)
    }

    /// Whoever finds someone waiting for the dawn of a night, if anyone does.
    pub fn ambush(self, night: u32) -> Option<Vec<Wave>> {
        let mut dice = self.setup.seed.stream("ambush", &[night as usize]);
        dice.chance(self.rules.catacombs.night.ambush_chance.0).then(|| self.waves(Percent::WHOLE, &mut dice))
    }
}

/// The encounter level of some waves, if they have one.
pub fn level_of(waves: &[Wave]) -> Option<i32> {
    waves.first()?.spawns.first()?.level
}
