//! Thunderstorms: an area, and a few marked bolts that fall in it.

use super::actor::ActorId;
use super::event::Source;
use super::mark::{Form, Mark};
use super::world::World;
use crate::grid::Point;
use crate::rules::{Potion, Tick, Ticks, Vial, Zone};

#[derive(Clone, Debug)]
pub struct Storm {
    pub area: Vec<Point>,
    pub(super) owner: ActorId,
    pub(super) potion: Potion,
    pub(super) began: Tick,
    pub(super) ends: Tick,
    pub(super) bolts_marked: i32,
}

impl World {
    pub(super) fn raise_storm(&mut self, owner: ActorId, potion: Potion, area: Vec<Point>) {
        let alchemy = &self.rules.alchemy;
        let lasts = if potion.vial == Vial::Coating { alchemy.storm.every } else { alchemy.zones[Zone::Storm].lasts };
        self.room.storms.push(Storm { area, owner, potion, began: self.now, ends: self.now + lasts, bolts_marked: 0 });
    }

    pub(super) fn wipe_storms(&mut self, tiles: &[Point]) {
        for storm in &mut self.room.storms {
            storm.area.retain(|tile| !tiles.contains(tile));
        }
        self.room.marks.retain(|mark| mark.form != Form::Bolt || !tiles.contains(&mark.tiles[0]));
    }

    pub(super) fn gather_storms(&mut self) {
        for mut storm in std::mem::take(&mut self.room.storms) {
            let rule = &self.rules.alchemy.storm;
            let due = storm.began + rule.every * (storm.bolts_marked as usize + 1);
            let warning = rule.warning.max(self.difficulty().shortest_mark);
            if storm.bolts_marked < rule.bolts && due <= storm.ends && due <= self.now + warning {
                self.mark_bolt(&storm, due.max(self.now + Ticks::ONE));
                storm.bolts_marked += 1;
            }
            if self.now < storm.ends && !storm.area.is_empty() {
                self.room.storms.push(storm);
            }
        }
    }

    /// The first, third and fifth fall under a foe, if there is one.
    fn mark_bolt(&mut self, storm: &Storm, lands: Tick) {
        let side = self[storm.owner].side;
        let is_under_foe = |&tile: &Point| self.occupant(tile).is_some_and(|id| self[id].side != side);
        let under_foes: Vec<Point> = storm.area.iter().copied().filter(is_under_foe).collect();
        let choices = if storm.bolts_marked % 2 == 0 && !under_foes.is_empty() { &under_foes } else { &storm.area };
        if let Some(&tile) = self.room.luck.pick(choices) {
            let hit = self.rules.recipe(storm.potion).bolt.clone();
            self.show_fairly(vec![Mark::new(
                Source::Potion(storm.owner, storm.potion),
                Form::Bolt,
                vec![tile],
                lands,
                hit,
            )]);
        }
    }
}
