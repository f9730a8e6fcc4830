//! The player's own terminal as a session's transport.

mod signals;
mod speaker;
mod terminal;

use std::io::{self, Read};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

pub use terminal::size;

use self::signals::Signal;
use self::speaker::Speaker;
use self::terminal::Terminal;
use crate::session::Session;
use crate::term::{Decoder, Depth, Input, Key, Painter};

/// When a frame has taken this long to write, the player is not seeing the game.
const BLOCKED: Duration = Duration::from_millis(300);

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
    let (detected, mut speaker) = (Depth::detect(|name| std::env::var(name).ok()), Speaker::default());
    let mut link = Link { terminal: Terminal::enter()?, painter: Painter::new(detected), decoder: Decoder::default() };
    std::thread::spawn(move || read_keys(&sender));

    let mut last_byte = Duration::ZERO;
    while !session.is_over() {
        let writing = Instant::now();
        link.painter.set_depth(depth.or(session.settings().color.depth()).unwrap_or(detected));
        let bell = speaker.play(session.settings().sound, &session.take_cues());
        if link.terminal.write(&(link.painter.paint(session.frame()) + bell)).is_err() {
            break;
        }
        if writing.elapsed() >= BLOCKED {
            session.pause();
            continue;
        }
        let give_up_at = link.decoder.patience().map(|patience| last_byte + patience);
        let first = match session.next_wake().into_iter().chain(give_up_at).min() {
            Some(wake) => messages.recv_timeout(wake.saturating_sub(started.elapsed())),
            None => messages.recv().map_err(RecvTimeoutError::from),
        };
        let now = started.elapsed();
        if first.is_err() && give_up_at.is_some_and(|at| at <= now) {
            link.decoder.give_up().into_iter().for_each(|input| session.input(input, now));
        }
        // Whatever else is waiting is played before the next frame, so that drawing never holds keys up.
        for message in first.into_iter().chain(messages.try_iter().take(64)) {
            last_byte = if matches!(message, Message::Bytes(_)) { now } else { last_byte };
            match message {
                Message::Bytes(bytes) => link.play(&bytes, session, now)?,
                Message::HungUp => return Ok(None),
                Message::Signal(Signal::Resized) => link.refresh(session),
                Message::Signal(Signal::Suspend) => link.suspend(session)?,
                Message::Signal(Signal::End(signal)) => return Ok(Some(signal)),
            }
        }
        session.advance(started.elapsed());
    }
    Ok(None)
}

struct Link {
    terminal: Terminal,
    painter: Painter,
    decoder: Decoder,
}

impl Link {
    fn play(&mut self, bytes: &[u8], session: &mut Session, now: Duration) -> io::Result<()> {
        for input in self.decoder.feed(bytes) {
            match input {
                Input::Press(press) if press.key == Key::Ctrl('z') => self.suspend(session)?,
                Input::Press(press) if press.key == Key::Ctrl('l') => self.refresh(session),
                // The tests of a panic's clean-up need one.
                #[cfg(debug_assertions)]
                Input::Press(press) if press.key == Key::Ctrl('p') => panic!("Ctrl-P panics in a debug build"),
                _ if session.is_over() => break,
                _ => session.input(input, now),
            }
        }
        Ok(())
    }

    fn refresh(&mut self, session: &mut Session) {
        session.resize(size());
        self.painter.forget();
    }

    fn suspend(&mut self, session: &mut Session) -> io::Result<()> {
        session.pause();
        self.terminal.while_left(signals::stop)?;
        self.refresh(session);
        Ok(())
    }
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
