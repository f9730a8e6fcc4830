//! One login: a remote command's answer, or a game until something ends it.

use std::net::SocketAddr;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use ratatui::layout::Size;
use russh::keys::ssh_key::Fingerprint;
use tracing::{error, info, warn};

use super::admission::{PlayerPermit, address_group};
use super::input::{InputQueue, StopReason};
use super::output::Output;
use super::remote::Remote;
use super::{Answer, Login, Server, keys};
use crate::session::{self, Joining, Launch, Options, Seat, Session};
use crate::term::{Depth, LEAVE, is_in_tmux, printable};

const QUEUE_MOVES_EVERY: Duration = Duration::from_millis(500);

const FULL: &str = "The server is full. Anyone whose party is already here goes first.";
const GOES_AHEAD: &str = "The server is full. Your party is here, so you go ahead of others.";
const BARRED: &str = "Your key is barred from this server.";

pub struct GameTask {
    pub server: Arc<Server>,
    pub peer: SocketAddr,
    pub key: Option<Fingerprint>,
    pub user: String,
    pub command: String,
    /// None if the client has no terminal.
    pub window: Option<Size>,
    pub environment: Vec<(&'static str, String)>,
    pub input: Arc<InputQueue>,
    pub output: Output,
}

/// An exit status, and the last words.
struct Exit(u32, String);

impl<E: std::error::Error> From<E> for Exit {
    fn from(error: E) -> Self {
        Self(1, format!("error: {}", printable(&error.to_string())))
    }
}

impl GameTask {
    pub async fn run(mut self) {
        let Exit(status, words) = match AssertUnwindSafe(self.answer()).catch_unwind().await {
            Ok(Ok(exit) | Err(exit)) => exit,
            Err(_) => {
                error!(peer = %self.peer, "a game panicked");
                if self.window.is_some() {
                    let _ = self.output.send(LEAVE).await;
                }
                Exit(101, "Your game has crashed, which is a bug. Any run is saved up to your last move.".to_owned())
            }
        };
        // If these fail there is nobody left to tell.
        if self.output.send_error(self.lines(&words)).await.is_ok() {
            let _ = self.output.close(status).await;
        }
    }

    /// A client with a terminal has put it in raw mode.
    fn lines(&self, text: &str) -> String {
        text.lines().map(|line| printable(line) + if self.window.is_some() { "\r\n" } else { "\n" }).collect()
    }

    async fn answer(&mut self) -> Result<Exit, Exit> {
        let (server, input, key) = (Arc::clone(&self.server), Arc::clone(&self.input), self.key);
        let mut seat = server.lobby.admit(key.as_ref().map(Fingerprint::as_bytes), &self.user, move || input.wake())?;
        seat.address = address_group(self.peer.ip()).to_string();
        let (name, input) = (seat.name().to_owned(), Arc::clone(&self.input));
        // It is listed first, so that a ban cannot fall between the check and the list.
        let _listed =
            server.logins.add(Login { name: name.clone(), key, peer: self.peer, since: Instant::now(), input });
        let key = key.map(|key| key.to_string());
        if self.is_barred() {
            warn!(peer = %self.peer, name, key, reason = "barred", "refused");
            return Err(Exit(1, BARRED.to_owned()));
        }
        info!(peer = %self.peer, name, key, command = printable(&self.command), "login");
        if let Err(error) = seat.publish() {
            warn!(name, %error, "cannot publish results");
        }
        let bytes = match (self.server.config.answer)(&self.command, seat) {
            Answer::Refusal { status, text } => return Err(Exit(status, text)),
            Answer::Screen { launch, options, color } => return self.host(&name, launch, *options, color).await,
            Answer::Text(text) => self.lines(&text).into_bytes(),
            Answer::File(_) if self.window.is_some() => {
                return Err(Exit(1, "error: a run file is not text. Leave out -t, and add `> FILE.run`".to_owned()));
            }
            Answer::File(bytes) => bytes,
        };
        Ok(Exit(self.output.send(bytes).await.map_or(1, |()| 0), String::new()))
    }

    /// A banned key is let as far as this, or its client would go on to log in as a guest and never be told.
    fn is_barred(&self) -> bool {
        let Some(key) = self.key else { return false };
        let allowed = self.server.config.allow.as_deref().and_then(|path| keys::fingerprints(path).ok());
        self.server.lobby.registry.is_banned(key.as_bytes()) || allowed.is_some_and(|allowed| !allowed.contains(&key))
    }

