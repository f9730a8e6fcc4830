//! The cost of a tick as a crowd grows.

use criterion::{BatchSize, Criterion};
use crowfoot::internals::Crowd;

pub fn a_hundred_ticks(criterion: &mut Criterion) {
    // 41 x 29 is the largest 2x2 room. A thousand need ten times its area.
    for (enemies, width, height) in [(10, 41, 29), (100, 41, 29), (999, 131, 91)] {
        let mut crowd = Crowd::new(enemies, width, height);
        crowd.play(30);
        criterion.bench_function(&format!("100 ticks of {enemies} enemies"), |bencher| {
            bencher.iter_batched_ref(|| crowd.clone(), |crowd| crowd.play(100), BatchSize::LargeInput);
        });
    }
}
