//! Keys and elapsed time in, ticks run, frames out. The local terminal, the server, `crowfoot screen` and the tests all
//! drive this, and it knows none of them: it never reads a clock, so every call says what time it is.
//!
//! A session is a player, a stage (a game, a replay or someone else's game) and a stack of screens over it. Each of
//! those asks for things by returning a request, and only `requests` acts on them.

mod autosave;
mod event_loop;
mod export;
mod game;
mod ghost;
mod input;
mod launch;
mod link;
mod lobby;
mod options;
mod player;
mod presentation;
mod replay;
mod requests;
mod rewind;
mod screen_stack;
mod spectator;
mod stage;
#[cfg(test)]
pub mod tests;
mod tick_timer;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

pub use event_loop::{Incoming, Timer, Transport, play};
pub use export::film;
pub use ghost::Ghost;
pub use launch::{Joining, Launch, LaunchError, NamedRun, Rival, Seeding};
#[cfg(server)]
pub use link::REMOTE_RATE;
pub use lobby::{Lobby, Seat};
pub use options::Options;
use ratatui::buffer::Buffer;
use ratatui::layout::Size;
pub use stage::new_header;

use self::game::{Game, Reply};
use self::input::Keystroke;
use self::lobby::{Countdown, Showing};
use self::player::Player;
use self::screen_stack::ScreenStack;
use self::stage::{Launcher, Stage};
use crate::rules::Rules;
use crate::sim::View;
use crate::store::Store;
use crate::term::{Depth, Drawn, Input, Key, Picture, Press, Typed};
use crate::ui::play::PlayState;
use crate::ui::screens::{Pause, draw_banner};
use crate::ui::{self, Action, Context, Cue, ReplayKey, Screen, Settings, Update, draw_frame, is_too_small};

/// How long the operator's words stay on the screen.
const BANNER_LASTS: Duration = Duration::from_secs(12);

/// For so long after a screen has been closed under a player, their keys are still meant for it.
const KEYS_IN_FLIGHT: Duration = Duration::from_millis(500);

pub struct Session {
    rules: Arc<Rules>,
    player: Player,
    stage: Stage,
    /// How many there have been, which tells one attempt from the next.
    stages_set: u64,
    screens: ScreenStack,
    size: Size,
    now: Duration,
    reports_releases: bool,
    ignores_keys_until: Duration,
    /// What there has been to hear since the last frame, each thing once.
    cues: BTreeSet<Cue>,
    countdown: Option<Countdown>,
    /// The lobby as it was left, to come back to from a replay or a live game.
    left_lobby: Option<Box<dyn Screen>>,
    /// The operator's words, and when they go.
    banner: Option<(String, Duration)>,
    warnings: BTreeSet<String>,
    is_over: bool,
}

impl Session {
    /// With no store, nothing is kept.
    pub fn new(
        rules: Arc<Rules>,
        options: Options,
        store: Option<Store>,
        launch: Launch,
        size: Size,
    ) -> Result<Self, LaunchError> {
        let mut session = Self {
            rules,
            player: Player::new(options, store),
            stage: Stage::Empty,
            stages_set: 0,
            screens: ScreenStack::default(),
            size,
            now: Duration::ZERO,
            reports_releases: false,
            ignores_keys_until: Duration::ZERO,
            cues: BTreeSet::new(),
            countdown: None,
            left_lobby: None,
            banner: None,
            warnings: BTreeSet::new(),
            is_over: false,
        };
        session.open(launch)?;
        session.sync_with_the_lobby();
        Ok(session)
    }

    fn settings(&self) -> &Settings {
        &self.player.options.settings
    }

