//! What a potion is, and what each one does once `potions.toml` has been worked out.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer};

use super::document::from_text;
use super::status::StatusApplication;
use super::units::{Rgb, Ticks};
use super::words::{Word, words};

words! {
    /// An element, and the ingredient that brings it.
    Element, "ingredient":
    Fire = "fire", Water = "water", Earth = "earth", Electric = "electric", Air = "air", Cold = "cold",
}

words! {
    Vial, "vial":
    SmallBomb = "small_bomb", BigBomb = "big_bomb", Room = "room", Coating = "coating", Drink = "self",
}

words! {
    Zone, "zone":
    Fog = "fog", Storm = "storm", Permafrost = "permafrost", Lava = "lava", Trail = "trail",
}

pub const BELT_SLOTS: usize = 4;

impl Vial {
    pub fn is_bomb(self) -> bool {
        matches!(self, Self::SmallBomb | Self::BigBomb)
    }

    pub fn is_attack(self) -> bool {
        self.is_bomb() || self == Self::Room
    }
}

impl Zone {
    /// To the player.
    pub fn is_harmful(self) -> bool {
        self.is_on_the_ground() && self != Self::Trail
    }

    pub fn is_on_the_ground(self) -> bool {
        matches!(self, Self::Permafrost | Self::Lava | Self::Trail)
    }
}

/// Two ingredients, in no particular order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair([Element; 2]);

impl Pair {
    pub fn new(a: Element, b: Element) -> Self {
        Self([a.min(b), a.max(b)])
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Element::ALL.iter().flat_map(|&a| Element::ALL[a.index()..].iter().map(move |&b| Self([a, b])))
    }

    pub fn elements(self) -> [Element; 2] {
        self.0
    }

    pub fn id(self) -> String {
        self.0.map(Element::id).join("+")
    }

    pub fn is_pure(self) -> bool {
        self.0[0] == self.0[1]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Potion {
    pub vial: Vial,
    pub pair: Pair,
}

impl Potion {
    pub fn new(vial: Vial, a: Element, b: Element) -> Self {
        Self { vial, pair: Pair::new(a, b) }
    }

    /// The same brew at a coating's strength.
    pub fn as_coating(self) -> Self {
        Self { vial: Vial::Coating, ..self }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Vial::ALL.iter().flat_map(|&vial| Pair::all().map(move |pair| Self { vial, pair }))
    }
}

impl FromStr for Potion {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            [vial, a, b] => Ok(Self::new(vial.parse()?, a.parse()?, b.parse()?)),
            _ => Err("a potion is a vial and two ingredients, such as `small_bomb fire air`".to_owned()),
        }
    }
}

impl fmt::Display for Potion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} {}", self.vial, self.pair.0[0], self.pair.0[1])
    }
}

impl<'de> Deserialize<'de> for Potion {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        from_text(input)
    }
}

/// One element's share of a hit. No element is neutral damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    pub element: Option<Element>,
    pub amount: i32,
}

/// What one hit carries, whether from a blade, a potion, a missile or a trap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hit {
    pub parts: Vec<Part>,
    pub applications: Vec<StatusApplication>,
    pub knockback: i32,
    /// It hops on to the wet.
    pub chains: bool,
    /// It strips statuses.
    pub cleanses: bool,
}

impl Hit {
    pub fn plain(element: Option<Element>, amount: i32) -> Self {
        Self { parts: vec![Part { element, amount }], ..Self::default() }
    }

    /// The damage before modifiers and Defense.
    pub fn damage(&self) -> i32 {
        self.parts.iter().map(|part| part.amount).sum()
    }
}

/// Everything that one of the 105 potions does.
#[derive(Debug)]
pub struct Recipe {
    pub name: String,
    /// The brew's name without the vial.
    pub brew: String,
    pub colour: Rgb,
    pub hit: Hit,
    /// The elements that the terrain, fog and missiles feel.
    pub touches: Vec<Element>,
    /// It breaks what only an Explosion can.
    pub blasts: bool,
    pub zone: Option<Zone>,
    /// What each bolt does, for a storm.
    pub bolt: Hit,
    pub coats_for: Ticks,
    /// Drunk, it refuses hits while its status lasts.
    pub armours: bool,
    /// Drunk, it throws the drinker this far forwards.
    pub launches: i32,
}
