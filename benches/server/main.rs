//! Many players fighting on the real-time clock at once, with their clients on the same machine.
//!
//! `cargo bench --bench server -- [PLAYERS] [SECONDS] [close] [parties] [flat-out]`. `close` gives them windows of
//! 120 x 36, `parties` has them play in fours, and `flat-out` sets `--max-cpu 100`. Lateness is from the server's own
//! log: the time from when a tick was due, or its key arrived, until its frame had been handed to the connection.

#[path = "../../tests/server/host.rs"]
mod host;
mod screen;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use host::{Host, connect, key_of, prove};
use russh::ChannelMsg;
use screen::Screen;
use tokio::sync::watch;
use tokio::time::{interval, sleep};

const MOST_PLAYERS: u64 = 3000;
const MOST_SECONDS: u64 = 300;
const WARM_UP: Duration = Duration::from_secs(10);
const BETWEEN_LOGINS: Duration = Duration::from_millis(20);
const BETWEEN_KEYS: Duration = Duration::from_millis(230);

/// Strikes, potions, steps and rolls, played blind.
const IN_A_FIGHT: &[u8] = b"\r\r1d\r\rA\r2w\r\r4s\rf\rW\ra\r";

/// What SSH adds to each write: lengths, the channel, padding and the cipher's tag.
const PACKET: u64 = 38;

/// What was received while there was an enemy in the sidebar, and for how long there was.
#[derive(Default)]
struct InFights {
    bytes: AtomicU64,
    milliseconds: AtomicU64,
}

/// One of these gets past any screen that stops the clock: a choice, the sockets, a pause or the end of a run.
const PAST_A_SCREEN: &[u8] = b"1\rt";
/// It starts the run again, since a blind player would never cross.
const AT_A_TRAP_ROOM: &[u8] = b"\x1b[27uss\r";

#[derive(Clone, Copy)]
struct Load {
    port: u16,
    window: [u16; 2],
    party: u64,
}

/// `code` is that of the player's party, which its first member finds on the screen.
async fn play(Load { port, window, party }: Load, number: u64, code: watch::Sender<String>, in_fights: Arc<InFights>) {
    let flags = format!("--seed {number} --clock realtime");
    let command = match (party, number % party) {
        (1, _) => format!("play {flags}"),
        (_, 0) => format!("party {flags}"),
        _ => format!("party {}", *code.subscribe().wait_for(|code| !code.is_empty()).await.unwrap()),
    };
    let (name, mut connection) = (format!("p{number}"), connect(port, Default::default()).await.unwrap());
    assert!(prove(&mut connection, &name, key_of(&name)).await);
    let mut channel = connection.channel_open_session().await.unwrap();
    channel.request_pty(false, "xterm-direct", window[0].into(), window[1].into(), 0, 0, &[]).await.unwrap();
    channel.exec(false, command).await.unwrap();
    // Each has its own pace, so that they do not all press at once.
    let mut pace = interval(BETWEEN_KEYS + Duration::from_micros(number * 37 % 20_000));
    let (mut parser, mut terminal) = (vte::Parser::new(), Screen::new(window));
    let (mut keys, mut is_fighting) = (IN_A_FIGHT.chunks(1).cycle(), false);
    let (mut ways_past, mut header) = (PAST_A_SCREEN.chunks(1).cycle(), Vec::new());
    loop {
        tokio::select! {
            _ = pace.tick() => {
                in_fights.milliseconds.fetch_add(u64::from(is_fighting) * pace.period().as_millis() as u64, Relaxed);
                let (screen, top) = (terminal.text(), terminal.top_row().to_vec());
                let is_stopped = std::mem::replace(&mut header, top) == header;
                is_fighting = screen.contains("|>") && !is_stopped;
                let key = match screen.contains(" Code ").then(|| screen.split_once(" Code ")?.1.split_whitespace().next()).flatten() {
                    Some(shown) if screen.contains(" free") => {
                        code.send_replace(shown.to_owned());
                        continue;
                    }
                    Some(_) => b"\r",
                    None if screen.contains("in the queue") => continue,
                    None if is_stopped => ways_past.next().unwrap(),
                    None if is_fighting => keys.next().unwrap(),
                    None if screen.contains("cross these traps") => AT_A_TRAP_ROOM,
                    None => b"g",
                };
                channel.data_bytes(key).await.unwrap();
            }
            message = channel.wait() => match message {
                Some(ChannelMsg::Data { data }) => {
                    parser.advance(&mut terminal, &data);
                    in_fights.bytes.fetch_add(u64::from(is_fighting) * (data.len() as u64 + PACKET), Relaxed);
                }
                // An overloaded server pauses games, and then a blind key can choose to quit.
                Some(ChannelMsg::Close) | None => return,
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
    let players = numbers.next().unwrap_or(500).clamp(1, MOST_PLAYERS);
    let seconds = numbers.next().unwrap_or(30).clamp(1, MOST_SECONDS);
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let home = tempfile::TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let has = |word: &str| std::env::args().any(|arg| arg == word);
    let cpu = if has("flat-out") { "--max-cpu 100" } else { "" };
    let flags = format!("--max-players {players} --max-per-address {players} --report-seconds 1 {cpu}");
    let host = Host::start(home.path(), &flags);
    let (empty, in_fights, mut clients) = (host.memory(), Arc::<InFights>::default(), tokio::task::JoinSet::new());
    let window = if has("close") { [120, 36] } else { [80, 24] };
    let load = Load { port: host.port, window, party: if has("parties") { 4 } else { 1 } };
    let codes = Vec::from_iter((0..players).map(|_| watch::Sender::default()));
    for number in 0..players {
        clients.spawn(play(load, number, codes[(number / load.party) as usize].clone(), Arc::clone(&in_fights)));
        sleep(BETWEEN_LOGINS).await;
    }
    sleep(WARM_UP).await;

    let used = || [host.process.id(), std::process::id()].map(processor_time);
    let (skipped, used_before) = (host.logged("load").len(), used());
    sleep(Duration::from_secs(seconds)).await;
    let (memory, used_after) = (host.memory(), used());
    let sent = in_fights.bytes.load(Relaxed) * 1000 / in_fights.milliseconds.load(Relaxed).max(1);
    let gone = std::iter::from_fn(|| clients.try_join_next())
        .inspect(|ended| assert!(ended.is_ok(), "a client failed"))
        .count();
    let reports = host.logged("load").split_off(skipped);
    let each = |field: &'static str| reports.iter().map(move |report| report[field].as_f64().unwrap());
    let (ticks, cores) =
        (each("ticks").sum::<f64>(), |who: usize| (used_after[who] - used_before[who]) as f64 / 100.0 / seconds as f64);
    println!("{players} players for {seconds} s, of whom {gone} were lost on the way");
    println!("in the queue    {} at the end", each("queued").next_back().unwrap_or_default());
    println!("ticks           {:.1} a second for each player", ticks / (players * seconds) as f64);
    println!("in fights       {:.0}% of them", 100.0 * each("in_fights").sum::<f64>() / ticks);
    println!("within 20 ms    {:.2}%", 100.0 - 100.0 * each("late").sum::<f64>() / ticks);
    println!("latest          {} ms", each("worst_ms").fold(0.0, f64::max));
    println!("memory          {} KB each, over {} KB when empty", (memory - empty) / players / 1000, empty / 1000);
    println!("sent            {sent} bytes a second to a player in a fight");
    println!("cores used      {:.2} by the server, {:.2} by the clients", cores(0), cores(1));
    clients.shutdown().await;
}
