//! The real server, on loopback. The tests in `openssh` need that client, and run only when asked for.

#![cfg(unix)]

mod client;
#[path = "../commands/folders.rs"]
mod folders;
mod guards;
mod honest;
mod host;
mod limits;
mod openssh;
mod operator;
mod proxy;
#[allow(dead_code)]
#[path = "../terminal/pty.rs"]
mod pty;
mod recovery;
mod signals;

use std::path::Path;
use std::time::Duration;

use client::{Client, eventually, log_in};
use host::{Host, connect};
use proxy::Proxy;
use russh::client::{Config, KeyboardInteractiveAuthResponse};
use serde_json::Value;
use tempfile::TempDir;

fn hosting(flags: &str) -> (TempDir, Host) {
    let home = TempDir::new().unwrap();
    let host = Host::start(home.path(), flags);
    (home, host)
}

fn crowfoot(args: &[&str]) -> String {
    let output = assert_cmd::cargo::cargo_bin_cmd!().args(args).assert().success();
    String::from_utf8(output.get_output().stdout.clone()).unwrap()
}

fn verify(file: &Path) -> Value {
    serde_json::from_str(&crowfoot(&["verify", "--json", file.to_str().unwrap()])).unwrap()
}

async fn records(port: u16, name: &str) -> Value {
    serde_json::from_slice(&Client::run(port, name, "records --json").await.1.bytes).unwrap()
}

#[tokio::test]
async fn a_run_is_played_ranked_downloaded_and_verified() {
    let (home, host) = hosting("");
    let mut ada = Client::play(host.port, "ada", "play --seed 1").await;
    ada.die().await;
    ada.send("\x03").await;
    assert_eq!(ada.finish().await, 0);
    assert!(!ada.terminal.screen().alternate_screen());

    let listed = records(host.port, "ada").await;
    let id = &listed["runs"][0]["id"];
    assert_eq!(listed["leaderboards"][0]["placings"][0]["id"], *id);
    assert!(!listed.to_string().contains(home.path().to_str().unwrap()));
    let (status, download) = Client::run(host.port, "bo", &format!("download {id}")).await;
    std::fs::write(home.path().join("got.run"), download.bytes).unwrap();
    let proof = verify(&home.path().join("got.run"));
    assert_eq!((status, &proof["origin"], &proof["ticks"]), (0, &"hosted".into(), &listed["runs"][0]["ticks"]));
}

#[tokio::test]
async fn a_released_rule_set_has_leaderboards_of_its_own() {
    let (_home, host) = hosting("");
    for command in ["play --seed 1", "play --seed 1 --rules 1"] {
        Client::play(host.port, "ada", command).await.die().await;
    }
    let boards = records(host.port, "ada").await["leaderboards"].as_array().unwrap().clone();
    assert_eq!((boards.len(), boards.iter().filter(|board| board["rule_set"] == 1).count()), (2, 1));
    assert_eq!(Client::run(host.port, "ada", "records --rules 1").await.0, 1);
}

#[tokio::test]
async fn each_rung_of_heat_and_each_apothecary_has_a_leaderboard_of_its_own() {
    let (_home, host) = hosting("");
    for command in ["play --seed 1", "play --seed 1 --heat 3", "play --seed 1 --apothecary lancer"] {
        Client::play(host.port, "ada", command).await.die().await;
    }
    assert_eq!(records(host.port, "ada").await["leaderboards"].as_array().unwrap().len(), 3);
}

#[tokio::test]
async fn a_dropped_run_is_offered_back_and_a_second_login_takes_it_over() {
    let (_home, host) = hosting("");
    let mut first = Client::play(host.port, "ada", "play --seed 1").await;
    first.send("dad").await;
    first.expect("0:00.6").await;
    drop(first);
    eventually("the drop is noticed", || host.logged("logout").len() == 1).await;

    let mut second = Client::play(host.port, "ada", "").await;
    second.expect("> Continue").await;
    second.send("\ra").await;
    second.expect("0:00.8").await;
    let mut watcher = Client::play(host.port, "ada", "watch ada").await;
    watcher.expect("Watching ada").await;
    let mut third = Client::play(host.port, "ada", "").await;
    third.expect("0:00.8").await;
    assert_eq!(second.finish().await, 0);
    assert!(second.errors.contains("Another login with your key has taken over. Your run is saved."));
    third.send("d").await;
    watcher.expect("0:01.0").await;
}

