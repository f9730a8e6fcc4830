//! What the first release stored and printed. Nothing in `tests/format_1/` is ever edited or made afresh.

use serde_json::Value;

use super::Desk;
use super::folders::{contents, copy_of};
use super::pty::{Pty, command};

/// Whether `now` says all that `then` did. It may have more fields.
fn keeps(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(name, then)| now.get(name).is_some_and(|now| keeps(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| keeps(now, then))
        }
        _ => now == then,
    }
}

#[test]
fn each_command_still_prints_what_it_did() {
    let desk = Desk(copy_of("tests/format_1/home"));
    // Each line is a command, a tab, and what it printed.
    let transcript = include_str!("../format_1/printed.tsv");
    for (command, then) in transcript.lines().map(|line| line.split_once('\t').unwrap()) {
        let now = desk.output(command).replace(&format!("{}/", desk.0.path().display()), "");
        assert!(keeps(&serde_json::from_str(&now).unwrap(), &serde_json::from_str(then).unwrap()), "{command}: {now}");
    }
    for file in contents(desk.0.path()).keys().filter(|file| file.extension().is_some_and(|end| end == "run")) {
        assert!(transcript.contains(&format!("verify {} ", file.display())), "{}", file.display());
    }
}

#[test]
fn its_unfinished_run_resumes_with_its_settings() {
    let home = copy_of("tests/format_1/home");
    let mut game = Pty::start(command(home.path(), "resume"));
    game.expect("seed format-1");
    game.expect("hjkl");
}
