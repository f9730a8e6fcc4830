//! `potions.toml`: ingredients, vials, zones and brews, worked out into a recipe for every potion.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::document::{DataError, glyph, within};
use super::ids::{Element, IdTable, Ids, Status, Zone};
use super::packed::{Lazy, Pack, Spanned, Unpack, pack_char, unpack_char};
use super::potion::{BELT_SLOTS, Hit, Pair, Part, Potion, Recipe, Start, Vial};
use super::sources::RuleFile;
use super::status::{Chemistry, StatusApplication};
use super::units::{Percent, Rgb, Ticks, Within, some_ticks};
use super::words::{Table, Word, words};

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Alchemy {
    pub ingredients: IdTable<Element, Ingredient>,
    pub vials: Table<Vial, VialRule>,
    pub zones: IdTable<Zone, ZoneRule>,
    pub storm: Storm,
    #[serde(deserialize_with = "within::<_, 1, 9>")]
    pub bomb_speed: i32,
    #[serde(deserialize_with = "within::<_, 1, 20>")]
    pub chain_radius: i32,
    pub chains_to: Status,
    /// The part of a hit that hops on.
    chain_element: Element,
    /// What a roll leaves, with a charm for it.
    #[serde(rename = "trail_zone")]
    pub trail: Zone,
    pub coating_lasts: Ticks,
    pub zone_statuses_last: Percent,
    brews: Lazy<Spanned<Vec<Brew>>>,
    starting_belts: Spanned<Vec<Spanned<[Potion; BELT_SLOTS]>>>,
    /// By `Potion::index`.
    #[serde(skip)]
    #[borsh(skip)]
    pub(super) recipes: Vec<Lazy<Recipe>>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Ingredient {
    pub name: String,
    pub colour: Rgb,
    pub applies: Status,
    #[serde(default, deserialize_with = "within::<_, 0, 20>")]
    knockback: i32,
    #[serde(default)]
    chains: bool,
    /// It turns missiles back and pushes fog along.
    #[serde(default)]
    pub blows: bool,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct VialRule {
    pub name: String,
    /// A potion's name, with `{}` for its brew.
    label: String,
    pub cooldown: Ticks,
    #[serde(default, deserialize_with = "within::<_, 0, 30>")]
    pub range: i32,
    #[serde(default, deserialize_with = "within::<_, 0, 9>")]
    pub radius: i32,
    #[serde(default)]
    statuses_last: Percent,
}

words! {
    /// A ground zone gives its status to whoever stands on it. A trail is one that spares the heroes. A cloud blocks
    /// an enemy's sight. In a storm, bolts fall and give its status.
    ZoneForm, "form of zone":
    Ground = "ground", Trail = "trail", Cloud = "cloud", Storm = "storm",
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct ZoneRule {
    pub form: ZoneForm,
    #[serde(deserialize_with = "glyph")]
    #[borsh(serialize_with = "pack_char", deserialize_with = "unpack_char")]
    pub glyph: char,
    pub colour: Rgb,
    pub about: String,
    #[serde(deserialize_with = "some_ticks")]
    pub lasts: Ticks,
    pub status: Option<Status>,
    #[serde(default, deserialize_with = "within::<_, 0, 9>")]
    wider_from_bomb: i32,
    #[serde(default, deserialize_with = "within::<_, 0, 9>")]
    wider_from_self: i32,
}

impl ZoneRule {
    pub fn is_on_the_ground(&self) -> bool {
        matches!(self.form, ZoneForm::Ground | ZoneForm::Trail)
    }

    /// To a hero.
    pub fn is_harmful(&self) -> bool {
        self.form == ZoneForm::Ground
    }

    /// How much wider than its burst a bomb or a Self potion leaves it.
    pub fn margin(&self, vial: Vial) -> i32 {
        if vial.is_bomb() { self.wider_from_bomb } else { self.wider_from_self }
    }
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Storm {
    #[serde(deserialize_with = "within::<_, 1, 50>")]
    pub bolts: i32,
    #[serde(deserialize_with = "some_ticks")]
    pub every: Ticks,
    #[serde(deserialize_with = "some_ticks")]
    pub warning: Ticks,
    element: Element,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
struct Brew {
    pairs: Vec<Spanned<NamedPair>>,
    damage: Spanned<BTreeMap<Vial, Vec<Within<0, 1000>>>>,
    /// What the damage figures are of, if not the pair's own elements. Empty is neutral.
    elements: Option<Vec<Element>>,
    /// Without this the brew has its ingredients' own effects.
    statuses: Option<Vec<Status>>,
    /// For a brew with its ingredients' effects, this counts only if one of them knocks back.
    knockback: Option<Within<0, 20>>,
    #[serde(default)]
    lasts: Percent,
    zone: Option<Zone>,
    #[serde(default)]
    cleanses: bool,
    #[serde(default)]
    armours: bool,
    #[serde(default)]
    blasts: bool,
    #[serde(default, deserialize_with = "within::<_, 0, 20>")]
    launches: i32,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
struct NamedPair {
    name: String,
    of: [Element; 2],
    colour: Rgb,
}

impl Alchemy {
    pub(super) fn read(file: RuleFile, ids: &Ids, chemistry: &Chemistry) -> Result<Self, DataError> {
        let (mut alchemy, file) = file.decode::<Self>()?;
        let mut recipes = BTreeMap::new();
        for brew in alchemy.brews.get_ref() {
            let damage = brew.damage.get_ref();
            let is_short =
                brew.elements.iter().all(|list| list.len() <= 4) && brew.statuses.iter().all(|list| list.len() <= 4);
            file.require(is_short, &brew.damage, "a brew has at most four elements and four statuses")?;
            let complete = Vial::ALL.iter().all(|vial| damage.contains_key(vial) != (*vial == Vial::Drink));
            file.require(complete, &brew.damage, "damage is needed for every vial but `self`")?;
            let figures =
                brew.elements.as_ref().map_or(1..=2, |elements| elements.len().max(1)..=elements.len().max(1));
            let matched = damage.values().all(|amounts| figures.contains(&amounts.len()));
            file.require(matched, &brew.damage, "each vial needs one figure for each element of the brew")?;
            for pair in &brew.pairs {
                let [a, b] = pair.get_ref().of;
                for &vial in Vial::ALL {
                    let recipe = alchemy.work_out(brew, pair.get_ref(), vial, chemistry);
                    let new = recipes.insert(Potion::new(vial, a, b).index(), Lazy::from(recipe)).is_none();
                    file.require(new, pair, format_args!("{} + {} is brewed twice", ids.name(a), ids.name(b)))?;
                }
            }
        }
        if let Some([a, b]) =
            ids.potions().find(|potion| !recipes.contains_key(&potion.index())).map(|p| p.pair.elements())
        {
            return Err(
                file.error(&alchemy.brews, format_args!("there is no brew for {} + {}", ids.name(a), ids.name(b)))
            );
        }
        alchemy.recipes = recipes.into_values().collect();
        if let Some(start) = Start::all().find(|&start| alchemy.starting_belt(start).is_none()) {
            let [a, b] = start.elements();
            return Err(file.error(&alchemy.starting_belts, format_args!("no belt is made of just {a} and {b}")));
        }
        Ok(alchemy)
    }

    fn work_out(&self, brew: &Brew, pair: &NamedPair, vial: Vial, chemistry: &Chemistry) -> Recipe {
        let rule = &self.vials[vial];
        let mut ingredients = pair.of.to_vec();
        ingredients.dedup();
        let touches = brew.elements.clone().unwrap_or_else(|| ingredients.clone());
        let parts = |vial: Vial| -> Vec<Part> {
            let amounts = brew.damage.get_ref().get(&vial).into_iter().flatten();
            amounts.enumerate().map(|(n, amount)| Part { element: touches.get(n).copied(), amount: amount.0 }).collect()
        };
        let application = |status: Status| {
            // Both multipliers at once, so that the time is rounded down once.
            let usual = chemistry.statuses[status].lasts.0 as i32;
            StatusApplication { status, lasts: Ticks((usual * brew.lasts.0 * rule.statuses_last.0 / 10_000) as u32) }
        };
        let own_effects = || ingredients.iter().map(|&element| &self.ingredients[element]);
        let (statuses, knockback, chains) = match &brew.statuses {
            Some(statuses) => (statuses.clone(), brew.knockback.unwrap_or_default().0, false),
            None => {
                let knockback = own_effects().map(|own| own.knockback).find(|&tiles| tiles > 0);
                (
                    own_effects().map(|own| own.applies).collect(),
                    knockback.map_or(0, |own| brew.knockback.map_or(own, |tiles| tiles.0)),
                    own_effects().any(|own| own.chains),
                )
            }
        };
        let applications = statuses.into_iter().map(application).collect();
        let mut bolt = parts(if vial == Vial::Drink { Vial::BigBomb } else { vial });
        bolt.retain(|part| part.element == Some(self.storm.element));
        let shock = brew.zone.and_then(|zone| self.zones[zone].status).map(application);
        Recipe {
            name: rule.label.replace("{}", &pair.name),
            brew: pair.name.clone(),
            colour: pair.colour,
            hit: Hit {
                parts: parts(vial),
                applications,
                knockback,
                chains,
                cleanses: brew.cleanses,
                pierces: false,
                brew: Some(Pair::new(pair.of[0], pair.of[1])),
            },
            bolt: Hit { parts: bolt, applications: shock.into_iter().collect(), ..Hit::default() },
            zone: brew.zone,
            coats_for: self.coating_lasts * brew.lasts,
            armours: brew.armours,
            blasts: brew.blasts,
            launches: brew.launches,
            touches,
        }
    }

    pub fn recipe(&self, potion: Potion) -> &Recipe {
        &self.recipes[potion.index()]
    }

    /// What hops on from a hit that chains.
    pub fn chained_part_of(&self, hit: &Hit) -> Hit {
        let element = self.chain_element;
        let parts = hit.parts.iter().filter(|part| part.element == Some(element));
        let applications =
            hit.applications.iter().filter(|application| application.status == self.ingredients[element].applies);
        Hit {
            parts: parts.copied().collect(),
            applications: applications.copied().collect(),
            brew: hit.brew,
            ..Hit::default()
        }
    }

    /// The belt that uses both of two different ingredients and no other.
    pub fn starting_belt(&self, start: Start) -> Option<[Potion; BELT_SLOTS]> {
        self.starting_belts.get_ref().iter().map(|belt| *belt.get_ref()).find(|belt| {
            let mut used: Vec<Element> = belt.iter().flat_map(|potion| potion.pair.elements()).collect();
            used.sort();
            used.dedup();
            used == Pair::<Element>::from(start).elements()
        })
    }
}
