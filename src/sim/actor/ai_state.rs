//! What an actor that decides for itself keeps from tick to tick. `sim::ai` does the deciding.

use super::{Actor, ActorId, Controller};
use crate::grid::{Dir, Point};
use crate::rng::Stream;
use crate::rules::{Move, MoveId, Rules, Species, Tick};

#[derive(Clone, Debug)]
pub(in crate::sim) struct AiState {
    pub dice: Stream,
    pub wind_up: Option<WindUp>,
    /// The move that follows the last without a draw.
    pub queued: Option<MoveId>,
    /// For each of its moves.
    pub usage: Vec<Usage>,
    pub resting_until: Tick,
    /// An ally with nobody to fight has a hero for its target, and follows them.
    pub target: ActorId,
    /// Where it believes its target to be.
    pub last_seen: Point,
    pub circles_clockwise: bool,
    /// When its guard arc can next turn.
    pub next_turn: Tick,
}

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::sim) struct Usage {
    pub ready: Tick,
    pub times: i32,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::sim) struct WindUp {
    pub with: MoveId,
    /// When its next stroke falls.
    pub lands: Tick,
    pub course: Course,
    pub is_feint: bool,
}

/// What a move settled on when it was marked, besides its tiles.
#[derive(Clone, Copy, Debug)]
pub(in crate::sim) enum Course {
    Stay,
    Rush { dir: Dir, steps: usize, into_stone: bool },
    Towards(Point),
}

impl AiState {
    pub fn new(species: &Species, mut dice: Stream, target: &Actor) -> Self {
        Self {
            circles_clockwise: dice.chance(50),
            dice,
            wind_up: None,
            queued: None,
            usage: vec![Usage::default(); species.moves.len()],
            resting_until: Tick(0),
            target: target.id,
            last_seen: target.body.at,
            next_turn: Tick(0),
        }
    }

    pub fn forget_moves(&mut self, for_those_of: &Species) {
        (self.queued, self.usage) = (None, vec![Usage::default(); for_those_of.moves.len()]);
    }
}

impl Actor {
    pub(in crate::sim) fn ai(&self) -> Option<&AiState> {
        match &self.controller {
            Controller::Ai(ai) => Some(ai),
            Controller::Hero | Controller::Script(_) => None,
        }
    }

    pub(in crate::sim) fn ai_mut(&mut self) -> Option<&mut AiState> {
        match &mut self.controller {
            Controller::Ai(ai) => Some(ai),
            Controller::Hero | Controller::Script(_) => None,
        }
    }

    pub(in crate::sim) fn wind_up(&self) -> Option<WindUp> {
        self.ai()?.wind_up
    }

    pub(in crate::sim) fn move_in_hand<'a>(&self, rules: &'a Rules) -> Option<&'a Move> {
        Some(&rules.bestiary[self.kind][self.wind_up()?.with])
    }

    pub(in crate::sim) fn rest_until(&mut self, until: Tick) {
        self.free_at = until;
        if let Some(ai) = self.ai_mut() {
            ai.resting_until = until;
        }
    }
}
