//! What each vial does with its brew.

use super::bomb::{self, radius_of};
use super::splash::{Splash, Struck, strike_all};
use super::{hazards, knockback, status, storm, terrain};
use crate::grid::{Point, Square};
use crate::rules::{Boost, Potion, StatusApplication, Vial, ZoneForm};
use crate::sim::actor::{ActorId, Coating};
use crate::sim::command::Aim;
use crate::sim::event::{Event, Source};
use crate::sim::world::World;

pub fn use_one(world: &mut World, id: ActorId, potion: Potion, aim: Aim) {
    world.emit(Event::Used { actor: id, potion });
    let splash = Splash::round(Source::Potion(id, potion), world[id].body, world[id].facing);
    match potion.vial {
        Vial::SmallBomb | Vial::BigBomb => bomb::throw(world, id, potion, aim),
        Vial::Room => fill_the_room(world, id, potion, splash),
        Vial::Drink => drink(world, id, potion, splash),
        Vial::Coating => {
            let ends = world.now() + world.lengthened(id, world.rules().recipe(potion).coats_for, Boost::CoatingTime);
            world.actor_mut(id).coating = Some(Coating { potion, ends });
        }
    }
}

pub fn burst(world: &mut World, owner: ActorId, potion: Potion, splash: Splash, tiles: &[Point]) {
    let rules = world.shared_rules();
    let (hit, radius) = (&rules.recipe(potion).hit, radius_of(world, owner, potion.vial));
    world.emit(Event::Burst { potion, centre: splash.centre.at, tiles: tiles.to_vec() });
    knockback::drag_in(world, owner, splash.centre, radius, world.boost(owner, Boost::Vortex));
    let targets = world.room().foes_on(world[owner].side, tiles.iter().copied());
    let struck = strike_all(world, splash, &targets, hit);
    terrain::touch(world, potion, &[tiles, &world.room().walls_round(splash.centre, radius)].concat());
    gust(world, owner, potion, splash, tiles);
    spread_zone(world, owner, potion, splash.centre);
    knockback::push_all(world, splash, &struck, hit.knockback);
}

fn fill_the_room(world: &mut World, owner: ActorId, potion: Potion, splash: Splash) {
    let rules = world.shared_rules();
    let recipe = rules.recipe(potion);
    let everywhere: Vec<Point> = world.room().open_tiles().collect();
    world.emit(Event::Burst { potion, centre: splash.centre.at, tiles: everywhere.clone() });
    let targets = world.room().foes_on(world[owner].side, everywhere.iter().copied());
    let underfoot: Vec<Point> = targets.iter().flat_map(|&id| world[id].body.tiles()).collect();
    let struck = strike_all(world, splash, &targets, &recipe.hit);
    terrain::touch(world, potion, &underfoot);
    if recipe.hit.cleanses {
        world.room_mut().wipe_zones(&everywhere);
    }
    gust(world, owner, potion, splash, &everywhere);
    let is_on_the_ground = recipe.zone.is_some_and(|zone| rules.zone(zone).is_on_the_ground());
    leave_zone(world, owner, potion, if is_on_the_ground { underfoot } else { everywhere });
    knockback::push_all(world, splash, &struck, recipe.hit.knockback);
}

fn drink(world: &mut World, id: ActorId, potion: Potion, splash: Splash) {
    let rules = world.shared_rules();
    let recipe = rules.recipe(potion);
    let around = world.room().blast(splash.centre, rules.alchemy.vials[Vial::Drink].radius);
    world.emit(Event::Burst { potion, centre: splash.centre.at, tiles: around.clone() });
    if recipe.hit.cleanses {
        status::cleanse(world, id);
        world.room_mut().wipe_zones(&around);
    }
    for &application in &recipe.hit.applications {
        let taken = status::apply(world, id, application);
        if let Some(held) = world.actor_mut(id).statuses.iter_mut().find(|held| Some(held.status) == taken) {
            held.catching = Some(StatusApplication { status: held.status, ..application });
            held.armours |= recipe.armours;
        }
    }
    let shaken = world.room().walls_round(splash.centre, i32::from(recipe.blasts));
    terrain::touch(world, potion, &splash.centre.tiles().chain(shaken).collect::<Vec<_>>());
    gust(world, id, potion, splash, &around);
    spread_zone(world, id, potion, splash.centre);

    let neighbours = world.room().foes_on(world[id].side, around);
    let neighbours: Vec<Struck> = neighbours.into_iter().map(|foe| Struck::as_it_stands(world, foe)).collect();
    knockback::push_all(world, splash, &neighbours, recipe.hit.knockback);
    if !world[id].is_anchored(&rules)
        && let Some(landing) = world.room().farthest_landing(id, splash.centre, splash.heading, recipe.launches)
    {
        knockback::dash(world, id, landing);
    }
}

fn spread_zone(world: &mut World, owner: ActorId, potion: Potion, centre: Square) {
    if let Some(zone) = world.rules().recipe(potion).zone {
        let radius = radius_of(world, owner, potion.vial) + world.rules().zone(zone).margin(potion.vial);
        leave_zone(world, owner, potion, world.room().blast(centre, radius));
    }
}

pub fn leave_zone(world: &mut World, owner: ActorId, potion: Potion, tiles: Vec<Point>) {
    let (Some(zone), now) = (world.rules().recipe(potion).zone, world.now()) else { return };
    if world.rules().zone(zone).form == ZoneForm::Storm {
        storm::raise(world, owner, potion, zone, tiles);
    } else {
        world.room_mut().lay_zone(zone, &tiles, now);
    }
}

/// Air pushes clouds and fire along and turns missiles back.
pub fn gust(world: &mut World, owner: ActorId, potion: Potion, splash: Splash, tiles: &[Point]) {
    let (rules, now) = (world.rules(), world.now());
    let recipe = rules.recipe(potion);
    if recipe.touches.iter().any(|&element| rules.alchemy.ingredients[element].blows) {
        let distance = recipe.hit.knockback;
        world.room_mut().push_clouds(tiles, |tile| splash.away(Square::tile(tile)), distance, now);
        terrain::drive_flames(world, splash, tiles, distance);
        hazards::turn_missiles(world, owner, potion, tiles);
    }
}
