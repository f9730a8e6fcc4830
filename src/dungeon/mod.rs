//! Rules and a seed in, levels and rooms out.
//!
//! A seed is a fair race: the whole dungeon, down to which enemy drops a potion, is settled here before the first
//! tick, and each decision draws from a stream named for its purpose and place.

mod catalogue;
mod furnish;
mod layout;
#[cfg(test)]
mod tests;
mod waves;

pub use catalogue::Catalogue;

use crate::grid::{Dir, Grid, Point};
use crate::rng::{Seed, Stream};
use crate::rules::{
    CharmId, Difficulty, Element, Footprint, Kind, Pair, Prize, RoomKind, Rules, Tile, VariantId, Word,
};

/// Everything that is chosen before a run starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub seed: Seed,
    pub difficulty: Difficulty,
    /// Two different ingredients.
    pub start: Pair,
}

impl Setup {
    pub fn new(seed: Seed) -> Self {
        Self { seed, difficulty: Difficulty::Normal, start: Pair::new(Element::Fire, Element::Air) }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Dungeon {
    pub setup: Setup,
    pub levels: Vec<Level>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Level {
    /// The first is the spawn.
    pub rooms: Vec<Room>,
    /// The ingredient won in the boss room.
    pub reward: Option<Element>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Room {
    pub kind: RoomKind,
    /// Its top left cell on the level's grid.
    pub cell: Point,
    pub cells: Footprint,
    pub template: usize,
    pub tiles: Grid<Tile>,
    pub doors: Vec<Door>,
    pub waves: Vec<Wave>,
    pub prizes: Vec<(Point, Prize)>,
    /// For a cache or a boss room: every charm of its level, in the order they are offered.
    pub charms: Vec<CharmId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wave {
    pub modifier: Option<VariantId>,
    pub spawns: Vec<Spawn>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Door {
    pub at: Point,
    pub side: Dir,
    /// The cell of the level's grid that it leads out of.
    pub cell: Point,
    pub to: usize,
    /// It starts as a cracked wall.
    pub is_secret: bool,
}

impl Door {
    /// The tile just inside.
    pub fn threshold(&self) -> Point {
        self.at + self.side.opposite()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spawn {
    pub kind: Kind,
    /// It makes an elite.
    pub affix: Option<VariantId>,
    pub drops_healing: bool,
}

impl From<Kind> for Spawn {
    fn from(kind: Kind) -> Self {
        Self { kind, affix: None, drops_healing: false }
    }
}

/// A level being made.
#[derive(Clone, Copy)]
struct Site<'a> {
    rules: &'a Rules,
    setup: &'a Setup,
    level: usize,
    gauntlet: bool,
    has_orb: bool,
}

impl Site<'_> {
    fn stream(&self, name: &str, within: &[usize]) -> Stream {
        self.setup.seed.stream(name, &[&[self.level], within].concat())
    }
}

impl Dungeon {
    pub fn generate(rules: &Rules, setup: Setup) -> Self {
        let mut dice = setup.seed.stream("gauntlet", &[]);
        let gauntlet = &rules.descent.gauntlet;
        let gauntlet = dice.chance(gauntlet.chance).then(|| dice.between(gauntlet.levels.range()) as usize - 1);

        let orb = setup.seed.stream("orb", &[]).between(rules.descent.layout.orb_levels.range()) as usize - 1;

        let mut rewards = Element::ALL.to_vec();
        setup.seed.stream("ingredients", &[]).shuffle(&mut rewards);
        rewards.retain(|element| !setup.start.elements().contains(element));

        let level = |level: usize| {
            let site = Site { rules, setup: &setup, level, gauntlet: gauntlet == Some(level), has_orb: orb == level };
            let plots = layout::lay_out(site);
            let rooms = (0..plots.len()).map(|room| furnish::furnish(site, &plots, room)).collect();
            Level { rooms, reward: rewards.get(level).copied() }
        };
        Self { levels: (0..rules.descent.levels.len()).map(level).collect(), setup }
    }
}
