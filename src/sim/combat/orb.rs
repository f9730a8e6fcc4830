//! The glass orb: thrown and recalled with one command, it carries the last brew through whatever it meets.

use super::splash::Splash;
use super::{blade, bomb};
use crate::grid::{Point, Square};
use crate::rules::{Boost, Hit};
use crate::sim::actor::Dose;
use crate::sim::command::Aim;
use crate::sim::event::Source;
use crate::sim::hero::{HeroId, Orb, OrbState};
use crate::sim::world::World;

pub fn throw_or_recall(world: &mut World, hero: HeroId, aim: Aim) {
    let (actor, Some(orb)) = (&world[hero.actor()], world[hero].orb()) else { return };
    let bearing = match aim {
        Aim::At(tile) if tile != actor.body.at => tile - actor.body.at,
        _ => bomb::heading(actor, aim).offset(),
    };
    let orb = orb.thrown_or_recalled(&world.rules().combat.orb, actor.body.at, bearing, world.now());
    world.hero_mut(hero).set_orb(orb);
}

pub fn fly_all(world: &mut World) {
    for hero in world.heroes() {
        if let Some(orb) = world[hero].orb().filter(|orb| orb.state() != OrbState::InHand) {
            fly(world, hero, orb);
        }
    }
}

fn fly(world: &mut World, hero: HeroId, mut orb: Orb) {
    let (rules, hand, now) = (world.shared_rules(), world[hero.actor()].body.at, world.now());
    let hops = orb.steer(&rules.combat.orb, hand);
    for _ in 0..hops {
        if orb.is_caught(world.room(), hand) {
            break;
        }
        for axis in [Point::new(1, 0), Point::new(0, 1)] {
            if let Some(left) = orb.hop(world.room(), axis, hops, now) {
                hit_on_entering(world, hero, &orb, left);
            }
        }
    }
    orb.slow_down(&rules.combat.orb, world.room(), hand, now);
    world.hero_mut(hero).set_orb(orb);
}

/// Once for each body that it enters.
fn hit_on_entering(world: &mut World, hero: HeroId, orb: &Orb, left: Point) {
    let (room, owner, tile) = (world.room(), &world[hero.actor()], orb.tile());
    if room.has_a_foe_on(owner.side, tile) && room.occupant(tile) != room.occupant(left) {
        let damage = (world.rules().combat.orb.damage.of(owner.attack) + world[hero].boost(Boost::OrbDamage)).max(1);
        let brew = world[hero].belt().last_brew().map(|brew| Dose::plain(owner.id, brew.as_coating()));
        let splash =
            Splash::from_a_side(Source::Orb(owner.id), Square::tile(tile), orb.heading().unwrap_or(owner.facing));
        blade::hit_with_brew(world, splash, &room.bodies_on([tile]), Hit::plain(None, damage), brew);
    }
}
