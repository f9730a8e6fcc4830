//! The end of a wind-up: each stroke falls on the tiles that were marked for it, and on no others.

use super::senses::{comrades, corpses, room_for_minions, target};
use crate::dungeon::Spawn;
use crate::grid::{Dir, Point, Square};
use crate::rules::{Bearer, Kind, Move, Percent, STRONGEST, Shape, StatusApplication, TOUGHEST};
use crate::sim::actor::{ActorId, Course, Dose, WindUp};
use crate::sim::cause::Cause;
use crate::sim::combat::splash::{Splash, strike_all};
use crate::sim::combat::traits::Context;
use crate::sim::combat::{damage, effects, knockback, launch, potion, status, terrain};
use crate::sim::command::Aim;
use crate::sim::event::Event;
use crate::sim::room::{Entrant, Form, Mark, Passage};
use crate::sim::world::World;

pub fn land_wind_up(world: &mut World, id: ActorId) {
    let (rules, now) = (world.shared_rules(), world.now());
    // Someone faster may have cancelled it earlier in this tick.
    let Some(wind_up) = world[id].wind_up() else { return };
    let landing = &rules.bestiary[world[id].kind][wind_up.with];
    let (recovery, room) = (world.hastened(id, landing.recovery), world.room_mut());
    let due = room.take_marks(|mark| mark.is_held_by(id) && mark.form == Form::Stroke && mark.lands == now);
    room.release_marks_of(id);

    let next = room.marks().iter().filter(|mark| mark.is_held_by(id)).map(|mark| mark.lands).min();
    let actor = room.actor_mut(id);
    if next.is_none() {
        actor.rest_until(now + recovery);
    }
    if let Some(ai) = actor.ai_mut() {
        ai.wind_up = next.map(|lands| WindUp { lands, ..wind_up });
        ai.queued = ai.queued.or(landing.then.as_ref().filter(|_| next.is_none()).map(|then| then.get()));
    }
    for mark in &due {
        land_stroke(world, id, landing, wind_up.course, mark);
    }
    do_what_is_unmarked(world, id, &landing.shape);
    if next.is_none() {
        do_effects(world, landing, Context::of(id));
    }
}

fn land_stroke(world: &mut World, id: ActorId, landing: &Move, course: Course, mark: &Mark) {
    let (mut splash, now) = (Splash::from_a_side(mark.source, world[id].body, world[id].facing), world.now());
    match (&landing.shape, course) {
        (&Shape::Potion(thrown), Course::Towards(centre)) => {
            return potion::burst(
                world,
                Dose::plain(id, thrown),
                Splash { centre: Square::tile(centre), ..splash },
                &mark.tiles,
            );
        }
        (&Shape::Charge { crash, .. }, Course::Rush { dir, steps, into_stone }) => {
            if rush(world, id, dir, steps) && into_stone {
                status::apply(world, id, StatusApplication { status: world.rules().combat.crash_status, lasts: crash });
            }
            (splash.centre, splash.heading) = (world[id].body, dir);
        }
        (_, Course::Towards(at)) => splash.centre = Square::tile(splash.centre.moved_to(at).middle()),
        _ => {}
    }
    world.emit(Event::Landed { source: mark.source, tiles: mark.tiles.clone() });
    let targets = world.room().foes_on(world[id].side, mark.tiles.iter().copied());
    let struck = strike_all(world, splash, &targets, &mark.hit);
    knockback::push_all(world, splash, &struck, mark.hit.knockback);
    for victim in &struck {
        do_effects(world, landing, Context::between(id, victim.id, Cause::default()));
    }

    if let Course::Towards(at) = course
        && let Some(free) = world.room().nearest_clear(Some(id), world[id].body.moved_to(at))
    {
        knockback::dash(world, id, free);
    }
    if let Some(zone) = landing.leaves {
        world.room_mut().lay_zone(zone, &mark.tiles, now);
    }
    if let Some(flood) = &landing.floods {
        terrain::cover_bare_floor(world, &mark.tiles, flood.get());
    }
}

/// Those that fall on a victim if there is one, and otherwise those that fall on its owner.
fn do_effects(world: &mut World, landing: &Move, context: Context) {
    let bearer = Bearer::Creature(world[context.holder].kind);
    for effect in landing.effects.iter().filter(|effect| effect.falls_on_the_victim() == context.victim.is_some()) {
        effects::apply_all(world, std::slice::from_ref(effect), None, 1, bearer, &context);
    }
}

