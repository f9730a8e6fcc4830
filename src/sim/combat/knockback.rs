//! Being thrown about, and falling.

use std::cmp::Reverse;

use super::damage;
use super::interrupt::interrupt;
use super::splash::{Splash, Struck};
use crate::grid::{Dir, Point, Square};
use crate::rules::Moment;
use crate::sim::actor::{ActorId, Side};
use crate::sim::cause::Cause;
use crate::sim::event::{Event, Source, Stimulus};
use crate::sim::room::Passage;
use crate::sim::world::World;

/// Moves a body further than a step, all at once.
pub fn dash(world: &mut World, id: ActorId, to: Point) {
    let from = world[id].body.at;
    if from != to {
        world.room_mut().place(id, to);
        world.emit(Event::Dashed { actor: id, from });
    }
}

/// The farthest first, so that each makes room for the next.
pub fn push_all(world: &mut World, splash: Splash, struck: &[Struck], tiles: i32) {
    let mut order = struck.to_vec();
    order.sort_by_key(|victim| {
        let offset = splash.centre.offset_to(world[victim.id].body);
        Reverse((offset.dot(offset), offset.dot(splash.heading.offset())))
    });
    for victim in order {
        push(world, victim, splash.away(world[victim.id].body), tiles);
    }
}

/// A vortex: foes up to `tiles` beyond a burst are pulled that far towards its centre.
pub fn drag_in(world: &mut World, owner: ActorId, centre: Square, radius: i32, tiles: i32) {
    if tiles <= 0 {
        return;
    }
    let reach = radius + tiles.min(world.rules().combat.limits.vortex.0);
    let foes = world.room().living(world[owner].side.other());
    let reached = foes.filter(|foe| world.room().blast_reaches(centre, reach, foe.body)).map(|foe| foe.id).collect();
    gather(world, reached, centre, tiles);
}

/// Everyone of one side, towards the middle of them all.
pub fn herd(world: &mut World, side: Side, tiles: i32) {
    let ids = world.room().living_ids(side);
    if tiles > 0 && !ids.is_empty() {
        let sum = ids.iter().fold(Point::default(), |sum, &id| sum + world[id].body.middle());
        let middle = Point::new(sum.x / ids.len() as i32, sum.y / ids.len() as i32);
        gather(world, ids, Square::tile(middle), tiles);
    }
}

/// The nearest first.
pub fn gather(world: &mut World, mut ids: Vec<ActorId>, centre: Square, tiles: i32) {
    ids.sort_by_key(|&id| world[id].body.nearest_to(centre.at).distance_squared(centre.at));
    for id in ids {
        let body = world[id].body;
        if let Some(dir) = Dir::nearest(body.offset_to(centre)) {
            push(world, Struck::as_it_stands(world, id), dir, tiles.min(body.gap_to(centre)));
        }
    }
}

fn push(world: &mut World, victim: Struck, dir: Dir, tiles: i32) {
    let (id, actor, room) = (victim.id, &world[victim.id], world.room());
    if !actor.is_alive() || actor.is_anchored(world.rules()) {
        return;
    }
    let species = &world.rules().bestiary[actor.kind];
    let stubbornness = world.pace().filter(|_| actor.is_restless).map_or(0, |pace| pace.restless.heft.0);
    let mut tiles = (tiles - species.heft() - stubbornness).max(0);
    if !victim.was_airborne {
        tiles = room.terrain(actor.body.middle()).slide.of(tiles);
    }
    let stops_at_the_brink = species.boss.is_some() && !species.flies;
    let (mut end, mut falls) = (actor.body.at, false);
    for (body, passage) in room.lane(id, actor.body, dir).take(tiles as usize) {
        if falls || passage == Passage::Taken || (passage == Passage::Pit && stops_at_the_brink) {
            break;
        }
        (end, falls) = (body.at, passage == Passage::Pit && !victim.was_airborne);
    }
    let gone = end.steps_to(actor.body.at);
    let slams = gone < tiles && room.passage(id, actor.body.moved_to(end), dir) == Passage::Solid;
    if gone > 0 {
        dash(world, id, end);
        interrupt(world, id);
    }
    for (moment, _) in [(Moment::Slam, slams), (Moment::Pushed, gone > 0 || slams)].into_iter().filter(|it| it.1) {
        world.notice(Stimulus { moment, actor: id, other: None, cause: Cause::default() });
    }
    if falls {
        fall(world, id);
    }
}

pub fn drop_if_unsupported(world: &mut World, id: ActorId) {
    let actor = &world[id];
    if actor.is_alive() && world.room().is_over_a_pit(actor.body) && !actor.is_airborne(world.rules()) {
        fall(world, id);
    }
}

fn fall(world: &mut World, id: ActorId) {
    if world[id].is_a_boss(world.rules()) {
        return;
    }
    world.emit(Event::Fell { target: id });
    let amount = if world[id].side == Side::Player { world.rules().combat.fall_damage } else { world[id].health };
    damage::raw(world, id, amount, Source::Fall);
    if world[id].is_alive()
        && let Some(safety) = world.room().nearest_clear(Some(id), world[id].body)
    {
        world.room_mut().place(id, safety);
    }
}
