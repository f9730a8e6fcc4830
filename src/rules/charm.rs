//! `charms.toml`: cards that last the run, each made of boosts and at most one trigger with its effect.

use std::collections::BTreeMap;
use std::ops::Index;

use serde::Deserialize;
use toml::Spanned;

use super::document::{DataError, Link, within};
use super::ids::{Element, Status};
use super::sources::RuleFile;
use super::units::{Ticks, Within};
use super::words::{look_up, words};

words! {
    /// A number that charms add to. `data/charms.toml` gives each one's unit.
    Boost, "boost":
    Attack = "attack", Defense = "defense", Speed = "speed", Health = "health",
    CriticalChance = "critical_chance", CriticalDamage = "critical_damage", LifeSteal = "life_steal",
    PotionDamage = "potion_damage", Cooling = "cooling", StatusTime = "status_time", CoatingTime = "coating_time",
    BombRadius = "bomb_radius", BombRange = "bomb_range", Vortex = "vortex",
    RollReach = "roll_reach", RollCooling = "roll_cooling",
    Healing = "healing", ComboWindow = "combo_window", OrbDamage = "orb_damage",
}

words! {
    Trigger, "trigger":
    Hit = "hit", Strike = "strike", PotionHit = "potion_hit", Critical = "critical", Kill = "kill",
    Reaction = "reaction", Roll = "roll", Dodge = "dodge", Brew = "brew", Hurt = "hurt", Wave = "wave", Tier = "tier",
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum Effect {
    /// On the victim, for its usual time.
    Inflict(Status),
    /// Raw damage to the victim.
    Wound(Within<1, 1000>),
    /// The victim's statuses pass to every enemy within this radius.
    Spread(Within<1, 9>),
    /// The last brew, at coating strength, in this radius round the victim, or else the player.
    Splash(Within<1, 9>),
    /// The last brew, along the way just rolled.
    Trail,
    Heal(Within<1, 1000>),
    /// Tops the player's shields up to this many.
    Shield(Within<1, 9>),
    /// Off every potion's cooldown.
    Recharge(Ticks),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CharmId(usize);

impl From<usize> for CharmId {
    fn from(index: usize) -> Self {
        Self(index)
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Charm {
    pub id: Spanned<String>,
    pub name: String,
    pub about: String,
    #[serde(deserialize_with = "within::<_, 1, 20>")]
    pub first_level: i32,
    #[serde(deserialize_with = "within::<_, 1, 1000>")]
    pub weight: i32,
    /// How many can be held.
    #[serde(deserialize_with = "within::<_, 1, 9>")]
    pub most: i32,
    #[serde(default)]
    pub needs: Needs,
    #[serde(default)]
    pub boosts: BTreeMap<Boost, Within<-100, 400>>,
    /// Added again for each tier of the combo.
    #[serde(default)]
    pub each_tier: BTreeMap<Boost, Within<0, 100>>,
    pub when: Option<When>,
}

impl Charm {
    pub fn is_a_gamble(&self) -> bool {
        let brings_criticals =
            self.boosts.keys().chain(self.each_tier.keys()).any(|&boost| boost == Boost::CriticalChance);
        brings_criticals || self.when.as_ref().is_some_and(|when| when.chance.is_some())
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Needs {
    pub charm: Option<Link<CharmId>>,
    pub ingredient: Option<Element>,
    #[serde(default)]
    pub orb: bool,
}

/// More of the charm multiply its chance if it has one, and otherwise its amount.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct When {
    pub on: Trigger,
    pub chance: Option<Within<1, 100>>,
    pub victim_has: Option<Status>,
    pub does: Effect,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Charms {
    #[serde(deserialize_with = "within::<_, 1, 4>")]
    pub offered: i32,
    charms: Vec<Charm>,
    #[serde(skip)]
    ids: Vec<String>,
}

impl Charms {
    pub(super) fn read(file: RuleFile) -> Result<Self, DataError> {
        let (mut all, file) = file.decode::<Self>()?;
        all.ids = file.distinct(all.charms.iter().map(|charm| &charm.id))?;
        for charm in &mut all.charms {
            charm.needs.charm.iter_mut().try_for_each(|link| link.resolve("charm", &all.ids, file))?;
            let is_fair = !charm.each_tier.contains_key(&Boost::Speed) && !charm.each_tier.contains_key(&Boost::Health);
            file.require(is_fair, &charm.id, "speed and health cannot follow the combo, which can end at any moment")?;
        }
        Ok(all)
    }

    pub fn all(&self) -> impl Iterator<Item = CharmId> + use<> {
        (0..self.charms.len()).map(CharmId)
    }

    pub fn by_id(&self, id: &str) -> Result<CharmId, String> {
        look_up("charm", id, self.ids.iter().map(String::as_str)).map(CharmId)
    }
}

impl Index<CharmId> for Charms {
    type Output = Charm;
    fn index(&self, id: CharmId) -> &Charm {
        &self.charms[id.0]
    }
}
