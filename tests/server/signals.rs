//! Signals to the server.

use std::os::unix::fs::PermissionsExt;

use super::*;
use crate::host::key_of;

fn signal(host: &Host, name: &str) {
    let kill = format!("kill -{name} {}", host.process.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[tokio::test]
async fn sigterm_tells_everyone_and_loses_nothing() {
    let (home, mut host) = hosting("");
    let key = home.path().join("server/host_key");
    let made = std::fs::read(&key).unwrap();
    assert_eq!(key.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let mut ada = Client::play(host.port, "ada", "play --seed 1").await;
    ada.send("dad").await;
    ada.expect("0:00.6").await;
    signal(&host, "TERM");
    assert_eq!(ada.finish().await, 0);
    assert!(ada.errors.contains("The server is shutting down. Your run is saved."));
    assert!(!ada.terminal.screen().alternate_screen());
    eventually("the server stops", || host.process.try_wait().unwrap().is_some_and(|status| status.success())).await;

    let host = Host::start(home.path(), "");
    Client::play(host.port, "ada", "resume").await.expect("0:00.6").await;
    assert_eq!(std::fs::read(&key).unwrap(), made);
}

#[tokio::test]
async fn every_other_signal_that_ends_it_puts_terminals_back_too() {
    for name in ["INT", "QUIT", "ABRT", "ALRM", "USR1", "USR2", "XCPU"] {
        let (_home, mut host) = hosting("");
        let mut ada = Client::play(host.port, "ada", "play --seed 1").await;
        ada.expect("0:00.0").await;
        signal(&host, name);
        assert!(ada.finish().await == 0 && !ada.terminal.screen().alternate_screen(), "{name}");
        drop(ada);
        eventually(name, || host.process.try_wait().unwrap().is_some_and(|status| status.success())).await;
    }
}

#[tokio::test]
async fn sighup_reads_the_list_again_and_play_goes_on() {
    let home = TempDir::new().unwrap();
    let (list, line) = (home.path().join("allowed"), |name| key_of(name).public_key().to_openssh().unwrap());
    std::fs::write(&list, line("ada")).unwrap();
    let host = Host::start(home.path(), &format!("--allow {}", list.display()));
    let mut ada = Client::play(host.port, "ada", "play --seed 1").await;
    ada.expect("0:00.0").await;

    std::fs::write(&list, format!("{} ada@home{} \x1bc", line("ada"), line("bo"))).unwrap();
    signal(&host, "HUP");
    eventually("the list is refused", || host.logged("nobody can log in").len() == 1).await;
    let error = host.logged("nobody can log in")[0]["error"].as_str().unwrap().to_owned();
    assert!(error.ends_with("line 1 has more than one key; put each on a line of its own"), "{error}");

    std::fs::write(&list, format!("{} # not {}\n{}", line("ada"), line("cy"), line("bo"))).unwrap();
    signal(&host, "HUP");
    eventually("the list is read", || host.logged("reloaded").len() == 1).await;
    assert_eq!(host.logged("reloaded")[0]["keys"], 2);
    ada.send("d").await;
    ada.expect("0:00.2").await;
}
