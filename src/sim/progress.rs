//! Where in the dungeon the heroes are, and what they have done there.

use std::sync::Arc;

use crate::dungeon::{self, LazyDungeon, Leads, Level, Stair, floors_of};
use crate::grid::{Grid, Point};
use crate::rules::{Prize, RoomKind, Tick, Tile};

#[derive(Clone, Debug)]
pub struct Progress {
    dungeon: Arc<LazyDungeon>,
    level: usize,
    room: usize,
    came_from: Option<usize>,
    splits: Vec<Tick>,
    deepest: usize,
    /// For each room of each level.
    /// By level and room. A level has none until it is entered.
    visits: Vec<Vec<Visit>>,
    /// In practice.
    stretch: Option<Stretch>,
}

/// How much of a run is practised. It is won at its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stretch {
    /// Until it is beaten or left.
    Room,
    /// Until its last room is beaten, or it is left.
    Level,
}

#[derive(Clone, Debug, Default)]
struct Visit {
    is_beaten: bool,
    /// Each chest that is opened, and each new deal, moves its offers on.
    deals: usize,
    purchases: i32,
    left: Option<Arc<LeftRoom>>,
}

/// A room as it was left.
#[derive(Clone, Debug)]
pub(super) struct LeftRoom {
    pub tiles: Grid<Tile>,
    pub prizes: Vec<(Point, Prize)>,
}

impl Progress {
    pub(super) fn new(dungeon: LazyDungeon) -> Self {
        let mut visits = vec![Vec::new(); dungeon.level_count()];
        visits[0] = vec![Visit::default(); dungeon.level(0).rooms.len()];
        let (level, room, came_from, splits, deepest, stretch) = Default::default();
        Self { dungeon: Arc::new(dungeon), level, room, came_from, splits, deepest, visits, stretch }
    }

    /// A place in the dungeon's list of levels.
    pub fn level(&self) -> usize {
        self.level
    }

    /// A place in the level's list of rooms.
    pub fn room(&self) -> usize {
        self.room
    }

    /// As the player counts.
    pub fn level_number(&self) -> usize {
        self.this_level().number
    }

    pub fn room_kind(&self) -> RoomKind {
        self.plan().kind
    }

    /// None unless this is practice.
    pub fn stretch(&self) -> Option<Stretch> {
        self.stretch
    }

    /// The last tick of each finished split.
    pub fn splits(&self) -> &[Tick] {
        &self.splits
    }

    /// The highest number of any level that has been entered.
    pub fn deepest(&self) -> usize {
        self.deepest
    }

    /// Whether a level's last room is won.
    pub fn has_beaten(&self, level: usize) -> bool {
        let mut rooms = self.dungeon.level(level).rooms.iter().zip(&self.visits[level]);
        rooms.any(|(room, visit)| room.kind.is_last() && visit.is_beaten)
    }

    /// The level that a stair now leads to. A wing is entered at its first floor that is still to be won.
    pub fn beyond(&self, stair: &Stair) -> Option<usize> {
        match stair.leads {
            Leads::To { level, .. } => Some(level),
            Leads::Wing(wing) => floors_of(wing).find(|&floor| !self.has_beaten(floor)).or(floors_of(wing).last()),
            Leads::Out => None,
        }
    }

    pub(super) fn dungeon(&self) -> &LazyDungeon {
        &self.dungeon
    }

    pub(super) fn this_level(&self) -> &Level {
        self.dungeon.level(self.level)
    }

    /// This room as it was generated.
    pub(super) fn plan(&self) -> &dungeon::Room {
        &self.this_level().rooms[self.room]
    }

    pub(super) fn came_from(&self) -> Option<usize> {
        self.came_from
    }

    /// For a room of this level.
    pub(super) fn is_beaten(&self, room: usize) -> bool {
        self.visits[self.level][room].is_beaten
    }

    /// For a room of this level.
    pub(super) fn as_left(&self, room: usize) -> Option<&LeftRoom> {
        self.visits[self.level][room].left.as_deref()
    }

    /// In this room.
    pub(super) fn deals(&self) -> usize {
        self.visits[self.level][self.room].deals
    }

    /// In this room.
    pub(super) fn purchases(&self) -> i32 {
        self.visits[self.level][self.room].purchases
    }

    /// The splits so far are no part of it.
    pub(super) fn practise(&mut self, stretch: Stretch) {
        (self.stretch, self.splits) = (Some(stretch), Vec::new());
    }

    pub(super) fn enter_level(&mut self, level: usize) {
        (self.level, self.room, self.came_from) = (level, 0, None);
        let &Level { number, ref rooms, .. } = self.dungeon.level(level);
        self.visits[level].resize(rooms.len(), Visit::default());
        self.deepest = self.deepest.max(number);
    }

    pub(super) fn enter_room(&mut self, room: usize) {
        self.came_from = Some(std::mem::replace(&mut self.room, room));
    }

    pub(super) fn leave_room(&mut self, left: LeftRoom) {
        self.visit().left = Some(Arc::new(left));
    }

    pub(super) fn beat_room(&mut self) {
        self.visit().is_beaten = true;
    }

    pub(super) fn deal_afresh(&mut self) {
        self.visit().deals += 1;
    }

    pub(super) fn note_a_purchase(&mut self) {
        self.visit().purchases += 1;
    }

    pub(super) fn split(&mut self, now: Tick) {
        self.splits.push(now);
    }

    fn visit(&mut self) -> &mut Visit {
        &mut self.visits[self.level][self.room]
    }
}
