//! Limits on how fast a client may use something up.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use tokio::io::{AsyncRead, ReadBuf};
use tokio::time::{Sleep, sleep};

const USUAL_BURST: Duration = Duration::from_secs(8);
/// Between reading too much and failing. A game that a flood has stopped puts the terminal back meanwhile.
const GRACE: Duration = Duration::from_secs(1);

/// An allowance that refills steadily.
pub struct RateLimit {
    a_second: u32,
    /// For how long it can be saved up.
    burst: Duration,
    /// When all that has been spent will have been earned back.
    settled: Instant,
}

impl RateLimit {
    pub fn new(a_second: u32) -> Self {
        Self::with_burst(a_second, USUAL_BURST)
    }

    pub fn with_burst(a_second: u32, burst: Duration) -> Self {
        Self { a_second, burst, settled: Instant::now() }
    }

    /// Returns how long the spender would have to wait to be within the allowance.
    pub fn spend(&mut self, amount: usize, now: Instant) -> Duration {
        self.settled = self.settled.max(now) + self.time_to_earn(amount);
        (self.settled - now).saturating_sub(self.burst)
    }

    fn refund(&mut self, amount: usize) {
        self.settled = self.settled.checked_sub(self.time_to_earn(amount)).unwrap_or(self.settled);
    }

    fn time_to_earn(&self, amount: usize) -> Duration {
        Duration::from_secs_f64(amount as f64 / f64::from(self.a_second))
    }
}

/// Fails once more has been read than the limit allows.
pub struct RateLimited<R> {
    reader: R,
    limit: RateLimit,
    /// Bytes that were read and have turned out to come under another limit.
    pub excused: Arc<AtomicUsize>,
    grace: Option<Pin<Box<Sleep>>>,
}

impl<R> RateLimited<R> {
    pub fn new(reader: R, limit: RateLimit) -> Self {
        Self { reader, limit, excused: Arc::default(), grace: None }
    }
}

impl<R: AsyncRead + Unpin> AsyncRead for RateLimited<R> {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        if let Some(grace) = &mut self.grace {
            return grace.as_mut().poll(context).map(|()| Err(io::Error::other("the client sent too much")));
        }
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.reader).poll_read(context, buffer))?;
        let excused = self.excused.swap(0, Relaxed);
        self.limit.refund(excused);
        if !self.limit.spend(buffer.filled().len() - before, Instant::now()).is_zero() {
            self.grace = Some(Box::pin(sleep(GRACE)));
        }
        Poll::Ready(Ok(()))
    }
}

#[test]
fn a_burst_is_allowed_and_so_is_the_steady_rate_but_no_more() {
    let (mut rate_limit, start) = (RateLimit::new(100), Instant::now());
    assert_eq!(rate_limit.spend(800, start), Duration::ZERO);
    assert!((1..100).all(|second| rate_limit.spend(100, start + Duration::from_secs(second)).is_zero()));
    assert_eq!(rate_limit.spend(300, start + Duration::from_secs(100)), Duration::from_secs(2));
}
