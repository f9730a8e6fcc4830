//! `terrain.toml`: the kinds of tile, and what each element does to them.

use std::ops::Index;

use serde::{Deserialize, Deserializer};

use super::document::{DataError, Document, Link, glyph, short_list, within};
use super::effects::{Names, Trigger, link_all};
use super::ids::{Element, Status, Zone, parse_with_ids};
use super::packed::{Lazy, Pack, Spanned, Unpack, pack_char, unpack_char};
use super::potion::Potion;
use super::sources::RuleFile;
use super::units::{Percent, Rgb, Ticks, some_ticks};
use super::words::look_up;
use crate::grid::{Going, Grid, Point};

pub const LARGEST_ROOM: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pack, Unpack)]
pub struct Terrain(u8);

impl Terrain {
    /// Its place among them all.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl From<usize> for Terrain {
    fn from(index: usize) -> Self {
        Self(index as u8)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pack, Unpack)]
pub struct Tile {
    pub terrain: Terrain,
    /// When in its rhythm a trap here fires.
    pub beat: u8,
}

impl From<Terrain> for Tile {
    fn from(terrain: Terrain) -> Self {
        Self { terrain, beat: 0 }
    }
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct TerrainRule {
    pub id: Spanned<String>,
    pub name: String,
    #[serde(deserialize_with = "glyph")]
    #[borsh(serialize_with = "pack_char", deserialize_with = "unpack_char")]
    pub glyph: char,
    /// Its two columns on the board, if not its glyph.
    pub art: Option<[Symbol; 2]>,
    /// Without colours it is drawn in the level's own.
    pub colour: Option<Rgb>,
    pub background: Option<Rgb>,
    pub about: String,
    #[serde(default)]
    pub solid: bool,
    #[serde(default)]
    pub pit: bool,
    pub status: Option<Status>,
    /// Nobody stands here by choice.
    #[serde(default)]
    pub harmful: bool,
    pub spreads: Option<Spreading>,
    pub fades: Option<Lazy<Fading>>,
    pub explodes: Option<Fuse>,
    /// How far knockback carries from here.
    #[serde(default)]
    pub slide: Percent,
    pub rhythm: Option<Lazy<Rhythm>>,
    /// What it becomes under someone on foot.
    pub trodden: Option<Link<Terrain>>,
    pub carries: Option<Carrying>,
    #[serde(default, deserialize_with = "short_list")]
    pub reactions: Vec<TerrainReaction>,
    /// On `enter`. Whoever has come onto it on foot is both the holder and the victim.
    #[serde(default, deserialize_with = "short_list")]
    pub triggers: Vec<Trigger>,
}

#[derive(Clone, Copy, Debug, Deserialize, Pack, Unpack)]
#[serde(transparent)]
pub struct Symbol(
    #[serde(deserialize_with = "glyph")]
    #[borsh(serialize_with = "pack_char", deserialize_with = "unpack_char")]
    pub char,
);

/// While there are enemies about, it moves whoever is on foot here by one tile at a time.
#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Carrying {
    /// East, or else west.
    pub east: bool,
    #[serde(deserialize_with = "some_ticks")]
    pub every: Ticks,
}

/// Once, its element touches the eight tiles round it. Air drives it along.
#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Spreading {
    pub element: Element,
    #[serde(deserialize_with = "some_ticks")]
    pub after: Ticks,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Fading {
    #[serde(deserialize_with = "some_ticks")]
    pub after: Ticks,
    pub to: Link<Terrain>,
}

/// Marked as it appears, it then bursts like a potion on friend and foe, and leaves floor.
#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Fuse {
    #[serde(deserialize_with = "some_ticks")]
    pub after: Ticks,
    #[serde(rename = "as")]
    pub like: Potion,
    #[serde(deserialize_with = "within::<_, 0, 9>")]
    pub radius: i32,
}

/// What terrain can react to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pack, Unpack)]
pub enum Agent {
    Element(Element),
    Blast,
}

