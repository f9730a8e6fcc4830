//! The operator's way in: a socket in the server's folder, which takes one line and answers it.

use std::io::{self, Read, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{env, fs};

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{UnixListener, UnixStream};
use tracing::info;

use super::Server;
use super::input::StopReason;
use super::logins::Login;
use crate::rules::Rules;
use crate::run_file::hex;
use crate::session::Lobby;
use crate::store::Player;
use crate::term::printable;

const SOCKET: &str = "admin.sock";
const LONGEST_LINE: u64 = 1 << 16;
const PATIENCE: Duration = Duration::from_secs(60);

/// What an operator can do to a running server, besides what its lobby offers.
pub struct Controls(Arc<Server>);

impl Controls {
    pub fn lobby(&self) -> &Lobby {
        &self.0.lobby
    }

    pub fn rules(&self) -> &Rules {
        &self.0.config.rules
    }

    pub fn logins(&self) -> Vec<Login> {
        self.0.logins.all()
    }

    /// Returns how many logins have been ended. One can still be going by a name that its player has given up.
    pub fn kick(&self, name: &str) -> usize {
        let player = self.lobby().registry.player_named(name);
        let is_theirs = |login: &Login| player.as_ref().is_some_and(|player| is_of(login, player));
        self.0.logins.end(StopReason::Kicked, |login| login.name.eq_ignore_ascii_case(name) || is_theirs(login))
    }

    pub fn ban(&self, player: &Player) -> usize {
        self.lobby().registry.ban(player, true);
        self.0.logins.end(StopReason::Barred, |login| is_of(login, player))
    }

    /// The server takes no new runs, and stops when it is empty or after so long. Returns how many are playing.
    pub fn drain(&self, within: Duration) -> usize {
        self.lobby().take_no_new_runs();
        *self.0.drains_until.lock() = Some(Instant::now() + within);
        self.0.admission.players()
    }
}

fn is_of(login: &Login, player: &Player) -> bool {
    login.key.is_some_and(|key| hex(key.as_bytes()) == player.key)
}

/// A socket's path may have only about a hundred bytes, so it is reached from inside its folder.
fn inside<T>(folder: &Path, reach: impl FnOnce(&str) -> io::Result<T>) -> io::Result<T> {
    let was_in = env::current_dir();
    env::set_current_dir(folder)?;
    let reached = reach(SOCKET);
    was_in.map_or(Ok(()), env::set_current_dir).and(reached)
}

/// Sends a line to the server of a folder, and returns its answer.
pub fn ask(folder: &Path, line: &str) -> io::Result<String> {
    let mut socket = inside(folder, |name| std::os::unix::net::UnixStream::connect(name))?;
    socket.set_read_timeout(Some(PATIENCE))?;
    writeln!(socket, "{line}")?;
    let mut answer = String::new();
    socket.read_to_string(&mut answer).map(|_| answer)
}

/// Its file goes with it.
pub(super) struct Socket {
    listener: UnixListener,
    path: PathBuf,
    owner: u32,
}

impl Socket {
    /// To be called before anything else can be using a relative path.
    pub fn bind(folder: &Path) -> io::Result<Self> {
        let listener = inside(folder, |name| {
            if std::os::unix::net::UnixStream::connect(name).is_ok() {
                return Err(io::Error::other("another server is using this folder"));
            }
            // One that was killed has left its socket behind.
            let _ = fs::remove_file(name);
            UnixListener::bind(name)
        })?;
        let path = folder.join(SOCKET);
        fs::set_permissions(&path, fs::Permissions::from_mode(0o600))?;
        Ok(Self { listener, owner: fs::metadata(&path)?.uid(), path })
    }

    pub async fn listen(self, server: Arc<Server>) {
        loop {
            match self.listener.accept().await {
                Ok((socket, _)) if socket.peer_cred().is_ok_and(|peer| [self.owner, 0].contains(&peer.uid())) => {
                    tokio::spawn(tokio::time::timeout(PATIENCE, attend(Arc::clone(&server), socket)));
                }
                _ => tokio::time::sleep(Duration::from_millis(100)).await,
            }
        }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

async fn attend(server: Arc<Server>, mut socket: UnixStream) -> io::Result<()> {
    let mut line = String::new();
    if BufReader::new((&mut socket).take(LONGEST_LINE)).read_line(&mut line).await? == 0 {
        return Ok(());
    }
    let obey = server.config.obey;
    let (deed, answer) = tokio::task::spawn_blocking(move || obey(&line, &Controls(server))).await?;
    info!(deed = printable(&deed), "operator");
    socket.write_all(answer.as_bytes()).await
}
