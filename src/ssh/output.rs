//! Writing to a client from its game. Nothing is queued: while the client is behind, the game waits.

use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use russh::ChannelWriteHalf;
use russh::server::{Handle, Msg};
use tokio::task::JoinHandle;
use tokio::time::timeout;

use super::input::{InputQueue, StopReason};

/// A client that takes nothing for this long is dropped.
const STALLED: Duration = Duration::from_secs(60);
/// How long the last writes of a game that is being stopped may wait. They put the terminal back as it was.
const LAST_WRITE: Duration = Duration::from_secs(3);
const LOOKS_UP_EVERY: Duration = Duration::from_millis(250);

/// After this much silence in real time, the client is asked whether it is there. It then has `ANSWER_WITHIN`.
const ASK_AFTER: Duration = Duration::from_millis(500);
const ANSWER_WITHIN: Duration = Duration::from_secs(1);

pub struct Output {
    channel: ChannelWriteHalf<Msg>,
    connection: Handle,
    input: Arc<InputQueue>,
    question: Option<(Instant, JoinHandle<()>)>,
}

impl Output {
    pub fn new(channel: ChannelWriteHalf<Msg>, connection: Handle, input: Arc<InputQueue>) -> Self {
        Self { channel, connection, input, question: None }
    }

    async fn wait_for(&self, sending: impl Future<Output = Result<(), russh::Error>>) -> Result<(), StopReason> {
        let mut sending = pin!(sending);
        if let Some(sent) = sending.as_mut().now_or_never() {
            return sent.map_err(|_| StopReason::HungUp);
        }
        let started = Instant::now();
        let stop_reason = || self.input.stop_reason().filter(|&reason| reason != StopReason::NoMoreKeys);
        let patience = match stop_reason() {
            None | Some(StopReason::HungUp | StopReason::Stalled) => Duration::ZERO,
            Some(_) => LAST_WRITE,
        };
        loop {
            if let Ok(sent) = timeout(LOOKS_UP_EVERY, &mut sending).await {
                return sent.map_err(|_| StopReason::HungUp);
            }
            if started.elapsed() > STALLED {
                self.input.end(StopReason::Stalled);
            }
            stop_reason().filter(|_| started.elapsed() > patience).map_or(Ok(()), Err)?;
        }
    }

    pub async fn send(&self, bytes: impl Into<Vec<u8>>) -> Result<(), StopReason> {
        // In pieces, so that a slow download is not taken for a stalled one.
        const PIECE: usize = 1 << 13;
        let bytes = bytes.into();
        if (1..=PIECE).contains(&bytes.len()) {
            return self.wait_for(self.channel.data_bytes(bytes)).await;
        }
        for piece in bytes.chunks(PIECE) {
            self.wait_for(self.channel.data_bytes(piece.to_vec())).await?;
        }
        Ok(())
    }

    pub async fn send_error(&self, text: String) -> Result<(), StopReason> {
        self.wait_for(self.channel.extended_data_bytes(1, text)).await
    }

    pub async fn close(&self, status: u32) -> Result<(), StopReason> {
        self.wait_for(async {
            self.channel.exit_status(status).await?;
            self.channel.eof().await?;
            self.channel.close().await
        })
        .await
    }

    /// Whether the client has gone quiet and does not answer. Buffers take minutes of frames before a write blocks,
    /// so nothing else would notice a dead link in time to save its player.
    pub fn is_unheard(&mut self, last_key: Instant) -> bool {
        match &self.question {
            _ if last_key.elapsed() < ASK_AFTER => false,
            Some((asked, answer)) if !answer.is_finished() => asked.elapsed() > ANSWER_WITHIN,
            Some((asked, _)) if asked.elapsed() < ASK_AFTER => false,
            _ => {
                // russh lends no ping to a handle. This is a global request that does nothing, and any answer will do.
                let connection = self.connection.clone();
                let answer = tokio::spawn(async move { _ = connection.cancel_forward_tcpip(String::new(), 0).await });
                self.question = Some((Instant::now(), answer));
                false
            }
        }
    }
}
