//! Where an enemy steps between moves.

use std::cmp::Reverse;

use crate::grid::{Dir, Point, Square};
use crate::rules::{Gait, Ticks};
use crate::sim::actor::ActorId;
use crate::sim::command::Command;
use crate::sim::room::Passage;
use crate::sim::world::World;

/// How long one with nowhere to go waits before it looks again.
const PAUSE: Ticks = Ticks(2);

/// How far behind the player an ally is content to be.
const FOLLOWS_AT: i32 = 2;

impl World {
    pub(in crate::sim) fn roam(&mut self, id: ActorId) {
        let step = if self[id].may_move(&self.rules) { self.next_step(id) } else { None };
        self.execute(id, step.map_or(Command::Wait(PAUSE), Command::Step));
    }

    fn next_step(&mut self, id: ActorId) -> Option<Dir> {
        let (actor, quarry) = (&self[id], self.quarry(id).body);
        let species = &self.rules.bestiary[actor.kind];
        let later_gait = species.boss.as_ref().and_then(|boss| boss.second_phase.gait);
        let gait = later_gait.filter(|_| actor.in_second_phase).unwrap_or(species.gait);
        let gap = actor.body.gap_to(quarry);
        if matches!(gait, Gait::Still) {
            return None;
        }
        if self.quarry(id).side == actor.side {
            return if gap > FOLLOWS_AT { self.close_in(id) } else { None };
        }
        if self.fog_hides_quarry_from(id) {
            return self.search(id);
        }
        self.ai_mut(id)?.last_seen = quarry.at;
        match gait {
            Gait::Circle(range) if gap <= range.0 + 1 && self.sees_quarry(id) => self.circle(id, range.0),
            Gait::KeepAway(range) if gap <= range.0 + 1 && self.sees_quarry(id) => self.keep_away(id, range.0),
            _ => self.close_in(id),
        }
    }

    /// The steps it would take by choice, and where each leads.
    fn steps(&self, id: ActorId) -> impl Iterator<Item = (Dir, Square)> {
        let actor = &self[id];
        // One that was blown over a pit has to cross some of it to get off.
        let may_cross_pits = actor.is_flying(&self.rules)
            || (actor.is_airborne(&self.rules) && self.footing_for(Some(id), actor.body) == Passage::Pit);
        let worst = if may_cross_pits { Passage::Pit } else { Passage::Open };
        let allowed = Dir::ALL.into_iter().filter(move |&dir| self.passage(id, actor.body, dir) <= worst);
        allowed.map(|dir| (dir, actor.body.shifted(dir)))
    }

    fn close_in(&mut self, id: ActorId) -> Option<Dir> {
        let (body, quarry) = (self[id].body, self.quarry(id).body);
        let is_over_a_pit = self.footing_for(Some(id), body) == Passage::Pit;
        if body.gap_to(quarry) == 1 && self.sees_quarry(id) && !is_over_a_pit {
            return None;
        }
        let route = self.route_to(self.quarry(id).id, body.size, self[id].is_flying(&self.rules));
        // An equal distance is enough for a step that gets nearer as the crow flies.
        let cost = |place: Square| {
            let offset = place.offset_to(quarry);
            (route.at(place.at).unwrap_or(u32::MAX), offset.dot(offset))
        };
        if route.at(body.at).is_none() && !is_over_a_pit {
            return self.wait_in_the_open(id);
        }
        let free_step = self.steps(id).map(|(dir, place)| (cost(place), dir)).min();
        let through_the_crowd =
            Dir::ALL.into_iter().filter(|&dir| body.size > 1 && self.passage(id, body, dir) == Passage::Taken);
        if let Some((better, dir)) = through_the_crowd.map(|dir| (cost(body.shifted(dir)), dir)).min()
            && better < cost(body)
            && free_step.is_none_or(|(free, _)| better < free)
            && self.shove_aside(id, dir)
        {
            return Some(dir);
        }
        free_step.filter(|&(free, _)| is_over_a_pit || free < cost(body)).map(|(_, dir)| dir)
    }

