//! Carrying out a command. It takes effect on its first tick, and then keeps the actor busy.

use super::actor::{ActorId, step_time};
use super::command::{Aim, Command};
use super::event::{Event, Source};
use super::potion::Splash;
use super::room::Passage;
use super::world::World;
use crate::grid::{Dir, Point, Square};
use crate::rules::{Boost, Hit, Ticks, Vial};

impl World {
    pub(super) fn execute(&mut self, id: ActorId, command: Command) {
        let busy = match self.check(id, command) {
            Ok(()) => self.carry_out(id, self.meaning(id, command)),
            Err(why) => {
                self.emit(Event::Refused { actor: id, why });
                Ticks::ONE
            }
        };
        self.actor(id).free_at = self.now + busy;
    }

    fn carry_out(&mut self, id: ActorId, command: Command) -> Ticks {
        let rules = self.rules.clone();
        let busy = &rules.combat.busy;
        match command {
            Command::Wait(ticks) => ticks.max(Ticks::ONE),
            Command::Step(dir) => self.step(id, dir),
            Command::Strike(dir) => {
                let time = self[id].attack_time(&rules, busy.melee);
                self.strike(id, dir);
                time
            }
            Command::Roll(dir) => {
                self.roll(id, dir);
                busy.roll
            }
            Command::Use { slot, aim } => self.use_slot(id, slot, aim),
            Command::Orb(aim) => {
                let time = if self.orb_is_in_hand() { self[id].attack_time(&rules, busy.orb) } else { busy.orb };
                self.throw_or_recall_orb(aim);
                time
            }
            Command::Choose(choice) => {
                self.choose(choice);
                Ticks::ONE
            }
            Command::Heal => {
                self.belt.healing -= 1;
                self.heal(id, (rules.combat.healing.restores + self.boost(Boost::Healing)).max(0));
                busy.potion
            }
            Command::Brew { slot, potion } => {
                self.belt.potions[slot] = Some(potion);
                self.emit(Event::Brewed { slot, potion });
                busy.brew
            }
        }
    }

    fn step(&mut self, id: ActorId, dir: Dir) -> Ticks {
        let (time, carry) = step_time(self[id].initiative_on(&self.rules, self.now), self[id].carry);
        match self.trading_partner(id, self[id].body, dir) {
            Some(ally) => self.trade_places(id, ally),
            None => self.place(id, self[id].body.at + dir),
        }
        let turns_slowly = self.rules.bestiary[self[id].kind].turns_every.is_some();
        let actor = self.actor(id);
        (actor.facing, actor.carry) = (if turns_slowly { actor.facing } else { dir }, carry);
        time
    }

    fn strike(&mut self, id: ActorId, dir: Dir) {
        self.actor(id).facing = dir;
        let body = self[id].body;
        let tiles: Vec<Point> = arc(body, dir).filter(|&tile| !self.is_solid(tile)).collect();
        let targets = self.foes_on(self[id].side, tiles.iter().copied());
        self.emit(Event::Swung { actor: id, tiles: tiles.clone() });

        let splash = Splash::from_a_side(Source::Blade(id), body, dir);
        self.cut(id, splash, &targets);
        if let Some(coating) = self[id].coating(self.now) {
            self.gust(id, coating.potion, splash, &tiles);
            let scenery = arc(body, dir).filter(|&tile| self.room.tiles.contains(tile) && self.is_solid(tile));
            self.touch(coating.potion, &scenery.collect::<Vec<_>>());
        }
    }

    pub(super) fn cut(&mut self, id: ActorId, splash: Splash, targets: &[ActorId]) {
        let hit = self.coated(id, Hit::plain(None, self[id].attack));
        let struck = self.strike_all(splash, targets, &hit);
        if let Some(coating) = self[id].coating(self.now) {
            self.rub_off(id, coating.potion, &struck);
        }
        self.knock_back_all(splash, &struck, hit.knockback);
    }

    fn roll(&mut self, id: ActorId, dir: Dir) {
        if let Some(landing) = self.roll_landing(id, self[id].body, dir) {
            self.emit(Event::Rolled { from: self[id].body.at });
            self.dash(id, landing);
        }
        self.has_dodged = false;
        let (over, ready) = (self.now + self.rules.combat.busy.roll, self.now + self.roll_cooldown());
        let actor = self.actor(id);
        (actor.facing, actor.rolling_until, actor.roll_ready) = (dir, over, ready);
    }

    /// The farthest free tile within reach, through bodies and over pits.
    pub(super) fn roll_landing(&self, id: ActorId, from: Square, dir: Dir) -> Option<Point> {
        self.farthest_landing(
            id,
            from,
            dir,
            (self.rules.combat.roll.reach + self.boost_for(id, Boost::RollReach)).max(1),
        )
    }

    pub(super) fn roll_cooldown(&self) -> Ticks {
        self.shortened(self.rules.combat.roll.cooldown, Boost::RollCooling)
    }

    pub(super) fn farthest_landing(&self, id: ActorId, from: Square, dir: Dir, reach: i32) -> Option<Point> {
        let worst = if self[id].is_airborne(&self.rules) { Passage::Pit } else { Passage::Open };
        let within_reach = self.lane(id, from, dir).take(reach as usize);
        within_reach.filter(|&(_, passage)| passage <= worst).last().map(|(body, _)| body.at)
    }

    pub(super) fn cooldown_of(&self, vial: Vial) -> Ticks {
        self.shortened(self.rules.alchemy.vials[vial].cooldown, Boost::Cooling)
    }

    fn use_slot(&mut self, id: ActorId, slot: usize, aim: Aim) -> Ticks {
        let usual = self.rules.combat.busy.potion;
        let Ok(potion) = self.potion_in(slot) else { return usual };
        let time = if potion.vial.is_bomb() { self[id].attack_time(&self.rules, usual) } else { usual };
        self.belt.start_cooldown(slot, potion.vial, self.now, self.cooldown_of(potion.vial));
        self.belt.last_used = slot;
        self.actor(id).facing = self.heading(id, aim);
        self.use_potion(id, potion, aim);
        time
    }
}

/// The tiles beside a body in a direction and its two compass neighbours.
pub(super) fn arc(body: Square, dir: Dir) -> impl Iterator<Item = Point> {
    let swept = [dir.turned(-1), dir, dir.turned(1)].map(Dir::offset);
    body.grown(1).tiles().filter(move |&tile| swept.contains(&(tile - body.nearest_to(tile))))
}
