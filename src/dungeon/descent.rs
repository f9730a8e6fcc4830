//! The levels of a run: each with its fights and what they pay, its cache, its boss and the stairs to the next.

use super::furnish::{catalyst_order, charm_order, furnish, rare_charm_order, spot_for_a_find};
use super::layout::{Plot, lay_out};
use super::route::{Stop, stops};
use super::side_rooms::{SideRooms, Wanted};
use super::waves::{Muster, deal_out_drops};
use super::{BESIDE_THE_MIDDLE, Design, Leads, Level, Room, Setup, Sign, Site, Spawn, Spoils, Stair, Wave};
use crate::grid::Point;
use crate::rng::Stream;
use crate::rules::{EventFight, Footprint, LevelRule, Percent, Prize, RoomKind, Rules, Stock};

/// Where each of two stairways is, from the middle of an arena.
const FORK: [Point; 2] = [Point::new(-2, 1), Point::new(2, 1)];

/// A search asks nothing about waves, which are a quarter of the work.
pub fn levels(rules: &Rules, setup: &Setup, has_waves: bool) -> Vec<Level> {
    let stops = stops(rules, setup);
    let level = |index| Plan { has_waves, ..plan(rules, setup, &stops, index) }.build(rules, setup, index);
    (0..stops.len()).map(level).collect()
}

pub fn level(rules: &Rules, setup: &Setup, stops: &[Stop], index: usize) -> Level {
    plan(rules, setup, stops, index).build(rules, setup, index)
}

fn plan<'a>(rules: &'a Rules, setup: &Setup, stops: &'a [Stop], index: usize) -> Plan<'a> {
    let (descent, mut dice, stop) = (&rules.descent, setup.seed.stream("gauntlet", &[]), &stops[index]);
    let gauntlet = dice.chance(descent.gauntlet.chance).then(|| dice.between(descent.gauntlet.levels.range()) as usize);
    let orb = setup.seed.stream("orb", &[]).between(descent.layout.orb_levels.range()) as usize;
    let next = (0..stops.len()).filter(|&next| stops[next].number == stop.number + 1).collect();
    let (is_a_gauntlet, has_the_orb) = (gauntlet == Some(stop.number), orb == stop.number);
    Plan { stop, rule: &descent.levels[stop.stage], next, is_a_gauntlet, has_the_orb, has_waves: true }
}

/// All that is settled about a level before it is laid out.
struct Plan<'a> {
    stop: &'a Stop<'a>,
    rule: &'a LevelRule,
    /// The levels that its stairs lead to.
    next: Vec<usize>,
    is_a_gauntlet: bool,
    has_the_orb: bool,
    has_waves: bool,
}

