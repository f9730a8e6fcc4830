//! `data/`, parsed strictly into typed, validated tables.
//!
//! `sources` finds a file by name, `lowering` brings an old one up to date, and each kind of data has a file that
//! reads it. `edition` lists how the engine has changed, and `released` the rule sets that are built in.

mod ai;
mod alchemy;
pub mod art;
mod bearer;
mod catacombs;
mod catalyst;
mod charm;
mod combat;
mod document;
mod edition;
mod effects;
mod fingerprint;
mod ids;
mod level;
mod lints;
mod lowering;
mod mods;
mod moves;
mod packed;
mod patch;
mod potion;
mod region;
mod released;
mod side_rooms;
mod sources;
mod species;
mod status;
mod template;
mod terms;
mod terrain;
#[cfg(test)]
mod tests;
mod text;
mod units;
mod variant;
mod words;

use std::borrow::Cow;
use std::sync::Arc;

pub use ai::AiRules;
pub use alchemy::{Alchemy, ZoneForm, ZoneRule};
pub use bearer::Bearer;
pub use catacombs::{
    Catacombs, FLOORS, HIGHEST_LEVEL, Item, Loot, LootRule, Prefix, Stat, SurfacePlace, Verdict, WINGS,
};
pub use catalyst::{Arrangement, CatalystId, Catalysts, Edits, MOST_SOCKETS, Sockets};
pub use charm::{Boost, Charm, CharmId, Charms, FamilyId, MOST_FAMILIES};
pub use combat::{Combat, OrbRule, Pace, Score, Tier};
pub use document::{DataError, Document, Link, from_text};
pub use edition::Edition;
pub use effects::{Count, Effect, Means, Moment, Scaling, Test, Traits, Trigger, Whom};
pub use fingerprint::hex;
pub use ids::{Element, Id, Ids, Status, Zone, parse_with_ids};
pub use level::{Descent, Difficulty, DifficultyRule, Growth, LevelRule, Mode, Palette, RoomSize, Stock};
pub use mods::Mod;
pub use moves::{Class, Move, MoveId, Shape};
pub use potion::{BELT_SLOTS, Hit, Pair, Part, Potion, Recipe, Start, Starter, Vial};
pub use region::{Change, Lair, Region, RegionId, RegionRule};
pub use released::RuleSet;
pub use side_rooms::{EventFight, EventGoal, EventId, Forbidden, RoomEvent, SideRooms};
pub use sources::{Checks, Sources};
pub use species::{Attack, Bestiary, Defense, FASTEST, Gait, Health, Kind, Role, STRONGEST, Species, Speed, TOUGHEST};
pub use status::{Chemistry, Reaction, ReactionId, StatusApplication, StatusRule};
#[cfg(test)]
pub use template::Template;
pub use template::{Footprint, Prize, RoomKind, Templates};
pub use terms::{Apothecary, Blade, HOTTEST, Heat, MOST_HEROES, TermRules, Terms};
pub use terrain::{Agent, LARGEST_ROOM, Rhythm, Terrain, TerrainRule, Terrains, Tile, read_drawing};
pub use text::is_a_control;
pub use units::{Percent, Rgb, Span, Tick, Ticks, Within};
pub use variant::{Variant, VariantId, Variants};
pub(crate) use words::words;
pub use words::{Word, look_up};

use self::effects::Names;
use self::packed::{Lazy, Pack, Unpack};
use self::region::Known;
use self::sources::Reader;
use crate::rng::Seed;

const CREATURE_FILES: [&str; 6] =
    ["creatures.toml", "questions.toml", "natives.toml", "bosses.toml", "undead.toml", "lairs.toml"];

#[derive(Debug, Pack, Unpack)]
pub struct Rules {
    #[borsh(skip)]
    sources: Sources,
    /// The sources, as a run file carries them, if the build has seen to that.
    #[borsh(skip)]
    compressed: Option<&'static [u8]>,
    fingerprint: String,
    pub ids: Arc<Ids>,
    pub combat: Combat,
    pub ai: AiRules,
    pub chemistry: Chemistry,
    pub alchemy: Alchemy,
    pub terrain: Terrains,
    pub bestiary: Bestiary,
    pub variants: Variants,
    pub charms: Charms,
    pub catalysts: Catalysts,
    pub rooms: Templates,
    pub descent: Descent,
    pub side_rooms: SideRooms,
    pub terms: TermRules,
    pub catacombs: Lazy<Catacombs>,
    #[borsh(skip)]
    pub art: art::Art,
    /// Lessons and puzzles that mods have brought: each file's name, its path and its text. Like art, they are no part
    /// of a run.
    scenario_files: Vec<[String; 3]>,
}

impl Rules {
    /// Today's.
    pub fn built_in() -> Arc<Self> {
        RuleSet::Current.rules()
    }

    /// For rules that someone has written.
    pub fn new(sources: Sources) -> Result<Arc<Self>, DataError> {
        Self::shared(sources, Checks::All)
    }

