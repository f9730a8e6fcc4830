//! What can be known of the dungeon beyond this room.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::View;
use crate::dungeon::{Door, Level, Sign, Stair, floors_of};
use crate::grid::{Grid, Point};
use crate::rules::art::id_for;
use crate::rules::{Element, Footprint, Kind, Palette, RegionId, RoomKind, Tile, WINGS};
use crate::sim::progress::Progress;
use crate::sim::run::rooms;

type Doors = SmallVec<[Door; 4]>;

/// A room on the level's map: one that has been entered, or lies behind a door of one that has.
pub struct KnownRoom {
    pub index: usize,
    pub cell: Point,
    pub cells: Footprint,
    /// Before it is entered, only a level's last room or one off the way gives itself away.
    pub kind: Option<RoomKind>,
    pub sign: Option<Sign>,
    pub is_visited: bool,
    pub is_beaten: bool,
    /// None are known before it is entered, and no secret one before its wall is broken.
    pub doors: Doors,
    /// Something has been left in it.
    pub has_prizes: bool,
}

/// What is written over a level's entrance.
#[derive(Clone, Copy)]
pub struct Signpost<'a> {
    pub number: usize,
    pub name: &'a str,
    pub says: &'a str,
    pub region: Option<RegionId>,
    pub boss: Option<Kind>,
    pub reward: Option<Element>,
}

impl<'a> View<'a> {
    /// None in a fixed room.
    pub fn progress(self) -> Option<&'a Progress> {
        self.world.progress()
    }

    pub fn signpost(self, level: usize) -> Option<Signpost<'a>> {
        let level = Some(self.progress()?.dungeon()).filter(|dungeon| level < dungeon.level_count())?.level(level);
        let &Level { number, region, boss, reward, .. } = level;
        Some(Signpost { number, name: &level.name, says: &level.says, region, boss, reward })
    }

    pub fn level(self) -> Option<Signpost<'a>> {
        self.signpost(self.progress()?.level())
    }

    /// The number of the deepest level so far, which is what records show.
    pub fn deepest(self) -> usize {
        self.progress().map_or(0, Progress::deepest)
    }

    /// The id of this room's drawing.
    pub fn template(self) -> Option<&'a str> {
        self.world.plan().map(|plan| plan.template.as_str())
    }

    pub fn split_names(self) -> &'a [String] {
        self.progress().map_or(&[], |progress| &progress.dungeon().splits)
    }

    pub fn palette(self) -> Palette {
        let Some(level) = self.progress().map(Progress::this_level) else {
            return self.rules().descent[RegionId::from(0)].palette;
        };
        level.by_night.filter(|_| self.sky().is_some_and(|sky| sky.is_dark)).unwrap_or(level.palette)
    }

    /// The rooms behind this one's doors that have been entered, as they were left. Each comes with where its top
    /// left tile would be, if the two were laid door to door.
    pub fn rooms_next_door(self) -> Vec<(Point, &'a Grid<Tile>)> {
        let Some(progress) = self.progress() else { return Vec::new() };
        let (rooms, here) = (&progress.this_level().rooms, progress.room());
        let behind = |door: &Door| {
            let back = rooms[door.to].doors.iter().find(|back| back.to == here && back.side == door.side.opposite())?;
            Some((door.at + door.side - back.at, &progress.as_left(door.to)?.tiles))
        };
        rooms[here].doors.iter().filter_map(behind).collect()
    }

    /// How art names this place.
    pub fn scenery(self) -> Option<Cow<'a, str>> {
        let (progress, rules) = (self.progress()?, self.rules());
        let wing = (0..WINGS).find(|&wing| floors_of(wing).contains(&progress.level()));
        Some(match (progress.this_level().region, wing) {
            (Some(region), _) => rules.descent[region].id.get_ref().into(),
            (None, Some(wing)) => id_for(&rules.catacombs.wings[wing].name).into(),
            (None, None) => self.template()?.into(),
        })
    }

    /// Those that are open.
    pub fn stairs(self) -> impl Iterator<Item = &'a Stair> {
        rooms::open_stairs(self.world)
    }

    pub fn room(self) -> Option<KnownRoom> {
        self.progress().map(|progress| self.known_room(progress, progress.room()))
    }

    /// The one whose room this is.
    pub fn boss_here(self) -> Option<Kind> {
        self.world.plan()?.enemies().find(|&kind| self.rules().bestiary[kind].boss.is_some())
    }

    /// Traps that have yet to be crossed.
    pub fn is_among_traps(self) -> bool {
        self.progress().is_some_and(|it| it.plan().kind == RoomKind::Trap && !it.is_beaten(it.room()))
    }

    pub fn known_rooms(self) -> Vec<KnownRoom> {
        let Some(progress) = self.progress() else { return Vec::new() };
        let count = progress.this_level().rooms.len();
        let mut is_known = SmallVec::<[bool; 32]>::from_elem(false, count);
        for index in (0..count).filter(|&index| self.as_last_seen(progress, index).is_some()) {
            is_known[index] = true;
            self.known_doors(progress, index).iter().for_each(|door| is_known[door.to] = true);
        }
        let mut rooms = Vec::with_capacity(is_known.iter().filter(|&&is_known| is_known).count());
        rooms.extend((0..count).filter(|&index| is_known[index]).map(|index| self.known_room(progress, index)));
        rooms
    }

    fn known_room(self, progress: &'a Progress, index: usize) -> KnownRoom {
        let (room, seen) = (&progress.this_level().rooms[index], self.as_last_seen(progress, index));
        KnownRoom {
            index,
            cell: room.cell,
            cells: room.cells,
            kind: Some(room.kind).filter(|kind| seen.is_some() || kind.is_last() || kind.is_a_dead_end()),
            sign: room.sign,
            is_visited: seen.is_some(),
            is_beaten: progress.is_beaten(index),
            doors: self.known_doors(progress, index),
            has_prizes: seen.is_some_and(|(_, has_prizes)| has_prizes),
        }
    }

    fn known_doors(self, progress: &'a Progress, index: usize) -> Doors {
        let Some((tiles, _)) = self.as_last_seen(progress, index) else { return Doors::new() };
        let is_found = |door: &Door| !door.is_secret || tiles[door.at].terrain != self.rules().terrain.cracked_wall;
        progress.this_level().rooms[index].doors.iter().copied().filter(is_found).collect()
    }

    /// The tiles of a room that has been entered, and whether anything lies in it.
    fn as_last_seen(self, progress: &'a Progress, index: usize) -> Option<(&'a Grid<Tile>, bool)> {
        match progress.as_left(index) {
            _ if index == progress.room() => Some((self.tiles(), !self.prizes().is_empty())),
            left => left.map(|left| (&left.tiles, !left.prizes.is_empty())),
        }
    }
}
