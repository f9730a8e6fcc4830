//! Watching a run file.

use std::time::Duration;

use super::launch::{Launch, LaunchError, NamedRun};
use super::presentation::Presentation;
use super::tick_timer::TickTimer;
use crate::rules::{Percent, Ticks};
use crate::run_file::{Clock, Playback};
use crate::sim::HeroId;
use crate::term::Press;
use crate::ui::ReplayKey;
use crate::ui::play::{Overlay, PlayState};

/// As percentages of the speed at which the world runs in real time.
const SPEEDS: [i32; 7] = [25, 50, 100, 200, 400, 800, 1600];
/// Above this speed a frame covers several ticks.
const FASTEST_FRAMES: i32 = 200;
const BOOKMARKS: u32 = 100;

pub enum ReplayRequest {
    Leave,
    TakeOver(Launch),
}

pub struct Replay {
    run: NamedRun,
    presentation: Presentation,
    playback: Playback,
    /// Evenly spaced, so that a seek replays little.
    bookmarks: Vec<(Presentation, Playback)>,
    length: Ticks,
    speed: usize,
    is_paused: bool,
    tick_timer: TickTimer,
    now: Duration,
}

impl Replay {
    /// Verifies the whole run first.
    pub fn open(run: NamedRun, now: Duration) -> Result<Self, LaunchError> {
        let spacing = (run.file.last_tick().0 / BOOKMARKS).max(300);
        let (mut presentation, mut playback) = run.start();
        let mut bookmarks = Vec::new();
        for start in (0..).step_by(spacing as usize) {
            if presentation.view().elapsed().0 < start {
                break;
            }
            bookmarks.push((presentation.clone(), playback.clone()));
            presentation.skip_to(&mut playback, Ticks(start + spacing), |_, _, _| {}).map_err(run.to_launch_error())?;
        }
        let (length, tick_timer) = (presentation.view().elapsed(), TickTimer::new(Percent::WHOLE, now));
        (presentation, playback) = bookmarks[0].clone();
        Ok(Self { run, presentation, playback, bookmarks, length, speed: 2, is_paused: false, tick_timer, now })
    }

    fn elapsed(&self) -> Ticks {
        self.presentation.view().elapsed()
    }

    fn seek(&mut self, to: Ticks) {
        let before = self.bookmarks.iter().rfind(|(presentation, _)| presentation.view().elapsed() <= to);
        if let Some(bookmark) =
            before.filter(|(presentation, _)| to < self.elapsed() || presentation.view().elapsed() > self.elapsed())
        {
            (self.presentation, self.playback) = bookmark.clone();
        }
        self.presentation.effects.advance(self.now, true);
        // It has been verified, so it cannot fail now.
        let _ = self.presentation.skip_to(&mut self.playback, to, |_, _, _| {});
    }

    /// A run that has ended cannot be gone on with.
    fn take_over(&self, clock: Clock) -> Option<ReplayRequest> {
        let launch = Launch::TakeOver(self.run.clone(), self.elapsed(), clock);
        let view = self.presentation.view();
        (view.outcome().is_none() && view.terms().party == 1).then_some(ReplayRequest::TakeOver(launch))
    }

    /// Each seat has its own log, so the run is gone through again.
    fn change_seat(&mut self) -> Option<()> {
        let seats = Some(self.presentation.view().party().count()).filter(|&seats| seats > 1)?;
        let run = NamedRun { hero: HeroId::at((self.run.hero.index() + 1) % seats), ..self.run.clone() };
        let mut other = Self { speed: self.speed, is_paused: self.is_paused, ..Self::open(run, self.now).ok()? };
        other.seek(self.elapsed());
        *self = other;
        Some(())
    }

    pub fn press(&mut self, press: Press) -> Option<ReplayRequest> {
        match ReplayKey::of(press) {
            Some(ReplayKey::Leave) => return Some(ReplayRequest::Leave),
            Some(ReplayKey::TakeOver) => return self.take_over(self.presentation.clock),
            Some(ReplayKey::TakeOverInTurns) => return self.take_over(Clock::Turn),
            Some(ReplayKey::NextSeat) => self.change_seat()?,
            Some(ReplayKey::Pause) => self.is_paused = !self.is_paused,
            Some(ReplayKey::Speed(by)) => self.speed = self.speed.saturating_add_signed(by).min(SPEEDS.len() - 1),
            Some(ReplayKey::Seek(by)) => {
                self.is_paused |= by.abs() == 1;
                self.seek(Ticks(self.elapsed().0.saturating_add_signed(by)));
            }
            None => {}
        }
        self.tick_timer = TickTimer::new(Percent(SPEEDS[self.speed].min(FASTEST_FRAMES)), self.now);
        None
    }

    fn is_running(&self) -> bool {
        !self.is_paused && self.elapsed() < self.length
    }

    pub fn advance(&mut self, now: Duration, is_lively: bool) {
        self.now = now;
        self.presentation.effects.advance(now, !self.is_running());
        if self.is_running() && self.tick_timer.beat(now) {
            for _ in 0..(SPEEDS[self.speed] / FASTEST_FRAMES).max(1) {
                let _ = self.presentation.replay_tick(&mut self.playback);
            }
            if !is_lively {
                self.presentation.effects.finish();
            }
        }
    }

    pub fn next_tick(&self) -> Option<Duration> {
        self.is_running().then_some(self.tick_timer.due)
    }

    pub fn play_state(&self) -> PlayState<'_> {
        let speed = (!self.is_paused).then_some(Percent(SPEEDS[self.speed]));
        PlayState { overlay: Overlay::Replay { length: self.length, speed }, ..self.presentation.play_state() }
    }
}
