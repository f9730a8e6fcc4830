//! What a potion is, and what each one does once `potions.toml` has been worked out.

use serde::{Deserialize, Deserializer};

use super::ids::{Element, Id, Ids, Zone, parse_with_ids};
use super::packed::{Pack, Unpack};
use super::status::StatusApplication;
use super::units::{Percent, Rgb, Ticks};
use super::words::{Word, words};

words! {
    Vial, "vial":
    SmallBomb = "small_bomb", BigBomb = "big_bomb", Room = "room", Coating = "coating", Drink = "self",
}

words! {
    /// An ingredient that every rule set has, and so one that a run can start with. Unlike an `Element`, it can be
    /// named with no rules to hand: in a flag, a profile or a record's category.
    Starter, "ingredient":
    Fire = "fire", Water = "water", Earth = "earth", Electric = "electric", Air = "air", Cold = "cold",
}

impl From<Starter> for Element {
    fn from(starter: Starter) -> Self {
        Self::at(starter.index())
    }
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

/// Two ingredients, in no particular order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pack, Unpack)]
pub struct Pair<T = Element>([T; 2]);

/// What a run starts with.
pub type Start = Pair<Starter>;

impl<T: Copy + Ord> Pair<T> {
    pub fn new(a: T, b: T) -> Self {
        Self([a.min(b), a.max(b)])
    }

    /// Every pair of some ingredients, in their order, and each with itself too.
    pub fn all_of(ingredients: impl Iterator<Item = T> + Clone) -> impl Iterator<Item = Self> {
        (ingredients.clone().enumerate())
            .flat_map(move |(skipped, a)| ingredients.clone().skip(skipped).map(move |b| Self::new(a, b)))
    }

    pub fn elements(self) -> [T; 2] {
        self.0
    }

    pub fn is_pure(self) -> bool {
        self.0[0] == self.0[1]
    }
}

impl Start {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::all_of(Starter::ALL.iter().copied()).filter(|start| !start.is_pure())
    }
}

impl From<Start> for Pair {
    fn from(start: Start) -> Self {
        Self(start.0.map(Element::from))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pack, Unpack)]
pub struct Potion {
    pub vial: Vial,
    pub pair: Pair,
}

impl Potion {
    /// The potions of any number of ingredients count up from 0, with no gap.
    pub(super) fn index(self) -> usize {
        let [low, high] = self.pair.elements().map(Element::index);
        (high * (high + 1) / 2 + low) * Vial::ALL.len() + self.vial.index()
    }

    pub fn new(vial: Vial, a: Element, b: Element) -> Self {
        Self { vial, pair: Pair::new(a, b) }
    }

    /// The same brew at a coating's strength.
    pub fn as_coating(self) -> Self {
        Self { vial: Vial::Coating, ..self }
    }
}

impl Ids {
    pub fn pairs(&self) -> impl Iterator<Item = Pair> + use<> {
        Pair::all_of(self.all())
    }

    pub fn potions(&self) -> impl Iterator<Item = Potion> {
        Vial::ALL.iter().flat_map(|&vial| self.pairs().map(move |pair| Potion { vial, pair }))
    }

    /// From its id, such as `small_bomb fire air`.
    pub fn potion(&self, id: &str) -> Result<Potion, String> {
        match id.split_whitespace().collect::<Vec<_>>()[..] {
            [vial, a, b] => Ok(Potion::new(vial.parse()?, self.find(a)?, self.find(b)?)),
            _ => Err("a potion is a vial and two ingredients, such as `small_bomb fire air`".to_owned()),
        }
    }

    pub fn potion_id(&self, Potion { vial, pair: Pair([a, b]) }: Potion) -> String {
        format!("{vial} {} {}", self.name(a), self.name(b))
    }

    pub fn pair(&self, id: &str) -> Result<Pair, String> {
        let (a, b) = id.split_once('+').ok_or("a brew is two ingredients, such as `fire+air`")?;
        Ok(Pair::new(self.find(a)?, self.find(b)?))
    }

    /// Such as `fire+air`.
    pub fn pair_id(&self, pair: Pair) -> String {
        pair.0.map(|element| self.name(element)).join("+")
    }
}

impl<'de> Deserialize<'de> for Potion {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        parse_with_ids(input, Ids::potion)
    }
}

impl<'de> Deserialize<'de> for Pair {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        parse_with_ids(input, Ids::pair)
    }
}

/// One element's share of a hit. No element is neutral damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pack, Unpack)]
pub struct Part {
    pub element: Option<Element>,
    pub amount: i32,
}

/// What one hit carries, whether from a blade, a potion, a missile or a trap.
#[derive(Clone, Debug, Default, PartialEq, Eq, Pack, Unpack)]
pub struct Hit {
    pub parts: Vec<Part>,
    pub applications: Vec<StatusApplication>,
    pub knockback: i32,
    /// It hops on to the wet.
    pub chains: bool,
    /// It strips statuses.
    pub cleanses: bool,
    /// It goes through guards, shields and Defense.
    pub pierces: bool,
    /// What it carries, or is.
    pub brew: Option<Pair>,
}

impl Hit {
    pub fn plain(element: Option<Element>, amount: i32) -> Self {
        Self { parts: vec![Part { element, amount }], ..Self::default() }
    }

    pub fn scale(&mut self, by: Percent) {
        for part in &mut self.parts {
            part.amount = by.of_damage(part.amount);
        }
    }

    /// The damage before modifiers and Defense.
    pub fn damage(&self) -> i32 {
        self.parts.iter().map(|part| part.amount).sum()
    }
}

/// Everything that one potion does.
#[derive(Debug, Pack, Unpack)]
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
