//! Runs that are played live, killed, resumed and verified.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use super::playing;
use super::pty::{Pty, command, wait_until};

fn run_file(home: &Path) -> PathBuf {
    std::fs::read_dir(home.join("unfinished")).unwrap().next().unwrap().unwrap().path()
}

fn crowfoot(args: &[&str], file: &Path) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_crowfoot")).args(args).arg(file).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn verify(home: &Path) -> Value {
    serde_json::from_str(&crowfoot(&["verify", "--json"], &run_file(home))).unwrap()
}

/// The timer in the header, in ticks.
fn ticks_shown(game: &mut Pty) -> u64 {
    let text = game.text();
    let timer = text.split_whitespace().find(|word| word.starts_with("0:")).unwrap();
    timer[2..].replace('.', "").parse().unwrap()
}

#[test]
fn a_killed_game_resumes_at_its_last_command_with_marks_still_pending() {
    for signal in ["KILL", "TERM", "HUP"] {
        let (mut game, home) = playing("");
        game.send("g.");
        game.expect("chasing");
        while !game.text().contains("Numbered tiles") {
            let before = ticks_shown(&mut game);
            game.send("\t.");
            wait_until("a turn passes", || ticks_shown(&mut game) > before);
        }
        let screen = game.text();
        game.signal(signal);
        game.exit_status();

        let mut resumed = Pty::start(command(home.path(), "resume"));
        resumed.expect("Numbered tiles");
        let board = |text: &str| {
            text.lines()
                .map(|line| line.chars().take(54).filter(|&c| c != '<' && c != ' ').collect())
                .collect::<Vec<String>>()
        };
        assert_eq!(board(&resumed.text()), board(&screen), "{signal}");
    }
}

#[test]
fn a_killed_real_time_game_is_saved_to_within_half_a_second() {
    let (mut game, home) = playing("--clock realtime");
    game.send("s");
    game.expect("The doors lock.");
    game.expect("chasing");
    game.signal("KILL");
    game.exit_status();
    assert!(ticks_shown(&mut game) <= verify(home.path())["ticks"].as_u64().unwrap() + 5);
    Pty::start(command(home.path(), "resume")).expect("Paused");
}

/// The game writes its own hash as it quits, and verification fails unless it arrives at the same one.
#[test]
fn a_live_run_with_every_command_verifies_on_each_clock() {
    for clock in ["turn", "realtime"] {
        let (mut game, home) = playing(&format!("--clock {clock} --tempo 150"));
        game.send("g");
        game.expect("The doors lock.");
        for (keys, then) in [("bqgg", "Air bomb"), ("3", "hovering"), ("4", "Fire blade"), ("22", "10s")] {
            game.send(keys);
            game.expect(then);
        }
        for key in ["S", "d", "\x1b[C", "."] {
            let before = ticks_shown(&mut game);
            game.send(key);
            wait_until("time passes", || ticks_shown(&mut game) > before + if clock == "turn" { 0 } else { 5 });
        }
        wait_until("an enemy lands a hit", || {
            game.send("\t.");
            !game.text().contains("100/100")
        });
        game.send("f");
        game.expect("heal +....");
        game.send("\x03");
        assert!(game.exit_status().success());

        let proof = verify(home.path());
        assert_eq!([&proof["valid"], &proof["official"]], [true, true]);
        assert_eq!([&proof["origin"], &proof["category"]["clock"], &proof["outcome"]], ["local", clock, "unfinished"]);
        let hash = u64::from_str_radix(proof["hash"].as_str().unwrap(), 16).unwrap().to_le_bytes();
        let bytes = std::fs::read(run_file(home.path())).unwrap();
        assert_eq!(bytes[bytes.len() - 12..][..8], hash);
    }
}

#[test]
fn two_games_cannot_hold_one_run() {
    let (mut first, home) = playing("");
    first.send("d");
    first.expect("0:00.2");
    let mut second = Pty::start(command(home.path(), "resume"));
    assert_eq!(second.exit_status().exit_code(), 1);
    second.expect("open in another game");
}

#[test]
fn a_full_disk_says_so_and_play_goes_on() {
    let home = tempfile::TempDir::new().unwrap();
    let mut shell = portable_pty::CommandBuilder::new("sh");
    shell.args(["-c", "ulimit -f 4; exec \"$0\" play --seed 1", env!("CARGO_BIN_EXE_crowfoot")]);
    shell.env("TERM", "xterm-256color");
    shell.env("CROWFOOT_HOME", home.path());
    let mut game = Pty::start(shell);
    game.expect("NOT SAVED");
    game.send("g");
    game.expect("The doors lock.");
    game.send("\x03");
    assert!(game.exit_status().success());
    game.expect("warning: This run is not being saved.");
}

#[test]
fn a_replay_plays_and_can_be_taken_over() {
    let home = tempfile::TempDir::new().unwrap();
    crowfoot(&["bot", "--seeds", "1", "--record"], home.path());
    let mut game = Pty::start(command(home.path(), &format!("replay {}", home.path().join("1.run").display())));
    game.expect("chasing");
    game.send("]\r");
    game.expect("practice");
}
