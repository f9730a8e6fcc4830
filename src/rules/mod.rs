//! `data/`, parsed strictly into typed, validated tables. Nothing below this module holds a game number.

mod alchemy;
mod catacombs;
mod charm;
mod combat;
mod document;
mod level;
mod moves;
mod potion;
mod species;
mod status;
mod template;
mod terrain;
#[cfg(test)]
mod tests;
mod units;
mod variant;
mod words;

use std::sync::{Arc, LazyLock, OnceLock};

pub use alchemy::Alchemy;
pub use catacombs::{
    Catacombs, FLOORS, HIGHEST_LEVEL, Item, Loot, LootRule, Prefix, Stat, SurfacePlace, Verdict, WINGS,
};
pub use charm::{Boost, CharmId, Charms, Effect, Trigger, When};
pub use combat::{Combat, Tier};
pub use document::{DataError, Document, Link, from_text};
pub use level::{Descent, Difficulty, DifficultyRule, LevelRule, Mode, Palette, RoomSize, Stock};
pub use moves::{Class, Condition, Move, MoveId, Shape};
pub use potion::{BELT_SLOTS, Element, Hit, Pair, Part, Potion, Recipe, Vial, Zone};
pub use species::{Attack, Bestiary, Defense, FASTEST, Gait, Health, Kind, STRONGEST, Species, Speed, TOUGHEST};
pub use status::{Chemistry, Reaction, ReactionId, Status, StatusApplication, StatusRule};
#[cfg(test)]
pub use template::Template;
pub use template::{Footprint, Prize, RoomKind, Templates};
pub use terrain::{Agent, LARGEST_ROOM, Rhythm, Terrain, TerrainRule, Terrains, Tile, read_drawing};
pub use units::{Percent, Rgb, Span, Tick, Ticks, Within};
pub use variant::{VariantId, Variants};
pub(crate) use words::words;
pub use words::{Word, look_up};

#[derive(Debug)]
pub struct Rules {
    /// The text of each file, unless these are the built-in rules, whose text is not worth a copy.
    edited: Option<[String; 13]>,
    /// Worked out when it is first wanted.
    pub fingerprint: OnceLock<String>,
    pub combat: Combat,
    pub chemistry: Chemistry,
    pub alchemy: Alchemy,
    pub terrain: Terrains,
    pub bestiary: Bestiary,
    pub variants: Variants,
    pub charms: Charms,
    pub rooms: Templates,
    pub descent: Descent,
    pub catacombs: Catacombs,
}

macro_rules! embedded {
    ($($name:literal),+) => {
        [$(Document { name: $name, text: include_str!(concat!("../../data/", $name)) }),+]
    };
}

/// In the order that `Rules::read` takes them.
const BUILT_IN: [Document; 13] = embedded![
    "combat.toml",
    "statuses.toml",
    "potions.toml",
    "terrain.toml",
    "creatures.toml",
    "bosses.toml",
    "variants.toml",
    "charms.toml",
    "rooms.toml",
    "levels.toml",
    "undead.toml",
    "crypts.toml",
    "catacombs.toml"
];

impl Rules {
    pub fn built_in() -> Arc<Self> {
        static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| match Rules::read(BUILT_IN) {
            Ok(rules) => Arc::new(rules),
            Err(error) => panic!("the built-in rules are broken: data/{error}"),
        });
        Arc::clone(&RULES)
    }

    /// From each file's name and text.
    pub fn from_files(files: Vec<(String, String)>) -> Result<Arc<Self>, DataError> {
        let mut found = BUILT_IN;
        for wanted in &mut found {
            let (_, text) = files
                .iter()
                .find(|(name, _)| name == wanted.name)
                .ok_or_else(|| wanted.error_at(0, "the file is missing"))?;
            wanted.text = text;
        }
        let is_built_in = found.iter().zip(BUILT_IN).all(|(found, own)| found.text == own.text);
        if is_built_in {
            return Ok(Self::built_in());
        }
        Ok(Arc::new(Self { edited: Some(found.map(|file| file.text.to_owned())), ..Self::read(found)? }))
    }

    /// The name and text of each file that these were read from.
    pub fn files(&self) -> Vec<(&str, &str)> {
        let text = |index: usize| self.edited.as_ref().map_or(BUILT_IN[index].text, |texts| &texts[index]);
        BUILT_IN.iter().enumerate().map(|(index, file)| (file.name, text(index))).collect()
    }

    /// To be edited, and given to `from_files`.
    pub fn built_in_files() -> Vec<(String, String)> {
        BUILT_IN.iter().map(|file| (file.name.to_owned(), file.text.to_owned())).collect()
    }

    fn read(files: [Document; 13]) -> Result<Self, DataError> {
        let [
            combat,
            statuses,
            potions,
            terrain,
            creatures,
            bosses,
            variants,
            charms,
            rooms,
            levels,
            undead,
            crypts,
            catacombs,
        ] = files;
        let chemistry = statuses.parse()?;
        let terrain = Terrains::read(terrain)?;
        let bestiary = Bestiary::read([creatures, bosses, undead], &terrain)?;
        let rooms = Templates::read([rooms, crypts], &terrain)?;
        let variants = Variants::read(variants)?;
        Ok(Self {
            edited: None,
            fingerprint: OnceLock::new(),
            combat: combat.parse()?,
            alchemy: Alchemy::read(potions, &chemistry)?,
            descent: Descent::read(levels, &terrain, &bestiary, &rooms)?,
            catacombs: Catacombs::read(catacombs, &terrain, &bestiary, &variants, &rooms)?,
            variants,
            charms: Charms::read(charms)?,
            chemistry,
            terrain,
            bestiary,
            rooms,
        })
    }

    pub fn status(&self, status: Status) -> &StatusRule {
        &self.chemistry.statuses[status]
    }

    pub fn recipe(&self, potion: Potion) -> &Recipe {
        self.alchemy.recipe(potion)
    }
}
