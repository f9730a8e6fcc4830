//! SSH as a session's transport.
//!
//! Each connection is a task, and so is its game. A `Pool` runs both, and tokio keeps their timers and sockets.

mod admission;
mod animations;
mod connection;
mod game_task;
mod input;
mod input_limit;
mod keys;
mod load;
mod logins;
mod operator;
mod output;
mod pool;
mod rate_limit;
mod refusal;
mod remote;
mod signals;
mod tick_stats;

use std::borrow::Cow;
use std::io;
use std::net::SocketAddr;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use ratatui::layout::Size;
use russh::keys::{HashAlg, PrivateKey};
use russh::{MethodKind, Preferred, cipher, compression, kex};
use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tracing::{info, warn};

use self::admission::Admission;
use self::animations::Animations;
use self::input::StopReason;
use self::load::Load;
pub use self::logins::Login;
use self::logins::Logins;
pub use self::operator::{Controls, ask};
use self::pool::Pool;
use self::signals::{Request, Requests};
use self::tick_stats::TickStats;
use crate::rules::Rules;
use crate::session::{Launch, Lobby, Options, Seat};
use crate::store::{Quota, Registry, StoreError};
use crate::term::{Depth, printable};

/// How long games have to be put away when the server is told to stop.
const CLOSING_TIME: Duration = Duration::from_secs(20);

/// How often the list of allowed keys is read again, and a drain and the load looked at.
const ROUNDS_EVERY: Duration = Duration::from_millis(500);

pub struct Limits {
    pub players: usize,
    /// In percent of all the cores. The rest is for many fights that begin at once, and for other programs.
    pub cpu: u8,
    pub per_address: usize,
    pub login: Duration,
    pub idle: Duration,
    pub window: Size,
    /// Keys and clicks a second.
    pub input_rate: u32,
}

impl Limits {
    /// Bytes a second. However few keys are allowed, there is room for a mouse and for a window being dragged.
    fn traffic_rate(&self) -> u32 {
        /// A key of one byte takes up to this many on the wire.
        const WRAPPING: u32 = 64;
        self.input_rate.saturating_mul(WRAPPING).max(128 << 10)
    }
}

pub struct ServerConfig {
    pub listen: SocketAddr,
    pub folder: PathBuf,
    /// A file of the only public keys that may log in.
    pub allow: Option<PathBuf>,
    pub limits: Limits,
    pub quota: Quota,
    /// In seconds since 1970.
    pub now: fn() -> i64,
    pub report_every: Duration,
    pub rules: Arc<Rules>,
    /// Answers a remote command, or the lack of one.
    pub answer: fn(&str, Seat) -> Answer,
    /// Carries out a line from the operator. Returns what to log, and the answer.
    pub obey: fn(&str, &Controls) -> (String, String),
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
    animations: Animations,
    load: Load,
    logins: Logins,
    pool: Arc<Pool>,
    tick_stats: TickStats,
    started: Instant,
    drains_until: Mutex<Option<Instant>>,
}

/// Serves until a signal stops it. `ready` is told the address and the fingerprints of the host keys, the usual one
/// first.
pub fn serve(config: ServerConfig, ready: impl FnOnce(SocketAddr, &[String])) -> Result<(), ServeError> {
    let requests = Requests::listen()?;
    config.allow.as_deref().map(keys::allowed).transpose()?;
    let mut registry = Registry::open_with(config.folder.clone(), log_storage)?;
    let mut host_keys = vec![keys::host_key(registry.folder())?];
    host_keys.extend(keys::ecdsa_host_key(registry.folder()).inspect_err(log_storage));
    (registry.host_key, registry.quota) = (Some(Arc::new(host_keys[0].clone())), config.quota);
    registry.now = config.now;
    let fingerprints: Vec<String> = host_keys.iter().map(|key| key.fingerprint(HashAlg::Sha256).to_string()).collect();
    // Each player has a socket and a run file open. If this fails, accepting says so when it matters.
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
    let served = runtime.block_on(async {
        requests.catch_stopping_signals()?;
        let listener =
            TcpListener::bind(config.listen).await.map_err(|error| ServeError::Listen(config.listen, error))?;
        let address = listener.local_addr()?;
        let (ssh, lobby) = (Arc::new(configure(host_keys, config.allow.is_none())), Lobby::new(registry));
        let (admission, logins, tick_stats, drains_until) = Default::default();
        let server = Arc::new(Server {
            load: Load::new(cores, config.limits.cpu),
            config,
            ssh,
            lobby,
            admission,
            animations: Animations::new(cores),
            logins,
            pool: Pool::start(cores),
            tick_stats,
            started: Instant::now(),
            drains_until,
        });
        let socket = operator::Socket::bind(&server.config.folder);
        let socket = socket.inspect_err(|error| warn!(%error, "`crowfoot admin` cannot reach this server")).ok();
        let operator = socket.map(|socket| tokio::spawn(socket.listen(Arc::clone(&server))));
        tokio::spawn(keep_to_the_list(Arc::clone(&server)));
        info!(%address, host_key = fingerprints[0], "listening");
        ready(address, &fingerprints);
        accept(&server, listener, requests).await;
        if let Some(operator) = operator {
            operator.abort();
            let _ = operator.await;
        }
        Ok(())
    });
    runtime.shutdown_background();
    served
}

