//! `catacombs.toml`: the graveyard and the hall, the four wings, and all that the Gravekeeper deals in.

use serde::Deserialize;

use super::charm::Boost;
use super::document::{DataError, Document, Link, short_list, within};
use super::level::{Descent, Growth, Mode, Palette, RoomSize, Stock, link_arena, link_boss, link_stock};
use super::packed::{Pack, Spanned, Unpack};
use super::region::{Known, Lair, RegionId};
use super::sources::RuleFile;
use super::species::Kind;
use super::template::{Footprint, Prize, RoomKind};
use super::terrain::{Terrain, Terrains, Tile, read_drawing};
use super::units::{Percent, Rgb, Span, Ticks, Within, some_ticks};
use super::variant::{VariantId, Variants};
use super::words::{Table, words};
use crate::grid::{Grid, Point};

pub const WINGS: usize = 4;
/// In each wing. A floor's number, counted on through all the wings, is its encounter level.
pub const FLOORS: usize = 5;
pub const HIGHEST_LEVEL: i32 = (WINGS * FLOORS) as i32;

type Coins = Within<0, 100_000>;
type Chance = Within<0, 100>;

words! {
    /// What the Gravekeeper trains, and a Tome of the Vile takes away.
    Stat, "stat":
    Attack = "attack", Defense = "defense", Speed = "speed", Health = "health",
}

impl Stat {
    pub fn boost(self) -> Boost {
        [Boost::Attack, Boost::Defense, Boost::Speed, Boost::Health][self as usize]
    }
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Catacombs {
    pub encounters: Encounters,
    pub strength: Strength,
    pub night: Night,
    pub surface: Surface,
    pub floors: Floors,
    pub finds: Finds,
    pub squad: Squad,
    pub gravekeeper: Gravekeeper,
    pub training: Table<Stat, Training>,
    pub prefixes: Spanned<Vec<Prefix>>,
    pub wings: [Wing; WINGS],
}

/// Each pair is the figure at encounter level 1 and at 20.
#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Encounters {
    pub budget: Curve<1, 200>,
    pub health: Curve<1, 1000>,
    pub attack: Curve<1, 1000>,
    pub elite_chance: Curve<0, 100>,
    pub coins: Curve<0, 1000>,
    pub wave_budget: Within<4, 100>,
    /// Of the usual chance of a healing potion.
    pub drops: Percent,
}

#[derive(Clone, Copy, Debug, Deserialize, Pack, Unpack)]
#[serde(transparent)]
pub struct Curve<const LEAST: i32, const MOST: i32>([Within<LEAST, MOST>; 2]);

impl<const LEAST: i32, const MOST: i32> Curve<LEAST, MOST> {
    pub fn at(self, level: i32) -> i32 {
        let [Within(first), Within(last)] = self.0;
        first + (last - first) * (level.clamp(1, HIGHEST_LEVEL) - 1) / (HIGHEST_LEVEL - 1)
    }
}

