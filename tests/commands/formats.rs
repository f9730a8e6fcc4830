//! What each release stored and printed. Nothing in `tests/format_1/` or `tests/format_2/` is ever edited or made afresh.

use super::Desk;
use super::folders::{contents, copy_of, keeps};
use super::pty::{Pty, command};

/// Each line of the transcript is a command, a tab, and what it printed.
fn still_prints(home: &str, transcript: &str) {
    let desk = Desk(copy_of(home));
    for (command, then) in transcript.lines().map(|line| line.split_once('\t').unwrap()) {
        let now = desk.output(command).replace(&format!("{}/", desk.0.path().display()), "");
        assert!(keeps(&serde_json::from_str(&now).unwrap(), &serde_json::from_str(then).unwrap()), "{command}: {now}");
    }
    for file in contents(desk.0.path()).keys().filter(|file| file.extension().is_some_and(|end| end == "run")) {
        assert!(transcript.contains(&format!("verify {} ", file.display())), "{}", file.display());
    }
}

#[test]
fn each_command_still_prints_what_the_first_release_did() {
    still_prints("tests/format_1/home", include_str!("../format_1/printed.tsv"));
}

#[test]
fn each_command_still_prints_what_the_second_release_did() {
    still_prints("tests/format_2/home", include_str!("../format_2/printed.tsv"));
}

#[test]
fn an_unfinished_run_of_each_release_resumes_with_its_settings() {
    // The line of keys under a look names those that step.
    for (release, keys) in [("1", "hjkl"), ("2", "arrows look about")] {
        let home = copy_of(&format!("tests/format_{release}/home"));
        let mut game = Pty::start(command(home.path(), "resume"));
        game.expect(&format!("seed format-{release}"));
        game.send("x");
        game.expect(keys);
    }
}

#[test]
fn a_mod_of_the_second_release_still_passes_every_check() {
    assert!(Desk(copy_of("tests/format_2/home")).output("data check brine").contains("Brine"));
}
