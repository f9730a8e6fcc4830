//! What a club's server adds: watchers who are seen, held names, fair boards, quotas, cups and signatures.

use super::lobby::Host;
use super::runs::seed_one;
use super::*;
use crate::run_file::{Category, RunFile, SeedKind, Verified};
use crate::store::{Cup, Quota, last_written};

/// By the clock that stamps files.
fn today() -> i64 {
    last_written(tempfile::TempDir::new().unwrap().path()) / 1000
}

fn on(seed: u64) -> Launch {
    Launch::Run(Seeding::Chosen(seed.into()), None)
}

#[test]
fn a_player_sees_their_watchers_and_can_send_them_away() {
    let host = Host::new();
    let (ada, bo) = (host.open("ada", seed_one(None)), host.watching("bo", "ada"));
    let ada = ada.woken();
    assert!(ada.text().contains("1 watching"));
    let ada = ada.set("watchers = false").woken();
    assert!(bo.woken().text().contains("ada does not want to be watched") && !ada.text().contains("watching"));
    assert!(host.try_open("cy", Launch::Watch { name: "ada".to_owned(), from_the_lobby: false }).is_err());
    assert!(host.in_the_lobby("cy").text().contains("Live games (0)"));
}

#[test]
fn a_name_can_be_reserved_or_held_and_rulings_outlive_the_journal() {
    let mut host = Host::new();
    assert_eq!([host.seat("Admin").name(), host.seat("_root9").name()], ["player", "player2"]);
    assert!(host.seat("ada").rename("ADMIN_2").unwrap_err().contains("reserved"));
    host.seat("ada").rename("adele").unwrap();
    host.lobby.registry.ban(&host.lobby.registry.player_named("ada").unwrap(), true);
    std::fs::remove_file(host.folder.path().join("registry.jsonl")).unwrap();
    host.restart(|_| {});
    assert!(host.seat("bo").rename("Ada").unwrap_err().contains("given up") && host.lobby.registry.is_banned(b"ada"));
    assert_eq!(host.lobby.admit(Some(b"new"), "ada", || {}).unwrap().name(), "ada2");
    host.seat("ada").rename("ada").unwrap();
}

#[test]
fn nobody_s_quick_deaths_push_another_s_board_away_and_any_can_be_fetched() {
    let host = Host::new();
    host.open("ada", on(100)).dies();
    (1..=34).for_each(|seed| drop(host.open("troll", on(seed)).dies()));
    let (seat, boards) = (host.seat("bo"), host.seat("bo").boards(0).unwrap());
    assert!(boards.len() == 31 && boards.iter().any(|board| board.placings[0].name == "ada"));
    let unlisted = seat.boards_of(&1.into(), 0).unwrap();
    assert!(seat.run_file(unlisted[0].placings[0].id, 0).is_ok());
}

#[test]
fn a_quota_drops_old_runs_but_never_a_best_or_an_unfinished_one() {
    let mut host = Host::new();
    host.open("ada", on(2)).keys("d").close(ms(9000));
    (0..4).for_each(|_| drop(host.open("ada", on(1)).dies()));
    let runs = |host: &Host| host.seat("ada").store().unwrap().past_runs().unwrap();
    let size = runs(&host).iter().map(|run| run.file.metadata().unwrap().len()).max().unwrap();
    let kinds = |host: &Host| Vec::from_iter(runs(host).iter().map(|run| (run.is_a_record, run.fate.outcome())));
    host.restart(|registry| registry.quota = Quota { each: 3 * size, all: u64::MAX });
    host.open("ada", on(3)).keys("<esc><down><down><down><down><enter>");
    assert_eq!(kinds(&host), [(false, "died"), (true, "died"), (false, "unfinished")]);
    host.restart(|registry| registry.quota = Quota { each: u64::MAX, all: size });
    assert!(host.try_open("bo", on(1)).err().unwrap().to_string().contains("quota"));
    assert!(kinds(&host).len() == 3 && host.try_open("ada", Launch::Resume).is_ok());
}

#[test]
fn a_cup_rations_attempts_keeps_its_seed_until_it_closes_and_counts_no_late_run() {
    let mut host = Host::new();
    host.date = today();
    let (seed, registry) = (Seed::from(987_654), &host.lobby.registry);
    let category = Category::new(&crate::dungeon::Setup::new(seed.clone()), Clock::Turn, 100, SeedKind::Cup);
    let cup = Cup {
        name: "spring".to_owned(),
        seed,
        category,
        opens: host.date - 99,
        closes: host.date + 99_999,
        attempts: 2,
    };
    registry.add_a_cup(cup.clone()).unwrap();
    let ada = host.open("ada", Launch::Cup(None)).dies().keys("");
    assert!(!ada.text().contains("987654") && host.watching("bo", "ada").text().contains("secret"));
    let ada = ada.keys("t");
    assert!(ada.text().contains("attempt 2 of 2") && ada.keys("<esc><down><down><enter>").text().contains("all 2"));
    assert!(host.seat("ada").run_file(1, host.date).is_err() && host.try_open("guest", Launch::Cup(None)).is_err());
    let mut records = host.open("ada", Launch::Title);
    records.ask(Request::ListRecords);
    assert!(!records.text().contains("987654") && records.keys("<enter>").text().contains("yet to close"));

    let late = host.open("bo", Launch::Cup(Some("SPRING".to_owned())));
    let cup = registry.close_a_cup(cup, host.date - 9);
    late.dies();
    let standings = registry.standings(&cup).unwrap();
    assert!(standings.len() == 1 && standings[0].name == "ada" && host.seat("cy").run_file(1, host.date).is_ok());
}

#[test]
fn only_a_whole_unedited_run_has_a_signature() {
    let host = Host::new();
    host.open("ada", seed_one(None)).dies();
    let whole = std::fs::read(host.seat("ada").run_file(1, 0).unwrap()).unwrap();
    let signer = |bytes: &[u8]| RunFile::read(bytes).ok().and_then(|file| file.signed_by);
    assert!(signer(&whole).is_some() && RunFile::read(&whole).unwrap().names == ["ada"]);
    for place in (whole.len() - 600..whole.len()).step_by(7) {
        let mut edited = whole.clone();
        edited[place] ^= 1;
        assert_eq!([signer(&edited), signer(&whole[..place])], [None, None], "{place}");
    }
    assert_eq!(signer(&[&whole[..], b"\n"].concat()), None);
}

#[test]
fn on_a_server_time_away_from_a_real_time_run_counts_as_a_pause() {
    let mut host = Host::new();
    (host.clock, host.date) = (Clock::Realtime, today());
    host.open("ada", seed_one(None)).keys("d<tick><tick>").close(ms(300));
    host.date = today() + 61;
    host.open("ada", Launch::Resume).close(ms(0));
    let file = host.seat("ada").store().unwrap().last_unfinished().unwrap();
    let paused = Verified::new(crate::store::read_run(&file).unwrap()).unwrap().times.paused;
    assert!((60_000..70_000).contains(&paused.0), "{paused:?}");
}