impl<'de> Deserialize<'de> for Agent {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        parse_with_ids(input, |ids, word| {
            let found =
                look_up("element", word, ids.all::<Element>().map(|element| ids.name(element)).chain(["blast"]))?;
            Ok(ids.all().nth(found).map_or(Self::Blast, Self::Element))
        })
    }
}

/// A trap that fires again and again.
#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Rhythm {
    #[serde(deserialize_with = "within::<_, 1, 1000>")]
    pub damage: i32,
    pub element: Option<Element>,
    pub status: Option<Status>,
    /// With a reach it fires along each open straight line from its tile, at any height. Without, on its own tile.
    #[serde(default, deserialize_with = "within::<_, 0, 40>")]
    pub reach: i32,
    /// It fires a missile, and only when it sees the player. Its period is then the time to reload.
    #[serde(default)]
    pub watches: bool,
    #[serde(deserialize_with = "some_ticks")]
    pub period: Ticks,
    /// How much later each beat fires than the one before.
    pub beat: Ticks,
    #[serde(deserialize_with = "some_ticks")]
    pub warning: Ticks,
    /// How long it stays dangerous after the tick on which it fires.
    pub lingers: Ticks,
    /// What it becomes when its room has been beaten.
    pub stilled: Link<Terrain>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct TerrainReaction {
    pub to: Agent,
    pub says: String,
    pub becomes: Option<Link<Terrain>>,
    pub raises: Option<Zone>,
    /// Given to everyone on foot anywhere in the same patch.
    pub conducts: Option<Status>,
}

impl TerrainRule {
    /// What stands for it on the board, which a drawn room may spell otherwise.
    pub fn symbol(&self) -> char {
        self.art.map_or(self.glyph, |art| art[0].0)
    }

    pub fn going(&self) -> Going {
        match (self.solid, self.pit) {
            (true, _) => Going::Solid,
            (_, true) => Going::Gap,
            _ => Going::Open(1),
        }
    }

    pub fn changes_by_itself(&self) -> bool {
        self.spreads.is_some() || self.fades.is_some() || self.explodes.is_some()
    }

    /// Whether one can stand here for as long as one likes.
    pub fn is_safe(&self) -> bool {
        !self.solid && !self.pit && !self.harmful && self.rhythm.is_none()
    }
}

#[derive(Debug, Pack, Unpack)]
pub struct Terrains {
    kinds: Vec<TerrainRule>,
    pub(super) ids: Vec<String>,
    pub floor: Terrain,
    pub wall: Terrain,
    pub door: Terrain,
    pub locked_door: Terrain,
    pub stairs: Terrain,
    pub way_out: Terrain,
    /// From a floor of the Catacombs.
    pub way_up: Terrain,
    /// What hides a secret door, and what may stand beside one.
    pub cracked_wall: Terrain,
    pub keg: Terrain,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TerrainFile {
    terrain: Spanned<Vec<TerrainRule>>,
}

impl Terrains {
    pub(super) fn read(file: RuleFile) -> Result<Self, DataError> {
        let (TerrainFile { terrain: mut list }, file) = file.decode()?;
        let ids = file.distinct(list.get_ref().iter().map(|kind| &kind.id))?;
        for kind in list.get_mut() {
            link_all(&mut kind.triggers, Names { kinds: &[], terrains: &ids }, file)?;
            let becomes = kind.reactions.iter_mut().filter_map(|reaction| reaction.becomes.as_mut());
            let stilled = kind.rhythm.as_mut().map(|rhythm| &mut rhythm.stilled);
            for link in
                becomes.chain(stilled).chain(&mut kind.trodden).chain(kind.fades.as_mut().map(|fading| &mut fading.to))
            {
                link.resolve("terrain", &ids, file)?;
            }
        }
        // The simulation counts on these: a wall that could be entered would lead off the map.
        let needed = |id: &str, solid: bool| {
            let found = list
                .get_ref()
                .iter()
                .position(|kind| kind.id.get_ref() == id && if solid { kind.solid } else { kind.is_safe() });
            let nature = if solid { "solid" } else { "safe to stand on" };
            found
                .map(Terrain::from)
                .ok_or_else(|| file.error(&list, format_args!("there must be a terrain `{id}` that is {nature}")))
        };
        Ok(Self {
            floor: needed("floor", false)?,
            wall: needed("wall", true)?,
            door: needed("door", false)?,
            locked_door: needed("locked_door", true)?,
            stairs: needed("stairs", false)?,
            way_out: needed("way_out", false)?,
            way_up: needed("way_up", false)?,
            cracked_wall: needed("cracked_wall", true)?,
            keg: needed("keg", true)?,
            kinds: list.into_inner(),
            ids,
        })
    }

