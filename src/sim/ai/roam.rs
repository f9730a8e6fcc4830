//! Where an enemy or an ally steps between moves.

use std::cmp::Reverse;

use super::senses::{cloud_hides_target, sees_target, target};
use crate::grid::{Dir, Point, Square};
use crate::rules::{Gait, Ticks};
use crate::sim::actor::{ActorId, Side};
use crate::sim::command::{Command, Order};
use crate::sim::execute::execute;
use crate::sim::room::Passage;
use crate::sim::world::World;

pub fn roam(world: &mut World, id: ActorId) {
    let step = if world[id].may_move(world.rules()) { next_step(world, id) } else { None };
    execute(world, id, step.map_or(Command::Wait(world.rules().ai.pause), Command::Step));
    if step.is_some() {
        hurry(world, id);
    }
}

/// In a run, a chaser that is far off takes its next step sooner, so that nobody waits for it.
fn hurry(world: &mut World, id: ActorId) {
    let (actor, now) = (&world[id], world.now());
    let is_a_chaser = actor.is_an_enemy() && matches!(gait_of(world, id), Gait::Chase);
    let gap = actor.body.gap_to(target(world, id).body);
    if let Some(pace) = world.pace().filter(|pace| is_a_chaser && gap > pace.hurries_beyond.0) {
        world.actor_mut(id).free_at = now + (now.until(actor.free_at) * pace.hurried_step).max(Ticks::ONE);
    }
}

/// In a run, nobody has to chase the last of a fight, or the end of a boss.
fn is_cornered(world: &World, id: ActorId) -> bool {
    let (room, actor) = (world.room(), &world[id]);
    world.pace().filter(|_| room.fight().is_on()).is_some_and(|pace| match actor.is_a_boss(world.rules()) {
        true => actor.health < pace.bosses_close_in_below.of(actor.full_health),
        false => pace.last_one_closes_in && room.living(Side::Enemy).all(|other| other.id == id),
    })
}

/// For any move of its own, so that closing in would leave it with nothing to do.
fn is_too_near(world: &World, id: ActorId) -> bool {
    let (moves, gap) = (&world.rules().bestiary[world[id].kind].moves, world[id].body.gap_to(target(world, id).body));
    moves.iter().filter(|it| it.weight > 0).map(|it| it.range.least).min().is_some_and(|least| gap < least)
}

/// That of the latest phase to have one.
fn gait_of(world: &World, id: ActorId) -> Gait {
    let species = &world.rules().bestiary[world[id].kind];
    if matches!(species.gait, Gait::Circle(_) | Gait::KeepAway(_)) && is_cornered(world, id) && !is_too_near(world, id)
    {
        return Gait::Chase;
    }
    // Or it could be kept at the edge of its range for ever.
    if world[id].is_restless && (matches!(species.gait, Gait::Still) || species.boss.is_some()) {
        return Gait::Chase;
    }
    let phases = species.boss.iter().flat_map(|boss| boss.phases.iter().take(world[id].phase as usize - 1));
    phases.filter_map(|phase| phase.gait).next_back().unwrap_or(species.gait)
}

fn next_step(world: &mut World, id: ActorId) -> Option<Dir> {
    let (actor, goal, gait) = (&world[id], target(world, id).body, gait_of(world, id));
    let gap = actor.body.gap_to(goal);
    if matches!(gait, Gait::Still) || actor.is_an_ally() && world.room().order() == Some(Order::Hold) {
        return None;
    }
    if target(world, id).side == actor.side {
        return if gap > world.rules().ai.follows_at.0 { close_in(world, id) } else { None };
    }
    if cloud_hides_target(world, id) {
        return search(world, id);
    }
    world.actor_mut(id).ai_mut()?.last_seen = goal.at;
    match gait {
        Gait::Circle(range) if gap <= range.0 + 1 && sees_target(world, id) => circle(world, id, range.0),
        Gait::KeepAway(range) if gap <= range.0 + 1 && sees_target(world, id) => keep_away(world, id, range.0),
        _ => close_in(world, id),
    }
}

/// The steps it would take by choice, and where each leads.
fn steps(world: &World, id: ActorId) -> impl Iterator<Item = (Dir, Square)> {
    let (rules, room, actor) = (world.rules(), world.room(), &world[id]);
    // One that was blown over a pit has to cross some of it to get off.
    let may_cross_pits =
        actor.is_flying(rules) || (actor.is_airborne(rules) && room.footing_for(Some(id), actor.body) == Passage::Pit);
    let worst = if may_cross_pits { Passage::Pit } else { Passage::Open };
    let allowed = Dir::ALL.into_iter().filter(move |&dir| room.passage(id, actor.body, dir) <= worst);
    allowed.map(|dir| (dir, actor.body.shifted(dir)))
}

