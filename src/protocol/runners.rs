//! What `seeds` and `splits` print.

use serde::Serialize;

use crate::run_file::{Millis, RoomSplit, Times};
use crate::sim::View;

#[derive(Serialize)]
pub struct FoundSeed<'a> {
    pub seed: String,
    pub route: Vec<&'a str>,
    pub bosses: Vec<&'a str>,
    pub rooms: usize,
}

#[derive(Serialize)]
pub struct Splits {
    pub time_ms: Millis,
    /// Over the splits that any attempt has finished.
    pub sum_of_best_ms: Option<Millis>,
    pub splits: Vec<LevelSplit>,
}

/// One that the run did not finish has no times of its own.
#[derive(Serialize)]
pub struct LevelSplit {
    pub name: String,
    pub split_ms: Option<Millis>,
    pub time_ms: Option<Millis>,
    pub best_ms: Option<Millis>,
    pub ghost_ms: Option<Millis>,
    pub lost_ms: Option<Millis>,
    pub rooms: Vec<RoomSplit>,
}

impl Splits {
    /// `earlier` is the best for each split, from other attempts.
    pub fn of(view: View, times: &Times, earlier: &[Millis], ghost: Option<&Times>) -> Self {
        let (rooms, best) = (times.rooms(ghost), times.best_segments(earlier));
        let split = |(split, name): (usize, &String)| {
            let (time_ms, ghost_ms) = (times.segments().nth(split), ghost.and_then(|it| it.segments().nth(split)));
            LevelSplit {
                name: name.clone(),
                split_ms: times.splits.get(split).copied(),
                time_ms,
                best_ms: best.get(split).copied(),
                ghost_ms,
                lost_ms: time_ms.zip(ghost_ms).map(|(own, ghost)| own.since(ghost)),
                rooms: rooms.iter().filter(|room| room.split == split).copied().collect(),
            }
        };
        let splits = view.split_names().iter().enumerate().map(split);
        Self {
            time_ms: times.ranked(view),
            sum_of_best_ms: (!best.is_empty()).then(|| best.iter().copied().sum()),
            splits: splits.filter(|split| !split.rooms.is_empty() || split.best_ms.is_some()).collect(),
        }
    }

    /// The rooms that lost time to the ghost, the worst first.
    pub fn losses(&self) -> Vec<&RoomSplit> {
        let rooms = self.splits.iter().flat_map(|split| &split.rooms);
        let mut losses = Vec::from_iter(rooms.filter(|room| room.lost_ms > Some(Millis(0))));
        losses.sort_by_key(|room| std::cmp::Reverse(room.lost_ms));
        losses
    }
}
