//! A world of one room with a cast placed by hand, for scenarios and puzzles.

use std::sync::Arc;

use super::actor::{ActorId, Controller, Side};
use super::belt::Belt;
use super::command::Command;
use super::event::Source;
use super::orb::{Orb, OrbState};
use super::room::Passage;
use super::status::Held;
use super::world::{Ending, Outcome, World};
use crate::dungeon::Setup;
use crate::grid::{Dir, Grid, Point, Square};
use crate::rules::{
    BELT_SLOTS, CharmId, Element, Kind, Pair, Potion, Rules, Status, Tick, Ticks, Tile, VariantId, Word, words,
};

pub struct FixedRoom {
    pub setup: Setup,
    pub tiles: Grid<Tile>,
    /// The player first.
    pub actors: Vec<Placement>,
    pub belt: [Option<Potion>; BELT_SLOTS],
    pub ingredients: Vec<Element>,
    pub healing: Option<i32>,
    pub charms: Vec<CharmId>,
    /// On the player's own tile it is in hand.
    pub orb: Option<Point>,
    pub goal: Option<Goal>,
}

words! {
    Task, "goal":
    Reach = "reach", Clear = "clear", Survive = "survive",
}

/// What ends a staged world with a win: reaching the stairs or killing everyone in time, or outlasting the time.
#[derive(Clone, Copy, Debug, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub to: Task,
    pub within: Option<Ticks>,
}

/// One actor's place on a stage, and how it differs from the rest of its kind.
pub struct Placement {
    pub kind: Kind,
    pub side: Side,
    pub at: Point,
    pub facing: Option<Dir>,
    pub affix: Option<VariantId>,
    pub modifier: Option<VariantId>,
    pub health: Option<i32>,
    pub attack: Option<i32>,
    pub defense: Option<i32>,
    pub speed: Option<i32>,
    pub statuses: Vec<Status>,
    /// An enemy with a script has no mind of its own.
    pub script: Option<Vec<Command>>,
}

impl FixedRoom {
    pub fn plain(tiles: Grid<Tile>, actors: Vec<Placement>) -> Self {
        Self {
            setup: Setup::new(1.into()),
            tiles,
            actors,
            belt: [None; _],
            ingredients: Element::ALL.to_vec(),
            healing: None,
            charms: Vec::new(),
            orb: None,
            goal: None,
        }
    }
}

impl Placement {
    pub fn plain(kind: Kind, at: Point) -> Self {
        let (facing, affix, modifier, health, attack, defense, speed) = Default::default();
        Self {
            kind,
            side: Side::Enemy,
            at,
            facing,
            affix,
            modifier,
            health,
            attack,
            defense,
            speed,
            statuses: Vec::new(),
            script: None,
        }
    }
}

impl World {
    /// Fails with the number of the first of the cast who does not fit, and what is in the way.
    pub fn in_fixed_room(rules: Arc<Rules>, room: FixedRoom) -> Result<Self, (usize, Passage)> {
        let start = room.actors.first().map(|player| player.at).filter(|&at| room.tiles.contains(at));
        let (start, belt) = (start.ok_or((0, Passage::Solid))?, Belt::new(&rules, room.belt, &room.ingredients));
        let mut world = Self::with_room(rules, room.setup, belt, room.tiles, start);
        for (number, placement) in room.actors.into_iter().enumerate() {
            let body = Square { at: placement.at, size: world.rules.bestiary[placement.kind].size };
            let player = Some(ActorId::PLAYER).filter(|_| number == 0);
            let footing = world.footing_for(player, body);
            if footing > Passage::Pit {
                return Err((number, footing));
            }
            let id = player.unwrap_or_else(|| world.add_actor(placement.kind, placement.at, placement.side));
            world.set_up(id, placement);
            if footing == Passage::Pit && !world[id].is_airborne(&world.rules) {
                return Err((number, footing));
            }
        }
        world.note_base_stats();
        room.charms.into_iter().for_each(|charm| world.take_charm(charm));
        world.belt.healing = room.healing.unwrap_or(world.belt.healing);
        world.orb =
            room.orb.map(|at| Orb::new(if at == start { OrbState::InHand } else { OrbState::Resting }, at, Tick(0)));
        world.goal = room.goal;
        world.start_timers(&world.room.tiles.points().collect::<Vec<_>>());
        Ok(world)
    }

    /// Hands the player of a staged world a starting belt and some ingredients. A run's own are never changed.
    pub fn equip(&mut self, start: Pair, ingredients: &[Element]) {
        if self.progress.is_none() {
            self.belt.potions = self.rules.alchemy.starting_belt(start).map_or([None; _], |belt| belt.map(Some));
            self.belt.ingredients = ingredients.to_vec();
        }
    }

    fn set_up(&mut self, id: ActorId, mut placement: Placement) {
        placement.statuses.sort_unstable();
        placement.statuses.dedup();
        let statuses =
            placement.statuses.iter().map(|&status| Held::new(self.rules.chemistry.usual_application(status), Tick(0)));
        self.actor(id).statuses = statuses.collect();
        self.vary(id, placement.affix, placement.modifier);
        let actor = self.actor(id);
        actor.facing = placement.facing.unwrap_or(actor.facing);
        actor.health = placement.health.unwrap_or(actor.health);
        actor.full_health = actor.full_health.max(actor.health);
        actor.attack = placement.attack.unwrap_or(actor.attack);
        actor.defense = placement.defense.unwrap_or(actor.defense);
        actor.speed = placement.speed.unwrap_or(actor.speed);
        if let Some(script) = placement.script.filter(|_| id != ActorId::PLAYER) {
            actor.controller = Controller::Script(script.into());
        }
    }

    pub(super) fn judge_goal(&mut self) {
        let Some(goal) = self.goal else { return };
        let is_late = goal.within.is_some_and(|within| Tick(0) + within <= self.now);
        let is_met = match goal.to {
            Task::Reach => self.room.tiles[self.player().body.at].terrain == self.rules.terrain.stairs,
            Task::Clear => self.living(Side::Enemy).next().is_none() && self.room.fight.arrivals.is_empty(),
            Task::Survive => is_late,
        };
        self.outcome =
            is_met.then_some(Outcome::Won(Ending::Escaped)).or(is_late.then_some(Outcome::Died(Source::Time)));
    }
}
