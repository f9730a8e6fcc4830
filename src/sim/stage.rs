//! A world of one room with a cast placed by hand, for scenarios.

use std::sync::Arc;

use super::actor::{ActorId, Brain};
use super::belt::Belt;
use super::command::Command;
use super::room::Passage;
use super::status::Held;
use super::world::World;
use crate::dungeon::Setup;
use crate::grid::{Grid, Point, Square};
use crate::rules::{BELT_SLOTS, Element, Kind, Potion, Rules, Status, Tick, Tile, Word};

pub struct Stage {
    pub setup: Setup,
    pub tiles: Grid<Tile>,
    pub belt: [Option<Potion>; BELT_SLOTS],
    /// The player first.
    pub cast: Vec<Part>,
}

/// One actor's place on a stage, and how it differs from the rest of its kind.
pub struct Part {
    pub kind: Kind,
    pub at: Point,
    pub health: Option<i32>,
    pub attack: Option<i32>,
    pub defense: Option<i32>,
    pub speed: Option<i32>,
    pub statuses: Vec<Status>,
    /// An enemy with a script has no mind of its own.
    pub script: Option<Vec<Command>>,
}

impl World {
    /// Fails with the number of the first of the cast who does not fit, and what is in the way.
    pub fn staged(rules: Arc<Rules>, stage: Stage) -> Result<Self, (usize, Passage)> {
        let start = stage.cast.first().map(|player| player.at).filter(|&at| stage.tiles.contains(at));
        let belt = Belt::new(&rules, stage.belt, Element::ALL);
        let mut world = Self::with_room(rules, stage.setup, belt, stage.tiles, start.ok_or((0, Passage::Solid))?);
        for (number, part) in stage.cast.into_iter().enumerate() {
            let body = Square { at: part.at, size: world.rules.bestiary[part.kind].size };
            let player = Some(ActorId::PLAYER).filter(|_| number == 0);
            let footing = world.footing_for(player, body);
            if footing > Passage::Pit {
                return Err((number, footing));
            }
            let id = player.unwrap_or_else(|| world.add_enemy(part.kind, part.at));
            world.cast(id, part);
            if footing == Passage::Pit && !world[id].is_airborne(&world.rules) {
                return Err((number, footing));
            }
        }
        Ok(world)
    }

    fn cast(&mut self, id: ActorId, mut part: Part) {
        part.statuses.sort_unstable();
        part.statuses.dedup();
        let statuses = part.statuses.iter().map(|&status| Held::new(self.rules.chemistry.usual_dose(status), Tick(0)));
        self.actor(id).statuses = statuses.collect();
        let actor = self.actor(id);
        actor.health = part.health.unwrap_or(actor.health);
        actor.full_health = actor.full_health.max(actor.health);
        actor.attack = part.attack.unwrap_or(actor.attack);
        actor.defense = part.defense.unwrap_or(actor.defense);
        actor.speed = part.speed.unwrap_or(actor.speed);
        if let Some(script) = part.script.filter(|_| id != ActorId::PLAYER) {
            actor.brain = Brain::Script(script.into());
        }
    }
}
