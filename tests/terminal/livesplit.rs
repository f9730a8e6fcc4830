//! `--livesplit`, against a stand-in on loopback.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::time::Duration;

use super::playing;

#[test]
fn a_timer_is_started_given_the_game_s_time_and_reset() {
    let timer = TcpListener::bind("127.0.0.1:0").unwrap();
    let (mut game, _home) = playing(&format!("--livesplit {}", timer.local_addr().unwrap()));
    let (stream, _) = timer.accept().unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    let mut lines = BufReader::new(stream).lines().map(Result::unwrap);
    assert_eq!(
        Vec::from_iter(lines.by_ref().take(4)),
        ["reset", "starttimer", "pausegametime", "setgametime 0:00:00.000"]
    );
    game.send("d");
    assert_eq!(lines.next().unwrap(), "setgametime 0:00:00.200");
    game.send("\x03");
    assert_eq!(Vec::from_iter(lines), ["reset"]);
}

#[test]
fn a_timer_that_is_absent_or_never_reads_holds_nothing_up() {
    let stalled = TcpListener::bind("127.0.0.1:0").unwrap();
    let absent = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    for (address, is_warned_of) in [(stalled.local_addr().unwrap(), false), (absent, true)] {
        let (mut game, _home) = playing(&format!("--livesplit {address}"));
        game.send("dada");
        game.expect("0:00.8");
        game.send("\x03");
        assert!(game.exit_status().success());
        if is_warned_of {
            game.expect("LiveSplit was not reached");
        }
    }
}
