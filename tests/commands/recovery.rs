//! Whatever happens to the database, the records are those of the run files.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use serde_json::Value;

use super::Desk;
use super::folders::{contents, copy_of};
use super::pty::{Pty, command, wait_until};

const FIRST_RUN: &str = "runs/2026-12-25-154100-01.run";

impl Desk {
    fn played_at() -> Self {
        Self(copy_of("tests/format_1/home"))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// And the warnings.
    fn records(&self) -> (Value, String) {
        let (code, out, err) = self.run(&["records", "--json"]);
        assert_eq!(code, 0, "{err}");
        (serde_json::from_str(&out).unwrap(), err)
    }

    fn runs(&self) -> Vec<Value> {
        self.records().0["runs"].as_array().unwrap().clone()
    }
}

fn sql(database: &Path, statements: &str) -> Connection {
    let connection = Connection::open(database).unwrap();
    connection.execute_batch(statements).unwrap();
    connection
}

fn rewrite(file: &Path, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = fs::read(file).unwrap();
    change(&mut bytes);
    fs::write(file, bytes).unwrap();
}

/// Its name, how to do it, and whether it gets a warning.
type Harm = (&'static str, fn(&Path), bool);

const HARMS: [Harm; 11] = [
    ("removed", |file| fs::remove_file(file).unwrap(), false),
    ("emptied", |file| rewrite(file, Vec::clear), false),
    ("cut short", |file| rewrite(file, |bytes| bytes.truncate(5000)), true),
    ("no database", |file| rewrite(file, |bytes| bytes.fill(b'x')), true),
    ("pages zeroed", |file| rewrite(file, |bytes| bytes[4096..].fill(0)), true),
    ("a table dropped", |file| drop(sql(file, "DROP TABLE splits")), true),
    ("rows removed", |file| drop(sql(file, "DELETE FROM runs WHERE ending = 'died'")), false),
    ("rows stale", |file| drop(sql(file, "UPDATE runs SET ending = 'unfinished', score = 0")), false),
    ("escapes", |file| drop(sql(file, "UPDATE runs SET seed = char(27, 99), rules = char(27, 99)")), false),
    ("nonsense", |file| drop(sql(file, "UPDATE runs SET mode = 'x', level = -1")), false),
    ("a folder", |file| fs::remove_file(file).and_then(|()| fs::create_dir(file)).unwrap(), true),
];

#[test]
fn the_records_come_back_whole_after_any_harm_to_the_database_of_this_version_or_the_first() {
    let desk = Desk::played_at();
    let database = desk.path("crowfoot.db");
    let first = fs::read(&database).unwrap();
    let (expected, _) = desk.records();
    assert_eq!(expected["runs"].as_array().unwrap().len(), 5);
    let versions = [first, fs::read(&database).unwrap()];
    for (name, harm, warns) in HARMS {
        for version in &versions {
            let _ = fs::remove_dir(&database);
            fs::write(&database, version).unwrap();
            harm(&database);
            let (records, warnings) = desk.records();
            assert_eq!(records, expected, "{name}");
            assert_eq!(warnings.contains("crowfoot.db: "), warns, "{name}: {warnings}");
            assert!(database.is_dir() || desk.records() == (records, String::new()), "{name}: it is not mended");
        }
    }
}

#[test]
fn with_nothing_to_catch_up_on_nothing_is_written() {
    let desk = Desk::played_at();
    desk.records();
    let before = contents(desk.0.path());
    desk.records();
    assert!(contents(desk.0.path()) == before);
}

#[test]
fn run_files_that_are_copied_in_replaced_damaged_or_removed_are_noticed() {
    let desk = Desk::played_at();
    let (before, copy) = (desk.runs(), desk.path("runs/\x1b]0;x\x07.run"));
    let score_of_the_bot = || desk.runs().iter().find(|run| run["origin"] == "bot").unwrap()["score"].clone();
    fs::copy(desk.path("bot/5.run"), &copy).unwrap();
    assert_eq!(score_of_the_bot(), 40490);
    assert!(!desk.output("records").contains(['\x1b', '\x07']));
    fs::copy(desk.path("bot/1.run"), &copy).unwrap();
    assert_eq!(score_of_the_bot(), 104467);

    rewrite(&copy, |bytes| bytes[100] ^= 1);
    let (records, warning) = desk.records();
    assert_eq!(records["runs"], Value::from(before.clone()));
    assert!(warning.contains("damaged") && !warning.contains(['\x1b', '\x07']), "{warning}");
    fs::remove_file(copy).unwrap();
    fs::remove_file(desk.path(FIRST_RUN)).unwrap();
    assert_eq!(desk.runs(), before[..4]);
}

#[test]
fn a_death_is_recorded_while_another_program_holds_the_database() {
    for lock in ["BEGIN; SELECT * FROM runs", "BEGIN EXCLUSIVE"] {
        let desk = Desk::played_at();
        let other = sql(&desk.path("crowfoot.db"), lock);
        let mut game = Pty::start(command(desk.0.path(), "play --seed 1 --clock turn"));
        game.expect("seed 1");
        game.send("g");
        wait_until("the player dies", || {
            game.send(".\x1bOu.\x1bOu.\x1bOu");
            game.text().contains("YOU DIED")
        });
        game.send("\x03");
        game.expect_restored();
        let while_locked = desk.runs();
        let death = while_locked.iter().find(|run| run["seed"] == "1" && run["category"]["mode"] == "run").unwrap();
        assert_eq!((&death["ending"], &death["record"]), (&"died".into(), &true.into()), "{lock}");
        drop(other);
        assert_eq!(desk.runs(), while_locked);
    }
}

#[test]
fn the_records_are_listed_when_nothing_can_be_written() {
    let desk = Desk::played_at();
    let mut limited = assert_cmd::Command::new("sh");
    limited.args(["-c", "ulimit -f 0 && exec \"$0\" records --json", env!("CARGO_BIN_EXE_crowfoot")]);
    let listed = limited.env("CROWFOOT_HOME", desk.0.path()).assert().success();
    assert_eq!(serde_json::from_slice::<Value>(&listed.get_output().stdout).unwrap(), desk.records().0);
}

#[test]
fn resume_passes_over_a_run_that_was_cut_short() {
    let desk = Desk::played_at();
    fs::write(desk.path("unfinished/stub.run"), &fs::read(desk.path(FIRST_RUN)).unwrap()[..8192]).unwrap();
    let mut game = Pty::start(command(desk.0.path(), "resume"));
    game.expect("seed format-1");
    game.expect("stub.run");
}

#[test]
fn with_no_profile_and_no_database_the_discoveries_come_back_from_the_runs() {
    let desk = Desk::played_at();
    fs::remove_file(desk.path("crowfoot.db")).unwrap();
    Pty::start(command(desk.0.path(), "play")).expect("0:00.0");
    let profile = fs::read_to_string(desk.path("profile.jsonl")).unwrap();
    assert!(profile.contains(r#"["enemy","#) && profile.contains("imported"), "{profile}");
}