    /// For the rules that a run file carries.
    pub fn stored(sources: Sources) -> Result<Arc<Self>, DataError> {
        Self::shared(sources, Checks::Stored)
    }

    fn shared(sources: Sources, checks: Checks) -> Result<Arc<Self>, DataError> {
        match RuleSet::all().find(|set| set.sources() == sources) {
            Some(set) => Ok(set.rules()),
            None => Self::read(sources, checks).map(Arc::new),
        }
    }

    /// Always parses them, even if they are built in.
    pub fn read(sources: Sources, checks: Checks) -> Result<Self, DataError> {
        let mut files = Reader::new(&sources, checks);
        let (statuses, potions) = (files.open("statuses.toml")?, files.open("potions.toml")?);
        let ids = Arc::new(Ids::read(&statuses, &potions)?);
        let rules = ids.lend(|| {
            let (chemistry, _) = statuses.decode()?;
            let alchemy = Alchemy::read(potions, &ids, &chemistry)?;
            let terrain = Terrains::read(files.open("terrain.toml")?)?;
            let bestiary = Bestiary::read(CREATURE_FILES.into_iter().map(|name| files.open(name)), &terrain)?;
            let names = Names { kinds: &bestiary.ids, terrains: &terrain.ids };
            let variants = Variants::read(files.open("variants.toml")?, names)?;
            let mut rooms = Templates::default();
            rooms.add(files.open("rooms.toml")?, Some(Mode::Run), &terrain)?;
            rooms.add(files.open("crypts.toml")?, Some(Mode::Catacombs), &terrain)?;
            rooms.add(files.open("places.toml")?, None, &terrain)?;
            let charms = Charms::read(files.open("charms.toml")?, names)?;
            let catalysts = Catalysts::read(files.open("catalysts.toml")?, names)?;
            let known = Known { terrain: &terrain, bestiary: &bestiary, rooms: &rooms, charms: &charms };
            let descent = Descent::read(files.open("levels.toml")?, known)?;
            Ok(Self {
                combat: files.open("combat.toml")?.decode()?.0,
                ai: files.open("ai.toml")?.decode()?.0,
                side_rooms: SideRooms::read(files.open("side_rooms.toml")?, known)?,
                terms: TermRules::read(files.open("terms.toml")?, known, &catalysts)?,
                catacombs: Catacombs::read(files.open("catacombs.toml")?, known, &variants, &descent)?.into(),
                fingerprint: files.fingerprint(),
                sources: sources.clone(),
                compressed: None,
                ids: Arc::clone(&ids),
                chemistry,
                alchemy,
                terrain,
                bestiary,
                variants,
                charms,
                catalysts,
                rooms,
                descent,
                art: art::Art::default(),
                scenario_files: Vec::new(),
            })
        })?;
        if checks == Checks::All {
            lints::check(&rules)?;
        }
        Ok(rules)
    }

    /// Reads a file that may name these rules' ingredients, statuses and zones.
    pub fn parse<T: serde::de::DeserializeOwned>(&self, file: Document) -> Result<T, DataError> {
        self.ids.lend(|| file.parse())
    }

    /// Each mod's file of this name.
    pub fn scenario_files(&self, wanted: &str) -> impl Iterator<Item = Document<'_>> {
        let files = self.scenario_files.iter().filter(move |[name, ..]| name == wanted);
        files.map(|[_, name, text]| Document { name, text })
    }

    pub fn edition(&self) -> Edition {
        self.sources.edition()
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// As a run file carries them.
    pub fn compressed(&self) -> Cow<'static, [u8]> {
        // The quickest level, since someone is waiting to play.
        self.compressed.map_or_else(|| self.sources.compressed(1).into(), Cow::Borrowed)
    }

    pub fn fingerprint(&self) -> String {
        self.fingerprint.clone()
    }

    /// Whether they play exactly as a rule set that is built in.
    pub fn are_official(&self) -> bool {
        RuleSet::with_fingerprint(&self.fingerprint).is_some()
    }

    /// The seed that someone means by typing this one.
    pub fn typed_seed(&self, seed: Seed) -> Seed {
        if self.edition().tidies_typed_seeds() { seed.tidied() } else { seed }
    }

    /// Every ingredient, status or zone.
    pub fn all<T: Id>(&self) -> impl Iterator<Item = T> + Clone + use<T> {
        self.ids.all()
    }

    /// How data names an ingredient, a status or a zone.
    pub fn id<T: Id>(&self, id: T) -> &str {
        self.ids.name(id)
    }

    pub fn zone(&self, zone: Zone) -> &ZoneRule {
        &self.alchemy.zones[zone]
    }

    pub fn status(&self, status: Status) -> &StatusRule {
        &self.chemistry.statuses[status]
    }

    pub fn recipe(&self, potion: Potion) -> &Recipe {
        self.alchemy.recipe(potion)
    }
}
