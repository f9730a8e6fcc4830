//! The one loop that plays a session on a terminal, near or far.

use std::time::Duration;

use ratatui::layout::Size;

use super::Session;
use super::game::{Game, Kind};
use super::link::Link;
use super::stage::Stage;
use crate::run_file::Millis;
use crate::sim::Outcome;
use crate::term::{Decoder, Depth, Display, Input, Key, Viewing};
use crate::ui::{Cue, Sound};

/// When a frame has taken this long to send, the player is not seeing the game.
const BLOCKED: Duration = Duration::from_millis(300);

/// The way to a terminal, and the only clock that a session has.
pub trait Transport {
    /// Why play cannot go on.
    type Stop;

    /// Since the session began.
    fn now(&self) -> Duration;

    /// Returns once all of a frame is on its way, with whatever sound the cues make.
    async fn send(&mut self, frame: String, sound: Sound, cues: &[Cue]) -> Result<(), Self::Stop>;

    /// All that is waiting, or else the first thing to come before a time. It may return early with nothing.
    async fn receive(&mut self, until: Option<Duration>) -> Result<Vec<Incoming>, Self::Stop>;

    /// Gives the terminal back to its shell for a while, if it can. Returns its size afterwards.
    fn suspend(&mut self) -> Result<Option<Size>, Self::Stop> {
        Ok(None)
    }

    /// The bytes a second that it should keep to, if it is not on this machine.
    fn rate(&self) -> Option<u32> {
        None
    }

    /// How long after a frame the next may be drawn, if it is only for an animation.
    fn between_frames(&self) -> Duration {
        Duration::ZERO
    }

    /// Whether the link seems to have died. Asked only while the real-time clock runs, or a party waits.
    fn is_unresponsive(&mut self) -> bool {
        false
    }

    /// A replay or someone else's game has moved on, so its watcher is not idle.
    fn note_watching(&mut self) {}

    /// The frame just sent has shown a tick of the real-time clock.
    fn note_a_tick(&mut self, _due: Duration, _is_in_a_fight: bool) {}

    /// After each frame. There is none outside a run.
    fn note_the_timer(&mut self, _timer: Option<Timer<&[Millis]>>) {}
}

/// A run's ranked time, for a timer outside the game to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timer<Splits = Vec<Millis>> {
    /// Each has a new number.
    pub attempt: u64,
    pub time: Millis,
    pub splits: Splits,
    pub outcome: Option<Outcome>,
}

pub enum Incoming {
    Bytes(Vec<u8>),
    Resized(Size),
    Suspend,
    /// The game has been stopped for a while, and the terminal is now this size.
    Continued(Size),
}

/// Plays until the player quits or the transport stops. A forced depth wins over the settings, and they over the
/// depth that was detected.
pub async fn play<T: Transport>(
    session: &mut Session,
    transport: &mut T,
    detected: Depth,
    forced: Option<Depth>,
) -> Result<(), T::Stop> {
    let (display, decoder, link, last_byte) = Default::default();
    EventLoop { session, transport, detected, forced, display, decoder, link, last_byte }.run().await
}

struct EventLoop<'a, T> {
    session: &'a mut Session,
    transport: &'a mut T,
    detected: Depth,
    forced: Option<Depth>,
    display: Display,
    decoder: Decoder,
    link: Link,
    last_byte: Duration,
}

