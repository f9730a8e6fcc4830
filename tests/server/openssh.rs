//! OpenSSH's own client, on a pseudo-terminal.

use std::process::{Command, Output, Stdio};

use portable_pty::CommandBuilder;

use super::*;
use crate::pty::{Pty, wait_until};

struct Ssh(TempDir, Host);

impl Ssh {
    fn new() -> Self {
        Self::with("")
    }

    fn with(flags: &str) -> Self {
        let (home, host) = hosting(flags);
        for (name, kind) in [("ada", "ed25519"), ("bo", "rsa"), ("cy", "ecdsa")] {
            let made = Command::new("ssh-keygen")
                .args(["-q", "-N", "", "-t", kind, "-f"])
                .arg(home.path().join(name))
                .status();
            assert!(made.expect("OpenSSH is installed").success());
        }
        Self(home, host)
    }

    /// Nothing of the person who runs the tests is read or written. A name with no key file has no key.
    fn args(&self, name: &str, flags: &str, command: &str) -> Vec<String> {
        let options = "IdentitiesOnly=yes IdentityAgent=none StrictHostKeyChecking=no UserKnownHostsFile=/dev/null LogLevel=ERROR";
        let options: String = options.split(' ').map(|option| format!("-o {option} ")).collect();
        let (port, key) = (self.1.port, self.0.path().join(name));
        let key = if key.exists() { format!("-i {}", key.display()) } else { "-o PubkeyAuthentication=no".to_owned() };
        format!("-F none {options}{key} -p {port} {flags} {name}@127.0.0.1 {command}")
            .split_whitespace()
            .map(str::to_owned)
            .collect()
    }

    fn play(&self, name: &str, command: &str) -> Pty {
        self.play_with(name, command, &[])
    }

    fn play_with(&self, name: &str, command: &str, variables: &[(&str, &str)]) -> Pty {
        let mut ssh = CommandBuilder::new("ssh");
        ssh.args(self.args(name, "-t -o SendEnv=COLORTERM -o SendEnv=NO_COLOR", command));
        ["COLORTERM", "NO_COLOR"].iter().for_each(|name| ssh.env_remove(name));
        [("TERM", "xterm-256color")].iter().chain(variables).for_each(|(name, value)| ssh.env(name, value));
        Pty::start(ssh)
    }

    fn run(&self, name: &str, flags: &str, command: &str) -> Output {
        Command::new("ssh")
            .args(self.args(name, flags, command))
            .env("TERM", "xterm")
            .stdin(Stdio::null())
            .output()
            .unwrap()
    }
}

#[test]
#[ignore = "needs OpenSSH; .ci/sweeps runs it"]
fn play_resize_drop_resume_take_over_download_and_verify() {
    let ssh = Ssh::new();
    let mut first = ssh.play("ada", "play --seed 1 --clock realtime");
    first.expect("0:02.");
    first.resize(50, 20);
    first.expect("Needs 80x24");
    first.resize(120, 40);
    first.expect("Paused");
    drop(first);
    wait_until("the drop is noticed", || ssh.1.logged("logout").len() == 1);
    let mut second = ssh.play("ada", "");
    second.expect("> Continue");
    second.send("\r");
    second.expect("Paused");

    let mut third = ssh.play("ada", "play --seed 2");
    second.expect("Another login with your key has taken over.");
    assert!(second.exit_status().success());
    second.expect_restored();
    third.expect("seed 2");
    third.send("g");
    wait_until("she dies", || {
        third.send(".\x1bOu.\x1bOu.\x1bOu");
        third.text().contains("YOU DIED")
    });
    third.send("\x03");
    third.expect_restored();

    let listed: Value = serde_json::from_slice(&ssh.run("ada", "", "records --json").stdout).unwrap();
    let file = ssh.0.path().join("got.run");
    std::fs::write(&file, ssh.run("ada", "", &format!("download {}", listed["runs"][0]["id"])).stdout).unwrap();
    let proof = verify(&file);
    assert_eq!([&proof["seed"], &proof["outcome"], &proof["origin"]], ["2", "died", "hosted"]);
}

