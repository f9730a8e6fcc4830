//! What a client must not be able to reach.

use russh::ChannelMsg;
use russh::keys::agent::AgentIdentity;
use russh::keys::signature::Signer;
use russh::keys::ssh_encoding::Encode;
use russh::keys::{HashAlg, PrivateKey};

use super::*;
use crate::host::{key_of, prove};

/// Offers one key and signs with another.
struct Forger(PrivateKey);

impl russh::Signer for Forger {
    type Error = russh::AgentAuthError;

    async fn auth_sign(
        &mut self,
        _: &AgentIdentity,
        _: Option<HashAlg>,
        mut data: Vec<u8>,
    ) -> Result<Vec<u8>, Self::Error> {
        let signature: russh::keys::ssh_key::Signature = Signer::sign(&self.0, &data);
        signature.encode_vec().unwrap().encode(&mut data).unwrap();
        Ok(data)
    }
}

#[tokio::test]
async fn a_key_that_is_offered_but_not_proved_reaches_nothing() {
    let (_home, host) = hosting("");
    let mut ada = Client::play(host.port, "ada", "play --seed 1").await;
    ada.send("d").await;
    ada.expect("0:00.2").await;
    let offer = async |signer: &str| {
        let mut connection = connect(host.port, Config::default()).await.unwrap();
        let (hers, mut forger) = (key_of("ada").public_key().clone(), Forger(key_of(signer)));
        (connection.authenticate_publickey_with("ada", hers, None, &mut forger).await.unwrap().success(), connection)
    };
    assert!(offer("ada").await.0, "with her own key the same steps succeed");
    for is_a_guest in [true, false] {
        let (is_in, mut connection) = offer("eve").await;
        assert!(!is_in);
        match is_a_guest {
            true => drop(connection.authenticate_keyboard_interactive_start("ada", None).await.unwrap()),
            false => assert!(prove(&mut connection, "ada", key_of("eve")).await),
        }
        let mut eve = Client::start(connection, Some(("xterm", 80, 24)), "resume").await;
        assert!(eve.finish().await == 1 && eve.errors.contains("no unfinished run"), "{}", eve.errors);
    }
    let hers = records(host.port, "eve").await;
    assert_eq!((&hers["name"], hers["runs"].as_array().unwrap().len()), (&"ada2".into(), 0));
    assert_eq!(Client::run(host.port, "eve", "download 1").await.0, 1);
    ada.send("a").await;
    ada.expect("0:00.4").await;
}

#[tokio::test]
async fn other_commands_paths_subsystems_and_forwarding_are_refused() {
    let (_home, host) = hosting("");
    let usage = ["sh", "serve", "verify x.run", "download ../host_key", "records; id", "play --data .", "play 'x"];
    for (command, status) in
        usage.map(|command| (command, 2)).into_iter().chain([("play --ghost log", 1), ("watch nobody", 1)])
    {
        let mut client = Client::play(host.port, "ada", command).await;
        assert!(
            client.finish().await == status && client.bytes.is_empty() && client.errors.contains("error"),
            "{command}"
        );
    }
    assert!(Client::run(host.port, "ada", "help").await.1.output().contains("download"));

    let connection = log_in(host.port, "ada").await;
    assert!(connection.channel_open_direct_tcpip("127.0.0.1", host.port.into(), "127.0.0.1", 1).await.is_err());
    assert!(connection.tcpip_forward("127.0.0.1", 0).await.is_err());
    let mut channel = connection.channel_open_session().await.unwrap();
    assert!(connection.channel_open_session().await.is_err());
    channel.request_subsystem(true, "sftp").await.unwrap();
    channel.agent_forward(true).await.unwrap();
    channel.request_x11(true, false, "", "", 0).await.unwrap();
    channel.exec(true, "x".repeat(2000)).await.unwrap();
    for _ in 0..4 {
        assert!(matches!(channel.wait().await, Some(ChannelMsg::Failure)));
    }
}

#[tokio::test]
async fn names_and_seeds_stay_text_wherever_they_go() {
    const NASTY: &str = "\x1b]0;x\x07\u{9b}2J\"');--/../../x";
    // By later rules, a seed loses its control characters as it is typed.
    let (home, host) = hosting("--rules 1");
    let mut connection = connect(host.port, Config::default()).await.unwrap();
    assert!(prove(&mut connection, NASTY, key_of("eve")).await);
    let quoted = format!("'{}'", NASTY.replace('\'', "'\\''"));
    let mut eve = Client::start(connection, Some(("xterm", 80, 24)), &format!("play --seed {quoted}")).await;
    eve.die().await;
    let mut watcher = Client::play(host.port, "bo", "watch 0x2J--x").await;
    watcher.expect("who has died").await;
    let mut reader = Client::play(host.port, "cy", "").await;
    reader.send("ss\r\t\t").await;
    reader.expect("Seed ").await;
    let mut seen = vec![eve, watcher, reader];
    for command in ["records", "records --json", &format!("watch {quoted}"), &format!("name {quoted}"), &quoted] {
        seen.push(Client::play(host.port, "eve", command).await);
        seen.last_mut().unwrap().finish().await;
    }
    let log = std::fs::read_to_string(home.path().join("log")).unwrap();
    for text in seen.iter().map(|client| client.output() + &client.errors).chain([log]) {
        assert!(!text.contains("\x1b]") && !text.contains(['\x07', '\u{9b}']), "{text:?}");
    }
    assert_eq!(records(host.port, "bo").await["leaderboards"][0]["seed"], NASTY.to_lowercase());
    let folders = std::fs::read_dir(home.path().join("server/players")).unwrap();
    assert!(
        folders.flatten().all(|folder| folder.file_name().to_str().unwrap().bytes().all(|it| it.is_ascii_hexdigit()))
    );
}

#[tokio::test]
async fn a_private_server_takes_only_the_keys_on_its_list_as_it_now_stands() {
    let home = TempDir::new().unwrap();
    let list = home.path().join("allowed");
    let line = |name| key_of(name).public_key().to_openssh().unwrap();
    std::fs::write(&list, format!("\u{feff}# friends\r\n\r\n  {}  a comment\r\n", line("ada"))).unwrap();
    let host = Host::start(home.path(), &format!("--allow {}", list.display()));
    let gets_in =
        async |name| prove(&mut connect(host.port, Config::default()).await.unwrap(), name, key_of(name)).await;
    assert_eq!([gets_in("ada").await, gets_in("bo").await], [true, false]);
    let mut guest = connect(host.port, Config::default()).await.unwrap();
    assert!(!guest.authenticate_none("guest").await.unwrap().success());
    let answer = guest.authenticate_keyboard_interactive_start("guest", None).await.unwrap();
    assert!(matches!(answer, KeyboardInteractiveAuthResponse::Failure { .. }));
    std::fs::write(&list, line("bo")).unwrap();
    assert_eq!([gets_in("ada").await, gets_in("bo").await], [false, true]);

    std::fs::write(&list, format!("{}\nnot a key", line("bo"))).unwrap();
    assert!(!gets_in("bo").await);
    let mut serve = assert_cmd::cargo::cargo_bin_cmd!();
    let refusal = serve
        .env("CROWFOOT_HOME", home.path())
        .args(["serve", "--listen", "127.0.0.1:0", "--allow"])
        .arg(&list)
        .assert()
        .code(1);
    assert!(String::from_utf8_lossy(&refusal.get_output().stderr).contains("allowed: line 2 is not a public key"));
}
