//! Where a run's time went, room by room, and how that compares with a ghost's.

use serde::Serialize;

use super::{Millis, Times};
use crate::rules::RoomKind;

/// One room during one split. A room that is come back to in a later split is counted afresh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SplitRoom {
    /// How many splits had been finished.
    pub split: usize,
    /// Places in the dungeon's lists.
    pub level: usize,
    pub room: usize,
    /// The level's, as the player counts.
    pub number: usize,
    pub kind: RoomKind,
}

/// A time in one room, from door to door, by the ranked clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stay {
    pub room: SplitRoom,
    pub began: Millis,
    pub ended: Millis,
}

/// All that was spent in one room, by a run and by its ghost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct RoomSplit {
    #[serde(skip)]
    pub split: usize,
    pub level: usize,
    /// From 1, as `crowfoot seed` counts.
    pub room: usize,
    pub kind: RoomKind,
    /// None if only the ghost went there.
    pub time_ms: Option<Millis>,
    /// When the run first left it.
    pub split_ms: Option<Millis>,
    pub ghost_ms: Option<Millis>,
    /// Negative for a gain. None where one of the two stopped short.
    pub lost_ms: Option<Millis>,
}

impl Times {
    fn stays_in(&self, room: SplitRoom) -> impl Iterator<Item = &Stay> {
        self.stays.iter().filter(move |stay| stay.room == room)
    }

    fn time_in(&self, room: SplitRoom) -> Option<Millis> {
        self.stays_in(room).map(|stay| stay.ended.since(stay.began)).reduce(|a, b| a + b)
    }

    /// Whether it has been there and gone on.
    fn has_left(&self, room: SplitRoom) -> bool {
        self.stays_in(room).next().is_some() && self.stays.last().is_some_and(|last| last.room != room)
    }

    /// In the order that they were entered, and in each split those that only the ghost entered come last. The losses
    /// of a split that both finished add up to the difference between their segments.
    pub fn rooms(&self, ghost: Option<&Self>) -> Vec<RoomSplit> {
        let shared_splits = ghost.map_or(0, |ghost| ghost.splits.len().min(self.splits.len()));
        let detours = ghost.into_iter().flat_map(|ghost| &ghost.stays).filter(|it| it.room.split < shared_splits);
        let mut rooms: Vec<SplitRoom> = Vec::new();
        for stay in self.stays.iter().chain(detours).filter(|stay| stay.began < stay.ended) {
            if !rooms.contains(&stay.room) {
                rooms.push(stay.room);
            }
        }
        rooms.sort_by_key(|room| room.split);
        let compared = |room: SplitRoom| {
            let (time_ms, ghost_ms) = (self.time_in(room), ghost.and_then(|ghost| ghost.time_in(room)));
            let have_both_left = self.has_left(room) && ghost.is_some_and(|ghost| ghost.has_left(room));
            let lost = time_ms.unwrap_or_default().since(ghost_ms.unwrap_or_default());
            RoomSplit {
                split: room.split,
                level: room.number,
                room: room.room + 1,
                kind: room.kind,
                time_ms,
                split_ms: self.stays_in(room).next().map(|stay| stay.ended),
                ghost_ms,
                lost_ms: (room.split < shared_splits || have_both_left).then_some(lost),
            }
        };
        rooms.into_iter().map(compared).collect()
    }

    /// If the last tick has led into a room that is new to this run: how far behind the ghost it got there.
    pub fn lag_on_entering(&self, ghost: &Self) -> Option<Millis> {
        let last =
            self.stays.last().filter(|last| last.began == last.ended && self.stays_in(last.room).count() == 1)?;
        Some(last.began.since(ghost.stays_in(last.room).next()?.began))
    }

    /// The best for each split, of this run's and some earlier ones.
    pub fn best_segments(&self, earlier: &[Millis]) -> Vec<Millis> {
        let own = Vec::from_iter(self.segments());
        (0..).map_while(|split| own.get(split).into_iter().chain(earlier.get(split)).min().copied()).collect()
    }
}
