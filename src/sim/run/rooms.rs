//! From room to room and from level to level. The party goes together.

use super::{party, pickups, region, waves};
use crate::dungeon::{Leads, Stair};
use crate::grid::{Dir, Point};
use crate::rules::{Link, Prize, RoomKind};
use crate::sim::actor::{Actor, Side};
use crate::sim::combat::{doors, terrain, traps};
use crate::sim::event::Event;
use crate::sim::progress::{LeftRoom, Stretch};
use crate::sim::room::Stake;
use crate::sim::world::{Ending, Outcome, World};

/// Where the chest after a boss lies, from the middle of the arena: inside the floor that every arena must have.
const CHEST: Point = Point::new(0, -2);

pub fn open_stairs(world: &World) -> impl Iterator<Item = &Stair> {
    let stairs = world.plan().into_iter().flat_map(|plan| &plan.stairs);
    stairs.filter(|stair| world.room().terrain_id(stair.at) == stair.terrain)
}

/// For a tile that a hero has just come onto. Returns whether it led out of the room.
pub fn use_exit(world: &mut World, at: Point) -> bool {
    let Some(progress) = world.progress().filter(|_| !world.room().fight().is_on()) else { return false };
    if let Some(door) = progress.plan().doors.iter().find(|door| door.at == at) {
        // Stepping back out of a trap room is not crossing it.
        let is_a_retreat = progress.plan().kind == RoomKind::Trap && progress.came_from() == Some(door.to);
        match progress.stretch() {
            Some(Stretch::Room) if is_a_retreat => return false,
            Some(Stretch::Room) => win(world, Ending::Conquered),
            _ => go_through_to(world, door.to),
        }
        return true;
    }
    let Some(stair) = open_stairs(world).find(|stair| stair.at == at).copied() else { return false };
    match progress.beyond(&stair) {
        _ if progress.stretch().is_some() => win(world, Ending::Conquered),
        None => win(world, Ending::Escaped),
        Some(level) => {
            if stair.ends_a_split {
                split(world);
            }
            leave_room(world);
            enter_level(world, level, if let Leads::To { at, .. } = stair.leads { at } else { None });
        }
    }
    true
}

/// With no tile, at its start.
pub fn enter_level(world: &mut World, level: usize, at: Option<Point>) {
    begin_level(world, level);
    if let Some(progress) = world.progress() {
        enter_room(world, at.unwrap_or(progress.this_level().start));
    }
}

/// Straight into any room, by the door that is nearest to its level's start.
pub fn skip_to(world: &mut World, level: usize, room: usize) {
    begin_level(world, level);
    let Some(progress) = world.progress_mut() else { return };
    match progress.this_level().way_to(room)[..] {
        [.., before, _] => {
            progress.enter_room(before);
            arrive_in(world, room);
        }
        _ => {
            let start = progress.this_level().start;
            enter_room(world, start);
        }
    }
}

fn begin_level(world: &mut World, level: usize) {
    let Some(progress) = world.progress_mut() else { return };
    progress.enter_level(level);
    let knack = region::rule(world).and_then(|rule| rule.knack.as_ref()).map(Link::get);
    for hero in world.heroes() {
        let (state, actor) = world.hero_and_actor(hero);
        state.learn_the_region_s_knack(actor, knack);
        state.habits_mut().begin_a_level();
    }
    world.emit(Event::EnteredLevel);
}

fn go_through_to(world: &mut World, next: usize) {
    if world.progress().is_some_and(|it| it.plan().kind == RoomKind::Trap && it.came_from() != Some(next)) {
        beat_room(world);
    }
    leave_room(world);
    arrive_in(world, next);
}

fn arrive_in(world: &mut World, next: usize) {
    let Some(progress) = world.progress_mut() else { return };
    let left = progress.room();
    progress.enter_room(next);
    let plan = progress.plan();
    let at = plan.doors.iter().find(|door| door.to == left).map_or(plan.tiles.middle(), |door| door.threshold());
    enter_room(world, at);
}

