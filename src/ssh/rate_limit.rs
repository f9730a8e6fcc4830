//! Limits on how fast a client may use something up.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use tokio::io::{AsyncRead, ReadBuf};

/// An allowance that refills steadily, and can be saved up for this long.
const BURST: Duration = Duration::from_secs(8);

pub struct RateLimit {
    a_second: u32,
    /// When all that has been spent will have been earned back.
    settled: Instant,
}

impl RateLimit {
    pub fn new(a_second: u32) -> Self {
        Self { a_second, settled: Instant::now() }
    }

    /// Returns how long the spender would have to wait to be within the allowance.
    pub fn spend(&mut self, amount: usize, now: Instant) -> Duration {
        self.settled = self.settled.max(now) + Duration::from_secs_f64(amount as f64 / f64::from(self.a_second));
        (self.settled - now).saturating_sub(BURST)
    }
}

/// Fails once more has been read than the meter allows, whatever the bytes were.
pub struct RateLimited<R>(pub R, pub RateLimit);

impl<R: AsyncRead + Unpin> AsyncRead for RateLimited<R> {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.0).poll_read(context, buffer))?;
        let is_within = self.1.spend(buffer.filled().len() - before, Instant::now()).is_zero();
        Poll::Ready(if is_within { Ok(()) } else { Err(io::Error::other("the client sent too much")) })
    }
}

#[test]
fn a_burst_is_allowed_and_so_is_the_steady_rate_but_no_more() {
    let (mut rate_limit, start) = (RateLimit::new(100), Instant::now());
    assert_eq!(rate_limit.spend(800, start), Duration::ZERO);
    assert!((1..100).all(|second| rate_limit.spend(100, start + Duration::from_secs(second)).is_zero()));
    assert_eq!(rate_limit.spend(300, start + Duration::from_secs(100)), Duration::from_secs(2));
}
