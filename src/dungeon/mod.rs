//! Rules and a seed in, levels and rooms out.
//!
//! A seed is a fair race: the whole dungeon, down to which enemy drops a potion, is settled by the seed
//! alone, and each decision draws from a stream named for its purpose and place.

mod catacombs;
mod descent;
mod encounters;
mod furnish;
mod layout;
mod lazy;
mod route;
mod search;
mod side_rooms;
#[cfg(test)]
mod tests;
mod waves;

use std::ops::RangeInclusive;

pub use catacombs::{HALL, floors_of, prefix};
pub use encounters::{Encounter, level_of};
pub use lazy::LazyDungeon;
pub use search::{Route, Search, Wish};

use crate::grid::{Dir, Grid, Point};
use crate::rng::{Seed, Stream};
use crate::rules::{
    CatalystId, CharmId, Difficulty, Element, EventId, Footprint, Growth, Kind, Link, Loot, Mode, Pair, Palette,
    Percent, Prize, RegionId, RoomKind, RoomSize, Rules, Start, Starter, Terms, Terrain, Tile, VariantId, words,
};

/// Where a second thing goes in a room whose middle is taken.
const BESIDE_THE_MIDDLE: Point = Point::new(2, 0);

/// Everything that is chosen before a run starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub seed: Seed,
    pub mode: Mode,
    pub difficulty: Difficulty,
    /// Two different ingredients.
    pub start: Start,
    pub terms: Terms,
}

impl Setup {
    pub fn new(seed: Seed) -> Self {
        let start = Start::new(Starter::Fire, Starter::Air);
        Self { seed, difficulty: Difficulty::Normal, mode: Mode::Run, start, terms: Terms::default() }
    }

    /// For a wave, after difficulty and heat.
    fn budget(&self, rules: &Rules, usual: i32) -> i32 {
        rules.terms.heat_of(self.terms).budget.of(rules.descent.difficulties[self.difficulty].budget.of(usual))
    }

