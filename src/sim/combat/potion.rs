//! The burst: what each vial does with its brew, once it has got where it is going.

use super::aftermath::{self, Landing};
use super::bomb::{self, radius_of};
use super::splash::{Splash, Struck, strike_all};
use super::{damage, hazards, knockback, launch, status, storm, terrain};
use crate::grid::{Dir, Point, Square};
use crate::rules::{Boost, Edits, Potion, Recipe, StatusApplication, Vial, ZoneForm};
use crate::sim::actor::{ActorId, Dose};
use crate::sim::cause::Cause;
use crate::sim::event::{Event, Source};
use crate::sim::room::{Then, Until, Waiting};
use crate::sim::world::World;

/// A room-wide potion and a drink come from their owner, wherever that now is.
pub fn land(world: &mut World, dose: Dose, at: Point, heading: Dir) {
    let owner = &world[dose.owner];
    let splash = Splash::round(Source::Potion(dose.owner, dose.potion), owner.body, owner.facing);
    match dose.potion.vial {
        Vial::SmallBomb | Vial::BigBomb | Vial::Coating => bomb::burst_at(world, dose, at, heading),
        Vial::Room => fill_the_room(world, dose, splash),
        Vial::Drink => drink(world, dose, splash),
    }
}

pub fn burst(world: &mut World, dose: Dose, splash: Splash, tiles: &[Point]) {
    let Dose { potion, owner, .. } = dose;
    let (hit, radius) = (launch::hit_of(world.rules(), &dose), radius_of(world, &dose));
    world.emit(Event::Burst { potion, centre: splash.centre.at, tiles: tiles.to_vec() });
    let vortex = if potion.vial.is_bomb() { world.boost(owner, Boost::Vortex) } else { 0 };
    knockback::drag_in(world, owner, splash.centre, radius, vortex + dose.edits.pulls.0);
    let targets = world.room().foes_on(world[owner].side, tiles.iter().copied());
    remember(world, dose, &targets);
    let struck = strike_all(world, splash, &targets, &hit);
    terrain::touch(world, potion, &[tiles, &world.room().walls_round(splash.centre, radius)].concat());
    gust(world, owner, potion, splash, tiles);
    spread_zone(world, &dose, splash.centre, tiles);
    knockback::push_all(world, splash, &struck, hit.knockback);
    follow(world, dose, splash, tiles, &targets);
}

fn follow(world: &mut World, dose: Dose, splash: Splash, tiles: &[Point], reached: &[ActorId]) {
    let landing = Landing { at: splash.centre.at, heading: splash.heading, tiles, reached, is_a_strike: false };
    aftermath::follow(world, dose, landing);
}

/// So that its catalysts hear of a death, and its children know their generation.
pub fn remember(world: &mut World, dose: Dose, reached: &[ActorId]) {
    if !dose.is_plain() {
        for &id in reached {
            world.actor_mut(id).last_dose = Some((dose, world.now()));
        }
    }
}

fn fill_the_room(world: &mut World, dose: Dose, splash: Splash) {
    let (rules, Dose { potion, owner, .. }) = (world.shared_rules(), dose);
    let (recipe, hit) = (rules.recipe(potion), launch::hit_of(&rules, &dose));
    let everywhere = world.room().open_tiles();
    world.emit(Event::Burst { potion, centre: splash.centre.at, tiles: everywhere.clone() });
    knockback::herd(world, world[owner].side.other(), dose.edits.pulls.0);
    let targets = world.room().living_ids(world[owner].side.other());
    let underfoot: Vec<Point> = targets.iter().flat_map(|&id| world[id].body.tiles()).collect();
    remember(world, dose, &targets);
    let struck = strike_all(world, splash, &targets, &hit);
    terrain::touch(world, potion, &underfoot);
    if hit.cleanses {
        world.room_mut().wipe_zones(&everywhere);
    }
    gust(world, owner, potion, splash, &everywhere);
    let is_on_the_ground = recipe.zone.is_some_and(|zone| rules.zone(zone).is_on_the_ground());
    leave_zone(world, owner, potion, if is_on_the_ground { underfoot.clone() } else { everywhere });
    knockback::push_all(world, splash, &struck, hit.knockback);
    follow(world, dose, splash, &underfoot, &targets);
}

fn drink(world: &mut World, dose: Dose, splash: Splash) {
    let (rules, Dose { potion, owner: id, edits, .. }) = (world.shared_rules(), dose);
    let recipe = rules.recipe(potion);
    let around = world.room().blast(splash.centre, rules.alchemy.vials[Vial::Drink].radius);
    world.emit(Event::Burst { potion, centre: splash.centre.at, tiles: around.clone() });
    knockback::drag_in(world, id, splash.centre, 1, edits.pulls.0);
    let sharing = world.room().living(world[id].side).filter(|other| edits.shares && other.id != id);
    for drinker in Vec::from_iter([id].into_iter().chain(sharing.map(|other| other.id))) {
        swallow(world, drinker, recipe);
    }
    if recipe.hit.cleanses {
        world.room_mut().wipe_zones(&around);
    }
    let shaken = world.room().walls_round(splash.centre, i32::from(recipe.blasts));
    terrain::touch(world, potion, &splash.centre.tiles().chain(shaken).collect::<Vec<_>>());
    gust(world, id, potion, splash, &around);
    spread_zone(world, &dose, splash.centre, &around);
    let neighbours = world.room().foes_on(world[id].side, around.iter().copied());
    for &foe in &neighbours {
        damage::touch(world, foe, Some(id), Cause::of_potion(&rules, potion));
    }
    if edits.pulses {
        pulse(world, dose, splash);
    }
    let struck: Vec<Struck> = neighbours.iter().map(|&foe| Struck::as_it_stands(world, foe)).collect();
    knockback::push_all(world, splash, &struck, recipe.hit.knockback);
    if !world[id].is_anchored(&rules)
        && let Some(landing) = world.room().farthest_landing(id, splash.centre, splash.heading, recipe.launches)
    {
        knockback::dash(world, id, landing);
    }
    follow(world, dose, splash, &around, &neighbours);
}

fn swallow(world: &mut World, id: ActorId, recipe: &Recipe) {
    if recipe.hit.cleanses {
        status::cleanse(world, id);
    }
    for &application in &recipe.hit.applications {
        let taken = status::apply(world, id, application);
        if let Some(held) = world.actor_mut(id).statuses.iter_mut().find(|held| Some(held.status) == taken) {
            held.catching = Some(StatusApplication { status: held.status, ..application });
            held.armours |= recipe.armours;
        }
    }
}

fn pulse(world: &mut World, dose: Dose, splash: Splash) {
    let Edits { strength, wider, pierces, .. } = dose.edits;
    let child = dose.child(Edits { strength, wider, pierces, ..Edits::default() });
    let child = Dose { potion: Potion { vial: Vial::BigBomb, ..dose.potion }, ..child };
    let waiting = Waiting::new(child, splash.centre.at, splash.heading, Until::Tick(world.now()), Then::Land);
    world.room_mut().add_waiting(waiting);
}

/// Round the centre, or along a burst that is a wall.
fn spread_zone(world: &mut World, dose: &Dose, centre: Square, burst: &[Point]) {
    if let Some(zone) = world.rules().recipe(dose.potion).zone {
        let radius = radius_of(world, dose) + world.rules().zone(zone).margin(dose.potion.vial);
        let tiles = if dose.edits.wall { burst.to_vec() } else { world.room().blast(centre, radius) };
        leave_zone(world, dose.owner, dose.potion, tiles);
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
