//! A region's own rule, where it is something that comes round again and again in a fight.

use crate::grid::{Dir, Point, Square};
use crate::rules::{Change, RegionRule, Ticks};
use crate::sim::actor::Side;
use crate::sim::combat::{drift, status, terrain};
use crate::sim::world::World;

/// How far from an enemy something sprouts.
const SPROUTS_WITHIN: i32 = 2;

/// The next time that the rule will act.
#[derive(Clone, Copy, Debug)]
pub struct Turn<'a> {
    pub change: &'a Change,
    /// How many there have been in this room.
    pub count: usize,
    pub due_in: Ticks,
}

impl Turn<'_> {
    pub fn wind(self) -> Dir {
        Dir::E.turned(2 * (self.count % 4) as i32)
    }
}

pub fn rule(world: &World) -> Option<&RegionRule> {
    world.rules().descent[world.progress()?.this_level().rule?].rule.as_deref()
}

pub fn next_turn(world: &World) -> Option<Turn<'_>> {
    let cycle = rule(world)?.cycle.as_ref().filter(|_| world.room().fight().is_on())?;
    let (age, every) = (world.room().entered().until(world.now()).0, cycle.every.0);
    Some(Turn { change: &cycle.change, count: (age / every) as usize, due_in: Ticks(every - 1 - age % every) })
}

pub fn act(world: &mut World) {
    let Some(turn) = next_turn(world).filter(|turn| turn.due_in == Ticks(0)) else { return };
    let room = world.room();
    match *turn.change {
        Change::Spread { ref from, ref to, radius } => {
            let sources = room.tiles().points().filter(|&tile| room.terrain_id(tile) == from.get());
            let mut tiles: Vec<Point> = sources.flat_map(|tile| room.blast(Square::tile(tile), radius.0)).collect();
            tiles.sort_unstable();
            tiles.dedup();
            terrain::cover_bare_floor(world, &tiles, to.get());
        }
        Change::Sprout { terrain: ref sprout, count } => {
            let mut dice = world.stream("sprouts", turn.count);
            let spot = |body: Square| {
                let mut tiles = room.blast(body, SPROUTS_WITHIN);
                tiles.retain(|&tile| room.is_bare_floor(tile));
                dice.pick(&tiles).copied()
            };
            let bodies = room.living(Side::Enemy).take(count.0 as usize).map(|enemy| enemy.body);
            terrain::cover_bare_floor(world, &Vec::from_iter(bodies.filter_map(spot)), sprout.get());
        }
        Change::Gust(tiles) => drift::carry(world, room.ids().collect(), turn.wind(), tiles.0),
        Change::Steep(ref statuses) => {
            let Some(&steeped) = statuses.iter().cycle().nth(turn.count) else { return };
            for id in room.living_ids(Side::Enemy) {
                status::apply_usual(world, id, steeped);
            }
        }
    }
}
