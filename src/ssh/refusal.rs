//! Telling a client why its connection is refused, which russh can do only after the cost of a key exchange.

use std::io;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::Semaphore;

/// In a flood, the rest are closed without a word.
static AT_ONCE: Semaphore = Semaphore::const_new(32);
const PATIENCE: Duration = Duration::from_secs(1);

/// A version line, and the disconnection message of RFC 4253, section 11.1, in the clear.
fn message(reason: &str) -> Vec<u8> {
    const DISCONNECT: u8 = 1;
    const TOO_MANY_CONNECTIONS: u32 = 12;
    let number = |number: usize| (number as u32).to_be_bytes();
    let payload =
        [&[DISCONNECT][..], &TOO_MANY_CONNECTIONS.to_be_bytes(), &number(reason.len()), reason.as_bytes(), &number(0)]
            .concat();
    // At least four bytes, to make the packet a multiple of eight.
    let padding = vec![0; 16 - (5 + payload.len()) % 8];
    let length = number(1 + payload.len() + padding.len());
    [&b"SSH-2.0-crowfoot\r\n"[..], &length, &[padding.len() as u8], &payload, &padding].concat()
}

pub async fn refuse(mut socket: TcpStream, reason: &str) {
    let Ok(_permit) = AT_ONCE.try_acquire() else { return };
    let tell = async {
        socket.write_all(&message(reason)).await?;
        socket.shutdown().await?;
        // Closing with the client's greeting unread would reset the connection, and the message would be lost.
        tokio::io::copy(&mut socket.take(1 << 16), &mut tokio::io::sink()).await?;
        io::Result::Ok(())
    };
    let _ = tokio::time::timeout(PATIENCE, tell).await;
}
