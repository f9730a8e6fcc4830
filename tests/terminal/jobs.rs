//! The game as a job of an interactive shell.

use portable_pty::CommandBuilder;
use tempfile::TempDir;

use super::pty::{ANSWER, Pty, signal, wait_until};

/// The game, noting its process id.
const GAME: &str = "sh -c 'echo $$ >pid; exec \"$GAME\" play --seed 1 --clock realtime'";

struct Shell {
    pty: Pty,
    home: TempDir,
}

impl Shell {
    /// Its terminal always has a key release and a mouse report on their way.
    fn running(line: &str) -> Self {
        Self::answering(format!("\x1b[99;5:3u\x1b[<35;9;9M{ANSWER}").leak(), line)
    }

    fn answering(answer: &'static str, line: &str) -> Self {
        let (home, mut bash) = (TempDir::new().unwrap(), CommandBuilder::new("bash"));
        bash.args(["--norc", "--noediting", "-i", "-b"]);
        bash.cwd(home.path());
        for (name, value) in [("TERM", "xterm"), ("PS1", "ready> "), ("GAME", env!("CARGO_BIN_EXE_crowfoot"))] {
            bash.env(name, value);
        }
        bash.env("CROWFOOT_HOME", home.path());
        bash.env("HISTFILE", "");
        let mut pty = Pty::answering(bash, answer);
        pty.expect("ready>");
        pty.send(&format!("{line}\n"));
        Self { pty, home }
    }

    fn playing(line: &str) -> Self {
        let mut shell = Self::running(line);
        shell.pty.expect("Root Cellar");
        // Once it has obeyed a key it has also read the terminal's first answer, which SIGSTOP would leave behind.
        shell.pty.send("b");
        shell.pty.expect("Brew into");
        shell.pty.send("b");
        wait_until("play goes on", || !shell.pty.text().contains("Brew into"));
        shell
    }

    fn game(&self) -> u32 {
        std::fs::read_to_string(self.home.path().join("pid")).unwrap().trim().parse().unwrap()
    }

    /// As a letter, unless it has ended.
    fn state_of_the_game(&self) -> Option<char> {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.game())).ok()?;
        stat.rsplit(") ").next()?.chars().next().filter(|&state| state != 'Z')
    }

    /// Anything left over would spoil the command.
    fn expect_a_clean_prompt(&mut self) {
        self.pty.expect_restored();
        let before = self.pty.count("clean 42");
        self.pty.send("echo clean $((6 * 7))\n");
        wait_until("the shell obeys", || self.pty.count("clean 42") > before);
    }

    fn resume_and_quit(&mut self) {
        self.pty.send("fg\n");
        self.pty.expect("Paused");
        // With no new line, so the terminal is raw again.
        self.pty.send("\x1b[A\r");
        wait_until("the game ends", || self.state_of_the_game().is_none());
        self.expect_a_clean_prompt();
    }
}

#[test]
fn quitting_and_signals_leave_nothing_for_the_shell_to_read() {
    for name in [None, Some("TERM"), Some("INT")] {
        let mut shell = Shell::playing(GAME);
        match name {
            Some(name) => signal(shell.game(), name),
            None => shell.pty.send("\x1b[99;5u"),
        }
        shell.expect_a_clean_prompt();
    }
}

#[test]
fn what_is_typed_after_the_terminal_s_last_answer_is_the_shell_s() {
    let mut shell = Shell::answering("", GAME);
    shell.pty.expect("Root Cellar");
    shell.pty.send(&format!("{ANSWER}\x03"));
    wait_until("the game asks again", || shell.pty.count("\x1b[c") == 2);
    shell.pty.send(&format!("\x1b[99;5:3u{ANSWER}echo typed $((6 * 7))\n"));
    shell.pty.expect("typed 42");
}

#[test]
fn ctrl_z_stops_the_whole_job_and_the_game_returns_paused() {
    for line in [GAME.to_owned(), format!("({GAME}; true)")] {
        let mut shell = Shell::playing(&line);
        shell.pty.send("\x1a");
        shell.pty.expect("Stopped");
        shell.expect_a_clean_prompt();
        shell.resume_and_quit();
    }
}

#[test]
fn each_signal_that_asks_for_a_stop_gets_the_terminal_back() {
    for name in ["TSTP", "TTIN", "TTOU"] {
        let mut shell = Shell::playing(GAME);
        signal(shell.game(), name);
        shell.pty.expect("Stopped");
        shell.expect_a_clean_prompt();
        shell.resume_and_quit();
    }
}

#[test]
fn after_a_stop_that_cannot_be_caught_the_game_sets_the_terminal_up_again() {
    let mut shell = Shell::playing(GAME);
    signal(shell.game(), "STOP");
    wait_until("the shell has the terminal", || shell.pty.count("Stopped") == 1);
    shell.resume_and_quit();
}

#[test]
fn in_the_background_it_keeps_off_the_terminal_until_it_is_resumed_or_ended() {
    for (name, is_ended) in [("TSTP", false), ("STOP", false), ("TSTP", true)] {
        let mut shell = Shell::playing(GAME);
        signal(shell.game(), name);
        wait_until("the shell has the terminal", || shell.pty.count("Stopped") == 1);
        shell.pty.send("bg\n");
        wait_until("the game stops again", || shell.pty.count("Stopped") == 2);
        shell.expect_a_clean_prompt();
        if is_ended {
            shell.pty.send("kill %1\n");
            wait_until("the game ends", || shell.state_of_the_game().is_none());
            shell.expect_a_clean_prompt();
        } else {
            shell.resume_and_quit();
        }
    }
}

#[test]
fn started_in_the_background_it_waits_for_the_terminal() {
    let mut shell = Shell::running(&format!("{GAME} &"));
    shell.pty.expect("Stopped");
    assert_eq!((shell.state_of_the_game(), shell.pty.count("\x1b")), (Some('T'), 0));
    shell.pty.send("fg\n");
    shell.pty.expect("Root Cellar");
    shell.pty.send("\x03");
    shell.expect_a_clean_prompt();
}
