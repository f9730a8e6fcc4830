//! Clients that misbehave, beside one that does not.

use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::*;
use crate::client::PATIENCE;
use crate::host::{key_of, prove};

async fn bystander(host: &Host) -> Client {
    let mut client = Client::play(host.port, "bystander", "play --seed 1").await;
    client.expect("0:00.0").await;
    client
}

async fn is_unharmed(mut bystander: Client) {
    bystander.send("d").await;
    bystander.expect("0:00.2").await;
}

#[tokio::test]
async fn a_client_that_stops_reading_is_paused_and_can_be_taken_over() {
    let (_home, host) = hosting("");
    let bystander = bystander(&host).await;
    let config = Config { window_size: 8192, channel_buffer_size: 1, ..Config::default() };
    let mut connection = connect(host.port, config).await.unwrap();
    assert!(prove(&mut connection, "ada", key_of("ada")).await);
    let _deaf =
        Client::start(connection, Some(("xterm-kitty", 200, 60)), "play --seed 1 --clock realtime --zoom far").await;
    eventually("she is in", || host.logged("login").len() == 2).await;
    tokio::time::sleep(Duration::from_secs(1)).await;
    let mut watcher = Client::play(host.port, "bo", "watch ada").await;
    watcher.expect("who is in a menu").await;
    is_unharmed(bystander).await;
    Client::play(host.port, "ada", "resume").await.expect("Paused").await;
}

#[tokio::test]
async fn a_flood_of_keys_or_of_anything_else_is_dropped_and_the_run_is_kept() {
    let (_home, host) = hosting("");
    let (bystander, memory) = (bystander(&host).await, cfg!(target_os = "linux").then(|| host.memory()));
    let mut ada = Client::play(host.port, "ada", "play --seed 2").await;
    ada.expect("seed 2").await;
    ada.send(&"x".repeat(20_000)).await;
    assert!(ada.finish().await == 1 && ada.errors.contains("too fast"));

    let mut ada = Client::play(host.port, "ada", "resume").await;
    ada.expect("seed 2").await;
    for _ in 0..2000 {
        let _ = ada.channel.set_env(false, "PADDING", "x".repeat(30_000)).await;
    }
    assert_eq!(ada.finish().await, 255);
    assert!(memory.is_none_or(|before| host.memory() < before + (16 << 20)));
    is_unharmed(bystander).await;
}

#[tokio::test]
async fn a_huge_window_is_drawn_at_the_largest_allowed() {
    let (_home, host) = hosting("--max-window 100x30");
    let mut ada =
        Client::start(log_in(host.port, "ada").await, Some(("xterm", u32::MAX, 65_536)), "play --seed 1").await;
    ada.expect("? help").await;
    assert_eq!(ada.text().lines().count(), 30);
    ada.channel.window_change(80, 24, 0, 0).await.unwrap();
    ada.channel.window_change(1 << 31, 1 << 31, 0, 0).await.unwrap();
    ada.send("d").await;
    ada.expect("0:00.2").await;
    assert!(ada.text().lines().all(|line| line.len() <= 100));
}

#[tokio::test]
async fn whoever_never_finishes_logging_in_is_dropped() {
    let (_home, host) = hosting("--login-seconds 2");
    let bystander = bystander(&host).await;
    let mut silent = TcpStream::connect(("127.0.0.1", host.port)).await.unwrap();
    let (unproved, aimless) = (connect(host.port, Config::default()).await.unwrap(), log_in(host.port, "ada").await);
    timeout(PATIENCE, silent.read_to_end(&mut Vec::new())).await.unwrap().unwrap();
    eventually("the others are dropped too", || unproved.is_closed() && aimless.is_closed()).await;
    is_unharmed(bystander).await;
}

#[tokio::test]
async fn an_idle_player_is_dropped_with_the_run_saved() {
    let (_home, host) = hosting("--idle-seconds 1");
    let mut ada = Client::play(host.port, "ada", "play --seed 1 --clock realtime").await;
    assert!(ada.finish().await == 1 && ada.errors.contains("idle for too long. Your run is saved."), "{}", ada.errors);
}

#[tokio::test]
async fn someone_who_watches_a_game_that_moves_is_not_idle() {
    let (_home, host) = hosting("--idle-seconds 2");
    let mut ada = Client::play(host.port, "ada", "play --seed 1 --clock realtime").await;
    ada.expect("0:00.").await;
    let mut watcher = Client::play(host.port, "bo", "watch ada").await;
    while !watcher.text().contains("0:04.") {
        assert_eq!(watcher.errors, "");
        ada.send(".").await;
        ada.read_for(Duration::from_millis(100)).await;
        watcher.read_for(Duration::from_millis(100)).await;
    }
}

