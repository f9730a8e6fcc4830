//! One TCP connection: logging in, and the one session channel that it may open. Whatever is not answered here,
//! such as any kind of forwarding, russh refuses.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use ratatui::layout::Size;
use russh::keys::ssh_key::Fingerprint;
use russh::keys::{Certificate, HashAlg, PublicKey};
use russh::server::{Auth, ChannelOpenHandle, Handler, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, ChannelWriteHalf, Pty};
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::time::sleep;
use tracing::{info, warn};

use super::game_task::GameTask;
use super::input::{InputQueue, StopReason};
use super::input_limit::InputLimit;
use super::output::Output;
use super::rate_limit::{RateLimit, RateLimited};
use super::refusal::refuse;
use super::{Server, keys};
use crate::store::GUEST;
use crate::term::printable;
use crate::ui::SMALLEST;

const LONGEST_COMMAND: usize = 1024;

/// How long a client has to hang up by itself once it has been told all. It may still be reading a download.
const LINGER: Duration = Duration::from_secs(120);
const LINGER_WHEN_CLOSING: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    LoggingIn,
    Serving,
    Done,
}

struct Connection {
    server: Arc<Server>,
    peer: SocketAddr,
    user: String,
    /// Only once it has been proved.
    key: Option<Fingerprint>,
    has_opened_a_channel: bool,
    channel: Option<ChannelWriteHalf<Msg>>,
    size: Option<Size>,
    /// The few variables that say what colours the client has.
    environment: Vec<(&'static str, String)>,
    input: Arc<InputQueue>,
    input_limit: InputLimit,
    /// Bytes that the limit on traffic is to leave to `input_limit`.
    excused: Arc<AtomicUsize>,
    phase: watch::Sender<Phase>,
}

pub async fn attend(server: Arc<Server>, socket: TcpStream, peer: SocketAddr, mut closing: watch::Receiver<bool>) {
    let limits = &server.config.limits;
    let _permit = match server.admission.admit_connection(peer.ip(), limits) {
        Ok(permit) => permit,
        Err(reason) => {
            warn!(%peer, reason, "refused");
            return refuse(socket, reason).await;
        }
    };
    let _ = socket.set_nodelay(true);
    let ((reader, writer), input, phase) =
        (socket.into_split(), Arc::<InputQueue>::default(), watch::Sender::new(Phase::LoggingIn));
    let reader = RateLimited::new(reader, RateLimit::new(limits.traffic_rate()));
    let connection = Connection {
        server: Arc::clone(&server),
        peer,
        user: String::new(),
        key: None,
        has_opened_a_channel: false,
        channel: None,
        size: None,
        environment: Vec::new(),
        input: Arc::clone(&input),
        input_limit: InputLimit::new(limits),
        excused: Arc::clone(&reader.excused),
        phase: phase.clone(),
    };
    let stream = tokio::io::join(reader, writer);
    let talk = async { russh::server::start_stream(Arc::clone(&server.ssh), stream, connection).await?.1.await };
    let until = async |wanted: fn(&Phase) -> bool| drop(phase.subscribe().wait_for(wanted).await);
    let overstay = async {
        if tokio::time::timeout(limits.login, until(|&phase| phase != Phase::LoggingIn)).await.is_err() {
            return warn!(%peer, reason = "took too long to log in", "refused");
        }
        until(|&phase| phase == Phase::Done).await;
        sleep(LINGER).await;
    };
    let close = async {
        let _ = closing.wait_for(|&is_closing| is_closing).await;
        input.end(StopReason::Closing);
        until(|&phase| phase != Phase::Serving).await;
        if *phase.borrow() == Phase::Done {
            sleep(LINGER_WHEN_CLOSING).await;
        }
    };
    tokio::select! {
        talked = talk => if let Some(error) = talked.err().filter(|_| *phase.borrow() != Phase::Done) {
            info!(%peer, error = printable(&error.to_string()), "disconnected");
        },
        () = overstay => {}
        () = close => {}
    }
    input.end(StopReason::HungUp);
    until(|&phase| phase != Phase::Serving).await;
}

impl Connection {
    /// The list is read at each login, so that a change to it needs no restart.
    async fn verdict_on(&self, key: &PublicKey) -> Auth {
        let Some(path) = self.server.config.allow.clone() else { return Auth::Accept };
        // The error is put into words on a thread that does not hide folders.
        match tokio::task::spawn_blocking(move || keys::allowed(&path).map_err(|error| error.to_string())).await {
            Ok(Ok(allowed)) if allowed.iter().any(|one| one.key_data() == key.key_data()) => return Auth::Accept,
            Ok(Err(error)) => warn!(trouble = %error, "nobody can log in"),
            _ => {
                warn!(peer = %self.peer, key = %key.fingerprint(HashAlg::Sha256), reason = "not on the list", "refused")
            }
        }
        Auth::reject()
    }

    async fn sign_in(&mut self, user: &str, proved: &PublicKey) -> Auth {
        let verdict = self.verdict_on(proved).await;
        if verdict == Auth::Accept {
            self.key = Some(proved.fingerprint(HashAlg::Sha256));
            self.user = user.chars().take(64).collect();
        }
        verdict
    }