fn log_storage(StoreError { path, cause }: &StoreError) {
    warn!(file = printable(&path.to_string_lossy()), cause = printable(cause), "storage");
}

fn configure(host_keys: Vec<PrivateKey>, takes_guests: bool) -> russh::server::Config {
    let methods = [MethodKind::PublicKey, MethodKind::KeyboardInteractive];
    let nist = [kex::ECDH_SHA2_NISTP256, kex::ECDH_SHA2_NISTP384, kex::ECDH_SHA2_NISTP521];
    russh::server::Config {
        keys: host_keys,
        methods: methods[..1 + usize::from(takes_guests)].into(),
        // There is no password to guess.
        auth_rejection_time: Duration::ZERO,
        // An agent offers every key that it has, in turn.
        max_auth_attempts: 100,
        preferred: Preferred {
            kex: [&Preferred::DEFAULT.kex[..], &nist].concat().into(),
            cipher: [&Preferred::DEFAULT.cipher[..], &[cipher::AES_128_GCM]].concat().into(),
            // What is compressed could unpack to far more than the limit on traffic has counted.
            compression: Cow::Borrowed(&[compression::NONE]),
            ..Preferred::default()
        },
        window_size: 1 << 16,
        event_buffer_size: 4,
        // The limits on login and idle time see to this, and can say why.
        inactivity_timeout: None,
        ..Default::default()
    }
}

async fn accept(server: &Arc<Server>, listener: TcpListener, mut requests: Requests) {
    let (closing, mut connections) = (watch::Sender::new(false), JoinSet::new());
    let [mut reports, mut rounds] = [server.config.report_every, ROUNDS_EVERY].map(tokio::time::interval);
    let mut drained = std::pin::pin!(drained(server));
    loop {
        tokio::select! {
            accepted = listener.accept() => match accepted {
                Ok((socket, peer)) => {
                    let attended = connection::attend(Arc::clone(server), socket, peer, closing.subscribe());
                    connections.spawn(server.pool.spawn(attended));
                }
                Err(error) => {
                    warn!(%error, "cannot accept a connection");
                    tokio::time::sleep(Duration::from_millis(100)).await;
                }
            },
            Some(_) = connections.join_next() => {}
            _ = reports.tick() => server.tick_stats.report(server.admission.players(), server.admission.queued()),
            _ = rounds.tick() => {
                let players = server.admission.players();
                server.load.judge(players);
                server.animations.share_among(players);
            }
            () = &mut drained => break,
            request = requests.next() => match request {
                Request::Reload => reload(server.config.allow.clone()),
                Request::Stop => break,
            },
        }
    }
    drop(listener);
    info!(players = server.admission.players(), "stopping");
    closing.send_replace(true);
    let is_clean = tokio::time::timeout(CLOSING_TIME, connections.join_all()).await.is_ok();
    info!(is_clean, "stopped");
}

async fn drained(server: &Server) {
    let is_drained = |until| server.admission.players() == 0 || until <= Instant::now();
    while !server.drains_until.lock().is_some_and(is_drained) {
        tokio::time::sleep(ROUNDS_EVERY).await;
    }
    // The operator is still to be answered.
    tokio::time::sleep(Duration::from_millis(50)).await;
}

/// Sends away whoever has been taken off the list. It takes two readings, since one may find the file half written.
async fn keep_to_the_list(server: Arc<Server>) {
    let Some(path) = &server.config.allow else { return };
    let mut missing = Vec::new();
    loop {
        tokio::time::sleep(ROUNDS_EVERY).await;
        let (path, logins) = (path.clone(), server.logins.all());
        let read = move || (!logins.is_empty()).then(|| keys::fingerprints(&path).ok()).flatten().zip(Some(logins));
        let Ok(Some((allowed, logins))) = tokio::task::spawn_blocking(read).await else { continue };
        let off = Vec::from_iter(logins.iter().flat_map(|login| login.key).filter(|key| !allowed.contains(key)));
        server
            .logins
            .end(StopReason::Barred, |it| it.key.is_some_and(|key| off.contains(&key) && missing.contains(&key)));
        missing = off;
    }
}

/// Each login reads the list anyway, so what this adds is that the operator hears at once how it was understood.
fn reload(allow: Option<PathBuf>) {
    tokio::task::spawn_blocking(move || match allow.as_deref().map(keys::allowed).transpose() {
        Ok(keys) => info!(keys = keys.map(|keys| keys.len()), "reloaded"),
        Err(error) => warn!(%error, "nobody can log in"),
    });
}
