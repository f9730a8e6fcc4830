//! Marks that act by themselves, after all moves: missiles, laid traps, bolts, kegs and the terrain's own traps.

use super::actor::ActorId;
use super::event::{Event, Source};
use super::mark::{Form, Mark};
use super::world::World;
use crate::grid::Point;
use crate::rules::{Hit, Potion, Tick, Ticks};

impl World {
    pub(super) fn spring_hazards(&mut self) {
        let now = self.now;
        let is_live = |mark: &Mark| mark.form != Form::Stroke && mark.released && mark.lands <= now;
        // Taken out one at a time, since a hit can cancel other marks.
        let mut sprung = Vec::new();
        let mut spent_missiles = Vec::new();
        while let Some(index) = self.room.marks.iter().position(is_live) {
            let mut mark = self.room.marks.remove(index);
            if spent_missiles.contains(&mark.form) {
                continue;
            }
            let caught = self.spring(&mut mark);
            match mark.form {
                Form::Missile(_) if caught => spent_missiles.push(mark.form),
                Form::Snare if caught => {}
                _ if now < mark.until => sprung.push(mark),
                _ => {}
            }
        }
        self.room.marks.append(&mut sprung);
        self.room.marks.retain(|mark| !spent_missiles.contains(&mark.form));
    }

    /// Returns whether it met anyone who was not rolling past.
    fn spring(&mut self, mark: &mut Mark) -> bool {
        if mark.form == Form::Blast {
            self.explode(mark);
            return true;
        }
        if mark.form == Form::Bolt {
            self.emit(Event::Landed { source: mark.source, tiles: mark.tiles.clone() });
        }
        let mut caught = false;
        for id in self.bodies_on(mark.tiles.iter().copied()) {
            let above_it = mark.is_on_the_ground() && self[id].is_airborne(&self.rules);
            if self.is_aimed_at(mark, &self[id]) && !above_it && !mark.already_hit.contains(&id) {
                caught |= self[id].rolling_until <= self.now;
                if self.hit(id, &mark.hit, mark.source, None) {
                    mark.already_hit.push(id);
                }
            }
        }
        caught
    }

    /// A mark for each tile of a missile's way. Each lingers until the missile has moved on, so that nobody can
    /// trade places with it.
    pub(super) fn missile(&mut self, source: Source, way: &[Point], fired: Tick, pace: Ticks, hit: &Hit) -> Vec<Mark> {
        self.room.missiles_fired += 1;
        let form = Form::Missile(self.room.missiles_fired);
        let mark = |(n, &tile)| Mark::new(source, form, vec![tile], fired + pace * n, hit.clone()).lingering(pace);
        way.iter().enumerate().map(mark).collect()
    }

    /// Sends back every hostile missile that is on these tiles, or about to be.
    pub(super) fn turn_missiles(&mut self, owner: ActorId, potion: Potion, tiles: &[Point]) {
        let is_caught = |world: &Self, mark: &Mark| {
            matches!(mark.form, Form::Missile(_))
                && mark.released
                && mark.lands <= world.now + Ticks::ONE
                && world.is_aimed_at(mark, &world[owner])
                && tiles.contains(&mark.tiles[0])
        };
        while let Some(Mark { form, source, tiles, mut hit, .. }) =
            self.room.marks.iter().find(|mark| is_caught(self, mark)).cloned()
        {
            self.room.marks.retain(|mark| mark.form != form);
            let Some(shooter) = source.actor() else { continue };
            let bearing = self[shooter].body.middle() - tiles[0];
            let way: Vec<Point> = [tiles[0]].into_iter().chain(self.flight(tiles[0], bearing)).collect();
            hit.parts.iter_mut().for_each(|part| part.amount = self.rules.combat.turned_missile_damage.of(part.amount));
            let marks = self.missile(Source::Potion(owner, potion), &way, self.now + Ticks::ONE, Ticks::ONE, &hit);
            self.show_fairly(marks);
            if !self.events.contains(&Event::MissilesTurned) {
                self.emit(Event::MissilesTurned);
            }
        }
    }
}
