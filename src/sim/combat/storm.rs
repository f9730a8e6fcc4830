//! Thunderstorms, and the marked bolts that fall in them.

use super::telegraph;
use crate::grid::Point;
use crate::rules::{Potion, Tick, Ticks, Vial, Zone};
use crate::sim::actor::ActorId;
use crate::sim::event::Source;
use crate::sim::room::{Form, Mark, Storm};
use crate::sim::world::World;

pub fn raise(world: &mut World, owner: ActorId, potion: Potion, zone: Zone, area: Vec<Point>) {
    let (rules, began) = (world.rules(), world.now());
    let lasts = if potion.vial == Vial::Coating { rules.alchemy.storm.every } else { rules.zone(zone).lasts };
    world.room_mut().add_storm(Storm { zone, area, owner, potion, began, ends: began + lasts, bolts_marked: 0 });
}

pub fn tick_all(world: &mut World) {
    let now = world.now();
    let goes_on = |storm: &Storm| now < storm.ends && !storm.area.is_empty();
    if world.room().storms().iter().all(|storm| goes_on(storm) && bolt_to_mark(world, storm).is_none()) {
        return;
    }
    for mut storm in world.room_mut().take_storms() {
        if let Some(lands) = bolt_to_mark(world, &storm) {
            mark_bolt(world, &storm, lands);
            storm.bolts_marked += 1;
        }
        if goes_on(&storm) {
            world.room_mut().add_storm(storm);
        }
    }
}

/// When its next one will land, if it is time to mark that.
fn bolt_to_mark(world: &World, storm: &Storm) -> Option<Tick> {
    let (rule, now) = (&world.rules().alchemy.storm, world.now());
    let due = storm.began + rule.every * (storm.bolts_marked as usize + 1);
    let is_near = due <= now + telegraph::long_enough(world, rule.warning);
    (storm.bolts_marked < rule.bolts && due <= storm.ends && is_near).then(|| due.max(now + Ticks::ONE))
}

/// The first, third and fifth fall under a foe, if there is one.
fn mark_bolt(world: &mut World, storm: &Storm, lands: Tick) {
    let is_under_a_foe = |&tile: &Point| world.room().has_a_foe_on(world[storm.owner].side, tile);
    let sought = if storm.bolts_marked % 2 == 0 { &storm.area[..] } else { &[] };
    let under_foes: Vec<Point> = sought.iter().copied().filter(is_under_a_foe).collect();
    let choices = if under_foes.is_empty() { &storm.area } else { &under_foes };
    if let Some(&tile) = world.room_mut().luck().pick(choices) {
        let (source, hit) =
            (Source::Potion(storm.owner, storm.potion), world.rules().recipe(storm.potion).bolt.clone());
        telegraph::show_fairly(world, vec![Mark::new(source, Form::Bolt, vec![tile], lands, hit)]);
    }
}
