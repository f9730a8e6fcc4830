//! Keys and elapsed time in, ticks run, frames out. The local terminal, `crowfoot screen` and the tests all drive
//! this, and it knows none of them: it never reads a clock, so every call says what time it is.

mod autosave;
mod discoveries;
mod export;
mod game;
mod ghost;
mod screen_stack;

mod hosted;
mod hub;
mod input;
mod launch;
mod lobby;
mod mouse;
mod terminal_io;
mod tick_timer;

mod playing;
mod presentation;
mod replay;
mod rewind;
mod spectator;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

pub use export::{film, still};
pub use launch::{Launch, LaunchError, NamedRun, Rival, Seeding};
pub use lobby::{Lobby, Seat};
use ratatui::layout::Size;
pub use terminal_io::{BLOCKED, TerminalIo};

use self::game::Game;
use self::lobby::RaceStart;
use self::replay::Replay;
use self::screen_stack::Screen;
use self::spectator::Spectator;
use crate::dungeon::Setup;
use crate::rng::{Seed, Stream};
use crate::rules::{Pair, Percent, Rules};
use crate::run_file::{Category, Clock, Header, Origin};
use crate::sim::{Outcome, View};
use crate::store::{Profile, Store};
use crate::term::{Frame, Input, Key, Press, Typed};
use crate::ui::screens::{DealScreen, EndScreen, LobbyScreen, Offer, Pause, Preferences, Reply, Title, draw_too_small};
use crate::ui::{Canvas, Cue, ReplayKey, SMALLEST, Settings, play};

pub struct Options {
    pub preferences: Preferences,
    /// The speed of the real-time clock.
    pub tempo: Percent,
    pub start: Pair,
    /// Where random seeds come from.
    pub entropy: u64,
    /// As the session begins, in seconds since 1970.
    pub date: i64,
    pub settings: Settings,
    pub profile: Profile,
    /// On a server.
    pub seat: Option<Seat>,
}

impl Default for Options {
    fn default() -> Self {
        let Setup { mode, difficulty, start, .. } = Setup::new(Seed::from(0));
        Self {
            preferences: Preferences { mode, clock: Clock::Turn, difficulty },
            tempo: Percent::WHOLE,
            start,
            entropy: 0,
            date: 0,
            settings: Settings::default(),
            profile: Profile::default(),
            seat: None,
        }
    }
}

impl Options {
    pub fn for_player(settings: Settings, profile: Profile) -> Self {
        let usual = Self::default();
        Self {
            preferences: Preferences { clock: settings.clock, ..usual.preferences },
            tempo: Percent(settings.tempo.0),
            start: profile.start.unwrap_or(usual.start),
            settings,
            profile,
            ..usual
        }
    }

    /// So that a retry, or a race against a run's ghost, is in the same category.
    pub fn adopt(&mut self, header: &Header) {
        let Category { mode, clock, difficulty, tempo, .. } = header.category;
        (self.preferences, self.tempo, self.start) =
            (Preferences { mode, clock, difficulty }, Percent(tempo), header.setup().start);
    }
}

enum Stage {
    Title(Title),
    Game(Box<Game>),
    Replay(Box<Replay>, NamedRun),
    Watching(Box<Spectator>),
}

impl Stage {
    fn game(&self) -> Option<&Game> {
        if let Self::Game(game) = self { Some(game) } else { None }
    }

    fn game_mut(&mut self) -> Option<&mut Game> {
        if let Self::Game(game) = self { Some(game) } else { None }
    }
}

pub struct Session {
    rules: Arc<Rules>,
    options: Options,
    /// With none, nothing is kept.
    store: Option<Store>,
    /// The text of the settings, while it could not be written.
    unsaved_settings: Option<String>,
    seeds: Stream,
    size: Size,
    now: Duration,
    reports_releases: bool,
    stage: Stage,
    /// The last is on top.
    screens: Vec<Screen>,
    /// A race that is being counted down, and when it begins.
    race_start: Option<(RaceStart, Duration)>,
    /// The lobby as it was left, to come back to from a replay or a live game.
    left_lobby: Option<LobbyScreen>,
    is_over: bool,
}

impl Session {
    pub fn new(
        rules: Arc<Rules>,
        options: Options,
        store: Option<Store>,
        launch: Launch,
        size: Size,
    ) -> Result<Self, LaunchError> {
        let mut session = Self {
            rules,
            seeds: Stream::from_entropy(options.entropy),
            options,
            store,
            unsaved_settings: None,
            size,
            now: Duration::ZERO,
            reports_releases: false,
            stage: Stage::Title(Title::new(None, false, None)),
            screens: Vec::new(),
            race_start: None,
            left_lobby: None,
            is_over: false,
        };
        session.open(launch)?;
        session.heed_the_lobby();
        Ok(session)
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    pub fn settings(&self) -> &Settings {
        &self.options.settings
    }

    /// What there has been to hear since the last call, each thing once.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        self.stage.game_mut().map(|game| std::mem::take(&mut game.cues).into_iter().collect()).unwrap_or_default()
    }

