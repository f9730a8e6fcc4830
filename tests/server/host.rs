//! The real server on a loopback port, and russh's client for it. The load benchmark uses these too.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use russh::client::{self, Handle};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};

pub struct Host {
    pub process: Child,
    pub port: u16,
    log: std::path::PathBuf,
}

impl Host {
    /// The server's own environment says that there is no colour, which no client should notice.
    pub fn start(home: &Path, flags: &str) -> Self {
        let log = home.join("log");
        let mut process = Command::new(env!("CARGO_BIN_EXE_crowfoot"))
            .args(["serve", "--listen", "127.0.0.1:0"])
            .args(flags.split_whitespace())
            .env_clear()
            .envs([("CROWFOOT_HOME", home.to_str().unwrap()), ("TERM", "dumb"), ("NO_COLOR", "1")])
            .stdout(Stdio::piped())
            .stderr(std::fs::File::create(&log).unwrap())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let port = line.trim().rsplit(':').next().unwrap().parse();
        Self { port: port.unwrap_or_else(|_| panic!("{}", std::fs::read_to_string(&log).unwrap())), process, log }
    }

    /// The log's entries with this message.
    pub fn logged(&self, message: &str) -> Vec<serde_json::Value> {
        let text = std::fs::read_to_string(&self.log).unwrap();
        let whole_lines = text.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        let entries = whole_lines.map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        entries.filter(|entry| entry["message"] == message).collect()
    }

    /// Resident memory, in bytes. Linux only.
    pub fn memory(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with("VmRSS")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap() * 1024
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

/// Always the same for a name.
pub fn key_of(name: &str) -> PrivateKey {
    let mut seed = [0; 32];
    seed.iter_mut().zip(name.bytes()).for_each(|(to, from)| *to = from);
    Ed25519Keypair::from_seed(&seed).into()
}

pub async fn connect(port: u16, config: client::Config) -> Result<Handle<Trusting>, russh::Error> {
    client::connect(Arc::new(client::Config { nodelay: true, ..config }), ("127.0.0.1", port), Trusting).await
}

pub async fn prove(connection: &mut Handle<Trusting>, user: &str, key: PrivateKey) -> bool {
    connection.authenticate_publickey(user, PrivateKeyWithHashAlg::new(Arc::new(key), None)).await.unwrap().success()
}
