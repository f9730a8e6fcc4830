//! The signals that a server heeds.

use std::io;

use signal_hook::consts::signal::*;
use signal_hook::iterator::{Handle, Signals};
use tokio::sync::mpsc::{self, Receiver};

/// Each would otherwise end the process at once, and leave players' terminals in the game's modes.
const STOPPING: [i32; 12] =
    [SIGINT, SIGTERM, SIGQUIT, SIGABRT, SIGALRM, SIGVTALRM, SIGPROF, SIGUSR1, SIGUSR2, SIGXCPU, SIGSYS, SIGTRAP];

/// So would these on Linux: SIGSTKFLT, SIGIO, SIGPWR, and the real-time signals that no C library keeps for itself.
fn stopping_on_linux() -> impl Iterator<Item = i32> {
    [16, 29, 30].into_iter().chain(35..=64).filter(|_| cfg!(target_os = "linux"))
}

pub enum Request {
    Reload,
    Stop,
}

pub struct Requests {
    receiver: Receiver<Request>,
    signals: Handle,
}

impl Requests {
    /// For a server that is starting up, which can take a while and can still simply be killed.
    pub fn listen() -> io::Result<Self> {
        let (mut signals, (sender, receiver)) = (Signals::new([SIGHUP])?, mpsc::channel(1));
        let requests = Self { receiver, signals: signals.handle() };
        std::thread::Builder::new().name("signals".to_owned()).spawn(move || {
            for signal in signals.forever() {
                let _ = sender.blocking_send(if signal == SIGHUP { Request::Reload } else { Request::Stop });
            }
        })?;
        Ok(requests)
    }

    /// For a server that is about to have players.
    pub fn catch_stopping_signals(&self) -> io::Result<()> {
        // An emulator may keep some of these for itself.
        stopping_on_linux().for_each(|signal| _ = self.signals.add_signal(signal));
        STOPPING.into_iter().try_for_each(|signal| self.signals.add_signal(signal))
    }

    pub async fn next(&mut self) -> Request {
        self.receiver.recv().await.unwrap_or(Request::Stop)
    }
}
