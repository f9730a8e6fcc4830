#![cfg(unix)]
#[cfg(target_os = "linux")]
mod jobs;
mod livesplit;
mod pty;
mod runs;

use std::io::Read;
use std::time::Duration;

use portable_pty::{PtySize, native_pty_system};
use pty::{Pty, command, wait_until};
use tempfile::TempDir;

fn playing(args: &str) -> (Pty, TempDir) {
    let home = TempDir::new().unwrap();
    let mut game = Pty::start(command(home.path(), &format!("play --seed 1 {args}")));
    game.expect("Root Cellar");
    (game, home)
}

#[test]
fn the_title_starts_a_run_and_the_menu_quits_it() {
    let home = TempDir::new().unwrap();
    let mut game = Pty::start(command(home.path(), ""));
    game.expect("New run");
    game.send("\r");
    game.expect("hidden seed");
    game.send("\x1b");
    game.expect("Paused");
    game.send("\x1b[A\r");
    assert!(game.exit_status().success());
    game.expect_restored();
    assert!(game.bytes.is_ascii());
}

#[test]
fn it_plays_on_the_turn_clock_with_split_keys_and_ignores_a_paste() {
    let (mut game, _home) = playing("");
    game.send("\x1b[200~ssssssssss\x1b[201~da\x1b[");
    game.expect("0:00.4");
    game.send("C\x1bOx");
    game.expect("0:01.0");
    game.send("g");
    game.expect("The doors lock.");
}

#[test]
fn it_plays_in_real_time_and_one_press_glides_to_the_door() {
    let (mut game, _home) = playing("--clock realtime --tempo 150");
    game.send("s");
    game.expect("The doors lock.");
    game.expect("You take");
}

#[test]
fn it_survives_resizes_on_any_screen() {
    let (mut game, _home) = playing("");
    for (key, wanted) in [("", "Root Cellar"), ("b", "Brew into"), ("b?", "Reactions")] {
        game.send(key);
        game.expect(wanted);
        for (cols, rows) in [(1, 1), (300, 100), (2, 70), (40, 10)] {
            game.resize(cols, rows);
        }
        game.expect("40x10");
        game.resize(120, 40);
        game.expect(wanted);
    }
}

#[test]
fn the_terminal_is_restored_after_ctrl_c_and_signals() {
    for signal in [None].into_iter().chain(["TERM", "INT", "HUP", "QUIT", "USR1", "ALRM"].map(Some)) {
        let (mut game, _home) = playing("--clock realtime");
        match signal {
            Some(signal) => game.signal(signal),
            None => game.send("\x03"),
        }
        assert_eq!(game.exit_status().signal().is_some(), signal.is_some());
        game.expect_restored();
    }
}

#[test]
#[cfg(debug_assertions)]
fn the_terminal_is_restored_after_a_panic_and_shows_its_message() {
    let (mut game, _home) = playing("");
    game.send("\x10");
    assert_eq!(game.exit_status().exit_code(), 101);
    game.expect_restored();
    game.expect("Ctrl-P panics");
}

#[test]
fn ctrl_z_is_ignored_where_no_shell_could_resume_the_game() {
    let (mut game, _home) = playing("");
    game.signal("TSTP");
    game.send("\x1ad");
    game.expect("0:00.2");
    game.send("a");
    game.expect("0:00.4");
    assert_eq!(game.count("\x1b[?1049l"), 0);
}

#[test]
fn a_terminal_that_cannot_be_drawn_on_gets_a_message_and_no_escape_codes() {
    let home = TempDir::new().unwrap();
    let mut command = command(home.path(), "play");
    command.env("TERM", "dumb");
    let mut game = Pty::start(command);
    assert_eq!(game.exit_status().exit_code(), 1);
    game.expect("TERM is `dumb`");
    assert_eq!(game.count("\x1b"), 0);
}

#[test]
fn a_terminal_that_never_answers_is_still_given_back() {
    let home = TempDir::new().unwrap();
    let mut game = Pty::answering(command(home.path(), ""), "");
    game.expect("New run");
    game.send("\x03");
    assert!(game.exit_status().success());
    game.expect_restored();
    assert_eq!(game.count("\x1b[c"), 1);
}

#[test]
fn keys_play_in_any_dialect_and_layout() {
    let (mut game, _home) = playing("");
    // kitty with a Russian layout, xterm's keypad, and a key after one that rxvt ends with `$`.
    game.send("\x1b[?15u\x1b[1074::100u\x1b[1074::100;5:3u\x1bOt\x1b[3$d");
    game.expect("0:00.6");
    game.send("\x1b[1089::99;5u");
    assert!(game.exit_status().success());
}

#[test]
fn a_hang_up_ends_the_process_with_or_without_its_signal() {
    for is_controlling in [true, false] {
        let (home, pair) = (TempDir::new().unwrap(), native_pty_system().openpty(PtySize::default()).unwrap());
        let mut command = command(home.path(), "play");
        command.set_controlling_tty(is_controlling);
        let mut child = pair.slave.spawn_command(command).unwrap();
        pair.master.try_clone_reader().unwrap().read_exact(&mut [0; 200]).unwrap();
        drop(pair);
        wait_until("the game exits", || child.try_wait().unwrap().is_some());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn waiting_on_the_turn_clock_costs_no_wake_ups_and_no_bytes() {
    let (mut game, _home) = playing("");
    game.send("g\x1b[C");
    game.expect("XX");
    let mut activity = || {
        std::thread::sleep(Duration::from_millis(700));
        let threads = std::fs::read_dir(format!("/proc/{}/task", game.pid())).unwrap();
        let statuses: String =
            threads.map(|thread| std::fs::read_to_string(thread.unwrap().path().join("status")).unwrap()).collect();
        game.text();
        (
            statuses
                .lines()
                .filter(|line| line.contains("ctxt_switches") || line.starts_with("State"))
                .collect::<String>(),
            game.bytes.len(),
        )
    };
    wait_until("the game is wholly still", || {
        let before = activity();
        before == activity() && !before.0.contains("running")
    });
}

#[test]
fn no_color_is_honoured_and_a_flag_overrides_it() {
    for (args, is_coloured) in [("play", false), ("play --color 256", true)] {
        let home = TempDir::new().unwrap();
        let mut command = command(home.path(), args);
        command.env("NO_COLOR", "1");
        let mut game = Pty::start(command);
        game.expect("? help");
        assert_eq!(String::from_utf8_lossy(&game.bytes).contains("38;5;"), is_coloured);
    }
}

#[cfg(feature = "sound")]
#[test]
fn with_no_audio_device_it_plays_on_and_nothing_is_written_over_the_screen() {
    let home = TempDir::new().unwrap();
    let mut command = command(home.path(), "play --seed 1 --clock realtime");
    command.env("ALSA_CONFIG_PATH", home.path().join("missing"));
    let mut game = Pty::start(command);
    game.expect("? help");
    game.send("g");
    game.expect("You take");
    game.send("\x03");
    assert!(game.exit_status().success());
    assert!(!String::from_utf8_lossy(&game.bytes).contains("ALSA"));
}