    /// Ends the session, and gives what its player should be told on the way out.
    pub fn close(mut self, now: Duration) -> Option<String> {
        self.stage.game_mut().into_iter().for_each(|game| game.pass_time(now, !self.screens.is_empty()));
        self.put_away(false)
    }

    /// Leaves the run being played, for now or for good. Returns a complaint if it could not be kept.
    fn put_away(&mut self, is_for_good: bool) -> Option<String> {
        let game = self.stage.game_mut()?;
        game.count_the_pause();
        let mut autosave = game.autosave.take()?;
        // Practice is never what `resume` is meant to bring back.
        let is_for_good = is_for_good || autosave.header.origin == Origin::Practice;
        autosave.close(self.store.as_ref()?, &game.presentation, is_for_good);
        if autosave.is_shelved {
            self.publish();
        }
        autosave.complaint()
    }

    /// Whatever goes wrong is explained on the title.
    fn go_to(&mut self, launch: Launch) {
        self.put_away(false);
        if let Err(why) = self.open(launch) {
            self.explain_on_title(&why.to_string());
        }
    }

    fn explain_on_title(&mut self, why: &str) {
        self.go_to(Launch::Title);
        if let Stage::Title(title) = &mut self.stage {
            title.explain(why);
        }
    }

    fn retry(&mut self) {
        self.put_away(true);
        if let Some((again, rules)) =
            self.stage.game().map(|game| (game.again.clone(), game.presentation.world.shared_rules()))
        {
            // A resumed run has its file's rules, which need not be the session's.
            let usual = std::mem::replace(&mut self.rules, rules);
            self.go_to(again);
            self.rules = usual;
        }
    }

    fn is_too_small(&self) -> bool {
        self.size.width < SMALLEST.width || self.size.height < SMALLEST.height
    }

    fn is_stopped(&self) -> bool {
        !self.screens.is_empty() || self.is_too_small()
    }

    pub fn resize(&mut self, size: Size) {
        self.size = size;
        if self.is_too_small() {
            self.pause();
        }
    }

    /// For when the player cannot be watching. The turn clock is waiting anyway.
    pub fn pause(&mut self) {
        if self.screens.is_empty() && self.stage.game().is_some_and(|game| game.presentation.clock == Clock::Realtime) {
            self.push_screen(Screen::Pause(Pause::default()));
        }
    }

    fn push_screen(&mut self, screen: Screen) {
        self.stage.game_mut().into_iter().for_each(Game::let_go);
        self.screens.push(screen);
    }

    /// Lets time pass.
    pub fn advance(&mut self, now: Duration) {
        let is_stopped = self.is_stopped();
        self.now = now;
        match &mut self.stage {
            Stage::Game(game) => {
                let settings = &self.options.settings;
                (game.is_lively, game.input.glides) = (!settings.reduced_motion, settings.glide);
                game.advance(now, is_stopped);
            }
            Stage::Replay(replay, _) if !is_stopped => replay.advance(now, !self.options.settings.reduced_motion),
            Stage::Replay(..) | Stage::Title(_) | Stage::Watching(_) => {}
        }
        self.settle();
    }

    /// When `advance` next has something to do. With none, nothing changes until there is input.
    pub fn next_wake(&self) -> Option<Duration> {
        match &self.stage {
            // A run's file is made just after its first frame, so that the frame does not wait for the disk.
            Stage::Game(game)
                if self.store.is_some() && game.autosave.as_ref().is_some_and(|autosave| !autosave.has_begun()) =>
            {
                Some(self.now)
            }
            _ if self.is_stopped() => self.next_count(),
            Stage::Game(game) => game.next_wake(),
            Stage::Replay(replay, _) => replay.next_wake(),
            Stage::Watching(spectator) => spectator.next_wake(),
            Stage::Title(_) => None,
        }
    }

    /// When the real-time clock next ticks, if it is running.
    pub fn next_tick(&self) -> Option<Duration> {
        self.stage.game().filter(|_| !self.is_stopped())?.next_tick()
    }

