use std::fs;

use rusqlite::Connection;
use tempfile::TempDir;

use super::*;
use crate::rules::{Difficulty, Rules, Start, Starter};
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

/// Indexes a run with these splits, in seconds, that ended at the last of them. Its file could not be replayed.
fn add(store: &Store, name: &str, header: &Header, fate: Fate, splits: &[i64]) {
    let (folder, file) =
        (store.home.join(if fate == Fate::Unfinished { "unfinished" } else { "runs" }), name.to_owned() + ".run");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(&file), "no run").unwrap();
    let world = World::new(Rules::built_in(), header.setup());
    let splits: Vec<Millis> = splits.iter().map(|seconds| Millis(seconds * 1000)).collect();
    let times = Times { paused: splits.last().copied().unwrap_or_default(), splits, ..Times::default() };
    store.index(&file, &Standing { header, view: world.view(), times: &times, fate }).unwrap();
}

fn bests(store: &Store, file: &str, header: &Header) -> Bests {
    let (world, times) = (World::new(Rules::built_in(), header.setup()), Times::default());
    store.bests(file, &Standing { header, view: world.view(), times: &times, fate: Fate::Unfinished }).unwrap()
}

/// A real run, at its first tick.
fn begin(store: &Store, started: i64) -> LiveFile {
    let (mut live, header) = (store.create(started).unwrap(), Header { started, ..header(1, Clock::Turn) });
    live.append(&mut Recorder::new(&header, &Rules::built_in()).unsaved).unwrap();
    live
}

fn names(store: &Store, wanted: fn(&PastRun) -> bool) -> String {
    let runs = store.past_runs().unwrap();
    runs.iter().rev().filter(|run| wanted(run)).map(|run| run.file.file_stem().unwrap().to_str().unwrap()).collect()
}

#[test]
fn records_are_kept_apart_by_category_and_all_random_seeds_are_one() {
    let (store, _home) = store();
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
    runs.iter().for_each(|(file, header, fate, time)| add(&store, file, header, *fate, &[*time]));
    assert_eq!(names(&store, |run| run.is_a_record), "bcdefg");
}

#[test]
fn only_the_first_attempt_at_a_daily_is_ranked() {
    let (store, _home) = store();
    let attempts =
        [("a", 1, SeedKind::Daily), ("b", 1, SeedKind::Daily), ("c", 2, SeedKind::Chosen), ("d", 2, SeedKind::Daily)];
    attempts.iter().for_each(|&(file, seed, kind)| add(&store, file, &with_kind(seed, kind), Fate::Unfinished, &[]));
    add(&store, "a", &with_kind(1, SeedKind::Daily), Fate::Died, &[]);
    assert_eq!(names(&store, |run| run.is_ranked), "ac");
}

#[test]
fn bests_are_the_furthest_run_and_each_fastest_segment() {
    let ((store, _home), header) = (store(), header(1, Clock::Turn));
    add(&store, "quick start", &header, Fate::Died, &[10]);
    add(&store, "slow win", &header, Fate::Escaped, &[30, 45]);
    add(&store, "best win", &header, Fate::Escaped, &[20, 40]);
    add(&store, "now", &header, Fate::Unfinished, &[1]);
    let seconds = |times: [i64; 2]| times.map(|seconds| Millis(seconds * 1000)).to_vec();
    let wins = vec![(Fate::Escaped, Millis(40_000))];
    assert_eq!(
        bests(&store, "now.run", &header),
        Bests { is_ranked: true, splits: seconds([20, 40]), segments: seconds([10, 15]), wins }
    );
    assert!(store.best_run_of(&header, &Rules::built_in().fingerprint()).unwrap().unwrap().ends_with("best win.run"));
    assert_eq!(store.best_run_of(&header, "other rules").unwrap(), None);
}

#[test]
fn a_seed_stays_text() {
    let (store, _home) = store();
    let header = Header { seed: "'); drop table runs; --".parse().unwrap(), ..header(1, Clock::Turn) };
    add(&store, "a", &header, Fate::Escaped, &[50]);
    let runs = store.past_runs().unwrap();
    assert!(
        matches!(&runs[..], [run] if run.fate == Fate::Escaped && run.splits == [Millis(50_000)] && run.header == header)
    );
}

#[test]
fn many_games_can_make_and_use_one_database_at_once() {
    let (store, _home) = store();
    std::thread::scope(|games| {
        for _ in 0..4 {
            let own = Store::at(store.home.clone());
            games.spawn(move || {
                for _ in 0..5 {
                    let mut live = begin(&own, 0);
                    own.shelve(&mut live).unwrap();
                    assert!(own.past_runs().unwrap().iter().any(|run| run.name() == live.name() && run.is_ranked));
                }
                assert!(own.take_warnings().iter().all(|warning| warning.path != own.database().path));
            });
        }
    });
    assert_eq!(store.past_runs().unwrap().len(), 20);
}

