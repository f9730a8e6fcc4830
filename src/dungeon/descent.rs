//! The levels of a run: each with its cache, its boss and the stairs to the next.

use super::furnish::{catalyst_order, charm_order, furnish};
use super::layout::{Plot, lay_out};
use super::waves::{Muster, deal_out_drops};
use super::{BESIDE_THE_MIDDLE, Design, Leads, Level, Room, Setup, Site, Spawn, Spoils, Stair, Wave};
use crate::grid::Point;
use crate::rules::{Footprint, LevelRule, Percent, Prize, RoomKind, Rules, Stock};

pub fn levels(rules: &Rules, setup: &Setup) -> Vec<Level> {
    let (descent, mut dice) = (&rules.descent, setup.seed.stream("gauntlet", &[]));
    let gauntlet =
        dice.chance(descent.gauntlet.chance).then(|| dice.between(descent.gauntlet.levels.range()) as usize - 1);
    let orb = setup.seed.stream("orb", &[]).between(descent.layout.orb_levels.range()) as usize - 1;
    let rewards = setup.missing_ingredients(rules);
    let level = |(level, rule): (usize, &LevelRule)| {
        let (layout, is_a_gauntlet) = (&descent.layout, gauntlet == Some(level));
        let design = Design {
            rooms: rule.rooms.range(),
            side_rooms: rule.side_rooms.range(),
            trap_rooms: rule.trap_rooms.range(),
            combat_sizes: layout.combat_sizes.get_ref(),
            trap_sizes: layout.trap_sizes.get_ref(),
            loop_chance: layout.loop_chance,
            secret_chance: Some(layout.secret_chance),
            last: (RoomKind::Boss, Footprint::BOSS),
            arena: if is_a_gauntlet { descent.gauntlet.arena.get() } else { rule.arena.get() },
            dressing: rule.dressing.get_ref(),
            stage: level,
        };
        let site = Site { rules, setup, level, design: &design };
        let plots = lay_out(site);
        let paying = fights_that_pay(site, &plots);
        let room = |index| {
            let mut room = Room { waves: waves(site, &plots, index, is_a_gauntlet), ..furnish(site, &plots, index) };
            match room.kind {
                RoomKind::Cache => fill_the_cache(site, &mut room, index, plots[index].is_secret, orb == level),
                RoomKind::Boss => lead_on(site, &mut room, index),
                _ => pay(site, &mut room, index, paying.iter().position(|&other| other == index)),
            }
            room
        };
        Level {
            growth: rule.growth,
            patience: rule.patience,
            reward: rewards.get(level).copied(),
            ..Level::new(level + 1, &rule.name, rule.palette, (0..plots.len()).map(room).collect())
        }
    };
    descent.levels.iter().enumerate().map(level).collect()
}

/// The level's fights, those most worth a prize first: its first fight, so that nobody waits long, and then dead ends,
/// so that exploring pays.
fn fights_that_pay(site: Site, plots: &[Plot]) -> Vec<usize> {
    let mut fights: Vec<usize> = (0..plots.len()).filter(|&index| plots[index].kind == RoomKind::Combat).collect();
    site.stream("spoils", &[]).shuffle(&mut fights);
    let first = fights.iter().copied().min_by_key(|&index| (plots[index].depth, index));
    fights.sort_by_key(|&index| (Some(index) != first, plots[index].doorways.len() > 1));
    fights
}

/// `rank` is the room's place among those.
fn pay(site: Site, room: &mut Room, index: usize, rank: Option<usize>) {
    let (level, dice) = (&site.rules.descent.levels[site.level], site.stream("offers", &[index]));
    match rank.map(|rank| rank as i32) {
        Some(rank) if rank < level.catalysts.0 => {
            (room.spoils.catalyst, room.catalysts) = (true, catalyst_order(site.rules, dice))
        }
        Some(rank) if rank < level.catalysts.0 + level.chests.0 => {
            (room.spoils.chest, room.charms) = (true, charm_order(site.rules, site.level, dice))
        }
        _ => {}
    }
}

