//! Anything with a body. Heroes, allies and enemies are one type under one set of rules.

mod ai_state;
mod dose;
mod statuses;

use std::collections::VecDeque;

pub(super) use ai_state::{AiState, Course, WindUp};
pub use dose::Dose;
pub use statuses::Held;
pub(super) use statuses::{Footing, Underfoot};

use crate::grid::{Dir, Point, Square};
use crate::rules::{
    Bearer, Element, FASTEST, Growth, Kind, Pair, Percent, Rules, STRONGEST, Stat, TOUGHEST, Tick, Ticks, Variant,
    VariantId,
};
use crate::sim::command::Command;

/// A place in the room's list of actors. The heroes come first, and the dead keep their places until the room is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ActorId(pub(super) u16);

impl ActorId {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Player,
    Enemy,
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::Player { Self::Enemy } else { Self::Player }
    }
}

/// Where an actor's commands come from.
#[derive(Clone, Debug)]
pub(super) enum Controller {
    Hero,
    Script(VecDeque<Command>),
    Ai(Box<AiState>),
}

#[derive(Clone, Copy, Debug)]
pub struct Coating {
    pub dose: Dose,
    pub ends: Tick,
}

/// For a trigger that has a limit or a rest.
#[derive(Clone, Copy, Debug)]
pub(super) struct TriggerUse {
    bearer: Bearer,
    index: usize,
    pub times: i32,
    pub ready: Tick,
}

/// Outside the simulation there is only ever a shared reference to one.
#[derive(Clone, Debug)]
pub struct Actor {
    pub id: ActorId,
    pub kind: Kind,
    pub side: Side,
    /// Only `Room::place` moves it.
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
    /// A boss's, from 1.
    pub phase: i32,
    /// It has been left standing for so long that its Attack is rising.
    pub is_restless: bool,
    /// It takes nothing from these ingredients.
    pub proof: Option<Pair>,
    /// Each refuses one hit.
    pub shields: i32,
    /// With one it is an elite.
    pub affix: Option<VariantId>,
    pub(super) second_affix: Option<VariantId>,
    /// Its wave's.
    pub modifier: Option<VariantId>,
    /// Of what its kind and variants score.
    pub(super) worth: Percent,
    /// Since when it has been far outside the view.
    pub(super) strayed: Option<Tick>,
    pub(super) coating: Option<Coating>,
    /// What was left over when its last step was rounded down to whole ticks.
    pub(super) carry: i32,
    /// Its last roll has already refused a hit.
    pub(super) has_dodged: bool,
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
    /// When it came into this room.
    pub(super) arrived: Tick,
    pub(super) trigger_uses: Vec<TriggerUse>,
    /// The last potion with a catalyst or a parent to reach it, and when.
    pub(super) last_dose: Option<(Dose, Tick)>,
    pub(super) becomes: Option<Kind>,
    /// It fell, or fled with its boss.
    pub(super) left_no_body: bool,
    /// Where the ground last found it.
    pub(super) stood_on: Point,
    pub(super) stepped_at: Tick,
    /// Landed in a row, and when the last was made.
    pub(super) strikes: i32,
    pub(super) struck_at: Tick,
    /// No cloud hides it before this.
    pub(super) revealed_until: Tick,
    pub(super) times_held: i32,
}

