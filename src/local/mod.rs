//! The player's own terminal as a session's transport.

#[cfg(any(windows, test))]
mod console_events;
mod livesplit;
mod speaker;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::io::{self, Write};
use std::time::{Duration, Instant};

use ratatui::layout::Size;

use self::livesplit::LiveSplit;
use self::speaker::Speaker;
use self::system::{InputSource, Terminal};
use crate::run_file::Millis;
use crate::session::{self, Incoming, Session, Timer, Transport};
use crate::term::{Depth, LARGEST};
use crate::ui::{Cue, SMALLEST, Sound};

/// Plays until the session is over or the terminal is gone, and leaves the terminal as it was found. Returns what
/// the player should then be told. A depth given here wins over the settings and the terminal. `livesplit` is the
/// address of a timer to keep in step.
pub fn play(mut session: Session, depth: Option<Depth>, livesplit: Option<String>) -> io::Result<Vec<String>> {
    // Every console on Windows that the game can use has true colour, and none says so.
    let usual = |name: &str| (cfg!(windows) && name == "COLORTERM").then(|| "truecolor".to_owned());
    let detected = Depth::detect(|name| std::env::var(name).ok().or_else(|| usual(name))).map_err(io::Error::other)?;
    let started = Instant::now();
    let livesplit = livesplit.map(LiveSplit::start).transpose()?;
    let played = Local::open(started, livesplit.as_ref())
        .and_then(|mut local| pollster::block_on(session::play(&mut session, &mut local, detected, depth)));
    let mut warnings = session.warnings();
    warnings.extend(session.close(started.elapsed()));
    warnings.extend(livesplit.and_then(LiveSplit::finish));
    match played {
        Ok(()) | Err(Stop::HungUp) => {}
        #[cfg(unix)]
        Err(Stop::Signal(signal)) => system::die_of(signal)?,
        Err(Stop::Failed(error)) => return Err(error),
    }
    Ok(warnings)
}

pub enum Stop {
    HungUp,
    #[cfg(unix)]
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

    async fn send(&mut self, frame: String, sound: Sound, cues: &[Cue]) -> Result<(), Stop> {
        let bell = self.speaker.play(sound, cues);
        self.terminal.write(&(frame + bell)).map_err(|_| Stop::HungUp)
    }

    async fn receive(&mut self, until: Option<Duration>) -> Result<Vec<Incoming>, Stop> {
        self.input.collect(until.map(|until| until.saturating_sub(self.now())))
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

/// A terminal that does not know its size is taken to be the usual one.
pub fn size() -> Size {
    // Where this fails on Unix, crossterm's `size` would go on to run `tput`.
    #[cfg(unix)]
    let size = crossterm::terminal::window_size().map(|size| (size.columns, size.rows));
    #[cfg(windows)]
    let size = crossterm::terminal::size();
    match size {
        Ok((columns @ 1.., rows @ 1..)) => Size::new(columns.min(LARGEST.width), rows.min(LARGEST.height)),
        _ => SMALLEST,
    }
}

fn send(text: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())?;
    out.flush()
}

/// `leave` is called before the message is printed, or that would vanish with the alternate screen.
fn on_panic(leave: fn()) {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        leave();
        report(panic);
    }));
}
