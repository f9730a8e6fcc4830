//! What is settled about a run before its first tick.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::dungeon::Setup;
use crate::rng::Seed;
use crate::rules::{Difficulty, Mode, Rules, Start, Starter, Terms, words};

words! {
    /// What makes a tick run: the player's acting, or a timer.
    Clock, "clock":
    Turn = "turn", Realtime = "realtime",
}

words! {
    /// A file proves that its moves were legal, not who made them.
    Origin, "origin":
    Local = "local", Hosted = "hosted", Bot = "bot", Practice = "practice", Agent = "agent",
}

words! {
    SeedKind, "kind of seed":
    Random = "random", Chosen = "chosen", Daily = "daily", Race = "race", Cup = "cup",
}

/// What keeps records apart, besides the ending, the rules and the seed itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Category {
    pub mode: Mode,
    pub difficulty: Difficulty,
    pub clock: Clock,
    /// Always 100 on the turn clock.
    pub tempo: i32,
    pub start: [Starter; 2],
    pub seed_kind: SeedKind,
    #[serde(flatten)]
    pub terms: Terms,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    pub seed: Seed,
    pub category: Category,
    pub origin: Origin,
    /// Seconds since 1970, in UTC.
    pub started: i64,
}

impl Category {
    pub const TEMPOS: std::ops::RangeInclusive<i32> = 50..=150;

    pub fn new(setup: &Setup, clock: Clock, tempo: i32, seed_kind: SeedKind) -> Self {
        let tempo = if clock == Clock::Turn { 100 } else { tempo };
        let &Setup { mode, difficulty, start, terms, .. } = setup;
        Self { mode, difficulty, clock, tempo, start: start.elements(), seed_kind, terms }
    }
}

impl Header {
    pub fn setup(&self) -> Setup {
        let [a, b] = self.category.start;
        Setup {
            seed: self.seed.clone(),
            mode: self.category.mode,
            difficulty: self.category.difficulty,
            start: Start::new(a, b),
            terms: self.category.terms,
        }
    }

    /// Whether its player is not told the seed until the run is over. A server's daily is a secret too.
    pub fn hides_seed(&self) -> bool {
        match self.category.seed_kind {
            _ if self.origin == Origin::Practice => false,
            SeedKind::Random | SeedKind::Race | SeedKind::Cup => true,
            SeedKind::Daily => self.origin == Origin::Hosted,
            SeedKind::Chosen => false,
        }
    }

    pub(super) fn is_possible(&self, rules: &Rules) -> bool {
        let start = self.setup().start;
        Category::TEMPOS.contains(&self.category.tempo)
            && !start.is_pure()
            && rules.alchemy.starting_belt(start).is_some()
            && rules.terms.allow(self.category.mode, self.category.terms).is_ok()
    }
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { difficulty, clock, tempo, start: [a, b], .. } = self;
        if self.mode != Mode::Run {
            write!(f, "{}, ", self.mode)?;
        }
        write!(f, "{difficulty}, {clock}")?;
        if *tempo != 100 {
            write!(f, " {tempo}%")?;
        }
        write!(f, ", {a}+{b}")?;
        self.terms.in_words().iter().try_for_each(|term| write!(f, ", {term}"))
    }
}