    fn verdict_on_a_guest(&self) -> Auth {
        if self.server.config.allow.is_none() { Auth::Accept } else { Auth::reject() }
    }

    /// A side of 0 is one that the client does not know, and stays as it was (RFC 4254, section 6.2).
    fn fit(&self, columns: u32, rows: u32) -> Size {
        let (largest, was) = (self.server.config.limits.window, self.size.unwrap_or(SMALLEST));
        let side = |wanted: u32, was: u16, most: u16| if wanted == 0 { was } else { wanted.min(most.into()) as u16 };
        Size::new(side(columns, was.width, largest.width), side(rows, was.height, largest.height))
    }

    fn set(&mut self, name: &'static str, value: &str) {
        self.environment.retain(|(known, _)| *known != name);
        self.environment.push((name, value.chars().take(64).collect()));
    }

    fn begin(&mut self, id: ChannelId, command: &[u8], session: &mut Session) -> Result<(), russh::Error> {
        let Some(channel) = self.channel.take_if(|_| command.len() <= LONGEST_COMMAND) else {
            return session.channel_failure(id);
        };
        let game = GameTask {
            server: Arc::clone(&self.server),
            peer: self.peer,
            key: self.key,
            user: self.user.clone(),
            command: String::from_utf8_lossy(command).into_owned(),
            window: self.size,
            environment: self.environment.clone(),
            output: Output::new(channel, session.handle(), Arc::clone(&self.input)),
            input: Arc::clone(&self.input),
        };
        let phase = self.phase.clone();
        phase.send_replace(Phase::Serving);
        self.server.pool.spawn(game.run().map(move |()| phase.send_replace(Phase::Done))).detach();
        session.channel_success(id)
    }
}

impl Handler for Connection {
    type Error = russh::Error;

    /// A client tries this first, so accepting it for any name would make guests of people who have keys.
    async fn auth_none(&mut self, user: &str) -> Result<Auth, Self::Error> {
        Ok(if user == GUEST { self.verdict_on_a_guest() } else { Auth::reject() })
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        _: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Result<Auth, Self::Error> {
        Ok(self.verdict_on_a_guest())
    }

    /// Anyone can offer any key, so nothing is remembered here.
    async fn auth_publickey_offered(&mut self, _: &str, offer: PublicKeyOffer<'_>) -> Result<Auth, Self::Error> {
        Ok(self.verdict_on(offer.public_key).await)
    }

    async fn auth_publickey(&mut self, user: &str, key: VerifiedPublicKey<'_>) -> Result<Auth, Self::Error> {
        Ok(self.sign_in(user, key.public_key).await)
    }

    /// No authority is trusted. The client has proved the key in the certificate, and is that key's player.
    async fn auth_openssh_certificate(&mut self, user: &str, certificate: &Certificate) -> Result<Auth, Self::Error> {
        Ok(self.sign_in(user, &certificate.public_key().clone().into()).await)
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Self::Error> {
        if !std::mem::replace(&mut self.has_opened_a_channel, true) {
            // The reading half is dropped: kept and unread, it would fill up and freeze the connection.
            self.channel = Some(channel.split().1);
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        id: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        self.size = Some(self.fit(columns, rows));
        self.set("TERM", term);
        session.channel_success(id)
    }

    async fn env_request(
        &mut self,
        id: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        let Some(name) = ["COLORTERM", "NO_COLOR"].into_iter().find(|&known| known == name) else {
            return session.channel_failure(id);
        };
        self.set(name, value);
        session.channel_success(id)
    }

    async fn window_change_request(
        &mut self,
        _: ChannelId,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &mut Session,
    ) -> Result<(), Self::Error> {
        let size = self.fit(columns, rows);
        if let Some(known) = self.size.as_mut().filter(|known| **known != size) {
            *known = size;
            self.input.resize(size);
        }
        Ok(())
    }

    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Result<(), Self::Error> {
        self.begin(id, b"", session)
    }

    async fn exec_request(&mut self, id: ChannelId, command: &[u8], session: &mut Session) -> Result<(), Self::Error> {
        self.begin(id, command, session)
    }

    async fn subsystem_request(&mut self, id: ChannelId, _: &str, session: &mut Session) -> Result<(), Self::Error> {
        session.channel_failure(id)
    }

    async fn x11_request(
        &mut self,
        id: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        session.channel_failure(id)
    }

    async fn data(&mut self, _: ChannelId, bytes: &[u8], _: &mut Session) -> Result<(), Self::Error> {
        // Once the game is being stopped, nothing is excused, so that a flood soon ends the connection too.
        if self.input.stop_reason().is_none() {
            self.excused.fetch_add(bytes.len(), Ordering::Relaxed);
            match self.input_limit.admit(bytes, Instant::now()) {
                Some(kept) if kept.is_empty() => {}
                Some(kept) => self.input.deliver(&kept),
                None => self.input.end(StopReason::Flooded),
            }
        }
        Ok(())
    }

    async fn channel_eof(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Self::Error> {
        self.input.end(StopReason::NoMoreKeys);
        Ok(())
    }

    async fn channel_close(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Self::Error> {
        self.input.end(StopReason::HungUp);
        Ok(())
    }
}
