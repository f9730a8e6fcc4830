//! The statuses that an actor holds, and what they let it do.

use super::{Actor, ActorId};
use crate::rules::{
    Class, FASTEST, Move, Percent, Potion, Reaction, ReactionId, Rules, Status, StatusApplication, StatusRule, Terrain,
    Tick, Ticks, Zone,
};

#[derive(Clone, Copy, Debug)]
pub struct Held {
    pub status: Status,
    /// Its damage falls at whole periods from this tick.
    pub since: Tick,
    /// It is lost late in this tick, after dealing its damage.
    pub ends: Tick,
    /// It refuses hits.
    pub armours: bool,
    /// What a neighbour gets by landing a hit, if this was drunk.
    pub(in crate::sim) catching: Option<StatusApplication>,
    /// The hero whose hit last brought it.
    pub(in crate::sim) giver: Option<ActorId>,
}

impl Held {
    pub(in crate::sim) fn new(StatusApplication { status, lasts }: StatusApplication, since: Tick) -> Self {
        Self { status, since, ends: since + lasts, armours: false, catching: None, giver: None }
    }
}

/// Something that gives a status to whoever stands in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sim) enum Underfoot {
    Terrain(Terrain),
    Zone { zone: Zone, ends: Tick, brew: Option<Potion> },
}

/// What an actor is standing in, and when that next takes effect.
#[derive(Clone, Copy, Debug)]
pub(in crate::sim) struct Footing {
    pub what: Underfoot,
    pub next: Tick,
}

impl Actor {
    pub fn has(&self, status: Status) -> bool {
        self.statuses.iter().any(|held| held.status == status)
    }

    pub(in crate::sim) fn stand_on_bare_ground(&mut self) {
        self.stood_on = self.body.middle();
        self.footing.clear();
    }

    pub(in crate::sim) fn effects<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = &'a StatusRule> {
        self.statuses.iter().map(|held| rules.status(held.status))
    }

    /// The status, if any, that has some effect.
    pub(in crate::sim) fn status_that(&self, rules: &Rules, effect: impl Fn(&StatusRule) -> bool) -> Option<Status> {
        self.statuses.iter().map(|held| held.status).find(|&status| effect(rules.status(status)))
    }

    pub fn may_attack(&self, rules: &Rules) -> bool {
        !self.effects(rules).any(|effect| effect.stops_attacks)
    }

    pub fn may_move(&self, rules: &Rules) -> bool {
        !self.effects(rules).any(|effect| effect.movement.0 == 0)
    }

    /// Whether its statuses allow one of its moves. This must hold all through the wind-up.
    pub(in crate::sim) fn is_able_to(&self, rules: &Rules, candidate: &Move) -> bool {
        let is_hostile = matches!(candidate.class, Class::Attack | Class::Debuff) || candidate.shape.aids_its_side();
        !self.effects(rules).any(|effect| effect.stops_everything)
            && (!is_hostile || self.may_attack(rules))
            && (!candidate.shape.moves_the_body() || self.may_move(rules))
            && !candidate.test.lacks.iter().any(|&status| self.has(status))
    }

    pub(in crate::sim) fn is_anchored(&self, rules: &Rules) -> bool {
        self.effects(rules).any(|effect| effect.anchors)
    }

    pub(in crate::sim) fn is_flying(&self, rules: &Rules) -> bool {
        rules.bestiary[self.kind].flies && !self.is_anchored(rules)
    }

    pub fn is_airborne(&self, rules: &Rules) -> bool {
        self.is_flying(rules) || self.effects(rules).any(|effect| effect.lifts)
    }

    /// Its Speed on a tick, after the statuses that will still be on it then. None if it cannot move.
    pub fn pace_on(&self, rules: &Rules, tick: Tick) -> Option<i32> {
        let still_on = self.statuses.iter().filter(|held| held.ends >= tick);
        let (mut speed, mut scale) = (self.speed as u128, 1u128);
        for by in still_on.map(|held| rules.status(held.status).movement).filter(|&by| by != Percent::WHOLE) {
            (speed, scale) = (speed.saturating_mul(by.0 as u128), scale.saturating_mul(Percent::WHOLE.0 as u128));
        }
        (speed > 0).then(|| (speed / scale).clamp(1, FASTEST as u128) as i32)
    }

    /// Its place in the order of a tick: the highest moves first.
    pub(in crate::sim) fn initiative_on(&self, rules: &Rules, tick: Tick) -> i32 {
        self.pace_on(rules, tick).unwrap_or(1)
    }

    /// How long a strike, throw or wind-up takes if it is begun now.
    pub fn attack_time(&self, rules: &Rules, usual: Ticks) -> Ticks {
        self.effects(rules).fold(usual, |time, effect| time * effect.attack_time).max(Ticks::ONE)
    }

    /// What receiving a status would set off.
    pub(in crate::sim) fn reactions_to<'a>(
        &self,
        rules: &'a Rules,
        status: Status,
    ) -> impl Iterator<Item = (ReactionId, &'a Reaction)> {
        rules.chemistry.reactions().filter(move |(_, reaction)| {
            reaction.receives == status && (self.has(reaction.has) || reaction.or_flying && self.is_flying(rules))
        })
    }
}
