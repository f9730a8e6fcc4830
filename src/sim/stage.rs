//! A world of one room with a cast placed by hand, for scenarios and puzzles.

use std::sync::Arc;

use super::actor::{ActorId, Brain, Side};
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

pub struct Stage {
    pub setup: Setup,
    pub tiles: Grid<Tile>,
    /// The player first.
    pub cast: Vec<Part>,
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
pub struct Part {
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

impl Stage {
    pub fn plain(tiles: Grid<Tile>, cast: Vec<Part>) -> Self {
        Self {
            setup: Setup::new(1.into()),
            tiles,
            cast,
            belt: [None; _],
            ingredients: Element::ALL.to_vec(),
            healing: None,
            charms: Vec::new(),
            orb: None,
            goal: None,
        }
    }
}

impl Part {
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
    pub fn staged(rules: Arc<Rules>, stage: Stage) -> Result<Self, (usize, Passage)> {
        let start = stage.cast.first().map(|player| player.at).filter(|&at| stage.tiles.contains(at));
        let (start, belt) = (start.ok_or((0, Passage::Solid))?, Belt::new(&rules, stage.belt, &stage.ingredients));
        let mut world = Self::with_room(rules, stage.setup, belt, stage.tiles, start);
        for (number, part) in stage.cast.into_iter().enumerate() {
            let body = Square { at: part.at, size: world.rules.bestiary[part.kind].size };
            let player = Some(ActorId::PLAYER).filter(|_| number == 0);
            let footing = world.footing_for(player, body);
            if footing > Passage::Pit {
                return Err((number, footing));
            }
            let id = player.unwrap_or_else(|| world.add_actor(part.kind, part.at, part.side));
            world.cast(id, part);
            if footing == Passage::Pit && !world[id].is_airborne(&world.rules) {
                return Err((number, footing));
            }
        }
        world.note_nature();
        stage.charms.into_iter().for_each(|charm| world.take_charm(charm));
        world.belt.healing = stage.healing.unwrap_or(world.belt.healing);
        world.orb =
            stage.orb.map(|at| Orb::new(if at == start { OrbState::InHand } else { OrbState::Resting }, at, Tick(0)));
        world.goal = stage.goal;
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

    fn cast(&mut self, id: ActorId, mut part: Part) {
        part.statuses.sort_unstable();
        part.statuses.dedup();
        let statuses = part.statuses.iter().map(|&status| Held::new(self.rules.chemistry.usual_dose(status), Tick(0)));
        self.actor(id).statuses = statuses.collect();
        self.vary(id, part.affix, part.modifier);
        let actor = self.actor(id);
        actor.facing = part.facing.unwrap_or(actor.facing);
        actor.health = part.health.unwrap_or(actor.health);
        actor.full_health = actor.full_health.max(actor.health);
        actor.attack = part.attack.unwrap_or(actor.attack);
        actor.defense = part.defense.unwrap_or(actor.defense);
        actor.speed = part.speed.unwrap_or(actor.speed);
        if let Some(script) = part.script.filter(|_| id != ActorId::PLAYER) {
            actor.brain = Brain::Script(script.into());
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
