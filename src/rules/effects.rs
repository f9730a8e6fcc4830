//! The one vocabulary of creatures, elites, charms, catalysts and terrain: *when* something happens, *if* a test
//! holds, *do* these. Whoever has a trait is its holder, and the other party is the victim.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::document::{DataError, Document, Link, short_list};
use super::ids::{Element, Status, Zone};
use super::packed::{Pack, Unpack};
use super::potion::{Pair, Potion};
use super::species::Kind;
use super::terrain::Terrain;
use super::units::{Percent, Ticks, Within};
use super::words::words;

type Radius = Within<0, 12>;

/// All that a creature, an elite or a charm does besides having numbers.
#[derive(Debug, Default, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields, default)]
pub struct Traits {
    #[serde(deserialize_with = "short_list")]
    pub triggers: Vec<Trigger>,
    #[serde(deserialize_with = "short_list")]
    pub deals: Vec<Scaling>,
    #[serde(deserialize_with = "short_list")]
    pub takes: Vec<Scaling>,
    /// Of each element's part of a hit.
    pub resists: BTreeMap<Element, Percent>,
    pub immune: Vec<Status>,
}

words! {
    /// `docs/modding.md` says who the victim of each is.
    Moment, "trigger":
    Hit = "hit", Strike = "strike", Sweep = "sweep", PotionHit = "potion_hit", OrbHit = "orb_hit",
    Critical = "critical", Kill = "kill", Hurt = "hurt", Touched = "touched",
    Reaction = "reaction", Gain = "gain", Strip = "strip", Pushed = "pushed", Slam = "slam", Death = "death",
    Roll = "roll", Dodge = "dodge", Brew = "brew", Use = "use", Wave = "wave", Tier = "tier",
    Arrival = "arrival", Timer = "timer", Burst = "burst", Enter = "enter",
}

impl Moment {
    pub fn has_a_victim(self) -> bool {
        !matches!(self, Self::Roll | Self::Dodge | Self::Brew | Self::Use | Self::Wave | Self::Tier | Self::Burst)
    }
}

/// More of one charm multiply its chance if it has one, and otherwise its amounts.
#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Trigger {
    pub when: Moment,
    /// For a timer.
    pub every: Option<Within<1, 6000>>,
    #[serde(default, rename = "if")]
    pub test: Test,
    pub chance: Option<Within<1, 100>>,
    /// How often it can act in one room.
    pub limit: Option<Within<1, 1000>>,
    /// How long before it can act again.
    #[serde(default)]
    pub rests: Ticks,
    pub to: Option<Whom>,
    #[serde(rename = "do", deserialize_with = "short_list")]
    pub effects: Vec<Effect>,
    /// What the log says after the holder's name.
    pub says: Option<String>,
}

words! {
    /// What dealt some damage or brought a brew. A coated strike is `blade`, `coating` and `potion` at once.
    Means, "means":
    Blade = "blade", Orb = "orb", Potion = "potion", Bomb = "bomb", Room = "room", Coating = "coating", Drink = "self",
    Reaction = "reaction", Status = "status",
}

/// Everything that is given must hold. Of a list, any one will do.
#[derive(Debug, Default, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields, default)]
pub struct Test {
    pub has: Vec<Status>,
    /// It has none of these.
    pub lacks: Vec<Status>,
    pub victim_has: Vec<Status>,
    pub victim_lacks: Vec<Status>,
    /// The one that is gained, stripped, received in a reaction or dealing the damage.
    pub status: Vec<Status>,
    pub element: Vec<Element>,
    pub brew: Vec<Pair>,
    pub by: Vec<Means>,
    /// It is none of these.
    pub not_by: Vec<Means>,
    /// Steps between the holder and the victim.
    pub within: Option<Within<1, 256>>,
    pub beyond: Option<Within<0, 256>>,
    /// Percentages of full health.
    pub health_below: Option<Within<1, 100>>,
    pub victim_health_below: Option<Within<1, 100>>,
    /// The holder's roll ended no longer ago than this.
    pub rolled: Option<Ticks>,
    /// The holder is a boss in this phase or a later one.
    pub phase: Option<Within<1, 9>>,
    /// The victim is before the holder's guard.
    pub in_front: bool,
    pub in_fog: bool,
    pub victim_in_fog: bool,
    /// A wall or a cloud is between them.
    pub victim_hides: bool,
    /// No other of the holder's kind is here or on the way.
    pub alone: bool,
}