#[test]
#[ignore = "needs OpenSSH; .ci/sweeps runs it"]
fn four_play_together_through_a_stall_a_resize_a_drop_and_a_kill_and_openssh_checks_the_signature() {
    let mut ssh = Ssh::new();
    let mut ada = ssh.play("ada", "party --seed 1 --clock realtime --tempo 150 --difficulty hard --heat 15");
    ada.expect("Waiting for someone");
    let text = ada.text();
    let join = format!("party {}", &text.split_once(": party ").unwrap().1[..5]);
    let [mut bo, mut cy, mut guest] = ["bo", "cy", "nobody"].map(|name| {
        let mut friend = ssh.play(name, &join);
        friend.expect("Waiting for ada");
        friend
    });
    ada.expect("guest1");
    ada.send("\r");
    [&mut bo, &mut cy, &mut guest].into_iter().for_each(|friend| friend.expect("1 ada"));
    let is_held =
        |pty: &mut Pty, seat: &str| pty.text().lines().any(|line| line.contains(seat) && line.contains(" bot"));
    bo.signal("STOP");
    cy.resize(130, 40);
    cy.expect("(@)");
    drop(guest);
    wait_until("the bot has both seats", || is_held(&mut ada, "2 bo") && is_held(&mut ada, "4 guest"));
    // A seat that is taken back before the next tick has not been held for any time.
    let top_row = |pty: &mut Pty| pty.text().lines().find(|row| row.contains("0:")).map(str::to_owned);
    let held_from = top_row(&mut ada);
    wait_until("the bot has played a tick", || top_row(&mut ada) != held_from);
    bo.signal("CONT");
    bo.expect("The bot has your seat");
    bo.send(".");
    let _guest = ssh.play("nobody", &join);
    wait_until("they are back", || !is_held(&mut ada, "2 bo") && !is_held(&mut ada, "4 guest"));

    ssh.1.process.kill().unwrap();
    ssh.1.process.wait().unwrap();
    ssh.1 = Host::start(ssh.0.path(), "");
    let mut party = [("ada", "resume"), ("bo", "resume"), ("cy", &join), ("nobody", &join)].map(|(name, command)| {
        let mut member = ssh.play(name, command);
        member.expect("Root Cellar");
        member
    });
    party[0].send("g");
    for _ in 0..1200 {
        if party.each_mut().map(Pty::text).iter().all(|text| text.contains("YOU DIED")) {
            break;
        }
        std::thread::sleep(Duration::from_millis(100));
    }
    let file = ssh.0.path().join("got.run");
    let listed: Value = serde_json::from_slice(&ssh.run("cy", "", "records --json").stdout).unwrap();
    std::fs::write(&file, ssh.run("cy", "", &format!("download {}", listed["runs"][0]["id"])).stdout).unwrap();
    let proof = verify(&file);
    assert!(proof["party"] == 4 && proof["outcome"] == "died" && proof["resumes"] == 1, "{proof}");
    assert!(proof["stand_in_ms"][1].as_i64() > Some(0), "{proof}");

    let bytes = std::fs::read(&file).unwrap();
    let end = bytes.windows(11).rposition(|it| it == b"\n-----BEGIN").unwrap();
    let [run, signature] = [("run", &bytes[..end]), ("sig", &bytes[end + 1..])].map(|(name, part)| {
        std::fs::write(file.with_extension(format!("{name}.part")), part).unwrap();
        file.with_extension(format!("{name}.part"))
    });
    let mut check = Command::new("ssh-keygen");
    check.args(["-Y", "check-novalidate", "-n", "crowfoot-run", "-s"]).arg(signature);
    let checked = check.stdin(std::fs::File::open(run).unwrap()).output().unwrap();
    assert!(String::from_utf8_lossy(&checked.stdout).contains(proof["signed_by"].as_str().unwrap()), "{checked:?}");
}

#[test]
#[ignore = "needs OpenSSH; .ci/sweeps runs it"]
fn a_client_that_is_one_too_many_is_told_so() {
    let ssh = Ssh::with("--max-per-address 1");
    let mut ada = ssh.play("ada", "");
    ada.expect("You are ada");
    let errors = String::from_utf8(ssh.run("bo", "", "help").stderr).unwrap();
    assert!(errors.contains("too many connections from this address"), "{errors}");
}

#[test]
#[ignore = "needs OpenSSH; .ci/sweeps runs it"]
fn race_and_watch() {
    let ssh = Ssh::new();
    let [mut ada, mut bo] = ["ada", "bo"].map(|name| {
        let mut racer = ssh.play(name, "");
        racer.expect("The lobby");
        racer.send("ww\r\t\r");
        racer.expect("Waiting for");
        racer
    });
    ada.expect("Press Enter to start");
    ada.send("\r");
    bo.expect("hidden seed");
    bo.send("dd");
    ada.expect("@b");
    let mut guest = ssh.play("nobody", "watch bo");
    guest.expect("0:00.4");
    bo.send("a");
    guest.expect("0:00.6");
    guest.send("q");
    assert!(guest.exit_status().success());
}

#[test]
#[ignore = "needs OpenSSH; .ci/sweeps runs it"]
fn colour_follows_the_client_and_a_missing_terminal_gets_something_sensible() {
    let ssh = Ssh::new();
    for (variable, code) in
        [(("COLORTERM", "truecolor"), Some("38;2;")), (("NO_COLOR", ""), Some("38;5;")), (("NO_COLOR", "1"), None)]
    {
        let mut cy = ssh.play_with("cy", "", &[variable]);
        cy.expect("You are cy");
        let bytes = String::from_utf8_lossy(&cy.bytes);
        assert_eq!(["38;2;", "38;5;"].into_iter().find(|code| bytes.contains(code)), code);
    }
    let sizeless = ssh.run("cy", "-tt", "play --seed 1");
    assert!(sizeless.status.success() && String::from_utf8_lossy(&sizeless.stdout).contains("\x1b[24;"));
    let none = ssh.run("cy", "-T", "");
    assert!(none.status.code() == Some(1) && String::from_utf8_lossy(&none.stderr).contains("needs a terminal"));
    assert!(!ssh.run("cy", "-s", "sftp").status.success());
    assert!(!ssh.run("cy", &format!("-W 127.0.0.1:{}", ssh.1.port), "").status.success());
    assert!(ssh.run("guest", "-o BatchMode=yes", "help").status.success());
}
