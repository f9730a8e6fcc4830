//! The commands that programs use, each as a process of its own, from its start to its end.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

const RUNS: u32 = 21;
const SEEDS: u32 = 20_000;
const DECISIONS: usize = 50_000;

fn crowfoot(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_crowfoot"));
    command.args(args.split(' ')).stderr(Stdio::null());
    command
}

fn timed(command: &mut Command) -> (f64, Vec<u8>) {
    let began = Instant::now();
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?} failed");
    (began.elapsed().as_secs_f64(), output.stdout)
}

/// Of the bot's runs, the slowest first.
fn ticks_verified_a_second() -> Vec<f64> {
    let folder = tempfile::TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    timed(crowfoot(&format!("bot --seeds 1..{RUNS} --record")).arg(folder.path()));
    let rate = |seed| {
        let (seconds, json) = timed(crowfoot("verify --json").arg(folder.path().join(format!("{seed}.run"))));
        serde_json::from_slice::<serde_json::Value>(&json).unwrap()["ticks"].as_f64().unwrap() / seconds
    };
    let mut rates = Vec::from_iter((1..=RUNS).map(rate));
    rates.sort_by(f64::total_cmp);
    rates
}

/// Each waits for its answer. They are all in one fight, which is loaded again and again.
fn decisions_a_second() -> f64 {
    let mut agent = crowfoot("agent --seed 1").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut answers) = (agent.stdin.take().unwrap(), BufReader::new(agent.stdout.take().unwrap()).lines());
    let fight = ["move e", "use 1", "move w", "strike s", "use 2", "roll s", "move n", "wait 1"].into_iter().cycle();
    let lines = ["travel", "save"].into_iter().chain(fight.take(40).chain(["load"]).cycle()).take(DECISIONS);
    answers.next();
    let began = Instant::now();
    for line in lines {
        input.write_all(format!("{{\"do\": \"{line}\"}}\n").as_bytes()).unwrap();
        answers.next().unwrap().unwrap();
    }
    let seconds = began.elapsed().as_secs_f64();
    drop(input);
    agent.wait().unwrap();
    DECISIONS as f64 / seconds
}

fn main() {
    let rates = ticks_verified_a_second();
    println!("verify  {:.0} ticks a second in the median, and {:.0} at least", rates[rates.len() / 2], rates[0]);
    for wish in ["boss=old_crow", "catalyst=chalk,charm=thorn", "shortest"] {
        let (seconds, _) = timed(&mut crowfoot(&format!("seeds --seeds 1..{SEEDS} --find {wish}")));
        println!("seeds   {:.0} a second, for {wish}", f64::from(SEEDS) / seconds);
    }
    println!("agent   {:.0} decisions a second", decisions_a_second());
}
