//! From room to room and from level to level.

use std::sync::Arc;

use super::actor::ActorId;
use super::event::Event;
use super::orb::{Orb, OrbState};
use super::room::Room;
use super::waves::Stake;
use super::world::{Ending, Outcome, World};
use crate::dungeon::{self, Dungeon, Leads, Level, Stair, floors_of};
use crate::grid::{Grid, Point};
use crate::rules::{Prize, RoomKind, Tick, Tile};

/// How far the chest after a boss lies from the middle of the arena.
const CHEST: Point = Point::new(0, -2);

#[derive(Clone, Debug)]
pub struct Progress {
    /// A place in the dungeon's list of levels.
    pub level: usize,
    pub room: usize,
    /// The last tick of each finished split.
    pub splits: Vec<Tick>,
    /// The highest number of any level that has been entered.
    pub deepest: usize,
    pub(super) dungeon: Arc<Dungeon>,
    /// For each room of each level.
    visits: Vec<Vec<Visit>>,
    came_from: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Visit {
    pub is_beaten: bool,
    pub chests_opened: usize,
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
        let visits = dungeon.levels.iter().map(|level| vec![Visit::default(); level.rooms.len()]).collect();
        Self { level: 0, room: 0, splits: Vec::new(), deepest: 0, dungeon: Arc::new(dungeon), visits, came_from: None }
    }

    pub(super) fn here(&self) -> &Level {
        &self.dungeon.levels[self.level]
    }

    pub(super) fn rooms(&self) -> &[dungeon::Room] {
        &self.here().rooms
    }

    pub(super) fn plan(&self) -> &dungeon::Room {
        &self.rooms()[self.room]
    }

    /// For each room of this level.
    pub(super) fn visits(&self) -> &[Visit] {
        &self.visits[self.level]
    }

    pub(super) fn visit(&mut self) -> &mut Visit {
        &mut self.visits[self.level][self.room]
    }

    /// Whether a level's last room is won.
    pub fn has_beaten(&self, level: usize) -> bool {
        let mut rooms = self.dungeon.levels[level].rooms.iter().zip(&self.visits[level]);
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
}

impl World {
    pub(super) fn plan(&self) -> Option<&dungeon::Room> {
        self.progress.as_ref().map(Progress::plan)
    }

    pub(super) fn enter_level(&mut self, level: usize, at: Option<Point>) {
        let Some(progress) = &mut self.progress else { return };
        progress.level = level;
        progress.deepest = progress.deepest.max(progress.here().number);
        let at = at.unwrap_or(progress.here().start);
        if progress.here().number == 0 {
            self.reset_streak();
        }
        self.emit(Event::EnteredLevel);
        self.enter_room(0, None, at);
    }

    fn enter_room(&mut self, room: usize, came_from: Option<usize>, at: Point) {
        let allies = self.allies().cloned().collect();
        let Some(progress) = &mut self.progress else { return };
        (progress.room, progress.came_from) = (room, came_from);
        let (plan, visit) = (progress.plan(), &progress.visits()[room]);
        let waves = if visit.is_beaten { Vec::new() } else { plan.waves.clone() };
        let untouched = || Remains { tiles: plan.tiles.clone(), prizes: plan.prizes.clone() };
        let Remains { tiles, prizes } = visit.left.as_deref().cloned().unwrap_or_else(untouched);
        self.room = Room { prizes, ..Room::new(&self.rules, tiles, self.now, self.stream("luck", 0)) };
        self.actors.truncate(1);
        // Their places in the list are given out again, so news of those in the last room would name the wrong actor.
        self.events.retain(|event| !event.names_another());
        self.events_seen = self.events.len();
        self.place(ActorId::PLAYER, at);
        self.orb = self.orb.map(|_| Orb::new(OrbState::InHand, at, self.now));
        self.emit(Event::EnteredRoom);
        self.start_timers(&self.room.tiles.points().collect::<Vec<_>>());
        if waves.is_empty() {
            self.set_doors()
        } else {
            self.begin_fight(waves, Stake::Room, true)
        }
        self.bring_along(allies);
    }

