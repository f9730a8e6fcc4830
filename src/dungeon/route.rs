//! The ways down: which regions a seed has, with which bosses and ingredients, and how their stairs join them.

use super::Setup;
use crate::rules::{Element, Growth, Lair, Percent, RegionId, Rules};

/// A level before it has rooms.
pub struct Stop<'a> {
    /// As the player counts.
    pub number: usize,
    /// The place of its rules in the list of levels.
    pub stage: usize,
    pub region: RegionId,
    pub lair: &'a Lair,
    pub reward: Option<Element>,
    /// The ingredients that a party comes with, for each way here.
    pub held: Vec<Vec<Element>>,
    pub surge: Growth,
    pub boss_growth: Growth,
}

/// First the way by each first stairway, then what each second one leads to, and last the levels of an endless run.
/// None of them depends on which are visited.
pub fn stops<'a>(rules: &'a Rules, setup: &Setup) -> Vec<Stop<'a>> {
    let (descent, missing) = (&rules.descent, setup.missing_ingredients(rules));
    let ways = |stage: usize| descent.regions_of(stage).count().min(descent.levels[stage].stairways.0 as usize);
    let forks: Vec<usize> = (0..descent.levels.len()).filter(|&stage| ways(stage) > 1).collect();
    let (mut held, mut stops) = (vec![Vec::from(setup.start.elements().map(Element::from))], [Vec::new(), Vec::new()]);
    for stage in 0..descent.levels.len() {
        let (mut dice, mut regions) =
            (setup.seed.stream("regions", &[stage]), Vec::from_iter(descent.regions_of(stage)));
        dice.shuffle(&mut regions);
        // A second stairway has the ingredient of the fork before, so that keeping to either side finds them all.
        let earlier_fork = forks.iter().rfind(|&&fork| fork < stage).or(forks.last());
        let rewards = [missing.get(stage).copied(), earlier_fork.and_then(|&fork| missing.get(fork).copied())];
        let mut taken = None;
        for (way, &region) in regions.iter().enumerate().take(ways(stage)) {
            let lairs = descent[region].bosses.get_ref();
            let fresh = Vec::from_iter(lairs.iter().filter(|lair| Some(lair.boss.get()) != taken));
            let lair = dice.pick(&fresh).copied().unwrap_or(&lairs[0]);
            taken = Some(lair.boss.get());
            let (surge, boss_growth) = Default::default();
            let (number, reward, held) = (stage + 1, rewards[way], held.clone());
            stops[way].push(Stop { number, stage, region, lair, reward, held, surge, boss_growth });
        }
        let with = |before: &Vec<Element>, reward: Option<Element>| before.iter().copied().chain(reward).collect();
        held = held.iter().flat_map(|before| rewards[..ways(stage)].iter().map(|&it| with(before, it))).collect();
        held.iter_mut().for_each(|one| one.sort_unstable());
        held.sort_unstable();
        held.dedup();
    }
    stops.into_iter().flatten().chain(beyond_the_last(rules, setup, &held)).collect()
}

/// Every region in turn, by the rules of the last level. A boss is brought up to that level first.
fn beyond_the_last<'a>(rules: &'a Rules, setup: &Setup, held: &[Vec<Element>]) -> Vec<Stop<'a>> {
    let Some(endless) = rules.terms.endless.as_ref().filter(|_| setup.terms.endless) else { return Vec::new() };
    let (descent, mut dice) = (&rules.descent, setup.seed.stream("endless", &[]));
    let (stage, mut regions, mut surge) =
        (descent.levels.len() - 1, Vec::from_iter(descent.regions()), Growth::default());
    dice.shuffle(&mut regions);
    let stop = |(number, &region): (usize, &RegionId)| {
        let (lairs, last) = (descent[region].bosses.get_ref(), descent.levels[stage].growth);
        let own = descent.levels[descent[region].level.0 as usize - 1].growth;
        let ratio = |last: Percent, own: Percent| Percent(last.0 * Percent::WHOLE.0 / own.0.max(1));
        let boss_growth = Growth { health: ratio(last.health, own.health), attack: ratio(last.attack, own.attack) };
        surge = surge.times(endless.growth);
        let lair = &lairs[dice.below(lairs.len())];
        Stop { number, stage, region, lair, reward: None, held: held.to_vec(), surge, boss_growth }
    };
    (stage + 2..).zip(regions.iter().cycle()).take(endless.levels.0 as usize).map(stop).collect()
}
