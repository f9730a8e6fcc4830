//! `catalysts.toml`: things that sit in a socket of the belt and change whatever is brewed there.

use std::ops::Index;

use serde::Deserialize;

use super::document::{DataError, Document, glyph, short_list};
use super::effects::{Names, Trigger, link_all};
use super::packed::{Lazy, Pack, Spanned, Unpack, pack_char, unpack_char};
use super::potion::{BELT_SLOTS, Vial};
use super::sources::RuleFile;
use super::units::{Percent, Rgb, Ticks, Within, some_ticks};
use super::words::look_up;

/// In one slot.
pub const MOST_SOCKETS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CatalystId(u8);

impl CatalystId {
    pub fn number(self) -> u8 {
        self.0
    }
}

pub type Sockets = [Option<CatalystId>; MOST_SOCKETS];
/// What is in each socket of a belt.
pub type Arrangement = [Sockets; BELT_SLOTS];

/// Changes to the stages that every potion goes through. Any two lots of them add up, so no pair needs code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields, default)]
pub struct Edits {
    // Launch.
    pub strength: Percent,
    pub cooldown: Percent,
    /// For a coating.
    pub lasts: Percent,
    /// It also takes an ingredient of the potion that was used before it.
    pub third: bool,
    /// More bombs, to either side.
    pub forks: Within<0, 4>,
    /// A still is planted, which throws it this many times.
    pub stills: Within<0, 5>,
    /// For a foe, a wave or a hit, as its vial says.
    pub waits: bool,

    // Flight.
    /// It goes through bodies, guards, shields and Defense.
    pub pierces: bool,
    /// Of a strike, beyond its arc.
    pub reach: Within<0, 5>,

    // Burst.
    pub wider: Within<0, 5>,
    pub wall: bool,
    pub pulls: Within<0, 9>,
    pub all_round: bool,
    /// Allies get a drink too.
    pub shares: bool,
    /// A drink bursts on foes as a big bomb does.
    pub pulses: bool,

    // Aftermath, in this order. A child of one stage goes through only the later ones.
    /// The strength of the next slot's brew, which it sets off.
    pub wire: Within<0, 400>,
    pub hops: Within<0, 5>,
    pub echoes: Within<0, 5>,
    /// Times that it acts again, weakly, where it fell.
    pub lingers: Within<0, 9>,
    /// It is left on the ground, as a trail.
    pub spills: bool,
}

impl Edits {
    pub fn and(self, more: Self) -> Self {
        Self {
            strength: Percent(more.strength.of(self.strength.0)),
            cooldown: Percent(more.cooldown.of(self.cooldown.0)),
            lasts: Percent(more.lasts.of(self.lasts.0)),
            third: self.third || more.third,
            forks: self.forks + more.forks,
            stills: self.stills + more.stills,
            waits: self.waits || more.waits,
            pierces: self.pierces || more.pierces,
            reach: self.reach + more.reach,
            wider: self.wider + more.wider,
            wall: self.wall || more.wall,
            pulls: self.pulls + more.pulls,
            all_round: self.all_round || more.all_round,
            shares: self.shares || more.shares,
            pulses: self.pulses || more.pulses,
            wire: self.wire + more.wire,
            hops: self.hops + more.hops,
            echoes: self.echoes + more.echoes,
            lingers: self.lingers + more.lingers,
            spills: self.spills || more.spills,
        }
    }
}

/// What a catalyst does to one kind of vial.
#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Fit {
    pub about: String,
    #[serde(default)]
    pub edits: Edits,
    /// On `burst`, and on the `kill` of someone whom the potion has reached.
    #[serde(default, deserialize_with = "short_list")]
    pub triggers: Vec<Trigger>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Catalyst {
    pub id: Spanned<String>,
    pub name: String,
    /// For the belt.
    pub short_name: String,
    #[serde(deserialize_with = "glyph")]
    #[borsh(serialize_with = "pack_char", deserialize_with = "unpack_char")]
    pub glyph: char,
    pub colour: Rgb,
    pub weight: Within<1, 1000>,
    bomb: Option<Lazy<Fit>>,
    room: Option<Lazy<Fit>>,
    coating: Option<Lazy<Fit>>,
    #[serde(rename = "self")]
    drink: Option<Lazy<Fit>>,
}

impl Catalyst {
    /// None if it does nothing to that vial.
    pub fn fit(&self, vial: Vial) -> Option<&Fit> {
        match vial {
            Vial::SmallBomb | Vial::BigBomb => self.bomb.as_deref(),
            Vial::Room => self.room.as_deref(),
            Vial::Coating => self.coating.as_deref(),
            Vial::Drink => self.drink.as_deref(),
        }
    }
}

/// The numbers of each stage, whichever catalyst or charm asks for it. The file explains them.
#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Stages {
    pub generations: Within<1, 8>,
    pub most_waiting: Within<1, 1000>,
    pub patience: Ticks,
    pub remembered: Ticks,
    pub fork_spread: Within<1, 6>,
    #[serde(deserialize_with = "some_ticks")]
    pub still_every: Ticks,
    #[serde(deserialize_with = "some_ticks")]
    pub fuse: Ticks,
    pub wall_reach: Within<1, 9>,
    pub hop_range: Within<1, 20>,
    #[serde(deserialize_with = "some_ticks")]
    pub child_after: Ticks,
    #[serde(deserialize_with = "some_ticks")]
    pub echo_after: Ticks,
    pub lingering: Percent,
    pub third: Percent,
    pub shard_range: Within<1, 20>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Catalysts {
    pub offered: Within<1, 4>,
    pub stages: Stages,
    catalysts: Vec<Catalyst>,
}

impl Catalysts {
    pub(super) fn read(file: RuleFile, names: Names) -> Result<Self, DataError> {
        let (mut all, file): (Self, Document) = file.decode()?;
        file.distinct(all.catalysts.iter().map(|catalyst| &catalyst.id))?;
        for Catalyst { bomb, room, coating, drink, .. } in &mut all.catalysts {
            for fit in [bomb, room, coating, drink].into_iter().flatten() {
                link_all(&mut fit.triggers, names, file)?;
            }
        }
        Ok(all)
    }

    pub fn all(&self) -> impl Iterator<Item = CatalystId> + use<> {
        (0..self.catalysts.len()).map(|index| CatalystId(index as u8))
    }

    pub fn by_id(&self, id: &str) -> Result<CatalystId, String> {
        let ids = self.catalysts.iter().map(|catalyst| catalyst.id.get_ref().as_str());
        look_up("catalyst", id, ids).map(|index| CatalystId(index as u8))
    }
}

impl From<u8> for CatalystId {
    /// From a run file, so it may be no catalyst at all. It is looked up only once a hero is known to hold it.
    fn from(number: u8) -> Self {
        Self(number)
    }
}

impl Index<CatalystId> for Catalysts {
    type Output = Catalyst;

    fn index(&self, id: CatalystId) -> &Catalyst {
        &self.catalysts[usize::from(id.0)]
    }
}
