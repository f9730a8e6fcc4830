//! An enemy's move: a class, a wind-up, a shape, effects and a recovery.

use serde::Deserialize;

use super::document::{Link, short_list, within};
use super::effects::{Effect, Test};
use super::ids::{Element, Status, Zone};
use super::packed::{Pack, Spanned, Unpack};
use super::potion::Potion;
use super::species::Kind;
use super::terrain::Terrain;
use super::units::{Span, Ticks, Within, some_ticks};
use super::words::words;

words! {
    /// At equal Speed, moves resolve in this order.
    Class, "class":
    Heal = "heal", Buff = "buff", Debuff = "debuff", Attack = "attack", Step = "step",
}

/// A place in a species' list of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pack, Unpack)]
pub struct MoveId(pub usize);

impl From<usize> for MoveId {
    fn from(index: usize) -> Self {
        Self(index)
    }
}

#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields)]
pub struct Move {
    pub id: Spanned<String>,
    name: Option<String>,
    /// What the log says after the enemy's name.
    pub says: Option<String>,
    pub class: Class,
    #[serde(deserialize_with = "some_ticks")]
    pub windup: Ticks,
    pub shape: Shape,
    #[serde(deserialize_with = "some_ticks")]
    pub recovery: Ticks,
    #[serde(default)]
    pub cooldown: Ticks,

    /// Its share of the draw among the moves that are possible. At zero it only ever follows another.
    #[serde(default, deserialize_with = "within::<_, 0, 1000>")]
    pub weight: i32,
    /// Steps to the player.
    #[serde(default)]
    pub range: Span<1, 256>,
    /// The only phase of a boss in which it is used.
    pub phase: Option<Within<1, 9>>,
    /// It is used only from the heat at which bosses gain a move.
    #[serde(default)]
    pub heat: bool,
    pub uses: Option<Within<1, 100>>,
    /// Its victim is the target. `lacks` must hold all through the wind-up.
    #[serde(default, rename = "if")]
    pub test: Test,
    /// It can be aimed at a target that is out of sight.
    #[serde(default)]
    pub blind: bool,
    pub then: Option<Link<MoveId>>,
    #[serde(default, deserialize_with = "within::<_, 0, 100>")]
    pub feint_chance: i32,

    #[serde(default, deserialize_with = "within::<_, -99, 1000>")]
    pub bonus: i32,
    pub element: Option<Element>,
    pub status: Option<Status>,
    #[serde(default, deserialize_with = "within::<_, 0, 20>")]
    pub knockback: i32,
    pub leaves: Option<Zone>,
    /// What bare floor under the mark turns into.
    pub floods: Option<Link<Terrain>>,
    /// As it lands: on each whom a stroke hits, or on its owner.
    #[serde(default, rename = "do", deserialize_with = "short_list")]
    pub effects: Vec<Effect>,
}

impl Move {
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(self.id.get_ref())
    }
}

type Tiles = Within<0, 40>;
type Count = Within<1, 24>;

/// `gap` is the time between one stroke of a shape and the next; `spread` is in notches of 15 degrees.
#[derive(Debug, Deserialize, Pack, Unpack)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum Shape {
    /// Rushes down a lane as wide as itself. A wall that cuts the lane short stuns it for `crash`.
    Charge {
        length: Tiles,
        #[serde(default)]
        crash: Ticks,
    },
    /// Lands within `scatter` of the player, crushing `margin` round itself.
    Leap {
        scatter: Tiles,
        margin: Tiles,
    },
    /// Rings round its body, `first` before `last`; so they can close in as well as spread.
    Rings {
        first: Tiles,
        last: Tiles,
        gap: Ticks,
    },
    /// The half of its surroundings that faces the player.
    Sweep {
        reach: Tiles,
    },
    Beams {
        count: Count,
        spread: Within<0, 12>,
        length: Tiles,
        gap: Ticks,
    },
    /// `pace` is ticks a tile.
    Missiles {
        count: Count,
        spread: Within<0, 12>,
        length: Tiles,
        pace: Within<1, 10>,
    },
    /// Discs, the first on the player and the rest within `scatter`.
    Rain {
        count: Count,
        radius: Tiles,
        scatter: Tiles,
        gap: Ticks,
    },
    /// Bands across the whole room: first the player's and every other one, then those between.
    Bands {
        width: Within<1, 9>,
        gap: Ticks,
    },
    /// Laid within `scatter` of the player, the first underfoot.
    Traps {
        count: Count,
        scatter: Tiles,
        lasts: Ticks,
    },
    /// Blows up every trap it has laid.
    Detonate {
        radius: Tiles,
    },
    /// No more once its side has `most` others.
    Summon {
        kind: Link<Kind>,
        count: Count,
        most: Count,
    },
    /// Reappears about this far from the player.
    Blink {
        distance: Tiles,
    },
    /// Uses a potion as the player would; a bomb is lobbed at the player's tile.
    Potion(Potion),
    Heal(Within<1, 1000>),
    /// Nothing but its `do`.
    Gesture,
    /// Gives a status to the others of its side who lack it.
    Bless {
        status: Status,
        radius: Within<1, 12>,
    },
    /// Heals the others of its side.
    Mend {
        amount: Within<1, 1000>,
        radius: Within<1, 12>,
    },
    /// Raises the Attack and Defense of the others of its side, for the rest of the fight.
    Rally {
        attack: Within<0, 100>,
        defense: Within<0, 75>,
        radius: Within<1, 12>,
    },
    /// Brings back the nearest of its side's dead, each only once.
    Raise {
        count: Count,
    },
    /// Gives a shield each to the nearest of them who have none.
    Ward {
        count: Count,
        radius: Within<1, 12>,
    },
}

impl Shape {
    /// Whether it needs the player in sight.
    pub fn is_aimed(&self) -> bool {
        match self {
            Self::Charge { .. } | Self::Sweep { .. } | Self::Beams { .. } | Self::Missiles { .. } => true,
            Self::Rain { .. } | Self::Traps { .. } | Self::Leap { .. } => true,
            Self::Potion(potion) => potion.vial.is_bomb(),
            Self::Rings { .. } | Self::Bands { .. } | Self::Detonate { .. } => false,
            Self::Summon { .. } | Self::Blink { .. } | Self::Heal(_) | Self::Mend { .. } | Self::Ward { .. } => false,
            Self::Rally { .. } | Self::Raise { .. } | Self::Gesture | Self::Bless { .. } => false,
        }
    }

    pub fn marks_the_floor(&self) -> bool {
        match self {
            Self::Potion(potion) => potion.vial.is_bomb(),
            Self::Blink { .. } | Self::Heal(_) | Self::Gesture => false,
            _ => !self.aids_its_side(),
        }
    }

    pub fn aids_its_side(&self) -> bool {
        matches!(
            self,
            Self::Summon { .. }
                | Self::Mend { .. }
                | Self::Ward { .. }
                | Self::Rally { .. }
                | Self::Raise { .. }
                | Self::Bless { .. }
        )
    }

    pub fn moves_the_body(&self) -> bool {
        matches!(self, Self::Charge { .. } | Self::Leap { .. } | Self::Blink { .. })
    }
}
