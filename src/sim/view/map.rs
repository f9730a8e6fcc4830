//! What a player can know of the dungeon beyond this room, and of how an expedition stands.

use crate::dungeon::{Door, Stair, level_of};
use crate::grid::{Point, within_radius};
use crate::rules::{Footprint, Kind, Palette, Prize, RoomKind, Status, Verdict};
use crate::sim::actor::{Actor, Side};
use crate::sim::catacombs::{Bounty, Deal, Dealing, Sky};
use crate::sim::command::Refusal;
use crate::sim::view::View;

/// A room on the level's map: one that has been entered, or lies behind a door of one that has.
pub struct KnownRoom {
    pub index: usize,
    pub cell: Point,
    pub cells: Footprint,
    /// Before it is entered, only a level's last room or a cache gives itself away.
    pub kind: Option<RoomKind>,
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
}

impl<'a> View<'a> {
    pub fn signpost(self, level: usize) -> Option<Signpost<'a>> {
        let level = self.progress()?.dungeon.levels.get(level)?;
        Some(Signpost { number: level.number, name: &level.name, says: &level.says })
    }

    pub fn level(self) -> Option<Signpost<'a>> {
        self.signpost(self.progress()?.level)
    }

    /// The number of the deepest level so far, which is what records show.
    pub fn deepest(self) -> usize {
        self.progress().map_or(0, |progress| progress.deepest)
    }

    /// The id of this room's drawing.
    pub fn template(self) -> Option<&'a str> {
        self.0.plan().map(|plan| plan.template.as_str())
    }

    pub fn split_names(self) -> &'a [String] {
        self.progress().map_or(&[], |progress| &progress.dungeon.splits)
    }

    pub fn palette(self) -> Palette {
        let Some(level) = self.progress().map(|progress| progress.here()) else {
            return self.rules().descent.levels[0].palette;
        };
        level.by_night.filter(|_| self.sky().is_some_and(|sky| sky.is_dark)).unwrap_or(level.palette)
    }

    /// Marks show whether or not their tiles are lit.
    pub fn is_lit(self, tile: Point) -> bool {
        let sight = self.progress().and_then(|progress| progress.here().sight);
        sight.is_none_or(|sight| within_radius(tile - self.player().body.at, sight))
    }

    /// Whoever is not can be heard, so their place is known but nothing else.
    pub fn is_seen(self, actor: &Actor) -> bool {
        actor.side == Side::Player
            || actor.has(Status::Burning)
            || self.is_lit(actor.body.nearest_to(self.player().body.at))
    }

    /// Those that are open.
    pub fn stairs(self) -> impl Iterator<Item = &'a Stair> {
        self.0.open_stairs()
    }

    pub fn room(self) -> Option<KnownRoom> {
        let here = self.progress()?.room;
        self.known_rooms().into_iter().find(|room| room.index == here)
    }

    pub fn known_rooms(self) -> Vec<KnownRoom> {
        let Some(progress) = self.progress() else { return Vec::new() };
        let as_last_seen = |index: usize| match &progress.visits()[index].left {
            _ if index == progress.room => Some((self.tiles(), self.prizes())),
            left => left.as_deref().map(|left| (&left.tiles, &left.prizes[..])),
        };
        let doors_of = |index: usize| {
            let is_found = move |door: &Door| {
                as_last_seen(index)
                    .is_some_and(|(tiles, _)| tiles[door.at].terrain != self.rules().terrain.cracked_wall)
            };
            progress.rooms()[index].doors.iter().copied().filter(is_found)
        };
        let is_known = |index: usize| {
            let leads_here = |door: &Door| doors_of(door.to).any(|back| back.to == index);
            as_last_seen(index).is_some() || progress.rooms()[index].doors.iter().any(leads_here)
        };
        let known = progress.rooms().iter().enumerate().filter(|&(index, _)| is_known(index));
        known
            .map(|(index, room)| KnownRoom {
                index,
                cell: room.cell,
                cells: room.cells,
                kind: Some(room.kind)
                    .filter(|kind| as_last_seen(index).is_some() || kind.is_last() || *kind == RoomKind::Cache),
                is_visited: as_last_seen(index).is_some(),
                is_beaten: progress.visits()[index].is_beaten,
                doors: doors_of(index).collect(),
                has_prizes: as_last_seen(index).is_some_and(|(_, prizes)| !prizes.is_empty()),
            })
            .collect()
    }

    pub fn sky(self) -> Option<Sky> {
        self.0.sky()
    }

    pub fn allies(self) -> impl Iterator<Item = &'a Actor> {
        self.0.allies()
    }

    pub fn ally_from(self, prize: Prize) -> Option<Kind> {
        self.0.ally_from(prize)
    }

    pub fn squad_is_full(self) -> bool {
        self.0.squad_is_full()
    }

    pub fn dealing(self) -> Option<Dealing> {
        self.0.dealing()
    }

    pub fn price(self, deal: Deal) -> Result<i32, Refusal> {
        self.0.price(deal)
    }

    pub fn bounties(self) -> Vec<Bounty> {
        self.0.bounties()
    }

    pub fn streak_pay(self) -> i32 {
        self.0.streak_pay()
    }

    pub fn is_owed_a_bounty(self) -> bool {
        self.bounties().iter().any(|bounty| bounty.is_earned && !bounty.is_paid)
    }

    pub fn has_beaten_every_lord(self) -> bool {
        self.sky().is_some() && self.0.has_beaten_every_lord()
    }

    /// The encounter level that would be a fair fight.
    pub fn strength(self) -> i32 {
        self.0.strength()
    }

    /// How an encounter level stands against that.
    pub fn verdict(self, level: i32) -> Option<&'a Verdict> {
        self.0.verdict(level)
    }

    /// Of the fight that is on.
    pub fn encounter_level(self) -> Option<i32> {
        level_of(&self.0.room.fight.waves).filter(|_| self.0.room.fight.is_on)
    }
}
