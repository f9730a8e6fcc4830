//! Signals, turned into messages for the game's loop.

use std::io;
use std::sync::mpsc::SyncSender;
use std::time::Duration;

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::{Message, terminal};

/// How long the game has to end by itself. It cannot while it is stuck writing to a terminal that nobody reads.
const GRACE: Duration = Duration::from_secs(2);

pub enum Signal {
    Resized,
    Suspend,
    End(i32),
}

pub fn forward(sender: SyncSender<Message>) -> io::Result<()> {
    let mut signals = Signals::new([SIGWINCH, SIGTSTP, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ])?;
    std::thread::spawn(move || {
        for number in signals.forever() {
            let signal = match number {
                SIGWINCH => Signal::Resized,
                SIGTSTP => Signal::Suspend,
                // The write that met the limit on file size fails, and is reported as any full disk is.
                SIGXFSZ => continue,
                _ => Signal::End(number),
            };
            let is_the_end = matches!(signal, Signal::End(_));
            // With the queue full, the loop is stuck or about to draw anyway.
            let _ = sender.try_send(Message::Signal(signal));
            if is_the_end {
                std::thread::sleep(GRACE);
                terminal::restore_modes();
                let _ = die_of(number);
            }
        }
    });
    Ok(())
}

/// Ends the process as the signal would have, so that its parent sees why.
pub fn die_of(signal: i32) -> io::Result<()> {
    emulate_default_handler(signal)
}

/// Returns when the process is continued.
pub fn stop() -> io::Result<()> {
    emulate_default_handler(SIGTSTP)
}
