//! `crowfoot admin`, against a real server.

use std::os::unix::fs::PermissionsExt;
use std::time::Instant;

use super::host::key_of;
use super::*;

fn command(home: &Path, words: &str) -> assert_cmd::Command {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!();
    command.env("CROWFOOT_HOME", home).current_dir(home).args(words.split(' '));
    command
}

fn admin(home: &TempDir, words: &str) -> Value {
    let done = command(home.path(), &format!("admin {words} --json")).assert().success();
    serde_json::from_slice(&done.get_output().stdout).unwrap()
}

fn refusal(home: &TempDir, words: &str) -> String {
    String::from_utf8(command(home.path(), words).assert().code(1).get_output().stderr.clone()).unwrap()
}

#[tokio::test]
async fn who_say_motd_kick_ban_and_rename() {
    let (home, host) = hosting("");
    let mode = home.path().join("server/admin.sock").metadata().unwrap().permissions().mode();
    assert_eq!(mode & 0o077, 0);
    admin(&home, "motd Club night is Friday");
    let mut ada = Client::play(host.port, "ada", "play --seed 1").await;
    ada.expect("Club night is Friday").await;
    let who = admin(&home, "who");
    assert!(who["players"][0]["name"] == "ada" && who["players"][0]["level"] == 1, "{who}");
    assert!(who["players"][0]["key"].is_string() && host.logged("login")[0]["key"] == who["players"][0]["key"]);
    admin(&home, "say Pizza\u{1b}[2J is here");
    ada.expect("[2J is here").await;
    admin(&home, "kick ADA");
    assert!(ada.finish().await == 1 && ada.errors.contains("sent you away"));

    let mut ada = Client::play(host.port, "ada", "resume").await;
    ada.expect("Root Cellar").await;
    admin(&home, "rename ada adele");
    assert_eq!(admin(&home, "ban adele")["logins"], 1);
    assert!(ada.finish().await == 1 && ada.errors.contains("barred"));
    drop(host);
    assert!(refusal(&home, "admin who").contains("no server is running"));
    let host = Host::start(home.path(), "");
    assert_eq!(Client::run(host.port, "ada", "records").await.0, 1);
    admin(&home, "unban adele");
    assert_eq!(Client::run(host.port, "ada", "records").await.0, 0);
    assert!(refusal(&home, "admin ban nobody").contains("nobody is called"));
}

#[tokio::test]
async fn a_key_that_is_taken_off_the_list_is_out_within_five_seconds() {
    let home = TempDir::new().unwrap();
    let (list, line) = (home.path().join("keys"), |name| key_of(name).public_key().to_openssh().unwrap() + "\n");
    std::fs::write(&list, line("ada") + &line("bo")).unwrap();
    let host = Host::start(home.path(), &format!("--allow {}", list.display()));
    let (mut ada, mut bo) = (Client::play(host.port, "ada", "").await, Client::play(host.port, "bo", "").await);
    ada.expect("You are ada").await;
    bo.expect("You are bo").await;
    let removed = Instant::now();
    std::fs::write(&list, line("bo")).unwrap();
    assert!(ada.finish().await == 1 && removed.elapsed() < Duration::from_secs(5));
    eventually("she has gone", || admin(&home, "who")["players"].as_array().unwrap().len() == 1).await;
}

#[tokio::test]
async fn a_cup_is_played_signed_backed_up_and_struck() {
    let (home, host) = hosting("");
    assert_eq!(admin(&home, "cup open spring --seed 1 --attempts 1 --lasts 2h --difficulty hard")["seed"], Value::Null);
    let mut ada = Client::play(host.port, "ada", "cup").await;
    ada.expect("attempt 1 of 1").await;
    ada.die().await;
    let results = admin(&home, "cup close spring");
    assert!(results["seed"] == "1" && results["category"]["difficulty"] == "hard", "{results}");
    let id = &results["placings"][0]["id"];
    assert!(Client::run(host.port, "bo", "board 1").await.1.output().contains("ada"));

    admin(&home, "backup all.tar");
    assert!(refusal(&home, "admin backup all.tar").contains("all.tar"));
    let copy = TempDir::new().unwrap();
    tar::Archive::new(std::fs::File::open(home.path().join("all.tar")).unwrap()).unpack(copy.path()).unwrap();
    let restored = Host::start(copy.path(), "");
    assert_eq!(admin(&copy, "cup results spring"), results);
    let file = home.path().join("got.run");
    std::fs::write(&file, Client::run(restored.port, "bo", &format!("download {id}")).await.1.bytes).unwrap();
    let (proof, signer) = (verify(&file), host.logged("listening")[0]["host_key"].as_str().unwrap().to_owned());
    assert!(proof["signed_by"] == signer.as_str() && proof["players"][0] == "ada", "{proof}");
    command(home.path(), &format!("verify got.run --signer {signer}")).assert().success();
    command(home.path(), &format!("verify got.run --signer SHA256:{}", "A".repeat(43))).assert().code(1);

    admin(&home, &format!("strike {id}"));
    assert_eq!(admin(&home, "cup list")["cups"][0]["placings"], serde_json::json!([]));
}

#[tokio::test]
async fn a_drain_warns_takes_no_new_run_and_stops_when_the_last_has_left() {
    let (home, mut host) = hosting("");
    let mut ada = Client::play(host.port, "ada", "play --seed 1").await;
    ada.expect("seed 1").await;
    assert_eq!(admin(&home, "drain")["players"], 1);
    ada.expect("stops within 10 minutes").await;
    let mut bo = Client::play(host.port, "bo", "play").await;
    assert!(bo.finish().await == 1 && bo.errors.contains("no new runs"));
    ada.send("\x03").await;
    ada.finish().await;
    drop((ada, bo));
    eventually("it stops", || host.process.try_wait().unwrap().is_some_and(|status| status.success())).await;
}