fn do_what_is_unmarked(world: &mut World, id: ActorId, shape: &Shape) {
    match *shape {
        Shape::Detonate { .. } => _ = world.room_mut().take_marks(|mark| mark.is_snare_of(id)),
        Shape::Summon { ref kind, count, most } => summon(world, id, kind.get(), count.0, most.0),
        Shape::Blink { distance } => blink(world, id, distance.0),
        Shape::Potion(used) if !used.vial.is_bomb() => launch::launch(world, Dose::plain(id, used), Aim::Ahead),
        Shape::Heal(amount) => damage::heal(world, id, amount.0),
        Shape::Mend { amount, radius } => {
            for other in comrades(world, id, radius.0) {
                damage::mend(world, other, amount.0);
            }
        }
        Shape::Rally { attack, defense, radius } => {
            for other in comrades(world, id, radius.0) {
                let other = world.actor_mut(other);
                other.attack = (other.attack + attack.0).min(STRONGEST);
                other.defense = (other.defense + defense.0).min(TOUGHEST);
            }
        }
        Shape::Bless { status, radius } => {
            for other in comrades(world, id, radius.0) {
                status::apply_usual(world, other, status);
            }
        }
        Shape::Raise { count } => {
            for dead in corpses(world, id).into_iter().take(count.0 as usize) {
                raise(world, dead);
            }
        }
        Shape::Ward { count, radius } => {
            let mut bare = comrades(world, id, radius.0);
            bare.retain(|&other| world[other].shields == 0);
            for other in bare.into_iter().take(count.0 as usize) {
                world.actor_mut(other).shields = 1;
            }
        }
        _ => {}
    }
}

/// Past its own side, and up to the first foe. Returns whether it went the whole way.
fn rush(world: &mut World, id: ActorId, dir: Dir, steps: usize) -> bool {
    let (room, body, side) = (world.room(), world[id].body, world[id].side);
    let lane = room.lane(id, body, dir).take(steps);
    let before_a_foe = lane.take_while(|(place, _)| !place.tiles().any(|tile| room.has_a_foe_on(side, tile)));
    let end = before_a_foe.filter(|&(_, passage)| passage == Passage::Open).last().map_or(body, |(place, _)| place);
    knockback::dash(world, id, end.at);
    end.at == body.at + dir.offset() * steps as i32
}

fn summon(world: &mut World, id: ActorId, kind: Kind, count: i32, most: i32) {
    let (count, tiles) = (room_for_minions(world, most).min(count as usize), shuffled_tiles(world, id));
    // They are worth nothing, so that a boss cannot be farmed.
    let who =
        Entrant::New { spawn: Spawn { level: world[id].level, ..kind.into() }, modifier: None, worth: Percent(0) };
    let (body, now) = (world[id].body, world.now());
    world.room_mut().call_beside(body, who, count, tiles, now);
}

fn raise(world: &mut World, dead: ActorId) {
    let (now, room) = (world.now(), world.room_mut());
    room.actor_mut(dead).is_spent = true;
    let who = Entrant::Raised(Spawn { level: room[dead].level, ..room[dead].kind.into() });
    room.call_beside(room[dead].body, who, 1, room.tiles().points().collect(), now);
}

fn blink(world: &mut World, id: ActorId, distance: i32) {
    let (body, goal) = (world[id].body, target(world, id).body);
    let places = shuffled_tiles(world, id).into_iter().map(|at| body.moved_to(at));
    let clear = places.filter(|&place| world.room().is_clear_for(Some(id), place));
    let fitness = |place: &Square| ((place.gap_to(goal) - distance).abs(), place.gap_to(body).max(distance));
    if let Some(place) = clear.min_by_key(fitness) {
        knockback::dash(world, id, place.at);
    }
}

fn shuffled_tiles(world: &mut World, id: ActorId) -> Vec<Point> {
    let mut tiles: Vec<Point> = world.room().tiles().points().collect();
    if let Some(ai) = world.actor_mut(id).ai_mut() {
        ai.dice.shuffle(&mut tiles);
    }
    tiles
}
