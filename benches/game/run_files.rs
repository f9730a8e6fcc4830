//! Verifying, resuming and seeking.

use std::fs;

use criterion::{Criterion, Throughput};
use crowfoot::internals;

pub fn verifying(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("verify");
    for (name, bytes) in
        [("whole run", internals::whole_run(1)), ("half an hour of fighting", internals::half_hour_run())]
    {
        let ticks = internals::verify(&bytes).unwrap();
        println!("{name}: {ticks} ticks in {} bytes", bytes.len());
        group.throughput(Throughput::Elements(ticks.into()));
        group.bench_function(name, |bencher| bencher.iter(|| internals::verify(&bytes)));
    }
}

pub fn half_an_hour(criterion: &mut Criterion) {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("unfinished/long.run");
    fs::create_dir(path.parent().unwrap()).unwrap();
    fs::write(&path, internals::half_hour_run()).unwrap();

    criterion.bench_function("resume", |bencher| bencher.iter(|| internals::resume(home.path())));
    criterion.bench_function("open a replay", |bencher| bencher.iter(|| internals::Replay::open(&path)));
    // A step back from a bookmark replays all that lies since the one before, which no other seek exceeds.
    let mut replay = internals::Replay::open(&path);
    (0..20).for_each(|_| replay.press(']'));
    criterion.bench_function("the longest seek", |bencher| bencher.iter(|| [',', '.'].map(|key| replay.press(key))));
}