/// Whom an effect falls on, if not whom it usually does.
#[derive(Clone, Copy, Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum Whom {
    #[serde(rename = "self")]
    Holder,
    Victim,
    /// Those within this radius of the holder.
    Foes(Within<1, 40>),
    Comrades(Within<1, 40>),
    /// The holder's foes within this radius of the victim.
    RoundVictim(Within<1, 40>),
    FoesInFog,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum Effect {
    // These usually fall on the victim.
    /// For its usual time.
    Inflict(Status),
    /// Raw damage.
    Wound(Within<1, 1000>),
    /// Raw damage of this percentage of full health.
    Maim(Within<1, 100>),
    /// Its statuses pass to every enemy within this radius.
    Spread(Within<1, 9>),
    /// The brew in hand, at coating strength, in this radius.
    Splash(Within<1, 9>),
    /// The brew in hand bursts there as a small bomb, at this percentage of its strength.
    Burst(Percent),
    /// The same for a potion of its own.
    Pour(Potion),
    /// Missiles fly out from it on all sides.
    Shards {
        damage: Within<1, 1000>,
        element: Option<Element>,
    },
    /// Towards the holder, and away.
    Pull(Within<1, 12>),
    Push(Within<1, 12>),

    // These usually fall on the holder.
    Heal(Within<1, 1000>),
    /// Tops its shields up to this many.
    Shield(Within<1, 9>),
    Cure(Status),
    /// Its Attack is this much higher.
    Rally(Within<1, 100>),
    /// It keeps its share of health.
    Become(Link<Kind>),
    /// One more of its side arrives beside it.
    Spawn(Link<Kind>),
    /// On the bare floor within a radius.
    Leave {
        terrain: Option<Link<Terrain>>,
        zone: Option<Zone>,
        radius: Radius,
    },
    /// A marked blast, which spares nobody.
    Explode {
        damage: Within<1, 1000>,
        radius: Radius,
        after: Ticks,
        status: Option<Status>,
    },
    /// It is proof against the ingredients of the brew in hand, in place of any others.
    Mimic,
    /// It reappears beside its nearest foe.
    Blink,
    /// It changes places with the middle of the burst.
    TradePlaces,
    /// The brew in hand, along the way just rolled.
    Trail,
    /// Off every potion's cooldown.
    Recharge(Ticks),
    /// The slot that was used last is ready again.
    Refund,
    ReadyRoll,
}

impl Effect {
    pub fn falls_on_the_victim(&self) -> bool {
        matches!(
            self,
            Self::Inflict(_)
                | Self::Wound(_)
                | Self::Maim(_)
                | Self::Spread(_)
                | Self::Splash(_)
                | Self::Burst(_)
                | Self::Pour(_)
                | Self::Shards { .. }
                | Self::Pull(_)
                | Self::Push(_)
        )
    }

    pub(super) fn link(&mut self, names: Names, file: Document) -> Result<(), DataError> {
        match self {
            Self::Become(kind) | Self::Spawn(kind) => {
                kind.resolve("enemy", names.kinds, file)?;
                file.require(kind.get() != Kind::from(0), kind.place(), "the player is no enemy")
            }
            Self::Leave { terrain: Some(terrain), .. } => terrain.resolve("terrain", names.terrains, file),
            _ => Ok(()),
        }
    }
}

words! {
    Count, "count":
    Tier = "tier", Status = "status", VictimStatus = "victim_status", Step = "step",
}

/// Damage, times a percentage. Raw damage is scaled only where `if.by` names it.
#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Scaling {
    pub times: Within<0, 1000>,
    /// What it adds or takes off counts once for each of these.
    pub each: Option<Count>,
    #[serde(default, rename = "if")]
    pub test: Test,
}

/// What an effect may name.
#[derive(Clone, Copy)]
pub(super) struct Names<'a> {
    pub kinds: &'a [String],
    pub terrains: &'a [String],
}

pub(super) fn link_all(triggers: &mut [Trigger], names: Names, file: Document) -> Result<(), DataError> {
    triggers.iter_mut().flat_map(|trigger| &mut trigger.effects).try_for_each(|effect| effect.link(names, file))
}
