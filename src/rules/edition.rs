//! Every difference between editions of the engine, each as a named question.
//!
//! A run is played by the edition that it was recorded in. Nothing else compares editions, and no part of the
//! simulation is ever copied for an old one. A change that a data field can switch off needs no entry here: the
//! field's old value goes into `data/released/`, and `lowering.rs` fills it in.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edition(u32);

impl Edition {
    pub const FIRST: Self = Self(1);
    pub const SECOND: Self = Self(2);
    pub const LATEST: Self = Self::SECOND;
    /// A mod with a name is of this one, unless it says a later.
    pub const FIRST_WITH_PATCHES: Self = Self::SECOND;

    /// None if this version does not know it.
    pub fn new(number: u32) -> Option<Self> {
        (Self::FIRST.0..=Self::LATEST.0).contains(&number).then_some(Self(number))
    }

    pub fn number(self) -> u32 {
        self.0
    }

    /// `moss ember 41` is the seed `moss-ember-41`. Before, only letter case and outer spaces were ignored.
    pub(super) fn tidies_typed_seeds(self) -> bool {
        self.0 >= 2
    }

    /// The fingerprint is of the values that play depends on. Before, it was of the whole text of 13 files.
    pub(super) fn fingerprints_values(self) -> bool {
        self.0 >= 2
    }

    /// Charms that work on potions work on the brew of a coating too. Before, they took a coated strike for a bare one.
    pub fn counts_coatings_as_potions(self) -> bool {
        self.0 >= 2
    }

    /// Whoever is brought down over a pit falls on that tick, whatever did it. Before, some fell on the next.
    pub fn drops_within_the_tick(self) -> bool {
        self.0 >= 2
    }

    /// Charms, moves and bosses are written in the words of `effects.rs`. Before, each had a form of its own.
    pub(super) fn shares_one_vocabulary(self) -> bool {
        self.0 >= 2
    }

    /// A level is one of several regions. Before, each had its own name, enemies and boss.
    pub fn has_regions(self) -> bool {
        self.0 >= 2
    }

    /// Its files state what `data/released/1/implied.toml` lists. Before, that was in the code.
    pub(super) fn states_engine_numbers(self) -> bool {
        self.0 >= 2
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
