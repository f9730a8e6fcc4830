//! Watching a run file.

use std::sync::Arc;
use std::time::Duration;

use super::presentation::Presentation;
use super::tick_timer::TickTimer;
use crate::rules::{Percent, Ticks};
use crate::run_file::{Clock, Playback, RunFile, RunFileError};
use crate::term::Press;
use crate::ui::ReplayKey;
use crate::ui::play::{Overlay, Scene};
use crate::ui::screens::Reply;

/// As percentages of the speed at which the world runs in real time.
const SPEEDS: [i32; 7] = [25, 50, 100, 200, 400, 800, 1600];
/// Above this speed a frame covers several ticks.
const FASTEST_FRAMES: i32 = 200;
const BOOKMARKS: u32 = 100;

pub struct Replay {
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
    pub fn open(file: Arc<RunFile>, now: Duration) -> Result<Self, RunFileError> {
        let spacing = (file.last_tick().0 / BOOKMARKS).max(300);
        let (mut presentation, mut playback) = Presentation::of(file);
        let mut bookmarks = Vec::new();
        for start in (0..).step_by(spacing as usize) {
            if presentation.view().elapsed().0 < start {
                break;
            }
            bookmarks.push((presentation.clone(), playback.clone()));
            presentation.replay_to(&mut playback, Ticks(start + spacing), |_, _, _| {})?;
        }
        let (length, tick_timer) = (presentation.view().elapsed(), TickTimer::new(Percent::WHOLE, now));
        (presentation, playback) = bookmarks[0].clone();
        Ok(Self { presentation, playback, bookmarks, length, speed: 2, is_paused: false, tick_timer, now })
    }

    pub fn elapsed(&self) -> Ticks {
        self.presentation.view().elapsed()
    }

    pub fn seek(&mut self, to: Ticks) {
        let before = self.bookmarks.iter().rfind(|(presentation, _)| presentation.view().elapsed() <= to);
        if let Some(bookmark) =
            before.filter(|(presentation, _)| to < self.elapsed() || presentation.view().elapsed() > self.elapsed())
        {
            (self.presentation, self.playback) = bookmark.clone();
        }
        self.presentation.effects.advance(self.now, true);
        // It has been verified, so it cannot fail now.
        let _ = self.presentation.replay_to(&mut self.playback, to, |_, _, _| {});
    }

    /// Choosing a clock is taking over on it.
    pub fn press(&mut self, press: Press) -> Reply<Clock> {
        match ReplayKey::of(press) {
            Some(ReplayKey::Leave) => return Reply::Close,
            _ if self.presentation.view().outcome().is_some()
                && matches!(ReplayKey::of(press), Some(ReplayKey::TakeOver | ReplayKey::TakeOverInTurns)) => {}
            Some(ReplayKey::TakeOver) => return Reply::Chose(self.presentation.clock),
            Some(ReplayKey::TakeOverInTurns) => return Reply::Chose(Clock::Turn),
            Some(ReplayKey::Pause) => self.is_paused = !self.is_paused,
            Some(ReplayKey::Speed(by)) => self.speed = self.speed.saturating_add_signed(by).min(SPEEDS.len() - 1),
            Some(ReplayKey::Seek(by)) => {
                self.is_paused |= by.abs() == 1;
                self.seek(Ticks(self.elapsed().0.saturating_add_signed(by)));
            }
            None => {}
        }
        self.tick_timer = TickTimer::new(Percent(SPEEDS[self.speed].min(FASTEST_FRAMES)), self.now);
        Reply::Stay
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

    pub fn next_wake(&self) -> Option<Duration> {
        self.is_running()
            .then_some(self.tick_timer.due)
            .into_iter()
            .chain(self.presentation.effects.next_change())
            .min()
    }

    pub fn scene(&self) -> Scene<'_> {
        let speed = (!self.is_paused).then_some(Percent(SPEEDS[self.speed]));
        Scene { overlay: Overlay::Replay { length: self.length, speed }, ..self.presentation.scene() }
    }
}