#[tokio::test]
async fn colour_and_size_are_each_client_s_own() {
    let (_home, host) = hosting("");
    let mut player = Client::start(log_in(host.port, "ada").await, Some(("xterm-kitty", 0, 0)), "play --seed 1").await;
    player.expect("? help").await;
    assert!(player.output().contains("38;2;") && player.text().lines().count() == 24);
    for (term, has, lacks) in
        [("xterm-256color", "38;5;", "38;2;"), ("linux", "40m", "38;5;"), ("vt100", "\x1b[m", "40m")]
    {
        let mut watcher = Client::start(log_in(host.port, "bo").await, Some((term, 120, 40)), "watch ada").await;
        watcher.expect("Watching ada").await;
        assert!(watcher.output().contains(has) && !watcher.output().contains(lacks), "{term}");
        assert_eq!(watcher.text().lines().count(), 40);
    }
    player.channel.window_change(40, 10, 0, 0).await.unwrap();
    player.expect("Needs 80x24").await;
    let (status, bare) = Client::run(host.port, "bo", "").await;
    assert!(status == 1 && bare.bytes.is_empty() && bare.errors.contains("ssh -t"));
}

#[tokio::test]
async fn someone_with_no_key_is_a_guest() {
    let (_home, host) = hosting("");
    let mut connection = connect(host.port, Config::default()).await.unwrap();
    assert!(!connection.authenticate_none("ada").await.unwrap().success(), "her keys have yet to be tried");
    let answer = connection.authenticate_keyboard_interactive_start("ada", None).await.unwrap();
    assert!(matches!(answer, KeyboardInteractiveAuthResponse::Success));
    Client::start(connection, Some(("xterm", 80, 24)), "").await.expect("You are guest1").await;
}

#[tokio::test]
async fn after_kill_9_under_load_every_run_resumes_no_earlier_than_it_was_last_seen() {
    let (home, host) = hosting("--max-per-address 99");
    let (mut clients, names) = (Vec::new(), (0..24).map(|number| format!("p{number}")));
    for (name, clock) in names.clone().zip(["turn", "realtime"].iter().cycle()) {
        let mut client = Client::play(host.port, &name, &format!("play --seed {name} --clock {clock}")).await;
        client.expect("0:00").await;
        clients.push(client);
    }
    for keys in ["g", "d", "a", "w", "s", "d", "a"] {
        for client in &mut clients {
            client.send(keys).await;
            client.read_for(Duration::from_millis(10)).await;
        }
    }
    drop(host);
    let host = Host::start(home.path(), "--max-per-address 99");
    let tenths = |client: &Client| {
        let header = client.text().lines().next().unwrap().to_owned();
        let time = header.split_whitespace().find(|word| word.starts_with("0:")).unwrap().to_owned();
        time.replace([':', '.'], "").parse::<u32>().unwrap()
    };
    for (name, mut before) in names.zip(clients) {
        before.finish().await;
        let mut after = Client::play(host.port, &name, "resume").await;
        after.expect(&format!("seed {name}")).await;
        // In real time, a few ticks in which nothing was pressed may not have been written down.
        assert!(tenths(&after) + 4 >= tenths(&before), "{name}:\n{}\n{}", before.text(), after.text());
    }
}

#[tokio::test]
async fn keys_typed_ahead_on_a_slow_link_are_all_played() {
    let (_home, host) = hosting("");
    let proxy = Proxy::to(host.port, Duration::from_millis(150)).await;
    let mut ada = Client::play(proxy.port, "ada", "play --seed 1").await;
    let keys = "ddwwaassbqaadadawsws11dadaswswg".to_owned() + &"dadawsws1dadaswsw".repeat(2);
    for key in keys.chars() {
        ada.send(&key.to_string()).await;
        ada.read_for(Duration::from_millis(if key == 'a' { 30 } else { 0 })).await;
    }
    ada.send("v").await;
    ada.expect("The room").await;
    let expected = crowfoot(&["screen", "--seed", "1", "--keys", &format!("{keys}v")]);
    for line in expected.lines() {
        ada.expect(line).await;
    }
    ada.send("x").await;
    let timer = crowfoot(&["screen", "--seed", "1", "--keys", &keys]);
    ada.expect(timer.lines().next().unwrap().trim()).await;
}

