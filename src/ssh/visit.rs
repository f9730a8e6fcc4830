//! One login, on its own thread: a remote command's answer, or a game until something ends it.

use std::net::SocketAddr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Instant;

use ratatui::layout::Size;
use tracing::{error, info, warn};

use super::mailbox::{Ending, Mailbox};
use super::meter::Meter;
use super::outlet::Outlet;
use super::{Answer, Server};
use crate::session::{BLOCKED, Link, Opening, Options, Seat, Session};
use crate::term::{Depth, ENTER, LEAVE, printable};

/// How many microseconds of each second one game may keep a core busy for, over time. Play needs a small part of it.
const SHARE_OF_A_CORE: u32 = 200_000;

pub struct Visit {
    pub server: Arc<Server>,
    pub peer: SocketAddr,
    pub key: Option<Vec<u8>>,
    pub user: String,
    pub command: String,
    pub terminal: Option<(Size, Depth)>,
    pub mailbox: Arc<Mailbox>,
    pub outlet: Outlet,
}

/// An exit status, and the last words.
struct Farewell(u32, String);

impl<E: std::error::Error> From<E> for Farewell {
    fn from(error: E) -> Self {
        Self(1, format!("error: {}", printable(&error.to_string())))
    }
}

impl Visit {
    pub fn run(mut self) {
        let Farewell(status, words) = match catch_unwind(AssertUnwindSafe(|| self.answer())) {
            Ok(Ok(farewell) | Err(farewell)) => farewell,
            Err(_) => {
                error!(peer = %self.peer, "a game panicked");
                let _ = self.terminal.map(|_| self.outlet.send(LEAVE.as_bytes()));
                Farewell(
                    101,
                    "Your game has crashed, which is a bug. Any run is saved up to your last move.".to_owned(),
                )
            }
        };
        // If these fail there is nobody left to tell.
        let _ = self.outlet.send_error(self.lines(&words)).and_then(|()| self.outlet.close(status));
    }

    /// A client with a terminal has put it in raw mode.
    fn lines(&self, text: &str) -> String {
        text.lines().map(|line| printable(line) + if self.terminal.is_some() { "\r\n" } else { "\n" }).collect()
    }

    fn answer(&mut self) -> Result<Farewell, Farewell> {
        let mailbox = Arc::clone(&self.mailbox);
        let seat = self.server.lobby.admit(self.key.as_deref(), &self.user, move || mailbox.ring())?;
        let name = seat.name().to_owned();
        info!(peer = %self.peer, name, command = printable(&self.command), "login");
        seat.publish().err().into_iter().for_each(|trouble| warn!(name, %trouble, "cannot publish results"));
        let bytes = match (self.server.plan.answer)(&self.command, seat) {
            Answer::Refusal { status, text } => return Err(Farewell(status, text)),
            Answer::Screen { opening, options, color } => return self.host(&name, opening, *options, color),
            Answer::Text(text) => self.lines(&text).into_bytes(),
            Answer::File(_) if self.terminal.is_some() => {
                return Err(Farewell(
                    1,
                    "error: a run file is not text. Leave out -t, and add `> FILE.run`".to_owned(),
                ));
            }
            Answer::File(bytes) => bytes,
        };
        Ok(Farewell(self.outlet.send(&bytes).map_or(1, |()| 0), String::new()))
    }

    fn host(
        &mut self,
        name: &str,
        opening: Opening,
        options: Options,
        color: Option<Depth>,
    ) -> Result<Farewell, Farewell> {
        let no_terminal = || {
            Farewell(1, "error: playing needs a terminal: use `ssh -t`. The command `help` lists the rest".to_owned())
        };
        let (server, (size, depth)) = (Arc::clone(&self.server), self.terminal.ok_or_else(no_terminal)?);
        let store = options.seat.as_ref().and_then(Seat::store);
        let is_in_a_run = options.seat.iter().flat_map(Seat::games).any(|game| game.name == name);
        let key = self.key.as_deref().filter(|_| !matches!(opening, Opening::Watch { .. }));
        let Some(chair) = server.doorman.chair(key, &self.mailbox, &server.plan.limits) else {
            warn!(peer = %self.peer, name, reason = "the server is full", "refused");
            return Err(Farewell(1, "The server is full. Try again in a while.".to_owned()));
        };
        let takes_a_run_over = is_in_a_run && store.as_ref().is_some_and(|store| store.last_unfinished().is_some());
        let opening = if takes_a_run_over && matches!(opening, Opening::Title) { Opening::Resume } else { opening };
        let (mut session, started) =
            (Session::new(Arc::clone(&server.plan.rules), options, store, opening, size)?, Instant::now());
        let Err(ending) = self.play(&mut session, Link::new(depth, color), started);
        let was_in_a_run = session.world().is_some_and(|view| view.progress().is_some() && view.outcome().is_none());
        let complaint = session.close(started.elapsed());
        drop(chair);
        info!(peer = %self.peer, name, ?ending, seconds = started.elapsed().as_secs(), complaint, "logout");
        let _ = self.outlet.send(LEAVE.as_bytes());
        let (status, why) = match ending {
            Ending::Quit | Ending::NoMoreKeys | Ending::HungUp | Ending::Stalled => (0, None),
            Ending::TakenOver => (0, Some("Another login with your key has taken over.")),
            Ending::Closing => (0, Some("The server is shutting down.")),
            Ending::Idle => (1, Some("You were idle for too long.")),
            Ending::Flooded => (1, Some("Your terminal sent keys too fast.")),
        };
        let saved = (was_in_a_run && self.key.is_some()).then_some("Your run is saved.");
        Ok(Farewell(status, why.into_iter().chain(complaint.as_deref().or(saved)).collect::<Vec<_>>().join(" ")))
    }

    fn play(
        &mut self,
        session: &mut Session,
        mut link: Link,
        started: Instant,
    ) -> Result<std::convert::Infallible, Ending> {
        let (mut last_key, mut work) = (started, Meter::new(SHARE_OF_A_CORE));
        self.outlet.send((ENTER.to_owned() + &link.paint(session)).as_bytes())?;
        loop {
            let idle_at = last_key + self.server.plan.limits.idle;
            let post =
                self.mailbox.collect(link.next_wake(session).map_or(idle_at, |wake| idle_at.min(started + wake)));
            let woke = Instant::now();
            let (due, before) = (session.next_tick(), session.world().map(|view| view.elapsed()));
            if let Some(size) = post.size {
                session.resize(size);
                link.forget();
            }
            if let Some(arrived) = post.arrived {
                last_key = arrived;
                link.hear(&post.bytes, session, woke - started);
            }
            if due.is_some() && self.outlet.is_unheard(last_key) {
                session.pause();
            }
            link.advance(session, started.elapsed());
            if session.is_over() {
                return Err(Ending::Quit);
            }
            let picture = link.paint(session) + session.settings().sound.bell(&session.take_cues());
            let drawn = Instant::now();
            self.outlet.send(picture.as_bytes())?;
            if drawn.elapsed() >= BLOCKED {
                session.pause();
                self.mailbox.ring();
            }
            if let Some((due, view)) = due.zip(session.world()).filter(|(_, view)| Some(view.elapsed()) > before) {
                let wanted = post.arrived.map_or(started + due, |arrived| arrived.min(started + due));
                self.server.load.note_a_tick(wanted.elapsed(), view.enemies().next().is_some());
            }
            post.ending.or((idle_at <= woke && post.arrived.is_none()).then_some(Ending::Idle)).map_or(Ok(()), Err)?;
            std::thread::sleep(work.spend((drawn - woke).as_micros() as usize, drawn));
        }
    }
}