    /// With no way to its quarry it keeps clear of the walls, and so of whatever gap they went through.
    fn wait_in_the_open(&self, id: ActorId) -> Option<Dir> {
        let (body, quarry) = (self[id].body, self.quarry(id).body);
        let cost =
            |place: Square| (self.is_unwelcome(place, false), Reverse(self.clearance(place)), place.gap_to(quarry));
        self.steps(id)
            .map(|(dir, place)| (cost(place), dir))
            .min()
            .filter(|&(best, _)| best < cost(body))
            .map(|(_, dir)| dir)
    }

    /// Moves smaller comrades off the tiles of a step, if every one of them can go. The held cannot, and neither
    /// can one in the middle of a move.
    fn shove_aside(&mut self, id: ActorId, dir: Dir) -> bool {
        let wanted = self[id].body.shifted(dir);
        let in_the_way: Vec<ActorId> =
            self.bodies_on(wanted.tiles()).into_iter().filter(|&other| other != id).collect();
        let gives_way = |&other: &ActorId| {
            let (actor, is_busy) = (&self[other], self.move_in_hand(other).is_some());
            actor.side == self[id].side
                && other != ActorId::PLAYER
                && actor.body.size < wanted.size
                && actor.may_move(&self.rules)
                && !is_busy
        };
        if !in_the_way.iter().all(gives_way) || wanted.tiles().any(|tile| self.terrain(tile).pit) {
            return false;
        }
        in_the_way.into_iter().all(|other| {
            let aside =
                self.steps(other).filter(|(_, place)| place.gap_to(wanted) > 0 && !self.is_unwelcome(*place, false));
            let aside = aside.min_by_key(|(way, _)| way.offset().dot(dir.offset()).abs());
            aside.map(|(_, place)| self.place(other, place.at)).is_some()
        })
    }

    /// How far a place is from the range it wants, with a mark against anywhere it should not linger.
    fn discomfort(&self, id: ActorId, place: Square, range: i32) -> i32 {
        let offset = place.offset_to(self.quarry(id).body);
        let unwelcome = self.is_unwelcome(place, self[id].is_flying(&self.rules));
        (offset.dot(offset).isqrt() - range).abs() + 3 * i32::from(unwelcome)
    }

    fn circle(&mut self, id: ActorId, range: i32) -> Option<Dir> {
        let (body, clockwise) = (self[id].body, self.ai(id)?.circles_clockwise);
        let onwards = body.bearing_to(self.quarry(id).body)?.turned(if clockwise { -2 } else { 2 }).offset();
        let score = |&(dir, place): &(Dir, Square)| {
            2 * self.discomfort(id, place, range) - 3 * onwards.dot(dir.offset()).signum()
        };
        let (dir, _) = self.steps(id).min_by_key(score)?;
        if onwards.dot(dir.offset()) <= 0 {
            self.ai_mut(id)?.circles_clockwise = !clockwise;
        }
        Some(dir)
    }

    fn keep_away(&self, id: ActorId, range: i32) -> Option<Dir> {
        let (dir, place) = self.steps(id).min_by_key(|&(_, place)| self.discomfort(id, place, range))?;
        (self.discomfort(id, place, range) < self.discomfort(id, self[id].body, range)).then_some(dir)
    }

    /// To where it last saw its quarry, and then about at random.
    fn search(&mut self, id: ActorId) -> Option<Dir> {
        let (body, last_seen) = (self[id].body, self.ai(id)?.last_seen);
        let distance = |place: Square| place.middle().distance_squared(last_seen);
        let nearer = self.steps(id).min_by_key(|&(_, place)| distance(place));
        let nearer = nearer.filter(|&(_, place)| distance(place) < distance(body));
        if nearer.is_none() {
            let ai = self.ai_mut(id)?;
            ai.last_seen = body.middle() + Point::new(ai.dice.between(-2..=2), ai.dice.between(-2..=2));
        }
        nearer.map(|(dir, _)| dir)
    }
}