/// The player's own level, in hundredths.
#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Strength {
    pub at_start: Within<0, 2000>,
    pub each_rank: Percent,
    pub each_charm: Percent,
    pub each_ingredient: Percent,
    pub each_ally: Percent,
    #[serde(deserialize_with = "short_list")]
    pub verdicts: Vec<Verdict>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Verdict {
    /// It holds from this many levels above the player's own.
    pub from: Within<-20, 20>,
    pub word: String,
    pub colour: Rgb,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Night {
    /// And so does the day.
    #[serde(deserialize_with = "some_ticks")]
    pub lasts: Ticks,
    /// A garrison attacks after this long, if no choice has been made.
    pub patience: Ticks,
    pub ambush_chance: Chance,
    pub pay_a_level: Coins,
    pub scoring_garrisons: Within<0, 100>,
    /// For every enemy from then on, once more for each night that has been waited out.
    #[serde(default)]
    pub unrest: Growth,
}

/// One drawing serves for the graveyard and for the hall.
#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Surface {
    pub graveyard: SurfacePlace,
    pub graveyard_by_night: Palette,
    pub hall: SurfacePlace,
    #[serde(deserialize_with = "short_list")]
    pub indoors: Vec<[Link<Terrain>; 2]>,
    pub door: Point,
    pub doorstep: Point,
    pub start: Point,
    pub gate: Point,
    pub fountain: Point,
    pub gravekeeper: Point,
    pub stairways: [Point; WINGS],
    /// Points for each coin that is carried out.
    pub coin_worth: Within<0, 100>,
    /// Garrisons never run out, so without a limit a score could be farmed.
    pub most_coins_scored: Coins,
    drawing: Spanned<String>,
    #[serde(skip)]
    pub tiles: Option<Grid<Tile>>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct SurfacePlace {
    pub name: String,
    pub palette: Palette,
    /// What the log says on arriving.
    pub says: String,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Floors {
    pub rooms: Span<4, 9>,
    pub side_rooms: Span<0, 3>,
    pub sizes: Spanned<Vec<RoomSize>>,
    pub warden_floor: Within<1, 4>,
    pub warden: Link<Kind>,
    pub warden_arena: Link<usize>,
    /// Each wing has a prefix of its own.
    #[serde(default)]
    pub prefixes_differ: bool,
    /// The floors of each wing, from 1, that have an event.
    #[serde(default, deserialize_with = "short_list")]
    pub events_on: Vec<Within<1, 5>>,
    /// The same, for those that go by the rule of one of `rules_of`.
    #[serde(default, deserialize_with = "short_list")]
    pub rules_on: Vec<Within<1, 5>>,
    #[serde(default, deserialize_with = "short_list")]
    pub rules_of: Vec<Link<RegionId>>,
    /// Of the floor's budget, for those who stand with a warden.
    pub escort: Percent,
    /// What winning a floor pays for each one won before it since the last climb.
    pub nerve: Curve<0, 1000>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Finds {
    /// One draw for each ordinary room.
    #[serde(deserialize_with = "short_list")]
    pub features: Vec<Feature>,
    #[serde(deserialize_with = "short_list")]
    pub remains: Vec<LootRule>,
    #[serde(deserialize_with = "short_list")]
    pub sarcophagi: Vec<LootRule>,
    /// Levels above the floor's.
    pub sarcophagus_guard: Within<0, 20>,
    pub camp_heals: Percent,
    pub tome_charms: Within<0, 9>,
    pub tome_ranks: Within<0, 9>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Feature {
    pub is: Option<Spanned<Prize>>,
    pub weight: Curve<0, 1000>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct LootRule {
    pub weight: Within<1, 1000>,
    /// Times the floor's figure in `encounters.coins`.
    #[serde(default)]
    pub purses: Within<0, 100>,
    pub item: Option<Item>,
}

words! {
    /// What can be found in remains, bought, or earned as a bounty. A healing potion never can.
    Item, "item":
    Phylactery = "phylactery", Rosary = "rosary", Tome = "tome", Charms = "charms", Orb = "orb",
    Catalyst = "catalyst", Socket = "socket",
}

impl From<Item> for Prize {
    fn from(item: Item) -> Self {
        [Self::Phylactery, Self::Rosary, Self::Tome, Self::Charms, Self::Orb, Self::Catalyst, Self::Socket]
            [item as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields, default)]
pub struct Loot {
    #[serde(deserialize_with = "within::<_, 0, 100_000>")]
    pub coins: i32,
    pub item: Option<Item>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Squad {
    pub most: Within<0, 4>,
    pub phylactery: Link<Kind>,
    pub rosary: Link<Kind>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Gravekeeper {
    pub kind: Link<Kind>,
    /// Of the budget of his level, for his helpers.
    pub helpers: Percent,
    pub wares: Spanned<Vec<Ware>>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Ware {
    pub item: Item,
    pub price: Coins,
    /// With each that has been sold.
    pub rises_by: Coins,
    pub stock: Within<1, 99>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Training {
    pub each_rank: Within<1, 100>,
    pub ranks: Within<1, 99>,
    pub price: Coins,
    pub rises_by: Coins,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Prefix {
    /// It names the prefix, and every enemy below but a lord carries it.
    pub taint: Link<usize>,
    /// Mixed into each wing's palette.
    pub tint: Rgb,
    #[serde(deserialize_with = "short_list")]
    pub dressing: Vec<Link<Terrain>>,
    pub sight: Option<Within<2, 20>>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Wing {
    pub name: String,
    pub palette: Palette,
    /// What the log says on arriving at each floor.
    pub says: [String; FLOORS],
    pub enemies: Spanned<Vec<Stock>>,
    pub lord: Link<Kind>,
    pub arena: Link<usize>,
    /// In place of the one in `floors`.
    pub warden: Option<Lair>,
    pub warden_bounty: Loot,
    pub lord_bounty: Loot,
}

impl Prefix {
    pub fn taint(&self, variants: &Variants) -> VariantId {
        variants.taints()[self.taint.get()]
    }
}

impl Catacombs {
    pub(super) fn read(
        file: RuleFile,
        known: Known,
        variants: &Variants,
        descent: &Descent,
    ) -> Result<Self, DataError> {
        let ((mut all, file), Known { terrain, bestiary, rooms, .. }) = (file.decode::<Self>()?, known);
        let regions: Vec<String> = descent.regions().map(|id| descent[id].id.get_ref().clone()).collect();
        all.floors.rules_of.iter_mut().try_for_each(|link| link.resolve("region", &regions, file))?;
        all.surface.link(file, terrain)?;
        let sizes = &all.floors.sizes;
        file.require((1..=4).contains(&sizes.get_ref().len()), sizes, "one to four sizes are needed")?;
        let small = [RoomKind::Spawn, RoomKind::Stairwell].map(|kind| (kind, Footprint::SPAWN));
        for (kind, cells) in sizes.get_ref().iter().map(|size| (RoomKind::Combat, size.cells)).chain(small) {
            let suits = |wing| rooms.of(Mode::Catacombs, kind, cells, wing).next().is_some();
            file.require((0..WINGS).all(suits), sizes, format_args!("each wing needs a {kind} room of {cells} cells"))?;
        }
        link_boss(&mut all.floors.warden, file, bestiary)?;
        link_boss(&mut all.gravekeeper.kind, file, bestiary)?;
        link_arena(&mut all.floors.warden_arena, file, rooms)?;
        for wing in &mut all.wings {
            link_boss(&mut wing.lord, file, bestiary)?;
            link_arena(&mut wing.arena, file, rooms)?;
            if let Some(warden) = &mut wing.warden {
                link_boss(&mut warden.boss, file, bestiary)?;
                link_arena(&mut warden.arena, file, rooms)?;
            }
            link_stock(&mut wing.enemies, file, bestiary)?;
        }
        for ally in [&mut all.squad.phylactery, &mut all.squad.rosary] {
            ally.resolve("creature", &bestiary.ids, file)?;
            let species = &bestiary[ally.get()];
            let is_plain = species.size == 1 && species.boss.is_none() && species.returns_after.is_none();
            file.require(is_plain, ally.place(), "an ally is of size 1, and neither a boss nor a dummy")?;
        }
        for found in all.finds.features.iter().flat_map(|feature| &feature.is) {
            let is_fixed = matches!(
                found.get_ref(),
                Prize::Gate | Prize::Fountain | Prize::Gravekeeper | Prize::Pedlar | Prize::Shrine
            );
            file.require(!is_fixed, found, "this belongs on the surface")?;
        }
        let wares = &all.gravekeeper.wares;
        file.require(wares.get_ref().len() <= 8, wares, "he has room for eight wares")?;
        file.require((1..=16).contains(&all.prefixes.get_ref().len()), &all.prefixes, "1 to 16 prefixes are needed")?;
        let taints: Vec<String> = variants.taints().iter().map(|&id| variants[id].id.get_ref().clone()).collect();
        for prefix in all.prefixes.get_mut() {
            prefix.taint.resolve("taint", &taints, file)?;
            prefix.dressing.iter_mut().try_for_each(|link| link.resolve("terrain", &terrain.ids, file))?;
        }
        Ok(all)
    }

    /// With its arena.
    pub fn warden_of(&self, wing: &Wing) -> (Kind, usize) {
        let usual = (self.floors.warden.get(), self.floors.warden_arena.get());
        wing.warden.as_ref().map_or(usual, |own| (own.boss.get(), own.arena.get()))
    }

    /// The wing whose undead are met at an encounter level.
    pub fn tier_of(&self, level: i32) -> &Wing {
        &self.wings[(level.clamp(1, HIGHEST_LEVEL) - 1) as usize / FLOORS]
    }
}

impl Surface {
    fn link(&mut self, file: Document, terrain: &Terrains) -> Result<(), DataError> {
        for [outdoors, indoors] in &mut self.indoors {
            outdoors.resolve("terrain", &terrain.ids, file)?;
            indoors.resolve("terrain", &terrain.ids, file)?;
            let [before, after] = [&*outdoors, &*indoors].map(|link| &terrain[link.get()]);
            let is_alike = (before.solid, before.is_safe()) == (after.solid, after.is_safe());
            file.require(is_alike, indoors.place(), "the hall must keep the graveyard's layout")?;
        }
        let tiles = read_drawing(file, &self.drawing, |glyph| terrain.by_glyph(glyph).map(Tile::from))?;
        let is_floor = |at: Point| tiles.get(at) == Some(&terrain.floor.into());
        let open = if is_floor(self.start) {
            tiles.patch(self.start, |tile| terrain[tile.terrain].is_safe())
        } else {
            Vec::new()
        };
        for at in [self.start, self.doorstep, self.gate, self.fountain].into_iter().chain(self.stairways) {
            let cause = format_args!("[{}, {}] must be floor that can be walked to from the start", at.x, at.y);
            file.require(is_floor(at) && open.contains(&at), &self.drawing, cause)?;
        }
        for at in [self.door, self.gravekeeper] {
            let is_solid = tiles.get(at).is_some_and(|tile| terrain[tile.terrain].solid);
            let cause = format_args!("[{}, {}] must be a solid tile beside the floor", at.x, at.y);
            file.require(is_solid && at.neighbours().any(|next| open.contains(&next)), &self.drawing, cause)?;
        }
        self.tiles = Some(tiles);
        Ok(())
    }
}