#[tokio::test]
async fn a_game_that_waits_or_is_paused_sends_nothing() {
    let (_home, host) = hosting("");
    for (command, keys, sign) in
        [("play --seed 1", "d", "0:00.2"), ("play --seed 1 --clock realtime", "?", "turn the page")]
    {
        let proxy = Proxy::to(host.port, Duration::ZERO).await;
        let mut ada = Client::play(proxy.port, "ada", command).await;
        ada.send(keys).await;
        ada.expect(sign).await;
        ada.read_for(Duration::from_millis(500)).await;
        let sent = proxy.bytes_sent();
        ada.read_for(Duration::from_secs(2)).await;
        assert_eq!(proxy.bytes_sent(), sent, "{command}");
    }
}

#[tokio::test]
async fn a_link_that_dies_without_a_word_pauses_the_real_time_clock_and_a_quiet_player_does_not() {
    let (_home, host) = hosting("");
    let proxy = Proxy::to(host.port, Duration::ZERO).await;
    let mut ada = Client::play(proxy.port, "ada", "play --seed 1 --clock realtime").await;
    ada.expect("0:03.").await;
    let mut watcher = Client::play(host.port, "bo", "watch ada").await;
    proxy.is_open.send_replace(false);
    watcher.expect("who is in a menu").await;
    proxy.is_open.send_replace(true);
    ada.expect("Paused").await;
}

#[tokio::test]
async fn an_expedition_is_played_watched_and_ranked_apart() {
    let (_home, host) = hosting("");
    let mut ada = Client::play(host.port, "ada", "play --catacombs --seed 1").await;
    ada.expect("The door is barred").await;
    let mut watcher = Client::play(host.port, "bo", "watch ada").await;
    watcher.expect("The Graveyard").await;
    ada.send("\rssw\r").await;
    watcher.expect("who has retreated").await;
    let board = &records(host.port, "ada").await["leaderboards"][0];
    assert_eq!([&board["category"]["mode"], &board["placings"][0]["ending"]], ["catacombs", "retreated"]);
}

#[tokio::test]
async fn a_format_1_server_keeps_its_leaderboard_and_its_runs() {
    let home = folders::copy_of("tests/format_1/host");
    let host = Host::start(home.path(), "");
    let placing = &records(host.port, "bo").await["leaderboards"][0]["placings"][0];
    assert_eq!([&placing["name"], &placing["ending"]], ["ada", "retreated"]);
    let (_, download) = Client::run(host.port, "bo", &format!("download {}", placing["id"])).await;
    std::fs::write(home.path().join("got.run"), download.bytes).unwrap();
    assert_eq!(verify(&home.path().join("got.run"))["score"], placing["score"]);
}

#[tokio::test]
async fn a_format_2_server_keeps_its_boards_cups_rulings_and_parties() {
    let home = folders::copy_of("tests/format_2/host");
    let host = Host::start(home.path(), "");
    // Each line is who asked, what for, a tab, and the answer.
    for (asked, then) in include_str!("../format_2/served.tsv").lines().map(|line| line.split_once('\t').unwrap()) {
        let (name, command) = asked.split_once(' ').unwrap();
        let now = Client::run(host.port, name, command).await.1.output();
        let [parsed, then] = [&now, then].map(|json| serde_json::from_str(json).unwrap());
        assert!(folders::keeps(&parsed, &then), "{asked}: {now}");
    }
    assert!(Client::run(host.port, "di", "records").await.1.errors.contains("barred"));
    let (_, download) = Client::run(host.port, "cy", "download 3").await;
    std::fs::write(home.path().join("got.run"), download.bytes).unwrap();
    assert!(verify(&home.path().join("got.run"))["signed_by"].is_string());

    let mut cy = Client::play(host.port, "cy", "resume").await;
    cy.expect("Club night is Friday").await;
    cy.expect("The Windmill Loft").await;
}