#[test]
fn a_newer_database_is_refused_by_name_and_left_alone() {
    let (store, _home) = store();
    let path = store.database().path;
    fs::create_dir(&store.home).unwrap();
    Connection::open(&path).unwrap().pragma_update(None, "user_version", 99).unwrap();
    let before = fs::read(&path).unwrap();
    let error = Store::at(store.home).past_runs().unwrap_err().to_string();
    assert!(error.contains("crowfoot.db: it was made by a newer Crowfoot: its version is 99"), "{error}");
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn looking_creates_nothing() {
    let (store, _home) = store();
    assert!(store.past_runs().unwrap().is_empty() && store.last_unfinished().is_none());
    assert!(store.profile().unwrap() == Profile::default() && !store.home.exists());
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
    assert_eq!(fs::read(path).unwrap(), [whole, vec![7]].concat());
}

/// As a release that knew only so many migrations would have made it.
fn old_database(store: &Store, version: usize, rows: &str) {
    fs::create_dir_all(&store.home).unwrap();
    let database = store.database();
    let old = database::Database { migrations: &database.migrations[..version], ..database };
    old.write(|database| database.execute_batch(rows)).unwrap();
}

#[test]
fn a_database_of_each_older_version_is_migrated_and_its_rows_are_checked_against_their_files() {
    for version in [1, 2] {
        let (store, _home) = store();
        let mut live = begin(&store, 0);
        store.shelve(&mut live).unwrap();
        let stale =
            "0, 'local', 1, 'run', 'normal', 'turn', 100, 'fire', 'air', '', 'chosen', '1', 'died', 1, 0, 0, 0, 9";
        old_database(&store, version, &format!("INSERT INTO runs VALUES (1, '{}', {stale})", live.name()));
        assert!(matches!(&store.past_runs().unwrap()[..], [run] if run.fate == Fate::Abandoned && run.score == 0));
        let file = store.run_files().unwrap().remove(&live.name()).unwrap();
        assert!(store.indexed()[&live.name()].describes(&file));
        assert_eq!(store.take_warnings(), []);
    }
}

#[test]
fn a_profile_is_copied_out_of_an_old_database_even_a_locked_one_and_then_outlives_it() {
    let (store, _home) = store();
    let rows = "INSERT INTO discoveries VALUES ('lesson', '1'); INSERT INTO choices VALUES ('start', 'fire,water'), ('cape', 'red')";
    old_database(&store, 2, rows);
    let writer = Connection::open(store.database().path).unwrap();
    writer.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let expected = Profile {
        boss_times: Vec::new(),
        discoveries: [(Find::Lesson, "1".to_owned())].into(),
        start: Some(Start::new(Starter::Fire, Starter::Water)),
        cape: Some("red".to_owned()),
    };
    assert_eq!(store.profile().unwrap(), expected);
    fs::remove_file(store.database().path).unwrap();
    assert_eq!(Store::at(store.home).profile().unwrap(), expected);
}

#[test]
fn a_profile_loses_only_its_damaged_lines_and_holds_back_what_it_cannot_write() {
    let (store, _home) = store();
    let (path, found) = (store.home.join(profile::FILE), |id: &str| (Find::Enemy, id.to_owned()));
    fs::create_dir_all(&path).unwrap();
    assert!(store.remember(&[found("slime")]).is_err());
    fs::remove_dir(&path).unwrap();
    store.remember(&[found("brute"), found("ghoul")]).unwrap();
    let whole = fs::read(&path).unwrap();
    fs::write(&path, [b"\xff\0\n", &whole[..whole.len() - 5]].concat()).unwrap();
    store.remember(&[found("eye")]).unwrap();
    assert_eq!(Store::at(store.home).profile().unwrap().discoveries, ["slime", "brute", "eye"].map(found).into());
}

#[test]
fn a_locked_index_is_not_waited_for_and_is_written_once_it_is_free() {
    for lock in ["BEGIN; SELECT * FROM runs", "BEGIN IMMEDIATE", "BEGIN EXCLUSIVE"] {
        let ((store, _home), header) = (store(), header(1, Clock::Turn));
        add(&store, "a", &header, Fate::Escaped, &[50]);
        let other = Connection::open(store.database().path).unwrap();
        other.execute_batch(lock).unwrap();
        add(&store, "b", &header, Fate::Escaped, &[40]);
        assert_eq!(bests(&store, "b.run", &header).splits, [Millis(50_000)], "{lock}");
        drop(other);
        assert_eq!(names(&store, |run| run.is_a_record), "b");
        assert_eq!(names(&Store::at(store.home), |_| true), "ab");
    }
}

#[test]
fn the_run_to_resume_is_the_newest_that_can_be_and_each_later_one_is_named() {
    let (store, _home) = store();
    let [good, _open, cut, mut ended] = [0, 1, 2, 3].map(|started| begin(&store, started));
    let (good_path, whole) = (good.path.clone(), fs::read(&cut.path).unwrap());
    fs::write(&cut.path, &whole[..8192]).unwrap();
    store.shelve(&mut ended).unwrap();
    fs::write(&ended.path, whole).unwrap();
    drop((good, cut, ended));
    assert_eq!(store.last_unfinished(), Some(good_path));
    let warnings = store.take_warnings();
    assert_eq!(warnings.len(), 3);
    for (warning, why) in warnings.iter().zip(["a run that has ended", "cut short", "open in another game"]) {
        assert!(warning.cause.contains(why), "{warning}");
    }
}
