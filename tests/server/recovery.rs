//! Whatever happens to the databases, names, ids, the daily and the leaderboards stay as they were.

use std::fs;
use std::path::PathBuf;

use rusqlite::Connection;

use super::*;

/// Those of the first release's server, in which the other player is `ada`.
const HER_FOLDER: &str = "server/players/3b5155a0b75ef4c1e275157a76f87eeb17c470a79a3fe05fb7ce74238fbf0d7e";
const HER_RUN: &str = "runs/2026-12-25-154249-01.run";

fn files_ending(home: &Path, end: &str) -> Vec<PathBuf> {
    let files = folders::contents(home).into_keys().filter(|file| file.to_str().unwrap().ends_with(end));
    files.map(|file| home.join(file)).collect()
}

async fn die(host: &Host, name: &str, seed: u32) {
    let mut player = Client::play(host.port, name, &format!("play --seed {seed}")).await;
    player.die().await;
    player.send("\x03").await;
    assert_eq!((player.finish().await, player.errors.as_str()), (0, ""));
}

/// No command tells the seed of an unfinished daily.
fn daily_in(file: &Path) -> Option<String> {
    String::from_utf8_lossy(&fs::read(file).unwrap()).split('"').find(|text| text.starts_with("daily-")).map(Into::into)
}

fn names(records: &Value) -> Vec<&str> {
    let placings = records["leaderboards"].as_array().unwrap().iter().flat_map(|board| board["placings"].as_array());
    placings.flatten().map(|placing| placing["name"].as_str().unwrap()).collect()
}

#[tokio::test]
async fn nothing_is_lost_with_every_database_or_with_the_journal_whether_or_not_the_server_is_running() {
    let home = folders::copy_of("tests/format_1/host");
    let mut host = Host::start(home.path(), "");
    die(&host, "bo", 2).await;
    assert_eq!(Client::run(host.port, "bo", "name Bodil").await.0, 0);
    let expected = records(host.port, "bo").await;
    assert_eq!(names(&expected), ["Bodil", "ada"]);
    let secret = || {
        let database = Connection::open(home.path().join("server/server.db")).unwrap();
        database.query_row("SELECT hex(salt) FROM secret", [], |row| row.get::<_, String>(0)).unwrap()
    };
    let harms: [fn(&Path); 3] = [
        |file| fs::remove_file(file).unwrap(),
        |file| fs::write(file, "x".repeat(5000)).unwrap(),
        |file| fs::write(file, &fs::read(file).unwrap()[..100]).unwrap(),
    ];
    for (end, harm) in [".db", "registry.jsonl"].into_iter().flat_map(|end| harms.map(|harm| (end, harm))) {
        files_ending(home.path(), end).iter().for_each(|file| harm(file));
        assert_eq!(records(host.port, "bo").await, expected, "{end}");
        drop(host);
        host = Host::start(home.path(), "");
        assert_eq!(records(host.port, "bo").await, expected, "{end}");
        assert!(secret().starts_with("9504A01BDA3580C9"), "it is the first release's");
    }
}

#[tokio::test]
async fn with_only_the_run_files_left_the_boards_and_the_day_s_seed_come_back_and_names_do_at_the_next_login() {
    let look_at_the_daily = async |host: &Host, name| {
        let mut player = Client::play(host.port, name, "play --daily").await;
        player.send("\x03").await;
        assert_eq!(player.finish().await, 0);
    };
    let (home, host) = hosting("");
    die(&host, "ada", 1).await;
    look_at_the_daily(&host, "ada").await;
    drop(host);
    for file in [".db", ".jsonl"].into_iter().flat_map(|end| files_ending(home.path(), end)) {
        fs::remove_file(file).unwrap();
    }
    let host = Host::start(home.path(), "");
    look_at_the_daily(&host, "bo").await;
    let seeds: Vec<String> = files_ending(home.path(), ".run").iter().filter_map(|file| daily_in(file)).collect();
    let date = ..="daily-2026-12-25".len();
    assert!(seeds.len() == 2 && (seeds[0] == seeds[1] || seeds[0][date] != seeds[1][date]), "{seeds:?}");
    let his = records(host.port, "bo").await;
    assert!(names(&his).iter().any(|name| name.starts_with('#')), "{his}");
    assert!(names(&records(host.port, "ada").await).contains(&"ada"));
}

#[tokio::test]
async fn a_result_reaches_its_board_while_other_programs_hold_every_database() {
    for lock in ["BEGIN; SELECT * FROM sqlite_schema", "BEGIN EXCLUSIVE"] {
        let (home, host) = hosting("");
        die(&host, "ada", 1).await;
        let open = |file| Connection::open(file).unwrap();
        let others: Vec<Connection> = files_ending(home.path(), ".db").into_iter().map(open).collect();
        others.iter().for_each(|other| other.execute_batch(lock).unwrap());
        die(&host, "ada", 2).await;
        assert_eq!(names(&records(host.port, "newcomer").await), ["ada", "ada"], "{lock}");
        drop(others);
        records(host.port, "ada").await;
        let count = "SELECT count(*) FROM results";
        assert_eq!(open(home.path().join("server/server.db")).query_row(count, [], |row| row.get(0)), Ok(2));
    }
}

#[tokio::test]
async fn a_run_file_that_is_taken_away_leaves_its_board_and_comes_back_with_its_id() {
    let home = folders::copy_of("tests/format_1/host");
    let (host, file) = (Host::start(home.path(), ""), home.path().join(HER_FOLDER).join(HER_RUN));
    let expected = records(host.port, "bo").await;
    fs::rename(&file, home.path().join("away")).unwrap();
    assert!(names(&records(host.port, "bo").await).is_empty());
    fs::rename(home.path().join("away"), &file).unwrap();
    assert_eq!(records(host.port, "bo").await, expected);
}

#[tokio::test]
async fn a_name_in_a_database_is_held_to_the_rules_for_names() {
    let home = folders::copy_of("tests/format_1/host");
    let database = Connection::open(home.path().join("server/server.db")).unwrap();
    database.execute_batch("UPDATE players SET name = char(27, 99)").unwrap();
    let host = Host::start(home.path(), "");
    assert_eq!(names(&records(host.port, "bo").await), ["#3b5155a0b75ef4c"]);
}

#[tokio::test]
async fn no_trouble_with_a_file_shows_a_player_the_server_s_folders() {
    let (home, host) = hosting("");
    die(&host, "ada", 1).await;
    let run = files_ending(home.path(), ".run").remove(0);
    let hers = run.parent().unwrap().parent().unwrap();
    let fails = async |command: &str, complaint: &str| {
        let mut ada = Client::play(host.port, "ada", command).await;
        let _ = ada.channel.data_bytes("d\x03".to_owned()).await;
        ada.finish().await;
        assert!(ada.errors.contains(complaint), "{command}: {}", ada.errors);
        assert!(!(ada.output() + &ada.errors).contains("players"), "{command}: {}", ada.errors);
    };
    fails("play --seed 2 --ghost 1", "run 1: its ghost").await;
    fs::write(hers.join("unfinished/stub.run"), "CROWFOOT").unwrap();
    fails("resume", "error: stub.run: ").await;
    fs::remove_dir_all(hers.join("unfinished")).unwrap();
    fs::write(hers.join("unfinished"), "").unwrap();
    fails("play --seed 1", "not being saved. unfinished: ").await;
    fs::write(hers.join("config.toml"), "nonsense").unwrap();
    fails("", "error: config.toml").await;
}