impl Actor {
    pub(super) fn new(rules: &Rules, id: ActorId, kind: Kind, side: Side, at: Point, controller: Controller) -> Self {
        let species = &rules.bestiary[kind];
        Self {
            id,
            kind,
            side,
            body: Square { at, size: species.size },
            facing: if matches!(controller, Controller::Hero) { Dir::E } else { Dir::W },
            health: species.health.0,
            full_health: species.health.0,
            attack: species.attack.0,
            defense: species.defense.0,
            speed: species.speed.0,
            statuses: Vec::new(),
            free_at: Tick(0),
            roll_ready: Tick(0),
            rolling_until: Tick(0),
            phase: 1,
            proof: None,
            is_restless: false,
            shields: 0,
            affix: None,
            second_affix: None,
            modifier: None,
            worth: Percent::WHOLE,
            strayed: None,
            coating: None,
            carry: 0,
            has_dodged: false,
            immune_until: Tick(0),
            respite_until: Tick(0),
            returns_at: None,
            footing: Vec::new(),
            drops_healing: false,
            level: None,
            is_spent: false,
            controller,
            arrived: Tick(0),
            trigger_uses: Vec::new(),
            last_dose: None,
            becomes: None,
            left_no_body: false,
            stood_on: at,
            stepped_at: Tick(0),
            strikes: 0,
            struck_at: Tick(0),
            revealed_until: Tick(0),
            times_held: 0,
        }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// Whether it is dead for good, and there is nothing left to clear up. A boss's death goes on routing its side.
    pub(super) fn is_at_rest(&self, rules: &Rules) -> bool {
        !self.is_alive()
            && !self.is_a_hero()
            && !self.is_a_boss(rules)
            && self.returns_at.is_none()
            && self.wind_up().is_none()
            && self.statuses.is_empty()
            && self.stood_on == self.body.middle()
    }

    pub fn is_a_hero(&self) -> bool {
        matches!(self.controller, Controller::Hero)
    }

    pub fn stood_still_for(&self, now: Tick) -> Ticks {
        self.stepped_at.until(now)
    }

    pub fn is_an_ally(&self) -> bool {
        self.side == Side::Player && !self.is_a_hero()
    }

    pub fn is_an_enemy(&self) -> bool {
        self.side == Side::Enemy
    }

    pub fn is_a_boss(&self, rules: &Rules) -> bool {
        rules.bestiary[self.kind].boss.is_some()
    }

    pub fn stat(&self, stat: Stat) -> i32 {
        match stat {
            Stat::Attack => self.attack,
            Stat::Defense => self.defense,
            Stat::Speed => self.speed,
            Stat::Health => self.full_health,
        }
    }

    pub(super) fn has_variants(&self) -> bool {
        self.affix.is_some() || self.second_affix.is_some() || self.modifier.is_some()
    }

    pub fn variants(&self) -> impl Iterator<Item = VariantId> + use<> {
        [self.affix, self.second_affix, self.modifier].into_iter().flatten()
    }

    pub fn coating(&self, now: Tick) -> Option<Coating> {
        self.coating.filter(|coating| now < coating.ends)
    }

    pub fn is_proof_against(&self, element: Element) -> bool {
        self.proof.is_some_and(|pair| pair.elements().contains(&element))
    }

    pub(super) fn has_rolled_within(&self, ago: Ticks, now: Tick) -> bool {
        self.rolling_until > Tick(0) && now <= self.rolling_until + ago
    }

    pub(super) fn strikes_in_a_row(&self, within: Ticks, now: Tick) -> i32 {
        if now <= self.struck_at + within { self.strikes } else { 0 }
    }

    /// How often one of its triggers has acted in this room, and when it can again.
    pub(super) fn use_of(&self, bearer: Bearer, index: usize) -> (i32, Tick) {
        let found = self.trigger_uses.iter().find(|it| (it.bearer, it.index) == (bearer, index));
        found.map_or((0, Tick(0)), |it| (it.times, it.ready))
    }

    pub(super) fn note_use(&mut self, bearer: Bearer, index: usize, ready: Tick) {
        let times = self.use_of(bearer, index).0 + 1;
        self.trigger_uses.retain(|it| (it.bearer, it.index) != (bearer, index));
        self.trigger_uses.push(TriggerUse { bearer, index, times, ready });
    }

    /// It keeps its share of health, and whatever its level and variants have made of its stats.
    pub(super) fn change_kind(&mut self, rules: &Rules, kind: Kind) {
        let (old, new) = (&rules.bestiary[self.kind], &rules.bestiary[kind]);
        let scaled = |stat: i32, from: i32, to: i32, most: i32| {
            (i64::from(stat) * i64::from(to) / i64::from(from)).clamp(1, most.into()) as i32
        };
        self.full_health = scaled(self.full_health, old.health.0, new.health.0, i32::MAX);
        self.health = scaled(self.health, old.health.0, new.health.0, i32::MAX);
        self.attack = scaled(self.attack, old.attack.0, new.attack.0, STRONGEST);
        self.speed = scaled(self.speed, old.speed.0, new.speed.0, FASTEST);
        self.defense = (self.defense - old.defense.0 + new.defense.0).clamp(1, TOUGHEST);
        (self.kind, self.phase) = (kind, 1);
        if let Some(ai) = self.ai_mut() {
            ai.forget_moves(new);
        }
    }

    /// Whether its guard arc covers a side. Whoever may not attack cannot hold a guard up either.
    pub fn guards(&self, rules: &Rules, side: Dir) -> bool {
        let has_a_guard = rules.bestiary[self.kind].turns_every.is_some() && self.may_attack(rules);
        has_a_guard && [-1, 0, 1].into_iter().any(|turn| self.facing.turned(turn) == side)
    }

    /// How long a step taken on a tick lasts, and the remainder that is carried to the next.
    pub(super) fn step_time(&self, rules: &Rules, tick: Tick) -> (Ticks, i32) {
        step_time(self.initiative_on(rules, tick), self.carry)
    }

    /// The ticks on which its steps would fall, walking without a pause from the first chance.
    pub(super) fn strides(&self, rules: &Rules, from: Tick) -> impl Iterator<Item = Tick> {
        let (mut tick, mut carry) = (from.max(self.free_at), self.carry);
        std::iter::repeat_with(move || {
            let pace = loop {
                match self.pace_on(rules, tick) {
                    Some(pace) => break pace,
                    None => tick += Ticks::ONE,
                }
            };
            let (time, left_over) = step_time(pace, carry);
            let step = tick;
            (tick, carry) = (tick + time, left_over);
            step
        })
    }

    /// For a new actor.
    pub(super) fn grow(&mut self, Growth { health, attack }: Growth) {
        self.full_health = health.of(self.full_health).clamp(1, self.full_health.max(MOST_HEALTH));
        self.health = self.full_health;
        self.attack = attack.of(self.attack).clamp(1, STRONGEST);
    }

    /// Makes a new actor as tough as an encounter level says, and worth as much more.
    pub(super) fn toughen(&mut self, rules: &Rules, level: i32) {
        let rule = &rules.catacombs.encounters;
        let (health, attack) = (Percent(rule.health.at(level)), Percent(rule.attack.at(level)));
        self.grow(Growth { health, attack });
        self.worth = Percent(health.of(self.worth.0));
        self.level = Some(level);
    }

    /// Gives a new actor the stats of an affix or a modifier.
    pub(super) fn take_stats_of(&mut self, variant: &Variant) {
        self.grow(Growth { health: variant.health, attack: variant.attack });
        self.defense = (self.defense + variant.more_defense).clamp(1, TOUGHEST);
        self.speed = variant.speed.of(self.speed).clamp(1, FASTEST);
        self.shields += variant.shields;
    }
}

/// Growth stops here, so that sums of health cannot overflow.
const MOST_HEALTH: i32 = 999_999_999;

fn step_time(pace: i32, carry: i32) -> (Ticks, i32) {
    // A remainder earned at a higher Speed must not turn into whole ticks at a lower one.
    let distance = FASTEST + carry.min(pace - 1);
    (Ticks((distance / pace) as u32), distance % pace)
}
