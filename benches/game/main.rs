//! Criterion's benchmarks, in one program because linking is slow. `docs/performance.md` has the figures.

mod crowds;
mod frames;
mod run_files;

use criterion::{Criterion, criterion_group, criterion_main};

criterion_group!(
    name = benches;
    config = Criterion::default().sample_size(20);
    targets = crowds::a_hundred_ticks, frames::a_frame, frames::dungeons, run_files::verifying, run_files::half_an_hour
);
criterion_main!(benches);
