//! The player's own terminal as a session's transport.

mod input;
mod job;
mod leftovers;
mod signals;
mod speaker;
mod terminal;

use std::io;
use std::time::Instant;

pub use terminal::size;

use self::input::{InputSource, Message};
use self::signals::Signal;
use self::speaker::Speaker;
use self::terminal::Terminal;
use crate::session::{BLOCKED, Session, TerminalIo};
use crate::term::Depth;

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
    let mut input = InputSource::open()?;
    let mut io = TerminalIo::new(Depth::detect(|name| std::env::var(name).ok()), depth);
    let (mut terminal, mut speaker) = (Terminal::enter()?, Speaker::default());
    while !session.is_over() {
        let writing = Instant::now();
        let bell = speaker.play(session.settings().sound, &session.take_cues());
        if terminal.write(&(io.paint(session) + bell)).is_err() {
            break;
        }
        if writing.elapsed() >= BLOCKED {
            session.pause();
            continue;
        }
        let messages = input.collect(io.next_wake(session).map(|wake| wake.saturating_sub(started.elapsed())))?;
        let now = started.elapsed();
        // All that is waiting is played before the next frame, so that drawing never holds keys up.
        for message in messages {
            match message {
                Message::HungUp => return Ok(None),
                Message::Signal(Signal::End(signal)) => return Ok(Some(signal)),
                Message::Bytes(bytes) if !io.hear(&bytes, session, now) => continue,
                Message::Bytes(_) | Message::Signal(Signal::Suspend) => {
                    session.pause();
                    terminal.while_left(signals::stop)?;
                }
                Message::Signal(Signal::Resized) => {}
            }
            session.resize(size());
            io.forget();
        }
        io.advance(session, started.elapsed());
    }
    Ok(None)
}
