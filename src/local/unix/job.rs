//! The game as one of a shell's jobs: stopping, and keeping off the terminal while the shell has it.

use std::io::{self, stdin};
use std::time::Duration;

use rustix::io::retry_on_intr;
use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
use rustix::termios::{tcdrain, tcgetpgrp};

use super::signals;

/// A shell ends a stopped job by signalling and then continuing it. This is long enough to notice the signal.
const BEFORE_STOPPING_AGAIN: Duration = Duration::from_millis(200);

pub fn is_in_the_background() -> bool {
    tcgetpgrp(stdin()).is_ok_and(|foreground| foreground != getpgrp())
}

/// A shell gives each job a process group of its own. Under `xterm -e` or `ssh -t` there is only the session's.
pub fn can_be_resumed() -> bool {
    tcgetpgrp(stdin()).is_ok() && getsid(None).is_ok_and(|session| session != getpgrp())
}

/// Stops any script that is waiting for the game too, or the shell would go on waiting for that. Returns when the job
/// is continued.
pub fn stop() -> io::Result<()> {
    Ok(kill_current_process_group(Signal::STOP)?)
}

/// For use before any signal is caught, when the kernel itself stops a background job that touches its terminal.
pub fn start_in_the_foreground() -> io::Result<()> {
    if is_in_the_background() {
        retry_on_intr(|| tcdrain(stdin()))?;
    }
    Ok(())
}

/// Returns false if the game is told to end first.
pub fn wait_for_the_foreground() -> io::Result<bool> {
    let must_wait = || is_in_the_background() && !signals::is_ending();
    while must_wait() {
        std::thread::sleep(BEFORE_STOPPING_AGAIN);
        if must_wait() {
            stop()?;
        }
    }
    Ok(!is_in_the_background())
}
