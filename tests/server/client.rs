//! One login through russh's client, watched through a terminal emulator.

use std::time::Duration;

use russh::client::{Config, Handle, Msg};
use russh::{Channel, ChannelMsg};
use tokio::time::timeout;

use crate::host::{Trusting, connect, key_of, prove};

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Client {
    pub channel: Channel<Msg>,
    _connection: Handle<Trusting>,
    pub terminal: vt100::Parser,
    pub bytes: Vec<u8>,
    pub errors: String,
    status: Option<u32>,
}

pub async fn log_in(port: u16, name: &str) -> Handle<Trusting> {
    let mut connection = connect(port, Config::default()).await.unwrap();
    assert!(prove(&mut connection, name, key_of(name)).await);
    connection
}

pub async fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let waiting = async {
        while !holds() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    timeout(PATIENCE, waiting).await.unwrap_or_else(|_| panic!("never happened: {what}"));
}

impl Client {
    /// With a terminal of 80 x 24.
    pub async fn play(port: u16, name: &str, command: &str) -> Self {
        Self::start(log_in(port, name).await, Some(("xterm-256color", 80, 24)), command).await
    }

    /// With no terminal, to its end.
    pub async fn run(port: u16, name: &str, command: &str) -> (u32, Self) {
        let mut client = Self::start(log_in(port, name).await, None, command).await;
        (client.finish().await, client)
    }

    pub async fn start(connection: Handle<Trusting>, terminal: Option<(&str, u32, u32)>, command: &str) -> Self {
        let channel = connection.channel_open_session().await.unwrap();
        if let Some((term, columns, rows)) = terminal {
            channel.request_pty(false, term, columns, rows, 0, 0, &[]).await.unwrap();
        }
        match command {
            "" => channel.request_shell(false).await.unwrap(),
            _ => channel.exec(false, command).await.unwrap(),
        }
        let terminal = vt100::Parser::new(100.try_into().unwrap(), 300.try_into().unwrap(), 0);
        Self { channel, _connection: connection, terminal, bytes: Vec::new(), errors: String::new(), status: None }
    }

    pub async fn send(&self, keys: &str) {
        self.channel.data_bytes(keys.to_owned()).await.unwrap();
    }

    /// Returns whether there may be more.
    async fn read(&mut self) -> bool {
        match self.channel.wait().await {
            Some(ChannelMsg::Data { data }) => {
                self.terminal.process(&data);
                self.bytes.extend(data);
            }
            Some(ChannelMsg::ExtendedData { data, .. }) => self.errors += &String::from_utf8_lossy(&data),
            Some(ChannelMsg::ExitStatus { exit_status }) => self.status = Some(exit_status),
            Some(ChannelMsg::Close) | None => return false,
            Some(_) => {}
        }
        true
    }

    pub async fn read_for(&mut self, time: Duration) {
        let _ = timeout(time, async { while self.read().await {} }).await;
    }

    pub fn text(&self) -> String {
        self.terminal.screen().contents()
    }

    pub fn output(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    pub async fn expect(&mut self, wanted: &str) {
        let _ = timeout(PATIENCE, async { while !self.text().contains(wanted) && self.read().await {} }).await;
        assert!(self.text().contains(wanted), "`{wanted}` never appeared on:\n{}\n{}", self.text(), self.errors);
    }

    /// The exit status, which is 255 if the connection was cut.
    pub async fn finish(&mut self) -> u32 {
        timeout(PATIENCE, async { while self.read().await {} }).await.expect("it ends");
        self.status.unwrap_or(255)
    }

    /// Plays on the turn clock to a quick death.
    pub async fn die(&mut self) {
        self.send("g").await;
        while !self.text().contains("YOU DIED") {
            // Two keys for waiting, since the repeats of one would be dropped.
            self.send(&".\x1bOu".repeat(20)).await;
            self.read_for(Duration::from_millis(50)).await;
        }
    }
}
