//! The end of a wind-up: each stroke falls on the tiles that were marked for it, and on no others.

use super::{Course, WindUp};
use crate::dungeon::Spawn;
use crate::grid::{Dir, Point, Square};
use crate::rules::{Kind, Move, STRONGEST, Shape, Status, StatusApplication, TOUGHEST};
use crate::sim::actor::ActorId;
use crate::sim::arrivals::Entrant;
use crate::sim::command::Aim;
use crate::sim::event::Event;
use crate::sim::mark::{Form, Mark};
use crate::sim::potion::Splash;
use crate::sim::room::Passage;
use crate::sim::world::World;

impl World {
    pub(in crate::sim) fn land_wind_up(&mut self, id: ActorId) {
        let (rules, now) = (self.rules.clone(), self.now);
        // Someone faster may have cancelled it earlier in this tick.
        let Some(wind_up) = self.ai_mut(id).and_then(|ai| ai.wind_up.take()) else { return };
        let landing = &rules.bestiary[self[id].kind][wind_up.with];
        let is_due = |mark: &mut Mark| mark.is_held_by(id) && mark.form == Form::Stroke && mark.lands == now;
        let due: Vec<Mark> = self.room.marks.extract_if(.., is_due).collect();
        for mark in self.room.marks.iter_mut().filter(|mark| mark.is_held_by(id) && mark.form != Form::Stroke) {
            mark.released = true;
        }

        let next = self.room.marks.iter().filter(|mark| mark.is_held_by(id)).map(|mark| mark.lands).min();
        if next.is_none() {
            self.rest(id, now + landing.recovery);
        }
        if let Some(ai) = self.ai_mut(id) {
            ai.wind_up = next.map(|lands| WindUp { lands, ..wind_up });
            ai.queued = ai.queued.or(landing.then.as_ref().filter(|_| next.is_none()).map(|then| then.get()));
        }
        for mark in &due {
            self.land_stroke(id, landing, wind_up.course, mark);
        }
        match landing.shape {
            Shape::Detonate { .. } => self.room.marks.retain(|mark| !mark.is_snare_of(id)),
            Shape::Summon { ref kind, count, most } => self.summon(id, kind.get(), count.0, most.0),
            Shape::Blink { distance } => self.blink(id, distance.0),
            Shape::Potion(potion) if !potion.vial.is_bomb() => self.use_potion(id, potion, Aim::Ahead),
            Shape::Heal(amount) => self.heal(id, amount.0),
            Shape::Mend { amount, radius } => {
                self.comrades(id, radius.0).into_iter().for_each(|other| self.mend(other, amount.0))
            }
            Shape::Rally { attack, defense, radius } => {
                for other in self.comrades(id, radius.0) {
                    let other = self.actor(other);
                    (other.attack, other.defense) =
                        ((other.attack + attack.0).min(STRONGEST), (other.defense + defense.0).min(TOUGHEST));
                }
            }
            Shape::Raise { count } => {
                self.corpses(id).into_iter().take(count.0 as usize).for_each(|dead| self.raise(dead))
            }
            Shape::Ward { count, radius } => {
                let mut bare = self.comrades(id, radius.0);
                bare.retain(|&other| self[other].shields == 0);
                bare.into_iter().take(count.0 as usize).for_each(|other| self.actor(other).shields = 1);
            }
            _ => {}
        }
    }

    fn land_stroke(&mut self, id: ActorId, landing: &Move, course: Course, mark: &Mark) {
        let mut splash = Splash::from_a_side(mark.source, self[id].body, self[id].facing);
        match (&landing.shape, course) {
            (&Shape::Potion(potion), Course::Towards(centre)) => {
                return self.burst(id, potion, Splash { centre: Square::tile(centre), ..splash }, &mark.tiles);
            }
            (&Shape::Charge { crash, .. }, Course::Rush { dir, steps, into_stone }) => {
                if self.rush(id, dir, steps) && into_stone {
                    self.apply_status(id, StatusApplication { status: Status::Stunned, lasts: crash });
                }
                (splash.centre, splash.heading) = (self[id].body, dir);
            }
            (_, Course::Towards(at)) => splash.centre = Square::tile(splash.centre.moved_to(at).middle()),
            _ => {}
        }
        self.emit(Event::Landed { source: mark.source, tiles: mark.tiles.clone() });
        let targets = self.foes_on(self[id].side, mark.tiles.iter().copied());
        let struck = self.strike_all(splash, &targets, &mark.hit);
        self.knock_back_all(splash, &struck, mark.hit.knockback);

        if let Course::Towards(at) = course
            && let Some(free) = self.nearest_clear(Some(id), self[id].body.moved_to(at))
        {
            self.dash(id, free);
        }
        if let Some(zone) = landing.leaves {
            self.lay_zone(zone, &mark.tiles);
        }
        if let Some(flood) = &landing.floods {
            let bare = mark.tiles.iter().filter(|&&tile| self.room.tiles[tile].terrain == self.rules.terrain.floor);
            self.change_terrain(bare.map(|&tile| (tile, flood.get())).collect::<Vec<_>>());
        }
    }

    /// Past its own side, and up to the first foe. Returns whether it went the whole way.
    fn rush(&mut self, id: ActorId, dir: Dir, steps: usize) -> bool {
        let (body, side) = (self[id].body, self[id].side);
        let lane = self.lane(id, body, dir).take(steps);
        let before_a_foe = lane.take_while(|(place, _)| self.foes_on(side, place.tiles()).is_empty());
        let end = before_a_foe.filter(|&(_, passage)| passage == Passage::Open).last().map_or(body, |(place, _)| place);
        self.dash(id, end.at);
        end.at == body.at + dir.offset() * steps as i32
    }

    fn summon(&mut self, id: ActorId, kind: Kind, count: i32, most: i32) {
        let (count, tiles) = (self.room_for_minions(most).min(count as usize), self.shuffled_tiles(id));
        self.call_beside(
            self[id].body,
            Entrant::summoned(Spawn { level: self[id].level, ..kind.into() }),
            count,
            tiles,
        );
    }

    fn raise(&mut self, dead: ActorId) {
        self.actor(dead).is_spent = true;
        let who = Entrant::Raised(Spawn { level: self[dead].level, ..self[dead].kind.into() });
        self.call_beside(self[dead].body, who, 1, self.room.tiles.points().collect());
    }

    fn blink(&mut self, id: ActorId, distance: i32) {
        let (body, quarry) = (self[id].body, self.quarry(id).body);
        let places = self.shuffled_tiles(id).into_iter().map(|at| body.moved_to(at));
        let clear = places.filter(|&place| self.is_clear_for(Some(id), place));
        let fitness = |place: &Square| ((place.gap_to(quarry) - distance).abs(), place.gap_to(body).max(distance));
        if let Some(place) = clear.min_by_key(fitness) {
            self.dash(id, place.at);
        }
    }

    fn shuffled_tiles(&mut self, id: ActorId) -> Vec<Point> {
        let mut tiles: Vec<Point> = self.room.tiles.points().collect();
        if let Some(ai) = self.ai_mut(id) {
            ai.dice.shuffle(&mut tiles);
        }
        tiles
    }
}
