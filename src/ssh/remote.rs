//! A client's terminal as a session's transport.

use std::time::{Duration, Instant};

use super::Server;
use super::input::{InputQueue, StopReason};
use super::output::Output;
use super::rate_limit::RateLimit;
use crate::session::{Incoming, Transport};
use crate::term::ENTER;
use crate::ui::{Cue, Sound};

/// How many microseconds of each second one game may keep a core busy for, over time. Play needs a small part of it.
const SHARE_OF_A_CORE: u32 = 200_000;

pub struct Remote<'a> {
    server: &'a Server,
    input: &'a InputQueue,
    output: &'a mut Output,
    /// It goes out with the first frame.
    preamble: &'static str,
    started: Instant,
    last_key: Instant,
    /// When the keys of this frame came, if it has any.
    arrived: Option<Instant>,
    /// When the work on this frame began.
    woke: Instant,
    work: RateLimit,
    /// How long to rest before the next frame, for a game that has had more than its share.
    rest: Duration,
    /// It takes effect once the keys that came with it have been played and shown.
    stop_reason: Option<StopReason>,
}

impl<'a> Remote<'a> {
    pub fn new(server: &'a Server, input: &'a InputQueue, output: &'a mut Output, started: Instant) -> Self {
        let (work, rest) = (RateLimit::new(SHARE_OF_A_CORE), Duration::ZERO);
        Self {
            server,
            input,
            output,
            preamble: ENTER,
            started,
            last_key: started,
            arrived: None,
            woke: Instant::now(),
            work,
            rest,
            stop_reason: None,
        }
    }
}

impl Transport for Remote<'_> {
    type Stop = StopReason;

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    async fn send(&mut self, mut frame: String, sound: Sound, cues: &[Cue]) -> Result<(), StopReason> {
        let drawn = Instant::now();
        self.rest = self.work.spend((drawn - self.woke).as_micros() as usize, drawn);
        frame.insert_str(0, std::mem::take(&mut self.preamble));
        self.output.send(frame + sound.bell(cues)).await
    }

    fn rate(&self) -> Option<u32> {
        Some(crate::session::REMOTE_RATE)
    }

    fn between_frames(&self) -> Duration {
        self.server.animations.between_frames()
    }

    async fn receive(&mut self, until: Option<Duration>) -> Result<Vec<Incoming>, StopReason> {
        self.stop_reason.map_or(Ok(()), Err)?;
        if !self.rest.is_zero() {
            tokio::time::sleep(self.rest).await;
        }
        let idle_at = self.last_key + self.server.config.limits.idle;
        let pending = self.input.collect(until.map_or(idle_at, |until| idle_at.min(self.started + until))).await;
        (self.woke, self.arrived) = (Instant::now(), pending.arrived);
        self.last_key = pending.arrived.unwrap_or(self.last_key);
        let is_idle = idle_at <= self.woke && pending.arrived.is_none();
        self.stop_reason = pending.stop_reason.or(is_idle.then_some(StopReason::Idle));
        let bytes = pending.arrived.map(|_| Incoming::Bytes(pending.bytes));
        Ok(pending.size.map(Incoming::Resized).into_iter().chain(bytes).collect())
    }

    fn note_watching(&mut self) {
        self.last_key = Instant::now();
    }

    fn is_unresponsive(&mut self) -> bool {
        self.output.is_unheard(self.last_key)
    }

    /// A key can bring a tick forward, and then its lateness is counted from the key.
    fn note_a_tick(&mut self, due: Duration, is_in_a_fight: bool) {
        let wanted = self.arrived.map_or(self.started + due, |arrived| arrived.min(self.started + due));
        let (server, lateness) = (self.server, wanted.elapsed());
        server.tick_stats.note_a_tick(lateness, is_in_a_fight);
        server.load.note_a_tick(lateness);
    }
}
