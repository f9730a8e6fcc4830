//! `variants.toml`: what makes one enemy, or one wave, differ from the rest of its kind.

use std::ops::Index;

use serde::Deserialize;

use super::document::{DataError, within};
use super::effects::{Names, Traits, link_all};
use super::ids::{Element, Status};
use super::packed::{Pack, Spanned, Unpack};
use super::sources::RuleFile;
use super::units::{Percent, Rgb, Ticks};
use super::words::look_up;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct VariantId(usize);

/// An elite's affix, or a wave's modifier.
#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Variant {
    pub id: Spanned<String>,
    pub name: String,
    pub about: String,
    pub colour: Rgb,
    /// Of its price in a wave's budget.
    #[serde(default)]
    pub cost: Percent,
    #[serde(default)]
    pub worth: Percent,
    #[serde(default)]
    pub health: Percent,
    #[serde(default)]
    pub attack: Percent,
    #[serde(default)]
    pub speed: Percent,
    #[serde(default, deserialize_with = "within::<_, 0, 74>")]
    pub more_defense: i32,
    #[serde(default, deserialize_with = "within::<_, 0, 9>")]
    pub shields: i32,
    /// Its attacks are of this element, and leave that ingredient's status for a while.
    pub element: Option<Element>,
    pub arrives: Option<Status>,
    /// For either of those statuses.
    #[serde(default)]
    pub status_lasts: Ticks,
    /// This many of its kind, with no affix, arrive where it dies.
    #[serde(default, deserialize_with = "within::<_, 0, 4>")]
    pub splits_into: i32,
    #[serde(default)]
    pub traits: Traits,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Variants {
    affixes: Vec<Variant>,
    modifiers: Vec<Variant>,
    /// Modifiers that come only with a prefix of the Catacombs.
    taints: Vec<Variant>,
}

impl Variants {
    pub(super) fn read(file: RuleFile, names: Names) -> Result<Self, DataError> {
        let (mut variants, file) = file.decode::<Self>()?;
        file.distinct(
            variants.affixes.iter().chain(&variants.modifiers).chain(&variants.taints).map(|variant| &variant.id),
        )?;
        for modifier in variants.modifiers.iter().chain(&variants.taints) {
            file.require(modifier.splits_into == 0, &modifier.id, "only an elite can split, or it would never stop")?;
        }
        for variant in variants.affixes.iter_mut().chain(&mut variants.modifiers).chain(&mut variants.taints) {
            link_all(&mut variant.traits.triggers, names, file)?;
        }
        Ok(variants)
    }

    pub fn affixes(&self) -> Vec<VariantId> {
        (0..self.affixes.len()).map(VariantId).collect()
    }

    /// The next in the list, which goes round.
    pub fn affix_after(&self, affix: VariantId) -> Option<VariantId> {
        Some(VariantId((affix.0 + 1) % self.affixes.len())).filter(|&next| next != affix)
    }

    pub fn modifiers(&self) -> Vec<VariantId> {
        (self.affixes.len()..).take(self.modifiers.len()).map(VariantId).collect()
    }

    pub fn taints(&self) -> Vec<VariantId> {
        (self.affixes.len() + self.modifiers.len()..).take(self.taints.len()).map(VariantId).collect()
    }

    pub fn find(&self, what: &str, among: &[VariantId], id: &str) -> Result<VariantId, String> {
        look_up(what, id, among.iter().map(|&variant| self[variant].id.get_ref().as_str())).map(|index| among[index])
    }
}

impl Index<VariantId> for Variants {
    type Output = Variant;
    fn index(&self, id: VariantId) -> &Variant {
        let later = id.0.wrapping_sub(self.affixes.len());
        self.affixes
            .get(id.0)
            .or(self.modifiers.get(later))
            .unwrap_or_else(|| &self.taints[later - self.modifiers.len()])
    }
}
