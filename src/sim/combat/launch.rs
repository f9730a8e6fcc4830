//! The first stage of a potion: what catalysts and charms make of it, and how it leaves the hand.

use super::{bomb, potion};
use crate::rules::{BELT_SLOTS, Boost, Edits, Hit, Potion, Rules, Tick, Ticks, Vial, Within};
use crate::sim::actor::{Coating, Dose};
use crate::sim::command::Aim;
use crate::sim::event::Event;
use crate::sim::hero::HeroId;
use crate::sim::room::{Then, Until, Waiting};
use crate::sim::world::World;

/// Any potion, as it would be if it were used from a slot now.
pub fn dose_from(world: &World, hero: HeroId, slot: usize, potion: Potion) -> Dose {
    let (rules, belt) = (world.rules(), world[hero].belt());
    let catalysts = belt.sockets(slot).map(|held| held.filter(|&id| rules.catalysts[id].fit(potion.vial).is_some()));
    let fits =
        catalysts.into_iter().flatten().filter_map(|id| rules.catalysts[id].fit(potion.vial)).map(|fit| fit.edits);
    let charms = world[hero].build().working().iter();
    let charms = charms.filter_map(|&(charm, _)| rules.charms[charm].potions.as_ref()?.of(potion));
    let edits = fits.chain(charms).reduce(Edits::and).unwrap_or_default();
    let next = belt.potions()[(slot + 1) % BELT_SLOTS].filter(|_| edits.wire.0 > 0);
    let last = belt.last_brew().filter(|_| edits.third && potion.vial != Vial::Drink);
    let third =
        last.into_iter().flat_map(|last| last.pair.elements()).find(|one| !potion.pair.elements().contains(one));
    let dose = Dose { edits, catalysts, wired: next.map(|next| next.pair), third, ..Dose::plain(hero.actor(), potion) };
    if world[hero].habits().stale() == Some(potion.pair) { dose.weakened(world.heat().stale_brew) } else { dose }
}

pub fn cooldown_of(world: &World, hero: HeroId, dose: &Dose) -> Ticks {
    world[hero].cooldown_of(dose.potion.vial) * dose.edits.cooldown
}

pub fn coats_for(world: &World, dose: &Dose) -> Ticks {
    world.lengthened(dose.owner, world.rules().recipe(dose.potion).coats_for, Boost::CoatingTime) * dose.edits.lasts
}

/// What each whom it reaches is hit with.
pub fn hit_of(rules: &Rules, dose: &Dose) -> Hit {
    let mut hit = Hit { pierces: dose.edits.pierces, ..rules.recipe(dose.potion).hit.clone() };
    if let Some(third) = dose.third {
        let mut more = rules.recipe(Potion::new(dose.potion.vial, third, third)).hit.clone();
        more.scale(rules.catalysts.stages.third);
        hit.parts.append(&mut more.parts);
        hit.applications.append(&mut more.applications);
    }
    hit.scale(dose.edits.strength);
    hit
}

pub fn launch(world: &mut World, dose: Dose, aim: Aim) {
    world.emit(Event::Used { actor: dose.owner, potion: dose.potion });
    let (owner, now, stages) = (&world[dose.owner], world.now(), &world.rules().catalysts.stages);
    let (at, heading) = (owner.body.middle(), owner.facing);
    let until = match dose.potion.vial {
        Vial::SmallBomb | Vial::BigBomb if dose.edits.stills.0 > 0 => return plant_a_still(world, dose),
        Vial::SmallBomb | Vial::BigBomb => return bomb::throw(world, dose, at, aim),
        Vial::Coating => {
            world.actor_mut(dose.owner).coating = Some(Coating { dose, ends: now + coats_for(world, &dose) });
            return;
        }
        Vial::Room | Vial::Drink if !dose.edits.waits => return potion::land(world, dose, at, heading),
        Vial::Room => {
            let fight = world.room().fight();
            let is_more_to_come = fight.waves_called() < fight.waves().len() || !fight.arrivals().is_empty();
            let latest = if is_more_to_come { Tick(u32::MAX) } else { now + stages.fuse * 3 };
            Until::Arrival { first: world.room().next_id(), latest }
        }
        Vial::Drink => Until::Hurt { immune_until: owner.immune_until },
    };
    world.room_mut().add_waiting(Waiting::new(dose, at, heading, until, Then::Land));
}

fn plant_a_still(world: &mut World, dose: Dose) {
    let (at, heading) = (world[dose.owner].body.middle(), world[dose.owner].facing);
    let edits = Edits { stills: Within(0), ..dose.edits };
    for number in 0..dose.edits.stills.0 as usize {
        let until = Until::Tick(world.now() + world.rules().catalysts.stages.still_every * number);
        let thrown = if number == 0 { Dose { edits, ..dose } } else { dose.child(edits) };
        world.room_mut().add_waiting(Waiting::new(thrown, at, heading, until, Then::Throw));
    }
}