#[tokio::test]
async fn a_terminal_that_cannot_be_drawn_on_is_told_so() {
    let (_home, host) = hosting("");
    let mut ada = Client::start(log_in(host.port, "ada").await, Some(("dumb", 80, 24)), "").await;
    assert!(ada.finish().await == 1 && ada.errors.contains("TERM is `dumb`") && ada.bytes.is_empty(), "{}", ada.errors);
}

async fn in_the_queue(port: u16, name: &str, command: &str, number: usize) -> Client {
    let mut client = Client::play(port, name, command).await;
    client.expect(&format!("number {number} in the queue")).await;
    client
}

#[tokio::test]
async fn a_full_server_keeps_a_queue_in_order_and_lets_a_player_take_over_their_own_game() {
    let (_home, host) = hosting("--max-players 1");
    let _first = bystander(&host).await;
    let queued = |name, number| in_the_queue(host.port, name, "play --seed 2", number);
    let (mut ada, mut bo, mut cy) = (queued("ada", 1).await, queued("bo", 2).await, queued("cy", 3).await);
    ada.send("q").await;
    assert!(ada.finish().await == 1 && ada.errors.contains("You have left the queue"));
    bo.send("ddd").await;
    cy.expect("number 2 in the queue").await;

    let mut again = bystander(&host).await;
    again.send("d").await;
    again.expect("0:00.2").await;
    again.send("\x03").await;
    bo.expect("0:00.0").await;
    cy.expect("number 1 in the queue").await;
    is_unharmed(bo).await;
}

#[tokio::test]
async fn whoever_a_party_is_waiting_for_goes_ahead_in_the_queue() {
    let (_home, host) = hosting("--max-players 2");
    let (first, mut ada) = (bystander(&host).await, Client::play(host.port, "ada", "party").await);
    ada.expect("4 free").await;
    let code = ada.text().split_once(" Code ").unwrap().1.split_whitespace().next().unwrap().to_owned();
    let queued = async |name, command: &str, number| in_the_queue(host.port, name, command, number).await;
    let (mut stranger, mut guesser) =
        (queued("cy", "play", 1).await, Client::play(host.port, "di", "party AAAAA").await);
    assert!(guesser.finish().await == 1 && guesser.errors.contains("no party with the code `AAAAA`"));
    let mut impatient = queued("eve", &format!("party {code}"), 1).await;
    ada.expect("2 free: eve is queueing").await;
    impatient.send("q").await;
    impatient.finish().await;
    let mut bo = queued("bo", &format!("party {code}"), 1).await;
    ada.expect("2 free: bo is queueing").await;
    stranger.expect("number 2 in the queue").await;
    assert_eq!([&bo, &stranger].map(|it| it.text().contains("you go ahead")), [true, false]);
    first.send("\x03").await;
    ada.expect("2 bo").await;
    ada.send("\r").await;
    bo.expect("0:00.0").await;

    bo.send("\x03").await;
    bo.finish().await;
    stranger.expect("0:00.0").await;
    queued("bo", "resume", 1).await;
}

#[tokio::test]
async fn time_in_the_queue_counts_on_the_clock_of_a_real_time_run() {
    let (_home, host) = hosting("--max-players 1");
    let mut ada = Client::play(host.port, "ada", "play --seed 1 --clock realtime").await;
    ada.expect("0:0").await;
    ada.send("d").await;
    ada.read_for(Duration::from_millis(300)).await;
    ada.send("\x03").await;
    ada.finish().await;
    let first = bystander(&host).await;
    let mut ada = in_the_queue(host.port, "ada", "resume", 1).await;
    ada.read_for(Duration::from_secs(6)).await;
    first.send("\x03").await;
    ada.expect("seed 1").await;
    let is_early = |seconds| ada.text().contains(&format!("0:0{seconds}."));
    assert!(ada.text().contains("0:") && !(0..5).any(is_early), "{}", ada.text());
}

#[tokio::test]
async fn one_address_has_only_so_many_connections() {
    let (_home, host) = hosting("--max-per-address 2");
    let (bystander, other) = (bystander(&host).await, log_in(host.port, "ada").await);
    assert!(connect(host.port, Config::default()).await.is_err());
    drop(other);
    let gets_in = async { while connect(host.port, Config::default()).await.is_err() {} };
    timeout(PATIENCE, gets_in).await.unwrap();
    is_unharmed(bystander).await;
}

#[cfg(debug_assertions)]
#[tokio::test]
async fn a_panic_ends_only_that_game() {
    let (_home, host) = hosting("");
    let bystander = bystander(&host).await;
    let mut ada = Client::play(host.port, "ada", "play --seed 1").await;
    ada.send("dad\x10").await;
    assert!(ada.finish().await == 101 && ada.errors.contains("crashed") && !ada.terminal.screen().alternate_screen());
    assert_eq!(host.logged("panic").len(), 1);
    is_unharmed(bystander).await;
    Client::play(host.port, "ada", "resume").await.expect("0:00.6").await;
}
