//! `levels.toml`: the levels of a run and their regions, how they are laid out and stocked, and the difficulties.

use std::ops::Index;

use serde::{Deserialize, Deserializer};

use super::document::{DataError, Document, Link, within};
use super::packed::{Lazy, Pack, Spanned, Unpack};
use super::region::{Known, Region, RegionId};
use super::sources::RuleFile;
use super::species::{Bestiary, Kind};
use super::template::{Footprint, RoomKind, Templates};
use super::units::{Percent, Rgb, Span, Ticks, Within};
use super::words::{Table, words};

words! {
    Difficulty, "difficulty":
    Easy = "easy", Normal = "normal", Hard = "hard",
}

words! {
    Mode, "mode":
    Run = "run", Catacombs = "catacombs",
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Descent {
    /// After this level the player may leave with a win.
    #[serde(deserialize_with = "within::<_, 1, 20>")]
    pub way_out_after: i32,
    pub seed_words: Lazy<Vec<String>>,
    pub layout: Layout,
    pub gauntlet: Gauntlet,
    pub difficulties: Table<Difficulty, DifficultyRule>,
    pub levels: Vec<LevelRule>,
    regions: Vec<Region>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Layout {
    #[serde(deserialize_with = "within::<_, 0, 100>")]
    pub loop_chance: i32,
    #[serde(deserialize_with = "within::<_, 0, 100>")]
    pub secret_chance: i32,
    /// The orb lies in the cache of one of these levels.
    pub orb_levels: Span<1, 20>,
    pub combat_sizes: Spanned<Vec<RoomSize>>,
    pub trap_sizes: Spanned<Vec<RoomSize>>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct RoomSize {
    pub cells: Footprint,
    #[serde(deserialize_with = "within::<_, 1, 1000>")]
    pub weight: i32,
    #[serde(default)]
    pub budget: Percent,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Gauntlet {
    #[serde(deserialize_with = "within::<_, 0, 100>")]
    pub chance: i32,
    pub levels: Span<1, 20>,
    #[serde(deserialize_with = "within::<_, 1, 9>")]
    pub waves: i32,
    pub budget: Percent,
    pub arena: Link<usize>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct DifficultyRule {
    pub about: String,
    pub budget: Percent,
    pub windups: Percent,
    pub shortest_mark: Ticks,
    /// How many ordinary enemies may be winding up at once.
    #[serde(deserialize_with = "within::<_, 1, 1000>")]
    pub attackers: i32,
    /// The chance of a healing potion, in thousandths for each point of an enemy's cost.
    #[serde(deserialize_with = "within::<_, 0, 1000>")]
    pub drops: i32,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct LevelRule {
    /// Counting the spawn and the boss room, but no cache, shop, event or vault.
    pub rooms: Span<5, 9>,
    pub side_rooms: Span<0, 3>,
    pub trap_rooms: Span<0, 2>,
    pub waves: Span<1, 3>,
    pub budget: Span<1, 100>,
    /// For each enemy, and for each wave.
    #[serde(deserialize_with = "within::<_, 0, 100>")]
    pub elite_chance: i32,
    #[serde(deserialize_with = "within::<_, 0, 100>")]
    pub modifier_chance: i32,
    #[serde(default)]
    pub growth: Growth,
    /// Of the time before an enemy grows restless.
    #[serde(default)]
    pub patience: Percent,
    /// How many of its fights pay a catalyst, and how many more a chest of charms.
    #[serde(default)]
    pub catalysts: Within<0, 9>,
    #[serde(default)]
    pub chests: Within<0, 9>,
    /// Its last room gives a slot a second socket.
    #[serde(default)]
    pub socket: bool,
    /// What each of its other fights pays. Where they pay something, doors show what lies behind them.
    #[serde(default)]
    pub coins: Within<0, 1000>,
    #[serde(default)]
    pub shop: bool,
    #[serde(default)]
    pub vault: bool,
    #[serde(default)]
    pub events: Within<0, 3>,
    /// How many of its regions there are to choose between, on the level before.
    #[serde(default = "one_stairway")]
    pub stairways: Within<1, 2>,
}

fn one_stairway() -> Within<1, 2> {
    Within(1)
}

/// For the kinds of enemy that grow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields, default)]
pub struct Growth {
    #[serde(deserialize_with = "many_times")]
    pub health: Percent,
    pub attack: Percent,
}

impl Growth {
    pub fn times(self, more: Self) -> Self {
        Self { health: self.health.times(more.health), attack: self.attack.times(more.attack) }
    }
}

fn many_times<'de, D: Deserializer<'de>>(input: D) -> Result<Percent, D::Error> {
    within::<D, 1, 10_000>(input).map(Percent)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    pub accent: Rgb,
    pub wall: Rgb,
    pub floor: Rgb,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Stock {
    pub kind: Link<Kind>,
    #[serde(deserialize_with = "within::<_, 1, 1000>")]
    pub weight: i32,
    /// In one wave.
    pub most: Within<1, 50>,
}

impl Descent {
    pub(super) fn read(file: RuleFile, known: Known) -> Result<Self, DataError> {
        let ((mut descent, file), rooms) = (file.decode::<Self>()?, known.rooms);
        if descent.levels.is_empty() || descent.levels.len() > 20 || descent.seed_words.is_empty() {
            return Err(file.error_at(0, "there must be 1 to 20 levels, and at least one seed word"));
        }
        // A random seed must read back as itself.
        let is_fit =
            |word: &&String| (1..=24).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_lowercase());
        if let Some(word) = descent.seed_words.iter().find(|word| !is_fit(word)) {
            let place = file.text.find(&format!("\"{word}\"")).unwrap_or(0);
            return Err(file.error_at(place, "a seed word is 1 to 24 letters, from a to z"));
        }
        let layout = &descent.layout;
        for (kind, sizes) in [(RoomKind::Combat, &layout.combat_sizes), (RoomKind::Trap, &layout.trap_sizes)] {
            file.require((1..=4).contains(&sizes.get_ref().len()), sizes, "one to four sizes are needed")?;
            let small = [RoomKind::Spawn, RoomKind::Cache].map(|kind| (kind, Footprint::SPAWN));
            for (kind, cells) in sizes.get_ref().iter().map(|size| (kind, size.cells)).chain(small) {
                if let Some(level) =
                    (0..descent.levels.len()).find(|&level| rooms.of(Mode::Run, kind, cells, level).next().is_none())
                {
                    return Err(
                        file.error(sizes, format_args!("no {kind} room of {cells} cells suits level {}", level + 1))
                    );
                }
            }
        }
        link_arena(&mut descent.gauntlet.arena, file, rooms)?;
        file.distinct(descent.regions.iter().map(|region| &region.id))?;
        for region in &mut descent.regions {
            file.require(
                region.level.0 as usize <= descent.levels.len(),
                &region.id,
                "there is no level of its number",
            )?;
            region.link(known, file)?;
        }
        match (0..descent.levels.len()).find(|&stage| descent.regions_of(stage).next().is_none()) {
            Some(stage) => Err(file.error_at(0, format_args!("level {} needs a region", stage + 1))),
            None => Ok(descent),
        }
    }

    pub fn regions(&self) -> impl Iterator<Item = RegionId> + use<> {
        (0..self.regions.len()).map(RegionId)
    }

    pub fn region_by_id(&self, id: &str) -> Result<RegionId, String> {
        super::look_up("region", id, self.regions.iter().map(|region| region.id.get_ref().as_str())).map(RegionId)
    }

    /// Of every region, each once, the earliest first.
    pub fn bosses(&self) -> Vec<Kind> {
        let regions = (0..self.levels.len()).flat_map(|stage| self.regions_of(stage));
        let all = Vec::from_iter(regions.flat_map(|it| self[it].bosses.get_ref()).map(|lair| lair.boss.get()));
        (0..all.len()).filter(|&place| !all[..place].contains(&all[place])).map(|place| all[place]).collect()
    }

    /// For a level, counted from 0.
    pub fn regions_of(&self, stage: usize) -> impl Iterator<Item = RegionId> {
        self.regions().filter(move |&region| self[region].level.0 as usize == stage + 1)
    }
}

impl Index<RegionId> for Descent {
    type Output = Region;
    fn index(&self, id: RegionId) -> &Region {
        &self.regions[id.0]
    }
}

pub(super) fn link_arena(link: &mut Link<usize>, file: Document, rooms: &Templates) -> Result<(), DataError> {
    link.resolve("room", &rooms.ids, file)?;
    file.require(rooms[link.get()].kind == RoomKind::Boss, link.place(), "an arena must be a boss room")
}

pub(super) fn link_boss(link: &mut Link<Kind>, file: Document, bestiary: &Bestiary) -> Result<(), DataError> {
    link.resolve("enemy", &bestiary.ids, file)?;
    file.require(bestiary[link.get()].boss.is_some(), link.place(), "this enemy is no boss")
}

pub(super) fn link_stock(list: &mut Spanned<Vec<Stock>>, file: Document, bestiary: &Bestiary) -> Result<(), DataError> {
    file.require((1..=32).contains(&list.get_ref().len()), list, "1 to 32 kinds of enemy are needed")?;
    list.get_mut().iter_mut().try_for_each(|stock| {
        stock.kind.resolve("enemy", &bestiary.ids, file)?;
        file.require(
            bestiary[stock.kind.get()].cost > 0,
            stock.kind.place(),
            "an enemy needs a `cost` to be part of a wave",
        )
    })
}
