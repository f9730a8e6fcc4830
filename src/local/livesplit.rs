//! Keeping LiveSplit in step with the run, through its TCP server. A thread does all the talking, and the game only
//! leaves it the latest state, so a timer that is absent or stalled holds nothing up.

use std::io::{self, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};

use crate::run_file::Millis;
use crate::session::Timer;
use crate::sim::Outcome;

/// For a connection or a write, and between tries.
const PATIENCE: Duration = Duration::from_secs(1);
/// For the last commands, as the game exits.
const LAST_WAIT: Duration = Duration::from_millis(200);

pub struct LiveSplit {
    address: String,
    shared: Arc<(Mutex<State>, Condvar)>,
}

#[derive(Default)]
struct State {
    wanted: Option<Timer>,
    /// What the timer has been brought to.
    sent: Option<Timer>,
    /// The latest, until it has been reached again.
    fault: Option<io::Error>,
}

impl LiveSplit {
    pub fn start(address: String) -> io::Result<Self> {
        let it = Self { address, shared: Arc::default() };
        let (address, shared) = (it.address.clone(), Arc::clone(&it.shared));
        std::thread::Builder::new().name("livesplit".to_owned()).spawn(move || follow(&address, &shared))?;
        Ok(it)
    }

    pub fn show(&self, timer: Option<Timer>) {
        self.shared.0.lock().wanted = timer;
        self.shared.1.notify_all();
    }

    /// Returns what to tell the player, if the timer was left behind.
    pub fn finish(self) -> Option<String> {
        self.show(None);
        let (mut state, until) = (self.shared.0.lock(), Instant::now() + LAST_WAIT);
        self.shared.1.wait_while_until(&mut state, |state| state.sent.is_some() && state.fault.is_none(), until);
        state.fault.as_ref().map(|fault| format!("LiveSplit was not reached at {}: {fault}", self.address))
    }
}

fn follow(address: &str, (state, changed): &(Mutex<State>, Condvar)) {
    let mut link: Option<TcpStream> = None;
    loop {
        let mut known = state.lock();
        changed.wait_while(&mut known, |known| known.wanted == known.sent);
        let (sent, wanted) = (known.sent.clone(), known.wanted.clone());
        drop(known);
        let written = link.take().map_or_else(|| connect(address), Ok).and_then(|mut stream| {
            stream.write_all(commands(sent.as_ref(), wanted.as_ref()).as_bytes())?;
            link = Some(stream);
            Ok(())
        });
        // After a fault the timer may be a new one, so it will be told everything again.
        let mut known = state.lock();
        (known.sent, known.fault) = (wanted.filter(|_| written.is_ok()), written.err());
        drop(known);
        changed.notify_all();
        if link.is_none() {
            std::thread::sleep(PATIENCE);
        }
    }
}

fn connect(address: &str) -> io::Result<TcpStream> {
    let mut tried = Err(io::ErrorKind::AddrNotAvailable.into());
    for address in address.to_socket_addrs()? {
        tried = tried.or_else(|_| TcpStream::connect_timeout(&address, PATIENCE));
    }
    tried.and_then(|stream| stream.set_nodelay(true).and(stream.set_write_timeout(Some(PATIENCE))).map(|()| stream))
}

/// What takes a timer from one state to another. Game time is held still, and set, since only the game knows how it
/// passes. A win stays on the timer until the next run begins.
fn commands(from: Option<&Timer>, to: Option<&Timer>) -> String {
    let set = |Millis(ms)| {
        format!("setgametime {}:{:02}:{:02}.{:03}", ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60, ms % 1000)
    };
    let is_lost = |timer: &Timer| matches!(timer.outcome, Some(Outcome::Died(_) | Outcome::Retreated));
    let mut lines: Vec<String> = Vec::new();
    match (from.filter(|from| to.is_none_or(|to| to.attempt == from.attempt)), to) {
        (Some(from), _) if from.outcome.is_some() => {}
        (Some(_), None) => lines.push("reset".to_owned()),
        (None, None) => {}
        (from, Some(to)) => {
            if from.is_none() {
                lines.extend(["reset", "starttimer", "pausegametime"].map(str::to_owned));
            }
            let new_splits = to.splits.iter().skip(from.map_or(0, |from| from.splits.len()));
            lines.extend(new_splits.flat_map(|&split| [set(split), "split".to_owned()]));
            lines.push(set(to.time));
            lines.extend(is_lost(to).then(|| "reset".to_owned()));
        }
    }
    lines.iter().map(|line| format!("{line}\r\n")).collect()
}

#[test]
fn a_timer_is_started_split_set_and_reset_and_one_that_joins_late_is_caught_up() {
    use crate::sim::{Ending, Source};
    let timer = |attempt, time, splits: &[i64], outcome| {
        Some(Timer { attempt, time: Millis(time), splits: splits.iter().copied().map(Millis).collect(), outcome })
    };
    let told = |from: &Option<Timer>, to: &Option<Timer>| commands(from.as_ref(), to.as_ref()).replace("\r\n", ";");
    let (begun, on) = (timer(1, 0, &[], None), timer(1, 61_500, &[61_200], None));
    let won = timer(1, 3_723_400, &[61_200, 3_723_400], Some(Outcome::Won(Ending::Conquered)));
    let dead = timer(1, 70_000, &[61_200], Some(Outcome::Died(Source::Fall)));
    let start = "reset;starttimer;pausegametime;";
    assert_eq!(told(&None, &begun), format!("{start}setgametime 0:00:00.000;"));
    assert_eq!(told(&begun, &on), "setgametime 0:01:01.200;split;setgametime 0:01:01.500;");
    assert_eq!(told(&None, &on), format!("{start}{}", told(&begun, &on)));
    assert_eq!(told(&on, &won), "setgametime 1:02:03.400;split;setgametime 1:02:03.400;");
    assert_eq!(told(&on, &dead), "setgametime 0:01:10.000;reset;");
    assert_eq!([told(&on, &None), told(&won, &None), told(&dead, &None)], ["reset;", "", ""]);
    assert_eq!(told(&won, &timer(2, 0, &[], None)), told(&None, &begun));
}
