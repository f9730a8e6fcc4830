//! Crowfoot beside NetHack, each on a pseudo-terminal of 80 x 24 with a fresh home, stepping left and right in its
//! first room. It needs Linux and Debian's `nethack-console`. `docs/performance.md` has the figures.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

const LAUNCHES: usize = 21;
const MOST_TRIES: usize = 200;
const STEPS: usize = 40;

/// Output is taken to be complete after this much silence.
const QUIET: Duration = Duration::from_millis(25);
const PATIENCE: Duration = Duration::from_millis(500);

struct Game {
    name: &'static str,
    command: &'static [&'static str],
    options: &'static str,
    /// It is on the first screen that can be played on, and is drawn last.
    first_screen: &'static str,
    keys: [u8; 2],
    quit: &'static [u8],
}

/// As it comes, but with its opening questions answered.
const NETHACK: Game = Game {
    name: "NetHack",
    command: &["/usr/games/nethack-console"],
    options: "",
    first_screen: "Dlvl:1",
    keys: *b"hl",
    quit: b"\x1b\x1b#quit\ryq\x1b\x1b\x1b",
};
const NETHACK_ANSWERS: &str = "name:bench,role:valkyrie,race:human,gender:female,align:lawful,!legacy,!news";

const GAMES: [Game; 3] = [
    NETHACK,
    Game { name: "no pet", options: ",pettype:none", ..NETHACK },
    Game {
        name: "Crowfoot",
        command: &[env!("CARGO_BIN_EXE_crowfoot"), "play", "--seed", "1"],
        options: "",
        first_screen: "Esc menu",
        keys: *b"ad",
        quit: b"\x03",
    },
];

#[derive(Default)]
struct Samples {
    start_ms: Vec<f64>,
    key_ms: Vec<f64>,
    bytes: Vec<f64>,
    mib: Vec<f64>,
    resident_mib: Vec<f64>,
}

struct Screen(Receiver<(Instant, Vec<u8>)>, vt100::Parser);

impl Screen {
    /// When the last of it came, and how much there was.
    fn settle(&mut self, patience: Duration) -> Option<(Instant, usize)> {
        let mut answer = None;
        while let Ok((at, bytes)) = self.0.recv_timeout(if answer.is_some() { QUIET } else { patience }) {
            self.1.process(&bytes);
            answer = Some((at, bytes.len() + answer.map_or(0, |(_, before)| before)));
        }
        answer
    }

    fn wait_for(&mut self, text: &str) -> Option<Instant> {
        loop {
            let (at, bytes) = self.0.recv_timeout(4 * PATIENCE).ok()?;
            self.1.process(&bytes);
            if self.1.screen().contents().contains(text) {
                return Some(at);
            }
        }
    }
}

/// Only keys that moved the player count, and a launch only if most did: NetHack's first room is random, and may have a
/// wall or a monster in the way.
fn launch(game: &Game, samples: &mut Samples) {
    let home = tempfile::TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut command = CommandBuilder::from_argv(game.command.iter().map(Into::into).collect());
    command.env_clear();
    for (name, value) in [
        ("TERM", "xterm-256color"),
        ("PATH", "/usr/bin:/bin"),
        ("HOME", home.path().to_str().unwrap()),
        ("NETHACKOPTIONS", &format!("{NETHACK_ANSWERS}{}", game.options)),
    ] {
        command.env(name, value);
    }
    let pty = native_pty_system().openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() }).unwrap();
    let (mut reader, mut keyboard, (sender, output)) =
        (pty.master.try_clone_reader().unwrap(), pty.master.take_writer().unwrap(), channel());
    std::thread::spawn(move || {
        let mut buffer = [0; 1 << 16];
        while reader
            .read(&mut buffer)
            .is_ok_and(|count| count > 0 && sender.send((Instant::now(), buffer[..count].to_vec())).is_ok())
        {}
    });
    let mut screen = Screen(output, vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0));
    let launched = Instant::now();
    let mut child =
        pty.slave.spawn_command(command).unwrap_or_else(|error| panic!("cannot start {}: {error}", game.name));
    let ready = screen.wait_for(game.first_screen);
    screen.settle(PATIENCE / 5);
    // NetHack has more to say on some dates.
    if screen.1.screen().contents().contains("--More--") {
        keyboard.write_all(b"\x1b").unwrap();
        screen.settle(PATIENCE);
    }
    let step = |&key: &u8| {
        let (before, pressed) = (screen.1.screen().cursor_position(), Instant::now());
        keyboard.write_all(&[key]).unwrap();
        let (at, bytes) = screen.settle(PATIENCE / 10)?;
        let after = screen.1.screen().cursor_position();
        (after.0 == before.0 && after.1 != before.1).then_some(((at - pressed).as_secs_f64() * 1e3, bytes as f64))
    };
    let steps: Vec<(f64, f64)> = game.keys.iter().cycle().take(STEPS).filter_map(step).collect();
    if let Some(ready) = ready.filter(|_| steps.len() > STEPS / 2) {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.process_id().unwrap())).unwrap();
        let mib = |field| {
            let kib = status.lines().find(|line| line.starts_with(field)).and_then(|it| it.split_whitespace().nth(1));
            kib.unwrap().parse::<f64>().unwrap() / 1024.0
        };
        samples.mib.push(mib("RssAnon"));
        samples.resident_mib.push(mib("VmHWM"));
        samples.start_ms.push((ready - launched).as_secs_f64() * 1e3);
        samples.key_ms.extend(steps.iter().map(|step| step.0));
        samples.bytes.push(steps.iter().map(|step| step.1).sum::<f64>() / steps.len() as f64);
    }
    keyboard.write_all(game.quit).unwrap();
    screen.settle(PATIENCE);
    let _ = child.kill();
    child.wait().unwrap();
}

fn median(samples: &[f64]) -> f64 {
    let mut samples = samples.to_vec();
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

fn main() {
    if !std::path::Path::new(GAMES[0].command[0]).exists() {
        return println!("NetHack is not installed: apt-get install nethack-console");
    }
    let mut all: [Samples; 3] = Default::default();
    // By turns, so that both meet the machine in the same moods.
    for _ in 0..MOST_TRIES {
        GAMES
            .iter()
            .zip(&mut all)
            .filter(|(_, samples)| samples.mib.len() < LAUNCHES)
            .for_each(|(game, samples)| launch(game, samples));
    }
    assert!(all.iter().all(|samples| samples.mib.len() == LAUNCHES), "too few launches were clean");
    println!("{:<20}{:>10}{:>10}{:>10}{:>8}", "", GAMES[0].name, GAMES[1].name, GAMES[2].name, "ratio");
    let medians = all.map(|samples| {
        [samples.key_ms, samples.bytes, samples.start_ms, samples.mib, samples.resident_mib].map(|each| median(&each))
    });
    for (row, name) in
        ["key to output, ms", "bytes a step", "first screen, ms", "own memory, MiB", "resident, MiB"].iter().enumerate()
    {
        let [theirs, without_a_pet, ours] = medians.map(|figures| figures[row]);
        println!("{name:<20}{theirs:>10.2}{without_a_pet:>10.2}{ours:>10.2}{:>8.2}", ours / theirs);
    }
}