    /// As it is in a room whose east and west are exchanged: a belt runs the other way.
    pub fn mirrored(&self, terrain: Terrain) -> Terrain {
        let Some(belt) = &self[terrain].carries else { return terrain };
        let is_opposite = |other: &Terrain| self[*other].carries.as_ref().is_some_and(|it| it.east != belt.east);
        self.all().find(is_opposite).unwrap_or(terrain)
    }

    /// Whether stepping on it can lead out of the room.
    pub fn is_an_exit(&self, terrain: Terrain) -> bool {
        [self.door, self.stairs, self.way_out, self.way_up].contains(&terrain)
    }

    /// The first kind of terrain that is drawn with a glyph.
    pub fn by_glyph(&self, glyph: char) -> Result<Terrain, String> {
        self.kinds.iter().position(|kind| kind.glyph == glyph).map(Terrain::from).ok_or_else(|| {
            let mut valid: Vec<String> = self.kinds.iter().map(|kind| kind.glyph.to_string()).collect();
            valid.sort();
            valid.dedup();
            format!("unknown terrain glyph `{glyph}` (one of: {})", valid.join(" "))
        })
    }

    pub fn all(&self) -> impl Iterator<Item = Terrain> {
        (0..self.kinds.len()).map(Terrain::from)
    }

    pub fn by_id(&self, id: &str) -> Result<Terrain, String> {
        look_up("terrain", id, self.ids.iter().map(String::as_str)).map(Terrain::from)
    }
}

impl Index<Terrain> for Terrains {
    type Output = TerrainRule;
    fn index(&self, terrain: Terrain) -> &TerrainRule {
        &self.kinds[usize::from(terrain.0)]
    }
}

/// Reads a room drawn one character a tile. Blank lines round it and spaces round each row are ignored.
pub fn read_drawing<T: Clone>(
    file: Document,
    drawing: &toml::Spanned<String>,
    tile: impl Fn(char) -> Result<T, String>,
) -> Result<Grid<T>, DataError> {
    let mut rows: Vec<Vec<T>> = Vec::new();
    for (row, text) in drawing.get_ref().trim_end().lines().enumerate().skip_while(|(_, text)| text.trim().is_empty()) {
        let error = |cause: String| file.error_in_row(drawing, row, cause);
        let width = text.trim().chars().count();
        if width > LARGEST_ROOM || rows.len() == LARGEST_ROOM {
            return Err(error(format!("a room is at most {LARGEST_ROOM} x {LARGEST_ROOM} tiles")));
        }
        if let Some(first) = rows.first().filter(|first| first.len() != width) {
            return Err(error(format!("this row is {width} tiles wide, but the first is {}", first.len())));
        }
        rows.push(text.trim().chars().map(&tile).collect::<Result<_, _>>().map_err(error)?);
    }
    let width = rows.first().ok_or_else(|| file.error(drawing, "the room is empty"))?.len();
    Ok(Grid::from_fn(Point::new(width as i32, rows.len() as i32), |at| rows[at.y as usize][at.x as usize].clone()))
}
