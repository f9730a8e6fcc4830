//! Choosing a move and beginning its wind-up.

use super::aim::PlannedMove;
use super::{Intent, WindUp};
use crate::rng::Stream;
use crate::rules::{Class, Condition, Move, MoveId, Shape, Species, Tick, Ticks};
use crate::sim::actor::{ActorId, Side};
use crate::sim::event::Event;
use crate::sim::mark::Mark;
use crate::sim::world::World;

impl World {
    pub(in crate::sim) fn begin_wind_ups(&mut self) {
        let is_ordinary =
            |world: &Self, id: ActorId| world.is_an_enemy(id) && world.rules.bestiary[world[id].kind].boss.is_none();
        let squad: Vec<ActorId> = self.living(Side::Player).map(|actor| actor.id).collect();
        let is_attacking = |&id: &ActorId| is_ordinary(self, id) && self.move_in_hand(id).is_some();
        let mut attackers = self.ids().filter(is_attacking).count() as i32;
        for id in self.ids() {
            if self[id].is_alive() && self.ai(id).is_some() {
                self.pick_quarry(id, &squad);
                self.enter_second_phase(id);
                self.withdraw_feint(id);
                self.turn_guard(id);
                // One tick early, so that a move is preferred to the step it would otherwise take.
                let is_free = self[id].free_at <= self.now + Ticks::ONE && self.move_in_hand(id).is_none();
                let may_start = !is_ordinary(self, id) || attackers < self.difficulty().attackers;
                if is_free && self.wind_up(id, may_start) && is_ordinary(self, id) {
                    attackers += 1;
                }
            }
        }
    }

    /// The nearest foe, though enemies would rather have the player than an ally who is only a little nearer.
    fn pick_quarry(&mut self, id: ActorId, squad: &[ActorId]) {
        const PREFERENCE: i32 = 2;
        let distance = |&other: &ActorId| {
            self[id].body.gap_to(self[other].body) - PREFERENCE * i32::from(other == ActorId::PLAYER)
        };
        let nearest = match self[id].side {
            Side::Enemy => squad.iter().copied().min_by_key(distance),
            Side::Player => self.living(Side::Enemy).map(|enemy| enemy.id).min_by_key(distance),
        };
        if let Some(ai) = self.ai_mut(id) {
            ai.quarry = nearest.unwrap_or(ActorId::PLAYER);
        }
    }

    fn enter_second_phase(&mut self, id: ActorId) {
        let actor = &self[id];
        let Some(boss) = &self.rules.bestiary[actor.kind].boss else { return };
        if !actor.in_second_phase && actor.health <= boss.second_phase.below.of(actor.full_health) {
            let opening = boss.second_phase.opens_with.get();
            self.actor(id).in_second_phase = true;
            self.emit(Event::SecondPhase { actor: id });
            if let Some(ai) = self.ai_mut(id) {
                ai.queued = Some(opening);
            }
        }
    }

    /// An eighth of a circle at a time, and not while it is busy with a move.
    fn turn_guard(&mut self, id: ActorId) {
        let (actor, now) = (&self[id], self.now);
        let Some(every) = self.rules.bestiary[actor.kind].turns_every else { return };
        let wanted = actor.body.bearing_to(self.quarry(id).body).unwrap_or(actor.facing);
        let way = [1, -1].into_iter().find(|&way| (1..=4).any(|turns| actor.facing.turned(way * turns) == wanted));
        let can_turn = self.intent(id) == Some(Intent::Roaming) && actor.may_attack(&self.rules);
        let Some(ai) = self.ai_mut(id) else { return };
        match way.filter(|_| can_turn) {
            Some(way) if ai.next_turn <= now => {
                ai.next_turn = now + every;
                self.actor(id).facing = self[id].facing.turned(way);
            }
            Some(_) => {}
            None => ai.next_turn = now + every,
        }
    }

    fn withdraw_feint(&mut self, id: ActorId) {
        let (now, notice) = (self.now, self.rules.combat.marks.feint_withdrawn_before);
        if let Some(ai) = self.ai_mut(id)
            && let Some(wind_up) = ai.wind_up.filter(|wind_up| wind_up.is_feint && wind_up.lands <= now + notice)
        {
            ai.usage[wind_up.with.0].ready = now;
            self.call_off(id);
            self.emit(Event::Feinted { actor: id });
            self.actor(id).free_at = wind_up.lands;
        }
    }

    /// Whether its statuses allow a move. This must hold all through the wind-up.
    pub(super) fn is_able_to(&self, id: ActorId, candidate: &Move) -> bool {
        let (actor, rules) = (&self[id], &*self.rules);
        let is_hostile = matches!(candidate.class, Class::Attack | Class::Debuff) || candidate.shape.aids_its_side();
        actor.status_that(rules, |effect| effect.stops_everything).is_none()
            && (!is_hostile || actor.may_attack(rules))
            && (!candidate.shape.moves_the_body() || actor.may_move(rules))
            && !matches!(candidate.when, Some(Condition::Lacks(status)) if actor.has(status))
    }

