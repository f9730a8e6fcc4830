//! Potions, and children of potions, whose time has not come: mines, echoes, stills and the like.

use super::Room;
use crate::grid::{Dir, Point};
use crate::rules::Tick;
use crate::sim::actor::{ActorId, Dose};

#[derive(Clone, Copy, Debug)]
pub struct Waiting {
    pub dose: Dose,
    pub at: Point,
    pub(in crate::sim) heading: Dir,
    pub until: Until,
    pub then: Then,
    /// For how many ticks it has let someone's moment of immunity pass.
    pub(in crate::sim) deferred: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    Tick(Tick),
    /// A foe is beside it, once it is armed.
    Foe {
        armed: Tick,
    },
    /// An enemy has come in, with this id or a later one.
    Arrival {
        first: ActorId,
        latest: Tick,
    },
    /// Its owner's moment of immunity is no longer this one.
    Hurt {
        immune_until: Tick,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Then {
    Land,
    /// Wherever that body has got to.
    LandOn(ActorId),
    /// At the nearest foe.
    Throw,
    Strike,
    /// On its owner's tile, and again until this tick.
    Drip(Tick),
}

impl Waiting {
    /// Whether it is a mine or a still, and so can be seen.
    pub fn is_on_the_floor(&self) -> bool {
        matches!(self.until, Until::Foe { .. }) || self.then == Then::Throw
    }

    pub(in crate::sim) fn new(dose: Dose, at: Point, heading: Dir, until: Until, then: Then) -> Self {
        Self { dose, at, heading, until, then, deferred: 0 }
    }
}

impl Room {
    pub fn waiting(&self) -> &[Waiting] {
        &self.waiting
    }

    /// Past either limit it is dropped.
    pub fn add_waiting(&mut self, waiting: Waiting) {
        let limits = &self.rules.catalysts.stages;
        if waiting.dose.generation <= limits.generations.0 && self.waiting.len() < limits.most_waiting.0 as usize {
            self.waiting.push(waiting);
        }
    }

    pub fn take_waiting(&mut self) -> Vec<Waiting> {
        let room_for_them = Vec::with_capacity(self.waiting.len());
        std::mem::replace(&mut self.waiting, room_for_them)
    }
}
