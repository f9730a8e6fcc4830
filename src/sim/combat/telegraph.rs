//! Showing a new mark, for long enough that every hero under it can get out.

use crate::grid::{Dir, Point, Square};
use crate::rules::{Tick, Ticks};
use crate::sim::actor::Actor;
use crate::sim::event::Event;
use crate::sim::room::{Mark, Passage};
use crate::sim::world::World;

pub fn show(world: &mut World, mark: Mark) {
    world.emit(Event::Marked { source: mark.source, tiles: mark.tiles.clone(), lands: mark.lands, until: mark.until });
    let shown = world.now();
    world.room_mut().add_marks([Mark { shown, ..mark }]);
}

/// Shows the marks of one attack, all put off for as long as the slowest hero needs. Returns the delay.
pub fn show_fairly(world: &mut World, marks: Vec<Mark>) -> Ticks {
    let needed = |hero, mark: &Mark| earliest_fair_landing(world, hero, mark).map(|fair| mark.lands.until(fair));
    let delays = world.room().party().flat_map(|hero| marks.iter().filter_map(move |mark| needed(hero, mark)));
    let delay = delays.max().unwrap_or_default();
    for mark in marks {
        show(world, Mark { lands: mark.lands + delay, until: mark.until + delay, ..mark });
    }
    delay
}

/// A warning, made no shorter than the difficulty allows.
pub fn long_enough(world: &World, warning: Ticks) -> Ticks {
    warning.max(world.difficulty().shortest_mark)
}

/// The first tick by which a hero could have finished the action in hand and then stepped or rolled clear.
fn earliest_fair_landing(world: &World, hero: &Actor, mark: &Mark) -> Option<Tick> {
    let (rules, room) = (world.rules(), world.room());
    if !room.is_aimed_at(mark, hero) || !mark.tiles.contains(&hero.body.at) || !hero.may_move(rules) {
        return None;
    }
    let next_tick = world.now() + Ticks::ONE;
    let by_steps = steps_out_of(world, hero, &mark.tiles)
        .and_then(|steps| hero.strides(rules, next_tick).nth(steps - 1))
        .map(|last| if room.steps_first(hero, mark, last) { last } else { last + Ticks::ONE });
    let has_room = Dir::ALL.into_iter().any(|dir| world.roll_landing(hero.id, hero.body, dir).is_some());
    let by_roll = has_room.then(|| next_tick.max(hero.free_at).max(hero.roll_ready));
    by_steps.into_iter().chain(by_roll).min()
}

fn steps_out_of(world: &World, hero: &Actor, tiles: &[Point]) -> Option<usize> {
    let mut seen = vec![hero.body.at];
    let mut edge = 0..1;
    for steps in 1..=world.rules().combat.marks.longest_escape as usize {
        for index in edge.clone() {
            let from = seen[index];
            for dir in Dir::ALL {
                let to = from + dir;
                if !seen.contains(&to) && world.room().passage(hero.id, Square::tile(from), dir) == Passage::Open {
                    if !tiles.contains(&to) {
                        return Some(steps);
                    }
                    seen.push(to);
                }
            }
        }
        edge = edge.end..seen.len();
    }
    None
}
