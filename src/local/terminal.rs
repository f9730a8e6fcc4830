//! Taking the terminal over, and giving it back however the game ends.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::terminal;
use ratatui::layout::Size;

use crate::term::{ENTER, LARGEST, LEAVE};
use crate::ui::SMALLEST;

static IS_ENTERED: AtomicBool = AtomicBool::new(false);

pub struct Terminal(());

impl Terminal {
    pub fn enter() -> io::Result<Self> {
        // Before the message is printed, or it would vanish with the alternate screen.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            leave();
            report(panic);
        }));
        let mut terminal = Self(());
        terminal.take_over()?;
        Ok(terminal)
    }

    fn take_over(&mut self) -> io::Result<()> {
        terminal::enable_raw_mode()?;
        IS_ENTERED.store(true, Ordering::SeqCst);
        self.write(ENTER)
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        let mut out = io::stdout().lock();
        out.write_all(text.as_bytes())?;
        out.flush()
    }

    pub fn while_left(&mut self, meanwhile: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        leave();
        meanwhile()?;
        self.take_over()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        leave();
    }
}

/// Errors are ignored: a terminal that cannot be restored is already gone.
fn leave() {
    if IS_ENTERED.swap(false, Ordering::SeqCst) {
        let mut out = io::stdout();
        let _ = out.write_all(LEAVE.as_bytes()).and_then(|()| out.flush());
        restore_modes();
    }
}

pub fn restore_modes() {
    let _ = terminal::disable_raw_mode();
}

/// A terminal that does not know its size is taken to be the usual one.
pub fn size() -> Size {
    match terminal::window_size() {
        Ok(size) if size.columns > 0 && size.rows > 0 => {
            Size::new(size.columns.min(LARGEST.width), size.rows.min(LARGEST.height))
        }
        _ => SMALLEST,
    }
}