fn close_in(world: &mut World, id: ActorId) -> Option<Dir> {
    let (body, goal) = (world[id].body, target(world, id).body);
    let is_over_a_pit = world.room().footing_for(Some(id), body) == Passage::Pit;
    if body.gap_to(goal) == 1 && sees_target(world, id) && !is_over_a_pit {
        return None;
    }
    let (towards, flies) = (target(world, id).id, world[id].is_flying(world.rules()));
    let search = world.room_mut().route_to(towards, body.size, flies, (!is_over_a_pit).then_some(body.at));
    let route = search.so_far();
    // An equal distance is enough for a step that gets nearer in a straight line.
    let cost = |place: Square| {
        let offset = place.offset_to(goal);
        (route.at(place.at).unwrap_or(u32::MAX), offset.dot(offset))
    };
    if route.at(body.at).is_none() && !is_over_a_pit {
        return wait_in_the_open(world, id);
    }
    let free_step = steps(world, id).map(|(dir, place)| (cost(place), dir)).min();
    let through_the_crowd =
        Dir::ALL.into_iter().filter(|&dir| body.size > 1 && world.room().passage(id, body, dir) == Passage::Taken);
    if let Some((better, dir)) = through_the_crowd.map(|dir| (cost(body.shifted(dir)), dir)).min()
        && better < cost(body)
        && free_step.is_none_or(|(free, _)| better < free)
        && shove_aside(world, id, dir)
    {
        return Some(dir);
    }
    free_step.filter(|&(free, _)| is_over_a_pit || free < cost(body)).map(|(_, dir)| dir)
}

/// With no way to its target it keeps clear of the walls, and so of whatever gap they went through.
fn wait_in_the_open(world: &World, id: ActorId) -> Option<Dir> {
    let (room, goal) = (world.room(), target(world, id).body);
    let cost = |place: Square| (room.is_unwelcome(place, false), Reverse(room.clearance(place)), place.gap_to(goal));
    let (least, dir) = steps(world, id).map(|(dir, place)| (cost(place), dir)).min()?;
    (least < cost(world[id].body)).then_some(dir)
}

/// Moves smaller comrades off the tiles of a step, if every one of them can go. The held cannot, and neither can one
/// in the middle of a move.
fn shove_aside(world: &mut World, id: ActorId, dir: Dir) -> bool {
    let wanted = world[id].body.shifted(dir);
    let mut in_the_way = world.room().bodies_on(wanted.tiles());
    in_the_way.retain(|&mut other| other != id);
    let gives_way = |&other: &ActorId| {
        let actor = &world[other];
        actor.side == world[id].side
            && !actor.is_a_hero()
            && actor.body.size < wanted.size
            && actor.may_move(world.rules())
            && actor.wind_up().is_none()
    };
    if !in_the_way.iter().all(gives_way) || world.room().is_over_a_pit(wanted) {
        return false;
    }
    in_the_way.into_iter().all(|other| {
        let aside = steps(world, other)
            .filter(|&(_, place)| place.gap_to(wanted) > 0 && !world.room().is_unwelcome(place, false));
        let aside = aside.min_by_key(|(way, _)| way.offset().dot(dir.offset()).abs());
        aside.map(|(_, place)| world.room_mut().place(other, place.at)).is_some()
    })
}

/// How far a place is from the range it wants, and more for anywhere it should not linger.
fn discomfort(world: &World, id: ActorId, place: Square, range: i32) -> i32 {
    let offset = place.offset_to(target(world, id).body);
    let is_unwelcome = world.room().is_unwelcome(place, world[id].is_flying(world.rules()));
    (offset.dot(offset).isqrt() - range).abs() + world.rules().ai.spacing.unwelcome.0 * i32::from(is_unwelcome)
}

fn circle(world: &mut World, id: ActorId, range: i32) -> Option<Dir> {
    let (weights, clockwise) = (&world.rules().ai.spacing, world[id].ai()?.circles_clockwise);
    let onwards = world[id].body.bearing_to(target(world, id).body)?.turned(if clockwise { -2 } else { 2 }).offset();
    let score = |&(dir, place): &(Dir, Square)| {
        weights.off_range.0 * discomfort(world, id, place, range)
            - weights.circling_on.0 * onwards.dot(dir.offset()).signum()
    };
    let (dir, _) = steps(world, id).min_by_key(score)?;
    if onwards.dot(dir.offset()) <= 0 {
        world.actor_mut(id).ai_mut()?.circles_clockwise = !clockwise;
    }
    Some(dir)
}

fn keep_away(world: &World, id: ActorId, range: i32) -> Option<Dir> {
    let (dir, place) = steps(world, id).min_by_key(|&(_, place)| discomfort(world, id, place, range))?;
    (discomfort(world, id, place, range) < discomfort(world, id, world[id].body, range)).then_some(dir)
}

/// To where it last saw its target, and then about at random.
fn search(world: &mut World, id: ActorId) -> Option<Dir> {
    let (body, last_seen, radius) = (world[id].body, world[id].ai()?.last_seen, world.rules().ai.search_radius.0);
    let distance = |place: Square| place.middle().distance_squared(last_seen);
    let nearer = steps(world, id).min_by_key(|&(_, place)| distance(place));
    let nearer = nearer.filter(|&(_, place)| distance(place) < distance(body));
    if nearer.is_none() {
        let ai = world.actor_mut(id).ai_mut()?;
        ai.last_seen = body.middle() + Point::new(ai.dice.between(-radius..=radius), ai.dice.between(-radius..=radius));
    }
    nearer.map(|(dir, _)| dir)
}
