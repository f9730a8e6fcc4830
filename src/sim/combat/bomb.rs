//! Bombs in flight.

use super::splash::Splash;
use super::{launch, potion, telegraph};
use crate::grid::{Dir, Point, Square};
use crate::rules::{Boost, Edits, Ticks, Vial, Within};
use crate::sim::actor::{Actor, ActorId, Dose};
use crate::sim::command::Aim;
use crate::sim::event::{Event, Source};
use crate::sim::room::{Bomb, Form, Mark, Then, Until, Waiting};
use crate::sim::world::World;

/// Where a bomb would go if nobody moved. Of a fan, it is the middle one.
pub struct Throw {
    pub path: Vec<Point>,
    pub centre: Point,
    pub heading: Dir,
    pub burst: Vec<Point>,
}

pub fn range_of(world: &World, id: ActorId, vial: Vial) -> i32 {
    (world.rules().alchemy.vials[vial].range + world.boost(id, Boost::BombRange)).max(0)
}

pub fn radius_of(world: &World, Dose { potion, owner, edits, .. }: &Dose) -> i32 {
    let (rules, more) = (world.rules(), if potion.vial.is_bomb() { world.boost(*owner, Boost::BombRadius) } else { 0 });
    (rules.alchemy.vials[potion.vial].radius + more + edits.wider.0).clamp(0, rules.combat.limits.burst_radius.0)
}

pub fn heading(actor: &Actor, aim: Aim) -> Dir {
    heading_from(actor, actor.body.middle(), aim)
}

fn heading_from(actor: &Actor, from: Point, aim: Aim) -> Dir {
    match aim {
        Aim::Ahead => actor.facing,
        Aim::Along(dir) => dir,
        Aim::At(tile) => Dir::nearest(tile - from).unwrap_or(actor.facing),
    }
}

/// `turn` is in notches of 15 degrees.
fn way_of(world: &World, dose: &Dose, from: Point, aim: Aim, turn: i32) -> Vec<Point> {
    let range = range_of(world, dose.owner, dose.potion.vial);
    let (bearing, length) = match aim {
        Aim::At(tile) if dose.edits.pierces => (tile - from, range),
        Aim::At(tile) => (tile - from, range.min(from.steps_to(tile))),
        _ => (heading_from(&world[dose.owner], from, aim).offset(), range),
    };
    world.room().flight(from, if turn == 0 { bearing } else { bearing.turned(turn) }).take(length as usize).collect()
}

/// The tiles that a bomb's burst covers.
pub fn area_of(world: &World, dose: &Dose, centre: Point, heading: Dir) -> Vec<Point> {
    let (room, radius) = (world.room(), radius_of(world, dose));
    if !dose.edits.wall {
        return room.blast(Square::tile(centre), radius);
    }
    // On a slant a line of tiles has gaps between them, which a second line fills.
    let is_slanted = heading.offset().dot(heading.offset()) > 1;
    let reach = radius + world.rules().catalysts.stages.wall_reach.0;
    let is_in_it = |offset: Point| (0..radius.max(1) + i32::from(is_slanted)).contains(&offset.dot(heading.offset()));
    let tiles = Square::tile(centre).surroundings(reach).filter(|&tile| is_in_it(tile - centre));
    tiles.filter(|&tile| room.in_the_open(centre, tile)).collect()
}

pub fn foresee(world: &World, dose: &Dose, aim: Aim) -> Throw {
    let (owner, room) = (&world[dose.owner], world.room());
    let mut path = way_of(world, dose, owner.body.middle(), aim, 0);
    let first_body = path.iter().position(|&tile| room.has_a_foe_on(owner.side, tile));
    let centre = first_body.map(|index| path[index]).or(path.last().copied()).unwrap_or(owner.body.middle());
    if let Some(index) = first_body.filter(|_| !dose.edits.pierces) {
        path.truncate(index + 1);
    }
    let heading = heading(owner, aim);
    Throw { path, centre, heading, burst: area_of(world, dose, centre, heading) }
}

