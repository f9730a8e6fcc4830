//! A console on Windows. It is sent the same text as any terminal, but reports keys as records.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use crossterm::{execute, terminal};

use super::console_events::Spelling;
use super::{Stop, on_panic, send, size};
use crate::session::Incoming;

/// The alternate screen, with no wrapping. Any other mode would make Windows Terminal spell keys in ways that the
/// console hands on as typed text.
const ENTER: &str = "\x1b[?1049h\x1b[?7l";
const LEAVE: &str = "\x1b[?1003l\x1b[?1006l\x1b[?7h\x1b[m\x1b[?25h\x1b[?1049l";

const IDLE_WAIT: Duration = Duration::from_secs(3600);

static IS_ENTERED: AtomicBool = AtomicBool::new(false);

pub struct Terminal(());

impl Terminal {
    pub fn enter() -> io::Result<Self> {
        if !crossterm::ansi_support::supports_ansi() {
            return Err(io::Error::other("this console does not take escape sequences; use Windows Terminal"));
        }
        on_panic(leave);
        let terminal = Self(());
        IS_ENTERED.store(true, Ordering::SeqCst);
        // First, since it keeps the console's modes as they are now, to put them back.
        execute!(io::stdout(), EnableMouseCapture)?;
        terminal::enable_raw_mode()?;
        send(ENTER)?;
        Ok(terminal)
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        send(text)
    }

    /// There is no job control.
    pub fn suspend(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        leave();
    }
}

/// Errors are ignored: a console that cannot be restored is already gone.
fn leave() {
    if IS_ENTERED.swap(false, Ordering::SeqCst) {
        let _ = (send(LEAVE), terminal::disable_raw_mode(), execute!(io::stdout(), DisableMouseCapture));
    }
}

pub struct InputSource(Spelling);

impl InputSource {
    pub fn open() -> io::Result<Self> {
        Ok(Self(Spelling::default()))
    }

    /// All that is waiting, or else the first thing to come within `patience`.
    pub fn collect(&mut self, patience: Option<Duration>) -> Result<Vec<Incoming>, Stop> {
        let (mut incoming, mut patience) = (Vec::new(), patience.unwrap_or(IDLE_WAIT));
        while event::poll(std::mem::take(&mut patience))? {
            incoming.extend(match event::read()? {
                Event::Resize(..) => Some(Incoming::Resized(size())),
                event => self.0.of(&event).map(|text| Incoming::Bytes(text.into_bytes())),
            });
        }
        Ok(incoming)
    }
}

/// `fill` is asked for samples of one channel. With no device, it never is.
#[cfg(feature = "sound")]
pub fn play_for_ever(fill: impl FnMut(&mut [f32]) + Send + 'static) {
    let sample_rate = crate::ui::tones::SAMPLE_RATE as usize;
    let wanted =
        tinyaudio::OutputDeviceParameters { sample_rate, channels_count: 1, channel_sample_count: sample_rate / 25 };
    std::mem::forget(tinyaudio::run_output_device(wanted, fill));
}
