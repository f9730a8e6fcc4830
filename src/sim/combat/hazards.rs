//! Marks that act by themselves, after all moves: missiles, laid traps, bolts, kegs and the terrain's own traps.

use super::{damage, telegraph, terrain};
use crate::grid::Point;
use crate::rules::{Potion, Ticks};
use crate::sim::actor::ActorId;
use crate::sim::event::{Event, Source};
use crate::sim::room::{Form, Mark};
use crate::sim::world::World;

pub fn spring_all(world: &mut World) {
    let now = world.now();
    let is_live = |mark: &Mark| mark.form != Form::Stroke && mark.released && mark.lands <= now;
    if !world.room().marks().iter().any(is_live) {
        return;
    }
    let (mut lingering, mut spent_missiles) = (Vec::new(), Vec::new());
    // Taken out one at a time, since a hit can cancel other marks.
    while let Some(mut mark) = world.room_mut().take_first_mark(is_live) {
        if spent_missiles.contains(&mark.form) {
            continue;
        }
        let caught = spring(world, &mut mark);
        match mark.form {
            Form::Missile(_) if caught => spent_missiles.push(mark.form),
            Form::Snare if caught => {}
            _ if now < mark.until => lingering.push(mark),
            _ => {}
        }
    }
    world.room_mut().add_marks(lingering);
    if !spent_missiles.is_empty() {
        world.room_mut().take_marks(|mark| spent_missiles.contains(&mark.form));
    }
}

/// Returns whether it met anyone who was not rolling past.
fn spring(world: &mut World, mark: &mut Mark) -> bool {
    if mark.form == Form::Blast {
        terrain::explode(world, mark);
        return true;
    }
    if mark.form == Form::Bolt {
        world.emit(Event::Landed { source: mark.source, tiles: mark.tiles.clone() });
    }
    let mut caught = false;
    for id in world.room().bodies_on(mark.tiles.iter().copied()) {
        let is_above_it = mark.is_on_the_ground() && world[id].is_airborne(world.rules());
        if world.room().is_aimed_at(mark, &world[id]) && !is_above_it && !mark.already_hit.contains(&id) {
            caught |= world[id].rolling_until <= world.now();
            if damage::hit(world, id, &mark.hit, mark.source, None) {
                mark.already_hit.push(id);
            }
        }
    }
    caught
}

/// Sends back every hostile missile that is on these tiles, or about to be.
pub fn turn_missiles(world: &mut World, owner: ActorId, potion: Potion, tiles: &[Point]) {
    let next_tick = world.now() + Ticks::ONE;
    let is_caught = |world: &World, mark: &Mark| {
        matches!(mark.form, Form::Missile(_))
            && mark.released
            && mark.lands <= next_tick
            && world.room().is_aimed_at(mark, &world[owner])
            && tiles.contains(&mark.tiles[0])
    };
    while let Some(Mark { form, source, tiles, mut hit, .. }) =
        world.room().marks().iter().find(|mark| is_caught(world, mark)).cloned()
    {
        world.room_mut().take_marks(|mark| mark.form == form);
        let Some(shooter) = source.actor() else { continue };
        let bearing = world[shooter].body.middle() - tiles[0];
        let way: Vec<Point> = [tiles[0]].into_iter().chain(world.room().flight(tiles[0], bearing)).collect();
        for part in &mut hit.parts {
            part.amount = world.rules().combat.turned_missile_damage.of(part.amount);
        }
        let marks = world.room_mut().new_missile(Source::Potion(owner, potion), &way, next_tick, Ticks::ONE, &hit);
        telegraph::show_fairly(world, marks);
        world.emit_once(Event::MissilesTurned);
    }
}