fn fill_the_cache(site: Site, room: &mut Room, index: usize, is_secret: bool, has_the_orb: bool) {
    let extra = if is_secret { Some(Prize::Healing) } else { has_the_orb.then_some(Prize::Orb) };
    room.prizes.push((room.tiles.middle(), Prize::Charms));
    room.prizes.extend(extra.map(|prize| (room.tiles.middle() + BESIDE_THE_MIDDLE, prize)));
    room.charms = charm_order(site.rules, site.level, site.stream("offers", &[index]));
}

fn lead_on(site: Site, room: &mut Room, index: usize) {
    let (descent, terrain, middle) = (&site.rules.descent, &site.rules.terrain, room.tiles.middle());
    let is_the_last = site.level + 1 == descent.levels.len();
    room.charms = charm_order(site.rules, site.level, site.stream("offers", &[index]));
    let socket = descent.levels[site.level].socket;
    room.spoils = Spoils { chest: !is_the_last, socket, wins: is_the_last, ..Spoils::default() };
    let stair = |at: Point, terrain, leads| Stair { at, terrain, leads, ends_a_split: true };
    let down = Leads::To { level: site.level + 1, at: None };
    room.stairs = match site.level + 1 == descent.way_out_after as usize {
        _ if is_the_last => Vec::new(),
        true => vec![
            stair(middle - BESIDE_THE_MIDDLE, terrain.way_out, Leads::Out),
            stair(middle + BESIDE_THE_MIDDLE, terrain.stairs, down),
        ],
        false => vec![stair(middle, terrain.stairs, down)],
    };
}

fn waves(site: Site, plots: &[Plot], room: usize, is_a_gauntlet: bool) -> Vec<Wave> {
    let (descent, plot) = (&site.rules.descent, &plots[room]);
    let level = &descent.levels[site.level];
    let (count, scale) = match plot.kind {
        RoomKind::Spawn | RoomKind::Trap | RoomKind::Cache | RoomKind::Stairwell => return Vec::new(),
        RoomKind::Boss if !is_a_gauntlet => {
            return vec![Wave {
                modifier: None,
                spawns: vec![Spawn { drops_healing: true, ..level.boss.get().into() }],
            }];
        }
        RoomKind::Boss => (descent.gauntlet.waves, descent.gauntlet.budget),
        RoomKind::Combat => {
            let most = if plot.depth == 1 { level.waves.least } else { level.waves.most };
            (site.stream("wave count", &[room]).between(level.waves.least..=most), site.design.scale_of(plot.cells))
        }
    };
    let deepest = plots.iter().filter(|plot| plot.kind != RoomKind::Cache).map(|plot| plot.depth).max().unwrap_or(1);
    let budget =
        level.budget.least + (level.budget.most - level.budget.least) * (plot.depth - 1) / (deepest - 1).max(1);
    let difficulty = &descent.difficulties[site.setup.difficulty];
    // The very first fight of a run is a plain one.
    let is_plain = site.level == 0 && plot.depth == 1;
    let held = site.setup.ingredients_on(site.rules, site.level);
    let is_fair = |stock: &&Stock| {
        let species = &site.rules.bestiary[stock.kind.get()];
        if is_plain { species.answers.is_empty() } else { species.is_answered_by(&held) }
    };
    let enemies: Vec<&Stock> = level.enemies.get_ref().iter().filter(is_fair).collect();
    let wave = |number: usize| {
        let mut dice = site.stream("waves", &[room, number]);
        let modifier = dice
            .pick(&site.rules.variants.modifiers())
            .copied()
            .filter(|_| dice.chance(level.modifier_chance) && !is_plain);
        let elite_chance = if is_plain { 0 } else { level.elite_chance };
        let muster = Muster { rules: site.rules, enemies: &enemies, modifier, elite_chance, level: None };
        muster.spend(difficulty.budget.of(scale.of(budget)), &mut dice)
    };
    let mut waves: Vec<Wave> = (0..count as usize).map(wave).collect();
    deal_out_drops(site, room, &mut waves, Percent::WHOLE);
    // A gauntlet pays as its boss would have.
    if let Some(last) = waves.last_mut().and_then(|wave| wave.spawns.last_mut()) {
        last.drops_healing |= plot.kind == RoomKind::Boss;
    }
    waves
}
