//! A fight from locked doors to open ones: waves, arrivals, kills and drops.

use super::actor::{ActorId, Side};
use super::event::Event;
use super::mark::Form;
use super::world::World;
use crate::dungeon::Spawn;
use crate::grid::{Point, Square};
use crate::rules::Tick;

#[derive(Clone, Debug, Default)]
pub struct Fight {
    pub(super) waves: Vec<Vec<Spawn>>,
    /// How many waves have been called.
    pub(super) called: usize,
    pub(super) is_on: bool,
    pub(super) arrivals: Vec<Arrival>,
}

/// An enemy about to appear, on tiles that are marked for it.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    pub body: Square,
    pub due: Tick,
    pub(super) spawn: Spawn,
}

impl World {
    pub(super) fn run_waves(&mut self) {
        let now = self.now;
        let due: Vec<Arrival> = self.room.fight.arrivals.extract_if(.., |arrival| arrival.due <= now).collect();
        due.into_iter().for_each(|arrival| self.arrive(arrival));
        self.bring_back_dummies();

        if self.actors.iter().any(|actor| !actor.is_alive() && self.rules.bestiary[actor.kind].boss.is_some()) {
            self.rout();
        }
        let fight = &self.room.fight;
        if fight.is_on && fight.arrivals.is_empty() && self.living(Side::Enemy).next().is_none() {
            if fight.called < fight.waves.len() { self.call_wave() } else { self.end_fight() }
        }
    }

    pub(super) fn begin_fight(&mut self, waves: Vec<Vec<Spawn>>) {
        self.room.fight = Fight { waves, is_on: true, ..Fight::default() };
        self.set_doors(self.rules.terrain.locked_door);
        self.call_wave();
    }

    fn call_wave(&mut self) {
        let number = self.room.fight.called;
        self.room.fight.called += 1;
        self.emit(Event::WaveCalled);
        let mut tiles: Vec<Point> = self.room.tiles.points().collect();
        self.stream("arrivals", number).shuffle(&mut tiles);
        for spawn in self.room.fight.waves[number].clone() {
            let species = &self.rules.bestiary[spawn.kind];
            let (size, is_boss) = (species.size, species.boss.is_some());
            let route = self.route_to_player(size, species.flies);
            let (player, rule, middle) = (self.player().body, &self.rules.combat.waves, self.room.tiles.middle());
            let mut places = tiles.clone();
            places.sort_by_cached_key(|&at| {
                let body = Square { at, size };
                let (gap, is_by_a_wall) = (body.gap_to(player), body.grown(1).tiles().any(|tile| self.is_solid(tile)));
                let preference =
                    if is_boss { body.middle().distance_squared(middle) } else { i32::from(!is_by_a_wall) };
                (route.at(at).is_none(), gap < rule.nearest, gap > rule.farthest && !is_boss, preference)
            });
            self.call(spawn, &places);
        }
    }

    /// Marks an arrival at the first of some places that has room for it.
    pub(super) fn call(&mut self, spawn: Spawn, places: &[Point]) {
        let size = self.rules.bestiary[spawn.kind].size;
        let is_vacant = |&body: &Square| {
            self.is_clear_for(None, body) && self.room.fight.arrivals.iter().all(|other| other.body.gap_to(body) > 1)
        };
        if let Some(body) = places.iter().map(|&at| Square { at, size }).find(is_vacant) {
            self.room.fight.arrivals.push(Arrival { body, due: self.now + self.rules.combat.waves.warning, spawn });
        }
    }

    fn arrive(&mut self, arrival: Arrival) {
        if let Some(at) = self.nearest_clear(None, arrival.body) {
            let id = self.add_enemy(arrival.spawn.kind, at);
            let free_at = self.now + self.rules.combat.waves.first_move_after;
            let actor = self.actor(id);
            (actor.drops_healing, actor.free_at) = (arrival.spawn.drops_healing, free_at);
            self.emit(Event::Arrived { actor: id });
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

    pub(super) fn count_kill(&mut self, id: ActorId) {
        let species = &self.rules.bestiary[self[id].kind];
        if let Some(delay) = species.returns_after {
            self.actor(id).returns_at = Some(self.now + delay);
            return;
        }
        self.tally.kills += 1;
        self.tally.score += i64::from(species.worth);
        if self[id].drops_healing {
            self.room.healing_drops.extend(self.nearest_clear(None, Square::tile(self[id].body.middle())));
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

    pub(super) fn pick_up_drops(&mut self) {
        let here = self.player().body.at;
        self.take_healing(|drop| drop == here);
    }

    fn take_healing(&mut self, is_in_reach: impl Fn(Point) -> bool) {
        while self.belt.healing < self.rules.combat.healing.most
            && let Some(index) = self.room.healing_drops.iter().position(|&drop| is_in_reach(drop))
        {
            self.room.healing_drops.remove(index);
            self.belt.healing += 1;
            self.emit(Event::PickedUpHealing);
        }
    }

    /// Nothing is left to wait for or to fetch: cooldowns end, and drops come to hand.
    fn end_fight(&mut self) {
        self.room.fight.is_on = false;
        self.call_off_the_dead();
        self.room.marks.retain(|mark| mark.form == Form::Bolt && mark.source.actor() == Some(ActorId::PLAYER));
        self.room.storms.retain(|storm| storm.owner == ActorId::PLAYER);
        self.belt.end_cooldowns();
        self.emit(Event::Cleared);
        self.take_healing(|_| true);
        self.set_doors(self.rules.terrain.door);
        self.beat_room();
    }
}
