//! Terrain that fires: on a rhythm, or at what it sees.

use super::{telegraph, terrain};
use crate::grid::{Dir, Point};
use crate::rules::{Hit, Rhythm, Tick, Ticks, Tile};
use crate::sim::event::Source;
use crate::sim::room::{Form, Mark};
use crate::sim::world::World;

/// Rhythms start as the room is entered, so a trap room is the same whenever it is reached.
pub fn arm_all(world: &mut World) {
    if world.room().traps().is_empty() {
        return;
    }
    let (rules, age) = (world.shared_rules(), world.room().entered().until(world.now()).0);
    for index in 0..world.room().traps().len() {
        let trap = &world.room().traps()[index];
        let Some(rhythm) = &rules.terrain[trap.kind.terrain].rhythm else { continue };
        if rhythm.watches {
            shoot_on_sight(world, index, rhythm);
        } else if age % rhythm.period.0 == (rhythm.beat * usize::from(trap.kind.beat)).0 % rhythm.period.0 {
            let (form, origin, tiles) = match rhythm.reach {
                0 => (Form::Trap, None, trap.tiles.clone()),
                _ => (Form::Jet, Some(trap.tiles[0]), lines_of_fire(world, trap.tiles[0], rhythm).concat()),
            };
            let mark =
                Mark::new(Source::Trap(trap.kind.terrain), form, tiles, fires_at(world, rhythm), hit_of(world, rhythm));
            telegraph::show(world, Mark { origin, ..mark.lingering(rhythm.lingers) });
        }
    }
}

fn fires_at(world: &World, rhythm: &Rhythm) -> Tick {
    world.now() + telegraph::long_enough(world, rhythm.warning)
}

fn hit_of(world: &World, rhythm: &Rhythm) -> Hit {
    let application = rhythm.status.map(|status| world.rules().chemistry.usual_application(status));
    Hit { applications: application.into_iter().collect(), ..Hit::plain(rhythm.element, rhythm.damage) }
}

fn lines_of_fire(world: &World, from: Point, rhythm: &Rhythm) -> [Vec<Point>; 4] {
    Dir::STRAIGHT.map(|dir| world.room().flight(from, dir.offset()).take(rhythm.reach as usize).collect())
}

fn shoot_on_sight(world: &mut World, index: usize, rhythm: &Rhythm) {
    let (room, now) = (world.room(), world.now());
    let (trap, heroes) = (&room.traps()[index], || room.party().map(|hero| hero.body.at));
    let from = trap.tiles[0];
    if now < trap.loaded || heroes().all(|at| from.x != at.x && from.y != at.y) {
        return;
    }
    let sees_a_hero = |way: &Vec<Point>| {
        way.iter().take_while(|&&tile| room.cloud(tile, now).is_none()).any(|&tile| heroes().any(|at| at == tile))
    };
    if let Some(way) = lines_of_fire(world, from, rhythm).into_iter().find(sees_a_hero) {
        let (source, fired, hit) = (Source::Trap(trap.kind.terrain), fires_at(world, rhythm), hit_of(world, rhythm));
        let marks = world.room_mut().new_missile(source, &way, fired, Ticks::ONE, &hit);
        telegraph::show_fairly(world, marks);
        world.room_mut().reload_trap(index, now + rhythm.period);
    }
}

/// What is only doused for now is stilled too.
pub fn still_all(world: &mut World) {
    let kinds = &world.rules().terrain;
    let stilled = |(at, tile): (Point, &Tile)| {
        let rule = &kinds[tile.terrain];
        let rhythm = rule.rhythm.as_ref().or_else(|| kinds[rule.fades.as_ref()?.to.get()].rhythm.as_ref())?;
        Some((at, rhythm.stilled.get()))
    };
    terrain::change(world, world.room().tiles().iter().filter_map(stilled).collect());
}
