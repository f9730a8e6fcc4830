//! A session's end of one terminal: bytes in and bytes out. Both transports drive a session through this.

use std::time::Duration;

use super::Session;
use crate::term::{Decoder, Depth, Input, Key, Painter};

/// When a frame has taken this long to write, the player is not seeing the game.
pub const BLOCKED: Duration = Duration::from_millis(300);

pub struct TerminalIo {
    painter: Painter,
    decoder: Decoder,
    detected: Depth,
    forced: Option<Depth>,
    last_byte: Duration,
}

impl TerminalIo {
    /// A forced depth wins over the settings, and they over what the terminal says it has.
    pub fn new(detected: Depth, forced: Option<Depth>) -> Self {
        Self {
            painter: Painter::new(detected),
            decoder: Decoder::default(),
            detected,
            forced,
            last_byte: Duration::ZERO,
        }
    }

    /// Plays some bytes. Returns whether Ctrl-Z was among them, which pauses and leaves the rest to the transport.
    pub fn hear(&mut self, bytes: &[u8], session: &mut Session, now: Duration) -> bool {
        let mut is_suspended = false;
        self.last_byte = now;
        for input in self.decoder.feed(bytes) {
            match input {
                _ if session.is_over() => break,
                Input::Press(press) if press.key == Key::Ctrl('z') => {
                    session.pause();
                    is_suspended = true;
                }
                Input::Press(press) if press.key == Key::Ctrl('l') => self.forget(),
                // The tests of a panic's clean-up need one.
                #[cfg(debug_assertions)]
                Input::Press(press) if press.key == Key::Ctrl('p') => panic!("Ctrl-P panics in a debug build"),
                _ => session.input(input, now),
            }
        }
        is_suspended
    }

    fn gives_up_at(&self) -> Option<Duration> {
        self.decoder.patience().map(|patience| self.last_byte + patience)
    }

    /// When `advance` next has something to do.
    pub fn next_wake(&self, session: &Session) -> Option<Duration> {
        session.next_wake().into_iter().chain(self.gives_up_at()).min()
    }

    /// Lets time pass. Whatever bytes are waiting must be heard first.
    pub fn advance(&mut self, session: &mut Session, now: Duration) {
        if self.gives_up_at().is_some_and(|at| at <= now) {
            self.decoder.give_up().into_iter().for_each(|input| session.input(input, now));
        }
        session.advance(now);
    }

    /// What brings the terminal up to date. All of it must be sent before the next call.
    pub fn paint(&mut self, session: &Session) -> String {
        self.painter.set_depth(self.forced.or(session.settings().color.depth()).unwrap_or(self.detected));
        self.painter.paint(session.frame())
    }

    /// For when the terminal has been resized, or something else may have written to it.
    pub fn forget(&mut self) {
        self.painter.forget();
    }
}
