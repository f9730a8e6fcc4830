//! Many players fighting on the real-time clock at once, with their clients on the same machine.
//!
//! `cargo bench --bench server -- [PLAYERS] [SECONDS]`. Lateness is from the server's own log: the time from when a
//! tick was due, or its key arrived, until its frame had been handed to the connection.

#[path = "../tests/server/host.rs"]
mod host;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use host::{Host, connect, key_of, prove};
use russh::ChannelMsg;
use tokio::time::{interval, sleep};

const MOST_PLAYERS: u64 = 2000;
const MOST_SECONDS: u64 = 300;
const WARM_UP: Duration = Duration::from_secs(10);
const BETWEEN_LOGINS: Duration = Duration::from_millis(25);
const BETWEEN_KEYS: Duration = Duration::from_millis(230);

/// They are played blind. `g` goes to the next fight and `t` tries again after a death; the rest do nothing then.
const KEYS: &[u8] = b"g\r\r1d\r\rA\r2w\r\r4s\rt\rW\ra\r";

/// What SSH adds to each write: lengths, the channel, padding and the cipher's tag.
const PACKET: u64 = 38;

async fn play(port: u16, number: u64, bytes: Arc<AtomicU64>) {
    let (name, mut connection) = (format!("p{number}"), connect(port, Default::default()).await.unwrap());
    assert!(prove(&mut connection, &name, key_of(&name)).await);
    let mut channel = connection.channel_open_session().await.unwrap();
    channel.request_pty(false, "xterm-direct", 80, 24, 0, 0, &[]).await.unwrap();
    channel.exec(false, format!("play --seed {number} --clock realtime")).await.unwrap();
    // Each has its own pace, so that they do not all press at once.
    let (mut keys, mut pace) =
        (KEYS.iter().cycle(), interval(BETWEEN_KEYS + Duration::from_micros(number * 37 % 20_000)));
    loop {
        tokio::select! {
            _ = pace.tick() => channel.data_bytes(vec![*keys.next().unwrap()]).await.unwrap(),
            message = channel.wait() => match message {
                Some(ChannelMsg::Data { data }) => _ = bytes.fetch_add(data.len() as u64 + PACKET, Relaxed),
                Some(ChannelMsg::Close) | None => panic!("{name} was dropped"),
                Some(_) => {}
            },
        }
    }
}

/// Processor time used so far, in hundredths of a second.
fn processor_time(pid: u32) -> u64 {
    let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).unwrap();
    stat.split(' ').skip(13).take(2).map(|field| field.parse::<u64>().unwrap()).sum()
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let mut numbers = std::env::args().flat_map(|arg| arg.parse::<u64>());
    let players = numbers.next().unwrap_or(300).clamp(1, MOST_PLAYERS);
    let seconds = numbers.next().unwrap_or(30).clamp(1, MOST_SECONDS);
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let home = tempfile::TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let host =
        Host::start(home.path(), &format!("--max-players {players} --max-per-address {players} --report-seconds 1"));
    let (empty, bytes, mut clients) = (host.memory(), Arc::<AtomicU64>::default(), tokio::task::JoinSet::new());
    for number in 0..players {
        clients.spawn(play(host.port, number, Arc::clone(&bytes)));
        sleep(BETWEEN_LOGINS).await;
    }
    sleep(WARM_UP).await;

    let used = || [host.process.id(), std::process::id()].map(processor_time);
    let (skipped, used_before) = (host.logged("load").len(), used());
    bytes.store(0, Relaxed);
    sleep(Duration::from_secs(seconds)).await;
    let (sent, memory, used_after) = (bytes.load(Relaxed), host.memory(), used());
    assert!(clients.try_join_next().is_none(), "a client failed");
    let reports = host.logged("load").split_off(skipped);
    let each = |field: &'static str| reports.iter().map(move |report| report[field].as_f64().unwrap());
    let (ticks, cores) =
        (each("ticks").sum::<f64>(), |who: usize| (used_after[who] - used_before[who]) as f64 / 100.0 / seconds as f64);
    println!("{players} players for {seconds} s");
    println!("ticks           {ticks}, {:.0}% of them in fights", 100.0 * each("in_fights").sum::<f64>() / ticks);
    println!("within 20 ms    {:.2}%", 100.0 - 100.0 * each("late").sum::<f64>() / ticks);
    println!("latest          {} ms", each("worst_ms").fold(0.0, f64::max));
    println!("memory          {} KB each, over {} KB when empty", (memory - empty) / players / 1000, empty / 1000);
    println!("sent            {} bytes a second each", sent / players / seconds);
    println!("cores used      {:.2} by the server, {:.2} by the clients", cores(0), cores(1));
    clients.shutdown().await;
}
