//! `charms.toml`: cards that last the run, their families, and the knacks that every hero of a run has.

use std::collections::BTreeMap;
use std::ops::Index;

use serde::Deserialize;

use super::catalyst::Edits;
use super::document::{DataError, Link, within};
use super::effects::{Names, Traits, link_all};
use super::ids::Element;
use super::packed::{Lazy, Pack, Spanned, Unpack};
use super::potion::{Potion, Vial};
use super::sources::RuleFile;
use super::units::{Rgb, Within};
use super::words::{look_up, words};

pub const MOST_FAMILIES: usize = 32;

words! {
    /// A number that charms add to. `data/charms.toml` gives each one's unit.
    Boost, "boost":
    Attack = "attack", Defense = "defense", Speed = "speed", Health = "health",
    CriticalChance = "critical_chance", CriticalDamage = "critical_damage", LifeSteal = "life_steal",
    PotionDamage = "potion_damage", Cooling = "cooling", StatusTime = "status_time", CoatingTime = "coating_time",
    BombRadius = "bomb_radius", BombRange = "bomb_range", Vortex = "vortex",
    RollReach = "roll_reach", RollCooling = "roll_cooling",
    Healing = "healing", ComboWindow = "combo_window", OrbDamage = "orb_damage",
    CriticalReactions = "critical_reactions",
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pack, Unpack)]
pub struct CharmId(usize);

impl From<usize> for CharmId {
    fn from(index: usize) -> Self {
        Self(index)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pack, Unpack)]
pub struct FamilyId(usize);

impl From<usize> for FamilyId {
    fn from(index: usize) -> Self {
        Self(index)
    }
}

impl FamilyId {
    pub fn index(self) -> usize {
        self.0
    }
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Charm {
    pub id: Spanned<String>,
    pub name: String,
    pub about: String,
    family: Option<Link<FamilyId>>,
    #[serde(default = "one", deserialize_with = "within::<_, 1, 20>")]
    pub first_level: i32,
    /// With none it is never offered: it is a knack, or a family's bonus.
    #[serde(default, deserialize_with = "within::<_, 0, 1000>")]
    pub weight: i32,
    /// How many can be held.
    #[serde(default = "one", deserialize_with = "within::<_, 1, 9>")]
    pub most: i32,
    #[serde(default)]
    pub needs: Needs,
    /// What its holder gives up for it.
    pub drawback: Option<String>,
    #[serde(default)]
    pub boosts: BTreeMap<Boost, Within<-100, 400>>,
    /// Added again for each tier of the combo.
    #[serde(default)]
    pub each_tier: BTreeMap<Boost, Within<0, 100>>,
    #[serde(default)]
    pub traits: Traits,
    pub potions: Option<PotionEdits>,
}

fn one() -> i32 {
    1
}

impl Charm {
    pub fn family(&self) -> Option<FamilyId> {
        self.family.as_ref().map(Link::get)
    }

    pub fn is_a_duo(&self) -> bool {
        self.needs.families.len() > 1
    }
}

/// What a catalyst does to one slot, a charm can do to all of them.
#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct PotionEdits {
    /// With none, every vial.
    #[serde(default)]
    vials: Vec<Vial>,
    with: Option<Element>,
    edits: Edits,
}

impl PotionEdits {
    pub fn of(&self, potion: Potion) -> Option<Edits> {
        let is_meant = (self.vials.is_empty() || self.vials.contains(&potion.vial))
            && self.with.is_none_or(|element| potion.pair.elements().contains(&element));
        is_meant.then_some(self.edits)
    }
}