    /// The world being played in, if there is one.
    pub fn world(&self) -> Option<View<'_>> {
        self.stage.game().map(Game::view)
    }

    /// What the store has mended or passed over. Each was shown at the time, but perhaps not for long.
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.iter().cloned().collect()
    }

    /// Ends the session, and gives what its player should be told on the way out.
    pub fn close(mut self, now: Duration) -> Option<String> {
        self.stage.game_mut()?.pass_time(now, !self.screens.is_empty());
        self.leave_the_stage(false)
    }

    fn is_stopped(&self) -> bool {
        !self.screens.is_empty() || is_too_small(self.size)
    }

    fn resize(&mut self, size: Size) {
        self.size = size;
        if is_too_small(size) {
            self.pause();
        }
    }

    /// For when the player cannot be watching. The turn clock is waiting anyway.
    fn pause(&mut self) {
        match self.stage.game().filter(|game| game.is_timed()) {
            Some(game) if game.is_in_a_party() => game.set_away(true),
            Some(_) if self.screens.is_empty() => self.push_screen(Box::new(Pause::default())),
            _ => {}
        }
    }

    /// A party must not wait for ever, on either clock.
    fn lose_the_link(&mut self) {
        self.stage.game().inspect(|game| game.set_away(true));
        self.pause();
    }

    fn push_screen(&mut self, screen: Box<dyn Screen>) {
        if let Some(game) = self.stage.game_mut() {
            game.let_go();
        }
        self.screens.push(screen);
    }

    /// Lets time pass.
    fn advance(&mut self, now: Duration) {
        let (is_stopped, settings) = (self.is_stopped(), &self.player.options.settings);
        self.now = now;
        let mut reply = Reply::default();
        match &mut self.stage {
            Stage::Game(game) => reply = game.advance(now, is_stopped, settings),
            Stage::Replay(replay) if !is_stopped => replay.advance(now, !settings.reduced_motion),
            _ => {}
        }
        self.settle(reply);
    }

    /// When `advance` next has something to do that cannot be put off.
    fn next_duty(&self) -> Option<Duration> {
        match &self.stage {
            // A run's file is made just after its first frame, so that the frame does not wait for the disk.
            Stage::Game(game) if self.player.store().is_some() && game.needs_a_file() => Some(self.now),
            Stage::Game(game) if game.is_in_a_party() => game.next_exchange(),
            _ if self.is_stopped() => self.countdown.as_ref()?.next_change(self.now),
            Stage::Game(game) => game.next_tick(),
            Stage::Replay(replay) => replay.next_tick(),
            Stage::Watching(_) | Stage::Gathering(_) | Stage::Empty => None,
        }
    }

    /// When an animation next wants a frame.
    fn next_motion(&self) -> Option<Duration> {
        let scale = self.settings().zoom.in_window(self.size);
        match &self.stage {
            _ if is_too_small(self.size) => None,
            stage if self.is_stopped() => {
                self.screens.next_change(&context(&self.rules, &self.player, stage, self.now))
            }
            Stage::Game(game) => game.presentation().effects.next_change(scale),
            Stage::Replay(replay) => replay.play_state().effects.next_change(scale),
            Stage::Watching(spectator) => spectator.next_change(scale),
            Stage::Gathering(_) | Stage::Empty => None,
        }
    }

    /// With none, nothing changes until there is input. An animation waits until the link `is_free`.
    fn next_wake(&self, is_free: Duration) -> Option<Duration> {
        let (motion, banner) =
            (self.next_motion().map(|motion| motion.max(is_free)), self.banner.as_ref().map(|it| it.1));
        [self.next_duty(), motion, banner].into_iter().flatten().min()
    }

    /// When the real-time clock next ticks, if it is running.
    fn next_tick(&self) -> Option<Duration> {
        self.stage.game().filter(|game| !self.is_stopped() || game.is_in_a_party())?.next_tick()
    }

    /// Whether the real-time clock is running, with nothing over the board.
    fn shows_plain_play(&self) -> bool {
        !self.is_stopped() && self.next_tick().is_some() && self.stage.game().is_some_and(|game| !game.is_choosing())
    }

    pub fn input(&mut self, input: Input, now: Duration) {
        self.advance(now);
        if matches!(input, Input::Press(_) | Input::Click(_)) && !is_too_small(self.size) {
            self.stage.game().inspect(|game| game.set_away(false));
        }
        let (window, takes_the_mouse) = (self.size.into(), !self.is_stopped() && self.settings().mouse);
        let settings = &self.player.options.settings;
        let spot_at = |game: &Game, at| ui::play::spot_at(game.play_state(None), settings, window, at);
        let mut reply = Reply::default();
        match (input, self.stage.game_mut()) {
            (Input::Releases, _) => self.reports_releases = true,
            (Input::FocusLost, Some(game)) if game.is_in_a_party() => {}
            (Input::FocusLost, _) => self.pause(),
            (Input::Paste(text), _) => self.screens.paste(&text),
            (Input::Release(key), Some(game)) => game.release(key),
            (Input::Hover(at), Some(game)) if takes_the_mouse => game.hover(spot_at(game, at)),
            (Input::Click(at), Some(game)) if takes_the_mouse => {
                reply = spot_at(game, at).map(|spot| game.click(spot)).unwrap_or_default();
            }
            (Input::Release(_) | Input::Hover(_) | Input::Click(_), _) => {}
            (Input::Press(Press { key: Key::Ctrl('c'), .. }), _) => self.is_over = true,
            (Input::Press(press), _) => reply = self.press(press, false),
            (Input::Repeat(press), _) => reply = self.press(press, true),
        }
        self.settle(reply);
    }

    fn press(&mut self, press: Press, is_repeat: bool) -> Reply {
        match &mut self.stage {
            _ if is_too_small(self.size) || self.now < self.ignores_keys_until => {}
            stage if !self.screens.is_empty() => {
                let context = context(&self.rules, &self.player, stage, self.now);
                if let Some(request) = self.screens.press(press, &context) {
                    return self.answer_screen(request);
                }
            }
            Stage::Replay(_) if ReplayKey::of(press).is_none() => self.zoom_by(press),
            Stage::Game(_) | Stage::Watching(_)
                if self.player.options.settings.keymap.action(press) == Some(Action::Zoom) =>
            {
                self.zoom_by(press)
            }
            Stage::Game(game) => {
                let stroke = Keystroke { press, is_repeat, has_a_release: self.reports_releases, at: self.now };
                return game.press(stroke, &self.player.options.settings);
            }
            Stage::Replay(replay) => {
                if let Some(request) = replay.press(press) {
                    self.answer_replay(request);
                }
            }
            Stage::Watching(_) if ReplayKey::of(press) == Some(ReplayKey::Leave) => self.stop_watching(),
            Stage::Watching(_) | Stage::Gathering(_) | Stage::Empty => {}
        }
        Reply::default()
    }

    /// If that is what the key is for. It lasts until the session ends.
    fn zoom_by(&mut self, press: Press) {
        let settings = &mut self.player.options.settings;
        if settings.keymap.action(press) == Some(Action::Zoom) {
            settings.zoom = settings.zoom.switched(self.size);
        }
    }

    /// Plays written keys, with no clock: each is deliberate, and every animation has finished afterwards.
    pub fn type_keys(&mut self, keys: &[Typed]) {
        for &typed in keys {
            let (is_timed, is_stopped) = (self.stage.game().is_none_or(Game::is_timed), self.is_stopped());
            match (typed, self.stage.game_mut()) {
                (Typed::Press(press), _) if is_timed => self.input(Input::Press(press), self.now),
                (Typed::Press(press), _) => self.input(Input::Press(press), self.now + Duration::from_secs(1)),
                (Typed::Tick, _) if is_timed => {
                    self.advance(self.next_tick().unwrap_or(self.now + tick_timer::period(self.player.options.tempo)))
                }
                (Typed::Tick, Some(game)) if !is_stopped => {
                    let reply = game.force_tick(None);
                    self.settle(reply);
                }
                (Typed::Tick, _) => {}
            }
        }
        if let Some(game) = self.stage.game_mut() {
            game.finish_effects();
        }
    }

    /// Follows anything that may have moved the world on. What has happened is stored before any frame can show it.
    fn settle(&mut self, reply: Reply) {
        self.cues.extend(reply.cues);
        if let Some(game) = self.stage.game_mut() {
            if self.player.store().is_some_and(|store| game.save(store)) {
                self.player.publish();
            }
            let discoveries = game.announce_discoveries(&self.player.options.profile);
            self.player.discover(discoveries);
            if let Some(time) = game.take_a_boss_time() {
                self.player.keep_a_boss_time(time);
            }
        }
        if reply.closes_screens {
            self.close_stale_screens();
        }
        if let Some(request) = reply.request {
            self.answer_game(request);
        }
        if let Some(end) = self.stage.game().filter(|_| self.screens.is_empty()).and_then(|it| it.end_screen(self.now))
        {
            self.push_screen(end);
        }
        self.sync_with_the_lobby();
    }

    /// When a party has moved on. In real time no screen may hide the fight.
    fn close_stale_screens(&mut self) {
        let Some(game) = self.stage.game_mut().filter(|_| !self.screens.is_empty()) else { return };
        if game.is_timed() || game.view().outcome().is_some() || !self.screens.outlast_the_room(game.view()) {
            game.hint("The party has moved on.");
            (self.screens, self.ignores_keys_until) = (ScreenStack::default(), self.now + KEYS_IN_FLIGHT);
        }
    }

    /// On a server: sends out this session's news, and fetches the others'.
    fn sync_with_the_lobby(&mut self) {
        self.follow_the_listing();
        let (is_stopped, date) = (self.is_stopped(), self.player.date(self.now));
        let Some(seat) = self.player.seat() else { return };
        let notice = seat.take_notice().map(|notice| (notice, self.now + BANNER_LASTS));
        self.banner = notice.or(self.banner.take().filter(|&(_, until)| self.now < until));
        let showing =
            Showing { cape: self.player.cape(), is_paused: is_stopped, is_private: !self.settings().watchers };
        match &mut self.stage {
            Stage::Gathering(invitation) => match invitation.take_a_place() {
                None => self.screens.update(Update::Muster(invitation.muster())),
                Some(place) => {
                    let opened = Launcher { rules: &self.rules, player: &mut self.player, now: self.now }.take(place);
                    self.set_the_stage(opened);
                    self.sync_with_the_lobby();
                }
            },
            Stage::Watching(spectator) => {
                let may_see = |seed: &_| seat.spoilers(date).is_ok_and(|spoilers| !spoilers.contains(seed));
                spectator.advance(self.now, !self.player.options.settings.reduced_motion, may_see);
            }
            Stage::Game(game) => game.share(seat, showing),
            Stage::Replay(_) | Stage::Empty => {}
        }
    }

    fn follow_the_listing(&mut self) {
        let date = self.player.date(self.now);
        let (Some(seat), now) = (&mut self.player.options.seat, self.now) else { return };
        if !self.screens.follows_the_lobby() {
            self.countdown = None;
            return seat.stop_browsing();
        }
        if let Some(listing) = seat.browse(date) {
            self.screens.update(Update::Listing(listing));
        }
        if let Some(race) = seat.take_race_start() {
            self.countdown = Some(Countdown::new(race, now));
        }
        self.screens.update(Update::Countdown(self.countdown.as_ref().map(|it| it.seconds_left(now))));
        if let Some(countdown) = self.countdown.take_if(|countdown| countdown.seconds_left(now) == 0) {
            seat.stop_browsing();
            self.go_to(Launch::Run(Seeding::Race(countdown.race), None));
        }
    }

    /// Fills an empty buffer of any size, for a terminal of some depth.
    pub fn draw(&self, depth: Depth, buf: &mut Buffer) -> Drawn {
        let (settings, context) = (self.settings(), context(&self.rules, &self.player, &self.stage, self.now));
        let draw_the_stage = |area, buf: &mut Buffer| match &self.stage {
            _ if !self.screens.is_empty() => self.screens.draw(&context, area, buf),
            Stage::Game(_) => ui::play::draw(context.play?, settings, area, buf),
            Stage::Replay(replay) => {
                ui::play::draw(PlayState { art: context.art, ..replay.play_state() }, settings, area, buf)
            }
            Stage::Watching(spectator) => spectator.draw(settings, area, buf),
            Stage::Gathering(_) | Stage::Empty => None,
        };
        draw_frame(buf, settings, &self.rules.art, depth, |area, buf| {
            let cursor = draw_the_stage(area, buf);
            self.banner.iter().for_each(|(words, _)| draw_banner(words, area, buf));
            cursor
        })
    }

    pub fn picture(&self, size: Size, depth: Depth) -> Picture {
        Picture::new(size, |buf| self.draw(depth, buf).finish(buf))
    }

    /// The text, with a key to the style of each cell.
    pub fn styled(&self, size: Size) -> String {
        self.picture(size, Depth::True).styled(ui::backdrop(self.settings(), &self.rules.art))
    }
}

fn context<'a>(rules: &'a Rules, player: &'a Player, stage: &'a Stage, now: Duration) -> Context<'a> {
    let (options, art) = (&player.options, &rules.art);
    let play = stage.game().map(|game| PlayState { art, ..game.play_state(player.cape()) });
    // A resumed run has its file's rules, which need not be the session's, and no art.
    let rules = play.map_or(rules, |play| play.view.rules());
    Context {
        rules,
        art,
        settings: &options.settings,
        profile: &options.profile,
        fresh: stage.game().map_or(&[], |game| game.fresh_discoveries()),
        preferences: options.preferences,
        now,
        play,
    }
}
