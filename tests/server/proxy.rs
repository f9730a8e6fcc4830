//! A loopback proxy that makes a link slow or dead, and counts what the server sends.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep_until};

pub struct Proxy {
    pub port: u16,
    /// While it is false, everything is held up in both directions.
    pub is_open: watch::Sender<bool>,
    from_the_server: Arc<AtomicUsize>,
}

impl Proxy {
    /// For one connection. The delay is added each way.
    pub async fn to(server: u16, delay: Duration) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (is_open, from_the_server) = (watch::Sender::new(true), Arc::<AtomicUsize>::default());
        let (port, gate, count) =
            (listener.local_addr().unwrap().port(), is_open.subscribe(), Arc::clone(&from_the_server));
        tokio::spawn(async move {
            let (from_client, to_client) = listener.accept().await.unwrap().0.into_split();
            let (from_server, to_server) = TcpStream::connect(("127.0.0.1", server)).await.unwrap().into_split();
            tokio::spawn(carry(from_client, to_server, delay, gate.clone(), Arc::default()));
            carry(from_server, to_client, delay, gate, count).await;
        });
        Self { port, is_open, from_the_server }
    }

    pub fn bytes_sent(&self) -> usize {
        self.from_the_server.load(Ordering::SeqCst)
    }
}

async fn carry(
    mut from: OwnedReadHalf,
    mut to: OwnedWriteHalf,
    delay: Duration,
    mut gate: watch::Receiver<bool>,
    count: Arc<AtomicUsize>,
) {
    let (sender, mut in_flight) = mpsc::unbounded_channel::<(Instant, Vec<u8>)>();
    tokio::spawn(async move {
        while let Some((due, bytes)) = in_flight.recv().await {
            sleep_until(due).await;
            if gate.wait_for(|&is_open| is_open).await.is_err() || to.write_all(&bytes).await.is_err() {
                return;
            }
        }
    });
    let mut buffer = [0; 8192];
    while let Ok(length @ 1..) = from.read(&mut buffer).await {
        count.fetch_add(length, Ordering::SeqCst);
        let _ = sender.send((Instant::now() + delay, buffer[..length].to_vec()));
    }
}
