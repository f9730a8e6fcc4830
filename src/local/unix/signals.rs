//! Signals, turned into messages for the game's loop.

use std::io::{self, Write};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use signal_hook::consts::signal::*;
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::{job, terminal};

/// How long the game has to end by itself. It cannot while it is stuck writing to a terminal that nobody reads.
const GRACE: Duration = Duration::from_secs(2);

/// Those that end a process, can be caught, and do not mean that its own code has gone wrong.
const ENDING: [i32; 11] =
    [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGABRT, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGVTALRM, SIGPROF];

static IS_ENDING: AtomicBool = AtomicBool::new(false);

pub enum Signal {
    /// Or, for some other reason, the screen must be drawn afresh.
    Resized,
    Suspend,
    End(i32),
}

impl From<u8> for Signal {
    fn from(number: u8) -> Self {
        match number.into() {
            SIGWINCH | SIGCONT => Self::Resized,
            SIGTSTP | SIGTTIN | SIGTTOU => Self::Suspend,
            number => Self::End(number),
        }
    }
}

/// Each signal's number arrives on the stream as one byte.
pub fn forward() -> io::Result<UnixStream> {
    let mut signals = Signals::new(ENDING.iter().chain(&[SIGWINCH, SIGCONT, SIGTSTP, SIGTTIN, SIGTTOU, SIGXFSZ]))?;
    let (mut sender, receiver) = UnixStream::pair()?;
    sender.set_nonblocking(true)?;
    std::thread::spawn(move || {
        for number in signals.forever() {
            match number {
                // The write that met the limit on file size fails, and is reported as any full disk is.
                SIGXFSZ => {}
                // The loop has touched the shell's terminal, and would try again for ever.
                SIGTTIN | SIGTTOU if job::is_in_the_background() => _ = job::stop(),
                // With the stream full, the loop is stuck or about to draw anyway.
                _ => _ = sender.write(&[number as u8]),
            }
            if ENDING.contains(&number) {
                IS_ENDING.store(true, Ordering::SeqCst);
                std::thread::sleep(GRACE);
                terminal::abandon();
                let _ = die_of(number);
            }
        }
    });
    Ok(receiver)
}

pub fn is_ending() -> bool {
    IS_ENDING.load(Ordering::SeqCst)
}

/// Ends the process as the signal would have, so that its parent sees why.
pub fn die_of(signal: i32) -> io::Result<()> {
    emulate_default_handler(signal)
}
