//! Drawing a frame, and making a dungeon.

use criterion::Criterion;
use crowfoot::internals::{self, Fight};

pub fn a_frame(criterion: &mut Criterion) {
    let mut fight = Fight::new();
    criterion.bench_function("draw and paint a frame of a fight", |bencher| bencher.iter(|| fight.repaint()));
}

pub fn dungeons(criterion: &mut Criterion) {
    for (name, in_the_catacombs) in [("a run", false), ("an expedition", true)] {
        let (levels, mut seeds) = (internals::generate(1, in_the_catacombs), 0..);
        criterion.bench_function(&format!("generate the {levels} levels of {name}"), |bencher| {
            bencher.iter(|| seeds.next().map(|seed| internals::generate(seed, in_the_catacombs)));
        });
    }
}
