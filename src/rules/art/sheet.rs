//! One file of art. `docs/art.md` gives its format.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};
use toml::Spanned;

use super::sprite::{Sprite, TILE};
use crate::rules::document::{parse_text, short_list};
use crate::rules::packed::{Lazy, Pack, Unpack};
use crate::rules::{DataError, Document, Rgb, Within, words};

/// Idle, idle again, winding up and hurt.
pub const POSES: usize = 4;

#[derive(Debug, PartialEq, Eq, Pack, Unpack)]
pub struct Drawing {
    pub sprite: Sprite,
    /// In its place where there is open ground below.
    pub face: Option<Sprite>,
    /// In its place where the tile above is of another kind.
    pub lip: Option<Sprite>,
    /// The frames of terrain are an animation, or else variants.
    pub moves: bool,
    pub colour: Option<Rgb>,
    pub background: Option<Rgb>,
    pub far: Option<FarTile>,
}

/// A tile at the far scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pack, Unpack)]
pub struct FarTile(pub [u8; 2]);

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct FarTiles {
    #[serde(default, deserialize_with = "short_list")]
    pub floor: Vec<FarTile>,
    #[serde(default, deserialize_with = "short_list")]
    pub wall: Vec<FarTile>,
    #[serde(default, deserialize_with = "short_list")]
    pub pillar: Vec<FarTile>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct RegionArt<T = Drawing> {
    pub far: FarTiles,
    pub floor: T,
    pub wall: T,
    pub pillar: T,
    pub lamp: T,
}

words! {
    /// How the particles of a burst move.
    Path, "path":
    Outward = "outward", Inward = "inward", Fountain = "fountain", Rise = "rise", Fall = "fall", Swirl = "swirl",
    Flicker = "flicker", Grow = "grow",
}

/// A burst has one or more.
#[derive(Debug, PartialEq, Eq, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Particles {
    /// Each goes through these as it ages.
    #[serde(deserialize_with = "symbols")]
    pub symbols: Vec<u8>,
    pub path: Path,
    pub colour: Option<Rgb>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields, bound = "T: Deserialize<'de>, R: Deserialize<'de>")]
pub struct Sheet<T = Drawing, R = Lazy<RegionArt>> {
    #[serde(default)]
    pub creatures: BTreeMap<String, T>,
    #[serde(default)]
    pub heroes: BTreeMap<String, T>,
    #[serde(default)]
    pub people: BTreeMap<String, T>,
    #[serde(default)]
    pub terrain: BTreeMap<String, T>,
    #[serde(default)]
    pub zones: BTreeMap<String, T>,
    #[serde(default)]
    pub things: BTreeMap<String, T>,
    #[serde(default)]
    pub pictures: BTreeMap<String, T>,
    #[serde(default)]
    pub regions: BTreeMap<String, R>,
    #[serde(default)]
    pub bursts: BTreeMap<String, Vec<Particles>>,
    #[serde(default)]
    pub themes: BTreeMap<String, ThemeArt>,
}

words! {
    /// One of the interface's own colours.
    Ink, "interface colour":
    Background = "background", Panel = "panel", Chosen = "chosen", Faint = "faint", Dim = "dim", Text = "text",
    Bright = "bright", Gold = "gold", Good = "good", Bad = "bad", Ghost = "ghost", Arcane = "arcane",
}

/// A mod's theme. Each colour is drawn towards the one that is as light on the way from `dark` to `light`.
#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct ThemeArt {
    pub dark: Rgb,
    pub light: Rgb,
    /// How far, in percent.
    pub strength: Within<0, 100>,
    /// These are set outright.
    #[serde(default)]
    pub colours: BTreeMap<Ink, Rgb>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    frames: Spanned<String>,
    paint: Option<Spanned<String>>,
    face: Option<Spanned<String>>,
    face_paint: Option<Spanned<String>>,
    lip: Option<Spanned<String>>,
    lip_paint: Option<Spanned<String>>,
    #[serde(default)]
    moves: bool,
    colour: Option<Rgb>,
    background: Option<Rgb>,
    far: Option<FarTile>,
    width: Option<Within<1, 80>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Pack, Unpack)]
enum Shape {
    Tile,
    /// A square of tiles, in each pose.
    Body,
    Any,
}

impl Written {
    fn read(self, file: Document, shape: Shape) -> Result<Drawing, DataError> {
        let read = |strip: &Spanned<String>, paint: &Option<Spanned<String>>| {
            let sprite = Sprite::read(file, strip, paint.as_ref(), self.width.map(|width| width.0))?;
            let (size, count) = (sprite.size(), sprite.frames().len());
            file.require(shape != Shape::Tile || size == TILE, strip, "a tile is 4 columns by 2 rows")?;
            let is_a_body = size == TILE * (size.y / TILE.y) && count == POSES;
            file.require(shape != Shape::Body || is_a_body, strip, "a body has 4 frames, of 4x2 cells for each tile")?;
            Ok(sprite)
        };
        Ok(Drawing {
            sprite: read(&self.frames, &self.paint)?,
            face: self.face.as_ref().map(|face| read(face, &self.face_paint)).transpose()?,
            lip: self.lip.as_ref().map(|lip| read(lip, &self.lip_paint)).transpose()?,
            moves: self.moves,
            colour: self.colour,
            background: self.background,
            far: self.far,
        })
    }
}

impl Sheet {
    pub fn read(file: Document) -> Result<Self, DataError> {
        let written: Sheet<Written, RegionArt<Written>> = file.parse()?;
        let all = |table: BTreeMap<String, Written>, shape| -> Result<BTreeMap<String, Drawing>, DataError> {
            table.into_iter().map(|(id, drawing)| Ok((id, drawing.read(file, shape)?))).collect()
        };
        let region = |(id, RegionArt { far, floor, wall, pillar, lamp }): (String, RegionArt<Written>)| {
            let [floor, wall, pillar, lamp] = [floor, wall, pillar, lamp].map(|it| it.read(file, Shape::Tile));
            Ok((id, RegionArt { far, floor: floor?, wall: wall?, pillar: pillar?, lamp: lamp? }.into()))
        };
        Ok(Self {
            creatures: all(written.creatures, Shape::Body)?,
            heroes: all(written.heroes, Shape::Body)?,
            people: all(written.people, Shape::Tile)?,
            terrain: all(written.terrain, Shape::Tile)?,
            zones: all(written.zones, Shape::Tile)?,
            things: all(written.things, Shape::Tile)?,
            pictures: all(written.pictures, Shape::Any)?,
            regions: written.regions.into_iter().map(region).collect::<Result<_, DataError>>()?,
            bursts: written.bursts,
            themes: written.themes,
        })
    }
}

fn printable(text: &str) -> Option<Vec<u8>> {
    text.bytes().all(|letter| (b' '..=b'~').contains(&letter)).then(|| text.into())
}

fn symbols<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<u8>, D::Error> {
    parse_text(input, |text| {
        printable(text)
            .filter(|all| (1..=16).contains(&all.len()))
            .ok_or("1 to 16 printable ASCII characters are needed")
    })
}

impl<'de> Deserialize<'de> for FarTile {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        parse_text(input, |text| {
            let both = printable(text).and_then(|all| all.try_into().ok());
            both.map(Self).ok_or("a tile at the far scale is 2 printable ASCII characters")
        })
    }
}