impl Plan<'_> {
    fn build(&self, rules: &Rules, setup: &Setup, level: usize) -> Level {
        let (Self { stop, rule, .. }, layout) = (self, &rules.descent.layout);
        let region = &rules.descent[stop.region];
        let wanted = Wanted { shop: rule.shop, vault: rule.vault, events: rule.events.0 as usize };
        let side_rooms = SideRooms::choose(rules, setup.seed.stream("side rooms", &[]), level, wanted, &stop.held);
        let design = Design {
            rooms: rule.rooms.range(),
            side_rooms: rule.side_rooms.range(),
            trap_rooms: rule.trap_rooms.range(),
            extras: side_rooms.kinds(),
            combat_sizes: layout.combat_sizes.get_ref(),
            trap_sizes: layout.trap_sizes.get_ref(),
            loop_chance: layout.loop_chance,
            secret_chance: Some(layout.secret_chance),
            last: (RoomKind::Boss, Footprint::BOSS),
            arena: if self.is_a_gauntlet { rules.descent.gauntlet.arena.get() } else { stop.lair.arena.get() },
            own_rooms: &region.rooms,
            swaps: &region.swaps,
            dressing: region.dressing.get_ref(),
            stage: stop.stage,
            reward: stop.reward,
        };
        let site = Site { rules, setup, level, design: &design };
        let plots = lay_out(site);
        let paying = fights_that_pay(site, &plots);
        let room = |index: usize| {
            let budget = self.budget(&plots, index);
            let wave = |fight: &_, number| self.event_wave(site, fight, budget, site.stream("waves", &[index, number]));
            side_rooms.furnish(site, &plots, index, wave).unwrap_or_else(|| {
                let mut room = Room { waves: self.waves(site, &plots, index), ..furnish(site, &plots, index) };
                match room.kind {
                    RoomKind::Cache => self.fill_the_cache(site, &mut room, index, plots[index].is_secret),
                    RoomKind::Boss => self.lead_on(site, &mut room, index),
                    RoomKind::Spawn => {}
                    _ => self.pay(site, &mut room, index, paying.iter().position(|&other| other == index)),
                }
                room
            })
        };
        let level = Level::new(stop.number, &region.name, region.palette, (0..plots.len()).map(room).collect());
        Level {
            region: Some(stop.region),
            boss: (!self.is_a_gauntlet).then_some(stop.lair.boss.get()),
            growth: rule.growth,
            surge: stop.surge,
            boss_growth: stop.boss_growth,
            patience: rule.patience,
            reward: stop.reward,
            ..level.by_the_rule_of(rules, stop.region)
        }
    }

    /// `rank` is the room's place among the fights that are most worth a prize.
    fn pay(&self, site: Site, room: &mut Room, index: usize, rank: Option<usize>) {
        let (rule, dice) = (self.rule, site.stream("offers", &[index]));
        let sign = match rank.map(|rank| rank as i32) {
            Some(rank) if rank < rule.catalysts.0 => {
                (room.spoils.catalyst, room.catalysts) = (true, catalyst_order(site.rules, dice));
                Sign::Catalyst
            }
            Some(rank) if rank < rule.catalysts.0 + rule.chests.0 => {
                (room.spoils.chest, room.charms) = (true, rare_charm_order(site.rules, self.stop.stage, dice));
                make_an_elite(site, room, index);
                Sign::Elite
            }
            _ => {
                room.spoils.coins = site.design.scale_of(room.cells).of(rule.coins.0);
                if room.kind == RoomKind::Trap { Sign::Traps } else { Sign::Coins }
            }
        };
        room.sign = Some(sign).filter(|_| rule.coins.0 > 0);
        let find = rank.and_then(|rank| site.rules.descent[self.stop.region].finds.get(rank));
        let mut dice = site.stream("features", &[index]);
        if let Some((find, at)) = find.and_then(|find| Some((find, spot_for_a_find(site.rules, room, &mut dice)?))) {
            room.prizes.push((at, *find.get_ref()));
            room.hoard.loot.coins = if *find.get_ref() == Prize::Remains { rule.coins.0 } else { 0 };
            if room.charms.is_empty() {
                room.charms = charm_order(site.rules, self.stop.stage, dice);
            }
        }
    }

    fn fill_the_cache(&self, site: Site, room: &mut Room, index: usize, is_secret: bool) {
        let extra = if is_secret { Some(Prize::Healing) } else { self.has_the_orb.then_some(Prize::Orb) };
        room.prizes.push((room.tiles.middle(), Prize::Charms));
        room.prizes.extend(extra.map(|prize| (room.tiles.middle() + BESIDE_THE_MIDDLE, prize)));
        room.charms = charm_order(site.rules, self.stop.stage, site.stream("offers", &[index]));
        room.sign = Some(Sign::Cache).filter(|_| self.rule.coins.0 > 0);
    }

    fn lead_on(&self, site: Site, room: &mut Room, index: usize) {
        let (terrain, middle, is_the_last) = (&site.rules.terrain, room.tiles.middle(), self.next.is_empty());
        room.charms = charm_order(site.rules, self.stop.stage, site.stream("offers", &[index]));
        room.spoils = Spoils { chest: !is_the_last, socket: self.rule.socket, wins: is_the_last, ..Spoils::default() };
        room.sign = Some(Sign::Boss).filter(|_| self.rule.coins.0 > 0);
        let stair = |at: Point, terrain, leads| Stair { at, terrain, leads, ends_a_split: true };
        let down = |at: Point, level| stair(at, terrain.stairs, Leads::To { level, at: None });
        let has_a_way_out = self.stop.number == site.rules.descent.way_out_after as usize && !site.setup.terms.endless;
        room.stairs = match self.next[..] {
            [] => return,
            [next] if has_a_way_out => vec![down(middle + BESIDE_THE_MIDDLE, next)],
            [next] => vec![down(middle, next)],
            _ => FORK.into_iter().zip(&self.next).map(|(side, &next)| down(middle + side, next)).collect(),
        };
        if has_a_way_out {
            let at = if room.stairs.len() == 1 { middle - BESIDE_THE_MIDDLE } else { middle };
            room.stairs.insert(0, stair(at, terrain.way_out, Leads::Out));
        }
    }

    /// For one wave of an ordinary room at that depth.
    fn budget(&self, plots: &[Plot], room: usize) -> i32 {
        let ordinary = plots.iter().filter(|plot| !plot.kind.is_a_dead_end());
        let (deepest, span) = (ordinary.map(|plot| plot.depth).max().unwrap_or(1), &self.rule.budget);
        span.least + (span.most - span.least) * (plots[room].depth - 1) / (deepest - 1).max(1)
    }

    fn waves(&self, site: Site, plots: &[Plot], room: usize) -> Vec<Wave> {
        let (gauntlet, plot, span) = (&site.rules.descent.gauntlet, &plots[room], &self.rule.waves);
        let (count, scale) = match plot.kind {
            _ if !self.has_waves => return Vec::new(),
            RoomKind::Boss if !self.is_a_gauntlet => {
                let boss = Spawn { drops_healing: true, ..self.stop.lair.boss.get().into() };
                return vec![Wave { modifier: None, spawns: vec![boss] }];
            }
            RoomKind::Boss => (gauntlet.waves, gauntlet.budget),
            RoomKind::Combat => {
                let most = if plot.depth == 1 { span.least } else { span.most };
                (site.stream("wave count", &[room]).between(span.least..=most), site.design.scale_of(plot.cells))
            }
            _ => return Vec::new(),
        };
        // The very first fight of a run is a plain one.
        let (budget, is_plain) = (scale.of(self.budget(plots, room)), self.stop.number == 1 && plot.depth == 1);
        let wave = |number: usize| self.wave(site, budget, is_plain, site.stream("waves", &[room, number]));
        let mut waves: Vec<Wave> = (0..count as usize).map(wave).collect();
        deal_out_drops(site, room, &mut waves, Percent::WHOLE);
        // A gauntlet pays as its boss would have.
        if let Some(last) = waves.last_mut().and_then(|wave| wave.spawns.last_mut()) {
            last.drops_healing |= plot.kind == RoomKind::Boss;
        }
        waves
    }

    fn event_wave(&self, site: Site, fight: &EventFight, budget: i32, dice: Stream) -> Wave {
        self.wave(site, fight.budget.of(budget), false, dice)
    }

    fn wave(&self, site: Site, budget: i32, is_plain: bool, mut dice: Stream) -> Wave {
        let (rules, heat) = (site.rules, site.rules.terms.heat_of(site.setup.terms));
        let is_fair = |stock: &&Stock| {
            let species = &rules.bestiary[stock.kind.get()];
            species.answers.is_empty() || !is_plain && self.stop.held.iter().all(|held| species.is_answered_by(held))
        };
        let enemies: Vec<&Stock> = rules.descent[self.stop.region].enemies.get_ref().iter().filter(is_fair).collect();
        let modifier = dice.pick(&rules.variants.modifiers()).copied();
        let modifier = modifier.filter(|_| dice.chance(self.rule.modifier_chance + heat.more_modifiers.0) && !is_plain);
        let elite_chance = if is_plain { 0 } else { self.rule.elite_chance + heat.more_elites.0 };
        let muster = Muster { rules, enemies: &enemies, modifier, elite_chance, level: None };
        muster.spend(site.setup.budget(rules, budget), &mut dice)
    }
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

/// The dearest of the first wave, unless it has one already.
fn make_an_elite(site: Site, room: &mut Room, index: usize) {
    let Some(wave) = room.waves.first_mut().filter(|wave| wave.spawns.iter().all(|it| it.affix.is_none())) else {
        return;
    };
    let merit = |spawn: &&mut Spawn| {
        let species = &site.rules.bestiary[spawn.kind];
        (species.pack.is_none(), species.cost)
    };
    if let Some(spawn) = wave.spawns.iter_mut().max_by_key(merit) {
        spawn.affix = site.stream("elite", &[index]).pick(&site.rules.variants.affixes()).copied();
    }
}