fn leave_room(world: &mut World) {
    // One hero can lead the rest away, and must not cost them a prize by it.
    party::share_out(world, |_| true);
    let left = LeftRoom { tiles: world.room().tiles().clone(), prizes: world.room().prizes().to_vec() };
    if let Some(progress) = world.progress_mut() {
        progress.leave_room(left);
    }
}

/// Sets up the room that the progress now names.
fn enter_room(world: &mut World, at: Point) {
    let Some(progress) = world.progress() else { return };
    let (plan, index) = (progress.plan(), progress.room());
    let waves = if progress.is_beaten(index) { Vec::new() } else { plan.waves.clone() };
    let untouched = || LeftRoom { tiles: plan.tiles.clone(), prizes: plan.prizes.clone() };
    let LeftRoom { tiles, prizes } = progress.as_left(index).cloned().unwrap_or_else(untouched);
    let (last_room, arrived) = (world.replace_room(tiles, prizes), world.now());
    for hero in world.heroes() {
        let (actor, room) = (&last_room[hero.actor()], world.room_mut());
        let beside = room.actors().first().and_then(|first| room.tile_beside(first.id));
        let body = actor.body.moved_to(beside.unwrap_or(at));
        room.add(Actor { body, arrived, trigger_uses: Vec::new(), last_dose: None, ..actor.clone() });
        if world[hero].orb().is_some() {
            pickups::put_orb_in_hand(world, hero);
        }
    }
    world.emit(Event::EnteredRoom);
    terrain::start_all_timers(world);
    if waves.is_empty() {
        doors::refresh(world);
    } else {
        waves::begin_fight(world, waves, Stake::Room, true);
    }
    let rules = world.shared_rules();
    for ally in last_room.allies().filter(|ally| !rules.bestiary[ally.kind].lures) {
        bring_along(world, ally.clone());
    }
}

/// It keeps its wounds and statuses, and forgets what it was doing.
fn bring_along(world: &mut World, ally: Actor) {
    let Some(at) = world.room().tile_beside(world.room().leader().id) else { return };
    let (id, now) = (world.add_actor(ally.kind, at, Side::Player), world.now());
    let fresh = world.actor_mut(id);
    *fresh =
        Actor { id, body: fresh.body, controller: fresh.controller.clone(), free_at: now, last_dose: None, ..ally };
}

pub fn beat_room(world: &mut World) {
    traps::still_all(world);
    let Some(progress) = world.progress_mut() else { return };
    let is_the_first_time = !progress.is_beaten(progress.room());
    progress.beat_room();
    let (spoils, is_the_last) = (progress.plan().spoils, progress.plan().kind.is_last());
    let reward = progress.this_level().reward.filter(|_| is_the_last);
    if spoils.wins || progress.stretch().is_some_and(|stretch| stretch == Stretch::Room || is_the_last) {
        return win(world, Ending::Conquered);
    }
    if spoils.ends_a_split {
        split(world);
    }
    if let Some(reward) = reward {
        pickups::give_an_ingredient(world, reward);
    }
    if spoils.socket {
        pickups::give_a_socket(world);
    }
    pickups::pay_everyone(world, if is_the_first_time { spoils.coins } else { 0 });
    // An ordinary room's prize falls close by, so that there is no walk to fetch it.
    let (room, leader) = (world.room(), world.room().leader().body.at);
    let towards_the_middle = Dir::nearest(room.tiles().middle() - leader).unwrap_or(Dir::N).offset();
    let near = room.flight(leader, towards_the_middle).take(2).last().unwrap_or(leader);
    let at = if is_the_last { Some(room.tiles().middle() + CHEST) } else { room.spare_tile(near) };
    let prize = spoils.chest.then_some(Prize::Charms).or(spoils.catalyst.then_some(Prize::Catalyst));
    if let Some((at, prize)) = at.zip(prize) {
        world.room_mut().add_prize(at, prize);
    }
}

fn split(world: &mut World) {
    let now = world.now();
    if let Some(progress) = world.progress_mut() {
        progress.split(now);
    }
}

pub fn win(world: &mut World, ending: Ending) {
    split(world);
    world.end(Outcome::Won(ending));
}
