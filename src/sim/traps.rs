//! Terrain that fires: on a rhythm, or at what it sees.

use super::event::Source;
use super::mark::{Form, Mark};
use super::world::World;
use crate::grid::{Dir, Grid, Point};
use crate::rules::{Hit, Rhythm, Rules, Tick, Ticks, Tile};

/// Floor traps that fire together, or one trap in a wall.
#[derive(Clone, Debug)]
pub(super) struct Trap {
    kind: Tile,
    tiles: Vec<Point>,
    /// For one that watches.
    loaded: Tick,
}

impl Trap {
    pub fn find_all(rules: &Rules, tiles: &Grid<Tile>) -> Vec<Self> {
        let mut traps: Vec<Self> = Vec::new();
        for (at, &kind) in tiles.iter() {
            let Some(rhythm) = &rules.terrain[kind.terrain].rhythm else { continue };
            match traps.iter_mut().find(|trap| rhythm.reach == 0 && trap.kind == kind) {
                Some(trap) => trap.tiles.push(at),
                None => traps.push(Self { kind, tiles: vec![at], loaded: Tick(0) }),
            }
        }
        traps
    }
}

impl World {
    /// Rhythms start as the player comes in, so a trap room is the same whenever it is reached.
    pub(super) fn arm_traps(&mut self) {
        let (rules, age) = (self.rules.clone(), self.room.entered.until(self.now).0);
        for index in 0..self.room.traps.len() {
            let trap = &self.room.traps[index];
            let Some(rhythm) = &rules.terrain[trap.kind.terrain].rhythm else { continue };
            if rhythm.watches {
                self.shoot_on_sight(index, rhythm);
            } else if age % rhythm.period.0 == (rhythm.beat * usize::from(trap.kind.beat)).0 % rhythm.period.0 {
                let (form, origin, tiles) = match rhythm.reach {
                    0 => (Form::Trap, None, trap.tiles.clone()),
                    _ => (Form::Jet, Some(trap.tiles[0]), self.lines_of_fire(trap.tiles[0], rhythm).concat()),
                };
                let mark = Mark::new(
                    Source::Trap(trap.kind.terrain),
                    form,
                    tiles,
                    self.now + self.warning(rhythm),
                    self.trap_hit(rhythm),
                );
                self.show(Mark { origin, ..mark.lingering(rhythm.lingers) });
            }
        }
    }

    fn warning(&self, rhythm: &Rhythm) -> Ticks {
        rhythm.warning.max(self.difficulty().shortest_mark)
    }

    fn trap_hit(&self, rhythm: &Rhythm) -> Hit {
        let applications = rhythm.status.map(|status| self.rules.chemistry.usual_application(status));
        Hit { applications: applications.into_iter().collect(), ..Hit::plain(rhythm.element, rhythm.damage) }
    }

    fn lines_of_fire(&self, from: Point, rhythm: &Rhythm) -> [Vec<Point>; 4] {
        Dir::STRAIGHT.map(|dir| self.flight(from, dir.offset()).take(rhythm.reach as usize).collect())
    }

    fn shoot_on_sight(&mut self, index: usize, rhythm: &Rhythm) {
        let (trap, player) = (&self.room.traps[index], self.player().body.at);
        let from = trap.tiles[0];
        if self.now < trap.loaded || (from.x != player.x && from.y != player.y) {
            return;
        }
        let sees_the_player =
            |way: &Vec<Point>| way.iter().take_while(|&&tile| !self.is_foggy(tile)).any(|&tile| tile == player);
        if let Some(way) = self.lines_of_fire(from, rhythm).into_iter().find(sees_the_player) {
            let (source, fired, hit) =
                (Source::Trap(trap.kind.terrain), self.now + self.warning(rhythm), self.trap_hit(rhythm));
            let marks = self.missile(source, &way, fired, Ticks::ONE, &hit);
            self.show_fairly(marks);
            self.room.traps[index].loaded = self.now + rhythm.period;
        }
    }

    /// After the terrain has changed: a trap that is gone does not fire, even if it was already marked.
    pub(super) fn recount_traps(&mut self) {
        let room = &mut self.room;
        let before = std::mem::replace(&mut room.traps, Trap::find_all(&self.rules, &room.tiles));
        for trap in &mut room.traps {
            trap.loaded = before.iter().find(|old| old.tiles[0] == trap.tiles[0]).map_or(Tick(0), |old| old.loaded);
        }
        room.marks.retain_mut(|mark| {
            let Source::Trap(terrain) = mark.source else { return true };
            if mark.form == Form::Trap {
                mark.tiles.retain(|&tile| room.tiles[tile].terrain == terrain);
            }
            !mark.tiles.is_empty() && mark.origin.is_none_or(|origin| room.tiles[origin].terrain == terrain)
        });
    }

    /// What is only doused for now is stilled too.
    pub(super) fn still_traps(&mut self) {
        let terrain = &self.rules.terrain;
        let stilled = |(at, tile): (Point, &Tile)| {
            let rule = &terrain[tile.terrain];
            let rhythm = rule.rhythm.as_ref().or_else(|| terrain[rule.fades.as_ref()?.to.get()].rhythm.as_ref())?;
            Some((at, rhythm.stilled.get()))
        };
        let changes: Vec<_> = self.room.tiles.iter().filter_map(stilled).collect();
        self.change_terrain(changes);
    }
}