#[derive(Debug, Default, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields, default)]
pub struct Needs {
    pub charm: Option<Link<CharmId>>,
    pub ingredient: Option<Element>,
    pub orb: bool,
    /// A charm of each.
    pub families: Vec<Link<FamilyId>>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Family {
    pub id: Spanned<String>,
    pub name: String,
    pub colour: Rgb,
    /// How many of its charms bring the bonus.
    pub wakes_at: Within<1, 9>,
    pub bonus: Link<CharmId>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Charms {
    #[serde(deserialize_with = "within::<_, 1, 4>")]
    pub offered: i32,
    /// Of those, this many are of a family that is already held, where there are any.
    #[serde(default)]
    pub kin_offered: Within<0, 4>,
    #[serde(default)]
    knacks: Vec<Link<CharmId>>,
    #[serde(default)]
    families: Vec<Family>,
    #[borsh(skip)]
    pub(super) charms: Vec<Lazy<Charm>>,
    #[serde(skip)]
    odds: Vec<Odds>,
    #[serde(skip)]
    ids: Vec<String>,
}

/// What dealing a charm asks about it, so that making a level unpacks none.
#[derive(Clone, Copy, Debug, Pack, Unpack)]
pub struct Odds {
    pub weight: i32,
    pub first_level: i32,
    pub is_a_duo: bool,
}

impl Charms {
    pub(super) fn read(file: RuleFile, names: Names) -> Result<Self, DataError> {
        let (mut all, file) = file.decode::<Self>()?;
        all.ids = file.distinct(all.charms.iter().map(|charm| &charm.id))?;
        let families = file.distinct(all.families.iter().map(|family| &family.id))?;
        if let Some(extra) = all.families.get(MOST_FAMILIES) {
            return Err(file.error(&extra.id, format_args!("there can be {MOST_FAMILIES} families")));
        }
        for link in all.knacks.iter_mut().chain(all.families.iter_mut().map(|family| &mut family.bonus)) {
            link.resolve("charm", &all.ids, file)?;
        }
        for charm in all.charms.iter_mut().map(|charm| &mut **charm) {
            charm.needs.charm.iter_mut().try_for_each(|link| link.resolve("charm", &all.ids, file))?;
            for link in charm.family.iter_mut().chain(&mut charm.needs.families) {
                link.resolve("family", &families, file)?;
            }
            link_all(&mut charm.traits.triggers, names, file)?;
            let is_fair = !charm.each_tier.contains_key(&Boost::Speed) && !charm.each_tier.contains_key(&Boost::Health);
            file.require(is_fair, &charm.id, "speed and health cannot follow the combo, which can end at any moment")?;
        }
        let odds = |it: &Lazy<Charm>| Odds { weight: it.weight, first_level: it.first_level, is_a_duo: it.is_a_duo() };
        Ok(Self { odds: all.charms.iter().map(odds).collect(), ..all })
    }

    pub fn odds(&self, id: CharmId) -> Odds {
        self.odds[id.0]
    }

    pub fn all(&self) -> impl Iterator<Item = CharmId> + use<> {
        (0..self.charms.len()).map(CharmId)
    }

    /// Those that a chest can hold.
    pub fn cards(&self) -> impl Iterator<Item = CharmId> {
        self.all().filter(|&id| self.odds(id).weight > 0)
    }

    pub fn knacks(&self) -> impl Iterator<Item = CharmId> {
        self.knacks.iter().map(Link::get)
    }

    pub fn families(&self) -> impl Iterator<Item = FamilyId> + use<> {
        (0..self.families.len()).map(FamilyId)
    }

    pub fn by_id(&self, id: &str) -> Result<CharmId, String> {
        look_up("charm", id, self.ids.iter().map(String::as_str)).map(CharmId)
    }

    pub fn family_by_id(&self, id: &str) -> Result<FamilyId, String> {
        look_up("family", id, self.families.iter().map(|family| family.id.get_ref().as_str())).map(FamilyId)
    }
}

impl Index<CharmId> for Charms {
    type Output = Charm;

    fn index(&self, id: CharmId) -> &Charm {
        &self.charms[id.0]
    }
}

impl Index<FamilyId> for Charms {
    type Output = Family;

    fn index(&self, id: FamilyId) -> &Family {
        &self.families[id.0]
    }
}
