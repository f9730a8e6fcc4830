//! Taking the terminal over, and giving it back however the game ends.

use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::terminal;
use rustix::termios::{OptionalActions, QueueSelector, Termios, tcflush, tcgetattr, tcsetattr};

use super::{job, leftovers};
use crate::local::{on_panic, send};
use crate::term::{ENTER, LEAVE, STOP_REPORTS};

static IS_ENTERED: AtomicBool = AtomicBool::new(false);

pub struct Terminal(());

impl Terminal {
    pub fn enter() -> io::Result<Self> {
        on_panic(leave);
        let terminal = Self(());
        take_over()?;
        leftovers::ask(send)?;
        Ok(terminal)
    }

    /// Nothing is written while the shell has the terminal.
    pub fn write(&mut self, text: &str) -> io::Result<()> {
        if text.is_empty() || job::is_in_the_background() { Ok(()) } else { send(text) }
    }

    /// Gives the terminal to the shell until the job is resumed. With no shell to give it back, it does nothing.
    pub fn suspend(&mut self) -> io::Result<()> {
        if !job::can_be_resumed() {
            return Ok(());
        }
        leave();
        job::stop()?;
        take_over()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        leave();
    }
}

/// Also for after a stop that came with no warning, when a shell may have changed any of the modes.
pub fn take_over() -> io::Result<()> {
    static RAW: OnceLock<Termios> = OnceLock::new();
    if job::is_in_the_background() {
        leave();
        if !job::wait_for_the_foreground()? {
            return Ok(());
        }
    }
    // crossterm does nothing if it believes the terminal to be raw already.
    terminal::enable_raw_mode()?;
    let now = tcgetattr(io::stdin())?;
    tcsetattr(io::stdin(), OptionalActions::Now, RAW.get_or_init(|| now))?;
    // The keyboard protocol is a stack, so it must not be entered twice.
    let undo = if IS_ENTERED.swap(true, Ordering::SeqCst) { LEAVE } else { "" };
    send(&[undo, ENTER].concat())
}

/// Errors are ignored: a terminal that cannot be restored is already gone.
fn leave() {
    if IS_ENTERED.swap(false, Ordering::SeqCst) {
        if send(STOP_REPORTS).is_ok() && !job::is_in_the_background() {
            let _ = leftovers::discard(send);
        }
        let _ = send(&LEAVE[STOP_REPORTS.len()..]);
        restore_modes();
    }
}

/// As much of leaving as can be done when the terminal takes no output.
pub fn abandon() {
    if !job::is_in_the_background() {
        let _ = tcflush(io::stdin(), QueueSelector::IFlush);
    }
    restore_modes();
}

/// In the background the modes are the shell's.
fn restore_modes() {
    if !job::is_in_the_background() {
        let _ = terminal::disable_raw_mode();
    }
}
