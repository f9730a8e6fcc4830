//! Enemies and allies that think for themselves. Each chooses a move from its data, marks it, lands it and recovers; between
//! moves it roams as its gait says.

mod aim;
mod choose;
mod land;
mod roam;
mod routes;

pub(super) use routes::Routes;

use super::actor::{Actor, ActorId, Controller};
use super::event::Event;
use super::world::World;
use crate::grid::{Dir, Point};
use crate::rng::{StableHash, Stream};
use crate::rules::{Class, Move, MoveId, Species, Tick};

#[derive(Clone, Debug)]
pub(super) struct Ai {
    dice: Stream,
    wind_up: Option<WindUp>,
    /// The move that follows the last without a draw.
    queued: Option<MoveId>,
    /// For each of its moves.
    usage: Vec<Usage>,
    resting_until: Tick,
    /// Whom it is after. An ally with nobody to fight follows the player.
    quarry: ActorId,
    /// Where it believes them to be.
    last_seen: Point,
    circles_clockwise: bool,
    /// When its guard arc can next turn.
    next_turn: Tick,
}

#[derive(Clone, Copy, Debug, Default)]
struct Usage {
    ready: Tick,
    times: i32,
}

#[derive(Clone, Copy, Debug)]
struct WindUp {
    with: MoveId,
    /// When its next stroke falls.
    lands: Tick,
    course: Course,
    is_feint: bool,
}

/// What a move settled on when it was marked, besides its tiles.
#[derive(Clone, Copy, Debug)]
enum Course {
    Stay,
    Rush { dir: Dir, steps: usize, into_stone: bool },
    Towards(Point),
}

/// What an enemy can be seen to be doing. A feint looks like the real thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    WindingUp { with: MoveId, lands: Tick },
    Resting,
    Searching,
    Roaming,
}

impl Ai {
    pub fn new(species: &Species, mut dice: Stream, player: Point) -> Self {
        Self {
            circles_clockwise: dice.chance(50),
            dice,
            wind_up: None,
            queued: None,
            usage: vec![Usage::default(); species.moves.len()],
            resting_until: Tick(0),
            last_seen: player,
            quarry: ActorId::PLAYER,
            next_turn: Tick(0),
        }
    }

    pub fn lands_on(&self, tick: Tick) -> bool {
        self.wind_up.is_some_and(|wind_up| wind_up.lands == tick)
    }

    pub fn add_to(&self, hash: &mut StableHash) {
        hash.number(self.dice.peek() as i64);
        hash.number(self.wind_up.map_or(0, |wind_up| wind_up.lands.0));
    }
}

impl World {
    fn ai(&self, id: ActorId) -> Option<&Ai> {
        match &self[id].controller {
            Controller::Ai(ai) => Some(ai),
            Controller::Player | Controller::Script(_) => None,
        }
    }

    pub(super) fn has_ai(&self, id: ActorId) -> bool {
        self.ai(id).is_some()
    }

    fn ai_mut(&mut self, id: ActorId) -> Option<&mut Ai> {
        match &mut self.actor(id).controller {
            Controller::Ai(ai) => Some(ai),
            Controller::Player | Controller::Script(_) => None,
        }
    }

    fn quarry(&self, id: ActorId) -> &Actor {
        &self[self.ai(id).map_or(ActorId::PLAYER, |ai| ai.quarry)]
    }

    fn move_in_hand(&self, id: ActorId) -> Option<&Move> {
        Some(&self.rules.bestiary[self[id].kind][self.ai(id)?.wind_up?.with])
    }

    pub(super) fn class_of_wind_up(&self, id: ActorId) -> Option<Class> {
        self.move_in_hand(id).map(|in_hand| in_hand.class)
    }

    pub(super) fn intent(&self, id: ActorId) -> Option<Intent> {
        let ai = self.ai(id)?;
        Some(match ai.wind_up {
            Some(WindUp { with, lands, .. }) => Intent::WindingUp { with, lands },
            None if self.now < ai.resting_until => Intent::Resting,
            None if self.fog_hides_quarry_from(id) => Intent::Searching,
            None => Intent::Roaming,
        })
    }

    /// Withdraws an actor's marks. Returns whether it was winding up.
    fn call_off(&mut self, id: ActorId) -> bool {
        let was_winding_up = self.ai_mut(id).and_then(|ai| ai.wind_up.take()).is_some();
        if was_winding_up {
            self.room.marks.retain(|mark| !mark.is_held_by(id));
        }
        was_winding_up
    }

    pub(super) fn call_off_the_dead(&mut self) {
        for id in self.ids() {
            if !self[id].is_alive() {
                self.call_off(id);
            }
        }
    }

    pub(super) fn interrupt(&mut self, id: ActorId) {
        if self.call_off(id) {
            self.emit(Event::Interrupted { actor: id });
            self.rest(id, self.now + self.rules.combat.busy.interrupted);
        }
    }

    pub(super) fn interrupt_if_disabled(&mut self, id: ActorId) {
        if self.move_in_hand(id).is_some_and(|in_hand| !self.is_able_to(id, in_hand)) {
            self.interrupt(id);
        }
    }

    /// Those who keep their distance pause when hit, or a blade could never catch them twice.
    pub(super) fn flinch(&mut self, id: ActorId) {
        if self.ai(id).is_some_and(|ai| ai.wind_up.is_none()) {
            let until = self.now + self.rules.bestiary[self[id].kind].flinch;
            self.actor(id).free_at = self[id].free_at.max(until);
        }
    }

    fn rest(&mut self, id: ActorId, until: Tick) {
        self.actor(id).free_at = until;
        if let Some(ai) = self.ai_mut(id) {
            ai.resting_until = until;
        }
    }

    fn fog_hides_quarry_from(&self, id: ActorId) -> bool {
        let quarry = self.quarry(id).body.nearest_to(self[id].body.at);
        crate::grid::line(self[id].body.nearest_to(quarry), quarry).any(|tile| self.is_foggy(tile))
    }

    fn sees_quarry(&self, id: ActorId) -> bool {
        let quarry = self.quarry(id).body.nearest_to(self[id].body.at);
        self.in_the_open(self[id].body.nearest_to(quarry), quarry) && !self.fog_hides_quarry_from(id)
    }
}
