//! Terrain changing: by what touches it, and by itself. Each kind names what it turns into, so every chain of
//! reactions comes from `data/terrain.toml`.

use super::splash::{Splash, strike_all};
use super::{doors, knockback, status, telegraph};
use crate::grid::{Point, Square};
use crate::rules::{Agent, Potion, Terrain};
use crate::sim::event::{Event, Source};
use crate::sim::room::{Form, Mark, Timer};
use crate::sim::world::World;

pub fn change(world: &mut World, changes: Vec<(Point, Terrain)>) {
    let changed = world.room_mut().set_terrain(changes);
    if !changed.is_empty() {
        start_timers(world, &changed);
        doors::show_broken_ones(world);
    }
}

/// Turns whichever of some tiles are bare floor into a terrain.
pub fn cover_bare_floor(world: &mut World, tiles: &[Point], terrain: Terrain) {
    change(
        world,
        tiles.iter().filter(|&&tile| world.room().is_bare_floor(tile)).map(|&tile| (tile, terrain)).collect(),
    );
}

/// Every tile of one terrain becomes another, though nothing that hurts appears under or beside a hero.
pub fn reshape(world: &mut World, from: Terrain, to: Terrain) {
    let (room, is_safe) = (world.room(), world.rules().terrain[to].is_safe());
    let is_meant =
        |&tile: &Point| room.terrain_id(tile) == from && (is_safe || room.gap_to_a_hero(Square::tile(tile)) > 1);
    change(world, room.tiles().points().filter(is_meant).map(|tile| (tile, to)).collect());
}

/// For a room that has just been entered.
pub fn start_all_timers(world: &mut World) {
    if !world.room().features().changes {
        return;
    }
    let kinds = &world.rules().terrain;
    let timed = Vec::from_iter(world.room().tiles().places_of(|tile| kinds[tile.terrain].changes_by_itself()));
    start_timers(world, &timed);
}

/// For tiles that have just become what they are. A fuse is timed by its mark.
fn start_timers(world: &mut World, tiles: &[Point]) {
    let (rules, now) = (world.shared_rules(), world.now());
    world.room_mut().restart_timers(tiles, now);
    for &tile in tiles {
        let terrain = world.room().terrain_id(tile);
        if let Some(fuse) = &rules.terrain[terrain].explodes {
            let (area, hit) =
                (world.room().blast(Square::tile(tile), fuse.radius), rules.recipe(fuse.like).hit.clone());
            let lands = now + telegraph::long_enough(world, fuse.after);
            let mark = Mark { origin: Some(tile), ..Mark::new(Source::Trap(terrain), Form::Blast, area, lands, hit) };
            telegraph::show_fairly(world, vec![mark]);
        }
    }
}

pub fn spread_and_fade(world: &mut World) {
    let (room, now, mut spreading, mut faded) = (world.room(), Some(world.now()), Vec::new(), Vec::new());
    for &Timer { tile, spreads, fades } in room.timers() {
        if spreads == now {
            spreading.extend(room.terrain(tile).spreads.as_ref().map(|spreads| (spreads.element, tile)));
        }
        if fades == now {
            faded.extend(room.terrain(tile).fades.as_ref().map(|fades| (tile, fades.to.get())));
        }
    }
    if faded.is_empty() && spreading.is_empty() {
        return;
    }
    change(world, faded);
    spreading.sort();
    for sources in spreading.chunk_by(|a, b| a.0 == b.0) {
        let mut beside: Vec<Point> = sources.iter().flat_map(|(_, tile)| tile.neighbours()).collect();
        beside.sort_unstable();
        beside.dedup();
        beside.retain(|&tile| world.room().tiles().contains(tile));
        react(world, Agent::Element(sources[0].0), &beside, false);
    }
}

/// Whatever spreads becomes at once what it would have faded to.
pub fn put_out_fires(world: &mut World) {
    let burnt_out = |&Timer { tile, .. }: &Timer| {
        let rule = world.room().terrain(tile);
        rule.spreads.as_ref().and(rule.fades.as_ref()).map(|fades| (tile, fades.to.get()))
    };
    change(world, world.room().timers().iter().filter_map(burnt_out).collect());
}

/// A brew meets the ground.
pub fn touch(world: &mut World, potion: Potion, tiles: &[Point]) {
    let rules = world.shared_rules();
    let recipe = rules.recipe(potion);
    if recipe.hit.cleanses {
        world.room_mut().wipe_zones(tiles);
    }
    for agent in recipe.touches.iter().copied().map(Agent::Element).chain(recipe.blasts.then_some(Agent::Blast)) {
        react(world, agent, tiles, true);
    }
}

fn react(world: &mut World, agent: Agent, tiles: &[Point], is_news: bool) {
    let (rules, now) = (world.shared_rules(), world.now());
    let (mut changes, mut charged) = (Vec::new(), Vec::new());
    for &tile in tiles {
        let terrain = world.room().terrain_id(tile);
        let mut reactions = rules.terrain[terrain].reactions.iter().enumerate();
        let Some((index, reaction)) = reactions.find(|(_, reaction)| reaction.to == agent) else { continue };
        if is_news {
            world.emit_once(Event::TerrainReacted { terrain, reaction: index });
        }
        changes.extend(reaction.becomes.as_ref().map(|becomes| (tile, becomes.get())));
        if let Some(zone) = reaction.raises {
            world.room_mut().lay_zone(zone, &[tile], now);
        }
        if let Some(conducted) = reaction.conducts.filter(|_| !charged.contains(&tile)) {
            let pool = world.room().tiles().patch(tile, |other| other.terrain == terrain);
            for wader in world.room().bodies_on(pool.iter().copied()) {
                if !world[wader].is_airborne(&rules) {
                    status::apply_usual(world, wader, conducted);
                }
            }
            charged.extend(pool);
        }
    }
    change(world, changes);
}

/// Air carries whatever spreads onto the bare floor downwind, and its element onto anything else there.
pub fn drive_flames(world: &mut World, splash: Splash, tiles: &[Point], distance: i32) {
    let room = world.room();
    if room.timers().iter().all(|timer| timer.spreads.is_none()) {
        return;
    }
    let driven = |&tile: &Point| Some((tile, room.terrain_id(tile), room.terrain(tile).spreads.as_ref()?.element));
    for (tile, terrain, element) in tiles.iter().filter_map(driven).collect::<Vec<_>>() {
        let way = splash.away(Square::tile(tile)).offset();
        let downwind: Vec<Point> = world.room().flight(tile, way).take(distance as usize).collect();
        react(world, Agent::Element(element), &downwind, false);
        cover_bare_floor(world, &downwind, terrain);
    }
}

/// A fuse has burnt down.
pub fn explode(world: &mut World, mark: &Mark) {
    let rules = world.shared_rules();
    let (Some(origin), Source::Trap(terrain)) = (mark.origin, mark.source) else { return };
    let Some(fuse) = &rules.terrain[terrain].explodes else { return };
    let centre = Square::tile(origin);
    change(world, vec![(origin, rules.terrain.floor)]);
    world.emit(Event::Burst { potion: fuse.like, centre: origin, tiles: mark.tiles.clone() });
    let splash = Splash::from_a_side(mark.source, centre, world.room().nearest_hero(centre).facing);
    let struck = strike_all(world, splash, &world.room().bodies_on(mark.tiles.iter().copied()), &mark.hit);
    touch(world, fuse.like, &[mark.tiles.clone(), world.room().walls_round(centre, fuse.radius)].concat());
    knockback::push_all(world, splash, &struck, mark.hit.knockback);
}
