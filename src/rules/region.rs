//! The regions in `levels.toml`: what a level can look like, who lives there, and the one rule of its own.

use serde::Deserialize;

use super::charm::{CharmId, Charms};
use super::document::{DataError, Document, Link, short_list};
use super::ids::Status;
use super::level::{Palette, Stock, link_arena, link_boss, link_stock};
use super::packed::{Lazy, Pack, Spanned, Unpack};
use super::species::{Bestiary, Kind};
use super::template::{Footprint, Prize, RoomKind, Templates};
use super::terrain::{Terrain, Terrains};
use super::units::{Ticks, Within, some_ticks};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pack, Unpack)]
pub struct RegionId(pub(super) usize);

impl From<usize> for RegionId {
    fn from(index: usize) -> Self {
        Self(index)
    }
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Region {
    pub id: Spanned<String>,
    pub name: String,
    /// The level that it can be.
    pub level: Within<1, 20>,
    pub palette: Palette,
    pub rule: Option<Lazy<RegionRule>>,
    /// Dealt before the rooms that any region may have.
    #[serde(default, deserialize_with = "short_list")]
    pub rooms: Vec<Link<usize>>,
    /// What a template's `?` patches may become.
    pub dressing: Spanned<Vec<Link<Terrain>>>,
    /// In its fights, the first of each is drawn as the second.
    #[serde(default, deserialize_with = "short_list")]
    pub swaps: Vec<[Link<Terrain>; 2]>,
    pub enemies: Lazy<Spanned<Vec<Stock>>>,
    /// Things of the Catacombs, one for each of its first fights.
    #[serde(default, deserialize_with = "short_list")]
    pub finds: Vec<Spanned<Prize>>,
    pub bosses: Spanned<Vec<Lair>>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Lair {
    pub boss: Link<Kind>,
    pub arena: Link<usize>,
}

/// A rule that lies in the terrain needs only its name and what it says.
#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct RegionRule {
    pub name: String,
    pub about: String,
    /// In tiles. Further off, only what fire lights can be seen.
    pub sight: Option<Within<2, 20>>,
    /// Every hero has it while they are here.
    pub knack: Option<Link<CharmId>>,
    pub cycle: Option<Cycle>,
}

/// What happens again and again in a fight.
#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Cycle {
    #[serde(deserialize_with = "some_ticks")]
    pub every: Ticks,
    #[serde(rename = "do")]
    pub change: Change,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum Change {
    /// Bare floor within a radius of one terrain is covered with another.
    Spread { from: Link<Terrain>, to: Link<Terrain>, radius: Within<1, 9> },
    /// A tile of it comes up beside each of so many enemies.
    Sprout { terrain: Link<Terrain>, count: Within<1, 20> },
    /// Everyone is blown this many tiles, and each time a quarter turn further round.
    Gust(Within<1, 9>),
    /// Every enemy is given the next of these.
    Steep(#[serde(deserialize_with = "short_list")] Vec<Status>),
}

/// All that a region may name.
#[derive(Clone, Copy)]
pub(super) struct Known<'a> {
    pub terrain: &'a Terrains,
    pub bestiary: &'a Bestiary,
    pub rooms: &'a Templates,
    pub charms: &'a Charms,
}

impl Known<'_> {
    pub fn link_knack(self, knack: &mut Option<Link<CharmId>>, file: Document) -> Result<(), DataError> {
        let ids: Vec<String> = self.charms.all().map(|id| self.charms[id].id.get_ref().clone()).collect();
        knack.as_mut().map_or(Ok(()), |knack| knack.resolve("charm", &ids, file))
    }

    pub fn link_room(self, room: &mut Link<usize>, kind: RoomKind, file: Document) -> Result<(), DataError> {
        room.resolve("room", &self.rooms.ids, file)?;
        let drawn = &self.rooms[room.get()];
        let suits = drawn.kind == kind && (kind == RoomKind::Combat || drawn.cells == Footprint::SPAWN);
        file.require(suits, room.place(), format_args!("this must be a room of the kind `{kind}`"))
    }

    /// It must never shut a way for good.
    pub fn link_ground(self, ground: &mut Link<Terrain>, file: Document) -> Result<(), DataError> {
        ground.resolve("terrain", &self.terrain.ids, file)?;
        let rule = &self.terrain[ground.get()];
        file.require(!rule.solid && !rule.pit, ground.place(), "this terrain must be one that can be walked on")
    }
}

impl Region {
    pub(super) fn link(&mut self, known: Known, file: Document) -> Result<(), DataError> {
        let Known { terrain, bestiary, rooms, .. } = known;
        file.require((1..=8).contains(&self.bosses.get_ref().len()), &self.bosses, "1 to 8 bosses are needed")?;
        for lair in self.bosses.get_mut() {
            link_arena(&mut lair.arena, file, rooms)?;
            link_boss(&mut lair.boss, file, bestiary)?;
        }
        link_stock(&mut self.enemies, file, bestiary)?;
        let is_plain = |stock: &Stock| bestiary[stock.kind.get()].answers.is_empty();
        let why = "one of these must have no `answers`, for a party that holds none of them";
        file.require(self.enemies.get_ref().iter().any(is_plain), &self.enemies, why)?;
        file.require(!self.dressing.get_ref().is_empty(), &self.dressing, "at least one terrain is needed")?;
        self.dressing.get_mut().iter_mut().try_for_each(|link| link.resolve("terrain", &terrain.ids, file))?;
        self.rooms.iter_mut().try_for_each(|room| known.link_room(room, RoomKind::Combat, file))?;
        for [from, to] in &mut self.swaps {
            from.resolve("terrain", &terrain.ids, file)?;
            to.resolve("terrain", &terrain.ids, file)?;
            let way = |link: &Link<Terrain>| {
                let rule = &terrain[link.get()];
                (rule.solid, rule.pit, rule.is_safe(), terrain.is_an_exit(link.get()), link.get() == terrain.wall)
            };
            file.require(way(from) == way(to), to.place(), "this must block, drop and hurt as the other does")?;
        }
        for find in &self.finds {
            let is_loose = matches!(
                find.get_ref(),
                Prize::Remains | Prize::Camp | Prize::Phylactery | Prize::Rosary | Prize::Tome
            );
            file.require(is_loose, find, "a region can have remains, a camp, a phylactery, a rosary or a tome")?;
        }
        let Some(rule) = &mut self.rule else { return Ok(()) };
        known.link_knack(&mut rule.knack, file)?;
        match rule.cycle.as_mut().map(|cycle| &mut cycle.change) {
            Some(Change::Spread { from, to, .. }) => {
                from.resolve("terrain", &terrain.ids, file)?;
                known.link_ground(to, file)
            }
            Some(Change::Sprout { terrain, .. }) => known.link_ground(terrain, file),
            Some(Change::Gust(_) | Change::Steep(_)) | None => Ok(()),
        }
    }
}
