//! Keys and elapsed time in, ticks run, frames out. The local terminal, `crowfoot screen` and the tests all drive
//! this, and it knows none of them: it never reads a clock, so every call says what time it is.

mod game;
mod guard;
mod hands;
mod metronome;
mod order;
mod playing;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Size;

use self::game::Game;
use crate::dungeon::Setup;
use crate::rng::{Seed, Stream};
use crate::rules::{Pair, Percent, Rules};
use crate::scenario::Scenario;
use crate::sim::World;
use crate::term::{Frame, Input, Key, Press, Typed};
use crate::ui::screens::{
    Afterwards, Brewing, Ending, Help, Map, Pause, PauseChoice, Preferences, Reply, Scroll, Title, TitleChoice,
    draw_too_small,
};
use crate::ui::{Canvas, Clock, SMALLEST, play};

pub struct Options {
    pub preferences: Preferences,
    /// The speed of the real-time clock.
    pub tempo: Percent,
    pub start: Pair,
    /// Where random seeds come from.
    pub entropy: u64,
}

/// What is shown first.
pub enum Opening {
    Title,
    /// With no seed, a random one.
    Run(Option<Seed>),
    Scenario(Box<Scenario>),
}

/// A screen that covers the game, or the title, and stops the world.
enum Cover {
    Brewing(Brewing),
    Map(Map),
    Scroll(Scroll),
    Help(Help),
    Pause(Pause),
    Ending(Ending),
}

pub struct Session {
    rules: Arc<Rules>,
    options: Options,
    seeds: Stream,
    size: Size,
    now: Duration,
    reports_releases: bool,
    title: Title,
    game: Option<Game>,
    /// The last is on top.
    covers: Vec<Cover>,
    is_over: bool,
}

