use tempfile::TempDir;

use super::*;
use crate::rules::{Difficulty, Rules};
use crate::run_file::tests::header;
use crate::run_file::{Clock, Header, Millis, Origin, Recorder, SeedKind, Times};
use crate::sim::World;

fn store() -> (Store, TempDir) {
    let home = TempDir::new().unwrap();
    (Store::at(home.path().join("new")), home)
}

fn with_kind(seed: u64, seed_kind: SeedKind) -> Header {
    let mut header = header(seed, Clock::Turn);
    header.category.seed_kind = seed_kind;
    header
}

/// Indexes a run with these splits, in seconds, that ended at the last of them.
fn add(store: &mut Store, file: &str, header: &Header, fate: Fate, splits: &[i64]) {
    let world = World::new(Rules::built_in(), header.setup());
    let splits: Vec<Millis> = splits.iter().map(|seconds| Millis(seconds * 1000)).collect();
    let times = Times { paused: splits.last().copied().unwrap_or_default(), splits, ..Times::default() };
    store.index(file, &Standing { header, view: world.view(), times: &times, fate }).unwrap();
}

fn names(store: &mut Store, wanted: fn(&PastRun) -> bool) -> String {
    let runs = store.past_runs().unwrap();
    runs.iter().rev().filter(|run| wanted(run)).map(|run| run.file.file_name().unwrap().to_str().unwrap()).collect()
}

#[test]
fn records_are_kept_apart_by_category_and_all_random_seeds_are_one() {
    let (mut store, _home) = store();
    let mut hard = with_kind(1, SeedKind::Random);
    hard.category.difficulty = Difficulty::Hard;
    let runs = [
        ("a", with_kind(1, SeedKind::Random), Fate::Escaped, 90),
        ("b", with_kind(2, SeedKind::Random), Fate::Escaped, 80),
        ("c", with_kind(3, SeedKind::Random), Fate::Conquered, 99),
        ("d", with_kind(1, SeedKind::Chosen), Fate::Escaped, 95),
        ("e", with_kind(2, SeedKind::Chosen), Fate::Escaped, 96),
        ("f", hard, Fate::Escaped, 97),
        ("g", header(1, Clock::Realtime), Fate::Escaped, 98),
        ("h", Header { origin: Origin::Practice, ..header(1, Clock::Turn) }, Fate::Escaped, 1),
        ("i", with_kind(9, SeedKind::Random), Fate::Abandoned, 1),
    ];
    runs.iter().for_each(|(file, header, fate, time)| add(&mut store, file, header, *fate, &[*time]));
    assert_eq!(names(&mut store, |run| run.is_a_record), "bcdefg");
}

#[test]
fn only_the_first_attempt_at_a_daily_is_ranked() {
    let (mut store, _home) = store();
    let attempts =
        [("a", 1, SeedKind::Daily), ("b", 1, SeedKind::Daily), ("c", 2, SeedKind::Chosen), ("d", 2, SeedKind::Daily)];
    attempts
        .iter()
        .for_each(|&(file, seed, kind)| add(&mut store, file, &with_kind(seed, kind), Fate::Unfinished, &[]));
    add(&mut store, "a", &with_kind(1, SeedKind::Daily), Fate::Died, &[]);
    assert_eq!(names(&mut store, |run| run.is_ranked), "ac");
}

#[test]
fn bests_are_the_furthest_run_and_each_fastest_segment() {
    let ((mut store, _home), header) = (store(), header(1, Clock::Turn));
    add(&mut store, "quick start", &header, Fate::Died, &[10]);
    add(&mut store, "slow win", &header, Fate::Escaped, &[30, 45]);
    add(&mut store, "best win", &header, Fate::Escaped, &[20, 40]);
    add(&mut store, "now", &header, Fate::Unfinished, &[1]);
    let seconds = |times: [i64; 2]| times.map(|seconds| Millis(seconds * 1000)).to_vec();
    let wins = vec![(Fate::Escaped, Millis(40_000))];
    assert_eq!(
        store.bests("now").unwrap(),
        Bests { is_ranked: true, splits: seconds([20, 40]), segments: seconds([10, 15]), wins }
    );
    assert!(store.best_run_of(&header, &Rules::built_in().fingerprint()).unwrap().unwrap().ends_with("best win"));
    assert_eq!(store.best_run_of(&header, "other rules").unwrap(), None);
}

#[test]
fn a_finished_run_cannot_be_scored_twice_and_a_seed_stays_text() {
    let (mut store, _home) = store();
    let header = Header { seed: "'); drop table runs; --".parse().unwrap(), ..header(1, Clock::Turn) };
    add(&mut store, "a", &header, Fate::Escaped, &[50]);
    add(&mut store, "a", &header, Fate::Conquered, &[5]);
    let runs = store.past_runs().unwrap();
    assert!(
        matches!(&runs[..], [run] if run.fate == Fate::Escaped && run.splits == [Millis(50_000)] && run.header == header)
    );
}

#[test]
fn many_games_can_make_and_use_one_database_at_once() {
    let (store, _home) = store();
    std::thread::scope(|games| {
        for game in 0..4 {
            let mut own = Store::at(store.home.clone());
            games.spawn(move || {
                (0..5).for_each(|run| add(&mut own, &format!("{game}-{run}"), &header(1, Clock::Turn), Fate::Died, &[]))
            });
        }
    });
    assert_eq!(store.past_runs().unwrap().len(), 20);
}

#[test]
fn a_newer_database_is_refused_by_name_and_left_alone() {
    let (store, _home) = store();
    store.query(|database| database.pragma_update(None, "user_version", 99)).unwrap();
    let path = store.home.join(database::FILE);
    let before = std::fs::read(&path).unwrap();
    let error = Store::at(store.home).past_runs().unwrap_err().to_string();
    assert!(error.contains("crowfoot.db: it was made by a newer Crowfoot: its version is 99"), "{error}");
    assert_eq!(std::fs::read(&path).unwrap(), before);
}

#[test]
fn looking_creates_nothing() {
    let (store, _home) = store();
    assert!(store.past_runs().unwrap().is_empty() && store.last_unfinished().is_none() && !store.home.exists());
}

#[test]
fn two_games_cannot_hold_one_run_and_a_torn_end_is_written_over() {
    let (store, _home) = store();
    let (mut live, whole) =
        (store.create(0).unwrap(), Recorder::new(&header(1, Clock::Turn), &Rules::built_in()).unsaved);
    live.append(&mut [&whole[..], &[5, !5, 1]].concat()).unwrap();
    assert_ne!(store.create(0).unwrap().path, live.path);
    let path = store.last_unfinished().unwrap();
    assert!(store.reopen(&path).err().unwrap().to_string().ends_with("this run is open in another game"));
    drop(live);
    store.reopen(&path).unwrap().0.append(&mut vec![7]).unwrap();
    assert_eq!(std::fs::read(path).unwrap(), [whole, vec![7]].concat());
}

#[test]
fn a_database_from_before_profiles_keeps_its_runs_and_gains_one() {
    let (mut store, _home) = store();
    add(&mut store, "a", &header(1, Clock::Turn), Fate::Escaped, &[50]);
    store
        .query(|database| database.execute_batch("DROP TABLE discoveries; DROP TABLE choices; PRAGMA user_version = 1"))
        .unwrap();
    let (store, found) = (Store::at(store.home), (Find::Enemy, "slime".to_owned()));
    store.remember(&[found.clone(), found.clone()]).unwrap();
    assert_eq!((store.past_runs().unwrap().len(), store.profile().unwrap().discoveries), (1, [found].into()));
}