    async fn host(&mut self, name: &str, launch: Launch, options: Options, color: Option<Depth>) -> Result<Exit, Exit> {
        let no_terminal =
            || Exit(1, "error: playing needs a terminal: use `ssh -t`. The command `help` lists the rest".to_owned());
        let (server, size) = (Arc::clone(&self.server), self.window.ok_or_else(no_terminal)?);
        let variable = |name: &str| self.environment.iter().find(|it| it.0 == name).map(|it| it.1.clone());
        let depth = Depth::detect(variable).map_err(|why| Exit(1, format!("error: {why}")))?;
        let mut options = Options { is_in_tmux: is_in_tmux(variable), ..options };
        let store = options.seat.as_ref().and_then(Seat::store);
        let is_in_a_run = server.lobby.games().iter().any(|game| game.name == name);
        let key = self.key.as_ref().map(Fingerprint::as_bytes).filter(|_| !matches!(launch, Launch::Watch { .. }));
        let permit = server.admission.join(key, &self.input);
        let awaited =
            match (options.seat.as_ref().filter(|_| permit.try_to_enter(self.most_players()).is_err()), &launch) {
                (Some(seat), Launch::Party(Joining::Code(code))) => {
                    seat.announce_to_a_party(Some(code), options.date)?
                }
                (Some(seat), Launch::Title | Launch::Resume) => seat.announce_to_a_party(None, options.date)?,
                _ => None,
            };
        if awaited.is_some() {
            permit.go_ahead();
        }
        let why = if awaited.is_some() { GOES_AHEAD } else { FULL };
        let size = self.wait_in_the_queue(name, &permit, why).await?.unwrap_or(size);
        let has_a_party = || options.seat.as_ref().is_some_and(|seat| !seat.parties().is_empty());
        let takes_a_run_over =
            is_in_a_run && (store.as_ref().is_some_and(|store| store.last_unfinished().is_some()) || has_a_party());
        let launch = if takes_a_run_over && matches!(launch, Launch::Title) { Launch::Resume } else { launch };
        let started = Instant::now();
        // Time in the queue is time away from a run, and a day or a cup may have ended in it.
        options.date = (server.config.now)();
        options.seat.iter_mut().for_each(|seat| seat.uptime = started - server.started);
        let mut session = Session::new(Arc::clone(&server.config.rules), options, store, launch, size)?;
        drop(awaited);
        let mut remote = Remote::new(&server, &self.input, &mut self.output, started);
        let played = session::play(&mut session, &mut remote, depth, color).await;
        let stop_reason = played.err().unwrap_or(StopReason::Quit);
        let was_in_a_run = session.world().is_some_and(|view| view.progress().is_some() && view.outcome().is_none());
        let complaint = session.close(started.elapsed());
        drop(permit);
        info!(peer = %self.peer, name, ending = ?stop_reason, seconds = started.elapsed().as_secs(), complaint, "logout");
        let _ = self.output.send(LEAVE).await;
        let (status, why) = farewell(stop_reason);
        let saved = (was_in_a_run && self.key.is_some()).then_some("Your run is saved.");
        Ok(Exit(status, why.into_iter().chain(complaint.as_deref().or(saved)).collect::<Vec<_>>().join(" ")))
    }

    fn most_players(&self) -> usize {
        self.server.load.most_players().min(self.server.config.limits.players)
    }

    /// Returns the window's size, if that has changed meanwhile. Keys other than those for leaving are dropped.
    async fn wait_in_the_queue(&self, name: &str, permit: &PlayerPermit<'_>, why: &str) -> Result<Option<Size>, Exit> {
        let (mut size, mut told) = (None, None);
        let leave = |reason| Exit(1, format!("\n{}", farewell(reason).1.unwrap_or("You have left the queue.")));
        while let Err(number) = permit.try_to_enter(self.most_players()) {
            if told.is_none() {
                info!(peer = %self.peer, name, number, "queued");
                self.output.send(self.lines(why)).await.map_err(leave)?;
            }
            if told.replace(number) != Some(number) {
                let words = format!("\rYou are number {number} in the queue; q leaves it.\x1b[K");
                self.output.send(words).await.map_err(leave)?;
            }
            let pending = self.input.collect(Instant::now() + QUEUE_MOVES_EVERY).await;
            let quits = pending.bytes.iter().any(|byte| b"qQ\x03\x04".contains(byte)).then_some(StopReason::Quit);
            pending.stop_reason.or(quits).map_or(Ok(()), |reason| Err(leave(reason)))?;
            size = pending.size.or(size);
        }
        if told.is_some() {
            self.output.send("\r\x1b[K\x07").await.map_err(leave)?;
        }
        Ok(size)
    }
}

/// An exit status, and what to say.
fn farewell(stop_reason: StopReason) -> (u32, Option<&'static str>) {
    match stop_reason {
        StopReason::Quit | StopReason::NoMoreKeys | StopReason::HungUp | StopReason::Stalled => (0, None),
        StopReason::TakenOver => (0, Some("Another login with your key has taken over.")),
        StopReason::Closing => (0, Some("The server is shutting down.")),
        StopReason::Kicked => (1, Some("The operator has sent you away.")),
        StopReason::Barred => (1, Some(BARRED)),
        StopReason::Idle => (1, Some("You were idle for too long.")),
        StopReason::Flooded => (1, Some("Your terminal sent keys too fast.")),
    }
}