impl Session {
    pub fn new(rules: Arc<Rules>, options: Options, opening: Opening, size: Size) -> Self {
        let mut session = Self {
            rules,
            seeds: Stream::from_entropy(options.entropy),
            options,
            size,
            now: Duration::ZERO,
            reports_releases: false,
            title: Title::default(),
            game: None,
            covers: Vec::new(),
            is_over: false,
        };
        match opening {
            Opening::Title => {}
            Opening::Run(seed) => session.start_run(seed),
            Opening::Scenario(mut scenario) => {
                session.start(scenario.world.clone(), false);
                session.game.iter_mut().for_each(|game| game.follow(&mut scenario));
                session.notice_the_end();
            }
        }
        session
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    fn start_run(&mut self, seed: Option<Seed>) {
        let is_random = seed.is_none();
        let seed = seed.unwrap_or_else(|| Seed::spoken(&self.rules.descent.seed_words, &mut self.seeds));
        let setup = Setup { seed, difficulty: self.options.preferences.difficulty, start: self.options.start };
        self.start(World::new(Arc::clone(&self.rules), setup), is_random);
    }

    fn start(&mut self, world: World, hides_seed: bool) {
        self.covers.clear();
        self.game = Some(Game::new(world, self.options.preferences.clock, self.options.tempo, hides_seed, self.now));
    }

    fn retry(&mut self) {
        if let Some(game) = self.game.take() {
            self.start(game.beginning, false);
        }
    }

    fn leave_for_the_title(&mut self) {
        self.covers.clear();
        self.game = None;
    }

    fn is_too_small(&self) -> bool {
        self.size.width < SMALLEST.width || self.size.height < SMALLEST.height
    }

    pub fn resize(&mut self, size: Size) {
        self.size = size;
        if self.is_too_small() {
            self.pause();
        }
    }

    /// For when the player cannot be watching. The turn clock is waiting anyway.
    pub fn pause(&mut self) {
        if self.covers.is_empty() && self.game.as_ref().is_some_and(|game| game.clock == Clock::Realtime) {
            self.cover(Cover::Pause(Pause::default()));
        }
    }

    fn cover(&mut self, cover: Cover) {
        self.game.iter_mut().for_each(Game::let_go);
        self.covers.push(cover);
    }

    /// The game, if nothing is stopping it.
    fn running(&mut self) -> Option<&mut Game> {
        let is_stopped = !self.covers.is_empty() || self.is_too_small();
        self.game.as_mut().filter(|_| !is_stopped)
    }

    /// Lets time pass.
    pub fn advance(&mut self, now: Duration) {
        self.now = now;
        match self.running() {
            Some(game) => game.advance(now),
            None => self.game.iter_mut().for_each(|game| game.hold(now)),
        }
        self.notice_the_end();
    }

    /// When `advance` next has something to do. With none, nothing changes until there is input.
    pub fn next_wake(&mut self) -> Option<Duration> {
        self.running()?.next_wake()
    }

    fn notice_the_end(&mut self) {
        if self.covers.is_empty() && self.game.as_ref().is_some_and(|game| game.view().outcome().is_some()) {
            self.cover(Cover::Ending(Ending::default()));
        }
    }

    pub fn input(&mut self, input: Input, now: Duration) {
        self.advance(now);
        match input {
            Input::Releases => self.reports_releases = true,
            Input::FocusLost => self.pause(),
            Input::Release(key) => self.game.iter_mut().for_each(|game| game.hands.release(key)),
            Input::Press(Press { key: Key::Ctrl('c'), .. }) => self.is_over = true,
            Input::Press(_) | Input::Repeat(_) if self.is_too_small() => {}
            Input::Press(press) => self.press(press, false),
            Input::Repeat(press) => self.press(press, true),
        }
        self.notice_the_end();
    }

    /// Plays written keys, with no clock: each is deliberate, and every animation has finished afterwards.
    pub fn type_keys(&mut self, keys: &[Typed]) {
        for &typed in keys {
            let is_timed = self.game.as_ref().is_some_and(|game| game.clock == Clock::Realtime);
            match typed {
                Typed::Press(press) if is_timed => self.input(Input::Press(press), self.now),
                Typed::Press(press) => self.input(Input::Press(press), self.now + Duration::from_secs(1)),
                Typed::Tick if is_timed => self.advance(self.now + metronome::period(self.options.tempo)),
                Typed::Tick => self.running().into_iter().for_each(|game| drop(game.tick(None))),
            }
            self.notice_the_end();
        }
        self.game.iter_mut().for_each(Game::finish_animations);
    }

    fn press(&mut self, press: Press, is_repeat: bool) {
        if let Some(cover) = self.covers.pop() {
            self.press_on(cover, press);
        } else if let Some(game) = &mut self.game {
            game.hands.reports_releases = self.reports_releases;
            if let Some(cover) = game.press(press, is_repeat) {
                self.cover(cover);
            }
        } else {
            match self.title.press(press, &mut self.options.preferences) {
                Reply::Chose(TitleChoice::NewRun) => self.start_run(None),
                Reply::Chose(TitleChoice::Help) => self.cover(Cover::Help(Help::default())),
                Reply::Chose(TitleChoice::Quit) => self.is_over = true,
                Reply::Stay | Reply::Close => {}
            }
        }
    }

    /// The cover has been taken off, and is put back unless the key is done with it.
    fn press_on(&mut self, mut cover: Cover, press: Press) {
        let stays = match (&mut cover, &mut self.game) {
            (Cover::Help(help), _) => help.press(press) == Reply::Stay,
            (Cover::Scroll(scroll), _) => scroll.press(press) == Reply::Stay,
            (Cover::Brewing(brewing), Some(game)) => brewing.press(press, game.view()).then(|brew| game.brew(brew)),
            (Cover::Map(map), Some(game)) => map.press(press, game.view()).then(|to| game.travel(to)),
            (Cover::Pause(pause), _) => pause.press(press).then(|choice| match choice {
                PauseChoice::Help => self.covers.extend([Cover::Pause(Pause::default()), Cover::Help(Help::default())]),
                PauseChoice::Retry => self.retry(),
                PauseChoice::Title => self.leave_for_the_title(),
                PauseChoice::Quit => self.is_over = true,
            }),
            (Cover::Ending(ending), Some(game)) => {
                ending.press(press, game.moments.len()).then(|choice| match choice {
                    Afterwards::Retry => self.retry(),
                    Afterwards::NewRun => self.start_run(None),
                    Afterwards::Title => self.leave_for_the_title(),
                })
            }
            (_, None) => false,
        };
        if stays {
            self.covers.push(cover);
        }
    }

    pub fn frame(&self) -> Frame {
        let mut canvas = Canvas::new(self.size);
        match (self.covers.last(), &self.game) {
            _ if self.is_too_small() => draw_too_small(&mut canvas),
            (Some(Cover::Help(help)), _) => help.draw(&mut canvas, &self.rules),
            (Some(Cover::Scroll(scroll)), _) => scroll.draw(&mut canvas),
            (_, None) => self.title.draw(&mut canvas, &self.rules, self.options.preferences),
            (None, Some(game)) => play::draw(&mut canvas, game.scene()),
            (Some(Cover::Brewing(brewing)), Some(game)) => brewing.draw(&mut canvas, game.view(), game.target()),
            (Some(Cover::Map(map)), Some(game)) => map.draw(&mut canvas, game.view()),
            (Some(Cover::Ending(ending)), Some(game)) => {
                ending.draw(&mut canvas, game.scene_before(ending.rewound), game.view())
            }
            (Some(Cover::Pause(pause)), Some(game)) => {
                play::draw(&mut canvas, game.scene());
                pause.draw(&mut canvas);
            }
        }
        canvas.finish()
    }
}
