//! Who waits in a room, and which of them carry healing.

use super::layout::Plot;
use super::{Site, Spawn};
use crate::rules::{Kind, Percent, RoomKind};

const LARGEST_WAVE: usize = 60;

pub fn stock(site: Site, plots: &[Plot], room: usize) -> Vec<Vec<Spawn>> {
    let (descent, plot) = (&site.rules.descent, &plots[room]);
    let level = &descent.levels[site.level];
    let (count, scale) = match plot.kind {
        RoomKind::Spawn | RoomKind::Trap => return Vec::new(),
        RoomKind::Boss if !site.gauntlet => return vec![vec![Spawn { kind: level.boss.get(), drops_healing: true }]],
        RoomKind::Boss => (descent.gauntlet.waves, descent.gauntlet.budget),
        RoomKind::Combat => {
            let size = descent.layout.combat_sizes.get_ref().iter().find(|size| size.cells == plot.cells);
            let most = if plot.depth == 1 { level.waves.least } else { level.waves.most };
            let count = site.stream("wave count", &[room]).between(level.waves.least..=most);
            (count, size.map_or(Percent::WHOLE, |size| size.budget))
        }
    };
    let deepest = plots.iter().map(|plot| plot.depth).max().unwrap_or(1);
    let budget =
        level.budget.least + (level.budget.most - level.budget.least) * (plot.depth - 1) / (deepest - 1).max(1);
    let difficulty = &descent.difficulties[site.setup.difficulty];
    let budget = difficulty.budget.of(scale.of(budget));

    let mut waves: Vec<Vec<Spawn>> = (0..count as usize)
        .map(|wave| {
            let spawn = |(number, kind): (usize, Kind)| {
                let chance = difficulty.drops * site.rules.bestiary[kind].cost;
                Spawn { kind, drops_healing: site.stream("drops", &[room, wave, number]).between(0..=999) < chance }
            };
            spend(site, room, wave, budget).into_iter().enumerate().map(spawn).collect()
        })
        .collect();
    // A gauntlet pays as its boss would have.
    if let Some(last) = waves.last_mut().and_then(|wave| wave.last_mut()) {
        last.drops_healing |= plot.kind == RoomKind::Boss;
    }
    waves
}

/// Buys enemies until the budget is gone. The first is bought whatever it costs, so no wave is empty.
fn spend(site: Site, room: usize, wave: usize, mut budget: i32) -> Vec<Kind> {
    let mut dice = site.stream("waves", &[room, wave]);
    let cost = |kind: Kind| site.rules.bestiary[kind].cost;
    let mut bought: Vec<Kind> = Vec::new();
    while bought.len() < LARGEST_WAVE {
        let on_offer: Vec<_> = (site.rules.descent.levels[site.level].enemies.get_ref().iter())
            .filter(|stock| bought.is_empty() || cost(stock.kind.get()) <= budget)
            .filter(|stock| bought.iter().filter(|&&kind| kind == stock.kind.get()).count() < stock.most.0 as usize)
            .collect();
        let Some(stock) = dice.weighted(&on_offer, |stock| stock.weight) else { break };
        budget -= cost(stock.kind.get());
        bought.push(stock.kind.get());
    }
    bought
}
