//! `statuses.toml`: statuses, how they change the damage of each element, and how they react.

use std::collections::BTreeMap;
use std::ops::Index;

use serde::Deserialize;

use super::document::{glyph, short_list, within};
use super::ids::{Element, IdTable, Status};
use super::packed::{Pack, Unpack, pack_char, unpack_char};
use super::units::{Percent, Rgb, Ticks, some_ticks};

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Chemistry {
    pub holds: Holds,
    pub statuses: IdTable<Status, StatusRule>,
    #[serde(deserialize_with = "short_list")]
    reactions: Vec<Reaction>,
}

/// The limits on statuses that stop their victim, so that nobody is held for ever.
#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Holds {
    pub respite: Ticks,
    #[serde(deserialize_with = "within::<_, 1, 100>")]
    pub boss_divisor: i32,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct StatusRule {
    #[serde(deserialize_with = "glyph")]
    #[borsh(serialize_with = "pack_char", deserialize_with = "unpack_char")]
    pub icon: char,
    pub colour: Rgb,
    /// For one that means more than its figures say.
    pub about: Option<String>,
    #[serde(deserialize_with = "some_ticks")]
    pub lasts: Ticks,
    pub damage: Option<Recurring>,
    /// Zero also forbids rolling.
    #[serde(default)]
    pub movement: Percent,
    #[serde(default)]
    pub attack_time: Percent,
    #[serde(default)]
    pub hits_taken: Percent,
    #[serde(default)]
    pub modifiers: BTreeMap<Element, Percent>,
    #[serde(default)]
    pub hold: bool,
    #[serde(default)]
    pub stops_attacks: bool,
    #[serde(default)]
    pub stops_everything: bool,
    #[serde(default)]
    pub lifts: bool,
    /// No knockback, and no flight.
    #[serde(default)]
    pub anchors: bool,
    /// Whoever has it is seen even in the dark.
    #[serde(default)]
    pub glows: bool,
    /// It is a state of one kind of creature, and never passes to another.
    #[serde(default)]
    pub own: bool,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Recurring {
    #[serde(deserialize_with = "within::<_, 1, 1000>")]
    pub amount: i32,
    #[serde(deserialize_with = "some_ticks")]
    pub every: Ticks,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Reaction {
    pub name: String,
    pub has: Status,
    /// It also happens to whoever is flying by nature.
    #[serde(default)]
    pub or_flying: bool,
    pub receives: Status,
    #[serde(default, deserialize_with = "within::<_, 0, 1000>")]
    pub damage: i32,
    /// What is held afterwards: the old status unchanged, the new one, or a third for its usual time.
    pub ends_up: Status,
}

/// A status on its way to someone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pack, Unpack)]
pub struct StatusApplication {
    pub status: Status,
    pub lasts: Ticks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReactionId(usize);

impl Index<ReactionId> for Chemistry {
    type Output = Reaction;
    fn index(&self, id: ReactionId) -> &Reaction {
        &self.reactions[id.0]
    }
}

impl Chemistry {
    pub fn reactions(&self) -> impl Iterator<Item = (ReactionId, &Reaction)> {
        (0..).map(ReactionId).zip(&self.reactions)
    }

    pub fn usual_application(&self, status: Status) -> StatusApplication {
        StatusApplication { status, lasts: self.statuses[status].lasts }
    }
}