    fn is_the_moment_for(&self, id: ActorId, candidate: &Move) -> bool {
        let actor = &self[id];
        let phase = if actor.in_second_phase { 2 } else { 1 };
        let suits = match candidate.when {
            Some(Condition::Has(status)) => actor.has(status),
            Some(Condition::PlayerHas(status)) => self.quarry(id).has(status),
            Some(Condition::HealthBelow(percent)) => {
                i64::from(actor.health) * 100 < i64::from(actor.full_health) * i64::from(percent.0)
            }
            Some(Condition::PlayerInFront) => {
                actor.body.bearing_to(self.quarry(id).body).is_some_and(|side| actor.guards(&self.rules, side))
            }
            Some(Condition::Lacks(_)) | None => true,
        };
        suits
            && candidate.weight > 0
            && candidate.phase.is_none_or(|only| only.0 == phase)
            && candidate.range.range().contains(&actor.body.gap_to(self.quarry(id).body))
    }

    /// Returns whether it began one.
    fn wind_up(&mut self, id: ActorId, may_start: bool) -> bool {
        let rules = self.rules.clone();
        let species = &rules.bestiary[self[id].kind];
        let mut choices = self.choices(id, species, may_start);
        let Some(ai) = self.ai_mut(id) else { return false };
        ai.queued = None;
        let mut dice = ai.dice.clone();
        while let Some(&with) = dice.weighted(&choices, |&with| species[with].weight.max(1)) {
            if let Some(plan) = self.plan_move(id, with, &species[with], &mut dice) {
                self.commit(id, with, &species[with], plan, dice);
                return true;
            }
            choices.retain(|&other| other != with);
        }
        false
    }

    fn choices(&self, id: ActorId, species: &Species, may_start: bool) -> Vec<MoveId> {
        let Some(ai) = self.ai(id).filter(|_| self.quarry(id).side != self[id].side) else {
            return Vec::new();
        };
        let is_possible = |with: MoveId| {
            self.is_able_to(id, &species[with]) && (!species[with].shape.is_aimed() || self.sees_quarry(id))
        };
        let is_due = |with: MoveId| {
            let usage = ai.usage[with.0];
            usage.ready <= self.now && species[with].uses.is_none_or(|most| usage.times < most.0)
        };
        match ai.queued {
            Some(queued) if is_possible(queued) => vec![queued],
            _ if !may_start => Vec::new(),
            _ => (0..species.moves.len())
                .map(MoveId)
                .filter(|&with| is_due(with) && self.is_the_moment_for(id, &species[with]) && is_possible(with))
                .collect(),
        }
    }

    /// Has the first enemy of a staged world begin a move, whatever it would have chosen. Returns whether it could.
    pub fn demonstrate(&mut self, with: MoveId) -> bool {
        let (rules, id) = (self.rules.clone(), ActorId(1));
        let Some(mut dice) = self.ai(id).filter(|_| self.progress.is_none()).map(|ai| ai.dice.clone()) else {
            return false;
        };
        let species = &rules.bestiary[self[id].kind];
        // There is nothing to blow up until it has been laid.
        let traps =
            (0..species.moves.len()).map(MoveId).find(|&other| matches!(species[other].shape, Shape::Traps { .. }));
        if let Some((traps, Shape::Detonate { .. })) = traps.map(|traps| (traps, &species[with].shape)) {
            let laid = self.plan_move(id, traps, &species[traps], &mut dice).into_iter().flat_map(|plan| plan.marks);
            self.room.marks.extend(laid.map(|mark| Mark { released: true, lands: Tick(0), ..mark }));
        }
        self.plan_move(id, with, &species[with], &mut dice)
            .map(|plan| self.commit(id, with, &species[with], plan, dice))
            .is_some()
    }

    fn commit(&mut self, id: ActorId, with: MoveId, chosen: &Move, plan: PlannedMove, mut dice: Stream) {
        self.emit(Event::WoundUp { actor: id, with });
        let lands: Tick = plan.lands + self.show_fairly(plan.marks);
        let (now, facing) = (self.now, self[id].body.bearing_to(self.quarry(id).body));
        let actor = self.actor(id);
        (actor.free_at, actor.facing) = (Tick(u32::MAX), facing.unwrap_or(actor.facing));
        if let Some(ai) = self.ai_mut(id) {
            let is_feint = dice.chance(chosen.feint_chance);
            ai.wind_up = Some(WindUp { with, lands, course: plan.course, is_feint });
            ai.usage[with.0].ready = now + chosen.cooldown;
            ai.usage[with.0].times += 1;
            ai.dice = dice;
        }
    }
}
