//! The end of a combo, points for time, and the goal of a fixed room.

use super::waves;
use crate::rules::{Tick, Ticks};
use crate::sim::event::Source;
use crate::sim::world::{Ending, Outcome, Task, World};

pub fn keep(world: &mut World) {
    let now = world.now();
    for hero in world.heroes() {
        let (state, actor) = world.hero_and_actor(hero);
        if state.combo().hits > 0 && state.combo().ends <= now {
            state.break_combo(actor);
        }
    }
    let age = world.room().entered().until(now).0;
    if age > 0 && age.is_multiple_of(Ticks::SECOND.0) {
        let rules = world.shared_rules();
        let points = world.room_mut().fight_mut().pay_for_a_second(&rules.combat.score);
        world.add_score(points);
    }
}

pub fn judge_goal(world: &mut World) {
    let (Some(goal), room) = (world.goal(), world.room()) else { return };
    let is_late = goal.within.is_some_and(|within| Tick(0) + within <= world.now());
    let is_met = match goal.to {
        Task::Reach => room.party().any(|hero| room.terrain_id(hero.body.at) == world.rules().terrain.stairs),
        Task::Clear => waves::is_clear(world),
        Task::Survive => is_late,
    };
    if is_met {
        world.end(Outcome::Won(Ending::Escaped));
    } else if is_late {
        world.end(Outcome::Died(Source::Time));
    }
}
