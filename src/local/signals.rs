//! Signals, turned into messages for the game's loop.

use std::io::{self, Write};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::terminal;

/// How long the game has to end by itself. It cannot while it is stuck writing to a terminal that nobody reads.
const GRACE: Duration = Duration::from_secs(2);

pub enum Signal {
    Resized,
    Suspend,
    End(i32),
}

impl From<u8> for Signal {
    fn from(number: u8) -> Self {
        match number.into() {
            SIGWINCH => Self::Resized,
            SIGTSTP => Self::Suspend,
            number => Self::End(number),
        }
    }
}

/// Each signal's number arrives on the stream as one byte.
pub fn forward() -> io::Result<UnixStream> {
    let mut signals = Signals::new([SIGWINCH, SIGTSTP, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ])?;
    let (mut sender, receiver) = UnixStream::pair()?;
    sender.set_nonblocking(true)?;
    std::thread::spawn(move || {
        // The write that met the limit on file size fails, and is reported as any full disk is.
        for number in signals.forever().filter(|&number| number != SIGXFSZ) {
            // With the stream full, the loop is stuck or about to draw anyway.
            let _ = sender.write(&[number as u8]);
            if matches!(Signal::from(number as u8), Signal::End(_)) {
                std::thread::sleep(GRACE);
                terminal::restore_modes();
                let _ = die_of(number);
            }
        }
    });
    Ok(receiver)
}

/// Ends the process as the signal would have, so that its parent sees why.
pub fn die_of(signal: i32) -> io::Result<()> {
    emulate_default_handler(signal)
}

/// Returns when the process is continued.
pub fn stop() -> io::Result<()> {
    emulate_default_handler(SIGTSTP)
}
