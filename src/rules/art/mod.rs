//! How things are drawn. It is no part of a fingerprint or a run file, so it can change without touching either.

mod sheet;
mod sprite;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::OnceLock;

pub use self::sheet::{Drawing, FarTile, Ink, Particles, Path, RegionArt, Sheet, ThemeArt};
pub use self::sprite::{Frame, Sprite, TILE, mirrored};
use super::packed::{built, unpack};
use super::{DataError, Document, Species};

/// It is unpacked when it is first wanted, so that the far scale never pays for sprites.
struct BuiltIn {
    file: Document<'static>,
    packed: &'static [u8],
    sheet: OnceLock<Sheet>,
}

macro_rules! built_in {
    ($($constant:ident $name:literal)+) => {
        $(static $constant: BuiltIn = BuiltIn {
            file: Document {
                name: concat!("art/", $name, ".toml"),
                text: include_str!(concat!("../../../data/art/", $name, ".toml")),
            },
            packed: built!("art/", $name),
            sheet: OnceLock::new(),
        };)+
        static ALL: &[&BuiltIn] = &[$(&$constant),+];
    };
}

built_in!(CREATURES "creatures" BOSSES "bosses" SCENERY "scenery" REGIONS "regions" PICTURES "pictures" BURSTS "bursts");

impl BuiltIn {
    fn sheet(&self) -> &Sheet {
        self.sheet.get_or_init(|| unpack(self.packed))
    }
}

/// A mod's own sheets, the last on top, over those that are built in.
#[derive(Debug, Default)]
pub struct Art(Vec<Sheet>);

impl Art {
    pub fn read<'a>(files: impl Iterator<Item = Document<'a>>) -> Result<Self, DataError> {
        files.map(Sheet::read).collect::<Result<_, _>>().map(Self)
    }

    pub fn built_in_files() -> impl Iterator<Item = Document<'static>> {
        ALL.iter().map(|built_in| built_in.file)
    }

    fn find<T>(&self, usual: &'static BuiltIn, table: fn(&Sheet) -> &BTreeMap<String, T>, id: &str) -> Option<&T> {
        self.0.iter().rev().find_map(|sheet| table(sheet).get(id)).or_else(|| table(usual.sheet()).get(id))
    }

    /// One that has no art of its own size gets some made from its glyph.
    pub fn creature(&self, species: &Species) -> Cow<'_, Sprite> {
        let usual = if species.size > 1 { &BOSSES } else { &CREATURES };
        let drawn = self.find(usual, |sheet| &sheet.creatures, species.id.get_ref()).map(|it| &it.sprite);
        let fitting = drawn.filter(|sprite| sprite.size() == TILE * species.size);
        fitting.map_or_else(|| Cow::Owned(Sprite::of_glyph(species.glyph, species.size)), Cow::Borrowed)
    }

    pub fn hero(&self, apothecary: &str) -> Option<&Drawing> {
        self.find(&CREATURES, |sheet| &sheet.heroes, apothecary).filter(|it| it.sprite.size() == TILE)
    }

    pub fn person(&self, id: &str) -> Option<&Drawing> {
        self.find(&CREATURES, |sheet| &sheet.people, id)
    }

    pub fn terrain(&self, id: &str) -> Option<&Drawing> {
        self.find(&SCENERY, |sheet| &sheet.terrain, id)
    }

    pub fn zone(&self, id: &str) -> Option<&Drawing> {
        self.find(&SCENERY, |sheet| &sheet.zones, id)
    }

    pub fn thing(&self, id: &str) -> Option<&Drawing> {
        self.find(&SCENERY, |sheet| &sheet.things, id)
    }

    pub fn region(&self, id: &str) -> Option<&RegionArt> {
        self.find(&REGIONS, |sheet| &sheet.regions, id).map(|region| &**region)
    }

    pub fn picture(&self, id: &str) -> Option<&Drawing> {
        self.find(&PICTURES, |sheet| &sheet.pictures, id)
    }

    /// Those that mods have brought, by their ids.
    pub fn themes(&self) -> impl Iterator<Item = (&str, &ThemeArt)> {
        self.0.iter().rev().flat_map(|sheet| &sheet.themes).map(|(id, theme)| (id.as_str(), theme))
    }

    /// By the name of a brew or a reaction, or else the plain one.
    pub fn burst(&self, name: &str) -> &[Particles] {
        let find = |id: &str| self.find(&BURSTS, |sheet| &sheet.bursts, id);
        find(&id_for(name)).or_else(|| find("plain")).map_or(&[], Vec::as_slice)
    }
}

/// How art names what has only a name: `Flash freeze` is `flash_freeze`.
pub fn id_for(name: &str) -> String {
    name.to_lowercase().replace(' ', "_")
}