    /// The world being played in, if there is one.
    pub fn world(&self) -> Option<View<'_>> {
        self.stage.game().map(Game::view)
    }

    /// Whatever has happened is stored before any frame can show it.
    fn settle(&mut self) {
        if self.stage.game_mut().zip(self.store.as_ref()).is_some_and(|(game, store)| game.save(store)) {
            self.publish();
        }
        self.note_discoveries();
        self.heed_the_hub();
        self.heed_the_world();
        self.heed_the_lobby();
    }

    /// Opens whatever screen the world has called for.
    fn heed_the_world(&mut self) {
        let cape = self.cape();
        self.stage.game_mut().into_iter().for_each(|game| game.cape = cape);
        let Some(game) = self.stage.game_mut().filter(|_| self.screens.is_empty()) else { return };
        let (is_being_offered, line) = (std::mem::take(&mut game.is_being_offered), game.last_deal);
        if let Some(outcome) = game.view().outcome() {
            let answers = match (&game.again, outcome) {
                (Launch::Scenario(puzzle), Outcome::Won(_)) => puzzle.answers(),
                _ => Vec::new(),
            };
            game.moments = game.presentation.recent.moments();
            let (is_a_lesson, is_a_race) = (matches!(game.again, Launch::Lesson(_)), game.lane.is_some());
            self.push_screen(Screen::EndScreen(EndScreen {
                answers,
                is_a_lesson,
                is_a_race,
                rewound: 0,
                last_stray: self.now,
            }));
        } else if is_being_offered && !game.view().offer().is_empty() {
            self.push_screen(Screen::Offer(Offer::default()));
        } else if let Some(dealing) = game.view().dealing().filter(|_| is_being_offered) {
            let deal_screen = DealScreen::at(line, &dealing);
            self.push_screen(Screen::DealScreen(deal_screen));
        }
    }

    pub fn input(&mut self, input: Input, now: Duration) {
        self.advance(now);
        let takes_the_mouse = !self.is_stopped() && self.options.settings.mouse;
        match (input, &mut self.stage) {
            (Input::Releases, _) => self.reports_releases = true,
            (Input::FocusLost, _) => self.pause(),
            (Input::Release(key), Stage::Game(game)) => game.input.release(key),
            (Input::Paste(text), Stage::Title(title)) => title.paste(&text),
            (Input::Hover(at), Stage::Game(game)) if takes_the_mouse => {
                game.hover(play::spot_at(self.size, game.scene(), at))
            }
            (Input::Click(at), Stage::Game(game)) if takes_the_mouse => {
                play::spot_at(self.size, game.scene(), at).into_iter().for_each(|spot| game.click(spot));
            }
            (Input::Release(_) | Input::Paste(_) | Input::Hover(_) | Input::Click(_), _) => {}
            (Input::Press(Press { key: Key::Ctrl('c'), .. }), _) => self.is_over = true,
            (Input::Press(press), _) => self.press(press, false),
            (Input::Repeat(press), _) => self.press(press, true),
        }
        self.settle();
    }

    /// Plays written keys, with no clock: each is deliberate, and every animation has finished afterwards.
    pub fn type_keys(&mut self, keys: &[Typed]) {
        for &typed in keys {
            let is_timed = self.stage.game().is_none_or(|game| game.presentation.clock == Clock::Realtime);
            match typed {
                Typed::Press(press) if is_timed => self.input(Input::Press(press), self.now),
                Typed::Press(press) => self.input(Input::Press(press), self.now + Duration::from_secs(1)),
                Typed::Tick if is_timed => {
                    self.advance(self.next_tick().unwrap_or(self.now + tick_timer::period(self.options.tempo)))
                }
                Typed::Tick if self.is_stopped() => {}
                Typed::Tick => self.stage.game_mut().into_iter().for_each(|game| drop(game.tick(None))),
            }
            self.settle();
        }
        self.stage.game_mut().into_iter().for_each(|game| game.presentation.effects.finish());
    }

    fn press(&mut self, press: Press, is_repeat: bool) {
        if self.is_too_small() {
            return;
        }
        if let Some(screen) = self.screens.pop() {
            return self.press_on(screen, press);
        }
        match &mut self.stage {
            Stage::Title(title) => {
                title.press(press, &mut self.options.preferences).then(|choice| self.choose_on_title(choice));
            }
            Stage::Game(game) => {
                game.input.reports_releases = self.reports_releases;
                game.press(press, is_repeat, &self.options.settings)
                    .into_iter()
                    .for_each(|screen| self.push_screen(screen));
            }
            Stage::Watching(_) if ReplayKey::of(press) == Some(ReplayKey::Leave) => self.stop_watching(),
            Stage::Watching(_) => {}
            Stage::Replay(replay, run) => match replay.press(press) {
                Reply::Stay => {}
                Reply::Close => self.go_back(),
                Reply::Chose(clock) => {
                    let launch = Launch::TakeOver(run.clone(), replay.elapsed(), clock);
                    self.go_to(launch);
                    self.pause();
                }
            },
        }
    }

    pub fn frame(&self) -> Frame {
        let mut canvas = Canvas::new(self.size, &self.options.settings);
        if self.is_too_small() {
            draw_too_small(&mut canvas)
        } else {
            self.draw(&mut canvas)
        }
        canvas.finish()
    }
}
