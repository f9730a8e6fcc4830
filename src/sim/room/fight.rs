//! A fight from locked doors to open ones: its waves, and who is on the way in.

use super::Room;
use crate::dungeon::{Spawn, Wave};
use crate::grid::{Point, Square};
use crate::rules::{Percent, Score, Tick, VariantId};
use crate::sim::actor::ActorId;

#[derive(Clone, Debug, Default)]
pub(in crate::sim) struct Fight {
    waves: Vec<Wave>,
    /// How many waves have been called.
    called: usize,
    is_on: bool,
    arrivals: Vec<Arrival>,
    stake: Stake,
    scores: bool,
    paid_for_time: i32,
}

/// What a fight is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::sim) enum Stake {
    #[default]
    Nothing,
    Room,
    /// What was in the sarcophagus on this tile.
    Hoard(Point),
    Garrison,
    Ambush,
    Gravekeeper,
}

/// Marked tiles on which someone is about to come in.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    pub body: Square,
    pub due: Tick,
    pub(in crate::sim) who: Entrant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sim) enum Entrant {
    New {
        spawn: Spawn,
        modifier: Option<VariantId>,
        worth: Percent,
    },
    /// One of the dead, got up again.
    Raised(Spawn),
    /// One that was left far behind.
    Stray(ActorId),
}

impl Fight {
    pub fn new(waves: Vec<Wave>, stake: Stake, scores: bool) -> Self {
        Self { waves, is_on: true, stake, scores, ..Self::default() }
    }

    pub fn is_on(&self) -> bool {
        self.is_on
    }

    pub fn stake(&self) -> Stake {
        self.stake
    }

    pub fn scores(&self) -> bool {
        self.scores
    }

    pub fn waves(&self) -> &[Wave] {
        &self.waves
    }

    pub fn waves_called(&self) -> usize {
        self.called
    }

    /// Of the wave that was called last.
    pub fn modifier(&self) -> Option<VariantId> {
        self.waves.get(self.called.checked_sub(1)?).filter(|_| self.is_on)?.modifier
    }

    /// With its number, from 0. None once all have been called.
    pub fn next_wave(&mut self) -> Option<(usize, Wave)> {
        let next = (self.called, self.waves.get(self.called)?.clone());
        self.called += 1;
        Some(next)
    }

    pub fn arrivals(&self) -> &[Arrival] {
        &self.arrivals
    }

    pub fn take_arrivals_due(&mut self, now: Tick) -> Vec<Arrival> {
        self.arrivals.extract_if(.., |arrival| arrival.due <= now).collect()
    }

    pub fn hasten_arrivals(&mut self, to: Tick) {
        for arrival in &mut self.arrivals {
            arrival.due = to;
        }
    }

    /// How many there were in the wave that was called last.
    pub fn size_of_the_wave(&self) -> usize {
        self.called.checked_sub(1).and_then(|last| self.waves.get(last)).map_or(0, |wave| wave.spawns.len())
    }

    pub fn cancel_arrivals(&mut self) {
        self.arrivals.clear();
    }

    /// No more waves come, and nothing is won.
    pub fn call_off(&mut self) {
        (self.stake, self.called) = (Stake::Nothing, self.waves.len());
    }

    pub fn end(&mut self) -> Stake {
        self.is_on = false;
        std::mem::take(&mut self.stake)
    }

    /// The points for one more second of it.
    pub fn pay_for_a_second(&mut self, rule: &Score) -> i32 {
        let points =
            if self.is_on && self.scores { rule.a_second.min(rule.most_for_time - self.paid_for_time) } else { 0 };
        self.paid_for_time += points;
        points
    }
}

impl Room {
    pub fn fight(&self) -> &Fight {
        &self.fight
    }

    pub fn fight_mut(&mut self) -> &mut Fight {
        &mut self.fight
    }

    /// Marks an arrival at the first of some places that has room for it.
    pub fn call(&mut self, who: Entrant, places: impl IntoIterator<Item = Point>, now: Tick) {
        let size = match who {
            Entrant::New { .. } | Entrant::Raised(_) if self.is_full() => return,
            Entrant::New { spawn, .. } | Entrant::Raised(spawn) => self.rules.bestiary[spawn.kind].size,
            Entrant::Stray(id) => self[id].body.size,
        };
        let is_vacant = |&body: &Square| {
            self.is_clear_for(None, body) && self.fight.arrivals.iter().all(|other| other.body.gap_to(body) > 1)
        };
        if let Some(body) = places.into_iter().map(|at| Square { at, size }).find(is_vacant) {
            self.fight.arrivals.push(Arrival { body, due: now + self.rules.combat.waves.warning, who });
        }
    }

    /// As near to a body as they can come without crowding a hero. Of equal tiles, the earlier in `tiles` is taken.
    pub fn call_beside(&mut self, body: Square, who: Entrant, count: usize, mut tiles: Vec<Point>, now: Tick) {
        let rule = &self.rules.combat.waves;
        tiles.sort_by_cached_key(|&at| {
            let is_crowding = self.gap_to_a_hero(Square::tile(at)) < rule.summoned_nearest.0;
            (is_crowding, body.gap_to(Square::tile(at)).max(rule.summoned_beside.0))
        });
        for _ in 0..count {
            self.call(who, tiles.iter().copied(), now);
        }
    }
}
