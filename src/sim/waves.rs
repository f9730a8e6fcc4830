//! A fight from locked doors to open ones: waves, kills and drops.

use super::actor::{ActorId, Side};
use super::arrivals::{Arrival, Entrant};
use super::event::{Event, Source};
use super::mark::Form;
use super::world::World;
use crate::dungeon::{Spawn, Wave};
use crate::grid::{Point, Square};
use crate::rules::{Percent, Prize};

#[derive(Clone, Debug, Default)]
pub(super) struct Fight {
    pub waves: Vec<Wave>,
    /// How many waves have been called.
    pub called: usize,
    pub is_on: bool,
    pub arrivals: Vec<Arrival>,
    pub paid_for_time: i32,
    pub stake: Stake,
    pub scores: bool,
}

/// What a fight is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Stake {
    #[default]
    Nothing,
    Room,
    /// What was in the sarcophagus on this tile.
    Hoard(Point),
    Garrison,
    Ambush,
    Gravekeeper,
}

impl World {
    pub(super) fn run_waves(&mut self) {
        self.admit_arrivals();
        self.recall_strays();
        self.bring_back_dummies();
        if self.actors.iter().any(|actor| !actor.is_alive() && self.rules.bestiary[actor.kind].boss.is_some()) {
            self.rout();
        }
        let fight = &self.room.fight;
        if fight.is_on && fight.arrivals.is_empty() && self.living(Side::Enemy).next().is_none() {
            if fight.called < fight.waves.len() { self.call_wave() } else { self.end_fight() }
        }
    }

    pub(super) fn begin_fight(&mut self, waves: Vec<Wave>, stake: Stake, scores: bool) {
        self.room.fight = Fight { waves, is_on: true, stake, scores, ..Fight::default() };
        self.set_doors();
        self.call_wave();
    }

    fn call_wave(&mut self) {
        let number = self.room.fight.called;
        let Wave { modifier, spawns } = self.room.fight.waves[number].clone();
        self.room.fight.called += 1;
        self.emit(Event::WaveCalled);
        let mut tiles: Vec<Point> = self.room.tiles.points().collect();
        self.stream("arrivals", number).shuffle(&mut tiles);

        let is_the_first_of_its_kind =
            |&index: &usize| spawns[..index].iter().all(|other| other.kind != spawns[index].kind);
        let further_kinds = (1..spawns.len()).filter(is_the_first_of_its_kind).count() as i32;
        let worth = Percent(Percent::WHOLE.0 + further_kinds * self.rules.combat.score.each_further_kind.0);
        let worth = if self.room.fight.scores { worth } else { Percent(0) };
        for spawn in spawns {
            let species = &self.rules.bestiary[spawn.kind];
            let (size, is_boss) = (species.size, species.boss.is_some());
            let mut places = self.entrances(size, species.flies, tiles.clone());
            if is_boss {
                let (player, middle, nearest) =
                    (self.player().body, self.room.tiles.middle(), self.rules.combat.waves.nearest);
                let body = |at| Square { at, size };
                places
                    .sort_by_key(|&at| (body(at).gap_to(player) < nearest, body(at).middle().distance_squared(middle)));
            }
            self.call(Entrant::New { spawn, modifier, worth }, &places);
        }
    }

    fn bring_back_dummies(&mut self) {
        for id in self.ids() {
            if self[id].returns_at.is_some_and(|due| due <= self.now)
                && let Some(at) = self.nearest_clear(None, self[id].body)
            {
                let actor = self.actor(id);
                (actor.health, actor.returns_at) = (actor.full_health, None);
                self.place(id, at);
                self.emit(Event::Arrived { actor: id });
            }
        }
    }

    pub(super) fn count_kill(&mut self, id: ActorId, of: Source) {
        let actor = &self[id];
        if let Some(delay) = self.rules.bestiary[actor.kind].returns_after {
            self.actor(id).returns_at = Some(self.now + delay);
            return;
        }
        let (body, half, worth) =
            (actor.body, Spawn { level: actor.level, ..actor.kind.into() }, actor.worth.min(Percent::WHOLE));
        let halves =
            actor.affix.filter(|_| of != Source::Fall).map_or(0, |affix| self.rules.variants[affix].splits_into);
        if actor.drops_healing {
            self.room
                .prizes
                .extend(self.nearest_clear(None, Square::tile(body.middle())).map(|at| (at, Prize::Healing)));
        }
        self.score_kill(id);
        if halves > 0 {
            let who = Entrant::New { spawn: half, modifier: None, worth };
            self.call_beside(body, who, halves as usize, self.room.tiles.points().collect());
        }
    }

    /// A boss takes its minions with it.
    fn rout(&mut self) {
        if self.room.fight.is_on {
            self.room.fight.arrivals.clear();
            for id in self.living(Side::Enemy).map(|minion| minion.id).collect::<Vec<_>>() {
                self.remove(id);
            }
        }
    }

    /// Those who are left go, and no more come. Nothing is won.
    pub(super) fn call_off_the_fight(&mut self) {
        self.rout();
        let fight = &mut self.room.fight;
        (fight.stake, fight.called) = (Stake::Nothing, fight.waves.len());
    }

    /// Nothing is left to wait for or to fetch: cooldowns end, fires and ground zones go, and drops come to hand.
    fn end_fight(&mut self) {
        self.room.fight.is_on = false;
        self.call_off_the_dead();
        self.room.marks.retain(|mark| mark.form == Form::Blast || mark.source.actor() == Some(ActorId::PLAYER));
        self.room.storms.retain(|storm| storm.owner == ActorId::PLAYER);
        self.room.ground = self.room.tiles.map(|_| None);
        self.put_out_fires();
        self.belt.end_cooldowns();
        self.emit(Event::Cleared);
        self.take_healing(|_| true);
        let stake = std::mem::take(&mut self.room.fight.stake);
        match stake {
            Stake::Nothing | Stake::Room => {}
            Stake::Hoard(at) => self.take_hoard(at),
            Stake::Garrison => self.beat_the_garrison(),
            Stake::Ambush => self.see_the_night_out(),
            Stake::Gravekeeper => self.pay_bounties(true),
        }
        self.set_doors();
        if stake == Stake::Room {
            self.beat_room();
        }
    }
}
