//! Anything with a body. The player and the enemies are one type under one set of rules.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use super::ai::Ai;
use super::command::Command;
use super::status::Held;
use super::world::World;
use super::zones::Footing;
use crate::grid::{Dir, Point, Square};
use crate::rules::{FASTEST, Kind, Percent, Potion, Rules, Stat, Status, StatusRule, Tick, Ticks, VariantId};

/// A place in the room's list of actors, where the dead keep theirs until the player leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ActorId(pub(super) u16);

impl ActorId {
    pub const PLAYER: Self = Self(0);

    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Player,
    Enemy,
}

#[derive(Clone, Debug)]
pub(super) enum Controller {
    Player,
    Script(VecDeque<Command>),
    Ai(Box<Ai>),
}

#[derive(Clone, Copy, Debug)]
pub struct Coating {
    pub potion: Potion,
    pub ends: Tick,
}

#[derive(Clone, Debug)]
pub struct Actor {
    pub id: ActorId,
    pub kind: Kind,
    pub side: Side,
    pub body: Square,
    pub facing: Dir,
    pub health: i32,
    pub full_health: i32,
    pub attack: i32,
    pub defense: i32,
    pub speed: i32,
    pub statuses: Vec<Held>,
    pub free_at: Tick,
    pub roll_ready: Tick,
    pub rolling_until: Tick,
    pub in_second_phase: bool,
    /// Each refuses one hit.
    pub shields: i32,
    /// With one it is an elite.
    pub affix: Option<VariantId>,
    /// Its wave's.
    pub modifier: Option<VariantId>,
    /// Of what its kind and variants score.
    pub(super) worth: Percent,
    /// Since when it has been far outside the view.
    pub(super) strayed: Option<Tick>,
    pub(super) coating: Option<Coating>,
    /// What was left over when its last step was rounded down to whole ticks.
    pub(super) carry: i32,
    pub(super) immune_until: Tick,
    pub(super) respite_until: Tick,
    pub(super) returns_at: Option<Tick>,
    pub(super) footing: Vec<Footing>,
    pub(super) drops_healing: bool,
    /// The encounter level that it was toughened for.
    pub(super) level: Option<i32>,
    /// It has been raised from the dead, or is what was raised.
    pub(super) is_spent: bool,
    pub(super) controller: Controller,
}

impl Actor {
    pub(super) fn new(rules: &Rules, id: ActorId, kind: Kind, at: Point, controller: Controller) -> Self {
        let species = &rules.bestiary[kind];
        let (side, facing) = if id == ActorId::PLAYER { (Side::Player, Dir::E) } else { (Side::Enemy, Dir::W) };
        Self {
            id,
            kind,
            side,
            body: Square { at, size: species.size },
            facing,
            health: species.health.0,
            full_health: species.health.0,
            attack: species.attack.0,
            defense: species.defense.0,
            speed: species.speed.0,
            statuses: Vec::new(),
            free_at: Tick(0),
            roll_ready: Tick(0),
            rolling_until: Tick(0),
            in_second_phase: false,
            shields: 0,
            affix: None,
            modifier: None,
            worth: Percent::WHOLE,
            strayed: None,
            coating: None,
            carry: 0,
            immune_until: Tick(0),
            respite_until: Tick(0),
            returns_at: None,
            footing: Vec::new(),
            drops_healing: false,
            level: None,
            is_spent: false,
            controller,
        }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    pub fn is_an_ally(&self) -> bool {
        self.side == Side::Player && self.id != ActorId::PLAYER
    }

    pub fn stat(&self, stat: Stat) -> i32 {
        match stat {
            Stat::Attack => self.attack,
            Stat::Defense => self.defense,
            Stat::Speed => self.speed,
            Stat::Health => self.full_health,
        }
    }

    pub fn variants(&self) -> impl Iterator<Item = VariantId> + use<> {
        self.affix.into_iter().chain(self.modifier)
    }

    /// Whether its guard arc covers a side. Whoever may not attack cannot hold a guard up either.
    pub fn guards(&self, rules: &Rules, side: Dir) -> bool {
        let has_a_guard = rules.bestiary[self.kind].turns_every.is_some() && self.may_attack(rules);
        has_a_guard && [-1, 0, 1].into_iter().any(|turn| self.facing.turned(turn) == side)
    }

    pub fn has(&self, status: Status) -> bool {
        self.statuses.iter().any(|held| held.status == status)
    }

    pub fn coating(&self, now: Tick) -> Option<Coating> {
        self.coating.filter(|coating| now < coating.ends)
    }

    fn effects<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = &'a StatusRule> {
        self.statuses.iter().map(|held| rules.status(held.status))
    }

    /// The status, if any, that has some effect.
    pub(super) fn status_that(&self, rules: &Rules, effect: impl Fn(&StatusRule) -> bool) -> Option<Status> {
        self.statuses.iter().map(|held| held.status).find(|&status| effect(rules.status(status)))
    }

    pub fn may_attack(&self, rules: &Rules) -> bool {
        !self.effects(rules).any(|effect| effect.stops_attacks)
    }

    pub fn may_move(&self, rules: &Rules) -> bool {
        !self.effects(rules).any(|effect| effect.movement.0 == 0)
    }

    pub(super) fn is_anchored(&self, rules: &Rules) -> bool {
        self.effects(rules).any(|effect| effect.anchors)
    }

    pub(super) fn is_flying(&self, rules: &Rules) -> bool {
        rules.bestiary[self.kind].flies && !self.is_anchored(rules)
    }

    pub fn is_airborne(&self, rules: &Rules) -> bool {
        self.is_flying(rules) || self.effects(rules).any(|effect| effect.lifts)
    }

    /// Its Speed on a tick, after the statuses that will still be on it then. None if it cannot move.
    pub fn pace_on(&self, rules: &Rules, tick: Tick) -> Option<i32> {
        let (mut speed, mut scale) = (i128::from(self.speed), 1);
        for held in self.statuses.iter().filter(|held| held.ends >= tick) {
            speed *= i128::from(rules.status(held.status).movement.0);
            scale *= i128::from(Percent::WHOLE.0);
        }
        (speed > 0).then(|| (speed / scale).clamp(1, FASTEST.into()) as i32)
    }

    /// Its place in the order of a tick: the highest moves first.
    pub(super) fn initiative_on(&self, rules: &Rules, tick: Tick) -> i32 {
        self.pace_on(rules, tick).unwrap_or(1)
    }

    /// How long a strike, throw or wind-up takes if it is begun now.
    pub fn attack_time(&self, rules: &Rules, usual: Ticks) -> Ticks {
        self.effects(rules).fold(usual, |time, effect| time * effect.attack_time).max(Ticks::ONE)
    }
}

/// How long a step takes, and the remainder that is carried to the next.
pub(super) fn step_time(pace: i32, carry: i32) -> (Ticks, i32) {
    // A remainder earned at a higher Speed must not turn into whole ticks at a lower one.
    let distance = FASTEST + carry.min(pace - 1);
    (Ticks((distance / pace) as u32), distance % pace)
}

impl Index<ActorId> for World {
    type Output = Actor;
    fn index(&self, id: ActorId) -> &Actor {
        &self.actors[id.index()]
    }
}

impl World {
    pub(super) fn actor(&mut self, id: ActorId) -> &mut Actor {
        self.actors.index_mut(id.index())
    }
}
