//! The files of creatures: everything that has a body, the player included.

use std::ops::Index;

use serde::Deserialize;

use super::document::{DataError, Document, Link, glyph, short_list, within};
use super::effects::{Names, Traits, link_all};
use super::ids::{Element, Status};
use super::moves::{Move, MoveId, Shape};
use super::packed::{Lazy, Pack, Spanned, Unpack, pack_char, unpack_char};
use super::potion::Vial;
use super::sources::RuleFile;
use super::terrain::{Terrain, Terrains};
use super::units::{Percent, Rgb, Ticks, Within};
use super::words::{look_up, words};

pub type Health = Within<1, 9_999_999>;
pub type Attack = Within<1, STRONGEST>;
pub type Defense = Within<1, TOUGHEST>;
pub type Speed = Within<1, FASTEST>;

pub const STRONGEST: i32 = 100;
pub const TOUGHEST: i32 = 75;
pub const FASTEST: i32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pack, Unpack)]
pub struct Kind(usize);

impl From<usize> for Kind {
    fn from(index: usize) -> Self {
        Self(index)
    }
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Species {
    pub id: Spanned<String>,
    pub name: String,
    /// For the sidebar.
    short_name: Option<String>,
    #[serde(deserialize_with = "glyph")]
    #[borsh(serialize_with = "pack_char", deserialize_with = "unpack_char")]
    pub glyph: char,
    /// A large body's picture: a row for each tile, two characters a tile.
    pub art: Option<Spanned<Vec<String>>>,
    pub colour: Rgb,
    pub about: String,
    /// What it asks of a player, in three words for the sidebar.
    pub question: Option<String>,
    /// How to answer that. It is told only to a player who is having trouble.
    hint: Option<String>,
    /// It is kept out of a level until all the ingredients of one of these are to hand.
    #[serde(default)]
    pub answers: Vec<Vec<Element>>,
    #[serde(deserialize_with = "within::<_, 1, 3>")]
    pub size: i32,
    pub health: Health,
    pub attack: Attack,
    pub defense: Defense,
    pub speed: Speed,
    /// After any hit.
    pub immunity: Ticks,
    #[serde(default)]
    pub flies: bool,
    #[serde(default)]
    pub gait: Gait,
    /// Tiles taken off any knockback. A boss has its own.
    #[serde(default)]
    heft: Within<0, 20>,
    /// How long a hit makes it pause, when it is not already in the middle of a move.
    #[serde(default)]
    pub flinch: Ticks,
    /// It has a guard arc, which refuses hits from the front and turns an eighth of a circle this often.
    pub turns_every: Option<Ticks>,
    /// Its price in a wave's budget.
    #[serde(default, deserialize_with = "within::<_, 0, 100>")]
    pub cost: i32,
    #[serde(default, deserialize_with = "within::<_, 0, 100_000>")]
    pub worth: i32,
    /// Its health and Attack follow the `growth` of the level.
    #[serde(default)]
    pub grows: bool,
    pub role: Option<Role>,
    /// Its cost buys this many.
    pub pack: Option<Within<2, 20>>,
    pub returns_after: Option<Ticks>,
    /// A bomb that meets its guard arc is sent back.
    #[serde(default)]
    pub bats_bombs: bool,
    /// Enemies go for it before anyone else, and it stays behind in its room.
    #[serde(default)]
    pub lures: bool,
    #[serde(default)]
    pub traits: Traits,
    pub boss: Option<Boss>,
    #[serde(default)]
    pub moves: Vec<Move>,
}

words! {
    /// A wave is bought in this order, over and over: someone to stand in front, someone to fear, and a surprise.
    Role, "role":
    Screen = "screen", Threat = "threat", Trick = "trick",
}

/// How it gets about between moves.
#[derive(Clone, Copy, Debug, Default, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum Gait {
    #[default]
    Still,
    Chase,
    Circle(Within<2, 20>),
    KeepAway(Within<2, 20>),
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Boss {
    /// Told to a player who is having trouble with it.
    pub hint: String,
    /// Tiles taken off any knockback.
    #[serde(deserialize_with = "within::<_, 0, 20>")]
    heft: i32,
    #[serde(default)]
    pub weak_while: Vec<Status>,
    #[serde(default)]
    pub weakness: Percent,
    /// It has the taint of its place in the Catacombs, as ordinary enemies do.
    #[serde(default)]
    pub is_tainted: bool,
    /// Those after the first, in order.
    pub phases: Vec<Phase>,
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Phase {
    /// Of its full health.
    pub below: Percent,
    pub says: String,
    pub opens_with: Link<MoveId>,
    pub gait: Option<Gait>,
    /// All through the arena, the first of each pair becomes the second.
    #[serde(default, deserialize_with = "short_list")]
    pub reshapes: Vec<[Link<Terrain>; 2]>,
}

impl Species {
    pub fn short_name(&self) -> &str {
        self.short_name.as_deref().unwrap_or(&self.name)
    }

    /// For a sentence, which has room for "Necromancer" but would drag with "Shockwave Golem".
    pub fn one_word_name(&self) -> &str {
        if self.name.contains(' ') { self.short_name() } else { &self.name }
    }

    pub fn heft(&self) -> i32 {
        self.boss.as_ref().map_or(self.heft.0, |boss| boss.heft)
    }

    pub fn hint(&self) -> Option<&str> {
        self.boss.as_ref().map(|boss| &boss.hint).or(self.hint.as_ref()).map(String::as_str)
    }

    /// Whether some ingredients are enough to answer its question, if it has one.
    pub fn is_answered_by(&self, held: &[Element]) -> bool {
        self.answers.is_empty() || self.answers.iter().any(|answer| answer.iter().all(|one| held.contains(one)))
    }

    fn link(&mut self, kinds: &[String], terrain: &Terrains, file: Document) -> Result<(), DataError> {
        let moves = file.distinct(self.moves.iter().map(|each| &each.id))?;
        let names = Names { kinds, terrains: &terrain.ids };
        link_all(&mut self.traits.triggers, names, file)?;
        for each in &mut self.moves {
            each.effects.iter_mut().try_for_each(|effect| effect.link(names, file))?;
            each.then.iter_mut().try_for_each(|then| then.resolve("move", &moves, file))?;
            each.floods.iter_mut().try_for_each(|floods| floods.resolve("terrain", &terrain.ids, file))?;
            if let Some(floods) = &each.floods {
                let flood = &terrain[floods.get()];
                let is_fit = flood.is_safe() || (flood.fades.is_some() && !flood.solid && !flood.pit);
                file.require(
                    is_fit,
                    floods.place(),
                    "a flood must be safe to stand on, or else open ground that fades",
                )?;
            }
            let is_unmarked = matches!(each.shape, Shape::Potion(potion) if potion.vial == Vial::Room);
            file.require(!is_unmarked, &each.id, "an enemy cannot use a room-wide potion: it could not be dodged")?;
            let is_loosed = matches!(each.shape, Shape::Missiles { .. } | Shape::Traps { .. } | Shape::Potion(_));
            let has_an_aftermath = each.leaves.is_some() || each.floods.is_some() || each.knockback > 0;
            let why = "missiles, traps and potions cannot have `leaves`, `floods` or `knockback`";
            file.require(!(is_loosed && has_an_aftermath), &each.id, why)?;
            if let Shape::Summon { kind, .. } = &mut each.shape {
                kind.resolve("enemy", kinds, file)?;
            }
        }
        for phase in self.boss.iter_mut().flat_map(|boss| &mut boss.phases) {
            phase.opens_with.resolve("move", &moves, file)?;
            for [from, to] in &mut phase.reshapes {
                from.resolve("terrain", &terrain.ids, file)?;
                to.resolve("terrain", &terrain.ids, file)?;
                let is_fixed = [terrain.wall, terrain.locked_door].contains(&from.get());
                file.require(!is_fixed, from.place(), "walls and doors cannot be reshaped")?;
                let shuts_a_way = terrain[to.get()].solid || terrain[to.get()].pit;
                file.require(!shuts_a_way, to.place(), "this terrain must be one that can be walked on")?;
            }
        }
        if let Some(art) = &self.art {
            let size = self.size as usize;
            let fits = |row: &String| row.len() == 2 * size && row.bytes().all(|byte| (b' '..=b'~').contains(&byte));
            let whole = art.get_ref().len() == size && art.get_ref().iter().all(fits);
            file.require(whole, art, format_args!("the art must be {size} rows of {} ASCII characters", 2 * size))?;
        }
        Ok(())
    }
}

impl Index<MoveId> for Species {
    type Output = Move;
    fn index(&self, id: MoveId) -> &Move {
        &self.moves[id.0]
    }
}

#[derive(Debug, Pack, Unpack)]
pub struct Bestiary {
    #[borsh(skip)]
    pub(super) species: Vec<Lazy<Species>>,
    pub(super) ids: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CreatureFile {
    creatures: Vec<Species>,
}

impl Bestiary {
    pub const PLAYER: Kind = Kind(0);

    /// A creature can name those in its own file and in earlier ones.
    pub(super) fn read<'a>(
        files: impl Iterator<Item = Result<RuleFile<'a>, DataError>>,
        terrain: &Terrains,
    ) -> Result<Self, DataError> {
        let (mut all, mut bestiary) = (Vec::new(), Self { species: Vec::new(), ids: Vec::new() });
        for file in files {
            let (CreatureFile { creatures: mut more }, file) = file?.decode()?;
            bestiary.ids = file.distinct(all.iter().chain(&more).map(|species| &species.id))?;
            more.iter_mut().try_for_each(|species| species.link(&bestiary.ids, terrain, file))?;
            all.append(&mut more);
            if !all.first().is_some_and(|first| first.id.get_ref() == "player" && first.size == 1) {
                return Err(file.error_at(0, "the first creature must be `player`, of size 1"));
            }
        }
        bestiary.species = all.into_iter().map(Lazy::from).collect();
        Ok(bestiary)
    }

    pub fn enemy(&self, id: &str) -> Result<Kind, String> {
        look_up("enemy", id, self.ids[1..].iter().map(String::as_str)).map(|index| Kind(index + 1))
    }

    pub fn enemies(&self) -> impl Iterator<Item = Kind> + use<> {
        (1..self.species.len()).map(Kind)
    }

    pub fn id(&self, kind: Kind) -> &str {
        &self.ids[kind.0]
    }
}

impl Index<Kind> for Bestiary {
    type Output = Species;
    fn index(&self, kind: Kind) -> &Species {
        &self.species[kind.0]
    }
}
