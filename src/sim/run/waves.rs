//! Beginning a fight, calling its waves, and ending it.

use std::collections::BTreeMap;

use super::{arrivals, pickups};
use crate::dungeon::Wave;
use crate::grid::{Point, Square};
use crate::rules::{Percent, Role};
use crate::sim::actor::Side;
use crate::sim::combat::{death, doors, interrupt, terrain};
use crate::sim::event::Event;
use crate::sim::hero::Allowance;
use crate::sim::room::{Entrant, Fight, Form, Stake};
use crate::sim::world::World;

pub fn begin_fight(world: &mut World, waves: Vec<Wave>, stake: Stake, scores: bool) {
    *world.room_mut().fight_mut() = Fight::new(waves, stake, scores);
    doors::refresh(world);
    for hero in world.heroes() {
        *world.hero_mut(hero).allowance_mut() = Allowance::default();
    }
    call_next_wave(world);
    if world.pace().is_some() && stake == Stake::Room && !is_for_a_boss(world) {
        let now = world.now();
        world.room_mut().fight_mut().hasten_arrivals(now);
        arrivals::admit_those_due(world);
    }
}

fn is_for_a_boss(world: &World) -> bool {
    let mut spawns = world.room().fight().waves().iter().flat_map(|wave| &wave.spawns);
    spawns.any(|spawn| world.rules().bestiary[spawn.kind].boss.is_some())
}

/// In a run the next wave comes while the last few of this one still stand.
fn is_nearly_clear(world: &World) -> bool {
    let (room, fight) = (world.room(), world.room().fight());
    world.pace().is_some_and(|pace| {
        let few = (pace.next_wave_at.0 as usize).min(fight.size_of_the_wave() / 2);
        fight.is_on() && fight.arrivals().is_empty() && room.living(Side::Enemy).count() <= few
    })
}

/// One tick of the fight. If that ends it, returns what it was for; the doors are still shut.
pub fn advance(world: &mut World) -> Option<Stake> {
    arrivals::admit_those_due(world);
    arrivals::recall_a_stray(world);
    arrivals::bring_back_dummies(world);
    // A boss takes its minions with it.
    if world.room().active().any(|actor| !actor.is_alive() && actor.is_a_boss(world.rules())) {
        rout(world);
    }
    if is_nearly_clear(world) && !is_for_a_boss(world) {
        call_next_wave(world);
    }
    let is_over = world.room().fight().is_on() && is_clear(world) && !call_next_wave(world);
    is_over.then(|| end_fight(world))
}

/// Whether no enemy is here or on the way in.
pub fn is_clear(world: &World) -> bool {
    world.room().fight().arrivals().is_empty() && world.room().living(Side::Enemy).next().is_none()
}

/// Returns whether there was one.
fn call_next_wave(world: &mut World) -> bool {
    let (rules, now) = (world.shared_rules(), world.now());
    let Some((number, Wave { modifier, spawns })) = world.room_mut().fight_mut().next_wave() else { return false };
    world.emit(Event::WaveCalled);
    let mut tiles: Vec<Point> = world.room().tiles().points().collect();
    world.stream("arrivals", number).shuffle(&mut tiles);

    let is_the_first_of_its_kind =
        |&index: &usize| spawns[..index].iter().all(|other| other.kind != spawns[index].kind);
    let further_kinds = (1..spawns.len()).filter(is_the_first_of_its_kind).count() as i32;
    let worth = Percent(Percent::WHOLE.0 + further_kinds * rules.combat.score.each_further_kind.0);
    let worth = if world.room().fight().scores() { worth } else { Percent(0) };
    let mut entrances = BTreeMap::new();
    for pack in spawns.chunk_by(|a, b| a.kind == b.kind) {
        let species = &rules.bestiary[pack[0].kind];
        let needs = (species.size, species.flies, species.role == Some(Role::Threat));
        let places = entrances.entry(needs).or_insert_with(|| arrivals::entrances(world, species, &tiles));
        let room = world.room_mut();
        let central = species.boss.is_some().then(|| {
            let mut places = Vec::from_iter(places.best_first());
            places.sort_by_cached_key(|&at| {
                let body = Square { at, size: species.size };
                let is_too_near = room.gap_to_a_hero(body) < rules.combat.waves.nearest;
                (is_too_near, body.middle().distance_squared(room.tiles().middle()))
            });
            places
        });
        for who in pack.iter().map(|&spawn| Entrant::New { spawn, modifier, worth }) {
            match &central {
                Some(places) => room.call(who, places.iter().copied(), now),
                None => room.call(who, places.best_first(), now),
            }
        }
    }
    true
}

fn rout(world: &mut World) {
    if world.room().fight().is_on() {
        world.room_mut().fight_mut().cancel_arrivals();
        for id in world.room().living_ids(Side::Enemy) {
            death::remove(world, id);
        }
    }
}

/// Those who are left go, and no more come. Nothing is won.
pub fn call_off_the_fight(world: &mut World) {
    rout(world);
    world.room_mut().fight_mut().call_off();
}

/// Nothing is left to wait for or to fetch: cooldowns end, fires and ground zones go, and drops come to hand.
fn end_fight(world: &mut World) -> Stake {
    let stake = world.room_mut().fight_mut().end();
    interrupt::call_off_the_dead(world);
    let heroes: Vec<_> = world.heroes().map(|hero| Some(hero.actor())).collect();
    let room = world.room_mut();
    room.take_marks(|mark| mark.form != Form::Blast && !heroes.contains(&mark.source.actor()));
    for storm in room.take_storms().into_iter().filter(|storm| heroes.contains(&Some(storm.owner))) {
        room.add_storm(storm);
    }
    room.take_waiting();
    room.wipe_the_ground();
    terrain::put_out_fires(world);
    world.emit(Event::Cleared);
    for hero in world.heroes() {
        world.hero_mut(hero).belt_mut().end_cooldowns();
    }
    pickups::share_healing(world);
    stake
}
