//! The order within a tick:
//!
//! 1. Swaps (rolls, brews, and trading places with an ally), before anything else.
//! 2. Moves, fastest actor first; at equal Speed, by class.
//! 3. Bombs, missiles and the orb fly; zones, traps and the terrain act.
//! 4. Statuses tick and expire.
//! 5. Drops, waves and doors.
//!
//! Last of all enemies begin their wind-ups, so that a mark is aimed and timed by what the player is about to see.

use std::cmp::Reverse;

use super::actor::{ActorId, Controller};
use super::command::{Command, Refusal};
use super::event::Event;
use super::world::{Outcome, World};
use crate::rules::{Class, Ticks};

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
}

impl World {
    /// Runs one tick. Once the run has an outcome, nothing more happens.
    pub fn tick(&mut self, command: Option<Command>) -> Vec<Event> {
        if self.outcome.is_some() {
            return Vec::new();
        }
        let stood_on = self.player().body.at;
        let turns = self.gather_turns(command);
        self.take_turns(turns);
        // Whoever has walked out is beyond all harm.
        if matches!(self.outcome, None | Some(Outcome::Died(_))) {
            self.let_the_room_act();
        }

        self.call_off_the_dead();
        if self.outcome.is_none() {
            self.keep_score();
            self.pick_up_prizes(self.player().body.at != stood_on);
            self.run_waves();
            self.use_exits(stood_on);
            self.run_triggers();
            self.judge_goal();
            self.begin_wind_ups();
        }
        self.now += Ticks::ONE;
        if self.outcome.is_none() {
            self.advance_night();
            self.run_triggers();
        }
        self.events_seen = 0;
        std::mem::take(&mut self.events)
    }

    fn let_the_room_act(&mut self) {
        self.run_triggers();

        self.fly_bombs();
        self.fly_orb();
        self.spring_hazards();
        self.gather_storms();
        self.arm_traps();
        self.age_terrain();
        self.feel_the_ground();
        self.run_triggers();

        self.tick_statuses();
        self.run_triggers();
    }

    fn gather_turns(&mut self, command: Option<Command>) -> Vec<Turn> {
        let (mut turns, now) = (Vec::new(), self.now);
        if command.is_some() && self.player().free_at > now {
            self.emit(Event::Refused { actor: ActorId::PLAYER, why: Refusal::Busy });
        }
        for id in self.ids() {
            let actor = self.actor(id);
            let (is_alive, is_free) = (actor.is_alive(), actor.free_at <= now);
            let action = match &mut actor.controller {
                _ if !is_alive => None,
                Controller::Ai(ai) if ai.lands_on(now) => Some(Action::Land),
                _ if !is_free => None,
                Controller::Player => command.map(Action::Execute),
                Controller::Script(lines) => lines.pop_front().map(Action::Execute),
                Controller::Ai(_) => Some(Action::Roam),
            };
            if let Some(action) = action {
                let class = match action {
                    Action::Execute(command) => self.class_of(id, command),
                    Action::Land => self.class_of_wind_up(id),
                    Action::Roam => Some(Class::Step),
                };
                turns.push(Turn { actor: id, action, speed: self[id].initiative_on(&self.rules, now), class });
            }
        }
        turns
    }

    fn take_turns(&mut self, mut turns: Vec<Turn>) {
        let rank = |turn: &Turn| (turn.class.is_some(), Reverse(turn.speed));
        turns.sort_by_key(|turn| (rank(turn), turn.class));
        for equals in turns.chunk_by(|a, b| rank(a) == rank(b)) {
            // Settled before any of them moves: whoever is killed by an equal still makes its move.
            let living: Vec<&Turn> = equals.iter().filter(|turn| self[turn.actor].is_alive()).collect();
            for turn in living {
                match turn.action {
                    Action::Execute(command) => self.execute(turn.actor, command),
                    Action::Land => self.land_wind_up(turn.actor),
                    Action::Roam => self.roam(turn.actor),
                }
            }
        }
        self.call_off_the_dead();
    }
}
