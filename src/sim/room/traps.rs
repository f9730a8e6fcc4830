//! The terrain that fires, kept as a list so that no tick has to search the room for it.

use super::{Form, Room};
use crate::grid::{Grid, Point};
use crate::rules::{Rules, Tick, Tile};
use crate::sim::event::Source;

/// Floor traps that fire together, or one trap in a wall.
#[derive(Clone, Debug)]
pub(in crate::sim) struct Trap {
    pub kind: Tile,
    pub tiles: Vec<Point>,
    /// For one that watches.
    pub loaded: Tick,
}

impl Trap {
    pub(super) fn find_all(rules: &Rules, tiles: &Grid<Tile>) -> Vec<Self> {
        let mut traps: Vec<Self> = Vec::new();
        for at in tiles.places_of(|tile| rules.terrain[tile.terrain].rhythm.is_some()) {
            let kind = tiles[at];
            let Some(rhythm) = &rules.terrain[kind.terrain].rhythm else { continue };
            match traps.iter_mut().find(|trap| rhythm.reach == 0 && trap.kind == kind) {
                Some(trap) => trap.tiles.push(at),
                None => traps.push(Self { kind, tiles: vec![at], loaded: Tick(0) }),
            }
        }
        traps
    }
}

impl Room {
    pub fn traps(&self) -> &[Trap] {
        &self.traps
    }

    pub fn reload_trap(&mut self, index: usize, by: Tick) {
        self.traps[index].loaded = by;
    }

    pub(super) fn recount_traps(&mut self) {
        let before = std::mem::replace(&mut self.traps, Trap::find_all(&self.rules, &self.tiles));
        for trap in &mut self.traps {
            trap.loaded = before.iter().find(|old| old.tiles[0] == trap.tiles[0]).map_or(Tick(0), |old| old.loaded);
        }
    }

    /// After the terrain has changed: a trap that is gone does not fire, even if it was already marked.
    pub(super) fn drop_marks_of_lost_traps(&mut self) {
        self.marks.retain_mut(|mark| {
            let Source::Trap(terrain) = mark.source else { return true };
            if mark.form == Form::Trap {
                mark.tiles.retain(|&tile| self.tiles[tile].terrain == terrain);
            }
            !mark.tiles.is_empty() && mark.origin.is_none_or(|origin| self.tiles[origin].terrain == terrain)
        });
    }
}