    /// In the order that the seed gives them.
    fn missing_ingredients(&self, rules: &Rules) -> Vec<Element> {
        let mut missing: Vec<Element> = rules.all().collect();
        self.seed.stream("ingredients", &[]).shuffle(&mut missing);
        missing.retain(|element| !self.start.elements().map(Element::from).contains(element));
        missing
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Dungeon {
    pub setup: Setup,
    pub levels: Vec<Level>,
    /// The name of each split of the longest way to win.
    pub splits: Vec<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Level {
    /// As the player counts. The surface is 0.
    pub number: usize,
    pub name: String,
    /// What the log says on arriving.
    pub says: String,
    pub palette: Palette,
    pub by_night: Option<Palette>,
    /// In tiles, where it is dark.
    pub sight: Option<i32>,
    pub region: Option<RegionId>,
    /// The region whose rule holds here.
    pub rule: Option<RegionId>,
    /// None for a gauntlet, and in the Catacombs.
    pub boss: Option<Kind>,
    /// For the kinds of enemy that grow, for a boss, and for all.
    pub growth: Growth,
    pub boss_growth: Growth,
    pub surge: Growth,
    pub patience: Percent,
    /// The first is the spawn.
    pub rooms: Vec<Room>,
    /// Where the player comes into it.
    pub start: Point,
    /// The ingredient won in its last room.
    pub reward: Option<Element>,
    /// What the Gravekeeper pays for that room.
    pub bounty: Option<Loot>,
}

impl Level {
    fn new(number: usize, name: &str, palette: Palette, rooms: Vec<Room>) -> Self {
        let (says, start) = (format!("You go down to {name}."), rooms[0].tiles.middle());
        Self {
            number,
            name: name.to_owned(),
            says,
            palette,
            by_night: None,
            sight: None,
            region: None,
            rule: None,
            boss: None,
            growth: Growth::default(),
            boss_growth: Growth::default(),
            surge: Growth::default(),
            patience: Percent::WHOLE,
            rooms,
            start,
            reward: None,
            bounty: None,
        }
    }

    /// The fewest rooms that lead from the spawn to one, both included.
    pub fn way_to(&self, room: usize) -> Vec<usize> {
        let (mut found, mut before) = (vec![0], vec![None; self.rooms.len()]);
        for next in 0..self.rooms.len() {
            let Some(&here) = found.get(next) else { break };
            for door in &self.rooms[here].doors {
                if !found.contains(&door.to) {
                    before[door.to] = Some(here);
                    found.push(door.to);
                }
            }
        }
        let mut way = Vec::from_iter(std::iter::successors(Some(room), |&room| before[room]));
        way.reverse();
        way
    }

    /// Where its boss or its stairs are.
    pub fn last_room(&self) -> usize {
        self.rooms.iter().position(|room| room.kind.is_last()).unwrap_or(0)
    }

    fn by_the_rule_of(self, rules: &Rules, region: RegionId) -> Self {
        let Some(rule) = &rules.descent[region].rule else { return self };
        Self { rule: Some(region), sight: rule.sight.map(|sight| sight.0).or(self.sight), ..self }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Room {
    pub kind: RoomKind,
    /// Its top left cell on the level's grid.
    pub cell: Point,
    pub cells: Footprint,
    pub template: String,
    pub tiles: Grid<Tile>,
    pub doors: Vec<Door>,
    /// They show whenever no fight is on.
    pub stairs: Vec<Stair>,
    pub waves: Vec<Wave>,
    /// Each nightfall brings it a garrison.
    pub is_garrisoned: bool,
    pub spoils: Spoils,
    pub sign: Option<Sign>,
    pub event: Option<EventId>,
    pub prizes: Vec<(Point, Prize)>,
    pub hoard: Hoard,
    /// Where there may be a chest or a tome: every charm of its level, in the order they are offered.
    pub charms: Vec<CharmId>,
    /// The same, where a catalyst is won.
    pub catalysts: Vec<CatalystId>,
}

impl Room {
    /// All who come in its waves.
    pub fn enemies(&self) -> impl Iterator<Item = Kind> {
        self.waves.iter().flat_map(|wave| &wave.spawns).map(|spawn| spawn.kind)
    }

    /// Whether a chest stands in it, or is won there.
    pub fn has_a_chest(&self) -> bool {
        self.spoils.chest || self.prizes.iter().any(|&(_, prize)| prize == Prize::Charms)
    }

    fn bare(template: &str, tiles: Grid<Tile>) -> Self {
        let (doors, stairs, waves, spoils, prizes, hoard, charms, catalysts, cell) = Default::default();
        let (kind, cells, template) = (RoomKind::Spawn, Footprint::SPAWN, template.to_owned());
        Self {
            kind,
            cell,
            cells,
            template,
            tiles,
            doors,
            stairs,
            waves,
            is_garrisoned: false,
            spoils,
            sign: None,
            event: None,
            prizes,
            hoard,
            charms,
            catalysts,
        }
    }
}

words! {
    /// What a door shows of the room behind it.
    Sign, "sign":
    Coins = "coins", Catalyst = "catalyst", Elite = "elite", Traps = "traps", Cache = "cache", Shop = "shop",
    Event = "event", Vault = "vault", Boss = "boss",
}

/// What winning a room brings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spoils {
    pub coins: i32,
    pub chest: bool,
    pub catalyst: bool,
    pub socket: bool,
    pub ends_a_split: bool,
    pub wins: bool,
}

/// What a room's remains, sarcophagus, event or vault holds.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Hoard {
    pub loot: Loot,
    pub guards: Vec<Wave>,
    pub ingredient: Option<Element>,
    /// What an event asks for, and where it lays things.
    pub brew: Option<Pair>,
    pub spots: Vec<Point>,
}

/// Any way to another level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stair {
    pub at: Point,
    pub terrain: Terrain,
    pub leads: Leads,
    pub ends_a_split: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leads {
    /// With no tile, to that level's start.
    To {
        level: usize,
        at: Option<Point>,
    },
    Wing(usize),
    /// To a win.
    Out,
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
    /// An encounter level, which makes it tougher.
    pub level: Option<i32>,
}

impl From<Kind> for Spawn {
    fn from(kind: Kind) -> Self {
        Self { kind, affix: None, drops_healing: false, level: None }
    }
}

/// A level being made.
#[derive(Clone, Copy)]
struct Site<'a> {
    rules: &'a Rules,
    setup: &'a Setup,
    level: usize,
    design: &'a Design<'a>,
}

/// What its rooms are to be like.
struct Design<'a> {
    /// Counting the spawn and the last, but no cache.
    rooms: RangeInclusive<i32>,
    side_rooms: RangeInclusive<i32>,
    trap_rooms: RangeInclusive<i32>,
    /// More rooms, each off the way.
    extras: Vec<RoomKind>,
    combat_sizes: &'a [RoomSize],
    trap_sizes: &'a [RoomSize],
    loop_chance: i32,
    /// Of a second cache, behind a cracked wall. With none, there is no cache at all.
    secret_chance: Option<i32>,
    last: (RoomKind, Footprint),
    /// The template of a boss room.
    arena: usize,
    /// Templates that are dealt before the rest.
    own_rooms: &'a [Link<usize>],
    dressing: &'a [Link<Terrain>],
    /// For its fights.
    swaps: &'a [[Link<Terrain>; 2]],
    /// A run's level or a wing, from 0. It decides which templates and charms there can be.
    stage: usize,
    reward: Option<Element>,
}

impl Design<'_> {
    /// Of the budget for a fight.
    fn scale_of(&self, cells: Footprint) -> Percent {
        self.combat_sizes.iter().find(|size| size.cells == cells).map_or(Percent::WHOLE, |size| size.budget)
    }
}

impl Site<'_> {
    fn stream(&self, name: &str, within: &[usize]) -> Stream {
        self.setup.seed.stream(name, &[&[self.level], within].concat())
    }
}

/// The first level of each number.
pub fn first_way<'a>(levels: impl IntoIterator<Item = &'a Level> + Clone) -> impl Iterator<Item = &'a Level> {
    (1..).map_while(move |number| levels.clone().into_iter().find(|level| level.number == number))
}

fn split_name(number: usize) -> String {
    format!("Level {number}")
}

impl Dungeon {
    pub fn generate(rules: &Rules, setup: Setup) -> Self {
        let (levels, splits) = match setup.mode {
            Mode::Run => {
                let levels = descent::levels(rules, &setup, true);
                let name = |level: &Level| match rules.edition().has_regions() {
                    true => split_name(level.number),
                    false => level.name.clone(),
                };
                let splits = first_way(&levels).map(name).collect();
                (levels, splits)
            }
            Mode::Catacombs => {
                let names = ["First lord", "Second lord", "Third lord", "Fourth lord", "The gate"];
                (catacombs::levels(rules, &setup), names.map(str::to_owned).to_vec())
            }
        };
        Self { setup, levels, splits }
    }
}
