//! Enemies coming in: always on marked tiles, and never beside a hero.

use std::cell::OnceCell;

use crate::dungeon::Spawn;
use crate::grid::{Grid, Point, Square};
use crate::rules::{Percent, Role, Species, StatusApplication, VariantId};
use crate::sim::actor::{ActorId, Side};
use crate::sim::combat::interrupt::interrupt;
use crate::sim::combat::status;
use crate::sim::event::Event;
use crate::sim::room::Entrant;
use crate::sim::world::World;

/// How far a body is outside the view of every hero. That view is the simulation's own, whatever the window's size:
/// it follows its hero and stops at the room's edge.
fn beyond_view(world: &World, body: Square) -> i32 {
    let ([width, height], room) = (world.rules().combat.view.size, world.room().tiles().size());
    let beyond = |at: i32, hero: i32, view: i32, room: i32| {
        let first = (hero - view / 2).clamp(0, (room - view).max(0));
        (first - (at + body.size - 1)).max(at - (first + view - 1))
    };
    let beyond_that_of =
        |hero: Point| beyond(body.at.x, hero.x, width.0, room.x).max(beyond(body.at.y, hero.y, height.0, room.y));
    world.room().party().map(|hero| beyond_that_of(hero.body.at)).min().unwrap_or(0).max(0)
}

fn is_just_outside(world: &World, body: Square) -> bool {
    world.rules().combat.waves.just_outside.range().contains(&beyond_view(world, body))
}

/// Tiles to come in on, and how to rank them. The lowest rank is the best.
pub struct Entrances<'a> {
    tiles: &'a [Point],
    /// None for a tile that is not to be tried.
    rank_of: Box<dyn Fn(Point) -> Option<u32>>,
    /// One for each tile. Ranking a whole room is slow, and seldom needed.
    ranks: Vec<OnceCell<Option<u32>>>,
    /// Those above 0, the best first.
    worse: OnceCell<Vec<(u32, Point)>>,
}

impl<'a> Entrances<'a> {
    fn new(tiles: &'a [Point], rank_of: impl Fn(Point) -> Option<u32> + 'static) -> Self {
        Self { tiles, rank_of: Box::new(rank_of), ranks: vec![OnceCell::new(); tiles.len()], worse: OnceCell::new() }
    }

    /// Equals keep their order.
    pub fn best_first(&self) -> impl Iterator<Item = Point> {
        let with_its_rank = |(&at, rank): (_, &OnceCell<_>)| Some(((*rank.get_or_init(|| (self.rank_of)(at)))?, at));
        let ranked = move || self.tiles.iter().zip(&self.ranks).filter_map(with_its_rank);
        let sorted = move || {
            let mut worse = Vec::from_iter(ranked().filter(|&(rank, _)| rank > 0));
            worse.sort_by_key(|&(rank, _)| rank);
            worse
        };
        let worse = std::iter::once_with(move || self.worse.get_or_init(sorted)).flatten().copied();
        ranked().filter(|&(rank, _)| rank == 0).chain(worse).map(|(_, at)| at)
    }
}

/// In a run the best is within a throw and beside a set-up, with a threat behind its screen.
/// Otherwise it is just outside the view, or along the walls where nowhere is.
pub fn entrances<'a>(world: &mut World, species: &Species, tiles: &'a [Point]) -> Entrances<'a> {
    let (leader, size) = (world.room().leader().id, species.size);
    let route = world.room_mut().route_to(leader, size, species.flies, None);
    let (rules, room) = (world.rules(), world.room());
    let (nearest, farthest) = (rules.combat.waves.nearest, rules.combat.waves.farthest);
    let rank = move |gap, is_cut_off, rest| u32::from(gap < nearest) << 30 | u32::from(is_cut_off) << 29 | rest;
    if let Some(pace) = world.pace() {
        let least = if species.role == Some(Role::Threat) { pace.threats_from.0 } else { nearest };
        // A pit, a keg, or terrain that reacts: whatever can be used against someone near it.
        let set_ups = room.tally(|terrain| !terrain.reactions.is_empty() && terrain.rhythm.is_none());
        let (heroes, solids, radius) =
            (Vec::from_iter(room.party().map(|hero| hero.body)), room.solids(), pace.set_up_radius.0);
        let rank_of = move |at: Point| {
            let (body, is_cut_off) = (Square { at, size }, route.so_far().at(at).is_none());
            if is_cut_off && solids.meets_or_overhangs(Square::tile(at)) {
                return None;
            }
            let gap = heroes.iter().map(|hero| hero.gap_to(body)).min().unwrap_or(0);
            let off = (gap - gap.max(least).min(farthest)).unsigned_abs();
            let is_plain = off > 0 || is_cut_off || set_ups.within(body.grown(radius)) == 0;
            Some(rank(gap, is_cut_off, off << 1 | u32::from(is_plain)))
        };
        return Entrances::new(tiles, rank_of);
    }
    let is_wall = |tile| room.terrain_id(tile) == rules.terrain.wall;
    let ranks = Grid::from_fn(room.tiles().size(), |at| {
        let body = Square { at, size };
        let gap = room.gap_to_a_hero(body);
        let by_a_wall = || 1 + 2 * u32::from(!body.grown(1).tiles().any(is_wall)) + u32::from(gap > farthest);
        rank(gap, route.so_far().at(at).is_none(), if is_just_outside(world, body) { 0 } else { by_a_wall() })
    });
    Entrances::new(tiles, move |at| ranks.get(at).copied())
}

