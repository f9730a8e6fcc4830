//! The longest tick that a build can cause. Criterion would give the mean, which hides it.

use std::time::{Duration, Instant};

use crowfoot::internals::Crowd;

const TICKS: usize = 200;
/// Each tick counts for its quickest playing, so that the machine's own pauses do not.
const PLAYINGS: usize = 3;

fn longest_tick(start: &Crowd) -> Duration {
    let mut times = [Duration::MAX; TICKS];
    for _ in 0..PLAYINGS {
        let mut crowd = start.clone();
        for time in &mut times {
            let began = Instant::now();
            crowd.fight();
            *time = began.elapsed().min(*time);
        }
    }
    times.into_iter().max().unwrap_or_default()
}

fn main() {
    let mut all = Vec::from_iter(Crowd::against_every_build().into_iter().map(|(name, it)| (longest_tick(&it), name)));
    all.sort();
    println!("The longest tick of {} builds, and of the median one:", all.len());
    for (time, name) in all.iter().rev().take(3).chain([&all[all.len() / 2]]) {
        println!("{:>8.2} ms  {name}", time.as_secs_f64() * 1e3);
    }
}
