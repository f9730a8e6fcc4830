//! The player's own terminal as a session's transport.

mod signals;
mod speaker;
mod terminal;

use std::io::{self, Read};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::time::Instant;

pub use terminal::size;

use self::signals::Signal;
use self::speaker::Speaker;
use self::terminal::Terminal;
use crate::session::{BLOCKED, Link, Session};
use crate::term::Depth;

enum Message {
    Bytes(Vec<u8>),
    HungUp,
    Signal(Signal),
}

/// Plays until the session is over or the terminal is gone, and leaves the terminal as it was found. Returns what
/// the player should then be told. A depth given here wins over the settings and the terminal.
pub fn play(mut session: Session, depth: Option<Depth>) -> io::Result<Option<String>> {
    let started = Instant::now();
    let ending = converse(&mut session, depth, started);
    let complaint = session.close(started.elapsed());
    ending?.map_or(Ok(()), signals::die_of)?;
    Ok(complaint)
}

/// Returns the signal that ended it, if one did.
fn converse(session: &mut Session, depth: Option<Depth>, started: Instant) -> io::Result<Option<i32>> {
    let (sender, messages) = mpsc::sync_channel(64);
    signals::forward(sender.clone())?;
    let mut link = Link::new(Depth::detect(|name| std::env::var(name).ok()), depth);
    let (mut terminal, mut speaker) = (Terminal::enter()?, Speaker::default());
    std::thread::spawn(move || read_keys(&sender));
    while !session.is_over() {
        let writing = Instant::now();
        let bell = speaker.play(session.settings().sound, &session.take_cues());
        if terminal.write(&(link.paint(session) + bell)).is_err() {
            break;
        }
        if writing.elapsed() >= BLOCKED {
            session.pause();
            continue;
        }
        let first = match link.next_wake(session) {
            Some(wake) => messages.recv_timeout(wake.saturating_sub(started.elapsed())),
            None => messages.recv().map_err(RecvTimeoutError::from),
        };
        let now = started.elapsed();
        // Whatever else is waiting is played before the next frame, so that drawing never holds keys up.
        for message in first.into_iter().chain(messages.try_iter().take(64)) {
            match message {
                Message::HungUp => return Ok(None),
                Message::Signal(Signal::End(signal)) => return Ok(Some(signal)),
                Message::Bytes(bytes) if !link.hear(&bytes, session, now) => continue,
                Message::Bytes(_) | Message::Signal(Signal::Suspend) => {
                    session.pause();
                    terminal.while_left(signals::stop)?;
                }
                Message::Signal(Signal::Resized) => {}
            }
            session.resize(size());
            link.forget();
        }
        link.advance(session, started.elapsed());
    }
    Ok(None)
}

fn read_keys(sender: &SyncSender<Message>) {
    let mut buffer = [0; 1024];
    loop {
        let message = match io::stdin().read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => Message::HungUp,
            Ok(count) => Message::Bytes(buffer[..count].to_vec()),
        };
        let is_the_last = matches!(message, Message::HungUp);
        if sender.send(message).is_err() || is_the_last {
            return;
        }
    }
}
