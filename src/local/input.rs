//! Waiting for keys and signals at once. Keys are read on the game's own thread, which saves a wake-up for each.

use std::io::{self, Read};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use signal_hook::consts::SIGCONT;

use super::signals::{self, Signal};
use super::{job, leftovers, terminal};

pub enum Message {
    Bytes(Vec<u8>),
    /// The game was stopped without warning, and has the terminal again.
    Continued,
    HungUp,
    Signal(Signal),
}

pub struct InputSource {
    signals: UnixStream,
}

impl InputSource {
    pub fn open() -> io::Result<Self> {
        job::start_in_the_foreground()?;
        Ok(Self { signals: signals::forward()? })
    }

    /// All that is waiting, or else the first thing to come within `patience`.
    pub fn collect(&mut self, patience: Option<Duration>) -> io::Result<Vec<Message>> {
        let (keyboard, patience) = (io::stdin(), patience.and_then(|time| Timespec::try_from(time).ok()));
        let mut sources = [PollFd::new(&self.signals, PollFlags::IN), PollFd::new(&keyboard, PollFlags::IN)];
        match poll(&mut sources, patience.as_ref()) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let [has_signals, has_keys] = sources.map(|source| !source.revents().is_empty());
        let (mut messages, mut buffer) = (Vec::new(), [0; 4096]);
        let count = if has_signals { self.signals.read(&mut buffer)? } else { 0 };
        let numbers = &buffer[..count];
        messages.extend(numbers.iter().map(|&number| Message::Signal(Signal::from(number))));
        let is_leaving = messages.iter().any(|message| !matches!(message, Message::Signal(Signal::Resized)));
        if is_leaving {
            return Ok(messages);
        }
        if numbers.contains(&(SIGCONT as u8)) || job::is_in_the_background() {
            return Ok(match terminal::take_over() {
                Ok(()) => vec![Message::Continued],
                Err(_) => vec![Message::HungUp],
            });
        }
        if has_keys {
            // Not through `Stdin`, whose buffer would hide keys from `poll`.
            match rustix::io::read(&keyboard, &mut buffer) {
                Err(Errno::INTR | Errno::AGAIN) => {}
                Ok(0) | Err(_) => messages.push(Message::HungUp),
                Ok(count) => {
                    leftovers::note(&buffer[..count]);
                    messages.push(Message::Bytes(buffer[..count].to_vec()));
                }
            }
        }
        Ok(messages)
    }
}
