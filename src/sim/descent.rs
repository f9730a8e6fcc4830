//! From room to room and from level to level.

use std::sync::Arc;

use super::actor::ActorId;
use super::event::Event;
use super::orb::{Orb, OrbState};
use super::room::Room;
use super::world::{Ending, Outcome, World};
use crate::dungeon::{self, Dungeon};
use crate::grid::{Grid, Point};
use crate::rules::{Prize, RoomKind, Tick, Tile};

/// How far the two exits after the fourth boss lie from the middle of the arena.
const EXITS_APART: Point = Point::new(2, 0);

/// And the chest after any boss.
const CHEST: Point = Point::new(0, -2);

#[derive(Clone, Debug)]
pub struct Progress {
    /// Counted from 0.
    pub level: usize,
    pub room: usize,
    /// The last tick of each finished level.
    pub splits: Vec<Tick>,
    pub(super) dungeon: Arc<Dungeon>,
    /// For each room of this level.
    pub(super) visits: Vec<Visit>,
    came_from: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Visit {
    pub is_beaten: bool,
    /// How it was left, once it has been.
    pub left: Option<Arc<Remains>>,
}

#[derive(Clone, Debug)]
pub(super) struct Remains {
    pub tiles: Grid<Tile>,
    pub prizes: Vec<(Point, Prize)>,
}

impl Progress {
    pub(super) fn new(dungeon: Dungeon) -> Self {
        Self { level: 0, room: 0, splits: Vec::new(), dungeon: Arc::new(dungeon), visits: Vec::new(), came_from: None }
    }

    pub(super) fn rooms(&self) -> &[dungeon::Room] {
        &self.dungeon.levels[self.level].rooms
    }

    pub(super) fn plan(&self) -> &dungeon::Room {
        &self.rooms()[self.room]
    }
}

impl World {
    pub(super) fn enter_level(&mut self, level: usize) {
        let Some(progress) = &mut self.progress else { return };
        progress.level = level;
        progress.visits = vec![Visit::default(); progress.rooms().len()];
        self.emit(Event::EnteredLevel);
        self.enter_room(0, None);
    }

    fn enter_room(&mut self, room: usize, came_from: Option<usize>) {
        let Some(progress) = &mut self.progress else { return };
        (progress.room, progress.came_from) = (room, came_from);
        let (plan, visit) = (progress.plan(), &progress.visits[room]);
        let door = plan.doors.iter().find(|door| Some(door.to) == came_from);
        let at = door.map_or(plan.tiles.middle(), |door| door.threshold());
        let waves = if visit.is_beaten { Vec::new() } else { plan.waves.clone() };
        let untouched = || Remains { tiles: plan.tiles.clone(), prizes: plan.prizes.clone() };
        let Remains { tiles, prizes } = visit.left.as_deref().cloned().unwrap_or_else(untouched);

        self.room = Room { prizes, ..Room::new(&self.rules, tiles, self.now, self.stream("luck", 0)) };
        self.actors.truncate(1);
        self.place(ActorId::PLAYER, at);
        self.orb = self.orb.map(|_| Orb::new(OrbState::InHand, at, self.now));
        self.emit(Event::EnteredRoom);
        self.start_timers(&self.room.tiles.points().collect::<Vec<_>>());
        if !waves.is_empty() {
            self.begin_fight(waves);
        }
    }

    /// An exit takes only someone who has just come onto it, and not one under whom it has opened.
    pub(super) fn use_exits(&mut self, stood_on: Point) {
        let at = self.player().body.at;
        let Some(progress) = self.progress.as_ref().filter(|_| at != stood_on) else { return };
        let (level, underfoot) = (progress.level, self.room.tiles[at].terrain);
        if let Some(door) = progress.plan().doors.iter().find(|door| door.at == at) {
            self.go_through_to(door.to);
        } else if underfoot == self.rules.terrain.stairs && level + 1 < progress.dungeon.levels.len() {
            self.split();
            self.enter_level(level + 1);
        } else if underfoot == self.rules.terrain.way_out {
            self.win(Ending::Escaped);
        }
    }

    fn go_through_to(&mut self, next: usize) {
        if self.progress.as_ref().is_some_and(|now| now.plan().kind == RoomKind::Trap && now.came_from != Some(next)) {
            self.beat_room();
        }
        let Some(progress) = &mut self.progress else { return };
        let left = progress.room;
        progress.visits[left].left =
            Some(Arc::new(Remains { tiles: self.room.tiles.clone(), prizes: self.room.prizes.clone() }));
        self.enter_room(next, Some(left));
    }

    /// Locks or unlocks every door that is not still a cracked wall.
    pub(super) fn set_doors(&mut self) {
        let kinds = &self.rules.terrain;
        let terrain = if self.room.fight.is_on { kinds.locked_door } else { kinds.door };
        let doors = self.progress.iter().flat_map(|progress| &progress.plan().doors);
        let found = doors.filter(|door| self.room.tiles[door.at].terrain != kinds.cracked_wall);
        self.change_terrain(found.map(|door| (door.at, terrain)).collect::<Vec<_>>());
    }

    /// A secret door whose wall has just been broken becomes a door like any other.
    pub(super) fn show_broken_doors(&mut self) {
        let is_broken =
            |door: &dungeon::Door| door.is_secret && self.room.tiles[door.at].terrain == self.rules.terrain.floor;
        if self.progress.iter().flat_map(|progress| &progress.plan().doors).any(is_broken) {
            self.emit(Event::SecretFound);
            self.set_doors();
        }
    }

    pub(super) fn beat_room(&mut self) {
        self.still_traps();
        let Some(progress) = &mut self.progress else { return };
        progress.visits[progress.room].is_beaten = true;
        if progress.plan().kind != RoomKind::Boss {
            return;
        }
        let (level, levels) = (progress.level, &progress.dungeon.levels);
        if level + 1 == levels.len() {
            return self.win(Ending::Conquered);
        }
        if let Some(reward) = levels[level].reward {
            self.belt.ingredients.push(reward);
            self.emit(Event::Found(reward));
        }
        self.room.prizes.push((self.room.tiles.middle() + CHEST, Prize::Charms));
        let (middle, terrain) = (self.room.tiles.middle(), &self.rules.terrain);
        if level + 1 == self.rules.descent.way_out_after as usize {
            self.change_terrain([(middle - EXITS_APART, terrain.way_out), (middle + EXITS_APART, terrain.stairs)]);
        } else {
            self.change_terrain([(middle, terrain.stairs)]);
        }
    }

    fn split(&mut self) {
        if let Some(progress) = &mut self.progress {
            progress.splits.push(self.now);
        }
    }

    fn win(&mut self, ending: Ending) {
        self.split();
        self.outcome = Some(Outcome::Won(ending));
    }
}
