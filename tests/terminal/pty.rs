//! The real binary on a real pseudo-terminal, watched through a terminal emulator.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

pub const ANSWER: &str = "\x1b[?62;c";

pub struct Pty {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Arc<Mutex<Box<dyn Write + Send>>>,
    output: Receiver<Vec<u8>>,
    modes_before: String,
    pub terminal: vt100::Parser,
    pub bytes: Vec<u8>,
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

pub fn command(home: &Path, args: &str) -> CommandBuilder {
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_crowfoot"));
    command.args(args.split_whitespace());
    command.env_clear();
    command.env("TERM", "xterm-256color");
    command.env("CROWFOOT_HOME", home);
    // Where a core file would go.
    command.cwd(home);
    command
}

pub fn signal(pid: u32, name: &str) {
    let kill = format!("kill -{name} {pid}");
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

impl Pty {
    pub fn start(command: CommandBuilder) -> Self {
        Self::answering(command, ANSWER)
    }

    /// A terminal that says `answer` whenever it is asked what it is.
    pub fn answering(command: CommandBuilder, answer: &'static str) -> Self {
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let modes_before = format!("{:?}", pair.master.get_termios());
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), channel());
        let keyboard = Arc::new(Mutex::new(pair.master.take_writer().unwrap()));
        let answers = Arc::downgrade(&keyboard);
        std::thread::spawn(move || {
            let (mut buffer, mut latest) = ([0; 4096], [0; 3]);
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                for &byte in &buffer[..count] {
                    latest = [latest[1], latest[2], byte];
                    if let Some(keyboard) = (&latest == b"\x1b[c").then(|| answers.upgrade()).flatten() {
                        let _ = keyboard.lock().unwrap().write_all(answer.as_bytes());
                    }
                }
                if sender.send(buffer[..count].to_vec()).is_err() {
                    break;
                }
            }
        });
        let terminal = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        Self { master: pair.master, child, keyboard, output, modes_before, terminal, bytes: Vec::new() }
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn send(&mut self, keys: &str) {
        self.keyboard.lock().unwrap().write_all(keys.as_bytes()).unwrap();
    }

    pub fn signal(&self, name: &str) {
        signal(self.pid(), name);
    }

    pub fn resize(&mut self, cols: u16, rows: u16) {
        self.master.resize(size(cols, rows)).unwrap();
        self.terminal.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
    }

    pub fn text(&mut self) -> String {
        for bytes in self.output.try_iter() {
            self.terminal.process(&bytes);
            self.bytes.extend(bytes);
        }
        self.terminal.screen().contents()
    }

    pub fn expect(&mut self, wanted: &str) {
        let started = Instant::now();
        while !self.text().contains(wanted) {
            assert!(started.elapsed() < PATIENCE, "`{wanted}` never appeared on:\n{}", self.text());
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    pub fn exit_status(&mut self) -> ExitStatus {
        wait_until("the game exits", || self.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap()
    }

    pub fn expect_restored(&mut self) {
        wait_until("the terminal is put back", || {
            self.text();
            let screen = self.terminal.screen();
            let is_taken = screen.alternate_screen()
                || screen.hide_cursor()
                || screen.bracketed_paste()
                || screen.application_keypad();
            !is_taken && format!("{:?}", self.master.get_termios()) == self.modes_before
        });
        assert_eq!(self.count("\x1b[>15u"), self.count("\x1b[<u"), "each push of the keyboard protocol is popped");
        for mode in [1007, 1035] {
            assert_eq!(self.count(&format!("\x1b[?{mode}s")), self.count(&format!("\x1b[?{mode}r")), "{mode}");
        }
    }

    /// How many times the terminal has been sent something.
    pub fn count(&mut self, sent: &str) -> usize {
        self.text();
        String::from_utf8_lossy(&self.bytes).matches(sent).count()
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            self.signal("KILL");
            let _ = self.child.wait();
        }
    }
}
