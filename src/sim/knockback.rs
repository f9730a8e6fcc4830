//! Being thrown about, and falling.

use std::cmp::Reverse;

use super::actor::{ActorId, Side};
use super::event::{Event, Source};
use super::potion::{Splash, Struck};
use super::room::Passage;
use super::world::World;
use crate::grid::{Dir, Square};

impl World {
    /// The farthest first, so that each makes room for the next.
    pub(super) fn knock_back_all(&mut self, splash: Splash, struck: &[Struck], tiles: i32) {
        let mut order = struck.to_vec();
        order.sort_by_key(|victim| {
            let offset = splash.centre.offset_to(self[victim.id].body);
            Reverse((offset.dot(offset), offset.dot(splash.heading.offset())))
        });
        for victim in order {
            self.knock_back(victim, splash.away(self[victim.id].body), tiles);
        }
    }

    /// A vortex: foes up to `tiles` beyond a burst are pulled that far towards its centre, the nearest first.
    pub(super) fn drag_in(&mut self, owner: ActorId, centre: Square, radius: i32, tiles: i32) {
        if tiles <= 0 {
            return;
        }
        let mut foes = self.foes_on(self[owner].side, self.blast(centre, radius + tiles.min(9)));
        foes.sort_by_key(|&id| self[id].body.nearest_to(centre.at).distance_squared(centre.at));
        for id in foes {
            let (victim, offset) = (self.about_to_be_struck(id), self[id].body.offset_to(centre));
            Dir::nearest(offset)
                .into_iter()
                .for_each(|dir| self.knock_back(victim, dir, tiles.min(self[id].body.gap_to(centre))));
        }
    }

    fn knock_back(&mut self, victim: Struck, dir: Dir, tiles: i32) {
        let (id, actor) = (victim.id, &self[victim.id]);
        if !actor.is_alive() || actor.is_anchored(&self.rules) {
            return;
        }
        let species = &self.rules.bestiary[actor.kind];
        let mut tiles = (tiles - species.boss.as_ref().map_or(0, |boss| boss.heft)).max(0);
        if !victim.was_airborne {
            tiles = self.terrain(actor.body.middle()).slide.of(tiles);
        }
        let stops_at_the_brink = species.boss.is_some() && !species.flies;
        let (mut end, mut falls) = (actor.body.at, false);
        for (body, passage) in self.lane(id, actor.body, dir).take(tiles as usize) {
            if falls || passage == Passage::Taken || (passage == Passage::Pit && stops_at_the_brink) {
                break;
            }
            (end, falls) = (body.at, passage == Passage::Pit && !victim.was_airborne);
        }
        if end != actor.body.at {
            self.dash(id, end);
            self.interrupt(id);
        }
        if falls {
            self.fall(id);
        }
    }

    pub(super) fn drop_if_unsupported(&mut self, id: ActorId) {
        let actor = &self[id];
        if actor.is_alive() && actor.body.tiles().any(|tile| self.terrain(tile).pit) && !actor.is_airborne(&self.rules)
        {
            self.fall(id);
        }
    }

    fn fall(&mut self, id: ActorId) {
        if self.rules.bestiary[self[id].kind].boss.is_some() {
            return;
        }
        self.emit(Event::Fell { target: id });
        let amount = if self[id].side == Side::Player { self.rules.combat.fall_damage } else { self[id].health };
        self.raw(id, amount, Source::Fall);
        if self[id].is_alive()
            && let Some(safety) = self.nearest_clear(Some(id), self[id].body)
        {
            self.place(id, safety);
        }
    }
}
