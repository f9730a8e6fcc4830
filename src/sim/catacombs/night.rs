//! Day and night, and the garrison that each nightfall brings to the graveyard.

use super::squad;
use crate::dungeon::{Encounter, Wave, level_of};
use crate::rules::Rules;
use crate::sim::combat::doors;
use crate::sim::event::Event;
use crate::sim::hero::HeroId;
use crate::sim::room::Stake;
use crate::sim::run::{pickups, waves};
use crate::sim::world::World;

/// The one that bars the door, if one does.
pub fn garrison(world: &World) -> Option<Vec<Wave>> {
    world.barring_night().map(|night| Encounter::garrison(world.rules(), world.setup(), night))
}

/// What beating a garrison would pay.
pub fn pay_for(rules: &Rules, waves: &[Wave]) -> i32 {
    level_of(waves).unwrap_or(0) * rules.catacombs.night.pay_a_level.0
}

pub fn advance(world: &mut World) {
    let Some(sky) = world.expedition().sky(world.elapsed()) else { return };
    let (rules, now) = (world.shared_rules(), world.now());
    if sky.changes_in == rules.catacombs.night.lasts {
        world.emit(Event::SkyChanged);
    }
    if !sky.is_dark && matches!(world.room().fight().stake(), Stake::Garrison | Stake::Ambush) {
        waves::call_off_the_fight(world);
    }
    let is_waiting = world.barring_night().is_some() && !world.room().fight().is_on();
    match (is_waiting, world.expedition().attacks_at()) {
        (true, None) => {
            world.expedition_mut().set_attack(Some(now + rules.catacombs.night.patience));
            doors::refresh(world);
            for hero in world.living_heroes() {
                world.emit(Event::Offered { actor: hero.actor() });
            }
        }
        (true, Some(due)) if due <= now => face_the_garrison(world),
        (false, Some(_)) => {
            world.expedition_mut().set_attack(None);
            doors::refresh(world);
        }
        _ => {}
    }
}

pub fn face_the_garrison(world: &mut World) {
    let scores = world.expedition_mut().face_a_garrison() <= world.rules().catacombs.night.scoring_garrisons.0;
    waves::begin_fight(world, garrison(world).unwrap_or_default(), Stake::Garrison, scores);
}

pub fn beat_the_garrison(world: &mut World) {
    let (elapsed, coins) = (world.elapsed(), pay_for(world.rules(), world.room().fight().waves()));
    world.expedition_mut().settle_the_night(elapsed);
    pickups::pay(world, squad::leader(world), coins);
}

pub fn wait_for_dawn(world: &mut World, hero: HeroId) {
    let encounter = Encounter::on_the_surface(world.rules(), world.setup(), squad::strength(world, hero));
    match world.barring_night().and_then(|night| encounter.ambush(night)) {
        Some(ambush) => {
            world.emit(Event::Ambushed);
            waves::begin_fight(world, ambush, Stake::Ambush, false);
        }
        None => skip_to_dawn(world),
    }
}

pub fn skip_to_dawn(world: &mut World) {
    if let Some(sky) = world.expedition().sky(world.elapsed()).filter(|sky| sky.is_dark) {
        world.expedition_mut().wait(sky.changes_in);
        world.emit(Event::SkyChanged);
    }
}
