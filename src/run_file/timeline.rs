//! When a run stopped or slowed, by its own account.

use serde::Serialize;

use super::record::Fact;
use super::{Clock, Millis, RunFile};
use crate::rules::Ticks;

/// Hit-stop alone can hold the real-time clock back by nearly this share.
const HIT_STOP_PERCENT: i64 = 20;
/// A stretch is told of once it has lost this much more than that.
const WORTH_TELLING: Millis = Millis(400);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Pause {
    pub tick: Ticks,
    pub ms: Millis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Resume {
    pub tick: Ticks,
    /// How long the run had lain unplayed. The first release did not record it.
    pub ms: Option<Millis>,
}

/// A stretch in which the real-time clock fell behind its tempo, pauses apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Slowdown {
    pub tick: Ticks,
    pub until: Ticks,
    /// How long it took, and how long it should have.
    pub ms: Millis,
    pub expected_ms: Millis,
}

#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub struct Timeline {
    pub pauses: Vec<Pause>,
    pub resumed: Vec<Resume>,
    pub slowdowns: Vec<Slowdown>,
}

impl RunFile {
    /// How long some ticks take on the real-time clock, at this run's tempo.
    pub fn at_tempo(&self, ticks: Ticks) -> Millis {
        Millis(Millis::from(ticks).0 * 100 / i64::from(self.header.category.tempo))
    }

    pub fn timeline(&self) -> Timeline {
        let (mut timeline, mut paused) = (Timeline::default(), Millis(0));
        // For each tick that has records, the time played by the last of them.
        let mut marks = vec![(Ticks(0), Millis(0))];
        for entry in &self.entries {
            match entry.fact {
                Fact::Paused { ms } => {
                    let ms = Millis(ms.into());
                    paused += ms;
                    // One pause is written in pieces.
                    match timeline.pauses.last_mut().filter(|last| last.tick == entry.ticks) {
                        Some(last) => last.ms += ms,
                        None => timeline.pauses.push(Pause { tick: entry.ticks, ms }),
                    }
                }
                Fact::Resumed => timeline.resumed.push(Resume { tick: entry.ticks, ms: None }),
                Fact::Away { seconds } => {
                    if let Some(last) = timeline.resumed.last_mut() {
                        last.ms = Some(Millis(i64::from(seconds) * 1000));
                    }
                }
                _ => {}
            }
            marks.push((entry.ticks, entry.wall.since(paused)));
        }
        if self.header.category.clock == Clock::Realtime {
            timeline.slowdowns = self.slowdowns(&marks);
        }
        timeline
    }

    /// Each runs from where the clock began to lose more than hit-stop could explain to where it had lost the most.
    /// `marks` are ticks, each with the time that had been played.
    fn slowdowns(&self, marks: &[(Ticks, Millis)]) -> Vec<Slowdown> {
        let lag = |mark: usize| marks[mark].1.0 - self.at_tempo(marks[mark].0).0 * (100 + HIT_STOP_PERCENT) / 100;
        let (mut found, mut from, mut worst) = (Vec::new(), 0, 0);
        let mut close = |from: usize, worst: usize| {
            let ((tick, began), (until, ended)) = (marks[from], marks[worst]);
            if lag(worst) - lag(from) >= WORTH_TELLING.0 {
                let expected_ms = self.at_tempo(Ticks(until.0 - tick.0));
                found.push(Slowdown { tick, until, ms: ended.since(began), expected_ms });
            }
        };
        for mark in 1..marks.len() {
            if lag(mark) > lag(worst) {
                worst = mark;
            } else if lag(mark) <= lag(from).max(lag(worst) - WORTH_TELLING.0) {
                close(from, worst);
                (from, worst) = (mark, mark);
            }
        }
        close(from, worst);
        found
    }
}
