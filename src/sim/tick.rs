//! The order within a tick:
//!
//! 1. Swaps (rolls, brews, and trading places with an ally), before anything else.
//! 2. Moves, fastest actor first; at equal Speed, by class.
//! 3. Bombs, missiles and the orb fly; waiting potions, zones, traps, the terrain and timers act.
//! 4. Statuses tick and expire.
//! 5. Drops, waves and doors.
//!
//! Last of all enemies begin their wind-ups, so that a mark is aimed and timed by what a player is about to see.

use std::cmp::Reverse;

use smallvec::SmallVec;

use crate::grid::Point;
use crate::rules::{Class, MOST_HEROES};
use crate::sim::actor::{ActorId, Controller};
use crate::sim::combat::triggers::{run_timers, run_triggers};
use crate::sim::combat::{
    bomb, doors, drift, effects, ground, hazards, interrupt, knockback, orb, status, storm, terrain, traps, waiting,
};
use crate::sim::command::{Command, Commands, Refusal};
use crate::sim::event::Event;
use crate::sim::hero::HeroId;
use crate::sim::room::Stake;
use crate::sim::run::{party, pickups, region, rooms, score, waves};
use crate::sim::side_rooms::events;
use crate::sim::world::{Outcome, World};
use crate::sim::{ai, catacombs, deals, execute};

enum Action {
    Execute(Command),
    /// The next stroke of a wind-up.
    Land,
    /// Wherever its gait takes it.
    Roam,
}

struct Turn {
    actor: ActorId,
    action: Action,
    speed: i32,
    class: Option<Class>,
    is_forfeit: bool,
}

type Turns = SmallVec<[Turn; 8]>;

impl World {
    /// Once the run has an outcome, nothing more happens.
    pub fn tick(&mut self, commands: impl Into<Commands>) -> Vec<Event> {
        self.run_a_tick(commands.into())
    }

    fn run_a_tick(&mut self, Commands(commands): Commands) -> Vec<Event> {
        if self.outcome().is_some() {
            return Vec::new();
        }
        let mut stood_on = [Point::default(); MOST_HEROES];
        self.heroes().for_each(|hero| stood_on[hero.index()] = self[hero.actor()].body.at);
        effects::change_kinds(self);
        let mut turns = gather_turns(self, &commands);
        take_turns(self, &mut turns);
        // Whoever has walked out is beyond all harm.
        if matches!(self.outcome(), None | Some(Outcome::Died(_))) {
            let_the_room_act(self);
        }
        interrupt::call_off_the_dead(self);
        if self.outcome().is_none() {
            move_the_run_on(self, &stood_on);
            ai::begin_wind_ups(self);
        }
        self.advance_clock();
        if self.outcome().is_none() {
            catacombs::on_time_passed(self);
            run_triggers(self);
        }
        self.room_mut().lay_the_dead_to_rest();
        self.take_events()
    }
}

fn gather_turns(world: &mut World, commands: &[Option<Command>]) -> Turns {
    let (mut turns, now) = (Turns::new(), world.now());
    for id in world.room().active_ids() {
        let command = world.as_hero(id).and_then(|hero| *commands.get(hero.index())?);
        if command.is_some() && world[id].free_at > now {
            world.emit(Event::Refused { actor: id, why: Refusal::Busy });
        }
        let actor = world.actor_mut(id);
        let (is_alive, is_free) = (actor.is_alive(), actor.free_at <= now);
        let action = match &mut actor.controller {
            _ if !is_alive => None,
            Controller::Ai(ai) if ai.wind_up.is_some_and(|wind_up| wind_up.lands == now) => Some(Action::Land),
            _ if !is_free => None,
            Controller::Hero => command.map(Action::Execute),
            Controller::Script(lines) => lines.pop_front().map(Action::Execute),
            Controller::Ai(_) => Some(Action::Roam),
        };
        if let Some(action) = action {
            let class = match action {
                Action::Execute(command) => execute::class_of(world, id, command),
                Action::Land => world[id].move_in_hand(world.rules()).map(|in_hand| in_hand.class),
                Action::Roam => Some(Class::Step),
            };
            let speed = world[id].initiative_on(world.rules(), now);
            turns.push(Turn { actor: id, action, speed, class, is_forfeit: false });
        }
    }
    turns
}

fn take_turns(world: &mut World, turns: &mut [Turn]) {
    let rank = |turn: &Turn| (turn.class.is_some(), Reverse(turn.speed));
    turns.sort_by_key(|turn| (rank(turn), turn.class));
    for equals in turns.chunk_by_mut(|a, b| rank(a) == rank(b)) {
        // Settled before any of them moves: whoever is killed by an equal still makes its move.
        equals.iter_mut().for_each(|turn| turn.is_forfeit = !world[turn.actor].is_alive());
        for turn in equals.iter().filter(|turn| !turn.is_forfeit) {
            match turn.action {
                Action::Execute(command) => execute::execute(world, turn.actor, command),
                Action::Land => ai::land_wind_up(world, turn.actor),
                Action::Roam => ai::roam(world, turn.actor),
            }
        }
    }
    interrupt::call_off_the_dead(world);
}

fn let_the_room_act(world: &mut World) {
    run_triggers(world);

    bomb::fly_all(world);
    waiting::tick_all(world);
    orb::fly_all(world);
    hazards::spring_all(world);
    storm::tick_all(world);
    traps::arm_all(world);
    terrain::spread_and_fade(world);
    region::act(world);
    drift::run_belts(world);
    ground::act_on_all(world);
    run_timers(world);
    run_triggers(world);

    status::tick_all(world);
    run_triggers(world);
    if world.room().features().pits && world.rules().edition().drops_within_the_tick() {
        world.room().active_ids().for_each(|id| knockback::drop_if_unsupported(world, id));
    }
}

/// `stood_on` is where each hero began the tick.
fn move_the_run_on(world: &mut World, stood_on: &[Point]) {
    let new_tile =
        |world: &World, hero: HeroId| Some(world[hero.actor()].body.at).filter(|&at| at != stood_on[hero.index()]);
    score::keep(world);
    for hero in world.living_heroes() {
        let has_moved = new_tile(world, hero).is_some();
        pickups::take_those_underfoot(world, hero, has_moved);
        if has_moved {
            catacombs::on_step(world, hero);
            deals::on_step(world, hero);
        }
    }
    if let Some(stake) = waves::advance(world) {
        catacombs::on_fight_won(world, stake);
        doors::refresh(world);
        if stake == Stake::Room {
            rooms::beat_room(world);
        }
    }
    events::judge(world);
    party::look_after(world);
    // An exit takes only someone who has just come onto it, and not one under whom it has opened.
    if world.living_heroes().any(|hero| new_tile(world, hero).is_some_and(|at| rooms::use_exit(world, at))) {
        catacombs::on_new_room(world);
    }
    run_triggers(world);
    score::judge_goal(world);
}
