//! Gaining, reacting, ticking and losing statuses, alike for the player and for enemies.

use super::actor::{Actor, ActorId};
use super::event::{Event, Source};
use super::world::World;
use crate::rules::{Boost, Hit, Reaction, ReactionId, Rules, Status, StatusApplication, Tick, Ticks};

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
    pub(super) catching: Option<StatusApplication>,
}

impl Held {
    pub(super) fn new(application: StatusApplication, since: Tick) -> Self {
        Self { status: application.status, since, ends: since + application.lasts, armours: false, catching: None }
    }
}

pub(super) fn reactions_to<'a>(
    rules: &'a Rules,
    actor: &Actor,
    status: Status,
) -> impl Iterator<Item = (ReactionId, &'a Reaction)> {
    rules.chemistry.reactions().filter(move |(_, reaction)| {
        reaction.receives == status && (actor.has(reaction.has) || reaction.or_flying && actor.is_flying(rules))
    })
}

impl World {
    /// The statuses that come with a blow.
    pub(super) fn apply_statuses_of(&mut self, target: ActorId, hit: &Hit, source: Source) {
        if hit.cleanses {
            self.cleanse(target);
        }
        for &application in &hit.applications {
            let lasts = source
                .actor()
                .map_or(application.lasts, |giver| self.lengthened(giver, application.lasts, Boost::StatusTime));
            self.apply_status(target, StatusApplication { lasts, ..application });
        }
    }

    pub(super) fn cleanse(&mut self, target: ActorId) {
        while let Some(held) = self[target].statuses.first() {
            self.take_away(target, held.status);
        }
    }

    /// Returns what the target has come to hold by it, which after a reaction may be another status.
    pub(super) fn apply_status(&mut self, target: ActorId, application: StatusApplication) -> Option<Status> {
        let (rules, actor) = (self.rules.clone(), &self[target]);
        if !actor.is_alive() || application.lasts == Ticks(0) {
            return None;
        }
        let reactions: Vec<(ReactionId, &Reaction)> = reactions_to(&rules, actor, application.status).collect();
        if reactions.iter().any(|(_, reaction)| reaction.ends_up == reaction.has) {
            return None;
        }
        let status = reactions.first().map_or(application.status, |(_, reaction)| reaction.ends_up);
        if rules.status(status).hold && self.now < actor.respite_until && !actor.has(status) {
            self.emit(Event::Resisted { target, status });
            return None;
        }
        for (id, reaction) in reactions {
            self.take_away(target, reaction.has);
            self.emit(Event::Reacted { target, reaction: id });
            self.raw(target, reaction.damage, Source::Reaction(id));
        }
        self.take_hold(
            target,
            if status == application.status { application } else { rules.chemistry.usual_application(status) },
        );
        Some(status)
    }

    fn take_hold(&mut self, target: ActorId, mut application: StatusApplication) {
        let (now, is_hold) = (self.now, self.rules.status(application.status).hold);
        if is_hold && self.rules.bestiary[self[target].kind].boss.is_some() {
            application.lasts.0 /= self.rules.chemistry.holds.boss_divisor as u32;
        }
        let actor = self.actor(target);
        let is_alive = actor.is_alive();
        match actor.statuses.iter_mut().find(|held| held.status == application.status) {
            Some(_) if is_hold => {}
            Some(held) => held.ends = held.ends.max(now + application.lasts),
            None if !is_alive => {}
            None => {
                actor.statuses.push(Held::new(application, now));
                self.emit(Event::Gained { target, status: application.status });
                self.interrupt_if_disabled(target);
            }
        }
    }

    fn take_away(&mut self, target: ActorId, status: Status) {
        if self[target].has(status) {
            self.actor(target).statuses.retain(|held| held.status != status);
            self.emit(Event::Lost { target, status });
        }
    }

    pub(super) fn tick_statuses(&mut self) {
        let now = self.now;
        for id in self.ids() {
            if !self[id].is_alive() {
                // Kept until now, so that whoever was killed by an equal made its move as it was.
                self.actor(id).statuses.clear();
            }
            for held in self[id].statuses.clone() {
                let rule = self.rules.status(held.status);
                let age = held.since.until(now).0;
                let due = rule.damage.as_ref().filter(|damage| age > 0 && age.is_multiple_of(damage.every.0));
                let (amount, is_hold) = (due.map_or(0, |damage| damage.amount), rule.hold);
                self.raw(id, amount, Source::Status(held.status));
                if held.ends <= now {
                    self.take_away(id, held.status);
                    self.drop_if_unsupported(id);
                    if is_hold {
                        self.actor(id).respite_until = now + self.rules.chemistry.holds.respite;
                    }
                }
            }
        }
    }
}
