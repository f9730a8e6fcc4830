//! SSH as a session's transport.
//!
//! tokio does the networking and nothing else. Each login has a thread of its own for its game, so that a slow disk,
//! a long replay, a stalled link or a panic holds up only that player.

mod admission;
mod connection;
mod game_thread;
mod input;
mod keys;
mod output;
mod rate_limit;
mod tick_stats;

use std::borrow::Cow;
use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Size;
use russh::keys::{HashAlg, PrivateKey};
use russh::{MethodKind, Preferred, compression};
use tokio::net::TcpListener;
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tracing::{info, warn};

use self::admission::Admission;
use self::tick_stats::TickStats;
use crate::rules::Rules;
use crate::session::{Launch, Lobby, Options, Seat};
use crate::store::{Registry, StoreError};
use crate::term::Depth;

/// How long games have to be put away when the server is told to stop.
const CLOSING_TIME: Duration = Duration::from_secs(20);

pub struct Limits {
    pub players: usize,
    pub per_address: usize,
    pub login: Duration,
    pub idle: Duration,
    pub window: Size,
    /// Bytes of keys a second.
    pub input_rate: u32,
}

pub struct ServerConfig {
    pub listen: SocketAddr,
    pub folder: PathBuf,
    /// A file of the only public keys that may log in.
    pub allow: Option<PathBuf>,
    pub limits: Limits,
    pub report_every: Duration,
    pub rules: Arc<Rules>,
    /// Answers a remote command, or the lack of one.
    pub answer: fn(&str, Seat) -> Answer,
}

pub enum Answer {
    Screen { launch: Launch, options: Box<Options>, color: Option<Depth> },
    Text(String),
    File(Vec<u8>),
    Refusal { status: u32, text: String },
}

#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error(transparent)]
    StoreError(#[from] StoreError),
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error("cannot start the server: {0}")]
    System(#[from] io::Error),
}

struct Server {
    config: ServerConfig,
    ssh: Arc<russh::server::Config>,
    lobby: Arc<Lobby>,
    admission: Admission,
    tick_stats: TickStats,
}

/// Serves until SIGTERM or SIGINT. `ready` is told the address and the host key's fingerprint.
pub fn serve(config: ServerConfig, ready: impl FnOnce(SocketAddr, &str)) -> Result<(), ServeError> {
    config.allow.as_deref().map(keys::allowed).transpose()?;
    let registry = Registry::open(config.folder.clone())?;
    let host_key = keys::host_key(registry.folder())?;
    // Each player has a socket and a run file open. If this fails, accepting says so when it matters.
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
    let served = runtime.block_on(async {
        let listener =
            TcpListener::bind(config.listen).await.map_err(|error| ServeError::Listen(config.listen, error))?;
        let (address, fingerprint) = (listener.local_addr()?, host_key.fingerprint(HashAlg::Sha256).to_string());
        let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
        // A write past the limit on file size then fails, and is reported as any full disk is.
        let _too_large = signal(SignalKind::from_raw(signal_hook::consts::SIGXFSZ))?;
        let (ssh, lobby) = (Arc::new(configure(host_key, config.allow.is_none())), Lobby::new(registry));
        let server =
            Arc::new(Server { config, ssh, lobby, admission: Admission::default(), tick_stats: TickStats::default() });
        info!(%address, host_key = fingerprint, "listening");
        ready(address, &fingerprint);
        accept(&server, listener, async {
            tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} }
        })
        .await;
        Ok(())
    });
    runtime.shutdown_background();
    served
}

fn configure(host_key: PrivateKey, takes_guests: bool) -> russh::server::Config {
    let methods = [MethodKind::PublicKey, MethodKind::KeyboardInteractive];
    russh::server::Config {
        keys: vec![host_key],
        methods: methods[..1 + usize::from(takes_guests)].into(),
        // There is no password to guess.
        auth_rejection_time: Duration::ZERO,
        // What is compressed could unpack to far more than the meter has counted.
        preferred: Preferred { compression: Cow::Borrowed(&[compression::NONE]), ..Preferred::default() },
        window_size: 1 << 16,
        event_buffer_size: 4,
        // The limits on login and idle time see to this, and can say why.
        inactivity_timeout: None,
        ..Default::default()
    }
}

async fn accept(server: &Arc<Server>, listener: TcpListener, stop: impl Future<Output = ()>) {
    let (closing, mut connections) = (watch::Sender::new(false), JoinSet::new());
    let (mut stop, mut reports) = (std::pin::pin!(stop), tokio::time::interval(server.config.report_every));
    loop {
        tokio::select! {
            accepted = listener.accept() => match accepted {
                Ok((socket, peer)) => _ = connections.spawn(connection::attend(Arc::clone(server), socket, peer, closing.subscribe())),
                Err(error) => {
                    warn!(%error, "cannot accept a connection");
                    tokio::time::sleep(Duration::from_millis(100)).await;
                }
            },
            Some(_) = connections.join_next() => {}
            _ = reports.tick() => server.tick_stats.report(server.admission.players()),
            () = &mut stop => break,
        }
    }
    drop(listener);
    info!(players = server.admission.players(), "stopping");
    closing.send_replace(true);
    let is_clean = tokio::time::timeout(CLOSING_TIME, connections.join_all()).await.is_ok();
    info!(is_clean, "stopped");
}
