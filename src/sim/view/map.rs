//! What can be known of the dungeon beyond this room.

use super::View;
use crate::dungeon::{Door, Level, Sign, Stair, floors_of};
use crate::grid::{Grid, Point};
use crate::rules::art::id_for;
use crate::rules::{Element, Footprint, Kind, Palette, RegionId, RoomKind, Tile, WINGS};
use crate::sim::progress::Progress;
use crate::sim::run::rooms;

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
    pub doors: Vec<Door>,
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
    pub fn scenery(self) -> Option<String> {
        let (progress, rules) = (self.progress()?, self.rules());
        let wing = (0..WINGS).find(|&wing| floors_of(wing).contains(&progress.level()));
        Some(match (progress.this_level().region, wing) {
            (Some(region), _) => rules.descent[region].id.get_ref().clone(),
            (None, Some(wing)) => id_for(&rules.catacombs.wings[wing].name),
            (None, None) => self.template()?.to_owned(),
        })
    }

    /// Those that are open.
    pub fn stairs(self) -> impl Iterator<Item = &'a Stair> {
        rooms::open_stairs(self.world)
    }

    pub fn room(self) -> Option<KnownRoom> {
        let here = self.progress()?.room();
        self.known_rooms().into_iter().find(|room| room.index == here)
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
        let rooms = &progress.this_level().rooms;
        let as_last_seen = |index: usize| match progress.as_left(index) {
            _ if index == progress.room() => Some((self.tiles(), self.prizes())),
            left => left.map(|left| (&left.tiles, &left.prizes[..])),
        };
        let doors_of = |index: usize| {
            as_last_seen(index).into_iter().flat_map(move |(tiles, _)| {
                let is_found = move |door: &Door| tiles[door.at].terrain != self.rules().terrain.cracked_wall;
                rooms[index].doors.iter().copied().filter(move |door| !door.is_secret || is_found(door))
            })
        };
        let mut is_known = Vec::from_iter((0..rooms.len()).map(|index| as_last_seen(index).is_some()));
        (0..rooms.len()).flat_map(doors_of).for_each(|door| is_known[door.to] = true);
        let known = rooms.iter().enumerate().filter(|&(index, _)| is_known[index]);
        known
            .map(|(index, room)| KnownRoom {
                index,
                cell: room.cell,
                cells: room.cells,
                kind: Some(room.kind)
                    .filter(|kind| as_last_seen(index).is_some() || kind.is_last() || kind.is_a_dead_end()),
                sign: room.sign,
                is_visited: as_last_seen(index).is_some(),
                is_beaten: progress.is_beaten(index),
                doors: doors_of(index).collect(),
                has_prizes: as_last_seen(index).is_some_and(|(_, prizes)| !prizes.is_empty()),
            })
            .collect()
    }
}
