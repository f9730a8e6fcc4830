//! Who waits in a room, and which of them carry healing.

use super::layout::Plot;
use super::{Site, Spawn, Wave};
use crate::rules::{Kind, Percent, RoomKind, VariantId};

const LARGEST_WAVE: usize = 60;
const CENTS: i32 = 100;

pub fn stock(site: Site, plots: &[Plot], room: usize) -> Vec<Wave> {
    let (descent, plot) = (&site.rules.descent, &plots[room]);
    let level = &descent.levels[site.level];
    let (count, scale) = match plot.kind {
        RoomKind::Spawn | RoomKind::Trap | RoomKind::Cache => return Vec::new(),
        RoomKind::Boss if !site.gauntlet => {
            return vec![Wave {
                modifier: None,
                spawns: vec![Spawn { drops_healing: true, ..level.boss.get().into() }],
            }];
        }
        RoomKind::Boss => (descent.gauntlet.waves, descent.gauntlet.budget),
        RoomKind::Combat => {
            let size = descent.layout.combat_sizes.get_ref().iter().find(|size| size.cells == plot.cells);
            let most = if plot.depth == 1 { level.waves.least } else { level.waves.most };
            let count = site.stream("wave count", &[room]).between(level.waves.least..=most);
            (count, size.map_or(Percent::WHOLE, |size| size.budget))
        }
    };
    let deepest = plots.iter().filter(|plot| plot.kind != RoomKind::Cache).map(|plot| plot.depth).max().unwrap_or(1);
    let budget =
        level.budget.least + (level.budget.most - level.budget.least) * (plot.depth - 1) / (deepest - 1).max(1);
    let difficulty = &descent.difficulties[site.setup.difficulty];
    let budget = difficulty.budget.of(scale.of(budget));

    // The very first fight of a run is a plain one.
    let is_plain = site.level == 0 && plot.depth == 1;
    let mut waves: Vec<Wave> = (0..count as usize).map(|wave| spend(site, [room, wave], budget, is_plain)).collect();
    for (number, wave) in waves.iter_mut().enumerate() {
        for (place, spawn) in wave.spawns.iter_mut().enumerate() {
            let chance = difficulty.drops * price(site, *spawn, wave.modifier) / CENTS;
            spawn.drops_healing = site.stream("drops", &[room, number, place]).between(0..=999) < chance;
        }
    }
    // A gauntlet pays as its boss would have.
    if let Some(last) = waves.last_mut().and_then(|wave| wave.spawns.last_mut()) {
        last.drops_healing |= plot.kind == RoomKind::Boss;
    }
    waves
}

/// In hundredths of a point.
fn price(site: Site, spawn: Spawn, modifier: Option<VariantId>) -> i32 {
    let variants = spawn.affix.into_iter().chain(modifier).map(|variant| &site.rules.variants[variant]);
    variants.fold(site.rules.bestiary[spawn.kind].cost * CENTS, |price, variant| variant.cost.of(price))
}

/// Buys enemies until the budget is gone. The first is bought whatever it costs, so no wave is empty.
fn spend(site: Site, place: [usize; 2], budget: i32, is_plain: bool) -> Wave {
    let (level, variants) = (&site.rules.descent.levels[site.level], &site.rules.variants);
    let (mut dice, mut budget) = (site.stream("waves", &place), budget * CENTS);
    let modifier =
        dice.pick(&variants.modifiers()).copied().filter(|_| dice.chance(level.modifier_chance) && !is_plain);
    let mut spawns: Vec<Spawn> = Vec::new();
    while spawns.len() < LARGEST_WAVE {
        // Where they come cheaper, there may be that many more of each.
        let bought = |kind: Kind| spawns.iter().filter(|spawn| spawn.kind == kind).count() as i32;
        let share = modifier.map_or(Percent::WHOLE, |modifier| variants[modifier].cost.min(Percent::WHOLE));
        let on_offer: Vec<_> = (level.enemies.get_ref().iter())
            .filter(|stock| spawns.is_empty() || price(site, stock.kind.get().into(), modifier) <= budget)
            .filter(|stock| share.of(bought(stock.kind.get())) < stock.most.0)
            .collect();
        let Some(stock) = dice.weighted(&on_offer, |stock| stock.weight) else { break };
        let elite = Spawn { affix: dice.pick(&variants.affixes()).copied(), ..stock.kind.get().into() };
        let is_elite = dice.chance(level.elite_chance) && !is_plain && price(site, elite, modifier) <= budget;
        let spawn = Spawn { affix: elite.affix.filter(|_| is_elite), ..elite };
        budget -= price(site, spawn, modifier);
        spawns.push(spawn);
    }
    Wave { modifier, spawns }
}