pub fn throw(world: &mut World, dose: Dose, from: Point, aim: Aim) {
    let (heading, edits) = (heading_from(&world[dose.owner], from, aim), Edits { forks: Within(0), ..dose.edits });
    for number in 0..=dose.edits.forks.0 {
        let turn =
            (number + 1) / 2 * world.rules().catalysts.stages.fork_spread.0 * if number % 2 == 0 { 1 } else { -1 };
        let mut way = way_of(world, &dose, from, aim, turn);
        way.reverse();
        let dose = if number == 0 { Dose { edits, ..dose } } else { dose.child(edits) };
        world.room_mut().add_bomb(Bomb { dose, at: from, heading, way, pierced: None });
    }
}

pub fn fly_all(world: &mut World) {
    for mut bomb in world.room_mut().take_bombs() {
        // Its own tile counts too, or someone walking towards it would pass straight through.
        let mut has_arrived = has_arrived(world, &mut bomb);
        for _ in 0..world.rules().alchemy.bomb_speed {
            if !has_arrived {
                bomb.at = bomb.way.pop().unwrap_or(bomb.at);
                has_arrived = self::has_arrived(world, &mut bomb);
            }
        }
        match (has_arrived, bomb.pierced) {
            (false, _) => world.room_mut().add_bomb(bomb),
            (true, None) => arrive(world, bomb.dose, bomb.at, bomb.heading),
            (true, Some(_)) => {}
        }
    }
}

/// One that pierces bursts on each body, and flies on.
fn has_arrived(world: &mut World, bomb: &mut Bomb) -> bool {
    let foe = world.room().occupant(bomb.at).filter(|&id| world[id].side != world[bomb.dose.owner].side);
    if !bomb.dose.edits.pierces {
        return foe.is_some() || bomb.way.is_empty();
    }
    if foe.is_some() && foe != bomb.pierced {
        let dose = if bomb.pierced.is_none() { bomb.dose } else { bomb.dose.child(bomb.dose.edits) };
        arrive(world, dose, bomb.at, bomb.heading);
        bomb.pierced = foe;
    }
    bomb.way.is_empty()
}

pub fn arrive(world: &mut World, dose: Dose, at: Point, heading: Dir) {
    let (rules, now) = (world.rules(), world.now());
    let bats_it = |&id: &ActorId| {
        let is_ready = rules.bestiary[world[id].kind].bats_bombs && world[id].guards(rules, heading.opposite());
        is_ready && world[id].side != world[dose.owner].side && !dose.edits.pierces && !dose.edits.waits
    };
    if let Some(batter) = world.room().occupant(at).filter(bats_it) {
        bat_back(world, batter, dose);
    } else if dose.is_plain() {
        potion::land(world, dose, at, heading);
    } else {
        let mine = Until::Foe { armed: now + rules.catalysts.stages.fuse };
        let until = if dose.edits.waits { mine } else { Until::Tick(now) };
        world.room_mut().add_waiting(Waiting::new(dose, at, heading, until, Then::Land));
    }
}

/// It comes back as its brew alone, and marked like any attack.
fn bat_back(world: &mut World, batter: ActorId, thrown: Dose) {
    let dose = Dose::plain(batter, thrown.potion);
    let tiles = world.room().blast(world[thrown.owner].body, radius_of(world, &dose));
    let lands = world.now() + telegraph::long_enough(world, Ticks::SECOND);
    let (source, hit) = (Source::Potion(batter, dose.potion), launch::hit_of(world.rules(), &dose));
    world.emit(Event::Batted { actor: batter });
    telegraph::show_fairly(world, vec![Mark::new(source, Form::Bolt, tiles, lands, hit)]);
}

pub fn burst_at(world: &mut World, dose: Dose, at: Point, heading: Dir) {
    let splash = Splash::from_a_side(Source::Potion(dose.owner, dose.potion), Square::tile(at), heading);
    potion::burst(world, dose, splash, &area_of(world, &dose, at, heading));
}