impl<T: Transport> EventLoop<'_, T> {
    async fn run(mut self) -> Result<(), T::Stop> {
        let mut was_blocked = self.show().await?;
        loop {
            let wake = self.session.next_wake(self.link.is_free_at()).into_iter().chain(self.gives_up_at()).min();
            // The pause that a blocked frame has caused is shown at once.
            let incoming = self.transport.receive(if was_blocked { Some(Duration::ZERO) } else { wake }).await?;
            let (due, before) = (self.session.next_tick(), self.session.world().map(|view| view.elapsed()));
            let was_plain = self.session.shows_plain_play();
            // All that is waiting is played before the next frame, so that drawing never holds keys up.
            for incoming in incoming {
                self.take(incoming)?;
            }
            let is_in_doubt = self.session.stage.game().is_some_and(Game::is_in_doubt);
            if (due.is_some() || is_in_doubt) && self.transport.is_unresponsive() {
                self.session.lose_the_link();
            }
            self.advance();
            if self.session.is_over {
                return Ok(());
            }
            let has_ticked = self.session.world().map(|view| view.elapsed()) != before;
            // A key that only waits for the next tick has little to show, and on a busy link that tick will show it.
            let can_wait = !has_ticked && was_plain && self.session.shows_plain_play();
            if can_wait && self.transport.now() < self.link.is_free_at() {
                continue;
            }
            was_blocked = self.show().await?;
            if let Some((due, view)) = due.zip(self.session.world()).filter(|(_, view)| Some(view.elapsed()) > before) {
                self.transport.note_a_tick(due, view.enemy_bodies().next().is_some());
            }
        }
    }

    /// Returns whether the frame was held up, which pauses the game.
    async fn show(&mut self) -> Result<bool, T::Stop> {
        let cues = Vec::from_iter(std::mem::take(&mut self.session.cues));
        let (session, settings) = (&*self.session, self.session.settings());
        let depth = self.forced.or(settings.color.depth()).unwrap_or(self.detected);
        // At the end of a run there are lines to select and copy.
        let is_over = session.world().is_some_and(|view| view.outcome().is_some());
        let viewing = Viewing { size: session.size, depth, wants_the_mouse: settings.mouse && !is_over };
        let frame = self.display.paint(viewing, |buf| session.draw(depth, buf));
        if !frame.is_empty() && matches!(session.stage, Stage::Replay(_) | Stage::Watching(_)) {
            self.transport.note_watching();
        }
        let (drawn, bytes, sound) = (self.transport.now(), frame.len(), settings.sound);
        self.transport.send(frame, sound, &cues).await?;
        let (sent, session) = (self.transport.now(), &*self.session);
        let run = session.stage.game().filter(|game| matches!(game.kind(), Kind::Run(_)));
        self.transport.note_the_timer(run.map(Game::presentation).map(|run| Timer {
            attempt: session.stages_set,
            time: run.times.ranked(run.view()),
            splits: &run.times.splits[..],
            outcome: run.view().outcome(),
        }));
        self.link.note(bytes, self.transport.rate(), [drawn, sent]);
        self.link.rest_until(drawn + self.transport.between_frames());
        let was_blocked = sent - drawn >= BLOCKED;
        if was_blocked {
            self.session.pause();
        }
        Ok(was_blocked)
    }

    fn take(&mut self, incoming: Incoming) -> Result<(), T::Stop> {
        match incoming {
            Incoming::Bytes(bytes) => return self.take_bytes(&bytes),
            Incoming::Resized(size) => {
                self.session.resize(size);
                self.display.forget();
            }
            Incoming::Continued(size) => {
                self.session.pause();
                return self.take(Incoming::Resized(size));
            }
            Incoming::Suspend => {
                self.session.pause();
                if let Some(size) = self.transport.suspend()? {
                    return self.take(Incoming::Resized(size));
                }
            }
        }
        Ok(())
    }

    fn take_bytes(&mut self, bytes: &[u8]) -> Result<(), T::Stop> {
        let mut is_suspended = false;
        self.last_byte = self.transport.now();
        for input in self.decoder.feed(bytes) {
            match input {
                _ if self.session.is_over => break,
                Input::Press(press) if press.key == Key::Ctrl('z') => {
                    self.session.pause();
                    is_suspended = true;
                }
                Input::Press(press) if press.key == Key::Ctrl('l') => self.display.forget(),
                // The tests of a panic's clean-up need one.
                #[cfg(debug_assertions)]
                Input::Press(press) if press.key == Key::Ctrl('p') => panic!("Ctrl-P panics in a debug build"),
                _ => self.session.input(input, self.last_byte),
            }
        }
        if is_suspended { self.take(Incoming::Suspend) } else { Ok(()) }
    }

    /// When half an escape sequence is taken to be all that is coming.
    fn gives_up_at(&self) -> Option<Duration> {
        self.decoder.patience().map(|patience| self.last_byte + patience)
    }

    fn advance(&mut self) {
        let now = self.transport.now();
        if self.gives_up_at().is_some_and(|at| at <= now) {
            for input in self.decoder.give_up() {
                self.session.input(input, now);
            }
        }
        self.session.advance(now);
    }
}