pub fn admit_those_due(world: &mut World) {
    if world.room().fight().arrivals().is_empty() {
        return;
    }
    let now = world.now();
    for arrival in world.room_mut().fight_mut().take_arrivals_due(now) {
        let Some(at) = world.room().nearest_clear(None, arrival.body) else { continue };
        let id = match arrival.who {
            Entrant::Stray(id) if !world[id].is_alive() => continue,
            Entrant::Stray(id) => {
                interrupt(world, id);
                world.room_mut().place(id, at);
                id
            }
            Entrant::New { spawn, modifier, worth } => add_enemy(world, spawn, at, modifier, worth),
            Entrant::Raised(spawn) => {
                let id = add_enemy(world, spawn, at, None, Percent(0));
                world.actor_mut(id).is_spent = true;
                id
            }
        };
        let (body, free_at) = (world[id].body, now + world.rules().combat.waves.first_move_after);
        let facing = body.bearing_to(world.room().nearest_hero(body).body);
        let actor = world.actor_mut(id);
        (actor.free_at, actor.facing, actor.strayed) = (free_at, facing.unwrap_or(actor.facing), None);
        world.emit(Event::Arrived { actor: id });
    }
}

fn add_enemy(world: &mut World, spawn: Spawn, at: Point, modifier: Option<VariantId>, worth: Percent) -> ActorId {
    let (rules, id) = (world.shared_rules(), world.add_actor(spawn.kind, at, Side::Enemy));
    let species = &rules.bestiary[spawn.kind];
    let growth = match world.progress().map(|progress| progress.this_level()) {
        Some(level) if species.boss.is_some() => level.boss_growth.times(world.surge()).times(world.heat().boss_growth),
        _ if species.grows => world.growth(),
        _ => world.surge(),
    };
    let second = spawn.affix.filter(|_| world.heat().second_affix).and_then(|affix| rules.variants.affix_after(affix));
    let actor = world.actor_mut(id);
    actor.grow(growth);
    actor.second_affix = second;
    (actor.drops_healing, actor.worth) = (spawn.drops_healing, worth);
    if let Some(level) = spawn.level {
        actor.toughen(&rules, level);
    }
    // The summoned and the raised have no modifier, but a taint is in the place itself.
    let taint = world.room().fight().modifier().filter(|id| rules.variants.taints().contains(id));
    give_variants(
        world,
        id,
        spawn.affix,
        modifier.or(taint).filter(|_| species.boss.as_ref().is_none_or(|it| it.is_tainted)),
    );
    id
}

/// Gives a new enemy its affix and its wave's modifier.
pub fn give_variants(world: &mut World, id: ActorId, affix: Option<VariantId>, modifier: Option<VariantId>) {
    let (rules, actor) = (world.shared_rules(), world.actor_mut(id));
    (actor.affix, actor.modifier) = (affix, modifier);
    for variant in actor.variants().map(|variant| &rules.variants[variant]) {
        world.actor_mut(id).take_stats_of(variant);
        if let Some(arrives) = variant.arrives {
            status::apply(world, id, StatusApplication { status: arrives, lasts: variant.status_lasts });
        }
    }
}

/// Nobody has to hunt for a straggler: it comes in again from the way the party is heading, one each tick.
pub fn recall_a_stray(world: &mut World) {
    let (view, room) = (&world.rules().combat.view, world.room().tiles().size());
    if (room.x - view.size[0].0).max(room.y - view.size[1].0).max(0) <= view.stray_beyond {
        return;
    }
    let (rules, now, mut overdue) = (world.shared_rules(), world.now(), None);
    let view = &rules.combat.view;
    for id in world.room().active_ids() {
        let actor = &world[id];
        let can_stray = actor.is_alive() && actor.is_an_enemy() && actor.ai().is_some() && !actor.is_a_boss(&rules);
        let since =
            (can_stray && beyond_view(world, actor.body) > view.stray_beyond).then(|| actor.strayed.unwrap_or(now));
        world.actor_mut(id).strayed = since;
        overdue = overdue.or(since.filter(|&since| since + view.stray_for <= now).map(|_| id));
    }
    let Some(id) = overdue else { return };
    world.actor_mut(id).strayed = Some(now);
    let (body, flies, leader) = (world[id].body, rules.bestiary[world[id].kind].flies, world.room().leader());
    let (target, from, heading) = (leader.id, leader.body.at, leader.facing.offset());
    let askew = |at: Point| (at - from).dot(Point::new(heading.y, -heading.x)).abs();
    let reach = rules.combat.view.size.iter().map(|side| side.0).max().unwrap_or(0) + body.size;
    let suits = |&at: &Point| world.room().tiles().contains(at) && is_just_outside(world, body.moved_to(at));
    let mut places: Vec<Point> = Square::tile(from).grown(reach).tiles().filter(suits).collect();
    let route = world.room_mut().route_to(target, body.size, flies, None);
    places.sort_by_cached_key(|&at| (route.so_far().at(at).is_none(), (at - from).dot(heading) < askew(at), askew(at)));
    world.room_mut().call(Entrant::Stray(id), places, now);
}

pub fn bring_back_dummies(world: &mut World) {
    for id in world.room().active_ids() {
        if world[id].returns_at.is_some_and(|due| due <= world.now())
            && let Some(at) = world.room().nearest_clear(None, world[id].body)
        {
            let actor = world.actor_mut(id);
            (actor.health, actor.returns_at) = (actor.full_health, None);
            world.room_mut().place(id, at);
            world.emit(Event::Arrived { actor: id });
        }
    }
}
