//! The session, driven by keys and a made-up clock.

mod advice;
mod catacombs;
mod clocks;
mod feel;
pub mod history;
pub mod hub;
mod keys;
mod layouts;
pub mod lobby;
mod operator;
pub mod party;
mod practice;
mod runs;
mod zoom;

use super::*;
use crate::rng::Seed;
use crate::rules::{Percent, Rgb};
use crate::run_file::Clock;
use crate::scenario::tests::Draft;
use crate::sim::Command;
use crate::term::{read_keys, rgb};
use crate::ui::{Preferences, Request, SMALLEST};

/// From the front of the title.
pub const TO_THE_OPTIONS: &str = "<up><up><up><enter>";
pub const TO_MORE: &str = "<up><enter>";

/// On 25 December 2026.
fn options(clock: Clock) -> Options {
    let usual = Options::default();
    Options { preferences: Preferences { clock, ..usual.preferences }, date: 1_798_200_000, ..usual }
}

fn session(launch: Launch, clock: Clock) -> Session {
    Session::new(Rules::built_in(), options(clock), None, launch, SMALLEST).unwrap()
}

fn on_seed(seed: u64, clock: Clock) -> Session {
    session(Launch::Run(Seeding::Chosen(Seed::from(seed)), None), clock)
}

fn staged(draft: Draft, clock: Clock) -> Session {
    session(Launch::Scenario(Box::new(draft.scenario())), clock)
}

const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

impl Session {
    pub fn keys(mut self, keys: &str) -> Self {
        self.type_keys(&read_keys(keys).unwrap());
        self
    }

    fn view(&self) -> View<'_> {
        self.stage.game().unwrap().view()
    }

    fn whole_world(&self) -> &crate::sim::World {
        &self.stage.game().unwrap().presentation().world
    }

    fn game(&mut self) -> &mut Game {
        self.stage.game_mut().unwrap()
    }

    fn hash(&self) -> u64 {
        self.stage.game().unwrap().presentation().world.checkpoint()
    }

    fn at(&self) -> [i32; 2] {
        self.view().player().body.at.into()
    }

    fn ticks(&self) -> u32 {
        self.view().elapsed().0
    }

    fn frame(&self) -> Picture {
        self.picture(self.size, Depth::True)
    }

    fn text(&self) -> String {
        self.frame().text()
    }

    fn tick(&mut self, command: Option<Command>) {
        let reply = self.game().force_tick(command);
        self.settle(reply);
    }

    fn ask(&mut self, request: Request) {
        let reply = self.answer_screen(request);
        self.settle(reply);
    }

    /// Wakes whenever the session asks to, as a transport would.
    fn run_until(&mut self, end: Duration) {
        while let Some(wake) = self.next_wake(Duration::ZERO).filter(|&wake| wake <= end) {
            self.advance(wake);
        }
        self.advance(end);
    }

    fn press_at(&mut self, now: Duration, key: impl Into<Press>) {
        self.run_until(now);
        self.input(Input::Press(key.into()), now);
    }
}
