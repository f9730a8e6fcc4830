//! A melee strike, and what a coating adds to it.

use super::splash::{Splash, strike_all};
use super::{knockback, potion, terrain};
use crate::grid::{Dir, Point, Square};
use crate::rules::{Hit, Potion, Rules};
use crate::sim::actor::ActorId;
use crate::sim::event::{Event, Source};
use crate::sim::world::World;

pub fn strike(world: &mut World, id: ActorId, dir: Dir) {
    world.actor_mut(id).facing = dir;
    let body = world[id].body;
    let tiles: Vec<Point> = arc(body, dir).filter(|&tile| !world.room().is_solid(tile)).collect();
    let targets = world.room().foes_on(world[id].side, tiles.iter().copied());
    world.emit(Event::Swung { actor: id, tiles: tiles.clone() });

    let splash = Splash::from_a_side(Source::Blade(id), body, dir);
    cut(world, id, splash, &targets);
    if let Some(brew) = coating_of(world, id) {
        potion::gust(world, id, brew, splash, &tiles);
        let room = world.room();
        let scenery: Vec<Point> =
            arc(body, dir).filter(|&tile| room.tiles().contains(tile) && room.is_solid(tile)).collect();
        terrain::touch(world, brew, &scenery);
    }
}

/// The part of a strike that falls on bodies.
pub fn cut(world: &mut World, id: ActorId, splash: Splash, targets: &[ActorId]) {
    hit_with_brew(world, id, splash, targets, world[id].attack, coating_of(world, id));
}

/// Plain damage with a brew on it, which also rubs off under each victim.
pub fn hit_with_brew(
    world: &mut World,
    owner: ActorId,
    splash: Splash,
    targets: &[ActorId],
    damage: i32,
    brew: Option<Potion>,
) {
    let hit = with_brew(world.rules(), brew, Hit::plain(None, damage));
    let struck = strike_all(world, splash, targets, &hit);
    if let Some(brew) = brew {
        for victim in &struck {
            let tiles: Vec<Point> = world[victim.id].body.tiles().collect();
            terrain::touch(world, brew, &tiles);
            potion::leave_zone(world, owner, brew, tiles);
        }
    }
    knockback::push_all(world, splash, &struck, hit.knockback);
}

pub fn coating_of(world: &World, id: ActorId) -> Option<Potion> {
    world[id].coating(world.now()).map(|coating| coating.potion)
}

pub fn with_brew(rules: &Rules, brew: Option<Potion>, bare: Hit) -> Hit {
    let Some(brew) = brew else { return bare };
    let mut hit = rules.recipe(brew).hit.clone();
    hit.parts.extend(bare.parts);
    hit.applications.extend(bare.applications);
    hit.knockback = hit.knockback.max(bare.knockback);
    hit
}

/// The tiles beside a body in a direction and its two compass neighbours.
fn arc(body: Square, dir: Dir) -> impl Iterator<Item = Point> {
    let swept = [dir.turned(-1), dir, dir.turned(1)].map(Dir::offset);
    body.grown(1).tiles().filter(move |&tile| swept.contains(&(tile - body.nearest_to(tile))))
}
