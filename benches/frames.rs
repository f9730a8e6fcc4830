//! Drawing a frame, and making a dungeon. `docs/performance.md` has the figures.

use criterion::{Criterion, criterion_group, criterion_main};
use crowfoot::internals::{self, Fight};

fn a_frame(criterion: &mut Criterion) {
    let mut fight = Fight::new();
    criterion.bench_function("draw and paint a frame of a fight", |bencher| bencher.iter(|| fight.repaint()));
}

fn dungeons(criterion: &mut Criterion) {
    for (name, in_the_catacombs) in [("a run", false), ("an expedition", true)] {
        let (levels, mut seeds) = (internals::generate(1, in_the_catacombs), 0..);
        criterion.bench_function(&format!("generate the {levels} levels of {name}"), |bencher| {
            bencher.iter(|| seeds.next().map(|seed| internals::generate(seed, in_the_catacombs)));
        });
    }
}

criterion_group!(name = benches; config = Criterion::default().sample_size(20); targets = a_frame, dungeons);
criterion_main!(benches);
