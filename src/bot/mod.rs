//! A player made of code. It reads only the `View` and sends only `Command`s.

mod brewing;
mod danger;
mod expedition;
mod fight;
mod journey;
mod random;
mod secrets;
mod skill;
#[cfg(test)]
mod tests;

pub use journey::{Destination, Journey};
pub use random::any_command;
pub use skill::Skill;

use self::danger::Danger;
use crate::rng::Seed;
use crate::rules::{Tick, Ticks};
use crate::sim::{Command, Event, View, World};

/// A bot that has been this long in one room is getting nowhere, and gives up.
const PATIENCE: Ticks = Ticks(6000);

#[derive(Clone, Debug)]
pub struct Bot {
    /// Its own, for its reactions and mistakes.
    seed: Seed,
    skill: Skill,
    uses_potions: bool,
    /// The percentage of its commands that are random ones.
    fumbles: i32,
    journey: Option<Journey>,
}

impl Bot {
    pub fn new(seed: Seed, skill: Skill, uses_potions: bool) -> Self {
        Self { seed, skill, uses_potions, fumbles: 0, journey: None }
    }

    pub fn fumbling(self, percent: i32) -> Self {
        Self { fumbles: percent, ..self }
    }

    /// Plays until the run ends or stalls, showing `watch` each command and what came of its tick.
    pub fn play(&mut self, world: &mut World, mut watch: impl FnMut(Option<Command>, &World, &[Event])) {
        let mut entered: Tick = world.view().now();
        while world.view().outcome().is_none() && entered.until(world.view().now()) < PATIENCE {
            let command = self.decide(world.view());
            let events = world.tick(command);
            if events.contains(&Event::EnteredRoom) {
                entered = world.view().now();
            }
            watch(command, world, &events);
        }
    }

    /// Nothing while the player is busy.
    pub fn decide(&mut self, view: View) -> Option<Command> {
        if !view.player_is_free() {
            return None;
        }
        let mut dice = self.seed.stream("fumbles", &[view.now().0 as usize]);
        if dice.chance(self.fumbles) {
            self.journey = None;
            return Some(any_command(&mut dice, view));
        }
        let danger = Danger::new(view, |mark| self.skill.reading_of(&self.seed, view, mark));
        let wishes = if view.is_in_a_fight() {
            self.journey = None;
            fight::wishes(view, self.uses_potions, self.skill)
        } else {
            self.between_fights(view)
        };
        Some(danger.first_safe(wishes))
    }

    fn between_fights(&mut self, view: View) -> Vec<Command> {
        if !view.offer().is_empty() {
            self.journey = None;
            return vec![Command::Choose(0)];
        }
        if let Some(deal) = expedition::deal(view) {
            self.journey = None;
            return vec![deal];
        }
        if let Some(wishes) = secrets::wishes(view).filter(|_| self.uses_potions) {
            self.journey = None;
            return wishes;
        }
        let chores = (self.uses_potions && self.skill.bothers_to_brew(&self.seed, view))
            .then(|| brewing::improve_belt(view))
            .flatten();
        if self.journey.as_ref().is_none_or(|journey| journey.is_over(view)) {
            self.journey = expedition::destination(view).or_else(|| Destination::deeper(view)).map(Journey::new);
        }
        let onwards = self.journey.as_mut().map(|journey| journey.wishes(view));
        fight::heal(view).into_iter().chain(chores).chain(onwards.unwrap_or_default()).collect()
    }
}