    /// An exit takes only someone who has just come onto it, and not one under whom it has opened.
    pub(super) fn use_exits(&mut self, stood_on: Point) {
        let at = self.player().body.at;
        let Some(progress) = self.progress.as_ref().filter(|_| at != stood_on && !self.room.fight.is_on) else {
            return;
        };
        let stair = self.open_stairs().find(|stair| stair.at == at).copied();
        if let Some(door) = progress.plan().doors.iter().find(|door| door.at == at) {
            self.go_through_to(door.to);
        } else if let Some(stair) = stair {
            let Some(level) = progress.beyond(&stair) else { return self.win(Ending::Escaped) };
            if stair.ends_a_split {
                self.split();
            }
            self.leave_room();
            self.enter_level(level, if let Leads::To { at, .. } = stair.leads { at } else { None });
        }
    }

    pub(super) fn open_stairs(&self) -> impl Iterator<Item = &Stair> {
        self.plan()
            .into_iter()
            .flat_map(|plan| &plan.stairs)
            .filter(|stair| self.room.tiles[stair.at].terrain == stair.terrain)
    }

    fn leave_room(&mut self) {
        let remains = Remains { tiles: self.room.tiles.clone(), prizes: self.room.prizes.clone() };
        if let Some(progress) = &mut self.progress {
            progress.visit().left = Some(Arc::new(remains));
        }
    }

    fn go_through_to(&mut self, next: usize) {
        if self.progress.as_ref().is_some_and(|now| now.plan().kind == RoomKind::Trap && now.came_from != Some(next)) {
            self.beat_room();
        }
        self.leave_room();
        let Some(progress) = &self.progress else { return };
        let (left, beyond) = (progress.room, &progress.rooms()[next]);
        let at =
            beyond.doors.iter().find(|door| door.to == left).map_or(beyond.tiles.middle(), |door| door.threshold());
        self.enter_room(next, Some(left), at);
    }

    /// Locks or unlocks every door that is not still a cracked wall, and hides or shows the stairs.
    pub(super) fn set_doors(&mut self) {
        let Some(plan) = self.plan() else { return };
        let (kinds, is_shut) = (&self.rules.terrain, self.room.fight.is_on || self.barring_night().is_some());
        let doors = plan.doors.iter().filter(|door| self.room.tiles[door.at].terrain != kinds.cracked_wall);
        let ways =
            doors.map(|door| (door.at, kinds.door)).chain(plan.stairs.iter().map(|stair| (stair.at, stair.terrain)));
        let shut = |open| if open == kinds.door { kinds.locked_door } else { kinds.floor };
        self.change_terrain(ways.map(|(at, open)| (at, if is_shut { shut(open) } else { open })).collect::<Vec<_>>());
    }

    /// A secret door whose wall has just been broken becomes a door like any other.
    pub(super) fn show_broken_doors(&mut self) {
        let is_broken =
            |door: &dungeon::Door| door.is_secret && self.room.tiles[door.at].terrain == self.rules.terrain.floor;
        if self.plan().is_some_and(|plan| plan.doors.iter().any(is_broken)) {
            self.emit(Event::SecretFound);
            self.set_doors();
        }
    }

    pub(super) fn beat_room(&mut self) {
        self.still_traps();
        let Some(progress) = &mut self.progress else { return };
        progress.visit().is_beaten = true;
        let (spoils, reward) =
            (progress.plan().spoils, progress.here().reward.filter(|_| progress.plan().kind.is_last()));
        if progress.plan().kind.is_last() {
            let floor = progress.here().number;
            self.count_the_floor(floor);
        }
        if spoils.wins {
            return self.win(Ending::Conquered);
        }
        if spoils.ends_a_split {
            self.split();
        }
        if let Some(reward) = reward {
            self.belt.ingredients.push(reward);
            self.emit(Event::Found(reward));
        }
        self.room.prizes.extend(spoils.chest.then_some((self.room.tiles.middle() + CHEST, Prize::Charms)));
    }

    fn split(&mut self) {
        if let Some(progress) = &mut self.progress {
            progress.splits.push(self.now);
        }
    }

    pub(super) fn win(&mut self, ending: Ending) {
        self.split();
        self.outcome = Some(Outcome::Won(ending));
    }
}
