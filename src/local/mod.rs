//! The player's own terminal as a session's transport.

mod input;
mod job;
mod leftovers;
mod livesplit;
mod signals;
mod speaker;
mod terminal;

use std::io;
use std::time::{Duration, Instant};

use ratatui::layout::Size;
pub use terminal::size;

use self::input::{InputSource, Message};
use self::livesplit::LiveSplit;
use self::signals::Signal;
use self::speaker::Speaker;
use self::terminal::Terminal;
use crate::run_file::Millis;
use crate::session::{self, Incoming, Session, Timer, Transport};
use crate::term::Depth;
use crate::ui::{Cue, Sound};

/// Plays until the session is over or the terminal is gone, and leaves the terminal as it was found. Returns what
/// the player should then be told. A depth given here wins over the settings and the terminal. `livesplit` is the
/// address of a timer to keep in step.
pub fn play(mut session: Session, depth: Option<Depth>, livesplit: Option<String>) -> io::Result<Vec<String>> {
    let (started, detected) = (Instant::now(), Depth::detect(|name| std::env::var(name).ok()));
    let livesplit = livesplit.map(LiveSplit::start).transpose()?;
    let played = Local::open(started, livesplit.as_ref())
        .and_then(|mut local| session::play(&mut session, &mut local, detected, depth));
    let mut warnings = session.warnings();
    warnings.extend(session.close(started.elapsed()));
    warnings.extend(livesplit.and_then(LiveSplit::finish));
    match played {
        Ok(()) | Err(Stop::HungUp) => {}
        Err(Stop::Signal(signal)) => signals::die_of(signal)?,
        Err(Stop::Failed(error)) => return Err(error),
    }
    Ok(warnings)
}

enum Stop {
    HungUp,
    Signal(i32),
    Failed(io::Error),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Failed(error)
    }
}

struct Local<'a> {
    livesplit: Option<&'a LiveSplit>,
    speaker: Speaker,
    terminal: Terminal,
    input: InputSource,
    started: Instant,
}

impl<'a> Local<'a> {
    /// Signals are caught before the terminal is changed, so that none can leave it so.
    fn open(started: Instant, livesplit: Option<&'a LiveSplit>) -> Result<Self, Stop> {
        Ok(Self {
            input: InputSource::open()?,
            terminal: Terminal::enter()?,
            speaker: Speaker::default(),
            started,
            livesplit,
        })
    }
}

impl Transport for Local<'_> {
    type Stop = Stop;

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn send(&mut self, frame: String, sound: Sound, cues: &[Cue]) -> Result<(), Stop> {
        let bell = self.speaker.play(sound, cues);
        self.terminal.write(&(frame + bell)).map_err(|_| Stop::HungUp)
    }

    fn receive(&mut self, until: Option<Duration>) -> Result<Vec<Incoming>, Stop> {
        let messages = self.input.collect(until.map(|until| until.saturating_sub(self.now())))?;
        let incoming = |message| match message {
            Message::Bytes(bytes) => Ok(Incoming::Bytes(bytes)),
            Message::Continued => Ok(Incoming::Continued(size())),
            Message::Signal(Signal::Resized) => Ok(Incoming::Resized(size())),
            Message::Signal(Signal::Suspend) => Ok(Incoming::Suspend),
            Message::Signal(Signal::End(signal)) => Err(Stop::Signal(signal)),
            Message::HungUp => Err(Stop::HungUp),
        };
        messages.into_iter().map(incoming).collect()
    }

    fn note_the_timer(&mut self, timer: Option<Timer<&[Millis]>>) {
        if let Some(livesplit) = self.livesplit {
            let owned = |it: Timer<&[Millis]>| Timer {
                splits: it.splits.to_vec(),
                attempt: it.attempt,
                time: it.time,
                outcome: it.outcome,
            };
            livesplit.show(timer.map(owned));
        }
    }

    fn suspend(&mut self) -> Result<Option<Size>, Stop> {
        self.terminal.suspend()?;
        Ok(Some(size()))
    }
}
