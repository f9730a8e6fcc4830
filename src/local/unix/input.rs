//! Waiting for keys and signals at once. Keys are read on the game's own thread, which saves a wake-up for each.

use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::io::Errno;
use signal_hook::consts::SIGCONT;

use super::select::readable;
use super::signals::{self, Signal};
use super::{job, leftovers, terminal};
use crate::local::{Stop, size};
use crate::session::Incoming;

pub struct InputSource {
    signals: UnixStream,
}

impl InputSource {
    pub fn open() -> io::Result<Self> {
        job::start_in_the_foreground()?;
        Ok(Self { signals: signals::forward()? })
    }

    /// All that is waiting, or else the first thing to come within `patience`.
    pub fn collect(&mut self, patience: Option<Duration>) -> Result<Vec<Incoming>, Stop> {
        let (keyboard, mut buffer) = (io::stdin(), [0; 4096]);
        let [has_signals, has_keys] = readable([self.signals.as_fd(), keyboard.as_fd()], patience)?;
        let count = if has_signals { self.signals.read(&mut buffer)? } else { 0 };
        let numbers = &buffer[..count];
        let signalled = numbers.iter().map(|&number| match Signal::from(number) {
            Signal::Resized => Ok(Incoming::Resized(size())),
            Signal::Suspend => Ok(Incoming::Suspend),
            Signal::End(signal) => Err(Stop::Signal(signal)),
        });
        let mut incoming = signalled.collect::<Result<Vec<_>, _>>()?;
        if incoming.iter().any(|it| matches!(it, Incoming::Suspend)) {
            return Ok(incoming);
        }
        // The game was stopped without warning.
        if numbers.contains(&(SIGCONT as u8)) || job::is_in_the_background() {
            return terminal::take_over().map(|()| vec![Incoming::Continued(size())]).map_err(|_| Stop::HungUp);
        }
        if has_keys {
            // Not through `Stdin`, whose buffer would hide keys from `select`.
            match rustix::io::read(&keyboard, &mut buffer) {
                Err(Errno::INTR | Errno::AGAIN) => {}
                Ok(0) | Err(_) => return Err(Stop::HungUp),
                Ok(count) => {
                    leftovers::note(&buffer[..count]);
                    incoming.push(Incoming::Bytes(buffer[..count].to_vec()));
                }
            }
        }
        Ok(incoming)
    }
}
