//! What a room's terrain can do, so that no tick looks for what is not there.

use crate::grid::Grid;
use crate::rules::{TerrainRule, Terrains, Tile};

/// Each is true if the room has ever had such a tile.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::sim) struct Features {
    pub pits: bool,
    pub belts: bool,
    pub traps: bool,
    /// Whatever spreads, fades or explodes.
    pub changes: bool,
    /// Whatever is set off or trodden down by a step, or gives a status.
    pub acts_underfoot: bool,
    /// Whatever is neither solid nor safe.
    pub dangers: bool,
}

impl Features {
    pub(super) fn of(kinds: &Terrains, tiles: &Grid<Tile>) -> Self {
        let mut is_here = [false; 1 << u8::BITS];
        tiles.values().for_each(|tile| is_here[tile.terrain.index()] = true);
        kinds.all().filter(|kind| is_here[kind.index()]).fold(Self::default(), |all, kind| all.with(&kinds[kind]))
    }

    pub(super) fn with(self, terrain: &TerrainRule) -> Self {
        let acts_underfoot = !terrain.triggers.is_empty() || terrain.trodden.is_some() || terrain.status.is_some();
        Self {
            pits: self.pits || terrain.pit,
            belts: self.belts || terrain.carries.is_some(),
            traps: self.traps || terrain.rhythm.is_some(),
            changes: self.changes || terrain.changes_by_itself(),
            acts_underfoot: self.acts_underfoot || acts_underfoot,
            dangers: self.dangers || !(terrain.solid || terrain.is_safe()),
        }
    }
}
